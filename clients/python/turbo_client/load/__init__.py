"""The load generator: rooms full of simulated drivers on real sockets.

`measurement` runs a `generator`, which holds rooms (`turbo_room`) of clients (`turbo_socket`).
"""
