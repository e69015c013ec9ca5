"""The routes that describe tables and cars. Their answers are made once."""

import asyncio

from fastapi import APIRouter, Response

from racing_core import Setup
from racing_core.track.track import track_of
from turbo_protocol.api import CarClass, Catalogue, TableDrawing, TableSummary
from turbo_protocol.drawing import centre_of, draw_table
from turbo_server.live.demo import record_demo
from turbo_server.rooms.library import Library
from turbo_server.rooms.roster import COLORS

_OUTLINE_POINTS = 90


def table_routes(library: Library) -> APIRouter:
    router = APIRouter(prefix="/api/tables")
    catalogue = _catalogue(library).model_dump_json()
    drawings = {name: draw_table(setup).model_dump_json() for name, setup in library.tables.items()}

    demos: dict[str, asyncio.Task[bytes]] = {}

    @router.get("", response_model=Catalogue)
    async def list_tables() -> Response:
        return Response(catalogue, media_type="application/json")

    @router.get("/{name}", response_model=TableDrawing)
    async def show_table(name: str) -> Response:
        library.find(name)
        return Response(drawings[name], media_type="application/json")

    @router.get("/{name}/demo")
    async def watch_demo(name: str) -> Response:
        library.find(name)
        if name not in demos:
            demos[name] = asyncio.create_task(record_demo(library, name))
        return Response(await asyncio.shield(demos[name]), media_type="application/vnd.msgpack")

    return router


def _catalogue(library: Library) -> Catalogue:
    return Catalogue(
        tables=[_summary(name, setup) for name, setup in library.tables.items()],
        cars=[CarClass.model_validate(spec, from_attributes=True) for spec in library.cars],
        colors=list(COLORS),
    )


def _summary(name: str, setup: Setup) -> TableSummary:
    track = track_of(setup.route)
    return TableSummary(
        name=name,
        title=setup.table.title or name,
        blurb=setup.table.blurb,
        length=track.length,
        outline=centre_of(track)[:: max(len(track.samples) // _OUTLINE_POINTS, 1)],
    )
