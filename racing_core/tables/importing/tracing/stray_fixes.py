"""Drops the points at which a GPS receiver was briefly far out, or stood still."""

from dataclasses import replace
from itertools import pairwise
from math import dist
from statistics import median

from racing_core.tables.importing.outline import Outline, extent_of, length_of

_LEAP_STEPS = 15  # as a multiple of the usual distance between two points
_LEAST_LEAP_METRES = 60
_MOST_IN_A_ROW = 5
_FEWEST_POINTS = 20
_STOP_RADIUS_METRES = 10.0
_LARGEST_STOP_SHARE = 0.04  # of the line's extent, so that a small circuit keeps its hairpins
_WANDERING_RADII = 3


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
    note = f"Stray GPS points were left out: {len(points) - len(kept)}."
    return replace(outline.picked(kept), notes=[*outline.notes, note])


def without_stops(outline: Outline) -> Outline:
    """A receiver at rest wanders: it goes much further within a small circle than a car would."""
    points = outline.points
    if not outline.in_metres or len(points) < _FEWEST_POINTS:
        return outline
    radius = min(_STOP_RADIUS_METRES, _LARGEST_STOP_SHARE * extent_of(points))
    kept: list[int] = []
    first = 0
    for index in range(1, len(points) + 1):
        if index == len(points) or dist(points[first], points[index]) > radius:
            is_stop = length_of(points[first:index]) > _WANDERING_RADII * radius
            kept += [first] if is_stop else range(first, index)
            first = index
    return outline if len(kept) == len(points) else outline.picked(kept)
