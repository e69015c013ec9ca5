"""Finds the card for a link, and has a job process draw it."""

import hashlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cachetools import TTLCache

from racing_core.setup import MAIN_ROUTE
from turbo_protocol import Refusal
from turbo_protocol.options import UPLOAD_PREFIX
from turbo_protocol.saved_tables import SAVED_PREFIX
from turbo_server.cards.art.picture import draw_table_card
from turbo_server.cards.card import (
    INVITATION,
    Card,
    challenge_card,
    room_card,
    table_card,
    tournament_card,
)
from turbo_server.cards.replay_card import draw_replay_card
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.jobs.pool import JobPool
from turbo_server.results.challenge_links import NO_CHALLENGE, shown_lap
from turbo_server.results.replayed_races import ReplayedRaces
from turbo_server.results.result_store import ResultStore
from turbo_server.rooms.room_codes import as_code
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.error import StoreError
from turbo_server.store.saved_tables import finding
from turbo_server.tables.playlists import table_and_route
from turbo_server.tables.uploaded_tables import UploadedTables
from turbo_server.tournaments import tournament_store
from turbo_server.tournaments.bracket import bracket_of
from turbo_server.tournaments.tournament import tournament_of_heat
from turbo_server.web.cards.links import Link
from turbo_server.web.limits.addresses import AddressLimits
from turbo_server.web.limits.code_guesses import Asker, CodeGuesses
from turbo_server.web.table_credits import shown_author

_CACHED_BYTES = 16 * 10**6  # about a hundred pictures
_CACHED_SECONDS = 600

_Drawn = tuple[Card, bytes]
_Job = Callable[[bytes, Any], _Drawn]


@dataclass(eq=False, repr=False)
class CardFinder:
    """Each method raises Refusal or StoreError, as the route for the thing itself would.

    The thing is read anew for every request, and pictures are cached by all that they are drawn
    from. So no node can show what has been deleted or renamed, and none needs telling.
    """

    _results: ResultStore
    _replayed: ReplayedRaces
    _tables: UploadedTables
    _store: AsyncStore
    _rules: OperatorRules
    _codes: CodeGuesses
    _limits: AddressLimits
    _jobs: JobPool

    def __post_init__(self) -> None:
        self._drawn: TTLCache[Hashable, _Drawn] = TTLCache(
            _CACHED_BYTES, _CACHED_SECONDS, getsizeof=lambda drawn: len(drawn[1])
        )

    async def words(self, link: Link, address: str) -> Card:
        if link.kind == "replay":  # only a job process may read the file, and it draws as well
            return (await self._replay(link, address))[0]
        return (await self._words_and_table(link, address))[0]

    async def picture(self, link: Link, address: str) -> bytes:
        if link.kind == "replay":
            return (await self._replay(link, address))[1]
        card, table = await self._words_and_table(link, address)
        return (await self._draw(address, draw_table_card, table.encode(), card))[1]

    async def _replay(self, link: Link, address: str) -> _Drawn:
        replay_file = await self._results.replay_file(link.name)
        return await self._draw(address, draw_replay_card, replay_file, link.moment)

    async def _words_and_table(self, link: Link, address: str) -> tuple[Card, str]:
        if link.kind == "table":
            return await self._table(link.name)
        if link.kind == "challenge":
            if (lap := await shown_lap(self._store, self._rules, link.name)) is None:
                raise Refusal("not_found", NO_CHALLENGE)
            table = await self._tables.fetch(lap.table_name)
            return challenge_card(lap.name, lap.time, table.summary), table.drawing(lap.route)
        if link.kind == "tournament":
            tournament = await self._store.read(tournament_store.read, link.name)
            bracket = bracket_of(tournament, "", False, (), self._rules.is_allowed_name)
            name, route = table_and_route(tournament.table_of(max(len(bracket.rounds) - 1, 0)))
            return tournament_card(bracket), (await self._tables.fetch(name)).drawing(route)
        return await self._room(link, address)

    async def _table(self, name: str) -> tuple[Card, str]:
        author, is_old = None, False
        may_be_saved = name.startswith((SAVED_PREFIX, UPLOAD_PREFIX))
        if may_be_saved and (found := await self._store.read(finding.find, name)):
            name, author = found.version.name, shown_author(found.table, self._rules)
            is_old = name != found.table.newest.name
        table = await self._tables.fetch(name)
        return table_card(table.summary, author, is_old), table.drawing(MAIN_ROUTE)

    async def _room(self, link: Link, address: str) -> tuple[Card, str]:
        """A wrong code, a locked room and a guesser past their limit all get the same card."""
        # Looking a heat up would open it, and so start the wait for its drivers.
        if link.name and not tournament_of_heat(as_code(link.name)):
            with suppress(Refusal, StoreError):
                room, _ = await self._codes.locate(Asker(address), link.name)
                if not room.locked:
                    table = await self._replayed.table_to_show(room.table)
                    return room_card(room, table.summary, link.watching), table.drawing(room.route)
        catalogue = self._tables.catalogue
        return INVITATION, catalogue.table(catalogue.default).drawing(MAIN_ROUTE)

    async def _draw(self, address: str, job: _Job, source: bytes, details: Hashable) -> _Drawn:
        key = hashlib.sha256(source).digest(), details
        if (drawn := self._drawn.get(key)) is None:
            self._limits.take("checks", address)
            drawn = self._drawn[key] = await self._jobs.run_shared(key, job, source, details)
        return drawn
