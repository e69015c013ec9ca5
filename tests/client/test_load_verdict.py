"""How a load test is judged and reported, on figures that are made up, so that nothing is timed."""

import json
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import msgpack
import pytest
from lxml import etree, html

from racing_core import SetupError
from turbo_client.load.client_stats import ClientStats, StatsCollector
from turbo_client.load.evening import TABLES, plan_party
from turbo_client.load.measurement import Figures
from turbo_client.load.scenario import Scenario
from turbo_client.load.server_metrics import MetricsSample, ServerFigures
from turbo_client.load.steering import Steering
from turbo_client.load.turbo_socket import TurboClient
from turbo_client.load.verdict.baseline import Baseline
from turbo_client.load.verdict.checks import Step
from turbo_client.load.verdict.html_report import html_report
from turbo_client.load.verdict.outcome import Outcome
from turbo_client.load.verdict.thresholds import Thresholds
from turbo_server.cli.load_reports import ReportFiles

# What `load --json` of release 74fbb79 printed, with `--rooms 2 --seconds 5`.
FORMAT_1 = Path(__file__).parents[1] / "fixtures/load-format-1.json"
STEADY = Scenario.steady()
SERVER = ServerFigures(0.1, 150, 125, 120, 0, tick_lateness_p99_ms=4)
CALM = Figures(
    rooms=10,
    seconds=1,
    snapshots_per_second=60,
    total_snapshots_per_second=4800,
    gap_p50_ms=17,
    gap_p99_ms=20,
    input_delay_p50_ms=9,
    input_delay_p99_ms=18,
    bytes_per_second=20_000,
    errors={},
    generator_cpu=0.1,
    server=SERVER,
    snapshots_asked_per_second=60,
    stalls_per_minute=0,
    stale_share=0,
    moves=0,
    drivers_racing=80,
    races_finished=0,
    races_saved=0,
    generator_lateness_p99_ms=2,
)


def figures(**changes):
    of_server = {key: changes.pop(key) for key in list(changes) if hasattr(SERVER, key)}
    return replace(CALM, **{"server": replace(SERVER, **of_server)} | changes)


def step(overall=CALM, seconds=None):
    return overall, seconds or [overall] * 10


def outcome_of(*steps, scenario=STEADY, baseline=None, **thresholds):
    outcome = Outcome("http://127.0.0.1/", scenario, Thresholds(**thresholds), baseline=baseline)
    for overall, seconds in steps:
        outcome.steps.append(Step(overall, seconds, len(outcome.history)))
        outcome.history += seconds
    return outcome


def failed(outcome):
    return [(c.measure.key, c.against, c.status) for c in outcome.checks if c.status != "passed"]


@pytest.fixture
def saved(tmp_path):
    def save(outcome, encoding="utf-8"):
        (file := tmp_path / "baseline.json").write_text(json.dumps(outcome.as_json()), encoding)
        return file

    return save


@pytest.fixture
def baseline(saved):
    return Baseline.read(saved(outcome_of(step())), STEADY, 30)


@pytest.mark.parametrize(
    ("threshold", "held", "missed", "key"),
    [
        ("least_delivered", 1, 1.01, "delivered"),
        ("longest_gap_ms", 20, 19, "gap_p99_ms"),
        ("longest_input_delay_ms", 18, 17, "input_delay_p99_ms"),
        ("longest_tick_lateness_ms", 4, 3, "tick_lateness_p99_ms"),
        ("most_cpu_cores", 0.1, 0.09, "server_cpu"),
        ("most_memory_mb", 150, 149, "server_memory_mb"),
    ],
)
def test_each_threshold_holds_at_its_limit_and_not_past_it(threshold, held, missed, key):
    assert outcome_of(step(), **{threshold: held}).status == "passed"
    outcome = outcome_of(step(), **{threshold: missed})
    assert (outcome.status, failed(outcome)) == ("missed", [(key, "threshold", "missed")])
    assert outcome.as_json()["thresholds"][threshold] == missed


def test_a_peak_of_memory_and_a_tick_past_the_histogram_are_misses():
    peak = step(seconds=[CALM, figures(memory_mb=900), CALM])
    assert outcome_of(peak, most_memory_mb=200).status == "missed"
    very_late = step(figures(tick_lateness_p99_ms=None))
    assert outcome_of(very_late, longest_tick_lateness_ms=999).status == "missed"


