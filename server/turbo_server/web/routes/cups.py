"""The routes for the cups that one person races against bots."""

from typing import Annotated

from fastapi import APIRouter, Header, Request

from turbo_protocol import Refusal
from turbo_protocol.api import CreatedRoom
from turbo_protocol.cups import BotCups, NewCupRoom
from turbo_protocol.refusal_wording import say
from turbo_server.results.cup_progress import as_it_stands, races_so_far
from turbo_server.rooms.people.tokens import player_of_device
from turbo_server.rooms.policies.bot_cup import plan_cup
from turbo_server.rooms.racing.bot_cups import CUPS, cup_named
from turbo_server.settings import Settings
from turbo_server.store import kept_cups
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.kept_cups import KeptCup
from turbo_server.tables.catalogue import TableCatalogue
from turbo_server.web.routes.bodies import NameInPath, read_json, takes_json
from turbo_server.web.routes.solo_rooms import SoloRooms

Device = Annotated[str, Header(min_length=1)]


def cup_routes(
    settings: Settings, store: AsyncStore, catalogue: TableCatalogue, solo: SoloRooms
) -> APIRouter:
    router = APIRouter(prefix="/api")
    raceable = [cup for cup in CUPS if cup.is_raceable(catalogue)]

    @router.get("/cups")
    async def list_cups(x_device: Annotated[str, Header()] = "") -> BotCups:
        kept = await store.read(kept_cups.of_player, player_of_device(x_device)) if x_device else {}
        return BotCups(cups=[as_it_stands(cup, kept.get(cup.name, KeptCup())) for cup in raceable])

    @router.post("/cups/{name}/rooms", openapi_extra=takes_json(NewCupRoom))
    async def open_cup_room(name: NameInPath, request: Request, x_device: Device) -> CreatedRoom:
        """The asker's next race starts when the token joins. Join with the same `device`."""
        wanted = await read_json(request, NewCupRoom, settings)
        if (rules := cup_named(name)) not in raceable:
            raise Refusal("no_table", say("no_cup_tables"))
        kept = await store.read(kept_cups.read, player_of_device(x_device), name)
        earlier = [race.order for race in races_so_far(rules, kept)]
        plan = plan_cup(rules, earlier, kept.latest, wanted.car or kept.progress.car)
        return await solo.open(plan, request)

    @router.delete("/cups/{name}/progress", status_code=204)
    async def start_cup_over(name: NameInPath, x_device: Device) -> None:
        """The asker's trophy stays."""
        await store.write(kept_cups.start_over, player_of_device(x_device), cup_named(name).name)

    return router
