"""A race's state at every tick: the very numbers that its digests hash, with their names."""

import struct
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from racing_core.encoding.state_visitor import FlatWriter, NamedWriter
from racing_core.race.race import Race
from racing_core.replay.subjects import body_labels, car_labels

Kind = Literal["real", "whole", "list"]
VALUE = struct.Struct("<d")


@dataclass
class Trace:
    """Give `record` to `play`. The names are those of `visit_state`, as a save has them."""

    fields: dict[str, Kind] = field(default_factory=dict)
    """By path, such as `racer 0/x`, in the order of a frame's values."""
    setup: dict[str, str] = field(default_factory=dict)
    """The repr of each value, by path."""
    classes: list[str] = field(default_factory=list)
    """Each grid row's class of car."""
    cars: list[str] = field(default_factory=list)
    bodies: list[str] = field(default_factory=list)
    frames: list[bytes] = field(default_factory=list)
    """From tick 0, each as doubles. A list is its length and then its values."""

    def record(self, race: Race) -> None:
        if not self.frames:
            self._describe(race)
        writer = FlatWriter()
        race.world.visit_state(writer)
        self.frames.append(struct.pack(f"<{len(writer.values)}d", *writer.values))

    def state_at(self, tick: int) -> dict[str, float | int]:
        """By path. Raises ValueError if the frame does not fit the fields."""
        values = (value for (value,) in VALUE.iter_unpack(self.frames[tick]))
        state: dict[str, float | int] = {}
        try:
            for path, kind in self.fields.items():
                value = next(values)
                if kind == "list":
                    state[f"{path}.length"] = int(value)
                    for index in range(int(value)):
                        state[f"{path}[{index}]"] = next(values)
                else:
                    state[path] = int(value) if kind == "whole" and value.is_integer() else value
        except (StopIteration, OverflowError, ValueError):
            raise ValueError(f"tick {tick} has too few values for its fields") from None
        if next(values, None) is not None:
            raise ValueError(f"tick {tick} has too many values for its fields")
        return state

    def _describe(self, race: Race) -> None:
        """Once is enough, as the setup alone decides which fields a race has."""
        writer = NamedWriter()
        race.world.visit_state(writer)
        self.fields = dict(_fields_in(writer.entries))
        self.setup = dict(_values_in(asdict(race.world.setup)))
        self.classes = [racer.entrant.spec.id for racer in race.world.racers]
        self.cars, self.bodies = car_labels(race.world), body_labels(race.world)


def _fields_in(entries: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, Kind]]:
    for name, value in entries.items():
        if isinstance(value, dict):
            yield from _fields_in(value, f"{prefix}{name}/")
        elif isinstance(value, list):
            yield prefix + name, "list"
        else:
            yield prefix + name, "whole" if isinstance(value, int) else "real"


def _values_in(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _values_in(inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list | tuple):
        for index, inner in enumerate(value):
            label = inner.get("id", index) if isinstance(inner, dict) else index
            yield from _values_in(inner, f"{path}[{label}]")
    else:
        yield path, repr(value)
