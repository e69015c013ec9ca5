"""The shared view: whom it follows, and what becomes of a car that it leaves behind.

Being left behind decides the game, so the view is worked out in the step, and not by each client.
"""

from typing import Final

from racing_core.car import CAR_LENGTH, Car
from racing_core.encoding.state_visitor import StateVisitor
from racing_core.maths import DT, clamp, nearest
from racing_core.race.events import Event, EventKind
from racing_core.race.racer import Racer
from racing_core.race.rules.placing import Placer
from racing_core.race.rules.timing import USUAL_SPEED
from racing_core.race.rules.widening import Stretch, allowed_widening
from racing_core.setup import ViewRules

# Seconds of travel that the view runs ahead. It is wider than it is tall, so it runs further
# ahead sideways; that leaves about the same room behind the leader in every direction.
_AHEAD_X_SECONDS: Final = 0.46
_AHEAD_Y_SECONDS: Final = 0.28
_MOST_AHEAD_SHARE: Final = 0.55
_EASING_SHARE: Final = 1.0 / 32.0
_WARNING_BAND: Final = 80.0

_ABANDONED_TICKS: Final = 600

_CARRY_TICKS: Final = 72
_LONGEST_CARRY_TICKS: Final = 300
_CARRY_GAP: Final = 1.3 * CAR_LENGTH
_RELEASE_SHARE: Final = 0.85


class View:
    """The rectangle of the table that everyone sees."""

    def __init__(self, rules: ViewRules, car: Car, row: int) -> None:
        self._full_half_w: float = rules.half_w
        self._full_half_h: float = rules.half_h
        self.half_w: float = rules.half_w
        self.half_h: float = rules.half_h
        self.eliminates: bool = rules.out == "eliminate"
        self.x = car.x
        self.y = car.y
        self.followed = row

    def follow(self, car: Car, row: int) -> None:
        """Keep pace with the car, and ease out whatever gap is left.

        So the car never outruns the view, and a change of leader slides it without a jump.
        """
        most_x = _MOST_AHEAD_SHARE * self.half_w
        most_y = _MOST_AHEAD_SHARE * self.half_h
        self.followed = row
        self.x += car.vx * DT
        self.y += car.vy * DT
        self.x += (
            car.x + clamp(car.vx * _AHEAD_X_SECONDS, -most_x, most_x) - self.x
        ) * _EASING_SHARE
        self.y += (
            car.y + clamp(car.vy * _AHEAD_Y_SECONDS, -most_y, most_y) - self.y
        ) * _EASING_SHARE

    def scale_to(self, share: float) -> None:
        self.half_w = share * self._full_half_w
        self.half_h = share * self._full_half_h

    def cut_to(self, car: Car) -> None:
        self.x = car.x
        self.y = car.y

    def margin_around(self, car: Car) -> float:
        """How far the car's middle is inside the boundary."""
        return min(self.half_w - abs(car.x - self.x), self.half_h - abs(car.y - self.y))

    def has_lost(self, car: Car) -> bool:
        return self.margin_around(car) < -car.radius

    def is_losing(self, car: Car) -> bool:
        return self.margin_around(car) < _WARNING_BAND * self.half_w / self._full_half_w

    def visit_state(self, visitor: StateVisitor) -> None:
        self.x = visitor.real("x", self.x)
        self.y = visitor.real("y", self.y)
        self.followed = visitor.whole("followed", self.followed)


class WideningFrame:
    """Fits a view round the leading car's own view, and round the other cars as far as it may."""

    def __init__(self, rules: ViewRules, view: View, racers: list[Racer]) -> None:
        self.leaders_view = View(rules, racers[view.followed].car, view.followed)
        self._view = view
        self._across = Stretch(rules.half_w)
        self._down = Stretch(rules.half_h)
        self._widest: float = rules.widest
        self._carries = [0 for _ in racers]  # by grid row
        self._ticks_without_pedal = [0 for _ in racers]

    def note_carry(self, racer: Racer) -> None:
        if self._is_driven(racer):
            self._carries[racer.row] += 1

    def fit(self, racers: list[Racer]) -> None:
        middle = self.leaders_view
        left = right = top = bottom = 0.0
        carries = 0
        for racer in racers:
            carries = max(carries, self._carries[racer.row])
            pedals = racer.controls.throttle > 0.0 or racer.controls.brake > 0.0
            rested = self._ticks_without_pedal[racer.row] + 1
            self._ticks_without_pedal[racer.row] = 0 if pedals else rested
            if self._is_driven(racer) and not racer.finished:
                x, y = racer.car.x - middle.x, racer.car.y - middle.y
                left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
        widest = allowed_widening(self._widest, carries)
        self._across.cover(left, right, widest)
        self._down.cover(top, bottom, widest)
        self._place_view()

    def visit_state(self, visitor: StateVisitor) -> None:
        self.leaders_view.visit_state(visitor)
        self._across.visit_state(visitor.section("across"))
        self._down.visit_state(visitor.section("down"))
        for row in range(len(self._carries)):
            self._carries[row] = visitor.whole(f"carries {row}", self._carries[row])
            rested = self._ticks_without_pedal[row]
            self._ticks_without_pedal[row] = visitor.whole(f"without_pedal {row}", rested)
        self._place_view()

    def _is_driven(self, racer: Racer) -> bool:
        """Someone who has put their phone down must not shrink the picture for the rest."""
        return self._ticks_without_pedal[racer.row] < _ABANDONED_TICKS

    def _place_view(self) -> None:
        view, middle = self._view, self.leaders_view
        view.followed = middle.followed
        view.x = middle.x + self._across.shift()
        view.y = middle.y + self._down.shift()
        view.scale_to(max(self._across.share(), self._down.share()))


