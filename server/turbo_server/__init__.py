"""The Tabletop Turbo server. Its public face is the command line, HTTP and the socket."""
