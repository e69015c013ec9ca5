"""Files in, a checked `Setup` out. See docs/tables.md."""

from racing_core.setup import SetupError
from racing_core.tables.loading import load_setup, shipped_tables

__all__ = ["SetupError", "load_setup", "shipped_tables"]
