"""A room that goes on from a moment of a replay: the request for one, and what it tells of that."""

from turbo_protocol.options import Model


class NewTakeover(Model):
    """A request for a room that goes on from a moment of a replay."""

    tick: int
    row: int
    """The grid row of the car that the room's founder drives."""


class RecordedCar(Model):
    """One car of the replay, and how its race really ended."""

    name: str
    color: str
    bot: bool
    place: int
    finish_time: float | None
    best_lap: float | None
    points: int | None
    """Rounds won, in a duel."""


class TakeoverInfo(Model):
    """The moment of a replay at which each of a room's races begins."""

    replay: str
    tick: int
    time: float
    """On the race's clock."""
    row: int
    """The founder's car."""
    cars: list[RecordedCar]
    """By grid row."""
    seats: list[int | None]
    """By grid row, the seat that would drive that car in the next race."""
