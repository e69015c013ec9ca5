"""The routes that describe tables and cars. Workers make the slow answers, which are cached."""

from collections.abc import Awaitable, Callable

from async_lru import alru_cache
from fastapi import APIRouter, Response

from racing_core.setup import MAIN_ROUTE, TyreSet
from racing_core.tables.checks.report import route_difficulties
from turbo_protocol.api import CarClass, Catalogue, Difficulties, Guide, TableDrawing, TableSummary
from turbo_protocol.api_builders import draw_guide
from turbo_protocol.liveries import COLORS
from turbo_server.rooms.racing.demo_race import record_demo
from turbo_server.tables.catalogue import PreparedTable, TableCatalogue
from turbo_server.web.routes.bodies import gives_file
from turbo_server.workers.pool import WorkerPool

_CACHED_GUIDES = 128
_CACHED_DEMOS = 64


def table_routes(
    catalogue: TableCatalogue,
    find_table: Callable[[str], Awaitable[PreparedTable]],
    workers: WorkerPool,
) -> APIRouter:
    router = APIRouter(prefix="/api/tables")
    catalogue_json = Catalogue(
        tables=[table.summary for table in catalogue.listed.values()],
        cars=[CarClass.model_validate(car, from_attributes=True) for car in catalogue.cars],
        colors=list(COLORS),
    ).model_dump_json()

    @alru_cache(_CACHED_GUIDES)
    async def guide_of(name: str, route: str, car: str, tyres: TyreSet | None) -> Guide:
        table = await find_table(name)
        return await workers.run(draw_guide, table.on(route), table.car(car), tyres)

    @alru_cache(_CACHED_DEMOS)
    async def demo_of(name: str, route: str) -> bytes:
        return await workers.run(record_demo, (await find_table(name)).on(route))

    @alru_cache(_CACHED_GUIDES)
    async def difficulties_of(name: str) -> Difficulties:
        routes = await workers.run(route_difficulties, (await find_table(name)).setup)
        return Difficulties.model_validate({"routes": routes})

    @router.get("", response_model=Catalogue)
    async def list_tables() -> Response:
        return Response(catalogue_json, media_type="application/json")

    @router.get("/{name}", response_model=TableDrawing)
    async def show_table(name: str, route: str = MAIN_ROUTE) -> Response:
        return Response((await find_table(name)).drawing(route), media_type="application/json")

    @router.get("/{name}/summary")
    async def summarise_table(name: str) -> TableSummary:
        return (await find_table(name)).summary

    @router.get("/{name}/difficulties")
    async def show_difficulties(name: str) -> Difficulties:
        await find_table(name)
        return await difficulties_of(name)

    @router.get("/{name}/guide", response_model=Guide)
    async def show_guide(
        name: str, route: str = MAIN_ROUTE, car: str = "scout", tyres: TyreSet | None = None
    ) -> Response:
        # Checked outside the cache: an upload may have been removed, and a wrong name would
        # push a good answer out.
        table = await find_table(name)
        guide = await guide_of(name, table.on(route).route.name, table.car(car).id, tyres)
        return Response(guide.model_dump_json(), media_type="application/json")

    @router.get(
        "/{name}/demo", response_class=Response, responses=gives_file("application/vnd.msgpack")
    )
    async def watch_demo(name: str, route: str = MAIN_ROUTE) -> Response:
        demo = await demo_of(name, (await find_table(name)).on(route).route.name)
        return Response(demo, media_type="application/vnd.msgpack")

    return router
