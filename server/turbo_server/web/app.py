"""The ASGI application: the routes and the client."""

import asyncio
import logging
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from async_lru import alru_cache
from fastapi import APIRouter, FastAPI, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from racing_core import SetupError
from turbo_protocol import Refusal
from turbo_protocol.api import Site
from turbo_protocol.outbound import Error
from turbo_protocol.refusal import ErrorCode
from turbo_protocol.refusal_wording import say, untranslated
from turbo_protocol.wire import refusal_for
from turbo_server.assembly import Node
from turbo_server.cluster.heat_opener import HeatOpener
from turbo_server.cluster.heat_survey import HeatSurvey
from turbo_server.results.challenge_links import ChallengeLinks
from turbo_server.store.error import StoreError
from turbo_server.web.cards.card_finder import CardFinder
from turbo_server.web.cards.page_tags import PageTags
from turbo_server.web.limits.addresses import AddressLimits, is_local
from turbo_server.web.limits.code_guesses import CodeGuesses
from turbo_server.web.limits.origin import OriginMiddleware, allowed_origins
from turbo_server.web.limits.request_time import RequestTimeMiddleware
from turbo_server.web.page_files import PageFiles
from turbo_server.web.routes.admin.operator import Operator
from turbo_server.web.routes.admin.router import admin_routes
from turbo_server.web.routes.cards import card_routes
from turbo_server.web.routes.challenges import challenge_routes
from turbo_server.web.routes.cups import cup_routes
from turbo_server.web.routes.daily import daily_routes
from turbo_server.web.routes.editor import editor_routes
from turbo_server.web.routes.health import health_routes
from turbo_server.web.routes.lessons import lesson_routes
from turbo_server.web.routes.live_heats import live_heat_routes
from turbo_server.web.routes.progress import progress_routes
from turbo_server.web.routes.quick_match import quick_match_routes
from turbo_server.web.routes.replay_files import replay_file_routes
from turbo_server.web.routes.replays import replay_routes
from turbo_server.web.routes.room_answers import RoomAnswers
from turbo_server.web.routes.room_socket import socket_routes
from turbo_server.web.routes.rooms import room_routes
from turbo_server.web.routes.saved_tables import saved_table_routes
from turbo_server.web.routes.solo_rooms import SoloRooms
from turbo_server.web.routes.tables import table_routes
from turbo_server.web.routes.takeover import takeover_routes
from turbo_server.web.routes.tournaments import tournament_routes
from turbo_server.web.routes.trials import trial_routes

log = logging.getLogger(__name__)

_STATUS: dict[ErrorCode, int] = {
    "forbidden": 403,
    "kicked": 403,
    "not_found": 404,
    "no_room": 404,
    "no_table": 404,
    "no_replay": 404,
    "too_large": 413,
    "too_fast": 429,
    "busy": 503,
}


