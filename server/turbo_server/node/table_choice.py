"""Brings an uploaded or generated table into memory for a room, within the limit on such memory."""

from collections.abc import Mapping

from turbo_protocol import Refusal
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

    async def fetch(self, name: str, live: LiveRoom, account: Account) -> None:
        """Raises Refusal unless the room may now be put on that table."""
        try:
            table = await self._tables.fetch(name)
        except StoreError:
            raise Refusal("busy", "the server's store cannot be reached") from None
        self.charge(table, live, account)

    def charge(self, table: PreparedTable, live: LiveRoom, account: Account) -> None:
        """Raises Refusal if there is no memory for it."""
        others = [each for each in self._rooms.values() if each is not live]
        in_use = {each.room.table for each in others}
        is_todays = self._tables.generated.is_todays(table.setup.table.name)  # in memory anyway
        if table.memory_bytes and table not in in_use and not is_todays:
            own = {each.room.table for each in others if each.table_payer is account}
            own_bytes = sum(each.memory_bytes for each in own)
            if own_bytes and own_bytes + table.memory_bytes > self._most_bytes // _SHARES:
                raise Refusal(
                    "too_fast", "your address has too many rooms on large tables; leave one"
                )
            if sum(each.memory_bytes for each in in_use) + table.memory_bytes > self._most_bytes:
                raise Refusal("busy", "this server has too many tables in use; try again soon")
        live.table_payer = account
