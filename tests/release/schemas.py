"""JSON Schemas in a plain form, and checking real answers against a release's."""

import re

from jsonschema import Draft202012Validator

from tests.release.comparing import LOWER_LIMITS, UPPER_LIMITS

_KEPT = ("required", "default", *UPPER_LIMITS, *LOWER_LIMITS)


def plain_schema(schema, document=None):
    """With references followed and alternatives merged, and no titles or descriptions."""
    document = document or schema
    plain = {}
    if "$ref" in schema:
        target = document
        for step in schema["$ref"].split("/")[1:]:
            target = target[step]
        plain = plain_schema(target, document)
    alternatives = schema.get("anyOf") or schema.get("oneOf") or []
    if options := [plain_schema(option, document) for option in alternatives]:
        for option in reversed(options):
            plain |= option
        plain["type"] = sorted({kind for option in options for kind in option.get("type", [])})
        if "enum" in plain:
            plain["enum"] = [value for option in options for value in option.get("enum", [])]
            plain["enum"] += [None] * ("null" in plain["type"])
    if "type" in schema:
        plain["type"] = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    if "enum" in schema or "const" in schema:
        plain["enum"] = schema.get("enum") or [schema["const"]]
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            plain[key] = plain_schema(schema[key], document)
    if "properties" in schema:
        properties = schema["properties"].items()
        plain["properties"] = {name: plain_schema(each, document) for name, each in properties}
    return plain | {key: schema[key] for key in _KEPT if key in schema}


def answer_schema(schema, document=None):
    """The same without defaults, which whoever reads an answer never sees."""

    def strip(plain):
        plain.pop("default", None)
        nested = [plain.get("items"), plain.get("additionalProperties")]
        for each in filter(None, [*nested, *plain.get("properties", {}).values()]):
            strip(each)
        return plain

    return strip(plain_schema(schema, document))


def describe_routes(openapi):
    """By method and path. A path's parameters have no names, since no caller sees those."""
    return {
        f"{method.upper()} {re.sub(r'{.*?}', '{}', path)}": _describe_route(route, openapi)
        for path, methods in openapi["paths"].items()
        for method, route in methods.items()
    }


def _describe_route(route, openapi):
    given = [each for each in route.get("parameters", []) if each["in"] != "path"]
    answer = (
        route["responses"]
        .get("200", {})
        .get("content", {})
        .get("application/json", {})
        .get("schema")
    )
    described = {
        "parameters": {
            each["name"]: {"in": each["in"]} | plain_schema(each["schema"], openapi)
            for each in given
        },
        "required": [each["name"] for each in given if each["required"]],
    }
    return described | ({"answer": answer_schema(answer, openapi)} if answer else {})


def schema_errors(schema, value, where):
    errors = Draft202012Validator(schema).iter_errors(value)
    return [f"{where}{error.json_path[1:]}: {error.message[:200]}" for error in errors]


def message_errors(schemas, messages):
    """A released client ignores the types of message that it does not know."""
    return [
        line
        for message in messages
        if message["type"] in schemas
        for line in schema_errors(schemas[message["type"]], message, message["type"])
    ]
