"""The routes that play a replay file. Nothing is stored."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Request, Response

from racing_core.encoding.envelope import MAX_FILE_BYTES
from turbo_protocol import Refusal
from turbo_protocol.api import Screening
from turbo_protocol.refusal_wording import untranslated
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.jobs.pool import JobPool
from turbo_server.results.replay_files import screening_of_file
from turbo_server.results.replay_jobs import gzipped
from turbo_server.rooms.people.tokens import hashed
from turbo_server.settings import Settings
from turbo_server.shares.address_turns import AddressTurns
from turbo_server.shares.payer import current_payer
from turbo_server.web.limits.addresses import AddressLimits, address_of
from turbo_server.web.limits.body_limits import SENDING_FILE_SECONDS, read_body
from turbo_server.web.routes.bodies import takes_file
from turbo_server.web.routes.gzipped_json import gzipped_json

# A file or its answer can be tens of megabytes, so each address holds one in memory at a time.
_FILES_PER_ADDRESS = 3
_FILES_IN_ALL = 12


def replay_file_routes(
    settings: Settings, rules: OperatorRules, jobs: JobPool, limits: AddressLimits
) -> APIRouter:
    router = APIRouter(prefix="/api")
    turns = AddressTurns(_FILES_PER_ADDRESS, _FILES_IN_ALL)

    async def take_turn(
        request: Request, x_device: Annotated[str, Header()] = ""
    ) -> AsyncIterator[None]:
        """As a dependency, the turn lasts until the answer has been sent."""
        if not settings.uploads:
            raise Refusal(
                "forbidden",
                untranslated("this server takes no files; try `tabletop-turbo replay watch`"),
            )
        rules.require_not_banned(hashed(x_device), address_of(request))
        limits.take("checks", address_of(request))
        async with turns.take(current_payer()):
            yield

    @router.post(
        "/screenings",
        response_model=Screening,
        dependencies=[Depends(take_turn)],
        openapi_extra=takes_file("A replay file."),
    )
    async def play_file(request: Request) -> Response:
        """What the viewer plays, from a replay file. The file is not kept."""
        address = address_of(request)
        limits.require_replay_allowance(address)
        size = MAX_FILE_BYTES  # unless it arrives whole
        try:
            replay_file = await read_body(request, MAX_FILE_BYTES, SENDING_FILE_SECONDS)
            size = len(replay_file)
        finally:
            limits.count_replay_bytes(address, size)
        return gzipped_json(await jobs.run(gzipped, screening_of_file, replay_file), request)

    return router


def given_file_route(screening: bytes) -> APIRouter:
    """Only the server of `replay watch` has this."""
    router = APIRouter(prefix="/api")

    @router.get("/screenings/given", include_in_schema=False)
    async def given_file() -> Response:
        return Response(screening, media_type="application/json")

    return router
