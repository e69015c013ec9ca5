"""Reads requests' JSON, and describes bodies for /openapi.json.

FastAPI's own reading has no limit on size or time, and comes before any check of a token.
"""

from typing import Annotated, Any, TypeVar

from fastapi import Path, Query, Request
from pydantic import ValidationError

from turbo_protocol.options import Model
from turbo_protocol.patterns import PRINTABLE
from turbo_protocol.wire import refusal_for
from turbo_server.settings import Settings
from turbo_server.store.schema import LARGEST_ID
from turbo_server.web.limits.body_limits import read_body

Body = TypeVar("Body", bound=Model)

NameInPath = Annotated[str, Path(max_length=100, pattern=PRINTABLE)]
IdInPath = Annotated[int, Path(ge=0, le=LARGEST_ID)]
TextInQuery = Annotated[str | None, Query(max_length=100, pattern=PRINTABLE)]
IdInQuery = Annotated[int | None, Query(ge=0, le=LARGEST_ID)]


async def read_json(
    request: Request, model: type[Body], settings: Settings, most_bytes: int = 0
) -> Body:
    """An empty body reads as `{}`. `most_bytes` raises the server's own limit."""
    body = await read_body(request, max(most_bytes, settings.max_body_bytes), settings.join_seconds)
    try:
        return model.model_validate_json(body.strip() or b"{}")
    except ValidationError as error:
        raise refusal_for(error.errors()) from None


def takes_json(model: type[Model]) -> dict[str, Any]:
    """A route's `openapi_extra`. The model must hold no other models."""
    schema = model.model_json_schema()
    content = {"application/json": {"schema": schema}}
    return {"requestBody": {"required": "required" in schema, "content": content}}


def takes_file(description: str) -> dict[str, Any]:
    """A route's `openapi_extra`, where the body is a file as it was saved."""
    content = _file_of_type("application/octet-stream")
    return {"requestBody": {"required": True, "description": description, "content": content}}


def gives_file(media_type: str) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`. Its `response_class` must be `Response`, or JSON is declared too."""
    return {200: {"content": _file_of_type(media_type)}}


def _file_of_type(media_type: str) -> dict[str, Any]:
    return {media_type: {"schema": {"type": "string", "contentMediaType": media_type}}}
