"""Where the built page is."""

from pathlib import Path

CLIENT = Path(__file__).parent / "web" / "static"
