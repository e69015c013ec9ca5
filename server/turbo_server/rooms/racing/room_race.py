"""One race in a room: the people's drives going in, snapshots and notices coming out."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import asdict, is_dataclass, replace
from enum import Enum
from typing import Any, Final

from racing_core import TICKS_PER_SECOND, Event, EventKind, Race, Setup
from racing_core.race.broadcast.moment_finder import MomentFinder
from racing_core.replay.takeover_point import TakeoverPoint
from turbo_protocol import Refusal, inbound
from turbo_protocol.api_builders import bodies_of, moment_message, racers_of
from turbo_protocol.layout import NO_RACER, NO_SEAT
from turbo_protocol.modes import MODES
from turbo_protocol.options import RoomOptions
from turbo_protocol.outbound import (
    ERASED_NAME,
    LapSaved,
    Notice,
    RaceInfo,
    RacerInfo,
    Results,
    Saved,
)
from turbo_protocol.packing import event_racer, pack_event, pack_snapshot
from turbo_protocol.wire import MOST_TICKS_AHEAD
from turbo_server.rooms.people.roster import Seat
from turbo_server.rooms.racing.drive_queue import NEVER, DriveQueue, DriveSteps
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.rooms.racing.points import team_standings
from turbo_server.rooms.racing.score_messages import by_best_lap, results_of, score_of, split_of
from turbo_server.rooms.racing.stand_ins import HeadwayWatch, IdleWatch
from turbo_server.rooms.racing.struggle_watch import StruggleWatch
from turbo_server.rooms.racing.time_trial import TimeTrial
from turbo_server.shares.owners import owner_of

ROLL_OUT_TICKS: Final = 2 * TICKS_PER_SECOND  # for which the cars coast on after the finish

_TICKS_BETWEEN_SIGNALS: Final = {"horn": TICKS_PER_SECOND // 2, "flash": TICKS_PER_SECOND}
# The score lists every car, so in a large field, laps that end close together share one message.
_MOST_CARS_SCORED_AT_ONCE: Final = 8
_CROWDED_SCORE_TICKS: Final = TICKS_PER_SECOND // 2
_MOST_LOST_TICKS: Final = 48
_FORGIVEN_SHARE: Final = 0.01  # of the ticks that are run
# Saving a lap runs its whole race again, so a long race waits longer between saves.
_RACE_TICKS_PER_TICK_BETWEEN_SAVES: Final = 20
_SCORING_EVENTS: Final = (EventKind.LAP, EventKind.ROUND, EventKind.MATCH, EventKind.EXTRA_TIME)


class RaceStage(Enum):
    """Where a room's race stands. It only moves down this list."""

    RUNNING = "running"
    FINISHED = "finished"  # a race that is not recorded stays here
    SAVING = "saving"
    SAVED = "saved"
    LOST = "lost"  # in place of SAVED


