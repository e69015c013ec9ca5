"""Reads a request's body, within a size and a time."""

import asyncio

from fastapi import Request

from turbo_protocol import Refusal

SENDING_FILE_SECONDS = 30.0


async def read_body(request: Request, most_bytes: int, most_seconds: float) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(most_seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most_bytes:
                    raise Refusal("too_large", f"the body is over the limit of {most_bytes} bytes")
    except TimeoutError:
        raise Refusal("malformed", f"the body took over {most_seconds:g} seconds") from None
    return bytes(body)
