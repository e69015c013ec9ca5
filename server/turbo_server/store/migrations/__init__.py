"""Alembic's migration scripts. One that has been released is never edited."""

import pkgutil
from pathlib import Path

FOLDER = Path(__file__).parent
# Read from the scripts' names, such as v9_privacy, since Alembic is slow to load.
_SCRIPTS = pkgutil.iter_modules([str(FOLDER / "versions")])
VERSIONS = sorted((script.name[1:].partition("_")[0] for script in _SCRIPTS), key=int)
