"""The operator's routes for what is in the store: races, records, replays, uploads and the log."""

from collections.abc import AsyncIterator, Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.requests import Request
from fastapi.responses import StreamingResponse
from sqlalchemy import Connection

from turbo_protocol.admin import (
    ListedTournament,
    LogEntry,
    NewName,
    PlayerId,
    RaceWithPlayers,
    StoredRecord,
    StoredUpload,
    WebhookSecret,
)
from turbo_server.rooms.people.names import clean_name
from turbo_server.store import challenges, records, replays
from turbo_server.store.community import (
    admin_log,
    history_csv,
    people,
    race_search,
    tournament_search,
    tournaments,
)
from turbo_server.store.community.people import Subject
from turbo_server.store.community.race_search import RaceFilter
from turbo_server.store.saved_tables import listing, uploads
from turbo_server.tournaments import tournament_store
from turbo_server.web.routes.admin.operator import Operator
from turbo_server.web.routes.bodies import (
    IdInPath,
    IdInQuery,
    NameInPath,
    TextInQuery,
    gives_file,
    takes_json,
)

Count = Annotated[int, Query(ge=1, le=200)]
Seconds = Annotated[float | None, Query(allow_inf_nan=False, description="Seconds since 1970.")]


async def _race_filter(
    table: TextInQuery = None,
    mode: TextInQuery = None,
    room: TextInQuery = None,
    name: TextInQuery = None,
    since: Seconds = None,
    until: Seconds = None,
    tournament: TextInQuery = None,
    player: Annotated[PlayerId | None, Query()] = None,
) -> RaceFilter:
    return RaceFilter(table, mode, room, name, since, until, tournament, player)


WantedRaces = Annotated[RaceFilter, Depends(_race_filter)]


def stored_data_routes(operator: Operator) -> APIRouter:
    router, store = APIRouter(), operator.store

    @router.get("/races")
    async def list_races(
        wanted: WantedRaces, before: IdInQuery = None, limit: Count = 50
    ) -> list[RaceWithPlayers]:
        """The newest first. For the next page, give the last one's id as `before`.

        `name` is any part of a driver's name, and `tournament` is the id in a tournament's link.
        """
        return await store.read(race_search.page_with_players, wanted, before, limit)

    @router.get("/races.csv", response_class=Response, responses=gives_file("text/csv"))
    async def export_races(wanted: WantedRaces) -> Response:
        # Read before the answer begins, so that a store that is down gives an error.
        first = await store.read(history_csv.next_part, wanted, None)

        async def parts() -> AsyncIterator[str]:
            text, before = first
            yield history_csv.HEADER + text
            while before:
                text, before = await store.read(history_csv.next_part, wanted, before)
                yield text

        headers = {"content-disposition": 'attachment; filename="races.csv"'}
        return StreamingResponse(parts(), media_type="text/csv", headers=headers)

    @router.get("/records")
    async def list_records(search: TextInQuery = None, limit: Count = 50) -> list[StoredRecord]:
        """The newest entries whose name or table holds `search`."""
        rows = await store.read(records.search, search or "", limit)
        return [StoredRecord(**row._asdict(), table=row.table_name) for row in rows]

    @router.put("/records/{entry}/name", openapi_extra=takes_json(NewName))
    async def rename_record(entry: IdInPath, request: Request) -> NewName:
        name = clean_name((await operator.read(request, NewName)).name)
        await change_record("rename", entry, lambda db: records.rename(db, entry, name))
        return NewName(name=name)

    @router.delete("/records/{entry}", status_code=204)
    async def remove_record(entry: IdInPath) -> None:
        await change_record("delete", entry, lambda db: records.remove(db, entry))

    async def change_record(act: str, entry: int, edit: Callable[[Connection], bool]) -> None:
        def note_holder_and_edit(db: Connection) -> Subject | None:
            holder = people.holder_of_record(db, entry)
            return holder if edit(db) else None

        await operator.change_for_someone(act, f"entry {entry}", note_holder_and_edit)

    @router.delete("/challenges/{challenge_id}", status_code=204)
    async def delete_challenge(challenge_id: NameInPath) -> None:
        """By the id in its link. Its driver's best lap stays."""

        def note_driver_and_delete(db: Connection) -> Subject | None:
            lap = challenges.find(db, challenge_id)
            challenges.remove(db, challenge_id)
            return Subject(lap.name, lap.player) if lap else None

        thing = f"challenge {challenge_id}"
        await operator.change_for_someone("delete", thing, note_driver_and_delete)

    @router.delete("/replays/{replay}", status_code=204)
    async def delete_replay(replay: NameInPath) -> None:
        """Its result and records stay."""
        await operator.change("delete", f"replay {replay}", lambda db: replays.blank(db, replay))

    @router.get("/uploads")
    async def list_uploads() -> list[StoredUpload]:
        """Every version of every table, the newest first."""
        return (await store.read(uploads.list_all))[::-1]

    @router.delete("/listed-tables/{name}", status_code=204)
    async def unlist_upload(name: NameInPath) -> None:
        """Its links still work, but no version of it can be listed again."""
        await operator.change("unlist", f"table {name}", lambda db: listing.bar(db, name))

    @router.delete("/uploads/{name}", status_code=204)
    async def delete_upload(name: NameInPath) -> None:
        """One version by its name, or all by the table's id. Their records go with them."""
        await operator.change(
            "delete", f"table {name}", lambda db: uploads.remove_version_or_table(db, name)
        )

    @router.get("/tournaments")
    async def list_tournaments(
        offset: IdInQuery = None, limit: Count = 50
    ) -> list[ListedTournament]:
        """The one that changed last comes first. `offset` is how many to skip."""
        return await store.read(_listed_tournaments, offset or 0, limit)

    @router.delete("/tournaments/{tournament_id}", status_code=204)
    async def delete_any_tournament(tournament_id: NameInPath) -> None:
        detail = f"tournament {tournament_id}"
        await operator.change("delete", detail, lambda db: tournaments.remove(db, tournament_id))

    @router.get("/log")
    async def show_log(before: IdInQuery = None, limit: Count = 50) -> list[LogEntry]:
        return await store.read(admin_log.newest, before, limit)

    @router.get("/webhook")
    async def show_webhook_secret() -> WebhookSecret:
        return WebhookSecret(secret=await operator.webhook.secret())

    return router


def _listed_tournaments(db: Connection, skipped: int, count: int) -> list[ListedTournament]:
    listed = []
    for tournament_id, changed in tournament_search.last_changed(db, skipped, count):
        if tournament := tournament_store.find(db, tournament_id):
            names = {entrant.id: entrant.name for entrant in tournament.entrants}
            listed.append(
                ListedTournament(
                    id=tournament.id,
                    name=tournament.rules.name,
                    phase=tournament.phase,
                    entrants=len(names),
                    champion=None
                    if tournament.champion is None
                    else names.get(tournament.champion),
                    changed=changed,
                )
            )
    return listed
