"""One visitor's share of the time for stepping races, over all the rooms that they pay for."""

from collections import defaultdict
from collections.abc import Iterable

from racing_core import TICKS_PER_SECOND
from turbo_server.node.live_room import LiveRoom
from turbo_server.node.step_cost import ALLOWED_STEP_SECONDS
from turbo_server.shares.request_queue import Account

_SECONDS_PER_SECOND = ALLOWED_STEP_SECONDS * TICKS_PER_SECOND  # as much as one room may take


def rooms_over_share(costs: Iterable[tuple[float, LiveRoom]]) -> list[LiveRoom]:
    """`costs` has the seconds that each room took in the last second. The cheapest are kept."""
    totals: defaultdict[Account, float] = defaultdict(float)
    over = []
    for seconds, live in sorted(costs, key=lambda cost: cost[0]):
        is_first = live.payer not in totals  # one room alone is for its `StepCost` to judge
        totals[live.payer] += seconds
        if totals[live.payer] > _SECONDS_PER_SECOND * live.payer.core_share and not is_first:
            over.append(live)
    return over
