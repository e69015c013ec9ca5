"""Makes one load test: finds out first whether it can be made, and then measures each step."""

import asyncio
import errno
import platform
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from time import perf_counter
from urllib.parse import quote

import httpx

from turbo_client.client import request_json, site_root, without_password
from turbo_client.load.measurement import Figures, LoadTest
from turbo_client.load.processes import GeneratorLost, LoopRunner, other_processes
from turbo_client.load.server_metrics import MetricsSample, read_metrics
from turbo_client.load.verdict.checks import Step
from turbo_client.load.verdict.measures import CPU, MEMORY
from turbo_client.load.verdict.outcome import NO_METRICS, Outcome
from turbo_client.load.verdict.saved_run import Software
from turbo_protocol import Refusal

_RETRY_SECONDS = 0.25
_OUT_OF_SOCKETS = (errno.EMFILE, errno.ENFILE, errno.EADDRNOTAVAIL)


class _CannotRun(Exception):
    """Whatever the server's speed, this run could say nothing of it."""


def this_generator(processes: int) -> Software:
    python = platform.python_version()
    return Software(version=version("tabletop-turbo"), python=python, processes=processes)


@dataclass(frozen=True)
class LoadRun:
    """Puts an outcome's scenario on a server, and writes what happens into that outcome."""

    outcome: Outcome
    url: str
    metrics_token: str | None
    wait_seconds: float
    processes: int
    run_loop: LoopRunner
    each_second: Callable[[Figures], None]
    warn: Callable[[str], None]

    @property
    def site(self) -> str:
        try:
            return site_root(self.url)
        except ValueError:
            raise _CannotRun(f"{without_password(self.url)} is not an address") from None

    async def make(self) -> None:
        try:
            with _cancelled_by_signals():
                async with httpx.AsyncClient() as http:
                    await self._wait_for_health(http)
                    await self._inspect_server(http)
                    await self._measure(http)
                    await self._check_survival(http)
        except (_CannotRun, GeneratorLost, Refusal, ConnectionError) as error:
            self.outcome.problem = str(error)
        except asyncio.CancelledError:
            self.outcome.problem = "the run was stopped before its end"

    async def _wait_for_health(self, http: httpx.AsyncClient) -> None:
        """It may have been started at the same moment, as it is in CI."""
        deadline = perf_counter() + self.wait_seconds
        while True:
            try:
                await request_json(http, f"{self.site}healthz")
                return
            except (ConnectionError, Refusal) as error:
                if perf_counter() >= deadline:
                    waited = f"the server was not healthy within {self.wait_seconds:g} s"
                    raise _CannotRun(f"{waited} (--wait-seconds): {error}") from None
            await asyncio.sleep(_RETRY_SECONDS)

    async def _inspect_server(self, http: httpx.AsyncClient) -> None:
        outcome = self.outcome
        metrics = await read_metrics(http, self.site, self.metrics_token)
        outcome.has_metrics = metrics is not None
        outcome.versions.server = await self._server_software(http, metrics)
        for table in outcome.scenario.tables:
            await request_json(http, f"{self.site}api/tables/{quote(table, safe='')}/guide")
        self._require_server_figures(metrics)
        if metrics is None:
            self.warn(NO_METRICS)

    async def _server_software(
        self, http: httpx.AsyncClient, metrics: MetricsSample | None
    ) -> Software:
        build = metrics.build if metrics else {}
        software = Software(version=build.get("version"), python=build.get("python"))
        if "compiled" in build:
            software.compiled = build["compiled"].lower() in ("true", "1")
        if metrics:
            software.processes = round(metrics.values.get("tabletop_workers", 1))
        if software.version is None:
            with suppress(ConnectionError, Refusal):  # a proxy may hide it
                described = await request_json(http, f"{self.site}openapi.json")
                software.version = described["info"]["version"]
        return software

    def _require_server_figures(self, metrics: MetricsSample | None) -> None:
        thresholds, baseline = self.outcome.thresholds, self.outcome.baseline
        for needer, measures in (
            ("a threshold", list(thresholds.on_the_server)),
            ("the baseline", baseline.server_measures if baseline else []),
        ):
            if measures and metrics is None:
                raise _CannotRun(
                    f"{needer} needs the server's own figures, and its /metrics did not answer; "
                    "give both `serve` and `load` the same --metrics-token"
                )
            if metrics and not metrics.has_process_figures and {CPU, MEMORY} & set(measures):
                raise _CannotRun(
                    f"{needer} needs the server's CPU or memory, which it reports only on Linux"
                )

    async def _measure(self, http: httpx.AsyncClient) -> None:
        outcome, scenario = self.outcome, self.outcome.scenario
        generator = scenario.generator(http, self.site, 0, self.processes)
        metrics = partial(read_metrics, http, self.site, self.metrics_token)
        async with (
            other_processes(self.run_loop, scenario, self.site, self.processes) as others,
            generator.running(),
        ):
            test = LoadTest(generator, metrics, self.each_second, outcome.history, others)
            for rooms in scenario.room_counts:
                starts_at = len(outcome.history)
                try:
                    figures = await test.measure(rooms, scenario.seconds)
                except (Refusal, OSError) as error:
                    self._note_refusal(error)
                    return
                outcome.steps.append(Step(figures, outcome.history[starts_at:], starts_at))
                if not outcome.holds(outcome.steps[-1]):
                    return

    async def _check_survival(self, http: httpx.AsyncClient) -> None:
        """A ramp may end in errors and pass, but not by bringing the server down."""
        outcome = self.outcome
        if outcome.steps and (outcome.refusal or outcome.steps[-1].figures.errors):
            try:
                await self._wait_for_health(http)
            except _CannotRun as error:
                outcome.breakdown = f"Once the load had stopped, {error}"

    def _note_refusal(self, error: Refusal | OSError) -> None:
        """A server that is full or silent has missed. Any other refusal is a fault of the test."""
        if isinstance(error, Refusal):
            hint = " (start the server with --no-address-limits)" * (error.code == "too_fast")
            cause, is_servers = error.message + hint, error.code == "busy"
        elif error.errno in _OUT_OF_SOCKETS:
            cause, is_servers = f"the generator could open no more sockets: {error}", False
        else:
            cause, is_servers = str(error) or "the server did not answer in time", True
        # A ramp that has passed a step has an answer, unless that is to be compared with another.
        if not is_servers and (self.outcome.baseline or not self.outcome.steps):
            raise _CannotRun(cause)
        self.outcome.refusal = cause


@contextmanager
def _cancelled_by_signals() -> Iterator[None]:
    """So that Ctrl-C, or a CI job's time limit, still closes the rooms and leaves a report."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    earlier = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
