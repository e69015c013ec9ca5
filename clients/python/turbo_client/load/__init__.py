"""The load generator: rooms full of simulated drivers on real sockets."""
