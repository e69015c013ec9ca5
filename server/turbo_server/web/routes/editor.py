"""The routes behind the editor. A body is a file as it was saved, read in another process."""

import json
from functools import cache
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from racing_core.race.bodies.item_boxes import BOX_RADIUS
from racing_core.setup import MAIN_ROUTE, Course
from racing_core.tables import shipped_tables
from racing_core.tables.loading import read_form
from racing_core.tables.text_files import MAX_FILE_BYTES
from turbo_protocol import Refusal
from turbo_protocol.api import (
    CreatedRoom,
    ImportedTable,
    NewRoom,
    Props,
    TableCheck,
)
from turbo_protocol.modes import DEFAULT_MODE, MODES
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.jobs.pool import JobPool
from turbo_server.rooms.people.tokens import hashed
from turbo_server.tables import table_jobs
from turbo_server.web.limits.addresses import AddressLimits, address_of
from turbo_server.web.limits.body_limits import SENDING_FILE_SECONDS, read_body
from turbo_server.web.routes.bodies import takes_file
from turbo_server.web.routes.room_answers import RoomAnswers

_MOST_IMPORT_BYTES = 8 * 1024 * 1024
_TEST_DRIVE_MODE = next(name for name, mode in MODES.items() if mode.against_clock)
_BOX = {"name": "box", "shape": "circle", "x": 0, "y": 0, "r": BOX_RADIUS}
_TAKES_TABLE = takes_file("A table file.")
_Word = Annotated[str, Query(max_length=200)]


def editor_routes(
    rules: OperatorRules, answers: RoomAnswers, jobs: JobPool, limits: AddressLimits
) -> APIRouter:
    router = APIRouter(prefix="/api")
    tables = answers.tables

    async def receive(request: Request, most_bytes: int = MAX_FILE_BYTES) -> bytes:
        tables.require_uploads()
        device = hashed(request.headers.get("x-device", ""))
        rules.require_not_banned(device, address_of(request))
        limits.take("checks", address_of(request))
        return await read_body(request, most_bytes, SENDING_FILE_SECONDS)

    @router.post("/editor/check", response_model=TableCheck, openapi_extra=_TAKES_TABLE)
    async def check(request: Request, route: _Word = MAIN_ROUTE) -> Response:
        """Every route is checked. `route` is the one to draw."""
        data = await receive(request)
        return _json(await jobs.run(table_jobs.check_table, data, route))

    @router.post(
        "/editor/import",
        response_model=ImportedTable,
        openapi_extra=takes_file("A table, or a map, a GPS log or a drawing of a circuit."),
    )
    async def convert(
        request: Request,
        name: _Word = "Imported",
        circuit: _Word | None = None,
        faithful: bool = False,
    ) -> Response:
        data = await receive(request, _MOST_IMPORT_BYTES)
        return _json(await jobs.run(table_jobs.open_in_editor, data, name, circuit, faithful))

    @router.post("/editor/drive", openapi_extra=_TAKES_TABLE)
    async def test_drive(request: Request, route: _Word = MAIN_ROUTE) -> CreatedRoom:
        limits.take("rooms", address_of(request))
        name = await tables.save_draft(await receive(request))
        course = (await tables.fetch(name)).setup.table.course or Course()
        has_loose = any(part.loose for part in course.obstacles)
        has_extras = course.bodies or course.set_pieces or has_loose or course.item_boxes
        # A time trial would leave out what the author has just placed.
        mode = DEFAULT_MODE if has_extras else _TEST_DRIVE_MODE
        wanted = NewRoom(table=name, route=route[:64], mode=mode)
        return await answers.create(wanted, request)

    @router.get("/editor/props", response_model=Props)
    async def props() -> Response:
        return _json(_props())

    @router.get("/tables/{name}/file", response_model=dict[str, object])
    async def table_file(name: str) -> Response:
        name = await tables.newest_of(name)
        await tables.fetch(name)
        if name in shipped_tables():
            return _json(json.dumps(read_form(name)))
        if data := await tables.file_of(name):
            return _json(data)
        raise Refusal("forbidden", "the tables of a --tables folder are not given out as files")

    return router


def _json(text: str | bytes) -> Response:
    return Response(text, media_type="application/json")


@cache
def _props() -> str:
    """One of each thing that lies on a shipped table, and an item box."""
    found = {
        (kind, part["name"]): {"kind": kind, "part": part}
        for name in shipped_tables()
        for kind, parts in read_form(name).get("course", {}).items()
        if kind not in ("table", "fall")
        for part in reversed(parts)
    }
    props = [*found.values(), {"kind": "item_boxes", "part": _BOX}]
    return Props.model_validate({"props": props}).model_dump_json()
