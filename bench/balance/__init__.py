"""Measures whether races are fair and close, with bots. Run it with `make balance`."""
