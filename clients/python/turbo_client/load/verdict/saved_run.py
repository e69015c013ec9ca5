"""Reads the JSON that an earlier run of `load` wrote."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from racing_core import SetupError
from racing_core.tables.text_files import as_text, parse_json, read_bytes
from turbo_client.load.measurement import Figures
from turbo_client.load.scenario import Scenario

FORMAT = 2
_MAX_BYTES = 64 * 1024 * 1024  # a day's history, in UTF-16
_WHAT_TO_GIVE = "give a file that `load --json` or `--json-file` wrote"


class Software(BaseModel):
    """The version of a generator or a server. What a server does not tell is None."""

    version: str | None = None
    python: str | None = None
    compiled: bool | None = None
    processes: int | None = None


class Versions(BaseModel):
    """What made a run, and what it measured."""

    generator: Software = Software()
    server: Software = Software()


class SavedRun(BaseModel):
    """The keys that a comparison needs. Format 1 has no scenario, versions or history."""

    model_config = ConfigDict(allow_inf_nan=False)

    ok: bool
    capacity: int
    steps: list[Figures]
    scenario: Scenario | None = None
    versions: Versions = Versions()
    started_at: str | None = None
    history: dict[str, list[float | None]] = {}


def read_saved_run(path: Path) -> SavedRun:
    """Raises SetupError with what is wrong with the file, to follow its name."""
    try:
        document = parse_json(as_text(read_bytes(path, _MAX_BYTES)))
    except SetupError as error:
        raise SetupError(f"{error}; {_WHAT_TO_GIVE}") from None
    if not isinstance(document, dict) or "capacity" not in document:
        raise SetupError(f"is not the report of a load test; {_WHAT_TO_GIVE}")
    if not isinstance(found := document.get("format", 1), int):
        raise SetupError(f"format is {found!r}, and must be a whole number; {_WHAT_TO_GIVE}")
    if found not in range(1, FORMAT + 1):
        raise SetupError(f"has format {found!r}, and this version reads up to {FORMAT}; upgrade it")
    if document.get("status") == "error":
        raise SetupError("is of a run that could not be made; record another")
    try:
        return SavedRun.model_validate(_upgrade(document) if found == 1 else document)
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"][2 * (found == 1) :] or problem["loc"]))
        raise SetupError(f"{where}: {problem['msg']}; {_WHAT_TO_GIVE}") from None


def _upgrade(document: dict[str, Any]) -> dict[str, Any]:
    """Format 1 has the figures of one step, at its top level, and lacks these."""
    added = {
        "drivers_racing": 0,
        "races_finished": 0,
        "races_saved": 0,
        "generator_lateness_p99_ms": None,
    }
    return document | {"steps": [added | document]}
