"""The routes by which an author offers a saved table to everyone on the server."""

import time
from typing import Annotated

from fastapi import APIRouter, Header, Request

from turbo_protocol import Refusal
from turbo_protocol.api import ListedTable
from turbo_protocol.options import UPLOAD_PREFIX
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.rooms.people.tokens import hashed, player_of_device
from turbo_server.settings import Settings
from turbo_server.store import listed_tables
from turbo_server.store.async_store import AsyncStore
from turbo_server.tables.uploaded_tables import UploadedTables
from turbo_server.web.limits.addresses import AddressLimits, address_of
from turbo_server.web.routes.bodies import NameInPath

_Device = Annotated[str, Header(min_length=1, max_length=200)]


def listed_table_routes(
    settings: Settings,
    rules: OperatorRules,
    store: AsyncStore,
    tables: UploadedTables,
    limits: AddressLimits,
) -> APIRouter:
    router = APIRouter(prefix="/api/listed-tables")

    @router.get("")
    async def show_listed_tables(x_device: Annotated[str, Header()] = "") -> list[ListedTable]:
        """The newest first."""
        rows = await store.read(listed_tables.newest_first) if settings.uploads else []
        player = player_of_device(x_device)
        return [
            ListedTable(
                name=r.name, title=r.title, mine=r.listed_by == player, id=r.name, author=None
            )
            for r in rows
        ]

    @router.put("/{name}", status_code=204)
    async def list_table(name: NameInPath, x_device: _Device, request: Request) -> None:
        rules.require_not_banned(hashed(x_device), address_of(request))
        limits.take("uploads", address_of(request))
        if not name.startswith(UPLOAD_PREFIX):
            raise Refusal("no_table", "only a table that has been saved can be listed")
        rules.require_allowed_name((await tables.fetch(name)).summary.title)
        await store.write(listed_tables.add, name, player_of_device(x_device), time.time())

    @router.delete("/{name}", status_code=204)
    async def unlist_table(name: NameInPath, x_device: _Device, request: Request) -> None:
        limits.take("uploads", address_of(request))
        if not await store.write(listed_tables.withdraw, player_of_device(x_device), name):
            raise Refusal("forbidden", "this device has not listed that table")

    return router
