"""Making, verifying and loading replays, and finding record laps in them."""

import gzip
import json
import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from racing_core import Ghost, Race, Replay, ReplayError, verify
from racing_core.encoding.columns import Column
from racing_core.pins.scripted_driver import ScriptedDriver
from racing_core.race.recording.pose_recorder import clocks_of
from racing_core.replay.laps import clean_laps, ghost_of
from racing_core.tables import load_setup
from tests.core.driving import CLASSES, drive_by_key, finish, in_time

FIXTURES = Path(__file__).parents[2] / "fixtures"
TABLE_FILE = FIXTURES.parent / "tables" / "oval.json"
EIGHT = [*CLASSES, "scout", "brute"]


def recorded(table, **changes):
    race = Race(load_setup(table, **changes))
    race.record()
    return race


@cache
def rough_race():
    race = recorded("desk", field=CLASSES[:4], humans=range(4), laps=1, time_limit=40)
    driver = ScriptedDriver(3, 0.3)
    while race.phase != "finished" and in_time(race):
        driver.drive(race)
        race.step()
    return race, Replay.of(race).save()


def test_a_rough_race_verifies_to_the_bit():
    race, data = rough_race()
    replay = Replay.load(data)
    assert {"bump", "fall", "respawn"} <= {kind for _, kind, _, _ in replay.data.events}
    assert verify(replay).ok
    assert replay.data.digests[-1] == race.digest()
    assert [r["place"] for r in replay.results] == [r.place for r in race.state().racers]
    assert replay.save() == data


def test_recorded_poses_give_the_same_file_as_running_the_race_again():
    race, data = rough_race()
    assert race.recording.poses
    assert Replay.from_log(race.world.setup, race.recording.log.since(), race.tick).save() == data


def test_what_happens_after_the_finish_is_not_in_the_replay():
    race = recorded("slip-circuit", field=["scout", "dart"], laps=1)
    finish(race)
    data = Replay.of(race).save()
    race.advance(2)
    assert Replay.of(race).save() == data


def test_a_race_too_long_to_record_poses_still_verifies():
    race = recorded("slip-circuit", field=["scout"], laps=99, time_limit=181)
    race.advance(190)
    assert (race.phase, race.recording.poses) == ("finished", None)
    assert verify(Replay.of(race)).ok


def test_a_duel_verifies():
    race = recorded("pool", field=["scout", "dart"], duel={"target": 2, "round_limit": 5})
    finish(race)
    replay = Replay.load(Replay.of(race).save())
    assert verify(replay).ok
    assert replay.data.rounds[-1][1]["champion"] == race.state().duel.champion


def forge_one_drive(replay):
    drives = replay.drives[1]
    drives.words[next(n for n, tick in enumerate(drives.ticks) if tick > 420)] ^= 1


def forge_one_pose(replay):
    tape, forged = replay.data.tapes[2], Column(2)
    forged.extend([x + (frame == 99) for frame, x in enumerate(tape.column("x"))])
    tape.columns[0] = forged


FORGERIES = {
    "digest at tick 600": forge_one_drive,
    "results": lambda replay: replay.results[0].update(finish_time=9.0),
    "tape for grid row 2": forge_one_pose,
    "events": lambda replay: replay.data.events.pop(),
    "length": lambda replay: replay.data.digests.append("0"),
}


@pytest.mark.parametrize("what", FORGERIES)
def test_changing_one_thing_fails_and_is_named(what):
    replay = Replay.load(rough_race()[1])
    FORGERIES[what](replay)
    verdict = verify(Replay.load(replay.save()))
    assert verdict.status == "differs"
    assert verdict.message.endswith(what)


def clues_after(forgery):
    replay = Replay.load(rough_race()[1])
    forgery(replay)
    return verify(Replay.load(replay.save())).clues


def test_a_forged_pose_is_named_by_tick_car_and_quantity():
    x = Replay.load(rough_race()[1]).data.tapes[2].column("x")[99] / 16
    (clue,) = clues_after(forge_one_pose)
    assert (clue.tick, clue.car, clue.field) == (396, 2, "x")
    assert clue.message == (
        f"tape at tick 396: car 2 (dart), x is {x + 1 / 16} in the file, and {x} here"
    )


def test_a_forged_result_is_named_by_car_and_lap():
    row, result = next(
        (row, result)
        for row, result in enumerate(Replay.load(rough_race()[1]).results)
        if result["lap_times"]
    )
    (clue,) = clues_after(lambda replay: replay.results[row].update(lap_times=[1.0]))
    assert (clue.part, clue.car, clue.field) == ("results", row, "lap_times[0]")
    assert (clue.stored, clue.simulated) == (1.0, result["lap_times"][0])


def test_a_missing_event_is_named():
    event = Replay.load(rough_race()[1]).data.events[-1]
    (clue,) = clues_after(FORGERIES["events"])
    assert (clue.tick, clue.stored, clue.simulated) == (event[0], None, event)


def test_other_driving_is_placed_by_the_digests_and_named_by_the_tape():
    def weaken_one_car(replay):
        cars = [replace(c, engine=c.engine / 2) if c.id == "dart" else c for c in replay.setup.cars]
        replay.setup = replace(replay.setup, cars=tuple(cars))

    clues = clues_after(weaken_one_car)
    green = next(
        tick for tick, kind, *_ in Replay.load(rough_race()[1]).data.events if kind == "green"
    )
    assert (clues[0].part, clues[0].car) == ("tape", 2)
    assert green < clues[0].tick < green + 20
    (digests,) = [clue for clue in clues if clue.part == "digests"]
    assert digests.tick - 600 < clues[0].tick <= digests.tick
    assert f"between tick {digests.tick - 599} and tick {digests.tick}" in digests.message


