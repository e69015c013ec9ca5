"""The files of generated tables. A name keeps its table, whatever a later generator would make."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, exists, insert, or_, select, update

from turbo_protocol.generated_tables import SURPRISE_PREFIX
from turbo_server.shares.owners import NOBODY
from turbo_server.store.schema import generated_tables, private_laps, records

MOST_SURPRISES = 2000
MOST_SURPRISES_EACH = 200

_COLUMNS = generated_tables.c
_IS_SURPRISE = _COLUMNS.name.startswith(SURPRISE_PREFIX)
_HAS_LAPS = or_(
    *(exists().where(laps.c.table_name == _COLUMNS.name) for laps in (records, private_laps))
)


@dataclass(frozen=True)
class GeneratedFile:
    """A generated table on its way into the store."""

    name: str
    title: str
    edition: int
    """That of the generator which made it."""
    data: bytes
    owner: str


def fetch(db: Connection, name: str) -> bytes | None:
    data: bytes | None = db.scalar(select(_COLUMNS.data).where(_COLUMNS.name == name))
    return data


def keep(db: Connection, file: GeneratedFile, now: float) -> bytes:
    """Returns the file that the name has from now on, which is another node's if that came first.

    A day is kept for good. A surprise always finds room, as older surprises make way.
    """
    if (kept := fetch(db, file.name)) is not None:
        return kept
    if file.name.startswith(SURPRISE_PREFIX):
        if file.owner != NOBODY:
            _trim(db, _IS_SURPRISE & (_COLUMNS.owner == file.owner), MOST_SURPRISES_EACH - 1)
        _trim(db, _IS_SURPRISE, MOST_SURPRISES - 1)
    db.execute(insert(generated_tables).values(**vars(file), created=now, used=now))
    return file.data


def note_use(db: Connection, name: str, now: float) -> None:
    db.execute(update(generated_tables).where(_COLUMNS.name == name).values(used=now))


def _trim(db: Connection, which: ColumnElement[bool], most: int) -> None:
    """Those with no laps go first. Any laps stay, as the name can be generated again."""
    names = select(_COLUMNS.name).where(which)
    if db.scalar(names.offset(most).limit(1)) is not None:
        surplus = names.order_by(_HAS_LAPS.desc(), _COLUMNS.used.desc()).offset(most)
        db.execute(delete(generated_tables).where(_COLUMNS.name.in_(db.scalars(surplus).all())))
