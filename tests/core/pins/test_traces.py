"""A trace holds just what the digests hash, and two of them differ at the last bit."""

import hashlib
import math
import struct
from dataclasses import replace

import pytest

from racing_core.pins.comparison import first_divergence
from racing_core.pins.dump import reading_dump, writing_dump
from racing_core.pins.scenarios import SCENARIOS, play
from racing_core.pins.trace import Trace

BY_NAME = {scenario.name: scenario for scenario in SCENARIOS}


def traced(name, seconds, meddle=lambda race: None):
    trace = Trace()

    def observe(race):
        meddle(race)
        trace.record(race)

    race = play(replace(BY_NAME[name], seconds=seconds), observe).race
    return trace, race


@pytest.mark.parametrize("name", BY_NAME)
def test_every_hashed_value_has_a_name_and_the_right_one(name):
    trace, race = traced(name, 0)
    assert hashlib.blake2b(trace.frames[0], digest_size=16).hexdigest() == race.digest()
    state = trace.state_at(0)  # which fails if a name is used twice
    for racer in race.world.racers:
        assert state[f"racer {racer.row}/y"] == racer.car.y
    for index, body in enumerate(race.world.bodies.all if race.world.bodies else []):
        assert state[f"bodies/body {index}/y"] == body.y


def one_bit_of_heading(world):
    world.racers[1].car.heading = math.nextafter(world.racers[1].car.heading, math.inf)


MEDDLING = {
    (1, None, "heading"): one_bit_of_heading,
    (None, 3, "vx"): lambda world: setattr(world.bodies.all[3], "vx", -0.0),
    (2, None, "crossings.length"): lambda world: world.racers[2].crossings.append(1.0),
    (3, None, "tow"): lambda world: setattr(world.racers[3].effects, "tow", math.nan),
    (2, None, "points"): lambda world: world.duel.points.__setitem__(2, 1),
    (None, None, "duel.round"): lambda world: setattr(world.duel, "round", 7),
}


@pytest.mark.parametrize("expected", MEDDLING, ids=lambda expected: expected[2])
def test_one_changed_value_is_named_and_nothing_else(expected):
    ours, _ = traced("party-duel", 1)
    theirs, _ = traced("party-duel", 1, lambda r: r.tick == 120 and MEDDLING[expected](r.world))
    divergence = first_divergence(ours, theirs)
    first, *others = divergence.fields
    assert (divergence.tick, (first.car, first.body, first.field)) == (120, expected)
    added = [("crossings[0]", None, 1.0)] if first.field == "crossings.length" else []
    assert [(each.field, each.here, each.there) for each in others] == added


def test_a_build_with_another_field_is_not_misread():
    ours, _ = traced("pit-stop", 0)
    with pytest.raises(ValueError, match="only one has the field 'fuel'"):
        first_divergence(ours, replace(ours, fields={"fuel": "real", **ours.fields}))


def test_a_dump_gives_back_every_bit(tmp_path):
    awkward = [[0.0, -0.0], [math.nan, -math.inf, 5e-324], [1.0], [-1e308, 1e308, 0.1]]
    trace = Trace(frames=[struct.pack(f"<{len(values)}d", *values) for values in awkward])
    with writing_dump(tmp_path / "dump", {"host": "one"}) as dump:
        dump.add("awkward", trace)
    with reading_dump(tmp_path / "dump") as dump:
        assert (dump.machine, dump.trace("awkward")) == ({"host": "one"}, trace)
