"""Takes one driver through the lesson's steps."""

from typing import Any

from racing_core import TICKS_PER_SECOND
from racing_core.race.bodies.items.odds import ITEMS
from racing_core.race.effects import NO_ITEM
from racing_core.race.racer import Racer
from turbo_protocol.lessons import LessonHint, LessonStatus, StepProgress, StepState
from turbo_server.rooms.lesson.steps import STEPS, Step
from turbo_server.rooms.lesson.trouble import TroubleWatch

MOST_TRIES = 3

_HINT_TICKS = 4 * TICKS_PER_SECOND
_HOLD_TICKS = TICKS_PER_SECOND  # for a driver to find their car, and read why it has moved
_BOOST = 1 + [item.name for item in ITEMS].index("fizz")


class Coach:
    """Says which step is on, notices when it is done, and puts back a car that is in trouble.

    It moves the car and changes its item, which no input log holds. So its race is never recorded.
    """

    def __init__(
        self, passed: list[bool] | None = None, misses: int = 0, counts: list[int] | None = None
    ) -> None:
        """The arguments are those that `save` gave."""
        self._passed = passed or []  # for each step that is over, whether it was done
        self._misses = misses
        self._step = self._new_try(counts)
        self._trouble: TroubleWatch | None = None
        self._hint: LessonHint | None = None
        self._hint_ticks = 0
        self._holds_item = False

    @property
    def is_over(self) -> bool:
        return self._step is None

    def watch(self, racer: Racer) -> bool:
        """Call it after each tick of driving. True if `status` has changed."""
        step = self._step
        if step is None or racer.parked():
            return False
        before = self._hint, self._holds_item, len(self._passed)
        self._holds_item = racer.effects.item != NO_ITEM
        if self._holds_item:
            racer.effects.item = _BOOST  # a lone car's draw is mostly jam, which lands unseen
        self._hint_ticks -= 1
        if self._hint_ticks <= 0:
            self._hint = None
        if step.is_done(racer):
            self._end_step(passed=True)
        else:
            self._help(step, racer)
        return before != (self._hint, self._holds_item, len(self._passed))

    def skip_step(self, racer: Racer) -> None:
        if self._step is not None:
            self._end_step(passed=False)
            self._put_at_start(racer)

    def skip_all(self) -> None:
        while self._step is not None:
            self._end_step(passed=False)

    def begin_drive(self, racer: Racer) -> None:
        """The car is on the grid. If a restart has cost it its place, it goes back to its step."""
        self._step, self._trouble = self._new_try(), None
        if self._passed:
            self._put_at_start(racer)

    def status(self, racing: bool) -> LessonStatus:
        states: list[StepState] = ["done" if passed else "skipped" for passed in self._passed]
        states.append("current")
        states.extend("waiting" for _ in STEPS)
        steps = [StepProgress(step=each.name, state=states[n]) for n, each in enumerate(STEPS)]
        return LessonStatus(
            steps=steps, hint=self._hint, holds_item=self._holds_item, racing=racing
        )

    def save(self) -> dict[str, Any]:
        counts = list(self._step.counts) if self._step else None
        return {"passed": list(self._passed), "misses": self._misses, "counts": counts}

    def _help(self, step: Step, racer: Racer) -> None:
        if self._trouble is None:
            self._trouble = TroubleWatch(racer.progress.distance)
        hint = self._trouble.look(racer)
        if hint == "standing":
            self._say(hint, ticks=1)
        elif miss := "fell" if hint == "fell" else step.why_missed(racer):
            self._offer_again(miss, racer)
        elif hint:
            self._say(hint)
            self._put(racer, step.place_to_resume(self._trouble.furthest))

    def _offer_again(self, miss: LessonHint, racer: Racer) -> None:
        self._misses += 1
        if self._misses < MOST_TRIES:
            self._step = self._new_try()
            self._say(miss)
        else:
            self._end_step(passed=False)
            self._say("moved_on")
        self._put_at_start(racer)

    def _end_step(self, passed: bool) -> None:
        self._passed.append(passed)
        self._step, self._misses, self._hint = self._new_try(), 0, None

    def _new_try(self, counts: list[int] | None = None) -> Step | None:
        number = len(self._passed)
        return STEPS[number](counts) if number < len(STEPS) else None

    def _say(self, hint: LessonHint, ticks: int = _HINT_TICKS) -> None:
        self._hint, self._hint_ticks = hint, ticks

    def _put_at_start(self, racer: Racer) -> None:
        if self._step is not None:
            self._put(racer, self._step.start)

    def _put(self, racer: Racer, distance: float) -> None:
        racer.put_down(distance, 0.0)
        racer.hold_ticks = _HOLD_TICKS
        self._trouble = None
