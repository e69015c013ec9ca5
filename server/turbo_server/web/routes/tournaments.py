"""The routes for tournaments. Any node serves any of them, as all their state is in the store."""

import secrets
import time
from typing import Annotated

from fastapi import APIRouter, Header, Request

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import say
from turbo_protocol.tournaments import Bracket, CreatedTournament, NewTournament, SignUp
from turbo_server.cluster.heat_opener import HeatOpener
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.rooms.people.names import clean_name
from turbo_server.rooms.people.tokens import hashed, new_token, player_of_device
from turbo_server.rooms.room_codes import as_code, new_code
from turbo_server.settings import Settings
from turbo_server.shares.owners import owner_of
from turbo_server.shares.payer import current_payer
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.community import tournaments
from turbo_server.tables.catalogue import TableCatalogue
from turbo_server.tables.generated_tables import GeneratedTables
from turbo_server.tables.playlists import require_room_for, usable_playlist
from turbo_server.tournaments import tournament_store
from turbo_server.tournaments.bracket import bracket_of
from turbo_server.tournaments.tournament import ID_LETTERS, Tournament
from turbo_server.web.limits.addresses import AddressLimits, address_of
from turbo_server.web.routes.bearer import Bearer
from turbo_server.web.routes.bodies import IdInPath, IdInQuery, NameInPath, read_json, takes_json

_MOST_ROUNDS = 8

Device = Annotated[str, Header(max_length=64)]


def tournament_routes(
    settings: Settings,
    rules: OperatorRules,
    store: AsyncStore,
    catalogue: TableCatalogue,
    generated: GeneratedTables,
    heats: HeatOpener,
    limits: AddressLimits,
) -> APIRouter:
    router = APIRouter(prefix="/api/tournaments")

    def usable_name(typed: str) -> str:
        rules.require_allowed_name(typed)
        return clean_name(typed)

    async def require_organiser(tournament_id: str, bearer: Bearer) -> None:
        if not _is_organiser(await store.read(tournament_store.read, tournament_id), bearer):
            raise Refusal("forbidden", say("organiser_only"))

    @router.post("", openapi_extra=takes_json(NewTournament))
    async def create_tournament(request: Request, x_device: Device = "") -> CreatedTournament:
        wanted = await read_json(request, NewTournament, settings)
        if not settings.recording:
            raise Refusal("forbidden", say("no_tournaments"))
        rules.require_not_banned(hashed(x_device), address_of(request))
        limits.take("rooms", address_of(request))
        tables = usable_playlist(catalogue, wanted.tables, wanted.mode)[:_MOST_ROUNDS]
        await generated.fetch_playlist(tables)
        require_room_for(wanted.heat_size, catalogue, tables, wanted.mode)
        chosen = wanted.model_copy(update={"name": usable_name(wanted.name), "tables": tables})
        made = CreatedTournament(id=new_code(length=ID_LETTERS), token=new_token())
        json = Tournament(
            id=made.id, organiser_key=hashed(made.token), rules=chosen
        ).model_dump_json()
        await store.write(tournaments.add, made.id, owner_of(current_payer()), time.time(), json)
        return made

    @router.get("/{tournament_id}")
    async def show_bracket(
        tournament_id: NameInPath, bearer: Bearer, x_device: Device = ""
    ) -> Bracket:
        """It also opens the heats' rooms, so that there is no work while nobody looks."""
        tournament, watchable = await store.read(tournament_store.read_for_show, tournament_id)
        heats.open_all(tournament)
        asker = player_of_device(x_device), _is_organiser(tournament, bearer)
        return bracket_of(tournament, *asker, watchable, rules.is_allowed_name)

    @router.post("/{tournament_id}/entrants", openapi_extra=takes_json(SignUp))
    async def sign_up(
        tournament_id: NameInPath,
        request: Request,
        bearer: Bearer,
        x_device: Annotated[Device, Header(min_length=1)],
    ) -> Bracket:
        """After the start, it only changes a name that has been blocked."""
        name = usable_name((await read_json(request, SignUp, settings)).name)
        rules.require_not_banned(hashed(x_device), address_of(request))
        limits.take("checks", address_of(request))
        player = player_of_device(x_device)

        def enter(tournament: Tournament) -> None:
            own = tournament.entrant_for(player)
            if own and not rules.is_allowed_name(own.name):
                tournament.rename(player, name)
            else:
                tournament.sign_up(player, name, owner_of(address_of(request)))

        await store.write(tournament_store.change, tournament_id, enter)
        return await show_bracket(tournament_id, bearer, x_device)

    @router.delete("/{tournament_id}/entrants")
    async def clear_sign_ups(
        tournament_id: NameInPath,
        request: Request,
        bearer: Bearer,
        alongside: IdInQuery = None,
        x_device: Device = "",
    ) -> Bracket:
        """Everyone's or, with `alongside`, those that came from that entrant's address."""
        await require_organiser(tournament_id, bearer)
        own = owner_of(address_of(request))
        await store.write(
            tournament_store.change, tournament_id, lambda each: each.clear_sign_ups(alongside, own)
        )
        return await show_bracket(tournament_id, bearer, x_device)

    @router.delete("/{tournament_id}/entrants/{entrant}")
    async def withdraw(
        tournament_id: NameInPath,
        entrant: IdInPath,
        request: Request,
        bearer: Bearer,
        x_device: Device = "",
    ) -> Bracket:
        """For the organiser, or the entrant's own device."""

        def take_off(tournament: Tournament) -> None:
            as_organiser = _is_organiser(tournament, bearer)
            tournament.withdraw(entrant, None if as_organiser else player_of_device(x_device))

        limits.take("checks", address_of(request))
        await store.write(tournament_store.change, tournament_id, take_off)
        return await show_bracket(tournament_id, bearer, x_device)

    @router.post("/{tournament_id}/start")
    async def start_tournament(
        tournament_id: NameInPath, bearer: Bearer, x_device: Device = ""
    ) -> Bracket:
        await require_organiser(tournament_id, bearer)
        rules.require_open()
        await store.write(tournament_store.start, tournament_id, rules.is_player_banned)
        return await show_bracket(tournament_id, bearer, x_device)

    @router.post("/{tournament_id}/heats/{code}/again")
    async def run_heat_again(
        tournament_id: NameInPath, code: NameInPath, bearer: Bearer, x_device: Device = ""
    ) -> Bracket:
        await require_organiser(tournament_id, bearer)
        await store.write(tournament_store.run_again, tournament_id, as_code(code))
        return await show_bracket(tournament_id, bearer, x_device)

    @router.delete("/{tournament_id}", status_code=204)
    async def delete_tournament(tournament_id: NameInPath, bearer: Bearer) -> None:
        await require_organiser(tournament_id, bearer)
        await store.write(tournaments.remove, tournament_id)

    return router


def _is_organiser(tournament: Tournament, bearer: Bearer) -> bool:
    key = hashed(bearer.credentials) if bearer else ""
    return secrets.compare_digest(key, tournament.organiser_key)
