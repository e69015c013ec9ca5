"""Generates the browser's types and texts, the reference page, test vectors and the table schema.

Run by `make generate`. A test fails while the committed files differ from what this writes.
"""

import json
import math
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

from pydantic.json_schema import JsonSchemaMode, models_json_schema

from page_texts import refusal_texts, shipped_texts
from racing_core import TICKS_PER_SECOND, Drive, Race
from racing_core.encoding.envelope import MAX_FILE_BYTES
from racing_core.race.recording import body_tape, tape
from racing_core.setup import MAX_CARS
from racing_core.tables import load_setup
from racing_core.tables.schema import table_schema
from racing_core.tables.writing import table_text
from reference_page import reference_page
from turbo_protocol import (
    admin,
    api,
    challenges,
    cups,
    decode_snapshot,
    encode_drive,
    generated_tables,
    history,
    layout,
    progress,
    saved_tables,
    tournaments,
    trials,
    wire,
)
from turbo_protocol.inbound import Request
from turbo_protocol.liveries import LIVERIES
from turbo_protocol.modes import MODES, MOST_ON_A_SCREEN
from turbo_protocol.options import MAX_SEATS, RaceOptions
from turbo_protocol.outbound import Notice
from turbo_protocol.packing import pack_event, pack_snapshot
from turbo_protocol.phrases import PHRASES
from turbo_protocol.teams import TEAMS

ROOT = Path(__file__).parent.parent
_SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean"}


def typescript() -> str:
    """The text of the browser's `protocol.ts`."""
    sent: list[Any] = [
        *get_args(Request),
        api.NewRoom,
        admin.NewBan,
        admin.StandingRoom,
        tournaments.NewTournament,
        trials.NewTrial,
        challenges.NewChallenge,
        saved_tables.AuthorName,
        saved_tables.TableNames,
    ]
    received: list[Any] = [
        *get_args(Notice),
        *(
            RaceOptions,
            api.CreatedRoom,
            api.QuickMatch,
            api.Site,
            api.RoomListing,
            api.Catalogue,
            api.Difficulties,
            api.TableDrawing,
            api.Board,
            api.Guide,
            api.TableCheck,
            api.Uploaded,
            api.ListedTable,
            api.ImportedTable,
            api.Props,
            api.Screening,
            challenges.Challenge,
            cups.BotCups,
            generated_tables.Daily,
            generated_tables.Day,
            history.PlayerHistory,
            progress.MedalGrid,
            progress.Ranking,
            progress.RouteRecords,
            saved_tables.FoundTable,
            saved_tables.SaveResult,
            tournaments.Bracket,
            tournaments.CreatedTournament,
            tournaments.LiveHeats,
            admin.Ban,
            admin.BlockedNames,
            admin.Erased,
            admin.ListedStandingRoom,
            admin.ListedTournament,
            admin.Load,
            admin.LogEntry,
            admin.OpenRoom,
            admin.RaceWithPlayers,
            admin.StoredRecord,
            admin.StoredUpload,
        ),
    ]
    models: list[tuple[Any, JsonSchemaMode]] = [(model, "validation") for model in sent]
    models += [(model, "serialization") for model in received]
    schemas = models_json_schema(models)[1]["$defs"]
    parts = [
        "// Generated from protocol/turbo_protocol by `make generate`. Do not edit.",
        "\n".join(_constants()),
        _modes(),
        *_race_options(),
        f"export const PHRASES = {json.dumps(PHRASES, indent=2)} as const;",
        *(
            f"export const {name} = {json.dumps([row._asdict() for row in rows])} as const;"
            for name, rows in (("LIVERIES", LIVERIES), ("TEAMS", TEAMS))
        ),
        *(_interface(name, schema) for name, schema in schemas.items()),
        _union("Request", Request),
        _union("Notice", Notice),
    ]
    return "\n\n".join(parts) + "\n"


def _constants() -> Iterator[str]:
    shared = {"TICKS_PER_SECOND": TICKS_PER_SECOND, "MAX_CARS": MAX_CARS}
    shared |= {"MAX_SEATS": MAX_SEATS, "MOST_ON_A_SCREEN": MOST_ON_A_SCREEN}
    shared |= {"MAX_REPLAY_BYTES": MAX_FILE_BYTES, "MAX_ENTRANTS": tournaments.MAX_ENTRANTS}
    for name, value in (
        shared
        | {name: getattr(wire, name) for name in ("VERSION", "DRIVE")}
        | {name: getattr(body_tape, name) for name in ("BODY_PLACE_STEPS", "NUMBERS_PER_CHANGE")}
        | vars(layout)
        | {f"TAPE_{name}": value for name, value in vars(tape).items() if name[0] != "_"}
    ).items():
        if name.isupper() and name[0] != "_" and isinstance(value, int | float | tuple):
            exact = " as const" if isinstance(value, tuple) else ""
            yield f"export const {name} = {json.dumps(value)}{exact};"


def _modes() -> str:
    """The table of modes, without the rules: those stay on the server."""
    rows = {name: asdict(mode) for name, mode in MODES.items()}
    for row in rows.values():
        del row["rules"]
    return (
        f"export const MODES = {json.dumps(rows, indent=2)} as const;\n\n"
        "export type ModeName = keyof typeof MODES;"
    )


def _race_options() -> Iterator[str]:
    """What the page's one form is made from: the fields, and the values that it starts with."""
    schemas = RaceOptions.model_json_schema()["properties"]
    fields = [_form_field(name, schema) for name, schema in schemas.items()]
    yield f"export const RACE_OPTION_FIELDS = {json.dumps(fields, indent=2)} as const;"
    for name, model in (
        ("STANDING_ROOM", admin.StandingRoom),
        ("TOURNAMENT", tournaments.NewTournament),
    ):
        defaults = {key: model.model_fields[key].default for key in schemas}
        yield f"export const {name}_DEFAULTS: RaceOptions = {json.dumps(defaults, indent=2)};"


