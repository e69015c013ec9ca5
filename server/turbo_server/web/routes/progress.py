"""The routes behind the Medals and Records pages."""

from collections.abc import Collection
from typing import Annotated

from fastapi import APIRouter, Header, Query

from racing_core.setup import MAIN_ROUTE
from turbo_protocol.progress import MedalGrid, Ranking, RouteRecords
from turbo_server.results.medal_grids import MedalGrids
from turbo_server.results.route_rankings import RankingWanted, RouteRankings
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.tables.catalogue import PreparedTable
from turbo_server.tables.uploaded_tables import UploadedTables

_MOST_AT_THE_TOP = 100

_Device = Annotated[str, Header()]


def progress_routes(
    medals: MedalGrids, rankings: RouteRankings, tables: UploadedTables
) -> APIRouter:
    router = APIRouter(prefix="/api")

    async def one_or_listed(table: str | None) -> Collection[PreparedTable]:
        return [await tables.fetch(table)] if table else tables.catalogue.listed.values()

    @router.get("/medals")
    async def medal_grid(
        table: str | None = None, wait: bool = True, x_device: _Device = ""
    ) -> MedalGrid:
        """For the server's own tables, or for any one table."""
        return await medals.grid(await one_or_listed(table), player_of_device(x_device), wait)

    @router.get("/records")
    async def records_at_a_glance(
        table: str | None = None, tyres: bool = False, x_device: _Device = ""
    ) -> RouteRecords:
        """For the server's own tables, or for any one table."""
        shown = await one_or_listed(table)
        return await rankings.at_a_glance(shown, tyres, player_of_device(x_device))

    @router.get("/records/{table}/ranking")
    async def ranking(
        table: str,
        *,
        route: str = MAIN_ROUTE,
        car: str | None = None,
        tyres: bool = False,
        top: Annotated[int, Query(ge=1, le=_MOST_AT_THE_TOP)] = 10,
        x_device: _Device = "",
    ) -> Ranking:
        """In any car, unless one is named."""
        wanted = RankingWanted(route, car, tyres, top)
        return await rankings.ranking(await tables.fetch(table), wanted, player_of_device(x_device))

    return router
