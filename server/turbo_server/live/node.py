"""The rooms that this process holds. A fault in one ends that room alone."""

import logging
from collections.abc import Callable

from turbo_protocol import Refusal
from turbo_protocol.options import OptionChanges
from turbo_server.live.live_room import LiveRoom
from turbo_server.rooms.codes import as_code, new_code
from turbo_server.rooms.library import Library
from turbo_server.rooms.room import Room
from turbo_server.settings import Settings

log = logging.getLogger(__name__)


class Node:
    def __init__(self, settings: Settings, library: Library, clock: Callable[[], float]) -> None:
        self.settings = settings
        self.library = library
        self.clock = clock
        self.rooms: dict[str, LiveRoom] = {}

    def open(self, changes: OptionChanges) -> LiveRoom:
        if len(self.rooms) >= self.settings.max_rooms:
            raise Refusal("busy", f"this server is full at {len(self.rooms)} rooms; try again soon")
        code = new_code(self.rooms)
        room = Room(code, self.library, changes, self.settings.max_spectators, self.clock())
        live = self.rooms[code] = LiveRoom(room)
        log.info("room %s opened", code)
        return live

    def find(self, code: str) -> LiveRoom:
        live = self.rooms.get(as_code(code))
        if live is None:
            raise Refusal("no_room", "no room has that code; it may have closed")
        return live

    def advance(self, steps: int) -> None:
        for live in list(self.rooms.values()):
            try:
                live.advance(steps)
            except Exception:
                self.fail(live)

    def sweep(self) -> None:
        now = self.clock()
        for live in list(self.rooms.values()):
            try:
                live.room.sweep(now)
                live.deliver()
                if live.room.abandoned(now):
                    self._close(live, "everyone left")
            except Exception:
                self.fail(live)

    def fail(self, live: LiveRoom) -> None:
        """Call while handling the exception that the room raised."""
        log.exception("room %s failed", live.room.code)
        self._close(live, "the server met a fault in this room; please open another")

    def _close(self, live: LiveRoom, reason: str) -> None:
        self.rooms.pop(live.room.code, None)
        live.close(reason)
        log.info("room %s closed: %s", live.room.code, reason)