def test_a_threshold_that_could_not_be_measured_is_no_pass():
    outcome = outcome_of(step(figures(server=None)), most_cpu_cores=1)
    assert (outcome.status, outcome.error) == ("error", "Server CPU could not be measured")
    crashed = step(figures(server=None, errors={"the server closed a socket": 80}))
    assert outcome_of(crashed, most_cpu_cores=1).status == "missed"


@pytest.mark.parametrize("trouble", [{"generator_cpu": 0.97}, {"generator_lateness_p99_ms": 80}])
def test_a_generator_that_is_behind_cannot_blame_the_servers_timing(trouble):
    assert outcome_of(step(figures(**trouble))).status == "passed"
    late = step(figures(gap_p99_ms=90, **trouble))
    assert outcome_of(late).status == "error"
    assert "the generator itself" in outcome_of(late).error
    assert outcome_of(late, most_memory_mb=100).status == "missed"


@pytest.mark.parametrize(
    ("field", "within", "beyond", "key"),
    [
        ("cpu", 0.129, 0.131, "server_cpu"),
        ("memory_mb", 194, 196, "server_memory_mb"),
        ("tick_lateness_p99_ms", 16, 25, "tick_lateness_p99_ms"),
        ("gap_p99_ms", 35, 36, "gap_p99_ms"),
        ("stale_share", 0.004, 0.006, "stale_share"),
        ("input_delay_p50_ms", 14, 15, "input_delay_p50_ms"),
        ("input_delay_p99_ms", 38, 39, "input_delay_p99_ms"),
    ],
)
def test_a_figure_may_rise_by_the_tolerance_or_its_floor(baseline, field, within, beyond, key):
    assert outcome_of(step(figures(**{field: within})), baseline=baseline).status == "passed"
    slower = outcome_of(step(figures(**{field: beyond})), baseline=baseline)
    assert (slower.status, failed(slower)) == ("missed", [(key, "baseline", "missed")])


@pytest.mark.parametrize(("bad_seconds", "status"), [(2, "passed"), (3, "missed")])
def test_one_pause_of_the_machine_is_no_regression(baseline, bad_seconds, status):
    paused = figures(input_delay_p99_ms=200)
    seconds = [paused] * bad_seconds + [CALM] * (10 - bad_seconds)
    assert outcome_of(step(paused, seconds), baseline=baseline).status == status


def test_a_ramp_passes_on_its_capacity_and_is_compared_by_it(saved):
    ramp = Scenario.steady(rooms=100, ramp=10)

    def climb(capacity, baseline=None, **changes):
        steps = [step(figures(rooms=n, **changes)) for n in range(10, capacity + 1, 10)]
        last = step(figures(rooms=capacity + 10, gap_p99_ms=90))
        return outcome_of(*steps, last, scenario=ramp, baseline=baseline)

    report = climb(60).as_json()
    assert (report["ok"], report["capacity"], report["rooms"]) == (True, 60, 60)
    assert report["missed"] == ["Gap between snapshots, 99th percentile: 90 ms, over 50 ms"]
    assert "in second 61, with 70 rooms" in report["gave_way_first"]
    baseline = Baseline.read(saved(climb(60)), ramp, 30)
    assert [failed(climb(rooms, baseline)) for rooms in (80, 50)] == [[], []]
    assert failed(climb(40, baseline)) == [("capacity", "baseline", "missed")]
    assert failed(climb(60, baseline, cpu=0.2)) == [("server_cpu", "baseline", "missed")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_baseline_is_read_as_any_shell_saves_it(saved, encoding):
    file = saved(outcome_of(step()), encoding)
    assert Baseline.read(file, Scenario.steady(seconds=60, seed=2), 30).run.steps == [CALM]


def test_a_baseline_of_format_1_serves_for_the_load_that_its_figures_show():
    old = Baseline.read(FORMAT_1, Scenario.steady(rooms=2), 30)
    cpu = json.loads(FORMAT_1.read_text())["server"]["cpu"]
    same, slower = (
        outcome_of(step(figures(rooms=2, cpu=cpu * factor, memory_mb=100)), baseline=old)
        for factor in (1, 1.5)
    )
    assert (same.status, len(same.checks)) == ("passed", 10)
    assert failed(slower) == [("server_cpu", "baseline", "missed")]
    assert "does not name its table" in html_report(slower)
    for other in (STEADY, Scenario.steady(rooms=2, drivers=4), Scenario.evening(rooms=2)):
        with pytest.raises(SetupError, match="different load"):
            Baseline.read(FORMAT_1, other, 30)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda _: [], "is not the report of a load test"),
        (lambda run: run | {"format": 3}, "has format 3"),
        (lambda run: run | {"format": "2"}, "must be a whole number"),
        (lambda run: run | {"status": "error"}, "could not be made"),
        (lambda run: run | {"steps": []}, "carried no rooms"),
        (lambda run: run | {"steps": [run | {"gap_p99_ms": "low"}]}, "steps.0.gap_p99_ms"),
        (lambda run: run | {"steps": [run | {"gap_p99_ms": float("nan")}]}, "finite"),
        (lambda run: run | {"steps": [run | {"generator_cpu": 1}]}, "generator was the limit"),
        (lambda run: run | {"steps": [run | {"rooms": 3}]}, "has no figures for 10 rooms"),
        (
            lambda run: run | {"scenario": run["scenario"] | {"table": "desk", "churn": True}},
            "--table was desk, and is now breakfast; --churn was given, and is now not given",
        ),
    ],
)
def test_a_baseline_that_cannot_serve_is_refused_with_the_cause(tmp_path, change, cause):
    (file := tmp_path / "b.json").write_text(json.dumps(change(outcome_of(step()).as_json())))
    with pytest.raises(SetupError, match=cause):
        Baseline.read(file, STEADY, 30)


