"""HTTP routes, the socket and its fan-out."""
