"""Brings an uploaded or generated table into memory for a room, within the limit on such memory."""

from collections.abc import Collection, Mapping

from turbo_protocol import Refusal
from turbo_protocol.options import OptionChanges
from turbo_protocol.refusal_wording import say
from turbo_server.node.live_room import LiveRoom
from turbo_server.settings import Settings
from turbo_server.shares.request_queue import Account
from turbo_server.store.error import StoreError
from turbo_server.tables.catalogue import PreparedTable
from turbo_server.tables.uploaded_tables import UploadedTables

_SHARES = 4  # one visitor may have a quarter


class TableChoice:
    """Rooms on one table share its memory."""

    def __init__(
        self, tables: UploadedTables, rooms: Mapping[str, LiveRoom], settings: Settings
    ) -> None:
        self.needs_fetching = tables.needs_fetching
        self._tables = tables
        self._rooms = rooms
        self._most_bytes = settings.max_table_memory_megabytes * 10**6

    async def fetch(self, changes: OptionChanges, live: LiveRoom, account: Account) -> None:
        """Raises Refusal unless the room may now be put on the tables that they name."""
        try:
            tables = await self._tables.fetch_named(changes)
        except StoreError:
            raise Refusal("busy", say("no_store")) from None
        current, *planned = live.room.tables
        tables += [] if changes.table else [current]
        tables += planned if changes.cup_tables is None else []
        self.charge(tables, live, account)

    def charge(self, tables: Collection[PreparedTable], live: LiveRoom, account: Account) -> None:
        """Raises Refusal if there is no memory for them."""
        others = [each for each in self._rooms.values() if each is not live]
        in_use = {table for each in others for table in each.room.tables}
        is_todays = self._tables.generated.is_todays  # which is in memory anyway
        new = {
            table
            for table in tables
            if table.memory_bytes and not is_todays(table.setup.table.name)
        } - in_use
        if new_bytes := _bytes_of(new):
            own = {t for each in others if each.table_payer is account for t in each.room.tables}
            is_first = not _bytes_of(own) and len(new) == 1
            if not is_first and _bytes_of(own) + new_bytes > self._most_bytes // _SHARES:
                raise Refusal("too_fast", say("large_tables"))
            if _bytes_of(in_use) + new_bytes > self._most_bytes:
                raise Refusal("busy", say("tables_in_use"))
        live.table_payer = account


def _bytes_of(tables: Collection[PreparedTable]) -> int:
    return sum(table.memory_bytes for table in tables)
