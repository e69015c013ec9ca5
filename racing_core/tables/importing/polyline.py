"""Work on a line of points, each of which may carry a width."""

from bisect import bisect_right
from itertools import accumulate, pairwise
from math import dist

Station = tuple[float, float, float]
"""x, y and half width."""


def evenly(line: list[Station], step: float, closed: bool) -> list[Station]:
    """Along its straight pieces: a curve through sparse points would bulge between them."""
    line = line + line[:1] * closed
    marks = [0.0, *accumulate(dist(a[:2], b[:2]) for a, b in pairwise(line))]
    count = max(round(marks[-1] / step), 8)
    stations = []
    for n in range(count + (not closed)):
        along = marks[-1] * n / count
        index = min(bisect_right(marks, along), len(marks) - 1)
        share = (along - marks[index - 1]) / max(marks[index] - marks[index - 1], 1e-12)
        x, y, half = (
            a + (b - a) * share for a, b in zip(line[index - 1], line[index], strict=True)
        )
        stations.append((x, y, half))
    return stations


def smoothed(line: list[Station], passes: int, closed: bool) -> list[Station]:
    for _ in range(passes):
        inner = [
            (
                (a[0] + 2 * b[0] + c[0]) / 4,
                (a[1] + 2 * b[1] + c[1]) / 4,
                (a[2] + 2 * b[2] + c[2]) / 4,
            )
            for a, b, c in zip(line[-1:] + line[:-1], line, line[1:] + line[:1], strict=True)
        ]
        line = inner if closed else [line[0], *inner[1:-1], line[-1]]
    return line
