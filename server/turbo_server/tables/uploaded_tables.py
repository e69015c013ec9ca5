"""Checks visitors' tables, and brings them from the store into the catalogue when needed."""

import re
import time
from contextlib import suppress

from turbo_protocol import Refusal
from turbo_protocol.options import DRAFT_PREFIX, UPLOAD_PREFIX, OptionChanges
from turbo_protocol.patterns import SAVED_TABLE_ID
from turbo_protocol.refusal_wording import untranslated
from turbo_server.jobs.pool import JobPool
from turbo_server.settings import Settings
from turbo_server.shares.owners import owner_of
from turbo_server.shares.payer import current_payer
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.error import StoreError
from turbo_server.store.saved_tables import finding, upload_quota, uploads
from turbo_server.store.saved_tables.saving import Content
from turbo_server.store.saved_tables.uploads import Upload
from turbo_server.tables import table_jobs
from turbo_server.tables.catalogue import PreparedTable, TableCatalogue
from turbo_server.tables.generated_tables import GeneratedTables

_SECONDS_BETWEEN_NOTED_USES = 24 * 3600


class UploadedTables:
    """Checking a table and working out its roads are slow, so job processes do both."""

    def __init__(
        self,
        catalogue: TableCatalogue,
        generated: GeneratedTables,
        store: AsyncStore,
        pool: JobPool,
        settings: Settings,
    ) -> None:
        self.catalogue = catalogue
        self.generated = generated
        self._store = store
        self._pool = pool
        self._settings = settings

    def require_uploads(self) -> None:
        if not self._settings.uploads:
            raise Refusal("forbidden", untranslated("this server takes no tables but its own"))

    def is_upload(self, name: str) -> bool:
        return name.startswith((UPLOAD_PREFIX, DRAFT_PREFIX)) and name not in self.catalogue.listed

    def needs_fetching(self, changes: OptionChanges) -> bool:
        """Whether they name a table of a kind that may not be in memory."""
        names = [changes.table or "", *(changes.cup_tables or [])]
        return self.is_upload(names[0]) or any(map(self.catalogue.is_generated, names))

    async def newest_of(self, name: str) -> str:
        """The newest version's name for a saved table's id. Any other name is left as it is."""
        if not re.fullmatch(SAVED_TABLE_ID, name) or name in self.catalogue.listed:
            return name
        self.require_uploads()
        return (await self._store.read(finding.require, name)).version.name

    async def fetch_named(self, changes: OptionChanges) -> list[PreparedTable]:
        """A room's table, and the generated ones of its cup."""
        first = [await self.fetch(changes.table)] if changes.table else []
        planned = filter(self.catalogue.is_generated, changes.cup_tables or [])
        return first + [await self.fetch(name) for name in planned]

    async def fetch(self, name: str) -> PreparedTable:
        """Any table, listed, uploaded or generated.

        The store is always asked about an upload, as the command line may have removed it.
        """
        if self.catalogue.is_generated(name):
            return await self.generated.fetch(name)
        if self.is_upload(name):
            self.require_uploads()
            if name.isprintable() and await self._is_stored(name):
                table = self.catalogue.fetched.get(name) or await self._load(name)
                self.catalogue.add_fetched(table)
            else:
                self.catalogue.fetched.pop(name, None)
        return self.catalogue.table(name)

    async def check(self, data: bytes) -> Content:
        """A visitor's file, made ready for the store. Raises SetupError."""
        digest, title, canonical = await self._pool.run(table_jobs.validate_upload, data)
        most_bytes = self._settings.max_upload_megabytes * 10**6
        return Content(digest, title, canonical, owner_of(current_payer()), time.time(), most_bytes)

    async def save_draft(self, data: bytes) -> str:
        """Returns its name. A draft is for a test drive, and is deleted within hours."""
        file = await self.check(data)
        draft = Upload(DRAFT_PREFIX + file.digest, file.title, file.data, file.owner)
        await self._store.write(upload_quota.save_draft, draft, file.now)
        return draft.name

    async def file_of(self, name: str) -> bytes | None:
        if self.catalogue.is_generated(name):
            return await self.generated.file_of(name)
        return await self._store.read(uploads.fetch, name)

    async def _is_stored(self, name: str) -> bool:
        try:
            used = await self._store.read(uploads.last_used, name)
        except StoreError:
            if name in self.catalogue.fetched:  # racing goes on while the store is down
                return True
            raise
        if used is not None and time.time() - used > _SECONDS_BETWEEN_NOTED_USES:
            with suppress(StoreError):  # a full disk must not keep a table from being raced
                await self._store.write(uploads.note_use, name, time.time())
        return used is not None

    async def _load(self, name: str) -> PreparedTable:
        file = await self.file_of(name) or b"{}"
        return await self._pool.run_shared(name, table_jobs.prepare, name, file)