class RoomRace:
    """A `Race` with the room's seats attached, from the grid until its replay is saved."""

    def __init__(
        self,
        number: int,
        table: Setup,
        options: RoomOptions,
        seats: Sequence[Seat],
        setup_keys: dict[str, Any],
        teams: Sequence[int | None] = (),
    ) -> None:
        """`setup_keys` are the fields of the table's setup that this race changes.

        A seat's index in `seats` is the `Race`'s own number for it. `teams` go by grid row.
        """
        self.number = number
        self.options = options
        self.seats = seats
        self.teams = teams
        self.drawn_by_lot = False  # as in RaceInfo
        self.setup_keys = {
            key: asdict(value) if is_dataclass(type(value)) else value
            for key, value in setup_keys.items()
        }
        self.race = Race(replace(table, **setup_keys))
        self._bodies = bodies_of(self.race.world)
        self._moments = MomentFinder(self.race.world.setup, self.race.gap_timer)
        self.stage = RaceStage.RUNNING
        self.results: Results | None = None
        self.replay_id: str | None = None
        self.interruptions: list[int] = []  # as in FinishedRace
        self.time_trial: TimeTrial | None = None
        self.seat_at_row: dict[int, Seat] = dict(zip(setup_keys["humans"], seats, strict=True))
        self.erasures_seen = 0  # as in FinishedRace
        self.has_stand_ins = True
        # A seat's number in the room, or NO_SEAT once it has been given up.
        self._number_at_index = [seat.number for seat in seats]
        self._number_at_row = [
            self.seat_at_row[row].number if row in self.seat_at_row else NO_SEAT
            for row in range(len(setup_keys["field"]))
        ]
        self._queues = [DriveQueue() for _ in seats]
        self._idle_watches = [IdleWatch() for _ in seats]
        self._headway_watches = [HeadwayWatch() for _ in seats]
        self._struggle_watches = [StruggleWatch() for _ in seats]
        self._laps_saved_at_tick = 0
        self._wake_tick = 0 if seats else NEVER  # no queue has anything to do before this
        self._stop_tick = NEVER
        self._lost_ticks = 0.0
        self._lost_at_tick = 0
        self._finished: FinishedRace | None = None
        self._saved_notice: Saved | None = None
        self._packed_events: list[int] = []
        self._signal_ready_ticks: dict[tuple[str, int], int] = {}  # by kind and seat
        self._score_due_tick = NEVER
        self._score_sent_tick = -_CROWDED_SCORE_TICKS
        for seat in seats:
            self.set_assist(seat)

    @property
    def moving(self) -> bool:
        """Whether there is still something to watch."""
        return self.race.tick < self._stop_tick

    @property
    def announced(self) -> bool:
        """Whether the room has been told the results.

        They wait for the replay to be saved, so that its link and records come with them, but no
        longer than the cars take to stop.
        """
        if self.stage is RaceStage.RUNNING:
            return False
        return not self.awaits_store or not self.moving

    @property
    def awaits_store(self) -> bool:
        """Whether it has a result that the store has yet to take or refuse."""
        unsettled = self.stage is RaceStage.FINISHED or self.stage is RaceStage.SAVING
        return unsettled and self.replay_id is not None

    def record(self) -> None:
        self.race.record()
        # A leading dash would pass for a flag on a command line, and a formula in a spreadsheet.
        self.replay_id = secrets.token_urlsafe(16).replace("-", "_")

    def take_over(self, point: TakeoverPoint) -> None:
        """Moves a new race to that moment of its replay."""
        point.load_into(self.race)
        self._queues = [DriveQueue(point.tick) for _ in self.seats]
        for queue, seat in zip(self._queues, self.seats, strict=True):
            queue.mark_rolling(point.tick)
            self.set_assist(seat)

    def finish(self, results: Results) -> None:
        self.results, self._finished = results, self._as_finished(results, self.replay_id)
        self.stage = RaceStage.FINISHED
        self._stop_tick = results.tick + ROLL_OUT_TICKS

    def begin_saving(self) -> FinishedRace | None:
        """The race for the store, once only, if it has finished and was recorded."""
        if self.stage is not RaceStage.FINISHED or self.replay_id is None:
            return None
        self.stage = RaceStage.SAVING
        return self._finished

    def take_laps_so_far(self) -> FinishedRace | None:
        """A time trial as far as it has got, if it holds a best lap that the store has not seen."""
        trial, tick = self.time_trial, self.race.tick
        if trial is None or not trial.has_unsaved_best or self.stage is not RaceStage.RUNNING:
            return None
        too_soon = (tick - self._laps_saved_at_tick) * _RACE_TICKS_PER_TICK_BETWEEN_SAVES < tick
        if self.replay_id is None or too_soon:
            return None
        trial.has_unsaved_best, self._laps_saved_at_tick = False, tick
        return self._as_finished(None, f"{self.replay_id}-{tick}")

    def mark_saved(self, saved: Saved) -> list[Notice]:
        """The store has a replay of this race. Returns what the room has yet to be told."""
        results = self.results
        if saved.replay != self.replay_id:
            return [LapSaved(records=saved.records)] if saved.records else []
        if results is None:
            return []
        self._saved_notice = saved
        return [*self._settle(RaceStage.SAVED), saved]

    def mark_lost(self) -> list[Notice]:
        """The store will never have its result. Returns that, if the room has yet to see it."""
        return self._settle(RaceStage.LOST)

    def erase(self, people: Collection[int]) -> bool:
        """Takes their names off their cars. False if they had none."""
        rows = [row for row, seat in self.seat_at_row.items() if seat.person.id in people]
        names = list(self.setup_keys["names"])
        for row in rows:
            names[row] = ERASED_NAME
        self.setup_keys["names"] = tuple(names)
        if self.results is not None:
            self.results = self.results.with_erased(rows)
        return bool(rows)

    def abandon(self) -> FinishedRace | None:
        """The room is done with the race. Returns it, if the store still has a use for it."""
        if self.stage is not RaceStage.RUNNING:
            return self.begin_saving()
        holds_a_lap = any(racer.human and racer.crossings for racer in self.race.world.racers)
        return self._as_finished(None, self.replay_id) if holds_a_lap else None

    def resume(self, present_seats: Sequence[int]) -> None:
        """Go on after a restore. No drive from before it counts, and bots take absent seats."""
        self.interruptions.append(self.race.tick)
        self._queues = [DriveQueue(self.race.tick) for _ in self.seats]
        self._wake_tick = 0
        for index, number in enumerate(self._number_at_index):
            if number not in present_seats:
                self._queues[index].mark_silent()

    def note_lost_ticks(self, ticks: int) -> None:
        """Stalls add up, or many short ones would let a record be driven in slow motion."""
        forgiven = float(self.race.tick - self._lost_at_tick) * _FORGIVEN_SHARE
        self._lost_ticks = max(self._lost_ticks - forgiven, 0.0) + float(ticks)
        self._lost_at_tick = self.race.tick
        if self._lost_ticks >= float(_MOST_LOST_TICKS) and self.stage is RaceStage.RUNNING:
            self.interruptions.append(self.race.tick)
            self._lost_ticks = 0.0

    def drive(self, seat: int, tick: int, steps: DriveSteps) -> None:
        index = self._index_of(seat)
        if index is None or self.results is not None:
            return
        now = self.race.tick
        if tick > now + MOST_TICKS_AHEAD:
            raise Refusal(
                "out_of_range",
                f"tick is {tick}; it must be at most {MOST_TICKS_AHEAD} past the race's {now}",
            )
        queue = self._queues[index]
        queue.push(tick, steps, now)
        self._wake_tick = min(self._wake_tick, queue.wake_tick)

    def press(self, button: inbound.Button) -> None:
        index = self._index_of(button.seat)
        if index is None:
            return
        racer = self.race.drivers.seats[index].racer
        if isinstance(button, inbound.Respawn):
            self.race.respawn(index)
        elif isinstance(button, inbound.UseItem):
            self.race.use_item(index)
        elif isinstance(button, inbound.RestartLap):
            if self.race.world.setup.lap_restarts and not racer.parked():
                self.race.restart_lap(index)
        else:
            kind, now = str(button.type), self.race.tick
            if now >= self._signal_ready_ticks.get((kind, index), 0):
                self._signal_ready_ticks[kind, index] = now + _TICKS_BETWEEN_SIGNALS[kind]
                self._packed_events.append(pack_event(kind, racer.row, 0.0))

    def set_assist(self, seat: Seat) -> None:
        """Turns its car's steering help on or off, as its person has it."""
        if (index := self._index_of(seat.number)) is not None:
            self.race.assist(seat.person.assist, index)
            seat.person.knows_of_help |= seat.person.assist

    def hand_to_bot(self, seat: int) -> None:
        """Have a bot drive the seat's car until the seat is heard from again."""
        if (index := self._index_of(seat)) is not None:
            self._queues[index].mark_silent()
            self._wake_tick = 0

    def vacate(self, seat: int) -> None:
        """The car is a bot's for good, so that whoever takes the seat next cannot drive it."""
        if (index := self._index_of(seat)) is not None:
            self.vacate_index(index)

    def vacate_index(self, index: int) -> None:
        self._queues[index].mark_silent()
        self._wake_tick = 0
        self._number_at_index[index] = NO_SEAT
        self._number_at_row[self.race.drivers.seats[index].racer.row] = NO_SEAT

    def watch_for_idlers(self, now: float, hand_to_bots: bool) -> None:
        """Notes who is working their controls. Call it about once a second."""
        for index, watch in enumerate(self._idle_watches):
            queue, member = self._queues[index], self.seats[index].member
            if watch.has_changed(queue.changes):
                member.note_activity(now)
            elif hand_to_bots and not queue.idle:
                slot = self.race.drivers.seats[index]
                if watch.is_idle(slot, self.race.world.racing_ticks):
                    queue.mark_idle()
                    self._wake_tick = 0
                    member.idle = not any(self._has_driver(seat) for seat in member.seats)

    def take_seats_to_offer_help(self) -> list[Seat]:
        """Those who are struggling, each once only. Call it about once a second."""
        world = self.race.world
        if world.countdown_ticks > 0 or world.setup.free_roam:
            return []
        found = []
        for index, seat in enumerate(self.seats):
            if seat.person.knows_of_help or seat.member.bot or not seat.member.connected:
                continue
            if self._struggle_watches[index].is_struggling(self.race.drivers.seats[index]):
                seat.person.knows_of_help = True
                found.append(seat)
        return found

    def who_is_driving(self) -> list[tuple[Seat, bool | None]]:
        """Each seat, as `HeadwayWatch` sees it. Call it about once a second."""
        slots, ticks = self.race.drivers.seats, self.race.world.racing_ticks
        return [
            (seat, self._headway_watches[index].is_driving(slots[index].racer, ticks))
            for index, seat in enumerate(self.seats)
        ]

    def step(self) -> list[Notice]:
        """Run one tick, and return what the room should be told of it."""
        if self.race.tick >= self._wake_tick:
            self._apply_drives()
        notices: list[Notice] = []
        time_trial = self.time_trial
        self.race.decide()
        if time_trial is not None:
            time_trial.before_step()
        events = self.race.move()
        if events:
            self._report_events(events, notices)
        if self.results is None:
            for moment in self._moments.follow(self.race.world, events):
                notices.append(moment_message(moment))
        if time_trial is not None:
            time_trial.after_step(notices)
        if self.race.tick >= self._score_due_tick:  # now that the trial has judged any new lap
            self._score_due_tick, self._score_sent_tick = NEVER, self.race.tick
            notices.insert(0, score_of(self.race, time_trial))
        if self.results is not None or self.race.world.finished:
            self._report_results(notices)
        return notices

    def take_events(self) -> list[int]:
        """Those since the last call, packed for `snapshot`."""
        events, self._packed_events = self._packed_events, []
        return events

    def snapshot(self, events: list[int]) -> bytes:
        return pack_snapshot(self.race, self._number_at_row, events)

    def concerns(self, event: int, seats: list[int]) -> bool:
        """Whether a packed event befell one of those seats' cars, or the whole race."""
        row = event_racer(event)
        return row == NO_RACER or self._number_at_row[row] in seats

    def notices_so_far(self) -> list[Notice]:
        """What someone who has just arrived needs to know of this race."""
        race_info = RaceInfo(
            number=self.number,
            tick=self.race.tick,
            table=self.options.table,
            route=self.options.route,
            mode=self.options.mode,
            laps=self.race.world.setup.laps_raced,
            racers=self._racers(),
            setup=self.setup_keys | {"route": self.options.route},
            bodies=self._bodies,
            drawn_by_lot=self.drawn_by_lot,
        )
        notices: list[Notice] = [race_info, score_of(self.race, self.time_trial)]
        notices += self._results_notice() if self.announced else []
        return notices + ([self._saved_notice] if self._saved_notice else [])

    def _settle(self, stage: RaceStage) -> list[Notice]:
        was_announced, self.stage = self.announced, stage
        return [] if was_announced else self._results_notice()

    def _results_notice(self) -> list[Notice]:
        results = self.results
        provisional = self.awaits_store or self.stage is RaceStage.LOST
        return [results.model_copy(update={"provisional": provisional})] if results else []

    def _index_of(self, seat: int) -> int | None:
        for index, number in enumerate(self._number_at_index):
            if number == seat:
                return index
        return None

    def _has_driver(self, seat: int) -> bool:
        """Whether the seat has a car in this race, and is not idle."""
        index = self._index_of(seat)
        return index is not None and not self._queues[index].idle

    def _apply_drives(self) -> None:
        now = self.race.tick
        self._wake_tick = NEVER
        for index, queue in enumerate(self._queues):
            if now >= queue.wake_tick:
                throttle, brake, steer, handbrake = queue.take(now)
                is_away = queue.silent or queue.idle or queue.rolling
                self.race.auto(is_away and self.has_stand_ins, index)
                self.race.set_drive_steps(index, throttle, brake, steer, handbrake == 1)
            self._wake_tick = min(self._wake_tick, queue.wake_tick)

    def _racers(self) -> list[RacerInfo]:
        racers = racers_of(self.race.world.setup)
        names: list[str] = list(self.setup_keys["names"])
        for row, seat in self.seat_at_row.items():
            number = self._number_at_row[row]
            racers[row] = racers[row].model_copy(
                update={
                    "name": names[row],
                    "seat": None if number == NO_SEAT else number,
                    "person": seat.person.id,
                }
            )
        for row, team in enumerate(self.teams):
            racers[row] = racers[row].model_copy(update={"team": team})
        return racers

    def _report_events(self, events: list[Event], notices: list[Notice]) -> None:
        self._packed_events += [pack_event(each.kind, each.racer, each.value) for each in events]
        if any(self._changes_score(event) for event in events):
            is_crowded = len(self._number_at_row) > _MOST_CARS_SCORED_AT_ONCE
            can_wait = is_crowded and not self.race.world.finished
            self._score_due_tick = self._score_sent_tick + (_CROWDED_SCORE_TICKS if can_wait else 0)
        for event in events if self.race.world.venue.roads.timelines else []:
            row = event.racer
            ends_sector = event.kind is EventKind.SECTOR or event.kind is EventKind.LAP
            if ends_sector and row is not None and row in self.seat_at_row:
                ghost = self.time_trial.targets[row].best if self.time_trial else None
                notices.append(split_of(self.race, row, ghost))

    def _changes_score(self, event: Event) -> bool:
        new_round = event.kind is EventKind.LIGHT and self.race.world.duel is not None
        restart: bool = event.kind is EventKind.RESPAWN and self.race.world.setup.lap_restarts
        penalty = event.kind is EventKind.CATCH_UP and event.value > 0.0
        return new_round or restart or penalty or event.kind in _SCORING_EVENTS

    def _report_results(self, notices: list[Notice]) -> None:
        """Adds the results in the one step that makes `announced` true."""
        if self.stage is RaceStage.RUNNING:
            placed = results_of(self.race, self._racers(), self.replay_id)
            if MODES[self.options.mode].against_clock:
                placed = by_best_lap(placed, self.race, self.time_trial)
            self.finish(placed.model_copy(update={"teams": team_standings(placed.standings)}))
            due = self.replay_id is None
        else:
            due = self.awaits_store and self.race.tick == self._stop_tick
        if due:
            notices.extend(self._results_notice())

    def _as_finished(self, results: Results | None, replay_id: str | None) -> FinishedRace | None:
        """None for a race that is not recorded. Unless its node says otherwise, its drivers pay."""
        recording = self.race.recording
        if recording is None or replay_id is None:
            return None
        seats, private = self.seat_at_row, not self.options.open_to_all
        public_rows = [
            row
            for row, seat in seats.items()
            if not private or (seat.member.public_laps and not seat.person.is_guest)
        ]
        addresses = [seat.member.address for seat in self.seats if seat.member.address]
        return FinishedRace(
            replay_id=replay_id,
            number=self.number,
            mode=self.options.mode,
            results=results,
            players={row: s.person.player for row, s in seats.items() if not s.member.bot},
            room_name=self.options.name,
            private=private,
            public_rows=tuple(public_rows),
            erasures_seen=self.erasures_seen,
            owner=owner_of(max(addresses, key=addresses.count, default="")),
            setup=self.race.world.setup,
            input_log=recording.log.since(),
            ticks=self.race.tick,
            interruptions=tuple(self.interruptions),
            poses=recording.poses,
        )
