"""Finds room for an upload. Saved tables and test drives' drafts have separate quotas."""

from sqlalchemy import Connection, exists, func, select

from turbo_protocol import Refusal
from turbo_protocol.options import DRAFT_PREFIX
from turbo_server.shares.owners import NOBODY
from turbo_server.store import data_age
from turbo_server.store.saved_tables import uploads
from turbo_server.store.saved_tables.uploads import Upload
from turbo_server.store.schema import challenges, private_laps, records, saved_tables
from turbo_server.store.schema import uploads as upload_table
from turbo_server.store.size_totals import add_to_total

UNUSED_SECONDS = 30 * 24 * 3600
DRAFT_SECONDS = 6 * 3600
MOST_DRAFT_BYTES = 32 * 10**6

_SHARES = 10
_LEAST_COUNTED_BYTES = 4096  # against a share, so that tiny files cannot be stored without end
_COLUMNS = upload_table.c
_IS_DRAFT = _COLUMNS.name.startswith(DRAFT_PREFIX)
_LAST_USED = func.coalesce(_COLUMNS.used, _COLUMNS.created)


def save_table(db: Connection, upload: Upload, now: float, max_total_bytes: int) -> None:
    """Raises Refusal if it does not fit, even once old versions that nobody uses are pruned."""
    _remove_old_drafts(db, now)
    if uploads.note_use(db, upload.name, now):
        return
    share, size = max_total_bytes // _SHARES, len(upload.data)
    if upload.owner != NOBODY:
        while (owned := _counted_bytes(db, upload.owner)) and owned + size > share:
            if not _prune_one_unused(db, now, upload.owner):
                cause = f"your address has used its {share / 1e6:g} MB for tables"
                raise Refusal("too_fast", f"{cause}; download this one, or ask the server's host")
    drafts = db.scalar(select(func.sum(_COLUMNS.size)).where(_IS_DRAFT)) or 0
    while add_to_total(db, "uploads", 0) - drafts + size > max_total_bytes:
        if not _prune_one_unused(db, now, None):
            cause = f"this server's {max_total_bytes // 10**6} MB for tables is full"
            raise Refusal("busy", f"{cause}; tell its host")
    uploads.add(db, upload, now)


def save_draft(db: Connection, draft: Upload, now: float) -> None:
    """Always succeeds, as older drafts make way: first the owner's own, then anyone's."""
    _remove_old_drafts(db, now)
    if uploads.note_use(db, draft.name, now):
        return
    stored = select(_COLUMNS.name, _COLUMNS.owner, _COLUMNS.size).where(_IS_DRAFT)
    total = owned = len(draft.data)
    for name, owner, size in db.execute(stored.order_by(_LAST_USED.desc())).all():
        counted = max(size, _LEAST_COUNTED_BYTES)
        is_own = owner == draft.owner != NOBODY
        owned += counted * is_own
        over_share = is_own and owned > MOST_DRAFT_BYTES // _SHARES
        if over_share or total + counted > MOST_DRAFT_BYTES:
            uploads.remove(db, name)
        else:
            total += counted
    uploads.add(db, draft, now)


def _remove_old_drafts(db: Connection, now: float) -> None:
    before = data_age.cutoff(db, _COLUMNS.used, DRAFT_SECONDS, now)
    old = select(_COLUMNS.name).where(_IS_DRAFT, before > _LAST_USED)
    for name in db.scalars(old).all():
        uploads.remove(db, name)


def _counted_bytes(db: Connection, owner: str) -> int:
    sizes = db.scalars(select(_COLUMNS.size).where(_COLUMNS.owner == owner, ~_IS_DRAFT))
    return sum(max(size, _LEAST_COUNTED_BYTES) for size in sizes)


def _prune_one_unused(db: Connection, now: float, owner: str | None) -> bool:
    """The old version that was used longest ago, if that is long enough and it has no laps.

    A table's newest version always stays, so that each of its links has somewhere to lead.
    """
    with_laps = (records, private_laps, challenges)
    unused = select(_COLUMNS.name).where(
        ~_IS_DRAFT,
        ~exists().where(saved_tables.c.newest == _COLUMNS.name),
        data_age.cutoff(db, _COLUMNS.used, UNUSED_SECONDS, now) > _LAST_USED,
        *(~exists().where(laps.c.table_name == _COLUMNS.name) for laps in with_laps),
    )
    if owner is not None:
        unused = unused.where(_COLUMNS.owner == owner)
    name = db.scalar(unused.order_by(_LAST_USED).limit(1))
    return name is not None and uploads.prune(db, name)
