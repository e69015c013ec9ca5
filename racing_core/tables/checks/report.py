"""A table's problems and figures, route by route."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from racing_core.car import Car
from racing_core.race.rules.placing import cars_that_fit
from racing_core.race.venue import Venue, venue_of
from racing_core.setup import Setup, SetupError
from racing_core.tables.checks import body_places, course_hazards, road_shape
from racing_core.tables.checks.bot_lap import drive_bot_lap
from racing_core.tables.checks.problem import Problem
from racing_core.tables.loading import load_setup

MOST_OF_A_KIND = 10
_DIFFICULTIES = ("gentle", "easy", "fair", "hard", "fierce")


@dataclass(frozen=True)
class RouteFacts:
    """The figures that describe one route."""

    name: str
    length: float
    open: bool
    difficulty: str
    bot_lap: float | None
    """A fair bot's time from a standing start, if it got round."""
    cars: int
    """How many its grid has room for."""


@dataclass(frozen=True)
class Report:
    """All that checking a table found."""

    setup: Setup | None
    """None if the table could not even be read."""
    problems: list[Problem]
    routes: list[RouteFacts]

    @property
    def ok(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)


def check_source(source: str | os.PathLike[str] | Mapping[str, Any]) -> Report:
    """For whatever `load_setup` takes. What it would raise is reported instead."""
    try:
        return check(load_setup(source))
    except SetupError as error:
        return Report(None, errors_in(error), [])


def check(setup: Setup) -> Report:
    problems, routes = [], []
    for route in setup.all_routes:
        try:
            found, facts = _check_route(setup.on(route))
            routes.append(facts)
        except SetupError as error:
            found = errors_in(error)
        named = f"route {route.name}: " if setup.routes else ""
        problems += [replace(p, route=route.name, message=named + p.message) for p in found]
    if len(routes) == len(setup.all_routes):
        problems += body_places.boxes_off_every_road(setup)
    return Report(setup, problems, routes)


def errors_in(error: SetupError) -> list[Problem]:
    problems = []
    for line in str(error).splitlines():
        place = re.search(r"\((-?\d+), (-?\d+)\)", line)
        x, y = map(float, place.groups()) if place else (None, None)
        problems.append(Problem("error", "form", line, x, y))
    return problems


def _check_route(setup: Setup) -> tuple[list[Problem], RouteFacts]:
    venue, problems = venue_of(setup), list[Problem]()
    for problem in _inspect(venue, setup):
        if (
            sum(p.kind == problem.kind and p.severity == problem.severity for p in problems)
            < MOST_OF_A_KIND
        ):
            problems.append(problem)
    track, lap = venue.roads.track, None
    if all(problem.severity != "error" for problem in problems):
        lap, more = drive_bot_lap(setup, track.length)
        problems += more
    difficulty = _difficulty(venue, setup)
    return problems, RouteFacts(
        setup.route.name, track.length, not track.closed, difficulty, lap, cars_that_fit(setup)
    )


def _inspect(venue: Venue, setup: Setup) -> Iterator[Problem]:
    radius = max(spec.radius for spec in setup.cars)
    for road_map, terrain in zip(venue.road_maps(), venue.terrains, strict=True):
        yield from road_shape.opened_bends(road_map.track, venue.roads.track)
        yield from road_shape.overlaps(road_map.track)
        if terrain:
            yield from course_hazards.off_the_table(terrain)
            yield from course_hazards.blockages(terrain, radius)
            yield from course_hazards.jumps(terrain, road_map, setup)
    if main := venue.terrains[0]:
        yield from course_hazards.grid(main, setup, radius)
    yield from body_places.misplaced_bodies(venue, setup, radius)


def route_difficulties(setup: Setup) -> list[str]:
    return [_difficulty(venue_of(setup.on(route)), setup) for route in setup.all_routes]


def _difficulty(venue: Venue, setup: Setup) -> str:
    """By how much of the road is hazardous, narrow, or too bent to take near top speed."""
    road_map, car = venue.road_maps()[0], Car(setup.cars[0])
    track, hazards = road_map.track, road_map.hazards
    sections = (
        [hazards.at(slot - track.lead) for slot in range(len(track.samples))] if hazards else []
    )
    hard_samples = (
        sum(bool(each.blocked or each.slow) for each in sections)
        + sum(speed < 0.9 * car.top_speed for speed in road_map.line().speeds(car))
        + sum(sample.half_width < 80 or sample.surface > 1 for sample in track.samples) / 2
    )
    return _DIFFICULTIES[min(int(hard_samples / len(track.samples) * 6), len(_DIFFICULTIES) - 1)]
