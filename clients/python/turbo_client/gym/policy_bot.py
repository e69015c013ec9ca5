"""Makes a bot of a trained policy, to race online, in `simulate` or in a league."""

from collections.abc import Callable

from numpy.typing import ArrayLike

from racing_core import Drive, Track
from turbo_client.gym.spaces import Disc, Observation, Observer, controls_of, stops_rays
from turbo_client.sight import Bot, Sight, UseItem

Policy = Callable[[Observation], ArrayLike]


def policy_bot(policy: Policy) -> Bot:
    """A bot that gives the policy the environment's observations, and drives by its actions."""
    track: Track | None = None
    observer: Observer | None = None

    def bot(sight: Sight) -> Drive | UseItem:
        nonlocal track, observer
        if observer is None or sight.track is not track:
            if sight.course is None:
                raise ValueError("the sight has no course, which a policy's rays need")
            track, observer = (
                sight.track,
                Observer(sight.track, sight.course, sight.fixed_obstacles),
            )
        observation = observer.observe(sight.me, sight.along, sight.lateral, _discs_in(sight))
        drive = Drive(*controls_of(policy(observation)))
        return UseItem(drive) if sight.me.item else drive

    return bot


def _discs_in(sight: Sight) -> list[Disc]:
    cars = [car for car in sight.snapshot.racers if car.contact_radius and car is not sight.me]
    return [(car.x, car.y, float(car.contact_radius)) for car in cars] + [
        (body.x, body.y, body.radius)
        for body in sight.bodies
        if body.phase in ("resting", "moving") and stops_rays(body.kind, body.radius)
    ]
