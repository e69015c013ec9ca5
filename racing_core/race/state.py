"""What a race publishes: a copy that later steps leave alone."""

from dataclasses import dataclass

from racing_core.drive import Drive
from racing_core.maths import LARGEST, to_seconds
from racing_core.race.crew import Crew, Post
from racing_core.race.events import Phase
from racing_core.race.world import World


@dataclass(slots=True, kw_only=True)
class RacerState:
    name: str
    color: str
    car: str
    human: bool
    seat: int | None
    auto: bool
    """A person's car that a driver has been handed."""

    x: float
    y: float
    heading: float
    vx: float
    vy: float
    speed: float
    slip: float
    drive: Drive
    advice: Drive | None

    distance: float
    lateral: float
    lap: int
    """Laps completed."""
    gate: int
    place: int
    lap_time: float
    """The time so far on this lap, or the last lap's once home."""
    best_lap: float | None
    lap_times: list[float]
    finished: bool
    finish_time: float | None

    off_track: bool
    astray: bool
    """Beyond the shoulder, and soon to be put back."""
    sliding: bool
    wrong_way: bool


@dataclass(slots=True, kw_only=True)
class RaceState:
    phase: Phase
    tick: int
    time: float
    """Seconds of racing since the green light."""
    countdown: float
    laps: int
    lap_record: float | None
    closes_at: float | None
    """The `time` at which the finish clock runs out, once it is running."""
    racers: list[RacerState]
    view: None = None
    duel: None = None


def publish(world: World, crew: Crew) -> RaceState:
    time = world.time()
    racers = [_racer(post, time) for post in crew.posts]
    closes_at = world.timing.closes_at()
    return RaceState(
        phase=world.phase(),
        tick=world.tick,
        time=time,
        countdown=to_seconds(world.countdown_ticks),
        laps=world.setup.laps,
        lap_record=min((lap for racer in racers for lap in racer.lap_times), default=None),
        closes_at=None if closes_at == LARGEST else closes_at,
        racers=racers,
    )


def _racer(post: Post, time: float) -> RacerState:
    racer = post.racer
    car, progress, entrant = racer.car, racer.progress, racer.entrant
    lap_times = racer.lap_times()
    return RacerState(
        name=entrant.name,
        color=entrant.color,
        car=entrant.spec.id,
        human=racer.human,
        seat=entrant.seat,
        auto=racer.human and post.driving,
        x=car.x,
        y=car.y,
        heading=car.heading,
        vx=car.vx,
        vy=car.vy,
        speed=car.speed(),
        slip=car.slip(),
        drive=racer.controls.as_drive(),
        advice=post.driver.controls.as_drive() if post.advising else None,
        distance=progress.distance,
        lateral=progress.lateral,
        lap=len(lap_times),
        gate=racer.gate(),
        place=racer.place,
        lap_time=lap_times[-1] if racer.finished else time - racer.lap_started(),
        best_lap=min(lap_times, default=None),
        lap_times=lap_times,
        finished=racer.finished,
        finish_time=racer.crossings[-1] if racer.finished else None,
        off_track=progress.off_track(),
        astray=progress.astray(),
        sliding=car.sliding(),
        wrong_way=progress.wrong_way(),
    )
