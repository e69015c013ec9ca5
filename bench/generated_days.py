"""Generates the tables of 365 days in a row, checks and races each, and compares their roads.

Run with: python -m bench.generated_days [--days N] [--first DATE]. It exits non-zero if any check
fails. These races are not the generator's own: they are whole races, with the game's present cars.
"""

import argparse
import hashlib
import sys
import time
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from statistics import median
from typing import Any

import racing_core
from bench.road_likeness import ALIKE_DEGREES, Shape, closest_pair, shape_of
from racing_core import Race, Setup
from racing_core.setup import MAX_CARS
from racing_core.tables import check_source, load_setup, shipped_tables
from racing_core.tables.generating import EDITION, generate_table, seed_of_day, table_digest
from racing_core.tables.generating.proof import race_faults
from racing_core.track.roads import roads_of
from turbo_protocol.modes import MODES
from turbo_server.rooms.racing.race_setup import rule_keys

MOST_SECONDS = 10.0
SKILLS = (0.2, 0.6, 1.0)
STALL_ALONE_SECONDS = 3.0
STALL_IN_A_PACK_SECONDS = 10.0  # as for the shipped tables, in bench.crowds
RACE_SECONDS = 300


def table_problems(table: dict[str, Any], seed: int) -> Iterator[str]:
    report = check_source(table)
    yield from (problem.message for problem in report.problems)
    if any(route.cars < MAX_CARS for route in report.routes):
        yield f"its grid does not hold {MAX_CARS} cars"
    classes = [spec.id for spec in load_setup(table).cars]

    def race(extras: bool, **changes: object) -> Race:
        rules = rule_keys(MODES["race"], moving=extras, items=extras)
        return Race(load_setup(table, **rules, **changes, countdown=0, time_limit=RACE_SECONDS))

    for skill in SKILLS:
        alone = race(False, field=classes, skills=[skill] * len(classes), no_contact=True)
        yield from (f"skill {skill}: {each}" for each in race_faults(alone, STALL_ALONE_SECONDS))
    skills = [SKILLS[(seed + row) % len(SKILLS)] for row in range(len(classes))]
    pack = race(True, field=classes, skills=skills, seed=seed)
    yield from (f"with items: {each}" for each in race_faults(pack, STALL_IN_A_PACK_SECONDS))


def likeness_problems(roads: dict[str, Shape]) -> Iterator[str]:
    shipped = {name: _shape(load_setup(name)) for name in shipped_tables()}
    print("The closest shipped roads: {1} and {2}, {0:.1f} degrees".format(*closest_pair(shipped)))
    apart, one, other = closest_pair(roads | shipped)
    print(f"The closest of all: {one} and {other}, {apart:.1f} degrees")
    if apart < ALIKE_DEGREES:
        yield f"{one} and {other} are alike: under {ALIKE_DEGREES:g} degrees apart"


def _shape(setup: Setup) -> Shape:
    return shape_of(roads_of(setup.route).track)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--first", type=date.fromisoformat, default=date(2027, 1, 1))
    parser.add_argument("--no-races", action="store_true", help="for timing an interpreted core")
    options = parser.parse_args()
    problems, seconds, roads, titles = list[str](), [], {}, Counter[str]()
    digest = hashlib.sha256()
    for day in (options.first + timedelta(days) for days in range(options.days)):
        began, seed = time.process_time(), seed_of_day(day)
        table = generate_table(seed)
        seconds.append(time.process_time() - began)
        found = [] if options.no_races else list(table_problems(table, seed))
        found += [f"it took {seconds[-1]:.1f} s"] * (seconds[-1] >= MOST_SECONDS)
        print(f"{day} {seconds[-1]:4.1f} s  {table['title']}", *found, sep="; ", flush=True)
        problems += [f"{day}: {each}" for each in found]
        roads[str(day)] = _shape(load_setup(table))
        titles[table["title"]] += 1
        digest.update(table_digest(table).encode())
    core = "compiled" if racing_core.COMPILED else "interpreted"
    print(f"\nEdition {EDITION}, {core}: {options.days} days and {len(titles)} different titles")
    print(f"The digest of them all: {digest.hexdigest()[:32]}")
    print(f"CPU time for a table: median {median(seconds):.2f} s, most {max(seconds):.2f} s")
    problems += likeness_problems(roads)
    print("\n".join(problems) or "Every check held.")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
