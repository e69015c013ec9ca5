"""Drops the points at which a GPS receiver was briefly far out."""

from dataclasses import replace
from itertools import pairwise
from math import dist
from statistics import median

from racing_core.tables.importing.outline import Outline, extent_of

_LEAP_STEPS = 15  # as a multiple of the usual distance between two points
_LEAST_LEAP_METRES = 60
_MOST_IN_A_ROW = 5
_FEWEST_POINTS = 20


def without_stray_fixes(outline: Outline) -> Outline:
    """A stray is a leap away and straight back, or an end that is far from all the rest."""
    points = outline.points
    if not outline.in_metres or len(points) < _FEWEST_POINTS:
        return outline
    leap = max(_LEAP_STEPS * median(dist(a, b) for a, b in pairwise(points)), _LEAST_LEAP_METRES)
    strays: set[int] = set()
    for index, (here, following) in enumerate(pairwise(points)):
        if (gap := dist(here, following)) > leap and index not in strays:
            later = range(index + 2, min(index + 2 + _MOST_IN_A_ROW, len(points)))
            back = next((n for n in later if dist(here, points[n]) < min(gap / 5, leap)), index)
            strays.update(range(index + 1, back))
    kept = [n for n in range(len(points)) if n not in strays]
    far = max(leap, extent_of([points[n] for n in kept[1:-1] or kept]))
    for end, inner in ((0, 1), (-1, -2)):
        if len(kept) > 2 and dist(points[kept[end]], points[kept[inner]]) > far:
            del kept[end]
    if len(kept) == len(points):
        return outline
    return replace(
        outline,
        points=[points[n] for n in kept],
        sides=[outline.sides[n] for n in kept] if outline.sides else [],
        notes=[*outline.notes, f"Stray GPS points were left out: {len(points) - len(kept)}."],
    )
