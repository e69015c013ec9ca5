"""The routes for tournaments. Any node serves any of them, as all their state is in the store."""

import secrets
import time
from typing import Annotated

from fastapi import APIRouter, Header, Request

from turbo_protocol import Refusal
from turbo_protocol.modes import DEFAULT_MODE
from turbo_protocol.tournaments import Bracket, CreatedTournament, NewTournament, SignUp
from turbo_server.live.cluster.cluster import Cluster
from turbo_server.live.community import tournament_store
from turbo_server.live.workers.pool import client_address
from turbo_server.rooms.people.names import clean_name
from turbo_server.rooms.people.tokens import hashed, new_token, player_of_device
from turbo_server.rooms.racing.series import usable_playlist
from turbo_server.rooms.room_codes import new_code
from turbo_server.rooms.tournament import ID_LETTERS, Tournament
from turbo_server.store.community import tournaments
from turbo_server.store.owners import owner_of
from turbo_server.web.limits.addresses import AddressLimits, address_of
from turbo_server.web.routes.bearer import Bearer
from turbo_server.web.routes.bodies import IdInPath, NameInPath, read_json, takes_json

_MOST_ROUNDS = 8

Device = Annotated[str, Header(max_length=64)]


def tournament_routes(cluster: Cluster, limits: AddressLimits) -> APIRouter:
    router = APIRouter(prefix="/api/tournaments")
    node, store = cluster.node, cluster.node.services.store

    def usable_name(typed: str) -> str:
        node.rules.require_allowed_name(typed)
        return clean_name(typed)

    async def require_organiser(tournament_id: str, bearer: Bearer) -> None:
        key = (await store.read(tournament_store.read, tournament_id)).organiser_key
        if bearer is None or not secrets.compare_digest(hashed(bearer.credentials), key):
            raise Refusal("forbidden", "only the tournament's organiser can do that")

    @router.post("", openapi_extra=takes_json(NewTournament))
    async def create_tournament(request: Request) -> CreatedTournament:
        wanted = await read_json(request, NewTournament, node.settings)
        if not node.settings.recording:
            raise Refusal("forbidden", "this server keeps no results, so it has no tournaments")
        node.rules.require_not_banned(address_of(request))
        limits.take("rooms", address_of(request))
        tables = usable_playlist(node.catalogue, wanted.tables, DEFAULT_MODE)[:_MOST_ROUNDS]
        rules = wanted.model_copy(update={"name": usable_name(wanted.name), "tables": tables})
        made = CreatedTournament(id=new_code(length=ID_LETTERS), token=new_token())
        json = Tournament(
            id=made.id, organiser_key=hashed(made.token), rules=rules
        ).model_dump_json()
        await store.write(
            tournaments.add, made.id, owner_of(client_address.get()), time.time(), json
        )
        return made

    @router.get("/{tournament_id}")
    async def show_bracket(tournament_id: NameInPath, x_device: Device = "") -> Bracket:
        """Heats that nobody came to are timed out here, so there is no work while nobody looks."""
        tournament = await store.read(tournament_store.read, tournament_id)
        due = [heat.code for heat in tournament.open_heats() if heat.check_at <= time.time()]
        if due and node.rules.maintenance is None:
            in_use = {code: await cluster.lookup.is_in_use(code) for code in due}
            tournament = await store.write(tournament_store.note_rooms, tournament_id, in_use)
        return tournament.bracket(player_of_device(x_device))

    @router.post("/{tournament_id}/entrants", openapi_extra=takes_json(SignUp))
    async def sign_up(
        tournament_id: NameInPath,
        request: Request,
        x_device: Annotated[Device, Header(min_length=1)],
    ) -> Bracket:
        name = usable_name((await read_json(request, SignUp, node.settings)).name)
        node.rules.require_not_banned(hashed(x_device), address_of(request))
        limits.take("checks", address_of(request))
        player = player_of_device(x_device)
        changed = await store.write(
            tournament_store.change, tournament_id, lambda each: each.sign_up(player, name)
        )
        return changed.bracket(player)

    @router.delete("/{tournament_id}/entrants/{entrant}")
    async def withdraw(
        tournament_id: NameInPath,
        entrant: IdInPath,
        request: Request,
        bearer: Bearer,
        x_device: Device = "",
    ) -> Bracket:
        """For the organiser, or the entrant's own device."""
        limits.take("checks", address_of(request))
        player = player_of_device(x_device)
        if bearer:
            await require_organiser(tournament_id, bearer)
        changed = await store.write(
            tournament_store.change,
            tournament_id,
            lambda each: each.withdraw(entrant, None if bearer else player),
        )
        return changed.bracket(player)

    @router.post("/{tournament_id}/start")
    async def start_tournament(
        tournament_id: NameInPath, request: Request, bearer: Bearer, x_device: Device = ""
    ) -> Bracket:
        limits.take("checks", address_of(request))
        await require_organiser(tournament_id, bearer)
        node.rules.require_open()
        started = await store.write(tournament_store.start, tournament_id)
        return started.bracket(player_of_device(x_device))

    @router.delete("/{tournament_id}", status_code=204)
    async def delete_tournament(tournament_id: NameInPath, bearer: Bearer) -> None:
        await require_organiser(tournament_id, bearer)
        await store.write(tournaments.remove, tournament_id)

    return router