def _followable(rules: ViewRules, racers: list[Racer], people: list[Racer]) -> list[Racer]:
    return people if people and rules.follow == "humans" else racers


class ViewEnforcer:
    """Moves the view, and puts out or carries forward each car that drops out of it."""

    def __init__(self, rules: ViewRules, racers: list[Racer], placer: Placer) -> None:
        followable = _followable(rules, racers, [racer for racer in racers if racer.human])
        self.view = View(rules, followable[0].car, followable[0].row)
        self._rules = rules
        self._racers = racers
        self._followable = followable
        self._at_risk = racers if rules.out == "eliminate" else followable
        self._placer = placer
        self._carry_penalty: float = rules.carry_penalty
        self._frame = WideningFrame(rules, self.view, racers) if rules.widens else None

    def set_people(self, people: list[Racer]) -> None:
        self._followable = _followable(self._rules, self._racers, people)
        self._at_risk = self._racers if self.view.eliminates else self._followable

    def followed(self) -> Racer:
        return self._racers[self.view.followed]

    def move_view(self, snap: bool) -> None:
        """Follow the leading car that is under way, so that a falling car is not followed."""
        subject = self.followed()
        found = False
        for racer in self._followable:
            if not racer.under_way():
                continue
            if not found or racer.progress.distance > subject.progress.distance:
                subject = racer
                found = True
        view = self.view if self._frame is None else self._frame.leaders_view
        view.follow(subject.car, subject.row)
        if snap:
            view.cut_to(subject.car)
        if self._frame is not None:
            self._frame.fit(self._at_risk)

    def enforce(self, events: list[Event]) -> None:
        behind = 1.0
        for racer in self._at_risk:
            if racer.carried_ticks > 0:
                behind += 1.0
                self._carry(racer, behind * _CARRY_GAP)
            elif self._trails(racer) and self.view.has_lost(racer.car):
                if self.view.eliminates:
                    racer.out = True
                    racer.car.stop()
                    events.append(Event(EventKind.OUT, racer.row))
                elif racer.fall_ticks == 0:
                    behind += 1.0
                    penalty = self._penalty_for(racer)
                    racer.put_down(racer.progress.distance, 0.0)
                    self._carry(racer, behind * _CARRY_GAP)
                    self._penalise(racer, penalty)
                    events.append(Event(EventKind.CATCH_UP, racer.row, penalty))

    def warns(self, racer: Racer) -> bool:
        return racer in self._at_risk and self._trails(racer) and self.view.is_losing(racer.car)

    def visit_state(self, visitor: StateVisitor) -> None:
        if self._frame is None:
            self.view.visit_state(visitor)
        else:
            self._frame.visit_state(visitor)

    def _penalty_for(self, racer: Racer) -> float:
        """A wide view can carry a car a long way, which must not beat driving there."""
        if self._frame is None or self._carry_penalty == 0.0:
            return self._carry_penalty
        seconds = (self.followed().progress.distance - racer.progress.distance) / USUAL_SPEED
        return self._carry_penalty + float(nearest(seconds))

    def _penalise(self, racer: Racer, penalty: float) -> None:
        racer.penalty += penalty
        if self._frame is not None:
            self._frame.note_carry(racer)
        lap = float(len(racer.crossings))
        if self._carry_penalty > 0.0 and lap not in racer.carried_laps:
            racer.carried_laps.append(lap)

    def _trails(self, racer: Racer) -> bool:
        followed = self.followed()
        if racer is followed or racer.out or racer.finished:
            return False
        return racer.progress.distance <= followed.progress.distance

    def _carry(self, racer: Racer, gap: float) -> None:
        """Hold the car just behind the followed one. Left standing, it would be lost again."""
        followed = self.followed()
        distance = followed.progress.distance - gap
        way = racer.roads.way_at(followed.progress.way, distance)
        room = max(way.track.half_width_at(way.along_at(distance)) - racer.car.radius, 0.0)
        speed = min(max(followed.car.forward(), 0.0), racer.car.top_speed)
        racer.move_to(distance, clamp(followed.progress.lateral, -room, room), way)
        racer.carried_ticks += 1
        racer.hold_ticks = max(_CARRY_TICKS - racer.carried_ticks, 1)
        giving_up = racer.carried_ticks >= _LONGEST_CARRY_TICKS or not followed.under_way()
        if racer.carried_ticks >= _CARRY_TICKS and self._placer.find_landing(racer):
            racer.carried_ticks = racer.hold_ticks = 0
            speed *= _RELEASE_SHARE
        elif giving_up and self._placer.can_search():
            self._placer.put_back(racer, racer.progress.distance)
            speed = 0.0
        racer.car.vx = racer.car.nose_x * speed
        racer.car.vy = racer.car.nose_y * speed
