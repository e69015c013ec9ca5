"""The routes that say how a tournament's heats stand while they wait and race."""

import asyncio
from math import inf

from cachetools import TTLCache
from fastapi import APIRouter, Response

from turbo_protocol.tournaments import LiveHeats
from turbo_server.cluster.heat_survey import HeatSurvey
from turbo_server.store.async_store import AsyncStore
from turbo_server.tournaments import tournament_store
from turbo_server.tournaments.tournament import Tournament
from turbo_server.web.routes.bodies import NameInPath

_SHARED_SECONDS = 0.5


def live_heat_routes(survey: HeatSurvey, store: AsyncStore) -> APIRouter:
    router = APIRouter(prefix="/api/tournaments")
    surveys: TTLCache[tuple[str, bool], asyncio.Task[str]] = TTLCache(inf, _SHARED_SECONDS)

    async def as_json(tournament: Tournament, all_nodes: bool) -> str:
        ask = survey.on_all_nodes if all_nodes else survey.on_this_machine
        return (await ask(tournament)).model_dump_json()

    async def surveyed(tournament_id: str, all_nodes: bool) -> str:
        """A crowd shares one survey, but not the read before it, which waits its asker's turn."""
        key = tournament_id, all_nodes
        if (shared := surveys.get(key)) is None:
            tournament = await store.read(tournament_store.read, tournament_id)
            if (shared := surveys.get(key)) is None:
                shared = surveys[key] = asyncio.create_task(as_json(tournament, all_nodes))
        return await asyncio.shield(shared)

    @router.get("/{tournament_id}/live", response_model=LiveHeats)
    async def show_live_heats(tournament_id: NameInPath) -> Response:
        """Who has come to each heat, and who would go through if its race ended now."""
        return Response(await surveyed(tournament_id, True), media_type="application/json")

    @router.get("/{tournament_id}/live/here", include_in_schema=False)
    async def show_heats_on_this_machine(tournament_id: NameInPath) -> Response:
        """For other machines. It gives a part of what the route above gives anyone."""
        return Response(await surveyed(tournament_id, False), media_type="application/json")

    return router
