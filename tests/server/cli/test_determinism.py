"""The `determinism` command's reports, and what it says of a file that it cannot use."""

import json
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from racing_core.pins import check
from racing_core.pins.scripted_driver import ScriptedDriver
from tests.server.cli.running import run_in_process

SHORTEST = ("--scenario", "pit-stop")


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    file = tmp_path_factory.mktemp("dumps") / "new folder" / "good.dump"
    assert run_in_process("determinism", *SHORTEST, "--dump", file).returncode == 0
    return file


def reports(folder, *flags):
    """The exit code, the JSON, and the JUnit file's suite."""
    done = run_in_process("determinism", *flags, "--json", "--junit", folder / "junit.xml")
    return (
        done.returncode,
        json.loads(done.stdout),
        ElementTree.parse(folder / "junit.xml").find("*"),
    )


def test_a_machine_agrees_with_its_own_dump(dump, tmp_path):
    code, report, suite = reports(tmp_path, *SHORTEST, "--against", dump)
    assert (code, report["ok"], list(report["scenarios"])) == (0, True, ["pit-stop"])
    expected = {"system": report["system"], "compared": ["pit-stop"], "differences": {}}
    assert report["against"] == expected
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["1", "0", "0"]


def test_a_misspelt_scenario_lists_the_real_ones(tmp_path):
    code, report, suite = reports(tmp_path, "--scenario", "pitstop")
    assert (code, report["status"], suite.get("errors")) == (2, "error", "1")
    assert "pit-stop, sprint" in report["message"]


def test_a_scenario_that_the_dump_lacks_cannot_be_compared(dump):
    done = run_in_process("determinism", "--scenario", "sprint", "--against", dump)
    assert (done.returncode, "does not have sprint; it has: pit-stop" in done.stderr) == (2, True)


def test_the_other_machines_dump_is_not_written_over(dump):
    before = dump.read_bytes()
    assert run_in_process("determinism", "--dump", dump, "--against", dump).returncode == 2
    assert dump.read_bytes() == before


def test_without_a_dump_a_mismatch_gives_its_span_and_the_next_step(monkeypatch, tmp_path):
    monkeypatch.setattr(check, "pinned", lambda: {"pit-stop": {"600": "another"}})
    code, report, suite = reports(tmp_path, *SHORTEST)
    assert (code, report["differences"], suite.get("failures")) == (1, {"pit-stop": 600}, "1")
    assert "between tick 1 and tick 600" in report["message"]
    assert "determinism --scenario pit-stop --against good.dump" in report["message"]


def test_a_race_that_raises_is_an_error_and_is_dumped_as_far_as_it_went(monkeypatch, tmp_path):
    drive, file = ScriptedDriver.drive, tmp_path / "short.dump"
    with monkeypatch.context() as patch:
        patch.setattr(ScriptedDriver, "drive", lambda s, r: drive(s, r) if r.tick < 99 else 1 / 0)
        code, report, suite = reports(tmp_path, *SHORTEST, "--dump", file)
    assert (code, suite.get("errors"), "ZeroDivisionError" in report["message"]) == (2, "1", True)
    code, report, _ = reports(tmp_path, *SHORTEST, "--against", file)
    assert (code, "at tick 99 in the dump" in report["message"]) == (2, True)


def zipped(members, compression=ZIP_DEFLATED):
    with ZipFile(data := BytesIO(), "w", compression) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return data.getvalue()


def members_of(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_keys(data, member, **changes):
    members = members_of(data)
    return zipped(members | {member: json.dumps(json.loads(members[member]) | changes)})


def with_a_flipped_bit(data):
    place = data.index(b"pit-stop.frames") + 2000
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


UNUSABLE = {
    "is not a dump": lambda data: b'{"ok": true}',
    "make one with": lambda data: b"",
    "cut short": lambda data: data[:-30],
    "if it holds one, unpack it": lambda data: zipped({"good.dump": data}),
    "pit-stop.frames cannot be read": with_a_flipped_bit,
    "in format 2; this version reads 1": lambda data: zipped({"dump.json": '{"format": 2}'}),
    "from physics 0": lambda data: with_keys(data, "dump.json", physics=0),
    "none of this release's": lambda data: with_keys(data, "dump.json", scenarios=["moon"]),
    "dump.json.machine": lambda data: with_keys(data, "dump.json", machine=3),
    "not of the size": lambda data: with_keys(data, "pit-stop.json", counts=[10**12]),
    "same fields": lambda data: with_keys(data, "pit-stop.json", fields={"tick": "whole"}),
    "over 2 MiB": lambda data: zipped({"dump.json": " " * 3_000_000}),
    "not compressed with deflate": lambda data: zipped(members_of(data), ZIP_BZIP2),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_an_unusable_dump_is_never_taken_for_a_difference(cause, dump, tmp_path):
    file = tmp_path / "bad.dump"
    file.write_bytes(UNUSABLE[cause](dump.read_bytes()))
    code, report, suite = reports(tmp_path, *SHORTEST, "--against", file)
    assert (code, report["ok"], suite.get("errors")) == (2, False, "1")
    assert cause in report["message"]
