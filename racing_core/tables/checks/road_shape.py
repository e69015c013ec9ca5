"""Problems in the shape of a road."""

from collections import defaultdict
from collections.abc import Iterator
from math import hypot, pi

from racing_core.tables.checks.problem import Problem, flagged_stretches, problem_at
from racing_core.track.track import Track

_ALONGSIDE_COSINE = 0.94  # the cosine of 20 degrees; any steeper is a crossing
_ONE_BEND_HALF_WIDTHS = 4.0  # tight places nearer than this are reported as one


def opened_bends(track: Track, main: Track) -> Iterator[Problem]:
    """`track` is the main road, or one of its branches."""
    radius = track.half_width + track.shoulder
    last: tuple[float, float] | None = None
    for x, y in track.opened:
        if track is not main and _at_junction(main, x, y, radius):
            continue
        if (
            last is None
            or hypot(x - last[0], y - last[1]) > _ONE_BEND_HALF_WIDTHS * track.half_width
        ):
            remedy = f"spread its points to a radius of {radius:.0f}, or narrow the road"
            yield problem_at(
                "warning", "opened_bend", (x, y), "a bend was too tight, and is opened out", remedy
            )
        last = (x, y)


def _at_junction(main: Track, x: float, y: float, radius: float) -> bool:
    """A branch meets the main road at an angle, and rounding that off is no fault of its author."""
    along, lateral = main.locate(x, y)
    return abs(lateral) < max(main.half_width_at(along), radius)


def overlaps(track: Track) -> Iterator[Problem]:
    partners = overlapping_samples(track)
    for start, end in flagged_stretches([partner is not None for partner in partners], track):
        middle = track.slot(track.index_at((start + end) / 2))
        if (partners[middle] or 0) > middle:  # each pair is told once
            place = track.point((start + end) / 2)
            what = f"two stretches lie along each other for {end - start + track.spacing:.0f} units"
            yield problem_at(
                "warning", "overlap", place, what, "part them, or cross at a steeper angle"
            )


def overlapping_samples(track: Track, margin: float = 0.0) -> list[int | None]:
    """For each sample, the nearest of another stretch that runs alongside and overlaps it."""
    samples, size = track.samples, 2 * track.half_width + margin
    stride = max(int(track.half_width / track.spacing / 4), 1)
    cells: dict[tuple[int, int], list[int]] = defaultdict(list)
    for slot in range(0, len(samples), stride):
        cells[int(samples[slot].x // size), int(samples[slot].y // size)].append(slot)
    own_stretch = pi * (size / 2 + track.shoulder) / track.spacing

    def partner(slot: int) -> int | None:
        here, best = samples[slot], None
        column, row, least = int(here.x // size), int(here.y // size), size
        for other in (
            n for c in (-1, 0, 1) for r in (-1, 0, 1) for n in cells.get((column + c, row + r), ())
        ):
            apart = abs(other - slot)
            if min(apart, len(samples) - apart if track.closed else apart) > own_stretch:
                there = samples[other]
                gap = hypot(there.x - here.x, there.y - here.y)
                if gap < min(least, here.half_width + there.half_width + margin):
                    best, least = other, gap
        if (
            best is None
            or abs(here.dx * samples[best].dx + here.dy * samples[best].dy) < _ALONGSIDE_COSINE
        ):
            return None
        return best

    found = [partner(slot) for slot in range(0, len(samples), stride)]
    return [found[slot // stride] for slot in range(len(samples))]
