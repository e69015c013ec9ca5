"""What the operator's routes share."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from fastapi import Request
from sqlalchemy import Connection

from turbo_protocol import Refusal
from turbo_protocol.admin import NodeRequest
from turbo_server.cluster.admin_commands import AdminCommands
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.community.webhook import Webhook
from turbo_server.settings import Settings
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.community import admin_log
from turbo_server.store.community.people import Subject
from turbo_server.tables.catalogue import TableCatalogue
from turbo_server.tables.generated_tables import GeneratedTables
from turbo_server.web.routes.bodies import Body, read_json

Result = TypeVar("Result")

_MOST_BODY_BYTES = 1024 * 1024  # for the longest list of blocked names


@dataclass(frozen=True)
class Operator:
    """Reads the operator's requests, and writes each act to the store with its line of the log."""

    settings: Settings
    rules: OperatorRules
    catalogue: TableCatalogue
    generated: GeneratedTables
    store: AsyncStore
    webhook: Webhook
    nodes: AdminCommands

    async def read(self, request: Request, model: type[Body]) -> Body:
        return await read_json(request, model, self.settings, _MOST_BODY_BYTES)

    async def log(self, act: str, detail: str, player: str | None = None) -> None:
        """`player` is whom `detail` is about."""
        await self.store.write(admin_log.add, time.time(), act, detail, player)

    async def change(
        self, act: str, detail: str, edit: Callable[[Connection], Result], player: str | None = None
    ) -> Result:
        """If `edit` gives False, there was no such thing."""

        def edit_and_log(db: Connection) -> Result:
            if (result := edit(db)) is False:
                raise Refusal("not_found", f"there is no {detail}")
            admin_log.add(db, time.time(), act, detail, player)
            return result

        return await self._write_and_refresh(edit_and_log)

    async def change_for_someone(
        self, act: str, thing: str, edit: Callable[[Connection], Subject | None]
    ) -> None:
        """`edit` gives whose the thing was, or None if there was no such thing."""

        def edit_and_log(db: Connection) -> None:
            if (subject := edit(db)) is None:
                raise Refusal("not_found", f"there is no {thing}")
            admin_log.add(db, time.time(), act, f"{thing}, of {subject.label}", subject.player)

        await self._write_and_refresh(edit_and_log)

    async def _write_and_refresh(self, write: Callable[[Connection], Result]) -> Result:
        """Every node then reads its rules anew."""
        result = await self.store.write(write)
        await self.nodes.on_all(NodeRequest(act="refresh"))
        return result
