"""The routes that open and find rooms."""

from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Depends, Header, Query, Request, Response

from turbo_protocol import Refusal
from turbo_protocol.api import CreatedRoom, NewRoom, RoomListing
from turbo_protocol.refusal_wording import untranslated
from turbo_server.cluster.public_rooms import MOST_PER_PAGE, PublicRooms
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.rooms.people.tokens import hashed
from turbo_server.rooms.room_codes import as_code
from turbo_server.settings import Settings
from turbo_server.web.limits.addresses import AddressLimits, address_of
from turbo_server.web.limits.code_guesses import Asker, CodeGuesses
from turbo_server.web.routes.bodies import read_json, takes_json
from turbo_server.web.routes.room_answers import RoomAnswers


async def _asker_of(
    request: Request,
    x_device: Annotated[str, Header()] = "",
    x_token: Annotated[str, Header()] = "",
) -> Asker:
    return Asker(address_of(request), x_device, x_token)


_Asker = Annotated[Asker, Depends(_asker_of)]


def room_routes(
    settings: Settings,
    rules: OperatorRules,
    answers: RoomAnswers,
    public: PublicRooms,
    limits: AddressLimits,
) -> APIRouter:
    # Every route is async: FastAPI would run a plain function in a thread, beside the tick.
    router = APIRouter(prefix="/api")
    codes = CodeGuesses(answers.lookup, limits)

    @router.post("/rooms", openapi_extra=takes_json(NewRoom))
    async def open_room(request: Request, x_device: Annotated[str, Header()] = "") -> CreatedRoom:
        """Options that the body leaves out take their defaults."""
        wanted = await read_json(request, NewRoom, settings)
        rules.require_not_banned(hashed(x_device), address_of(request))
        limits.take("rooms", address_of(request))
        return await answers.create(wanted, request)

    @router.get("/rooms")
    async def list_rooms(
        request: Request,
        limit: Annotated[int, Query(ge=1, le=MOST_PER_PAGE)] = MOST_PER_PAGE,
        after: Annotated[str, Query(max_length=32, pattern="^[A-Za-z0-9]*$")] = "",
    ) -> list[RoomListing]:
        """For the next page, give the last room's code as `after`."""
        rooms = await public.page(as_code(after), limit)
        return [answers.with_socket(room, request, node_url) for room, node_url in rooms]

    @router.get("/rooms/{code}")
    async def find_room(code: str, request: Request, asker: _Asker) -> RoomListing:
        """A token or device that the room knows gets past the limit on wrong codes."""
        room, node_url = await codes.locate(asker, code)
        return answers.with_socket(room, request, node_url)

    @router.get("/rooms/{code}/known", include_in_schema=False, status_code=204)
    async def check_known(code: str, asker: _Asker) -> None:
        """For other machines. The refusal is the same whether or not the room exists."""
        if not await answers.lookup.machine_knows(code, asker.token, asker.device):
            raise Refusal("not_found", untranslated("no room here has that code and knows you"))

    @router.get("/route/{code}", include_in_schema=False)
    async def route_socket(code: str, asker: _Asker) -> Response:
        """For a cluster's proxy, which asks any node where a room's socket should go."""
        if not answers.lookup.is_clustered:
            raise Refusal("forbidden", untranslated("this server is not one of a cluster"))
        node_url = await codes.route(asker, code)
        return Response(headers={"x-tabletop-node": urlsplit(node_url).netloc})

    return router
