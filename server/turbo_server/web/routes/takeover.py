"""The route that opens a room at a moment of a replay."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Header, Request

from turbo_protocol.api import CreatedRoom
from turbo_protocol.takeover import NewTakeover
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.results.replayed_races import ReplayedRaces
from turbo_server.rooms.enforcing import last_erasure
from turbo_server.rooms.people.tokens import hashed
from turbo_server.settings import Settings
from turbo_server.web.limits.addresses import AddressLimits, address_of
from turbo_server.web.routes.bodies import read_json, takes_json
from turbo_server.web.routes.room_answers import RoomAnswers


def takeover_routes(
    settings: Settings,
    rules: OperatorRules,
    replayed: ReplayedRaces,
    answers: RoomAnswers,
    limits: AddressLimits,
) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.post("/replays/{name}/rooms", openapi_extra=takes_json(NewTakeover))
    async def take_over(
        name: str, request: Request, x_device: Annotated[str, Header()] = ""
    ) -> CreatedRoom:
        """Whoever joins with the token and sends `start` drives that car on from that tick."""
        wanted = await read_json(request, NewTakeover, settings)
        rules.require_not_banned(hashed(x_device), address_of(request))
        rules.require_open()  # now as well as later, so that nothing is simulated in vain
        limits.take("rooms", address_of(request))
        erasures_seen = last_erasure(rules)
        plan = await replayed.plan(name, wanted.tick, wanted.row)
        return await answers.open(replace(plan, erasures_seen=erasures_seen), request)

    return router
