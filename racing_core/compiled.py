"""Chooses between the compiled modules and their source, and refuses compiled ones gone stale.

The build runs this file by its path, so it imports nothing from the package.
"""

import hashlib
import os
import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from pathlib import Path

STAMP = "compiled_from.txt"

_PACKAGE = Path(__file__).parent
# Declarations and file handling: nothing here runs in the step, and mypyc would erase the
# annotations that validation reads.
_NEVER_COMPILED = {
    "__init__.py",
    "compiled.py",
    "drive.py",
    "pins",
    "saving.py",
    "setup",
    "state.py",
    "tables",
}


def compiled_sources() -> list[Path]:
    return sorted(
        path
        for path in _PACKAGE.rglob("*.py")
        if _NEVER_COMPILED.isdisjoint(path.relative_to(_PACKAGE).parts)
    )


def fingerprint() -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in compiled_sources())).hexdigest()


def choose_modules() -> None:
    """Settle which modules `racing_core` will import."""
    stamp = _PACKAGE / STAMP
    if os.environ.get("TABLETOP_INTERPRETED", "") not in ("", "0") or not stamp.exists():
        _import_source_only()
    elif stamp.read_text() != fingerprint():
        raise ImportError(
            f"The source in {_PACKAGE} has changed since it was compiled, and the old compiled "
            "modules would hide the change. Run `make core`, or set TABLETOP_INTERPRETED=1."
        )


def _import_source_only() -> None:
    for folder in {str(path.parent) for path in compiled_sources()}:
        sys.path_importer_cache[folder] = FileFinder(folder, (SourceFileLoader, SOURCE_SUFFIXES))
