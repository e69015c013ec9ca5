"""Serves the page's files, compressed and with the right types, and the page with its card."""

import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import PurePath
from typing import Any

import anyio
from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from turbo_server.client_folder import CLIENT

# Python takes these from the system, and Windows's registry often calls a script text/plain.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
# The page's build writes a compressed copy of each, so that compressing never holds up a tick.
_COMPRESSED = (".js", ".css")


class PageFiles(StaticFiles):
    """Static files whose types do not depend on the machine."""

    def __init__(self, tags_for: Callable[[Request], Awaitable[str]]) -> None:
        """`tags_for` gives any HTML that is to be added to the page's head."""
        super().__init__(directory=CLIENT, html=True, check_dir=False)
        self._tags_for = tags_for

    async def get_response(self, path: str, scope: Scope) -> Response:
        is_page = path in (".", "index.html") and scope["method"] in ("GET", "HEAD")
        if is_page and (tags := await self._tags_for(Request(scope))):
            with suppress(FileNotFoundError):
                page = await anyio.Path(CLIENT / "index.html").read_text("utf-8")
                return HTMLResponse(page.replace("</head>", f"{tags}</head>", 1))
        if PurePath(path).suffix in _COMPRESSED and PurePath(path).parent.name == "assets":
            return await self._compressed_response(path, scope)
        return await super().get_response(path, scope)

    async def _compressed_response(self, path: str, scope: Scope) -> Response:
        accepted = "gzip" in Request(scope).headers.get("accept-encoding", "")
        response = await super().get_response(f"{path}.gz" if accepted else path, scope)
        response.headers["vary"] = "Accept-Encoding"
        if accepted and response.status_code != 304:
            response.headers["content-type"] = _TYPES[PurePath(path).suffix]
            response.headers["content-encoding"] = "gzip"
        return response

    def file_response(self, full_path: str | os.PathLike[str], *rest: Any, **keys: Any) -> Response:
        response = super().file_response(full_path, *rest, **keys)
        if "content-type" in response.headers and (kind := _TYPES.get(PurePath(full_path).suffix)):
            response.headers["content-type"] = kind
        return response
