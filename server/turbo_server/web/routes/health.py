"""The routes for whoever runs the server: health, readiness and metrics."""

import logging
import platform
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from itertools import accumulate

from fastapi import APIRouter, Response
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from racing_core import COMPILED
from turbo_protocol import Refusal
from turbo_server.assembly import Node
from turbo_server.node.scheduler import LATENESS_BOUNDS_MS
from turbo_server.web.routes.bearer import Bearer
from turbo_server.web.routes.bodies import gives_file

log = logging.getLogger(__name__)


class NodeMetrics(Collector):
    """Prometheus metrics. They are read when asked for, so that they cost the tick nothing."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._build = {
            "version": version("tabletop-turbo"),
            "compiled": str(COMPILED).lower(),
            "python": platform.python_version(),
        }

    def collect(self) -> Iterator[Metric]:
        node, registry, scheduler = self._node, self._node.registry, self._node.scheduler
        yield _labelled("tabletop_build_info", "What is running.", self._build, 1)
        yield GaugeMetricFamily("tabletop_workers", "Workers that answer.", 1)
        worker = {"worker": str(node.machine.worker)}
        yield _labelled("tabletop_worker_rooms", "Rooms on a worker.", worker, len(registry.rooms))
        yield GaugeMetricFamily("tabletop_rooms", "Rooms that are open.", len(registry.rooms))
        yield GaugeMetricFamily("tabletop_races", "Rooms that are racing.", registry.count_races())
        yield GaugeMetricFamily(
            "tabletop_sockets", "Sockets that have joined a room.", registry.count_sockets()
        )
        yield GaugeMetricFamily(
            "tabletop_strained", "1 while ticks run late.", node.health.strained
        )
        yield GaugeMetricFamily("tabletop_clock_seconds", "The scheduler's clock.", node.clock())
        yield GaugeMetricFamily(
            "tabletop_directory_up",
            "1 while rooms are being checkpointed.",
            node.cluster.cache.reachable and node.directory.lasting,
        )
        unsaved = len(node.results.unsaved)
        yield GaugeMetricFamily("tabletop_unsaved_races", "Races waiting for the store.", unsaved)
        yield CounterMetricFamily("tabletop_ticks", "Ticks run.", scheduler.ticks)
        yield CounterMetricFamily(
            "tabletop_dropped_ticks", "Ticks lost to stalls.", scheduler.dropped_ticks
        )
        for name, meaning, count in (
            ("room_faults", "Rooms ended by an exception.", node.health.faults),
            ("room_overruns", "Rooms closed for being too slow to step.", node.health.overruns),
            ("loop_faults", "Exceptions in background loops.", node.supervisor.failures),
            ("lost_races", "Races that could not be stored.", node.results.lost),
            ("delayed_requests", "Requests that waited for their turn.", node.requests.delayed),
        ):
            yield CounterMetricFamily(f"tabletop_{name}", meaning, count)
        bounds = [*(str(bound / 1000) for bound in LATENESS_BOUNDS_MS), "+Inf"]
        yield HistogramMetricFamily(
            "tabletop_tick_lateness_seconds",
            "From a tick's deadline until every room has been stepped and sent.",
            list(zip(bounds, accumulate(scheduler.lateness_counts), strict=True)),
            scheduler.lateness_seconds,
        )


def _labelled(name: str, meaning: str, labels: dict[str, str], value: float) -> Metric:
    gauge = GaugeMetricFamily(name, meaning, labels=list(labels))
    gauge.add_metric(list(labels.values()), value)
    return gauge


@dataclass
class _Collected(Collector):
    """Metrics that have been read already."""

    families: list[Metric]

    def collect(self) -> list[Metric]:
        return self.families


def health_routes(node: Node) -> APIRouter:
    """These report on all the workers of the machine, and change nothing."""
    router, machine = APIRouter(), node.machine
    registry = CollectorRegistry()
    registry.register(NodeMetrics(node))
    ProcessCollector(registry=registry)

    async def own_metrics() -> list[Metric]:
        return list(registry.collect())

    async def why_unhealthy() -> str | None:
        stuck = node.supervisor.stuck()
        return f"these loops have stopped advancing: {', '.join(stuck)}" if stuck else None

    async def why_unready() -> str | None:
        if reason := node.registry.reason_to_refuse():
            return reason
        if reason := node.cluster.reason_not_checkpointing():
            return f"this server cannot keep rooms through a restart: {reason}"
        return await why_unhealthy()

    machine.handlers |= {"metrics": own_metrics, "health": why_unhealthy, "ready": why_unready}

    @router.get("/healthz")
    async def health() -> dict[str, bool]:
        reasons = await machine.survey("health")
        for worker in machine.workers:
            if reason := reasons.get(worker, "it does not answer"):
                whose = f"worker {worker}: " if machine.has_other_workers else ""
                raise Refusal("busy", whose + reason)
        return {"ok": True}

    @router.get("/readyz")
    async def readiness() -> dict[str, bool]:
        """One worker that would take a room is enough."""
        reasons = await machine.survey("ready")
        if all(reasons.values()):
            raise Refusal("busy", reasons.get(machine.worker, "no worker answers"))
        return {"ok": True}

    @cache
    def warn_once() -> None:
        log.warning("something asked for /metrics, which is off; --metrics-token turns it on")

    @router.get("/metrics", response_class=Response, responses=gives_file("text/plain"))
    async def metrics(bearer: Bearer) -> Response:
        if not (token := node.settings.metrics_token):
            warn_once()
            raise Refusal("forbidden", "metrics are off; start the server with --metrics-token")
        if not (bearer and secrets.compare_digest(bearer.credentials.encode(), token.encode())):
            raise Refusal("forbidden", "metrics need the server's --metrics-token")
        return Response(
            generate_latest(_Collected(await machine.metrics())), media_type=CONTENT_TYPE_LATEST
        )

    return router
