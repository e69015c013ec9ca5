"""The routes that describe tables and cars. Their answers are made once."""

from functools import cache, partial

from fastapi import APIRouter, Response

from racing_core import Setup
from racing_core.setup import MAIN_ROUTE, Route
from racing_core.track.roads import roads_of
from turbo_protocol.api import CarClass, Catalogue, RouteSummary, TableDrawing, TableSummary
from turbo_protocol.drawing import draw_table
from turbo_server.live.demo import record_demo
from turbo_server.live.memo import Memo
from turbo_server.rooms.library import Library
from turbo_server.rooms.roster import COLORS


def table_routes(library: Library) -> APIRouter:
    router = APIRouter(prefix="/api/tables")
    catalogue = _catalogue(library).model_dump_json()
    demos: Memo[tuple[str, str], bytes] = Memo(32)

    @cache
    def drawing(name: str, route: str) -> str:
        return draw_table(library.find(name, route)).model_dump_json()

    @router.get("", response_model=Catalogue)
    async def list_tables() -> Response:
        return Response(catalogue, media_type="application/json")

    @router.get("/{name}", response_model=TableDrawing)
    async def show_table(name: str, route: str = MAIN_ROUTE) -> Response:
        return Response(drawing(name, route), media_type="application/json")

    @router.get("/{name}/demo")
    async def watch_demo(name: str, route: str = MAIN_ROUTE) -> Response:
        library.find(name, route)
        demo = await demos.get((name, route), partial(record_demo, library, name, route))
        return Response(demo, media_type="application/vnd.msgpack")

    return router


def _catalogue(library: Library) -> Catalogue:
    return Catalogue(
        tables=[_summary(name, setup) for name, setup in library.tables.items()],
        cars=[CarClass.model_validate(spec, from_attributes=True) for spec in library.cars],
        colors=list(COLORS),
    )


def _summary(name: str, setup: Setup) -> TableSummary:
    routes = [_route(route) for route in setup.all_routes]
    return TableSummary(
        name=name, title=setup.table.title or name, blurb=setup.table.blurb, routes=routes
    )


def _route(route: Route) -> RouteSummary:
    title = route.title or route.name.replace("-", " ").capitalize()
    return RouteSummary(
        name=route.name, title=title, open=route.open, length=roads_of(route).track.length
    )
