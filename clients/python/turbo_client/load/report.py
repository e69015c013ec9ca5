"""Formats a load test's figures as rows of a table, and as one HTML page with plots."""

from collections.abc import Callable, Sequence
from html import escape

from turbo_client.load.measurement import Figures
from turbo_client.load.server_metrics import ServerFigures

Measure = Callable[[Figures], float | None]


def _of_server(measure: Callable[[ServerFigures], float | None]) -> Measure:
    return lambda figures: measure(figures.server) if figures.server else None


REPORT_ROWS: dict[str, Measure] = {
    "Rooms": lambda f: f.rooms,
    "Snapshots a second, each driver": lambda f: f.snapshots_per_second,
    "Snapshots a second, in all": lambda f: f.total_snapshots_per_second,
    "Gap between snapshots, median (ms)": lambda f: f.gap_p50_ms,
    "Gap between snapshots, 99th percentile (ms)": lambda f: f.gap_p99_ms,
    "Stalls a minute, each driver": lambda f: f.stalls_per_minute,
    "Time with a stale snapshot (%)": lambda f: 100 * f.stale_share,
    "Input to snapshot, median (ms)": lambda f: f.input_delay_p50_ms,
    "Input to snapshot, 99th percentile (ms)": lambda f: f.input_delay_p99_ms,
    "Kilobytes a second, each driver": lambda f: f.bytes_per_second / 1000,
    "Tick lateness, 99th percentile (ms)": _of_server(lambda s: s.tick_lateness_p99_ms),
    "Ticks a second": _of_server(lambda s: s.ticks_per_second),
    "Server CPU (% of a core)": _of_server(lambda s: s.cpu and 100 * s.cpu),
    "Server memory (MB)": _of_server(lambda s: s.memory_mb),
    "Server descriptors": _of_server(lambda s: s.descriptors),
    "Generator CPU (% of a core)": lambda f: 100 * f.generator_cpu,
    "Clients that followed a moved room": lambda f: f.moves,
    "Errors": lambda f: sum(f.errors.values()),
}

_STYLE = """
body { font: 16px system-ui, sans-serif; margin: 2rem auto; max-width: 70rem; padding: 0 1rem }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(20rem, 1fr)); gap: 1.5rem }
figure { margin: 0 } figcaption b { float: right }
svg { background: #f3f4fb; border-radius: 6px; font-size: 11px }
polyline { fill: none; stroke: #3457d5; stroke-width: 1.5 }
"""


def format_value(value: float | None) -> str:
    return "unknown" if value is None else f"{round(value, 2):g}"


def html_report(
    title: str, notes: Sequence[str], overall: Figures, history: Sequence[Figures]
) -> str:
    plots = [
        f"<figure><figcaption>{name} <b>{format_value(measure(overall))}</b></figcaption>"
        f"{_plot([measure(second) for second in history])}</figure>"
        for name, measure in REPORT_ROWS.items()
    ]
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style>'
        f"<h1>{escape(title)}</h1>{''.join(f'<p>{escape(note)}</p>' for note in notes)}"
        f"<main>{''.join(plots)}</main></html>\n"
    )


def _plot(values: list[float | None]) -> str:
    top = max((value for value in values if value), default=1)
    points = " ".join(
        f"{45 + 265 * n / max(len(values) - 1, 1):.1f},{100 - 85 * value / top:.1f}"
        for n, value in enumerate(values)
        if value is not None
    )
    return (
        f'<svg viewBox="0 0 320 120" role="img" aria-label="by the second">'
        f'<polyline points="{points}"/>'
        f'<text x="4" y="19">{top:.5g}</text><text x="4" y="103">0</text>'
        f'<text x="310" y="115" text-anchor="end">{len(values)} s</text></svg>'
    )
