"""One race between bots' files."""

from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from racing_core import TICKS_PER_SECOND, Drive, Event, Race, Replay, Setup
from racing_core.car import CAR_LENGTH
from turbo_client.bot_files.bot_file import Forfeit
from turbo_client.bot_files.bot_process import TOO_SLOW, BotProcess
from turbo_client.bot_files.limits import Limits
from turbo_client.headless import decider, run_to_finish, snapshot_of
from turbo_client.sight import TICKS_PER_DECISION
from turbo_protocol.api_builders import viewer_data

STALL_SECONDS = 15
_LEAST_PROGRESS = 5 * CAR_LENGTH


@dataclass(frozen=True)
class FileRace:
    """A race to be run. The files take the setup's seats in order."""

    setup: Setup
    files: Sequence[Path]
    limits: Limits
    wants_replay: bool = False
    wants_screening: bool = False
    repeatable: bool = False
    """The moment at which a bot runs out of time or memory depends on the machine. With this, the
    race then starts again without that bot, so that the others' results do not."""


@dataclass(frozen=True)
class Outcome:
    """How a race between files ended. `forfeits` and `printed` are by seat."""

    race: Race
    rounds: list[dict[str, Any]]
    forfeits: Sequence[Forfeit | None] = ()
    printed: Sequence[str] = ()
    replay: bytes = b""
    screening: bytes = b""
    """What the browser's replay viewer plays, as JSON."""


class _StartAgain(Exception):
    """A bot has forfeited at a moment that another run would not repeat."""


class _Seat:
    """Drives one car by its bot's answers, and takes it out when the bot forfeits."""

    def __init__(self, race: Race, seat: int, bot: BotProcess) -> None:
        setup = race.world.setup
        self.bot = bot
        self.is_driving = True
        self._race = race
        self._seat = seat
        self._racer = race.world.racers[setup.humans[seat]]
        self._must_progress = not (setup.duel or setup.free_roam)
        self._has_driven = False
        self._mark = self._racer.progress.distance
        self._marked_at_tick = 0

    def before_decision(self) -> None:
        if self._racer.finished:
            self._race.auto(True, self._seat)  # its result stands, whatever it would do next
            self.is_driving = False
        elif self._has_stalled():
            hint = "" if self._has_driven else "; see that it returns a Drive"
            self.bot.stop(f"it got no further for {STALL_SECONDS} s{hint}")
        self._leave_if_forfeit()

    def follow_decision(self) -> None:
        answer = self.bot.decision()
        self._leave_if_forfeit()
        if self.is_driving and answer.controls:
            self._has_driven = True
            self._race.drive_seat(self._seat, *answer.controls)
        if self.is_driving and answer.uses_item:
            self._race.use_item(self._seat)

    def _leave_if_forfeit(self) -> None:
        if self.bot.forfeit:
            self._race.forfeit(self._seat)
            self.is_driving = False

    def _has_stalled(self) -> bool:
        distance, tick = self._racer.progress.distance, self._race.world.racing_ticks
        if distance >= self._mark + _LEAST_PROGRESS:
            self._mark, self._marked_at_tick = distance, tick
        waited_ticks = tick - self._marked_at_tick
        return self._must_progress and waited_ticks >= STALL_SECONDS * TICKS_PER_SECOND


def run_race(plan: FileRace) -> Outcome:
    left_out: dict[int, Forfeit] = {}
    while True:  # at most once more for each seat
        with suppress(_StartAgain):
            return _run_without(plan, left_out)


def _run_without(plan: FileRace, left_out: dict[int, Forfeit]) -> Outcome:
    """Adds to `left_out`, which is by seat, before it raises _StartAgain."""
    race = Race(replace(plan.setup, forfeits=True))
    if plan.wants_replay:
        race.record()
    by_the_machine = (TOO_SLOW, plan.limits.too_much_memory)

    def step() -> list[Event]:
        if race.tick % TICKS_PER_DECISION == 0:
            _decide(race, seats)
            for seat, bot in enumerate(bots if plan.repeatable else []):
                if bot.forfeit and bot.forfeit.cause in by_the_machine and seat not in left_out:
                    left_out[seat] = bot.forfeit
                    raise _StartAgain
        return race.step()

    with ExitStack() as stack:
        bots = _start_bots(race.world.setup, plan, stack)
        for seat, forfeit in left_out.items():
            bots[seat].forfeit = forfeit
        seats = [_Seat(race, seat, bot) for seat, bot in enumerate(bots)]
        rounds = run_to_finish(race, step)
    replay = Replay.of(race) if plan.wants_replay else None
    race.recording = None  # or it would be sent with the race
    screening = viewer_data(replay).model_dump_json() if replay and plan.wants_screening else ""
    return Outcome(
        race=race,
        rounds=rounds,
        forfeits=[bot.forfeit for bot in bots],
        printed=[bot.printed.decode(errors="replace") for bot in bots],
        replay=replay.save() if replay else b"",
        screening=screening.encode(),
    )


def try_loading(plan: FileRace) -> list[tuple[Forfeit | None, str]]:
    """For each file, why it cannot be loaded, if it cannot, and what it printed."""
    with ExitStack() as stack:
        bots = _start_bots(plan.setup, plan, stack)
    return [(bot.forfeit, bot.printed.decode(errors="replace")) for bot in bots]


def _start_bots(setup: Setup, plan: FileRace, stack: ExitStack) -> list[BotProcess]:
    # This works out the table's best line, which each forked bot then finds in its cache.
    decider(lambda _: Drive(), setup, 0)
    bots = [
        stack.enter_context(closing(BotProcess(file, setup, seat, plan.limits)))
        for seat, file in enumerate(plan.files)
    ]
    for bot in bots:
        bot.wait_until_loaded()
    return bots


def _decide(race: Race, seats: list[_Seat]) -> None:
    for seat in seats:
        if seat.is_driving:
            seat.before_decision()
    driving, snapshot = [seat for seat in seats if seat.is_driving], snapshot_of(race)
    for seat in driving:
        seat.bot.show(snapshot)
    for seat in driving:
        seat.follow_decision()
