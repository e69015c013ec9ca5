"""The one way through a road's hazards that the best line keeps to."""

from typing import Final

from racing_core.ai.hazards import LANES, Hazards
from racing_core.maths import LARGEST
from racing_core.track.track import Track

_EDGE_MARGIN: Final = 26.0
_SHUT_COST: Final = 1000.0
_POOR_COST: Final = 2.0
_SWERVE_COST: Final = 1.0
_OUTSIDE_COST: Final = 0.8  # for a lane's share of the radius: the outside of a bend is longer


def corridor(track: Track, hazards: Hazards | None) -> tuple[list[float], list[float]]:
    """The least and the most lateral at each sample."""
    most = [max(sample.half_width - _EDGE_MARGIN, 0.0) for sample in track.samples]
    least = [-reach for reach in most]
    if hazards is not None:
        for slot, lane in enumerate(_cheapest_lanes(track, hazards)):
            here = hazards.at(slot - track.lead)
            bad = here.shut if here.poor >> lane & 1 else here.shut | here.poor
            low = high = lane
            while low > 0 and not bad >> (low - 1) & 1:
                low -= 1
            while high < LANES - 1 and not bad >> (high + 1) & 1:
                high += 1
            least[slot] = min(max(least[slot], hazards.lateral(low)), hazards.lateral(high))
            most[slot] = max(min(most[slot], hazards.lateral(high)), least[slot])
    return least, most


def _cheapest_lanes(track: Track, hazards: Hazards) -> list[int]:
    """A lane for each sample, moving at most one at a time."""
    costs = [0.0] * LANES
    came_from: list[list[int]] = []
    for slot, sample in enumerate(track.samples):
        here = hazards.at(slot - track.lead)
        next_costs: list[float] = []
        sources: list[int] = []
        for lane in range(LANES):
            least = LARGEST
            source = lane
            for before in range(max(lane - 1, 0), min(lane + 2, LANES)):
                cost = costs[before] + (0.0 if before == lane else _SWERVE_COST)
                if cost < least:
                    least = cost
                    source = before
            least += _SHUT_COST if here.shut >> lane & 1 else 0.0
            least += _POOR_COST if here.poor >> lane & 1 else 0.0
            next_costs.append(least - _OUTSIDE_COST * sample.curvature * hazards.lateral(lane))
            sources.append(source)
        costs = next_costs
        came_from.append(sources)
    lanes = [costs.index(min(costs))]
    for sources in came_from[:0:-1]:
        lanes.append(sources[lanes[-1]])
    return lanes[::-1]