def _form_field(name: str, schema: dict[str, Any]) -> dict[str, Any]:
    """How the form asks for one race option. Raises ValueError for one that it cannot ask for."""
    field = {"name": name, "title": schema["title"], "about": schema.get("description", "")}
    if "enum" in schema:
        return field | {"kind": "choice", "choices": schema["enum"]}
    if schema.get("type") == "boolean":
        return field | {"kind": "toggle"}
    if "minimum" in schema and "maximum" in schema:
        least, most = schema["minimum"], schema["maximum"]
        step = 1 if schema["type"] == "integer" else 10 ** math.floor(math.log10(most - least) - 1)
        return field | {"kind": "number", "min": least, "max": most, "step": step}
    raise ValueError(f"RaceOptions.{name} must be a bool, a Literal, or a number with ge and le")


def _interface(name: str, schema: dict[str, Any]) -> str:
    required = {*schema.get("required", ()), "type"}
    fields = [
        f"  {key}{'' if key in required else '?'}: {_typescript_type(field)};\n"
        for key, field in schema["properties"].items()
    ]
    return f"export interface {name} {{\n{''.join(fields)}}}"


def _union(name: str, union: Any) -> str:
    return f"export type {name} = {' | '.join(kind.__name__ for kind in get_args(union))};"


def _typescript_type(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "anyOf" in schema:
        return " | ".join(map(_typescript_type, schema["anyOf"]))
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "prefixItems" in schema:
        return f"[{', '.join(map(_typescript_type, schema['prefixItems']))}]"
    if schema["type"] == "array":
        return f"Array<{_typescript_type(schema['items'])}>"
    if schema["type"] == "object":
        return "Record<string, unknown>"
    return "null" if schema["type"] == "null" else _SCALARS[schema["type"]]


def vectors() -> str:
    """The text of `vectors.json`: example messages against which other clients test themselves."""
    drives = [(0, Drive(), 0), (7, Drive(1, 0, -1, True), 70_000), (2, Drive(0.5, 0.25, -0.5), 9)]
    messages = {
        "drives": [
            {"seat": s, "tick": t, "drive": asdict(d), "hex": encode_drive(s, d, t).hex()}
            for s, d, t in drives
        ],
        "leads": list(_lead_vectors()),
        "snapshots": [
            {"hex": packed.hex(), "decoded": asdict(decode_snapshot(packed))}
            for packed in _sample_snapshots()
        ],
    }
    return json.dumps(messages, indent=1) + "\n"


def _sample_snapshots() -> Iterator[bytes]:
    square = {"centre": [[0, 0], [2000, 0], [2000, 2000], [0, 2000]]}
    everywhere = {"shape": "circle", "x": 0, "y": 0, "r": 2000}
    course = {"patches": [everywhere], "ramps": [everywhere | {"heading": 0}]}
    options: dict[str, Any] = {"course": course, "duel": True, "advise": 1}
    for ticks, changes in ((1, {}), (600, {}), (412, options)):
        race = Race(load_setup(square, field=["scout", "scout"], humans=[0, 1], **changes))
        race.set_drive(0, Drive(throttle=1, steer=0.4, handbrake=True))
        race.set_drive(1, Drive(brake=1, steer=-0.1))
        events = [pack_event(e.kind, e.racer, e.value) for e in race.advance(ticks / 120)]
        yield pack_snapshot(race, [3, layout.NO_SEAT], events)
    ball = {"shape": "circle", "x": 700, "y": -60, "r": 40}
    box = {"shape": "circle", "x": 500, "y": -40, "r": 22}
    race = Race(
        load_setup(
            {"centre": [[0, 0], [1500, 0], [3000, 0]], "open": True},
            humans=[0],
            course={"bodies": [ball], "item_boxes": [box]},
            moving=True,
            items=True,
        )
    )
    race.set_drive(0, Drive(throttle=1))
    race.advance(4.3)
    yield pack_snapshot(race, [0], [])


def _lead_vectors() -> Iterator[dict[str, Any]]:
    """Cases for the browser's extrapolation (lead), under each handling model.

    Each is a snapshot, a drive pressed at that tick, and where the car really was 100 ms later.
    """
    ring = {"centre": [[0, 0], [9000, 0], [9000, 9000], [0, 9000]], "half_width": 4000}
    for tyres in (None, "slick", "rally"):
        race = Race(load_setup(ring, humans=[0], tyres=tyres))
        race.set_drive(0, Drive(throttle=1))
        race.advance(6)
        for drive in (Drive(1, 0, 1), Drive(1, 0, -1), Drive(0, 1, -1), Drive(1, 0, 1, True)):
            before = pack_snapshot(race, [0], [])
            race.set_drive(0, drive)
            race.advance(0.1)
            car = race.state().racers[0]
            yield {"hex": before.hex(), "drive": asdict(drive), "ticks": 12, "x": car.x, "y": car.y}
            race.advance(0.3)


def generated() -> dict[Path, str]:
    """Each generated file, with the text that it should hold."""
    return {
        ROOT / "clients/web/src/net/protocol.ts": typescript(),
        ROOT / "clients/web/src/serverText/refusalTexts.ts": refusal_texts(),
        ROOT / "clients/web/src/serverText/shippedTexts.ts": shipped_texts(),
        ROOT / "protocol/reference.md": reference_page(),
        ROOT / "protocol/vectors.json": vectors(),
        ROOT / "docs/table.schema.json": table_text(table_schema()),
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text)
