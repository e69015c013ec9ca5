"""Generates the tables of the day and the surprises, keeps them, and brings them into memory."""

import json
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime

from cachetools import TTLCache

from racing_core.tables.generating import EDITION, generate_table, seed_of_day
from turbo_protocol import Refusal
from turbo_protocol.generated_tables import (
    DAILY_PREFIX,
    MAX_SURPRISE,
    SURPRISE_PREFIX,
    daily_name,
    day_of,
    surprise_of,
)
from turbo_protocol.refusal_wording import say, untranslated
from turbo_server.jobs.pool import JobPool
from turbo_server.shares.numbers import Numbers
from turbo_server.shares.owners import owner_of
from turbo_server.shares.payer import current_payer
from turbo_server.shares.rate_by_address import RateByAddress
from turbo_server.store import generated_tables
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.error import StoreError
from turbo_server.store.generated_tables import GeneratedFile
from turbo_server.tables import table_jobs
from turbo_server.tables.catalogue import PreparedTable, TableCatalogue
from turbo_server.tables.playlists import table_and_route

FIRST_DAY = date(2026, 1, 1)
GENERATED_PER_MINUTE = 20

_SECONDS_BETWEEN_NOTED_USES = 600
_MOST_NOTED_USES = 1024


def generate_file(seed: int) -> tuple[str, bytes]:
    """The table's title and its file. This is a job."""
    form = generate_table(seed)
    return form["title"], json.dumps(form, separators=(",", ":")).encode()


class GeneratedTables:
    """A table is generated only if the store lacks it, and is raced only once the store has it."""

    def __init__(
        self,
        catalogue: TableCatalogue,
        store: AsyncStore,
        pool: JobPool,
        clock: Callable[[], float],
        allowances: Numbers | None = None,
    ) -> None:
        """`allowances` is where a machine's workers share each address's rate of new tables."""
        self.wall_clock: Callable[[], float] = time.time
        self._catalogue = catalogue
        self._store = store
        self._pool = pool
        self._rate = RateByAddress(GENERATED_PER_MINUTE, clock, allowances)
        self._being_made: set[str] = set()
        self._noted: TTLCache[str, bool] = TTLCache(
            _MOST_NOTED_USES, _SECONDS_BETWEEN_NOTED_USES, clock
        )
        self._todays: PreparedTable | None = None  # so that no other table pushes it out of memory

    def today(self) -> date:
        return datetime.fromtimestamp(self.wall_clock(), UTC).date()

    def is_todays(self, name: str) -> bool:
        return name == daily_name(self.today())

    async def fetch(self, name: str) -> PreparedTable:
        """A table that is in memory needs no store, so racing goes on while that is down."""
        if (table := self._catalogue.fetched.get(name)) is None:
            file = await self.file_of(name)
            table = await self._pool.run_shared(name, table_jobs.prepare, name, file)
            table = self._catalogue.fetched.get(name, table)  # rooms share one copy
        self._catalogue.add_fetched(table)
        if self.is_todays(name):
            self._todays = table
        await self._note_use(name)
        return table

    async def fetch_playlist(self, entries: Iterable[str]) -> list[PreparedTable]:
        """The generated tables among them, which stay in the catalogue while they are held."""
        tables = []
        for name, route in map(table_and_route, entries):
            if self._catalogue.is_generated(name):
                tables.append(await self.fetch(name))
                tables[-1].on(route)  # which refuses a route that it lacks
        return tables

    async def new_surprise(self) -> PreparedTable:
        return await self.fetch(f"{SURPRISE_PREFIX}{secrets.randbelow(MAX_SURPRISE + 1)}")

    async def file_of(self, name: str) -> bytes:
        """A day that is kept stays open even if the clock has since gone back."""
        seed = _seed_of(name)
        if (kept := await self._store.read(generated_tables.fetch, name)) is not None:
            return kept
        self._require_open(name)
        if name not in self._being_made and not self.is_todays(name):
            self._charge_asker()
        self._being_made.add(name)
        try:
            title, data = await self._pool.run_shared(name, generate_file, seed)
            file = GeneratedFile(name, title, EDITION, data, owner_of(current_payer()))
            self._noted[name] = True
            return await self._store.write(generated_tables.keep, file, self.wall_clock())
        finally:
            self._being_made.discard(name)

    def first_day(self) -> date:
        """There is a table for today, however far behind the clock is."""
        return min(FIRST_DAY, self.today())

    def _require_open(self, name: str) -> None:
        day, first, today = day_of(name), self.first_day(), self.today()
        if day and not first <= day <= today:
            raise Refusal(
                "no_table", say("no_day", day=str(day), first=str(first), last=str(today))
            )

    def _charge_asker(self) -> None:
        if address := current_payer():
            if self._rate.exhausted(address):
                raise Refusal("too_fast", say("table_rate", count=self._rate.limit))
            self._rate.spend(address)

    async def _note_use(self, name: str) -> None:
        """The surprises that were used longest ago make way for new ones."""
        if name.startswith(SURPRISE_PREFIX) and name not in self._noted:
            self._noted[name] = True
            with suppress(StoreError, Refusal):
                await self._store.write(generated_tables.note_use, name, self.wall_clock())


def _seed_of(name: str) -> int:
    if day := day_of(name):
        return seed_of_day(day)
    if (number := surprise_of(name)) is not None:
        return number
    forms = f"{DAILY_PREFIX}YYYY-MM-DD, or {SURPRISE_PREFIX}N with N from 0 to {MAX_SURPRISE}"
    raise Refusal(
        "no_table", untranslated(f"table is {name[:64]!r}; a generated table's name is {forms}")
    )