def test_the_reports_agree_on_what_gave_way_first(tmp_path, baseline):
    errors = {"<script>\0": 1}
    late, broken = figures(gap_p99_ms=45), figures(gap_p99_ms=45, cpu=0.95, errors=errors)
    outcome = outcome_of(step(broken, [CALM] * 3 + [late] * 2 + [broken] * 5), baseline=baseline)
    files = ReportFiles(tmp_path / "r.html", tmp_path / "r.json", tmp_path / "r.xml", None)
    files.write(outcome)

    first = json.loads(files.json_file.read_text())["gave_way_first"]
    assert first.startswith("Gap between snapshots, 99th percentile, in second 4, with 10 rooms.")
    page = html.parse(files.html)
    assert first in page.getroot().text_content()
    assert page.xpath("//script | //*[@src] | //*[@href]") == []
    plot = page.xpath("//figure")[0]
    assert plot.text_content().startswith("Gap between snapshots")
    assert plot.xpath(".//rect[@class='onset']/@x") == ["3"]
    run, earlier = (plot.xpath(f".//path[@class='{line}']/@d")[0] for line in ("run", "earlier"))
    assert run.split("L")[:3] == earlier.split("L")[:3]
    assert run != earlier
    assert etree.parse(files.junit).xpath("//testcase[failure]/@name") == [
        "Errors",
        "Server CPU, against the baseline",
        "Gap between snapshots, 99th percentile, against the baseline",
    ]


def test_a_percentile_over_processes_is_that_of_all_their_samples():
    busy, idle = ClientStats(), ClientStats()
    for _ in range(1000):
        busy.gaps.add(0.016)
    for _ in range(5):
        idle.gaps.add(3)
    busy.merge(idle)
    assert [busy.gaps.percentile_ms(share) for share in (0.99, 0.999)] == [16.25, 3000.25]


@pytest.mark.parametrize(
    ("messages", "errors"),
    [([], 0), (["race"], 1), (["race", "snapshot"], 1), (["race", "snapshot", "results"], 0)],
)
def test_a_race_that_freezes_or_never_moves_is_one_error(messages, errors):
    stats = StatsCollector()
    driver = TurboClient(stats, Steering([]), lambda _: None, lambda *_: None)
    for kind in messages:
        message = [] if kind == "snapshot" else {"type": kind, "racers": [{"seat": 0}]}
        driver.on_message(msgpack.packb(message), perf_counter())
    for seconds in (60, 120):
        driver.count_silence(perf_counter() + seconds)
    assert stats.take().errors.total() == errors


def test_metrics_from_after_a_restart_do_not_follow_those_before():
    def sample(clock, ticks):
        return MetricsSample(clock, {"tabletop_ticks_total": ticks}, {0.001: ticks}, {})

    assert [sample(2, ticks).follows(sample(1, 120)) for ticks in (240, 5)] == [True, False]


def test_a_seed_chooses_an_evenings_races_and_not_its_traffic():
    first, again, other = ([plan_party(s, n, 0, TABLES) for n in range(10)] for s in (1, 1, 2))
    assert first == again != other
    for plans in (first, other):
        counts = [(plan.size.drivers, plan.bots, plan.size.spectators) for plan in plans]
        assert list(map(sum, zip(*counts, strict=True))) == [67, 20, 23]
