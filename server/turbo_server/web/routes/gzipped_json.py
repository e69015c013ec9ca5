"""Answers with JSON that a job process has compressed."""

from functools import partial
from gzip import GzipFile
from io import BytesIO

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

_PIECE_BYTES = 256 * 1024


def gzipped_json(data: bytes, request: Request) -> Response:
    """A client that does not accept gzip gets it expanded, and only as fast as it reads.

    The whole of a long race is tens of megabytes, which each such request would otherwise hold.
    """
    headers = {"content-type": "application/json", "vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(data, headers=headers | {"content-encoding": "gzip"})
    read_piece = partial(GzipFile(fileobj=BytesIO(data)).read, _PIECE_BYTES)
    return StreamingResponse(iter(read_piece, b""), headers=headers)
