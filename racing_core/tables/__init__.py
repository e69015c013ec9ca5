"""Files in, a checked `Setup` out. See docs/tables.md."""

from racing_core.setup import SetupError
from racing_core.tables.checks import Problem, Report, check_source
from racing_core.tables.loading import load_setup, shipped_tables

__all__ = ["Problem", "Report", "SetupError", "check_source", "load_setup", "shipped_tables"]
