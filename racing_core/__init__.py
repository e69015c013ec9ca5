"""A top-down race that is the same to the bit everywhere. See docs/library.md."""

# ruff: noqa: E402
from racing_core.compiled import choose_modules

choose_modules(__file__)

from racing_core import maths
from racing_core.drive import Drive
from racing_core.encoding.envelope import ReplayError
from racing_core.maths import TICKS_PER_SECOND
from racing_core.race.duel_state import DuelState
from racing_core.race.events import Event, EventKind, Phase
from racing_core.race.ghosts.ghost import Ghost, GhostPose
from racing_core.race.ground_queries import BestLine, GroundPoint
from racing_core.race.race import Race
from racing_core.race.saving import PHYSICS, SaveError
from racing_core.race.state import BodyState, GhostState, RacerState, RaceState, ViewState
from racing_core.replay.replay import Replay
from racing_core.replay.takeover_point import take_over
from racing_core.replay.verification import Verdict, verify
from racing_core.setup import CarSpec, Setup, SetupError
from racing_core.track.track import Track

COMPILED = not maths.__file__.endswith(".py")

__all__ = [
    "COMPILED",
    "PHYSICS",
    "TICKS_PER_SECOND",
    "BestLine",
    "BodyState",
    "CarSpec",
    "Drive",
    "DuelState",
    "Event",
    "EventKind",
    "Ghost",
    "GhostPose",
    "GhostState",
    "GroundPoint",
    "Phase",
    "Race",
    "RaceState",
    "RacerState",
    "Replay",
    "ReplayError",
    "SaveError",
    "Setup",
    "SetupError",
    "Track",
    "Verdict",
    "ViewState",
    "take_over",
    "verify",
]
