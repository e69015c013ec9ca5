"""How far apart the shapes of two roads are, in degrees.

Two cars go once round, one on each road, and each at the steady speed that laps in the same time.
The measure is the typical angle between their headings: the one whose cosine is the mean cosine.
It is taken at its least over every way of turning, mirroring or reversing one road, and of moving
its start. So size and place count for nothing, and the same shape is 0 degrees from itself.
"""

from cmath import exp, tau
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import acos, degrees, sqrt
from operator import mul

from racing_core.track.track import Track

ALIKE_DEGREES = 10.0
"""More than a shipped road is from itself stretched by a fifth, which is up to 9."""

_POINTS = 256
_HARMONICS = [n for n in range(-24, 25) if n]  # leaves out only what is far smaller than a bend
_STARTS = 256
_WAVES = [[exp(-1j * tau * n * k / _POINTS) for k in range(_POINTS)] for n in _HARMONICS]
_SHIFTS = [[exp(1j * tau * n * k / _STARTS) for n in _HARMONICS] for k in range(_STARTS)]

Shape = Sequence[complex]
"""The Fourier series of a loop's direction, scaled to a length of 1."""


def shape_of(track: Track) -> Shape:
    headings = [exp(1j * track.heading(track.length * n / _POINTS)) for n in range(_POINTS)]
    series: list[complex] = [sum(map(mul, headings, wave)) for wave in _WAVES]
    size = sqrt(sum(abs(term) ** 2 for term in series))
    return [term / size for term in series]


def degrees_apart(one: Shape, other: Shape) -> float:
    return closest_pair({"one": one, "other": other})[0]


def closest_pair(shapes: Mapping[str, Shape]) -> tuple[float, str, str]:
    """How many degrees apart they are, and their names."""
    best, pair = 0.0, ("", "")
    for (name, one), (other_name, other) in combinations(shapes.items(), 2):
        conjugate = [term.conjugate() for term in other]
        for variant in (conjugate, conjugate[::-1], other, other[::-1]):  # mirrored and reversed
            products = list(map(mul, one, variant))
            if sum(map(abs, products)) <= best:  # no start can do better, and most pairs stop here
                continue
            cosine = max(abs(sum(map(mul, products, shift))) for shift in _SHIFTS)
            if cosine > best:
                best, pair = cosine, (name, other_name)
    return degrees(acos(min(best, 1.0))), *pair
