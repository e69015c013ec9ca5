"""Everything that is settled before a race starts, as frozen data.

The fields here are the keys of a table file, with their defaults and limits.
`racing_core.tables` reads files and enforces the limits.
"""

from racing_core.setup.cars import CarSpec
from racing_core.setup.limits import SetupError
from racing_core.setup.race import MAX_CARS, MAX_LAPS, Entrant, Setup
from racing_core.setup.table import Route, Table

__all__ = ["MAX_CARS", "MAX_LAPS", "CarSpec", "Entrant", "Route", "Setup", "SetupError", "Table"]
