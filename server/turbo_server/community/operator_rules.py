"""What the operator has decided, held in memory so that no join waits for the store."""

import logging
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache

from sqlalchemy import Connection

from turbo_protocol import Refusal
from turbo_protocol.admin import ListedStandingRoom, StandingRoom
from turbo_protocol.refusal_wording import say
from turbo_server.community.blocked_words import BlockedWords
from turbo_server.rooms.people.names import clean_name
from turbo_server.rooms.people.tokens import player_id
from turbo_server.rooms.policies.plans import StandingPlan, options_on
from turbo_server.rooms.room_codes import as_code
from turbo_server.settings import Settings
from turbo_server.store import named_values
from turbo_server.store.community import admin_log, bans, erasure
from turbo_server.store.community.bans import StoredBan
from turbo_server.tables.catalogue import TableCatalogue
from turbo_server.tables.playlists import usable_playlist

log = logging.getLogger(__name__)

# The rules are read again after each of the operator's acts, and few of those change the list.
_prepared_words = lru_cache(maxsize=1)(BlockedWords)


@dataclass
class OperatorRules:
    """A node has one, which takes all its fields afresh when anything in the store changes."""

    version: int = -1
    bans: dict[str, list[StoredBan]] = field(default_factory=dict)
    """By player id, or by address."""
    blocked_words: BlockedWords = field(default_factory=BlockedWords)
    maintenance: str | None = None
    standing_rooms: dict[str, ListedStandingRoom] = field(default_factory=dict)
    plans: dict[str, StandingPlan] = field(default_factory=dict)
    """Of the standing rooms that can be raced here, by code."""
    erasures: list[tuple[int, str]] = field(default_factory=list)
    """Each one's number and player, the oldest first."""

    def require_not_banned(self, *devices_and_addresses: str | None) -> None:
        """Devices are given hashed."""
        for key in filter(None, devices_and_addresses):
            if ban := self._ban_of(key) or self._ban_of(player_id(key)):
                raise Refusal("kicked", _ban_message(ban))

    def is_player_banned(self, player: str) -> bool:
        return self._ban_of(player) is not None

    def is_allowed_name(self, name: str) -> bool:
        return not self.blocked_words.found_in(name)

    def require_allowed_name(self, name: str) -> None:
        if not self.is_allowed_name(name):
            raise Refusal("bad_name", say("name_blocked"))

    def require_open(self) -> None:
        if self.maintenance is not None:
            raise Refusal("busy", say("maintenance"))

    def _ban_of(self, player_or_address: str) -> StoredBan | None:
        bans_of_key = self.bans.get(player_or_address, ())
        return next((b for b in bans_of_key if b.until is None or b.until > time.time()), None)


def read_rules(db: Connection, settings: Settings, catalogue: TableCatalogue) -> OperatorRules:
    rules = OperatorRules(admin_log.last_id(db), erasures=erasure.newest(db))
    for ban in bans.in_force(db, 0.0).values():  # ended ones too, in case the clock is wrong
        rules.bans.setdefault(ban.address or player_of_ban(ban) or "", []).append(ban)
    rules.blocked_words = _prepared_words(tuple(named_values.read(db, "blocked_names") or ()))
    if settings.admin_token:  # without one, nobody could end a drain
        rules.maintenance = named_values.read(db, "maintenance")
    stored = (
        StandingRoom(**each) for each in (named_values.read(db, "standing_rooms") or {}).values()
    )
    for rooms, from_settings in ((settings.rooms, True), (stored, False)):
        _add_standing_rooms(rules, rooms, from_settings, catalogue)
    return rules


def player_of_ban(ban: StoredBan) -> str | None:
    return player_id(ban.device) if ban.device else ban.player


def plan_of(room: StandingRoom, catalogue: TableCatalogue) -> StandingPlan:
    """Raises Refusal if the room could not be raced."""
    playlist = usable_playlist(catalogue, room.playlist, room.mode)
    options = options_on(
        playlist[0], room, name=clean_name(room.name), vote=room.vote, private=False
    )
    return StandingPlan(
        options=options, playlist=playlist, countdown=room.countdown, message=room.message
    )


def _add_standing_rooms(
    rules: OperatorRules,
    rooms: Iterable[StandingRoom],
    from_settings: bool,
    catalogue: TableCatalogue,
) -> None:
    for room in rooms:
        if (code := as_code(room.code)) in rules.standing_rooms:
            continue
        listed = vars(room) | {"code": code, "from_settings": from_settings}
        rules.standing_rooms[code] = ListedStandingRoom.model_validate(listed)
        try:
            rules.plans[code] = plan_of(room, catalogue)
        except Refusal as refusal:
            log.warning("the standing room %s stays closed: %s", code, refusal.message)


def _ban_message(ban: StoredBan) -> str:
    reason = ban.reason.rstrip(".")
    if ban.until is None:
        return say("banned_for", reason=reason) if reason else say("banned")
    time = f"{datetime.fromtimestamp(ban.until, UTC):%Y-%m-%d %H:%M}"
    if reason:
        return say("banned_until_for", time=time, reason=reason)
    return say("banned_until", time=time)
