"""The JSON Schema of a table file, for editors. It is made from the setup's own fields."""

from typing import Any

from pydantic import TypeAdapter

from racing_core.setup import Setup
from racing_core.tables.file_format import VERSION
from racing_core.tables.route_inheritance import ROUTE_KEYS


def _or_null(schema: dict[str, Any]) -> dict[str, Any]:
    return schema | {"type": [schema["type"], "null"]}


def table_schema() -> dict[str, Any]:
    whole = TypeAdapter(Setup).json_schema()
    parts, race = whole["$defs"], whole["properties"]
    table, route = parts.pop("Table")["properties"], parts["Route"]["properties"]
    del parts["Route"]["required"], parts["CarSpec"]["required"], race["table"], race["cars"]
    resettable = {key: _or_null(route[key]) for key in ROUTE_KEYS if key not in ("centre", "grid")}
    parts["Route"]["properties"] = route | resettable
    car = {"$ref": "#/$defs/CarSpec"}
    rows = [
        {"type": "string"},
        {"type": "array", "items": car},
        {"type": "object", "additionalProperties": car},
    ]
    shorthands = {
        **{key: {"anyOf": [race[key], {"type": "boolean"}]} for key in ("view", "duel")},
        "tyres": {"anyOf": [race["tyres"], race["tyres"]["items"]]},
        "player": {"type": "integer", "minimum": 0},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Tabletop Turbo table",
        "type": "object",
        "required": ["centre"],
        "additionalProperties": False,
        "properties": {
            "$schema": {"type": "string"},
            "version": {"const": VERSION},
            **table,
            **{key: route[key] for key in ROUTE_KEYS},
            **race,
            **shorthands,
            "route": {"type": "string"},
            "routes": {"type": "object", "additionalProperties": {"$ref": "#/$defs/Route"}},
            "tables": {"type": "object", "properties": {"cars": {"anyOf": rows}}},
        },
        "$defs": parts,
    }
