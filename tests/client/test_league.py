"""The `league` command, with real bots' processes."""

import csv
import json
import signal
from collections import Counter
from contextlib import closing
from itertools import combinations
from pathlib import Path

import psutil
import pytest

from racing_core import Replay, verify
from tests.server.cli.running import SHORT_TABLES, run_in_process, started
from tests.waiting import eventually
from turbo_client import example
from turbo_server.league.entrants import LeagueError
from turbo_server.league.results_folder import ResultsFolder
from turbo_server.league.schedule import rounds
from turbo_server.league.standings import Results
from turbo_server.results.replay_files import screening_of_file

GOOD = Path(example.__file__).read_text()
# It has chance, state in its module, and a set of strings, none of which may vary between runs.
FICKLE = (
    GOOD.replace("2.5 * bearing", "2.5 * bearing + wobble()")
    + """
import random
from sched import scheduler
own, seen = random.Random(), []
def wobble():
    seen.append(len(next(iter({"a", "bb", "ccc", "dddd"}))))
    return 0.2 * (random.random() - own.random()) + 0.02 * seen[len(seen) // 2]
"""
)
BROKEN = {
    "typo": ("def bot(sight)\n    pass", "typo.py, line 1: it has a syntax error"),
    "crash": ("def bot(sight):\n    1 / 0", "crash.py, line 2: it raised ZeroDivisionError"),
    "quits": ("import sys\ndef bot(sight): sys.exit()", "quits.py, line 2: it called sys.exit()"),
    "floods": ("def bot(sight):\n    while 1: print('x' * 999)", "line 2: it gave no answer"),
    "words": ("def bot(sight): return 'left'", "words.py, line 1: it returned 'left'"),
    "sleeps": ("import time\ntime.sleep(999)", "sleeps.py, line 2: it was still loading"),
    "hog": ("def bot(sight):\n    bytearray(1 << 33)", "hog.py, line 2: it took more than 1 GiB"),
    "slow": ("import time\ndef bot(sight): time.sleep(0.15)", "slow.py: it is too slow"),
    "empty": ("", "empty.py: it has no function named bot"),
}


def folder_of(path, sources):
    path.mkdir()
    for name, source in sources.items():
        (path / f"{name}.py").write_bytes(source.encode())
    return path


def arguments(folder, *flags):
    table = ["--table", SHORT_TABLES / "oval.json", "--laps", 1]
    return ["league", folder, *table, "--out", f"{folder}-out", "--json", *flags]


def league(folder, *flags):
    done = run_in_process(*arguments(folder, *flags))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_table_owes_nothing_to_names_line_endings_or_cores(tmp_path):
    sources = [GOOD, GOOD, FICKLE, GOOD.replace("850", "400"), BROKEN["crash"][0]]
    names = ["ada", "bob", "cy", "di", "ed"]
    others = ["zed", "sched", "random", "=1+1", "a"]
    saved_on_windows = ["\ufeff" + source.replace("\n", "\r\n") for source in sources]
    one = folder_of(tmp_path / "one", dict(zip(names, sources, strict=True)))
    two = folder_of(tmp_path / "two", dict(zip(others, saved_on_windows, strict=True)))
    first = league(one, "--cars", 2, "--processes", 1)
    second = league(two, "--cars", 2, "--processes", 2)

    def points(result, order):
        return [next(s["points"] for s in result["standings"] if s["name"] == n) for n in order]

    def times(result):
        return [[car["finish_time"] for car in race["results"]] for race in result["races"]]

    assert points(first, names) == points(second, others)
    assert times(first) == times(second)
    ada, bob, *_, ed = points(first, names)
    assert ada == bob > ed == 0
    assert [s["points"] for s in first["standings"]] == sorted(points(first, names), reverse=True)
    with (tmp_path / "two-out/standings.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["name"] for row in csv.DictReader(file)} == {*others, "'=1+1"} - {"=1+1"}
    for race in first["races"]:
        saved = (tmp_path / "one-out" / race["replay"]).read_bytes()
        shown = json.loads(screening_of_file(saved))  # as a server's viewer opens it
        assert [row for _, row in shown.get("forfeits", [])] == [
            r["row"] for r in race["results"] if r["forfeit"]
        ]
        replay = Replay.load(saved)
        assert verify(replay).ok
        assert {(r["name"], r["place"], "forfeited" in r) for r in replay.results} == {
            (r["name"], r["place"], bool(r["forfeit"])) for r in race["results"]
        }


def test_a_broken_bot_scores_nothing_and_is_told_why(tmp_path):
    sources = {name: source for name, (source, _) in BROKEN.items()} | {"good": GOOD}
    flags = ["--cars", 1, "--think-seconds", 0.3, "--load-seconds", 0.5]
    winner, *rest = league(folder_of(tmp_path / "bots", sources), *flags)["standings"]
    assert (winner["name"], winner["points"], len(rest)) == ("good", 10, len(BROKEN))
    for line in rest:
        assert line["points"] == 0
        assert BROKEN[line["name"]][1] in line["problems"][0]
    assert max(log.stat().st_size for log in (tmp_path / "bots-out/logs").iterdir()) < 21_000


@pytest.mark.parametrize(("bots", "cars"), [(1, 6), (2, 6), (6, 6), (7, 6), (20, 6), (45, 8)])
def test_every_bot_has_every_row_and_meets_the_others_about_equally(bots, cars):
    met = Counter(dict.fromkeys(combinations(range(bots), 2), 0))
    for grids in rounds(bots, [cars] * 3, seed=0):
        assert all(len(set(grid)) == min(bots, cars) for grid in grids)
        assert all(sorted(row) == list(range(bots)) for row in zip(*grids, strict=True))
        met.update(pair for grid in grids for pair in combinations(sorted(grid), 2))
    assert max(met.values(), default=0) - min(met.values(), default=0) <= 2


def test_a_folder_of_other_files_is_not_written_over(tmp_path):
    folder = folder_of(tmp_path / "bots", {"good": GOOD})
    page = folder_of(tmp_path / "bots-out", {}) / "index.html"
    page.write_text("mine")
    assert "not a league's" in run_in_process(*arguments(folder)).stderr
    assert page.read_text() == "mine"


@pytest.mark.parametrize("name", ["standings.csv", "logs/feedback.txt"])
def test_a_league_replaces_only_what_a_league_wrote(tmp_path, name):
    def write(title):
        with closing(ResultsFolder(tmp_path)) as folder:
            folder.finish(title, Results([], [], []), "")

    write("first")
    (tmp_path / "notes.txt").write_text("mine")
    write("second")
    (tmp_path / name).write_text("marks")
    with pytest.raises(LeagueError, match=Path(name).name):
        write("third")
    assert "second" in (tmp_path / "index.html").read_text()
    assert [(tmp_path / n).read_text() for n in ("notes.txt", name)] == ["mine", "marks"]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
async def test_no_process_outlives_the_command(tmp_path, ending):
    # A shell's background job ignores SIGINT, and so would the command that it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    begun = tmp_path / "begun"
    source = f"def bot(sight):\n    open({str(begun)!r}, 'w').close()\n    10 ** 10 ** 9"
    folder = folder_of(tmp_path / "bots", {"spins": source})
    with started(*arguments(folder, "--think-seconds", 100)) as command:
        await eventually(begun.exists)
        family = psutil.Process(command.pid).children(recursive=True)
        command.send_signal(ending)
        assert command.wait(30) != 0
    assert len(family) == 2
    await eventually(lambda: all(map(has_ended, family)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
