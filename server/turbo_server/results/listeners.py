"""Who hears of a finished race. A new listener is one more line in `wire_listeners`."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection

from turbo_server.community.hook_runner import HookRunner
from turbo_server.community.webhook import Webhook
from turbo_server.results import cup_progress
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.tournaments import tournament_store


class Listeners(NamedTuple):
    """Each is given only races that have results, with the erased left unnamed."""

    while_storing: Sequence[Callable[[Connection, FinishedRace], None]]
    """Once for each race, in the transaction that stores it. A Refusal keeps the race out."""
    once_stored: Sequence[Callable[[FinishedRace], Coroutine[Any, Any, None]]]
    """Each in a task of its own. If a node dies just then, a race may come twice or not at all."""


def wire_listeners(webhook: Webhook, hooks: HookRunner) -> Listeners:
    return Listeners(
        while_storing=[
            tournament_store.record_if_heat,
            cup_progress.record_if_cup,
            webhook.add_to_queue,
        ],
        once_stored=[
            webhook.wake,
            hooks.tell_of_result,
        ],
    )
