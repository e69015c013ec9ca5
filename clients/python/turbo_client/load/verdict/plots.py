"""Draws one measure over a run's seconds. The text is HTML, so it keeps its size on a phone."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from math import ceil, floor, log10

from turbo_client.load.verdict.checks import HIGHER_IS_BETTER
from turbo_client.load.verdict.measures import Measure, format_number

Series = Sequence[float | None]

_MOST_POINTS = 150
_ROUND_TOPS = (1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10)  # each has a round half

STYLE = """
.plot { margin-top: auto }
.plot { display: grid; grid-template-columns: 2.6rem 1fr; font-size: .75rem; color: var(--quiet) }
.plot svg { width: 100%; height: 8rem; overflow: visible }
.y, .x { display: flex; justify-content: space-between }
.y { flex-direction: column; text-align: right; margin: -.55em .5rem -.55em 0; line-height: 1.1 }
.x { grid-column: 2; margin-top: .3rem }
svg path { fill: none; vector-effect: non-scaling-stroke; stroke-linejoin: round }
svg .grid { stroke: var(--line) }
svg .run { stroke: var(--run); stroke-width: 2; stroke-linecap: round }
svg .earlier { stroke: var(--earlier); stroke-width: 2; stroke-linecap: round }
svg .limit { stroke: var(--missed); stroke-dasharray: 5 4 }
svg rect { fill: transparent } svg rect:hover { fill: var(--run); opacity: .12 }
svg .onset { fill: var(--missed); opacity: .16 }
"""


@dataclass(frozen=True)
class Plot:
    """A run beside its baseline, with its limit and the first second that was past it."""

    measure: Measure
    run: Series
    earlier: Series
    limit: float | None
    first_second: int | None

    def html(self) -> str:
        seconds = max(len(self.run), len(self.earlier))
        width = ceil(seconds / _MOST_POINTS)  # in seconds, of a point
        worst = min if self.measure in HIGHER_IS_BETTER else max
        run, earlier = (_thinned(each, width, worst) for each in (self.run, self.earlier))
        points, top = ceil(seconds / width), self._top([*run, *earlier])
        marks = [f'<path class="grid" d="M0 0H{points}M0 50H{points}M0 100H{points}"/>']
        if self.first_second:
            at = (self.first_second - 1) // width
            marks.append(f'<rect class="onset" x="{at}" width="1" height="100"/>')
        if self.limit is not None and self.limit <= top:
            marks.append(f'<path class="limit" d="M0 {_y(self.limit, top)}H{points}"/>')
        marks.append(f'<path class="earlier" d="{_line(earlier, top)}"/>')
        marks.append(f'<path class="run" d="{_line(run, top)}"/>')
        marks += [self._tooltip(at, width, run, earlier) for at in range(points)]
        ticks = (format_number(top * self.measure.scale * share) for share in (1, 0.5, 0))
        return (
            f'<div class="plot"><div class="y">{_spans(ticks)}</div>'
            f'<svg viewBox="0 0 {points} 100" preserveAspectRatio="none" role="img" '
            f'aria-label="{escape(self.measure.label)}, by the second">{"".join(marks)}</svg>'
            f'<div class="x">{_spans(["0", f"{seconds / 2:g}", f"{seconds} s"])}</div></div>'
        )

    def _top(self, values: Series) -> float:
        """A limit far above the lines is left out, as it would flatten them."""
        highest = max(filter(None, values), default=0)
        if self.limit and (self.limit <= 4 * highest or not highest):
            highest = max(highest, self.limit)
        shown = max(1.05 * highest * self.measure.scale, 1)
        power = 10.0 ** floor(log10(shown))
        return next(n * power for n in _ROUND_TOPS if n * power >= shown) / self.measure.scale

    def _tooltip(self, at: int, width: int, run: Series, earlier: Series) -> str:
        text = f"Second {at * width + 1}"
        for name, series in (("this run", run), ("baseline", earlier)):
            if at < len(series):
                text += f", {name} {self.measure.show(series[at])}"
        return f'<rect x="{at}" width="1" height="100"><title>{escape(text)}</title></rect>'


def _thinned(series: Series, width: int, worst: Callable[[list[float]], float]) -> Series:
    """Each point is the worst of its seconds, so that a long run's spikes still show."""
    parts = (series[start : start + width] for start in range(0, len(series), width))
    known = ([value for value in part if value is not None] for part in parts)
    return [worst(values) if values else None for values in known]


def _line(series: Series, top: float) -> str:
    """It is broken where nothing was measured. `h0` makes a lone point show as a dot."""
    points = [None if v is None else f"{n + 0.5} {_y(v, top)}" for n, v in enumerate(series)]
    stretches = (filter(None, each) for known, each in groupby(points, bool) if known)
    return "".join(f"M{'L'.join(stretch)}h0" for stretch in stretches)


def _y(value: float, top: float) -> str:
    return f"{100 - 100 * value / top:.1f}"


def _spans(texts: Iterable[str]) -> str:
    return "".join(f"<span>{text}</span>" for text in texts)
