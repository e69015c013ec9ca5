"""Cars that touch push each other apart, the lighter giving way more."""

from typing import Final

from racing_core.disc import bounce_apart, touching
from racing_core.maths import to_ticks
from racing_core.race.events import Event, EventKind
from racing_core.race.racer import Racer

_BOUNCE: Final = 0.35
_BUMP_SPEED: Final = 50.0
_SKID_SECOND_SPEED: Final = 300.0
_LONGEST_SKID: Final = 0.5
_HARMLESS_SPEED: Final = 100.0
_WRECKING_SPEED: Final = 1600.0  # the total, over all impacts, that does full damage


def collide_cars(racers: list[Racer], shunts: bool, events: list[Event]) -> None:
    """Pairs are taken in grid order: any other order would give different results."""
    for first in racers:
        if not first.solid():
            continue
        for row in range(first.row + 1, len(racers)):
            second = racers[row]
            a, b = first.car, second.car
            if touching(a, b) and second.solid():
                if shunts:
                    closing = _shunt(first, second)
                else:
                    closing = bounce_apart(a, b, b.mass / (a.mass + b.mass), _BOUNCE)
                if closing > _BUMP_SPEED:
                    events.append(Event(EventKind.BUMP, first.row, closing, second.row))


def apply_damage(racers: list[Racer], events: list[Event]) -> None:
    """Damage from this step's hits and bumps."""
    for event in events:
        if event.kind is EventKind.HIT or event.kind is EventKind.BUMP:
            for row in (event.racer, event.other):
                if row is not None:
                    damage_done = max(event.value - _HARMLESS_SPEED, 0.0) / _WRECKING_SPEED
                    racers[row].damage = min(racers[row].damage + damage_done, 1.0)


def _shunt(first: Racer, second: Racer) -> float:
    """Weight counts twice over, and the car that gives way more skids for a moment."""
    a, b = first.car, second.car
    a_share = b.mass * b.mass / (a.mass * a.mass + b.mass * b.mass)
    closing = bounce_apart(a, b, a_share, _BOUNCE)
    lighter = first if a_share > 0.5 else second
    imbalance = abs(2.0 * a_share - 1.0)
    lighter.effects.skid(to_ticks(min(closing * imbalance / _SKID_SECOND_SPEED, _LONGEST_SKID)))
    return closing
