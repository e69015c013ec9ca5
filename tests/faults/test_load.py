"""The `load` command, against a real server."""

import json

from tests.server.cli.running import WITH_METRICS, metrics_of, run, serving


def test_load_measures_a_server_and_fails_on_a_missed_threshold(tmp_path):
    load = ("--rooms", 2, "--seconds", 2, "--churn", "--spectators", 1, "--slow-readers", 1)
    lenient = ("--least-delivered", 0.5, "--longest-gap-ms", 1000, "--html", tmp_path / "r.html")
    impossible = ("--rooms", 3, "--ramp", 1, "--seconds", 1, "--longest-gap-ms", 1)
    with serving("--no-address-limits", "--log-level", "error", *WITH_METRICS) as url:
        passing = run("load", url, *load, *lenient, *WITH_METRICS, "--json")
        failing = run("load", url, *impossible, "--json")
        assert "tabletop_room_faults_total 0.0" in metrics_of(url)

    assert passing.returncode == 0, passing.stderr
    report = json.loads(passing.stdout)
    assert (report["ok"], report["errors"]) == (True, {})
    assert min(report["snapshots_per_second"], report["input_delay_p50_ms"]) > 0
    assert report["server"]["ticks_per_second"] > 0
    assert "<svg" in (tmp_path / "r.html").read_text()

    assert (failing.returncode, json.loads(failing.stdout)["capacity"]) == (1, 0)
    assert "over 1 ms" in failing.stderr
    assert ["--metrics-token" in each.stderr for each in (passing, failing)] == [False, True]
