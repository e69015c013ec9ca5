"""Writes `reference.md` from the models and the layout, so that it cannot drift from them."""

import ast
import inspect
import json
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from struct import Struct, calcsize
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from racing_core.car import PEDAL_STEPS, STEER_STEPS
from turbo_protocol import inbound, layout, options, outbound
from turbo_protocol.layout import (
    DRAG_STEPS,
    FORCE_STEPS,
    POSITION_STEPS,
    TURN_STEPS,
    VELOCITY_STEPS,
)

Field = tuple[str, float | str, str]
"""Its name, what to divide it by, and its meaning."""

_TYPES = {"B": "u8", "b": "i8", "H": "u16", "h": "i16", "I": "u32", "i": "i32"}
_PLACE: list[Field] = [("x", POSITION_STEPS, "Units"), ("y", POSITION_STEPS, "Units")]
_VELOCITY: list[Field] = [(name, VELOCITY_STEPS, "Units a second") for name in ("vx", "vy")]
_PLACINGS: Field = ("placings", "", "Changes when it is put down somewhere else")


def _numbered(names: tuple[str | None, ...], first: int = 0) -> str:
    return ", ".join(
        f"{n} {f'`{name}`' if name else 'none'}" for n, name in enumerate(names, first)
    )


def _lengths(*names: str) -> list[Field]:
    return [(name, "", "Bytes" if name.endswith("length") else "How many") for name in names]


_RECORDS: dict[str, tuple[Struct, list[Field]]] = {
    "The header of `state`": (
        layout.HEADER,
        [
            *_lengths("header length", "racers", "racer length", "events", "event length"),
            ("phase", "", _numbered(layout.PHASES)),
            ("countdown", 120, "Seconds until the green light"),
            ("time", 120, "Seconds of racing"),
        ],
    ),
    "A racer": (
        layout.RACER,
        [
            *_PLACE,
            ("heading", "65536/2π", "Radians. The nose points along (cos, sin)."),
            *_VELOCITY,
            ("throttle", PEDAL_STEPS, "0 to 1"),
            ("brake", PEDAL_STEPS, "0 to 1"),
            ("steer", STEER_STEPS, "-1 to 1. Positive increases the heading."),
            (
                "flags",
                "",
                f"Bits, from the lowest: {_numbered(layout.FLAGS)}. Two bits from "
                f"{layout.DAMAGE_SHIFT} are its damage in thirds. Two from {layout.TYRES_SHIFT} "
                f"are its tyres: {_numbered(layout.TYRES)}.",
            ),
            (
                "seat and place",
                "",
                "Four bits each, the seat's the higher. Both stop at "
                f"{layout.MOST_IN_FOUR_BITS}, which is also a bot's seat. `bodies` has them whole.",
            ),
            ("gate", "", "The next of the route's `checkpoints`"),
            _PLACINGS,
            (
                "turn",
                TURN_STEPS,
                "Radians a second at full lock. This and the next five are for extrapolation.",
            ),
            ("grip", FORCE_STEPS, "Sideways speed lost in a second"),
            ("handbrake grip", FORCE_STEPS, "The same, on the handbrake"),
            ("push", FORCE_STEPS, "Speed gained in a second at full throttle"),
            ("braking", FORCE_STEPS, "Speed lost in a second at full brake"),
            ("drag", DRAG_STEPS, "The share of its speed that it loses in a second"),
            (
                "height",
                "",
                "Units, if it is `airborne`. Otherwise, how much of a fall is done, out of 255.",
            ),
            ("surface", "", "0, or one more than the index of the patch that it is on"),
            ("revs", 255, "0 to 1"),
        ],
    ),
    "Advice, which ends each racer that has the flag `advised`, within its length": (
        layout.ADVICE,
        [
            ("pedal", STEER_STEPS, "Throttle above 0, and brake below"),
            ("steer", STEER_STEPS, "-1 to 1"),
        ],
    ),
    "An event": (
        layout.EVENT,
        [
            ("kind", "", _numbered(layout.EVENTS)),
            ("racer", "", f"A grid row, or {layout.NO_RACER} for none"),
            ("strength", layout.STRENGTH_STEPS, "Its [value](../docs/library.md#events), roughly"),
        ],
    ),
    "`view`": (
        layout.VIEW,
        [
            *_PLACE,
            ("half width", "", "Units"),
            ("half height", "", "Units"),
            ("followed", "", "A grid row"),
        ],
    ),
    "The header of `bodies`": (
        layout.BODIES_HEADER,
        _lengths("header length", "racer length", "body length", "bodies"),
    ),
    "A racer in `bodies`": (
        layout.RACER_EXTRA,
        [
            ("item", "", _numbered((None, *layout.ITEMS))),
            ("looks", "", f"Bits, from the lowest: {_numbered(layout.LOOKS)}"),
            ("contact radius", "", "Units, or 0 while other cars pass through it"),
            ("seat", "", f"Or {layout.NO_SEAT} for a bot"),
            ("place", "", "From 1"),
            ("gap", layout.GAP_STEPS, f"Seconds behind the leader, or {layout.NO_GAP} for none"),
            ("laps down", "", "Whole laps behind the leader"),
        ],
    ),
    "A body": (
        layout.BODY,
        [
            ("index", "", "In the `race` message's `bodies`"),
            ("phase", "", _numbered(layout.BODY_PHASES)),
            _PLACINGS,
            *_PLACE,
            *_VELOCITY,
        ],
    ),
}


