"""A time trial for one."""

from turbo_server.rooms.policies.solo import SoloPlan, SoloPolicy


class TrialPlan(SoloPlan):
    """A route to drive against the clock, and the ghost to chase."""

    kind = "trial"

    ghost: str


class TrialPolicy(SoloPolicy[TrialPlan]):
    """Its driver always has a ghost, and is told after each lap how that went."""

    kind = "trial"
    plan_type = TrialPlan
