"""The `load` command, against a real server. No verdict here depends on the machine's speed."""

import json
import signal
from subprocess import PIPE

import httpx
import psutil
import pytest
from lxml import etree

from bench.serving import free_port
from tests.server.cli.running import (
    SHORT_TABLES,
    WITH_METRICS,
    metrics_of,
    read_url,
    run,
    run_in_process,
    serving,
    started,
)
from tests.waiting import eventually
from turbo_client.load.scenario import Scenario

LENIENT = ("--least-delivered", 0, "--longest-gap-ms", 100_000)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    flags = ("--no-address-limits", "--log-level", "error", "--tables", SHORT_TABLES)
    with serving(*flags, *WITH_METRICS, "--data-dir", tmp_path_factory.mktemp("load")) as url:
        yield url
        assert "tabletop_room_faults_total 0.0" in metrics_of(url)


def junit_counts(file):
    suite = etree.parse(file).find("testsuite")
    return int(suite.get("failures")), int(suite.get("errors"))


def test_a_run_passes_and_a_later_one_misses_its_baseline(url, tmp_path):
    load = ("load", url, "--rooms", 3, "--seconds", 2, "--churn", "--spectators", 1)
    load += ("--slow-readers", 1, *LENIENT, *WITH_METRICS, "--junit", tmp_path / "new/r.xml")
    passing = run(*load, "--processes", 2, "--json-file", tmp_path / "r.json", "--json")
    assert passing.returncode == 0, passing.stderr
    report = json.loads(passing.stdout)
    assert report == json.loads((tmp_path / "r.json").read_text())
    assert (report["ok"], report["errors"], report["table"]) == (True, {}, "breakfast")
    assert min(report["snapshots_per_second"], report["input_delay_p50_ms"]) > 0
    assert 17 < report["drivers_racing"] < 25  # the first process has only 16
    assert report["server"]["ticks_per_second"] > 0
    assert report["versions"]["server"]["version"] == report["versions"]["generator"]["version"]
    assert junit_counts(tmp_path / "new/r.xml") == (0, 0)

    report["steps"][0]["server"]["memory_mb"] = 1
    report["steps"][0] |= {"generator_cpu": 0, "generator_lateness_p99_ms": 0}
    (tmp_path / "r.json").write_text(json.dumps(report), "utf-16")
    failing = run(*load, "--baseline", tmp_path / "r.json", "--html", tmp_path / "r.html")
    assert failing.returncode == 1, failing.stderr
    for text in (failing.stderr, (tmp_path / "r.html").read_text()):
        assert "over 21 MB (the baseline had 1 MB)" in text
    assert junit_counts(tmp_path / "new/r.xml")[0] >= 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("{url} --table brekfast", "must be one of breakfast"),
        ("{url} --most-cpu-cores 1", "--metrics-token"),
        ("{url} --most-cpu-cores 1 --metrics-token wrong", "--metrics-token"),
        ("{url} --scenario evening --drivers 8", "--drivers is for --scenario steady"),
        ("{url} --baseline {folder}/none.json", "none.json: cannot be read"),
        ("{url} --baseline {folder}/kept --json-file {folder}/kept", "give each its own file"),
        ("{url} --html {folder}/kept/r.html", "cannot write"),
        ("{url} --json-file {folder}", "cannot write"),
        ("http://me:hunter2@127.0.0.1:{unused} --wait-seconds 0", "was not healthy"),
    ],
)
def test_a_run_that_cannot_be_made_is_an_error_with_reports(url, tmp_path, flags, cause):
    (tmp_path / "kept").write_text("kept")
    flags = flags.format(url=url, folder=tmp_path, unused=free_port()).split()
    done = run_in_process("load", *flags, "--json", "--junit", tmp_path / "r.xml")
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"], report["status"]) == (2, False, "error")
    assert cause in report["error"]
    assert junit_counts(tmp_path / "r.xml") == (0, 1)
    assert (tmp_path / "kept").read_text() == "kept"
    assert "hunter2" not in done.stdout + done.stderr


def test_a_server_that_stops_cleanly_in_a_ramps_last_step_is_a_miss(tmp_path, monkeypatch):
    def stop_at_two_rooms(second):
        if second.rooms == 2:
            server.terminate()

    monkeypatch.setattr("turbo_server.cli.load.print_progress", stop_at_two_rooms)
    monkeypatch.setattr("turbo_client.load.measurement._WARM_UP_SECONDS", 0)
    monkeypatch.setattr("turbo_client.load.turbo_room._FOLLOW_SECONDS", 1.5)
    with started("serve", "--port", 0, "--json", "--data-dir", tmp_path) as server:
        site = read_url(server).replace("://", "://me:hunter2@")
        httpx.get(f"{site}healthz", timeout=30).raise_for_status()
        flags = ("--rooms", 2, "--ramp", 1, "--drivers", 1, "--seconds", 2, "--wait-seconds", 0)
        done = run_in_process("load", site, *flags, *LENIENT, "--json", "--junit", tmp_path / "x")
    report = json.loads(done.stdout)
    assert (done.returncode, report["capacity"]) == (1, 1)
    assert report["steps"][1]["errors"] == {"a room was not found again": 2}
    assert "was not healthy" in report["missed"][-1]
    assert junit_counts(tmp_path / "x") == (1, 0)
    assert "hunter2" not in done.stdout + done.stderr


async def test_an_evenings_race_ends_and_is_saved(url):
    async with httpx.AsyncClient() as http:
        generator = Scenario.evening("oval", seed=3).generator(http, url, 0, 1)
        stats = generator.stats.current
        async with generator.running():
            await generator.grow_to(1)
            await eventually(lambda: stats.races_saved, seconds=90)
    assert (stats.races_finished, stats.races_saved, stats.errors) == (1, 1, {})
    assert stats.spectator_snapshots > 0


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=lambda each: each.name)
async def test_its_processes_end_with_it(url, stop):
    def sockets_of(process):
        return [each for each in process.net_connections() if each.raddr]

    flags = ("--rooms", 2, "--processes", 2, "--seconds", 60, "--json", *WITH_METRICS)
    with started("load", url, *flags, stderr=PIPE) as load:
        parent = psutil.Process(load.pid)
        await eventually(lambda: any(map(sockets_of, parent.children())))
        children = parent.children()
        load.send_signal(stop)
        printed, _ = load.communicate(timeout=30)  # the children hold these pipes too
    await eventually(lambda: not any(map(is_alive, children)))
    if stop == signal.SIGTERM:
        assert (load.returncode, json.loads(printed)["status"]) == (2, "error")


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
