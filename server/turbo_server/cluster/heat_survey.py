"""Finds how a tournament's heats stand, on whichever nodes their rooms are.

So a screen follows every heat with one request, and needs a socket only for the one that it shows.
"""

import asyncio

import httpx
from async_lru import alru_cache
from pydantic import ValidationError

from turbo_protocol import Refusal
from turbo_protocol.tournaments import LiveHeat, LiveHeats
from turbo_server.cluster.node_client import node_client
from turbo_server.cluster.room_lookup import RoomLookup
from turbo_server.logs import unlogged_requests
from turbo_server.machine.machine import Machine
from turbo_server.rooms.heat_progress import progress_of
from turbo_server.tournaments.live_heat import live_heat
from turbo_server.tournaments.tournament import Tournament

_WORKER_SECONDS = 0.5
_OTHER_NODE_SECONDS = 1.0
_NODE_KEPT_SECONDS = 4.0


class HeatSurvey:
    """It opens no room. A heat whose room is closed, or whose node is silent, is left out."""

    def __init__(self, lookup: RoomLookup, machine: Machine) -> None:
        self._lookup = lookup
        self._machine = machine
        machine.handlers["live_heats"] = self._held_here
        self._node_of = alru_cache(maxsize=None, ttl=_NODE_KEPT_SECONDS)(self._find_node)

    async def on_this_machine(self, tournament: Tournament) -> LiveHeats:
        codes = (heat.code for heat in tournament.open_heats())
        among = {worker for code in codes for worker in self._lookup.workers_with(code)}
        answers = await self._machine.ask_all(
            "live_heats", tournament, among=among, seconds=_WORKER_SECONDS
        )
        return LiveHeats(heats=[heat for heats in answers.values() for heat in heats])

    async def on_all_nodes(self, tournament: Tournament) -> LiveHeats:
        codes = [heat.code for heat in tournament.open_heats()]
        elsewhere = [code for code in codes if not self._lookup.held_room(code)]
        urls = await asyncio.gather(*map(self._node_of, elsewhere))
        others = {url for url in urls if url and url != self._lookup.own_url}
        answers = await asyncio.gather(*(_ask_node(url, tournament.id) for url in others))
        answers.append((await self.on_this_machine(tournament)).heats)
        found = {heat.code: heat for heats in answers for heat in heats}
        return LiveHeats(heats=[found[code] for code in codes if code in found])

    async def _held_here(self, tournament: Tournament) -> list[LiveHeat]:
        return [
            live_heat(tournament, heat, progress_of(room))
            for heat in tournament.open_heats()
            if (room := self._lookup.held_room(heat.code))
        ]

    async def _find_node(self, code: str) -> str | None:
        if not self._lookup.is_clustered:
            return None
        try:
            return (await self._lookup.locate_open(code))[1].url
        except Refusal:
            return None


async def _ask_node(node_url: str, tournament_id: str) -> list[LiveHeat]:
    try:
        async with node_client(_OTHER_NODE_SECONDS) as http:
            with unlogged_requests():  # which would otherwise fill the log, at two a second
                answer = await http.get(f"{node_url}/api/tournaments/{tournament_id}/live/here")
        return LiveHeats.model_validate_json(answer.raise_for_status().content).heats
    except (httpx.HTTPError, ValidationError):
        return []
