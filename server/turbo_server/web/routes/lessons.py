"""The route that opens the lesson."""

from fastapi import APIRouter, Request

from turbo_protocol.api import CreatedRoom
from turbo_server.rooms.policies.lesson import LessonPlan
from turbo_server.web.routes.solo_rooms import SoloRooms


def lesson_routes(solo: SoloRooms) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.post("/lessons")
    async def open_lesson(request: Request) -> CreatedRoom:
        """The drive starts when the token joins. `lesson` messages say how it stands."""
        return await solo.open(LessonPlan(), request)

    return router