def test_other_physics_is_not_called_a_forgery():
    verdict = verify(replace(Replay.load(rough_race()[1]), physics=0))
    assert (verdict.ok, verdict.status) == (False, "other_physics")


def replay_file(contents):
    return b"TTRP\x01" + zlib.compress(contents)


def with_header(change):
    contents = zlib.decompress(rough_race()[1][5:])
    end = 4 + int.from_bytes(contents[:4], "little")
    header = json.loads(contents[4:end])
    change(header)
    text = json.dumps(header).encode()
    return replay_file(len(text).to_bytes(4, "little") + text + contents[end:])


def following_no_car(replay):
    replay.data.clocks[clocks_of(replay.setup).index("followed")][7] = 4
    return replay


BROKEN = {
    "not a replay": lambda data: b"<html>",
    "must begin": lambda data: b"x" + data,
    "is empty": lambda data: b"",
    "cut short": lambda data: data[:-900],
    "damaged: it does not decompress": lambda data: data[:-1] + bytes([data[-1] ^ 1]),
    "follow its end": lambda data: data + b"\n",
    "format 7": lambda data: data[:4] + b"\x07" + data[5:],
    "over 24 MiB": lambda data: data + bytes(26_000_000),
    "expands to over": lambda data: replay_file(bytes(60_000_000)),
    "header cannot be read": lambda data: replay_file(b"\xff\xff\x01\0" + b"[" * 100_000),
    "1 to 432000 ticks": lambda data: with_header(lambda header: header.update(ticks=10**12)),
    "would fit": lambda data: with_header(lambda header: header.update(ticks=400_000)),
    "this is a ghost": lambda data: (FIXTURES / "format-1.ghost").read_bytes(),
    "this is a saved race": lambda data: rough_race()[0].save(),
    "this is a table file": lambda data: b"\xef\xbb\xbf" + TABLE_FILE.read_bytes(),
    "this is an archive": gzip.compress,
    "ticks must be of type int": lambda data: with_header(lambda header: header.update(ticks=True)),
    r"events\[0\].car is 4; it must be null or a whole number from 0 to 3": lambda data: (
        with_header(lambda header: header.update(events=[[1, "lap", 4, 0]]))
    ),
    r"events\[1\] is earlier": lambda data: with_header(
        lambda header: header.update(events=[[2, "lap", 0, 0], [1, "lap", 0, 0]])
    ),
    "it must be a list of 4": lambda data: with_header(lambda header: header["results"].pop()),
    "finish_time is nan": lambda data: with_header(
        lambda header: header["results"][0].update(finish_time=float("nan"))
    ),
    "the tape's followed is 4": lambda data: following_no_car(Replay.load(data)).save(),
    "'setup' is missing": lambda data: with_header(lambda header: header.pop("setup")),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_replay_is_refused_with_the_cause(cause):
    with pytest.raises(ReplayError, match=cause):
        Replay.load(BROKEN[cause](rough_race()[1]))


@given(st.integers(0, 30_000), st.binary(min_size=1, max_size=4))
def test_damage_under_a_good_checksum_is_refused_or_read_but_never_a_crash(place, noise):
    contents = zlib.decompress(rough_race()[1][5:])
    data = replay_file(contents[:place] + noise + contents[place + len(noise) :])
    try:
        outcome = Replay.load(data).ticks
    except ReplayError as error:
        outcome = str(error)
    assert outcome


@pytest.mark.parametrize(("humans", "most"), [(range(8), 150_000), ([], 300_000)])
def test_two_minutes_of_eight_cars_are_small(humans, most):
    race = recorded("breakfast", field=EIGHT, humans=humans, advise=0.8, laps=99)
    drive_by_key(race, lambda state: state.tick >= 120 * 120)
    size = len(Replay.of(race).save())
    assert size < most


def test_only_laps_with_no_bot_and_no_break_are_clean():
    race = recorded("slip-circuit", field=["scout"], humans=[0], advise=0.8, laps=4)
    drive_by_key(race, lambda state: state.time > 30)
    race.auto(True)
    race.step()
    race.auto(False)
    drive_by_key(race, lambda state: state.phase == "finished")
    replay = Replay.of(race)
    laps = list(clean_laps(replay, 0))
    assert [lap.number for lap in laps] == [0, 2, 3]
    assert [lap.number for lap in clean_laps(replay, 0, [laps[1].first_tick + 5])] == [0, 3]
    ghost = ghost_of(replay, laps[2])
    for time in (0, ghost.lap_time):
        along = race.track.locate(ghost.pose(time).x, ghost.pose(time).y)[0]
        assert min(along, race.track.length - along) < 0.5


def test_a_lap_on_which_the_view_carried_the_car_is_not_clean():
    view = {"follow": "leader", "out": "catch_up"}
    race = recorded(
        "slip-circuit", field=["dart", "scout"], humans=[1], laps=1, view=view, advise=1
    )
    assert "catch_up" in [event.kind for event in race.advance(12)]
    drive_by_key(race, lambda state: state.phase == "finished")
    assert race.state().racers[1].lap == 1
    assert not list(clean_laps(Replay.of(race), 1))


def test_format_1_files_still_open():
    replay = Replay.load((FIXTURES / "format-1.replay").read_bytes())
    assert [result["name"] for result in replay.results] == ["Ada", "Crumb"]
    assert verify(replay).ok
    assert verify(Replay.load(replay.save())).ok
    ghost = Ghost.load((FIXTURES / "format-1.ghost").read_bytes())
    assert ghost.lap_time == min(replay.results[0]["lap_times"])
