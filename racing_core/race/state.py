"""A read-only copy of a race's state, which later steps do not change."""

from dataclasses import dataclass, field

from racing_core.car import NO_TYRES
from racing_core.drive import Drive
from racing_core.maths import LARGEST, to_seconds
from racing_core.race.bodies.body import NO_OWNER, PHASES, Body
from racing_core.race.bodies.items.odds import item_name
from racing_core.race.drivers import Drivers, DriverSlot
from racing_core.race.duel_state import DuelState, duel_state
from racing_core.race.events import Phase
from racing_core.race.ghosts.ghost_tracker import GhostTracker
from racing_core.race.rules.view_rules import View
from racing_core.race.world import World
from racing_core.tyres import TYRE_SETS


@dataclass(slots=True, kw_only=True)
class RacerState:
    """One car and its progress. docs/library.md lists the fields."""

    name: str
    color: str
    car: str
    human: bool
    seat: int | None
    auto: bool
    """A person's car that has been handed to a bot."""
    assisted: bool = False
    """Steering help is on. `drive` is then what it made of the person's controls."""

    x: float
    y: float
    heading: float
    vx: float
    vy: float
    speed: float
    slip: float
    drive: Drive
    advice: Drive | None
    revs: float
    """Engine speed, from 0 to 1."""
    tyres: str | None
    damage: float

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
    sector_times: list[list[float]]
    """For each lap begun."""
    branch: str | None
    zones: list[str]
    finished: bool
    finish_time: float | None

    off_track: bool
    astray: bool
    """Beyond the shoulder, and soon to be put back."""
    sliding: bool
    wrong_way: bool

    surface: str | None
    """The name of the patch it is on."""
    air: float
    """Seconds still to fly."""
    height: float
    falling: float
    """From 0 to 1, on the way down."""
    hold: float
    """Seconds until it is let go."""
    out: bool
    near_edge: bool
    """The view is about to leave it behind."""

    item: str | None = None
    """The kind that it holds."""
    boost: float = 0.0
    """This, `shield` and `spin` are the seconds left of each."""
    shield: float = 0.0
    spin: float = 0.0
    tow: float = 0.0
    """The strength of the slipstream, from 0 to 1."""
    penalty: float = 0.0
    """Seconds for being carried, which `finish_time` includes."""
    forfeited: bool = False


@dataclass(slots=True, kw_only=True)
class BodyState:
    """One thing that moves and is not a car."""

    kind: str
    x: float
    y: float
    vx: float
    vy: float
    radius: float
    phase: str
    """`hidden`, `resting`, `warning`, `moving` or `falling`."""
    owner: int | None
    """For an item on the table, the grid row that used it."""


@dataclass(slots=True, kw_only=True)
class ViewState:
    """The shared view: its middle, its half sizes, and the grid row that it follows."""

    x: float
    y: float
    half_w: float
    half_h: float
    followed: int


@dataclass(slots=True, kw_only=True)
class GhostState:
    """Where the ghost is on this lap."""

    x: float
    y: float
    heading: float
    speed: float
    lap_time: float
    """The time of the ghost's whole lap."""
    gap: float
    """Seconds that the player is behind it."""


@dataclass(slots=True, kw_only=True)
class RaceState:
    """The whole race at one tick."""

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
    view: ViewState | None
    duel: DuelState | None
    ghost: GhostState | None
    bodies: list[BodyState] = field(default_factory=list)
    """The same ones, in the same order, all through a race."""


def race_state(world: World, drivers: Drivers, tracker: GhostTracker | None) -> RaceState:
    racers = [_racer(world, slot) for slot in drivers.slots]
    closes_at = world.timing.closes_at()
    return RaceState(
        phase=world.phase(),
        tick=world.tick,
        time=world.time(),
        countdown=to_seconds(world.countdown_ticks),
        laps=world.setup.laps_raced,
        lap_record=min(filter(None, (racer.best_lap for racer in racers)), default=None),
        closes_at=None if closes_at == LARGEST else closes_at,
        racers=racers,
        view=_view(world.view) if world.view else None,
        duel=duel_state(world.duel) if world.duel else None,
        ghost=_ghost(tracker) if tracker else None,
        bodies=[_body(body) for body in world.bodies.all] if world.bodies else [],
    )


def _body(body: Body) -> BodyState:
    return BodyState(
        kind=body.part.name,
        x=body.x,
        y=body.y,
        vx=body.vx,
        vy=body.vy,
        radius=body.radius,
        phase=PHASES[body.phase],
        owner=None if body.owner == NO_OWNER else body.owner,
    )


def _ghost(tracker: GhostTracker) -> GhostState | None:
    if tracker.best is None or not tracker.running():
        return None
    pose = tracker.best.pose(tracker.lap_time())
    return GhostState(**vars(pose), lap_time=tracker.best.lap_time, gap=tracker.gap() or 0.0)


def _view(view: View) -> ViewState:
    return ViewState(
        x=view.x, y=view.y, half_w=view.half_w, half_h=view.half_h, followed=view.followed
    )


def _racer(world: World, slot: DriverSlot) -> RacerState:
    course = world.setup.table.course
    racer = slot.racer
    car, progress, entrant = racer.car, racer.progress, racer.entrant
    lap_times = racer.lap_times()
    return RacerState(
        name=entrant.name,
        color=entrant.color,
        car=entrant.spec.id,
        human=racer.human,
        seat=entrant.seat,
        auto=racer.human and slot.driving,
        assisted=slot.assisted,
        x=car.x,
        y=car.y,
        heading=car.heading,
        vx=car.vx,
        vy=car.vy,
        speed=car.speed(),
        slip=car.slip(),
        drive=racer.controls.as_drive(),
        advice=slot.driver.controls.as_drive() if slot.advising else None,
        revs=world.revs(racer),
        tyres=None if car.tyres == NO_TYRES else TYRE_SETS[car.tyres],
        damage=racer.damage,
        sector_times=racer.sector_times(),
        branch=racer.roads.forks[progress.way.number - 1].name if progress.way.number else None,
        zones=[zone.name for n, zone in enumerate(racer.roads.zones) if racer.zones >> n & 1],
        distance=progress.distance,
        lateral=progress.lateral,
        lap=len(lap_times),
        gate=racer.gate(),
        place=racer.place,
        lap_time=lap_times[-1] if racer.finished else world.time() - racer.lap_started(),
        best_lap=racer.best_lap(),
        lap_times=lap_times,
        finished=racer.finished,
        finish_time=racer.finish_time(),
        off_track=progress.off_track(),
        astray=progress.astray(),
        sliding=car.sliding(),
        wrong_way=progress.wrong_way(),
        surface=course.patches[racer.surface].name if course and racer.surface >= 0 else None,
        air=to_seconds(racer.air_ticks),
        height=racer.height(),
        falling=world.falling(racer),
        hold=to_seconds(racer.hold_ticks),
        out=racer.out,
        near_edge=world.warns(racer),
        item=item_name(racer.effects.item),
        boost=to_seconds(racer.effects.boost_ticks),
        shield=to_seconds(racer.effects.shield_ticks),
        spin=to_seconds(racer.effects.spin_ticks),
        tow=racer.effects.tow,
        penalty=racer.penalty,
        forfeited=racer.forfeited,
    )
