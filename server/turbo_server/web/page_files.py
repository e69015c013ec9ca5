"""Serves the page's files with the types that browsers need."""

import os
from pathlib import PurePath
from typing import Any

from fastapi import Response
from fastapi.staticfiles import StaticFiles

# Python takes these from the system, and Windows's registry often calls a script text/plain.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class PageFiles(StaticFiles):
    """Static files whose types do not depend on the machine."""

    def file_response(self, full_path: str | os.PathLike[str], *rest: Any, **keys: Any) -> Response:
        response = super().file_response(full_path, *rest, **keys)
        if "content-type" in response.headers and (kind := _TYPES.get(PurePath(full_path).suffix)):
            response.headers["content-type"] = kind
        return response
