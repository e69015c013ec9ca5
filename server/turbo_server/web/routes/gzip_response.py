"""An answer that is large enough to be worth compressing."""

from fastapi import Response
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import Receive, Scope, Send


class GzipResponse(Response):
    """Compressed for a client that accepts it, in a thread, since the loop must not wait."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        gzip = GZipMiddleware(super().__call__, compresslevel=4, thread_minimum_size=0)
        await gzip(scope, receive, send)
