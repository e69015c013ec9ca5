"""The route that opens a time trial for one."""

from fastapi import APIRouter, Request

from turbo_protocol.api import CreatedRoom
from turbo_protocol.options import RoomOptions
from turbo_protocol.trials import NewTrial
from turbo_server.results.trial_ghosts import TrialGhosts
from turbo_server.rooms.policies.trial import TrialPlan
from turbo_server.settings import Settings
from turbo_server.web.routes.bodies import read_json, takes_json
from turbo_server.web.routes.solo_rooms import SoloRooms

_ROOM_NAME = "Time trial for one"  # for the console, the history and the webhook


def trial_routes(settings: Settings, solo: SoloRooms, ghosts: TrialGhosts) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.post("/trials", openapi_extra=takes_json(NewTrial))
    async def open_trial(request: Request) -> CreatedRoom:
        """The race starts when the token joins, and again at each `start`."""
        wanted = await read_json(request, NewTrial, settings)
        options = RoomOptions(
            name=_ROOM_NAME, table=wanted.table, route=wanted.route, mode="time_trial"
        )
        car = wanted.car or await ghosts.car_of(wanted.ghost, wanted.table, wanted.route)
        return await solo.open(TrialPlan(options=options, car=car, ghost=wanted.ghost), request)

    return router
