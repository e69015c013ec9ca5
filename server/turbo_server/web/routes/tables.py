"""The routes that describe tables and cars. Jobs make the slow answers, which are cached."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from cachetools import LRUCache
from fastapi import APIRouter, Depends, Response

from racing_core.setup import MAIN_ROUTE, TyreSet
from racing_core.tables.checks.report import route_difficulties
from turbo_protocol.api import CarClass, Catalogue, Difficulties, Guide, TableDrawing, TableSummary
from turbo_protocol.api_builders import draw_guide
from turbo_protocol.liveries import COLORS
from turbo_server.jobs.pool import JobPool
from turbo_server.rooms.racing.demo_race import record_demo
from turbo_server.tables.catalogue import PreparedTable, TableCatalogue
from turbo_server.web.routes.bodies import gives_file

_CACHED_GUIDES = 128
_CACHED_DEMOS = 64


def table_routes(
    catalogue: TableCatalogue,
    find_table: Callable[[str], Awaitable[PreparedTable]],
    newest_of: Callable[[str], Awaitable[str]],
    jobs: JobPool,
) -> APIRouter:
    """A saved table's id stands for its newest version, by whose name answers are cached."""
    router = APIRouter(prefix="/api/tables")
    table_name = Depends(newest_of)
    catalogue_json = Catalogue(
        tables=[table.summary for table in catalogue.listed.values()],
        cars=[CarClass.model_validate(car, from_attributes=True) for car in catalogue.cars],
        colors=list(COLORS),
    ).model_dump_json()

    guides: LRUCache[tuple[str, str, str, TyreSet | None], Guide] = LRUCache(_CACHED_GUIDES)
    demos: LRUCache[tuple[str, str], bytes] = LRUCache(_CACHED_DEMOS)
    difficulties: LRUCache[str, Difficulties] = LRUCache(_CACHED_GUIDES)

    @router.get("", response_model=Catalogue)
    async def list_tables() -> Response:
        return Response(catalogue_json, media_type="application/json")

    @router.get("/{name}", response_model=TableDrawing)
    async def show_table(name: Annotated[str, table_name], route: str = MAIN_ROUTE) -> Response:
        return Response((await find_table(name)).drawing(route), media_type="application/json")

    @router.get("/{name}/summary")
    async def summarise_table(name: Annotated[str, table_name]) -> TableSummary:
        return (await find_table(name)).summary

    @router.get("/{name}/difficulties")
    async def show_difficulties(name: Annotated[str, table_name]) -> Difficulties:
        table = await find_table(name)
        if (answer := difficulties.get(name)) is None:
            routes = await jobs.run_shared(name, route_difficulties, table.setup)
            answer = difficulties[name] = Difficulties.model_validate({"routes": routes})
        return answer

    @router.get("/{name}/guide", response_model=Guide)
    async def show_guide(
        name: Annotated[str, table_name],
        route: str = MAIN_ROUTE,
        car: str = "scout",
        tyres: TyreSet | None = None,
    ) -> Response:
        table = await find_table(name)
        setup, spec = table.on(route), table.car(car)
        key = name, setup.route.name, spec.id, tyres
        if (guide := guides.get(key)) is None:
            guide = guides[key] = await jobs.run_shared(key, draw_guide, setup, spec, tyres)
        return Response(guide.model_dump_json(), media_type="application/json")

    @router.get(
        "/{name}/demo", response_class=Response, responses=gives_file("application/vnd.msgpack")
    )
    async def watch_demo(name: Annotated[str, table_name], route: str = MAIN_ROUTE) -> Response:
        setup = (await find_table(name)).on(route)
        key = name, setup.route.name
        if (demo := demos.get(key)) is None:
            demo = demos[key] = await jobs.run_shared(key, record_demo, setup)
        return Response(demo, media_type="application/vnd.msgpack")

    return router
