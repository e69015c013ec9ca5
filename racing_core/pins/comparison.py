"""Where two traces of one scenario first part."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from racing_core.pins.trace import VALUE, Trace

# In `visit_state`, a name that ends in a number is a body's, or else that grid row's.
_NUMBERED = re.compile(r"(?:^|/)([a-z_]+) (\d{1,4})(?:/(.+))?$")


@dataclass(frozen=True)
class FieldDifference:
    """One value that differs. It is None on a side whose list is too short to have it."""

    subject: str
    """The car or the body, for people; or "the race"."""
    car: int | None
    body: int | None
    field: str
    here: float | int | None
    there: float | int | None


@dataclass(frozen=True)
class Divergence:
    """The first tick at which two traces differ, and all that differs at it."""

    tick: int
    fields: list[FieldDifference]
    setup: dict[str, tuple[str, str]]
    """The values of the setup that differ, here and there, which are then the likely cause."""


def first_divergence(here: Trace, there: Trace) -> Divergence | None:
    """Over the ticks that both have. Bits are compared, so -0.0 is not 0.0.

    Raises ValueError if the two cannot be compared.
    """
    if list(here.fields) != list(there.fields):
        sides = ((here.fields, there.fields), (there.fields, here.fields))
        lone = [path for one, other in sides for path in one if path not in other]
        cause = f"only one has the field {lone[0]!r}" if lone else "their order differs"
        raise ValueError(f"the two builds do not keep the same fields: {cause}")
    for tick, (ours, theirs) in enumerate(zip(here.frames, there.frames, strict=False)):
        if ours != theirs:
            fields, setup = _differing(here, there, tick), _setup_changes(here, there)
            # A collision passes a difference on within the tick, so the likely source goes first.
            fields.sort(key=lambda each: not _is_retuned(each.car, here, setup))
            return Divergence(tick, fields, setup)
    return None


def bits_of(value: float | int | None) -> str | None:
    """Its IEEE 754 double, in hexadecimal."""
    return None if value is None else VALUE.pack(value)[::-1].hex()


def _differing(here: Trace, there: Trace, tick: int) -> list[FieldDifference]:
    ours, theirs = here.state_at(tick), there.state_at(tick)
    differing = [
        _named(here, path, ours.get(path), theirs.get(path))
        for path in ours | theirs
        if bits_of(ours.get(path)) != bits_of(theirs.get(path))
    ]
    if not differing:
        raise ValueError(f"tick {tick} has a count that is not a whole number")
    return differing


def _named(trace: Trace, path: str, here: float | None, there: float | None) -> FieldDifference:
    match = _NUMBERED.search(path)
    if match is None:
        return FieldDifference("the race", None, None, path.replace("/", "."), here, there)
    noun, number, name = match[1], int(match[2]), match[3] or match[1]
    if noun == "body":
        return FieldDifference(trace.bodies[number], None, number, name, here, there)
    return FieldDifference(trace.cars[number], number, None, name, here, there)


def _is_retuned(row: int | None, trace: Trace, changes: Iterable[str]) -> bool:
    return row is not None and any(
        path.startswith(f"cars[{trace.classes[row]}].") for path in changes
    )


def _setup_changes(here: Trace, there: Trace) -> dict[str, tuple[str, str]]:
    """A key that one side lacks is a later release's rule, which is off in an older scenario."""
    return {
        path: (value, there.setup[path])
        for path, value in here.setup.items()
        if there.setup.get(path, value) != value
    }