def build_app(node: Node, lan_url: str | None, more_routes: Sequence[APIRouter] = ()) -> FastAPI:
    refusal = {
        "description": "A refusal",
        "content": {"application/json": {"schema": Error.model_json_schema()}},
    }
    app = FastAPI(
        title="Tabletop Turbo",
        version=version("tabletop-turbo"),
        docs_url=None,  # FastAPI's documentation pages load their scripts from another host
        redoc_url=None,
        openapi_url=None,
        responses={"4XX": refusal, 503: refusal},
    )
    limits = AddressLimits(node.settings, node.machine, node.clock)
    sources = node.results, node.replayed, node.tables, node.store, node.rules
    cards = CardFinder(*sources, CodeGuesses(node.lookup, limits), limits, node.jobs)
    for router in [*_routers(node, limits), card_routes(cards), *more_routes]:
        app.include_router(router)
    app.add_middleware(OriginMiddleware, settings=node.settings)
    if node.settings.address_limits:
        app.add_middleware(RequestTimeMiddleware, requests=node.requests)
    if origins := allowed_origins(node.settings):
        app.add_middleware(CORSMiddleware, origins, allow_methods=["*"], allow_headers=["*"])

    @alru_cache(maxsize=1)
    async def description() -> dict[str, Any]:
        return await asyncio.to_thread(app.openapi)  # on the event loop it would stall every race

    @app.get("/openapi.json", include_in_schema=False)
    async def describe_routes(request: Request) -> Response:
        mounted_at = request.scope.get("root_path", "").rstrip("/")
        servers = {"servers": [{"url": mounted_at}]} if mounted_at else {}
        return JSONResponse(await description() | servers)

    @app.get("/admin", include_in_schema=False)
    async def console_page() -> Response:
        return RedirectResponse("./?admin")

    @app.get("/docs", include_in_schema=False)
    async def api_page() -> Response:
        return RedirectResponse("./?docs")

    @app.get("/api/site")
    async def site(request: Request) -> Site:
        return Site(
            public_url=node.settings.public_url,
            uploads=node.settings.uploads,
            lan_url=lan_url if is_local(request) else None,
            maintenance=node.rules.maintenance,
            recording=node.settings.recording,
        )

    @app.exception_handler(HTTPException)
    async def no_route(_: Request, error: HTTPException) -> Response:
        body = Error(
            code="not_found", message=untranslated("there is no such route, or not for that method")
        )
        return JSONResponse(body.model_dump(), error.status_code, error.headers)

    @app.exception_handler(Refusal)
    async def refused(_: Request, refusal: Refusal) -> Response:
        error = Error(code=refusal.code, message=refusal.message)
        return JSONResponse(error.model_dump(), _STATUS.get(refusal.code, 422))

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return await refused(request, refusal_for(error.errors()))

    @app.exception_handler(SetupError)
    async def bad_table(request: Request, error: SetupError) -> Response:
        return await refused(
            request, Refusal("bad_table", str(error).encode(errors="replace").decode())
        )

    @app.exception_handler(StoreError)
    async def store_failed(request: Request, error: StoreError) -> Response:
        log.warning("the store failed: %s", error)
        return await refused(request, Refusal("busy", say("no_store")))

    @app.exception_handler(ClientDisconnect)
    async def abandoned(_: Request, __: ClientDisconnect) -> Response:
        return Response(status_code=400)

    @app.get("/ws/{code}", include_in_schema=False)
    async def socket_without_upgrade() -> Response:
        cause = "this is a WebSocket; a proxy must pass on the Upgrade and Connection headers"
        raise Refusal("not_found", untranslated(cause))

    @app.websocket("/{anything:path}")
    async def no_socket_here(socket: WebSocket) -> None:
        await socket.close()

    tags = PageTags(cards, node.settings.public_url, node.requests, node.tasks)
    app.mount("/", PageFiles(tags.html_for))
    return app


def _routers(node: Node, limits: AddressLimits) -> list[APIRouter]:
    settings, rules, store, tables = node.settings, node.rules, node.store, node.tables
    answers = RoomAnswers(node.lookup, node.placement, tables, node.requests)
    solo = SoloRooms(rules, answers, limits)
    links = ChallengeLinks(store, rules, tables, node.jobs, node.hooks)
    heats = HeatOpener(node.lookup, node.tasks, node.clock)
    operator = Operator(
        settings, rules, tables.catalogue, tables.generated, store, node.webhook, node.admin
    )
    return [
        quick_match_routes(rules, answers, node.public_rooms, limits),
        room_routes(settings, rules, answers, node.public_rooms, limits),
        takeover_routes(settings, rules, node.replayed, answers, limits),
        lesson_routes(solo),
        trial_routes(settings, solo, node.ghosts),
        cup_routes(settings, store, tables.catalogue, solo),
        challenge_routes(settings, rules, links, limits),
        table_routes(tables.catalogue, node.replayed.table_to_show, tables.newest_of, node.jobs),
        editor_routes(rules, answers, node.jobs, limits),
        daily_routes(settings, rules, store, tables, node.medals),
        saved_table_routes(settings, rules, store, tables, limits),
        replay_routes(node.results, node.boards, tables, store, node.jobs, rules, node.hooks),
        progress_routes(node.medals, node.rankings, tables),
        replay_file_routes(settings, rules, node.jobs, limits),
        socket_routes(settings, node.lookup, node.gate.sockets, node.connect, limits),
        health_routes(node),
        tournament_routes(
            settings, rules, store, tables.catalogue, tables.generated, heats, limits
        ),
        live_heat_routes(HeatSurvey(node.lookup, node.machine), store),
        admin_routes(operator, node.machine, node.clock),
    ]
