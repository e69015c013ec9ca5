"""The routes that describe tables and cars. Their answers are made once."""

import asyncio

from fastapi import APIRouter, Response

from racing_core import Setup, Track
from racing_core.setup import Area, Course
from racing_core.track.track import track_of
from turbo_protocol.api import CarClass, Catalogue, Part, TableDrawing, TableSummary
from turbo_server.live.demo import record_demo
from turbo_server.rooms.library import Library
from turbo_server.rooms.roster import COLORS

_OUTLINE_POINTS = 90


def table_routes(library: Library) -> APIRouter:
    router = APIRouter(prefix="/api/tables")
    catalogue = _catalogue(library).model_dump_json()
    drawings = {
        name: _drawing(name, setup).model_dump_json() for name, setup in library.tables.items()
    }

    demos: dict[str, asyncio.Task[bytes]] = {}

    @router.get("", response_model=Catalogue)
    async def list_tables() -> Response:
        return Response(catalogue, media_type="application/json")

    @router.get("/{name}", response_model=TableDrawing)
    async def draw_table(name: str) -> Response:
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
        outline=_centre(track)[:: max(len(track.samples) // _OUTLINE_POINTS, 1)],
    )


def _drawing(name: str, setup: Setup) -> TableDrawing:
    track = track_of(setup.route)
    course = setup.table.course or Course()
    return TableDrawing(
        name=name,
        title=setup.table.title or name,
        centre=_centre(track),
        length=track.length,
        half_width=track.half_width,
        shoulder=track.shoulder,
        checkpoints=track.checkpoints,
        theme=setup.table.theme,
        edge=course.table,
        patches=[_part(area) for area in course.patches],
        obstacles=[_part(area) for area in course.obstacles],
        ramps=[_part(area) for area in course.ramps],
        pits=[_part(area) for area in course.pits],
        decals=[_part(area) for area in course.decals],
    )


def _part(area: Area) -> Part:
    half_w, half_h = area.half_sizes
    return Part.model_validate(vars(area) | {"w": 2 * half_w, "h": 2 * half_h})


def _centre(track: Track) -> list[tuple[float, float]]:
    return [(round(x, 2), round(y, 2)) for x, y in track.centre]
