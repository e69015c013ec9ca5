"""Challenges: copies of best laps, each behind a link that cannot be guessed."""

import secrets
from dataclasses import dataclass, fields

from sqlalchemy import Connection, delete, func, insert, select, update

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import say
from turbo_server.store.schema import challenges, private_laps, records

MOST_PER_PLAYER = 200
MOST_BYTES = 100 * 10**6

_LEAST_COUNTED_BYTES = 4096  # so that the number of rows is bounded too
_COLUMNS = challenges.c


@dataclass(frozen=True)
class StoredChallenge:
    """One lap. Its `player` and `board` are for the server alone."""

    id: str
    player: str
    board: str
    time: float
    name: str
    color: str
    table_name: str
    route: str
    car: str
    ghost: bytes


_FIELDS = [field.name for field in fields(StoredChallenge)]


def find(db: Connection, challenge_id: str) -> StoredChallenge | None:
    wanted = select(*(_COLUMNS[name] for name in _FIELDS)).where(_COLUMNS.id == challenge_id)
    row = db.execute(wanted).first()
    return StoredChallenge(*row) if row else None


def of_best_lap(db: Connection, board: str, player: str) -> StoredChallenge | None:
    """The player's best lap there, public or private, with an id that is not yet stored."""
    for laps in (private_laps, records):  # a private best is kept only while it is the faster
        lap = select(*(laps.c[name] for name in _FIELDS[1:]))
        if row := db.execute(lap.where(laps.c.board == board, laps.c.player == player)).first():
            return StoredChallenge(secrets.token_hex(10), *row)
    return None


def share(db: Connection, board: str, player: str, name: str, owner: str, now: float) -> str:
    """Gives the id for the player's best lap there. A lap that has one keeps it."""
    if (lap := of_best_lap(db, board, player)) is None:
        raise Refusal("not_found", say("no_lap"))
    same_lap = _COLUMNS.player == player, _COLUMNS.board == board, _COLUMNS.time == lap.time
    changes: dict[str, object] = {"shared": now, **({"name": name} if name else {})}
    known = update(challenges).where(*same_lap).values(changes).returning(_COLUMNS.id)
    if known_id := db.scalar(known):
        return str(known_id)
    if not lap.ghost:
        raise Refusal("not_found", say("ghost_gone"))
    size = max(len(lap.ghost), _LEAST_COUNTED_BYTES)
    _make_room(db, player, size)
    db.execute(insert(challenges), vars(lap) | changes | {"owner": owner, "size": size})
    return lap.id


def remove(db: Connection, challenge_id: str) -> None:
    db.execute(delete(challenges).where(_COLUMNS.id == challenge_id))


def _make_room(db: Connection, player: str, size: int) -> None:
    """The address that has most pays, so a flood of links pushes out only its own."""
    own = select(_COLUMNS.id).where(_COLUMNS.player == player).order_by(_COLUMNS.shared.desc())
    db.execute(delete(challenges).where(_COLUMNS.id.in_(own.offset(MOST_PER_PLAYER - 1))))
    sizes = select(_COLUMNS.owner, func.sum(_COLUMNS.size)).group_by(_COLUMNS.owner)
    owned = {owner: int(total) for owner, total in db.execute(sizes)}
    while any(owned.values()) and sum(owned.values()) + size > MOST_BYTES:
        owner = max(owned, key=owned.__getitem__)
        theirs = select(_COLUMNS.id, _COLUMNS.size).where(_COLUMNS.owner == owner)
        oldest = db.execute(theirs.order_by(_COLUMNS.shared).limit(1)).one()
        remove(db, oldest.id)
        owned[owner] -= oldest.size
