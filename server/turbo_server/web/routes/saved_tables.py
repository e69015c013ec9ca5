"""The routes by which an author saves, lists and deletes tables, and a link finds its table.

Every one is harmless to repeat, so a client that gets no answer can simply ask again.
"""

import time
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Header, Path, Query, Request

from racing_core.tables.text_files import MAX_FILE_BYTES
from turbo_protocol import Refusal
from turbo_protocol.api import ListedTable, Uploaded
from turbo_protocol.patterns import SAVED_TABLE_ID
from turbo_protocol.saved_tables import (
    AuthorName,
    FoundTable,
    SavedTable,
    SaveResult,
    TableNames,
    TableVersion,
)
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.rooms.people.names import clean_name
from turbo_server.rooms.people.tokens import hashed, player_of_device
from turbo_server.settings import Settings
from turbo_server.shares.owners import owner_of
from turbo_server.shares.payer import current_payer
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.saved_tables import authors, finding, listing, saving
from turbo_server.store.saved_tables.finding import Found
from turbo_server.store.saved_tables.saving import Content, Save
from turbo_server.tables.uploaded_tables import UploadedTables
from turbo_server.web.limits.addresses import AddressLimits, address_of
from turbo_server.web.limits.body_limits import SENDING_FILE_SECONDS, read_body
from turbo_server.web.routes.bodies import (
    NameInPath,
    TextInQuery,
    read_json,
    takes_file,
    takes_json,
)
from turbo_server.web.table_credits import may_be_offered, shown_author, shown_table

_MOST_NAMES_BYTES = 32 * 1024
_TAKES_TABLE = takes_file("A table file.")
_Device = Annotated[str, Header(min_length=1, max_length=200)]
_AnyDevice = Annotated[str, Header(max_length=200)]


def saved_table_routes(
    settings: Settings,
    rules: OperatorRules,
    store: AsyncStore,
    tables: UploadedTables,
    limits: AddressLimits,
) -> APIRouter:
    router = APIRouter(prefix="/api")

    async def receive(request: Request, device: str) -> Content:
        tables.require_uploads()
        rules.require_not_banned(hashed(device), address_of(request))
        limits.take("uploads", address_of(request))
        return await tables.check(await read_body(request, MAX_FILE_BYTES, SENDING_FILE_SECONDS))

    def admit_change(request: Request, device: str) -> None:
        tables.require_uploads()
        rules.require_not_banned(hashed(device), address_of(request))
        limits.take("changes to tables", address_of(request))

    def shown(found: dict[str, Found], device: str) -> list[FoundTable]:
        viewer = player_of_device(device)
        return [
            FoundTable(asked=name, version=at.version, table=shown_table(at.table, rules, viewer))
            for name, at in found.items()
        ]

    @router.put("/saved-tables/{table}", openapi_extra=_TAKES_TABLE)
    async def save_table(
        table: Annotated[str, Path(pattern=SAVED_TABLE_ID)],
        x_device: _Device,
        request: Request,
        base: TextInQuery = None,
        author: Annotated[str, Query(max_length=200)] = "",
    ) -> SaveResult:
        """The client makes up a new table's id. `base` is the version that the file came from."""
        content, player = await receive(request, x_device), player_of_device(x_device)
        wanted = Save(table, player, base or None, _usable_name(author))
        saved = await store.write(
            saving.save, content, wanted, rules.is_allowed_name(content.title)
        )
        table_now = shown_table(saved.table, rules, player)
        return SaveResult(table=table_now, version=saved.version, overtaken=saved.overtaken)

    @router.post("/uploads", openapi_extra=_TAKES_TABLE)
    async def upload(request: Request, x_device: _AnyDevice = "") -> Uploaded:
        """Saves a file as a table of one version. With a device, that is its author."""
        content = await receive(request, x_device)
        player = player_of_device(x_device) if x_device else None
        return Uploaded(name=await store.write(saving.save_without_id, content, player))

    @router.get("/saved-tables")
    async def own_tables(x_device: _Device) -> list[SavedTable]:
        """The last saved first."""
        player = player_of_device(x_device)
        own = await store.read(finding.by_author, player) if settings.uploads else []
        return [shown_table(table, rules, player) for table in own]

    @router.post("/saved-tables/lookup", openapi_extra=takes_json(TableNames))
    async def find_tables(request: Request, x_device: _AnyDevice = "") -> list[FoundTable]:
        """Names that lead to no table are left out."""
        names = (await read_json(request, TableNames, settings, _MOST_NAMES_BYTES)).names
        found = await store.read(finding.find_all, names) if settings.uploads else {}
        return shown(found, x_device)

    @router.post("/saved-tables/claim", openapi_extra=takes_json(TableNames))
    async def claim_tables(request: Request, x_device: _Device) -> list[FoundTable]:
        """As a lookup, after taking those with no author that were saved from this address."""
        admit_change(request, x_device)
        names = (await read_json(request, TableNames, settings, _MOST_NAMES_BYTES)).names
        claimant = player_of_device(x_device), owner_of(current_payer())
        return shown(await store.write(authors.claim, names, *claimant), x_device)

    @router.get("/saved-tables/{name}")
    async def find_table(name: NameInPath, x_device: _AnyDevice = "") -> FoundTable:
        """By its id, or by the name of any of its versions."""
        tables.require_uploads()
        return shown({name: await store.read(finding.require, name)}, x_device)[0]

    @router.get("/saved-tables/{name}/versions")
    async def table_versions(name: NameInPath) -> list[TableVersion]:
        """The newest first."""
        tables.require_uploads()
        return await store.read(finding.versions_of, name)

    @router.delete("/saved-tables/{name}", status_code=204)
    async def delete_table(name: NameInPath, x_device: _Device, request: Request) -> None:
        """It is unlisted, and its links still open."""
        limits.take("changes to tables", address_of(request))
        await store.write(listing.delete, name, player_of_device(x_device))

    @router.put("/author", status_code=204, openapi_extra=takes_json(AuthorName))
    async def name_author(request: Request, x_device: _Device) -> None:
        admit_change(request, x_device)
        name = clean_name((await read_json(request, AuthorName, settings)).name)
        await store.write(authors.set_name, player_of_device(x_device), name)

    @router.get("/listed-tables")
    async def show_listed_tables(x_device: Annotated[str, Header()] = "") -> list[ListedTable]:
        """The last listed first."""
        listed = await store.read(finding.listed) if settings.uploads else []
        player = player_of_device(x_device)
        return [
            ListedTable(
                id=table.id,
                name=table.newest.name,
                title=table.newest.title,
                author=shown_author(table, rules),
                mine=table.author == player,
            )
            for table in listed
            if may_be_offered(table, rules)
        ]

    @router.put("/listed-tables/{name}", status_code=204)
    async def list_table(name: NameInPath, x_device: _Device, request: Request) -> None:
        admit_change(request, x_device)
        if found := await store.read(finding.find, name):
            rules.require_allowed_name(found.table.newest.title)
        lister = player_of_device(x_device), owner_of(current_payer())
        await store.write(listing.add, name, *lister, time.time())

    @router.delete("/listed-tables/{name}", status_code=204)
    async def unlist_table(name: NameInPath, x_device: _Device, request: Request) -> None:
        limits.take("changes to tables", address_of(request))
        await store.write(listing.withdraw, name, player_of_device(x_device))

    return router


def _usable_name(typed: str) -> str | None:
    """A table is not refused over its author's name."""
    with suppress(Refusal):
        return clean_name(typed)
    return None
