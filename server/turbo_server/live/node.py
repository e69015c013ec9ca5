"""The rooms that this process holds. A fault in one ends that room alone."""

import logging
from collections.abc import Callable

from racing_core.setup import MAX_CARS
from turbo_protocol import Refusal
from turbo_protocol.options import OptionChanges
from turbo_server.live.clerk import Clerk
from turbo_server.live.live_room import LiveRoom
from turbo_server.live.shelf import Shelf
from turbo_server.rooms.codes import as_code, new_code
from turbo_server.rooms.room import Room
from turbo_server.settings import Settings

log = logging.getLogger(__name__)


class Node:
    def __init__(
        self, settings: Settings, shelf: Shelf, clerk: Clerk, clock: Callable[[], float]
    ) -> None:
        self.clerk = clerk
        self.settings = settings
        self.shelf = shelf
        self.library = shelf.library
        self.clock = clock
        self.rooms: dict[str, LiveRoom] = {}
        self.sockets = 0  # as of the last sweep
        self.strained = False
        self.faults = 0

    def require_capacity(self) -> None:
        if len(self.rooms) >= self.settings.max_rooms:
            raise Refusal("busy", f"this server is full at {len(self.rooms)} rooms; try again soon")
        if self.strained:
            raise Refusal(
                "busy", "this server is too busy to run another race well; try again soon"
            )

    def open(self, changes: OptionChanges) -> LiveRoom:
        self.require_capacity()
        code = new_code(self.rooms)
        room = Room(code, self.library, changes, self.settings.max_spectators, self.clock())
        room.programme.recording = self.settings.recording
        live = self.rooms[code] = LiveRoom(room, len(self.rooms), self.clerk)
        log.info("room %s opened", code, extra={"room": code})
        return live

    def find(self, code: str) -> LiveRoom:
        live = self.rooms.get(as_code(code))
        if live is None:
            raise Refusal("no_room", "no room has that code; it may have closed")
        return live

    def public_rooms(self) -> list[Room]:
        return [
            live.room for live in self.rooms.values() if not live.room.programme.options.private
        ]

    def company(self) -> Room | None:
        """An open room with a person driving and a seat to spare, in its lobby if there is one."""
        rooms = [
            room
            for room in self.public_rooms()
            if not room.programme.options.locked
            and len(room.roster.seats) < MAX_CARS
            and any(member.seats and not member.bot for member in room.roster.present())
        ]
        return min(
            rooms, key=lambda room: (room.phase != "lobby", -len(room.roster.seats)), default=None
        )

    def advance(self, steps: int) -> None:
        for live in list(self.rooms.values()):
            try:
                live.advance(steps)
            except Exception:
                self.fail(live)

    def sweep(self) -> None:
        now = self.clock()
        self.sockets = sum(len(live.outlets) for live in self.rooms.values())
        for live in list(self.rooms.values()):
            try:
                live.room.sweep(now)
                live.deliver()
                if reason := live.room.reason_to_close(now):
                    self._close(live, reason)
            except Exception:
                self.fail(live)

    async def stop(self) -> None:
        for live in list(self.rooms.values()):
            live.room.programme.hand_in()
            live.deliver()
        await self.clerk.close()

    def fail(self, live: LiveRoom) -> None:
        """Call while handling the exception that the room raised."""
        self.faults += 1
        log.exception("room %s failed", live.room.code, extra={"room": live.room.code})
        self._close(live, "the server met a fault in this room; please open another")

    def _close(self, live: LiveRoom, reason: str) -> None:
        self.rooms.pop(live.room.code, None)
        live.close(reason)
        log.info(
            "room %s closed: %s",
            live.room.code,
            reason,
            extra={"room": live.room.code, "reason": reason},
        )
