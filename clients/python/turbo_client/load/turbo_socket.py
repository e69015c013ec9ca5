"""A simulated driver or spectator on a Tabletop Turbo server, and a driver's extra socket."""

from collections.abc import Callable
from typing import Any

import msgpack

from turbo_client.load.client_stats import StatsCollector
from turbo_client.load.simulated_client import SimulatedClient
from turbo_client.load.steering import Steering
from turbo_protocol import VERSION, Refusal, layout
from turbo_protocol.wire import DRIVE

_PHASE_OFFSET = 5  # within the header of a snapshot's state
_THROTTLE_OFFSET = 14  # within a racer's record
_FLAGS_OFFSET = 17
_FINISHED = layout.PHASES.index("finished")
_NOT_OWN_CONTROLS = sum(1 << layout.FLAGS.index(flag) for flag in ("finished", "auto"))
_DRIVES_PER_PROBE = 5
_DRIVES_PER_ITEM = 60


def _is_snapshot(message: bytes) -> bool:
    """A snapshot is a msgpack array, and a notice is a map."""
    return message[0] & 0xF0 == 0x90


class TurboClient(SimulatedClient):
    """A driver if it has steering, and otherwise a spectator."""

    def __init__(
        self,
        stats: StatsCollector,
        steering: Steering | None,
        on_room_gone: Callable[["TurboClient"], None],
        on_notice: Callable[["TurboClient", dict[str, Any]], None],
        token: str | None = None,
        uses_items: bool = False,
        **join_keys: object,
    ) -> None:
        super().__init__(stats, steering is not None)
        self.token = token
        self.extras: list[ExtraSocket] = []
        self._steering = steering
        self._on_room_gone, self._tell_room = on_room_gone, on_notice
        self._uses_items, self._join_keys = uses_items, join_keys
        self._seat = self._row = self._drives_sent = self._newest_tick = 0
        self._snapshot = b""
        self._race_is_over = False
        self._mark = 0
        self._marked_at: float | None = None
        """When the mark was changed, if no snapshot has shown the change yet."""

    def send_request(self, kind: str, **keys: object) -> None:
        self.send(msgpack.packb({"type": kind, **keys}))

    def on_open(self) -> None:
        self.send_request(
            "join",
            version=VERSION,
            name="Load",
            role="driver" if self.is_driver else "spectator",
            token=self.token,
            bot=True,
            snapshots_per_second=int(self.stats.snapshots_per_second),
            **self._join_keys,
        )

    def on_lost(self) -> None:
        super().on_lost()
        self._on_room_gone(self)

    def on_message(self, message: bytes, now: float) -> None:
        if not _is_snapshot(message):
            self.stats.current.bytes += len(message) if self.is_driver else 0
            self._on_notice(msgpack.unpackb(message))
            return
        if self._race_is_over:
            return
        is_newest = not self.extras or self._overtakes(message)
        self.count_snapshot(len(message), now, is_newest)
        if is_newest:
            self._keep(message, now)

    def on_extra_snapshot(self, message: bytes, now: float) -> None:
        self.stats.current.bytes += len(message)
        if self.racing and self._overtakes(message):
            self.count_gap(now)
            self._keep(message, now)

    def drive(self, now: float) -> None:
        assert self._steering
        state = self._state()
        if state[_PHASE_OFFSET] == _FINISHED:  # the snapshots may stop at any moment
            self.stop_racing()
            self._race_is_over = True
            return
        record = self._own_record(state)
        pedal, steer = self._steering.controls(record)
        self._drives_sent += 1
        # The throttle's lowest bit is a mark, and the time until a snapshot shows that it has
        # changed is the input delay. It is held until then, so that the longest delays count too.
        if self._drives_sent % _DRIVES_PER_PROBE == 0 and self._shows_mark(record):
            self._mark, self._marked_at = 1 - self._mark, now
        drive = [DRIVE, 0, self._seat, pedal + self._mark, 0, steer, 0]
        message = msgpack.packb([*drive, self._drives_sent] if self.extras else drive)
        self.send(message)
        for extra in self.extras:
            extra.send(message)
        if self._uses_items and self._drives_sent % _DRIVES_PER_ITEM == 0:
            self.send_request("use_item", seat=self._seat)
        if self._steering.wants_respawn():
            self.send_request("respawn", seat=self._seat)

    def close(self) -> None:
        while self.extras:
            self.extras.pop().close()
        self._marked_at = None
        super().close()

    def _overtakes(self, snapshot: bytes) -> bool:
        tick: int = msgpack.unpackb(snapshot)[1]
        overtakes, self._newest_tick = tick >= self._newest_tick, max(tick, self._newest_tick)
        return overtakes

    def _keep(self, snapshot: bytes, now: float) -> None:
        self._snapshot = snapshot
        if self._marked_at is None:
            return
        record = self._own_record(self._state())
        if self._shows_mark(record):
            self.stats.current.input_delays.add(now - self._marked_at)
            self._marked_at = None
        elif record[_FLAGS_OFFSET] & _NOT_OWN_CONTROLS:
            self._marked_at = None

    def _shows_mark(self, record: bytes) -> bool:
        """A throttle of 0 is never sent, and is the server's own for a driver who is silent."""
        throttle = record[_THROTTLE_OFFSET]
        is_own = throttle > 0 and not record[_FLAGS_OFFSET] & _NOT_OWN_CONTROLS
        return is_own and throttle % 2 == self._mark

    def _state(self) -> bytes:
        """Of the latest snapshot. `layout.py` describes it."""
        state: bytes = msgpack.unpackb(self._snapshot)[2]
        return state

    def _own_record(self, state: bytes) -> bytes:
        return state[state[0] + self._row * state[2] :]

    def _on_notice(self, notice: dict[str, Any]) -> None:
        self._tell_room(self, notice)
        if notice["type"] == "welcome":
            self.token, self._seat = notice["token"], (notice["seats"] or [0])[0]
            self.finish_joining()
        elif notice["type"] == "race" and self.is_driver:
            seats = [racer["seat"] for racer in notice["racers"]]
            if self._seat in seats:
                self._row = seats.index(self._seat)
            else:
                self.stats.current.errors["the table has no room for so many drivers"] += 1
            self.racing = self._race_is_over = False
            self._marked_at, self._newest_tick = None, 0
            self.expect_snapshots()
        elif notice["type"] == "results":
            self.stop_racing()
            self._race_is_over = self.is_driver
        elif notice["type"] == "error":
            if self.finish_joining(Refusal(notice["code"], notice["message"])):
                return
            if notice["code"] == "moved":
                self.close()
                self._on_room_gone(self)
            else:
                self.stats.current.errors[notice["code"]] += 1


class ExtraSocket(SimulatedClient):
    """Carries copies of a driver's drives, and brings it snapshots of its own."""

    def __init__(self, driver: TurboClient) -> None:
        super().__init__(driver.stats, is_driver=False)
        self._driver = driver

    def on_open(self) -> None:
        self.send(msgpack.packb({"type": "attach", "token": self._driver.token}))

    def on_lost(self) -> None:
        """The server closes it along with the first socket, which counts any error."""

    def on_message(self, message: bytes, now: float) -> None:
        if _is_snapshot(message):
            self._driver.on_extra_snapshot(message, now)
        elif (notice := msgpack.unpackb(message))["type"] == "error":
            self.finish_joining(Refusal(notice["code"], notice["message"]))
        else:
            self.finish_joining()
