"""The routes for replays, records and a player's own history."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from cachetools import LRUCache
from fastapi import APIRouter, Header, Request, Response
from sqlalchemy import Connection

from racing_core.setup import MAIN_ROUTE
from turbo_protocol.api import Board, Screening
from turbo_protocol.history import PlayerHistory
from turbo_protocol.outbound import Highlight
from turbo_server.community.hook_runner import HookRunner
from turbo_server.community.lap_names import name_for_laps
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.jobs.pool import JobPool
from turbo_server.results import replay_jobs
from turbo_server.results.record_boards import RecordBoards
from turbo_server.results.result_store import ResultStore
from turbo_server.rooms.people.tokens import hashed, player_id, player_of_device
from turbo_server.store import history, records
from turbo_server.store.async_store import AsyncStore
from turbo_server.tables.uploaded_tables import UploadedTables
from turbo_server.web.limits.addresses import address_of
from turbo_server.web.routes.bodies import TextInQuery, gives_file
from turbo_server.web.routes.gzipped_json import gzipped_json

_OWN_RACES = 20
_OWN_BESTS = 50
_CACHED_VIEWING_BYTES = 64 * 10**6  # compressed

_Job = Callable[[bytes], bytes]


def replay_routes(
    results: ResultStore,
    boards: RecordBoards,
    tables: UploadedTables,
    store: AsyncStore,
    jobs: JobPool,
    rules: OperatorRules,
    hooks: HookRunner,
) -> APIRouter:
    router = APIRouter(prefix="/api")

    viewings: LRUCache[tuple[_Job, str], bytes] = LRUCache(_CACHED_VIEWING_BYTES, len)

    async def json_of(job: _Job, name: str, request: Request) -> Response:
        replay_file = await results.replay_file(name)  # it may have been deleted
        key = (job, hashlib.sha256(replay_file).hexdigest())  # or a name in it may have changed
        if (data := viewings.get(key)) is None:
            data = await jobs.run_shared(key, replay_jobs.gzipped, job, replay_file)
        if len(data) <= _CACHED_VIEWING_BYTES:
            viewings[key] = data
        return gzipped_json(data, request)

    @router.get(
        "/replays/{name}", response_class=Response, responses=gives_file("application/octet-stream")
    )
    async def download(name: str) -> Response:
        # Fetched first, so that only a real id reaches the header.
        data = await results.replay_file(name)
        return Response(
            data,
            media_type="application/octet-stream",
            headers={"content-disposition": f'attachment; filename="race-{name}.replay"'},
        )

    @router.get("/replays/{name}/screening", response_model=Screening)
    async def screening(name: str, request: Request) -> Response:
        return await json_of(replay_jobs.viewer_json, name, request)

    @router.get("/replays/{name}/highlights", response_model=list[Highlight])
    async def highlights(name: str, request: Request) -> Response:
        """The race's moments, the best first. A procession has none."""
        return await json_of(replay_jobs.highlights_json, name, request)

    @router.get("/records/{table}")
    async def board(
        table: str,
        route: str = MAIN_ROUTE,
        car: str = "scout",
        tyres: bool = False,
        x_device: Annotated[str, Header()] = "",
    ) -> Board:
        prepared = await tables.fetch(table)
        setup = replace(prepared.on(route), tyres=("road",) if tyres else ())
        return await boards.board(setup, prepared.car(car).id, player_of_device(x_device))

    @router.get("/me")
    async def own_history(x_device: Annotated[str, Header(min_length=1)]) -> PlayerHistory:
        return await store.read(_history_of, player_of_device(x_device))

    @router.post("/me/public-laps", status_code=204)
    async def publish_laps(
        request: Request,
        x_device: Annotated[str, Header(min_length=1)],
        guest: TextInQuery = None,
        name: TextInQuery = None,
    ) -> None:
        """Puts the private best laps of a device's player, or of their guest, on the boards.

        They go under `name` if there is one, for someone who drove before they had a name.
        """
        player = player_id(hashed(x_device), guest or "")
        rules.require_not_banned(hashed(x_device), player, address_of(request))
        shown_as = name_for_laps(name or "", rules, hooks)
        await store.write(records.publish, player, rules.blocked_words.found_in, shown_as)

    return router


def _history_of(db: Connection, player: str) -> PlayerHistory:
    races = history.races_of(db, player, _OWN_RACES)
    return PlayerHistory(player=player, races=races, bests=records.bests_of(db, player, _OWN_BESTS))