def reference_page() -> str:
    requests, notices = get_args(inbound.Request), get_args(outbound.Notice)
    modes: list[Any] = [(model, "validation") for model in (*requests, *notices)]
    schemas = models_json_schema(modes)[1]["$defs"]
    messages = {model.__name__ for model in (*requests, *notices)}
    parts = [
        "<!-- Generated by `make generate`. Do not edit. -->\n\n# Every byte and field",
        "[The protocol](README.md) says how these are used.",
        "## Snapshots",
        _layout_docstring().partition("\n\n")[2],
        *(_record(title, *record) for title, record in _RECORDS.items()),
        "## What a client sends\n\nEach heading is the `type` of a map. A field that has a "
        "default may be left out, and so may any in `configure`, where it then stays as it was. "
        "[Drives](README.md#drives) are arrays.",
        *(_message(model.__name__, schemas, model is not inbound.Configure) for model in requests),
        "## What the server sends",
        *(_message(model.__name__, schemas, False) for model in notices),
        "## Parts of messages",
        *(
            _message(name, schemas, name == "RoomOptions")
            for name in schemas
            if name not in messages
        ),
    ]
    return "\n\n".join(parts) + "\n"


def _record(title: str, struct: Struct, fields: list[Field]) -> str:
    rows = [
        f"### {title}\n",
        "| Offset | Type | Field | Divide by | Meaning |",
        "|---|---|---|---|---|",
    ]
    for n, (code, (name, scale, meaning)) in enumerate(zip(struct.format[1:], fields, strict=True)):
        divisor = scale if isinstance(scale, str) else f"{scale:g}"
        offset = calcsize(struct.format[: n + 1])
        rows.append(f"| {offset} | {_TYPES[code]} | {name} | {divisor} | {meaning} |")
    return "\n".join(rows)


def _message(name: str, schemas: dict[str, Any], with_defaults: bool) -> str:
    schema, notes = schemas[name], dict(_field_notes(name))
    fields = dict(schema["properties"])
    title = f"`{fields.pop('type')['const']}`" if "type" in fields else name
    rows = [f"### {title}\n", schema["description"]]
    rows += ["\n| Field | Type | Meaning |", "|---|---|---|"] if fields else []
    for key, field in fields.items():
        default = (
            f" = `{json.dumps(field['default'])}`" if with_defaults and "default" in field else ""
        )
        meaning = notes.get(key) or field.get("description", "")
        rows.append(f"| `{key}` | {_type(field)}{default} | {meaning} |")
    return "\n".join(rows)


def _field_notes(name: str) -> Iterator[tuple[str, str]]:
    """The docstring that follows each field of a model, or of its bases."""
    modules = [inbound, outbound, options]
    modules += [each for key, each in sys.modules.items() if key.startswith("turbo_protocol.")]
    model = next(getattr(m, name) for m in modules if hasattr(m, name))
    for each in reversed(model.__mro__[: model.__mro__.index(BaseModel)]):
        definition: Any = ast.parse(inspect.getsource(each)).body[0]
        for field, after in pairwise(definition.body):
            if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr):
                yield ast.unparse(field.target), " ".join(ast.literal_eval(after.value).split())


def _type(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if "prefixItems" in schema:
        return f"[{', '.join(map(_type, schema['prefixItems']))}]"
    most = schema.get("maxLength") or schema.get("maxItems")
    if schema["type"] == "array":
        return f"array of {f'up to {most} ' if most else ''}{_type(schema['items'])}"
    if "minimum" in schema:
        highest = schema.get("maximum") or schema["exclusiveMaximum"] - 1
        return f"{schema['type']} {schema['minimum']} to {highest}"
    kind = {"null": "nil", "object": "map"}.get(schema["type"], schema["type"])
    return f"{kind} of up to {most}" if most else str(kind)


def _layout_docstring() -> str:
    """Read from the source, since a compiled module has none."""
    source = Path(__file__).parent / "turbo_protocol/layout.py"
    return ast.get_docstring(ast.parse(source.read_text())) or ""
