"""Everything that is settled before a race starts, as frozen data.

The fields here are the keys of a table file, with their defaults and limits.
`racing_core.tables` reads files and enforces the limits. A class's docstring is published in the
table's JSON Schema, so what is only for programmers is a comment.
"""

from racing_core.setup.cars import CarSpec, TyreSet
from racing_core.setup.limits import SetupError
from racing_core.setup.race import MAX_CARS, MAX_LAPS, Entrant, Setup
from racing_core.setup.route import (
    MAIN_ROUTE,
    Barrier,
    Branch,
    Grid,
    Route,
    Stretch,
    SurfaceBand,
    Zone,
)
from racing_core.setup.rules import DuelRules, ViewRules
from racing_core.setup.table import Area, Course, LooseThing, Obstacle, Patch, Ramp, SetPiece, Table

__all__ = [
    "MAIN_ROUTE",
    "MAX_CARS",
    "MAX_LAPS",
    "Area",
    "Barrier",
    "Branch",
    "CarSpec",
    "Course",
    "DuelRules",
    "Entrant",
    "Grid",
    "LooseThing",
    "Obstacle",
    "Patch",
    "Ramp",
    "Route",
    "SetPiece",
    "Setup",
    "SetupError",
    "Stretch",
    "SurfaceBand",
    "Table",
    "TyreSet",
    "ViewRules",
    "Zone",
]
