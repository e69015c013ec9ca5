"""Whose share the running task's calls to the store and the job processes count against.

`RequestQueue.timed` names the payer of a visitor's request. The server's own work has none.
"""

import asyncio
from collections.abc import Coroutine
from contextvars import ContextVar, copy_context
from typing import Any, TypeVar

Result = TypeVar("Result")

_address: ContextVar[str | None] = ContextVar("payer", default=None)


def current_payer() -> str | None:
    """An address. None for the server's own work, and where addresses are not limited."""
    return _address.get()


def charge_to(address: str | None) -> None:
    """For the rest of the running task."""
    _address.set(address)


def own_task(work: Coroutine[Any, Any, Result]) -> "asyncio.Task[Result]":
    """A task of the server's own, even if a visitor's request starts it."""
    context = copy_context()
    context.run(charge_to, None)
    return asyncio.create_task(work, context=context)
