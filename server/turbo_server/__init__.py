"""The Tabletop Turbo server. Its public face is the command line, HTTP and the socket."""

from racing_core.compiled import choose_modules

choose_modules(__file__)
