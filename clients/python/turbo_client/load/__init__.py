"""The load generator: rooms full of simulated drivers on real sockets.

`run` takes a `scenario`, and has `measurement` run a `generator` in each of its `processes`. A
generator holds rooms (`turbo_room`, `evening`) of clients (`turbo_socket`). `verdict` judges the
figures and reports them.
"""
