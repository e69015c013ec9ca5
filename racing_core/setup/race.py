"""Who races, where, and by which rules."""

from dataclasses import dataclass, replace
from typing import Annotated

from racing_core.setup.cars import CarSpec, TyreSet
from racing_core.setup.limits import Color, Label, Limit, Share, Validated
from racing_core.setup.route import Route
from racing_core.setup.rules import DuelRules, ViewRules
from racing_core.setup.table import Table

MAX_CARS = 32
MAX_LAPS = 99

_PER_CAR = Limit(max_length=MAX_CARS)


@dataclass(frozen=True)
class Entrant:
    """One grid row, with the setup's overrides applied to its class."""

    spec: CarSpec
    name: str
    color: str
    skill: float
    seat: int | None
    tyres: TyreSet | None


@dataclass(frozen=True, kw_only=True)
class Setup(Validated):
    """Get one from `racing_core.tables.load_setup`, which checks it."""

    table: Table
    route: Route
    routes: Annotated[tuple[Route, ...], Limit(max_length=16)] = ()
    """All the table's routes, the main one first, if it has several."""
    cars: Annotated[tuple[CarSpec, ...], Limit(max_length=256)]
    field: Annotated[tuple[Label, ...], Limit(min_length=1, max_length=MAX_CARS)] = ("scout",)
    humans: Annotated[tuple[Annotated[int, Limit(ge=0)], ...], _PER_CAR] = ()
    """Grid rows, in seat order."""
    skills: Annotated[tuple[Share | None, ...], _PER_CAR] = ()
    colors: Annotated[tuple[Color | None, ...], _PER_CAR] = ()
    names: Annotated[tuple[Label | None, ...], _PER_CAR] = ()
    tyres: Annotated[tuple[TyreSet | None, ...], _PER_CAR] = ()
    """A row with a set is driven by the tyre model."""
    advise: Share | None = None
    seed: Annotated[int, Limit(ge=0, le=0xFFFFFFFF)] = 0

    laps: Annotated[int, Limit(ge=1, le=MAX_LAPS)] = 3
    countdown: Annotated[float, Limit(ge=0, le=10)] = 3.0
    patience: Annotated[float, Limit(gt=0, le=3600)] = 3.0
    """Seconds that a car may stay beyond the shoulder."""
    finish_clock: bool = False
    """Whether the first person home starts a clock on the rest."""
    time_limit: Annotated[float, Limit(gt=0, le=86_400)] | None = None
    ghosts: bool = False
    """Whether the player's best lap is recorded, and run beside the next."""
    solo: bool = False
    """Whether the player races alone."""
    no_contact: bool = False
    """Whether cars pass through each other, and so all start from the front of the grid."""
    damage: bool = False
    free_roam: bool = False
    overtake: bool = False
    """Whether bots see other cars."""
    best_line: bool = False
    """Whether the best bots drive it."""
    rubber_band: Share = 0.0
    """How much bots ease or press by their gap to the leading person."""
    short_search: bool = False
    """Whether the search for a clear place to put a car down gives up after a fixed effort."""
    lap_restarts: bool = False
    """Whether a person may start their lap again from the grid, while the others go on."""
    fair_falls: bool = False
    """Whether a fallen car always ends on firm ground, and crosses no line while it is held."""
    fair_stand_ins: bool = False
    """Whether a person's car that a bot mostly drove starts no clock, and yields to people."""
    clear_landings: bool = False
    """Whether cars are put down apart from each other, and never on jam."""
    patient_clock: bool = False
    """Whether the finish clock waits, within reason, for a person who is still making progress."""
    forfeits: bool = False
    """Whether a person's car can be taken out of the race, and placed behind all the others."""
    slipstream: bool = False
    """Whether a car that follows another closely is pulled along."""
    shunts: bool = False
    """Whether the lighter car in a bump takes far more of it, and skids."""
    moving: bool = False
    """Whether loose things and set pieces move."""
    items: bool = False
    view: ViewRules | None = None
    duel: DuelRules | None = None

    @property
    def player(self) -> int:
        """The grid row of seat 0 or, if nobody drives, the first."""
        return self.humans[0] if self.humans else 0

    @property
    def laps_raced(self) -> int:
        return 1 if self.route.open else self.laps

    @property
    def has_effects(self) -> bool:
        """Whether any rule is on that changes a car's handling for a moment."""
        peas = self.duel is not None and self.duel.peas
        return self.slipstream or self.shunts or self.moving or self.items or peas

    @property
    def all_routes(self) -> tuple[Route, ...]:
        return self.routes or (self.route,)

    def on(self, route: Route) -> "Setup":
        return replace(self, route=route)

    def alone(self, row: int | None = None) -> "Setup":
        """With only that row on the grid, or else the player's."""
        row = self.player if row is None else row
        only = slice(row, row + 1)
        return replace(
            self,
            field=self.field[only],
            skills=self.skills[only],
            colors=self.colors[only],
            names=self.names[only],
            tyres=self.tyres[only],
            humans=(0,) if row in self.humans else (),
            duel=None,
        )

    def entrants(self) -> list[Entrant]:
        specs = {spec.id: spec for spec in self.cars}
        return [self._entrant(row, specs[name]) for row, name in enumerate(self.field)]

    def _entrant(self, row: int, spec: CarSpec) -> Entrant:
        skill = self.skills[row] if row < len(self.skills) else None
        color = self.colors[row] if row < len(self.colors) else None
        name = self.names[row] if row < len(self.names) else None
        return Entrant(
            spec=spec,
            name=name or spec.name or spec.id,
            color=color or spec.color,
            skill=spec.skill if skill is None else skill,
            seat=self.humans.index(row) if row in self.humans else None,
            tyres=self.tyres[row] if row < len(self.tyres) else None,
        )
