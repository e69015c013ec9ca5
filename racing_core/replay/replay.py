"""The replay file. Its envelope's header holds what is listed in `save`, and its body is columns:

for each car     the ticks of its drives, then their throttle, brake, steer and switches
for each car     its tape
for the race     its clocks and view
"""

from dataclasses import dataclass, field, replace
from typing import Any

from racing_core.columns import Columns, pack_column
from racing_core.envelope import Envelope, ReplayError
from racing_core.race.race import Race
from racing_core.race.recording import DIGEST_TICKS, Drives, read_log
from racing_core.race.reel import CLOCKS, Footage
from racing_core.race.saving import PHYSICS
from racing_core.race.tape import TICKS_PER_FRAME, Tape
from racing_core.replay.film import Film, film_of, shoot
from racing_core.setup import MAX_CARS, Setup
from racing_core.setup.plain import rebuild

LONGEST_TICKS = 60 * 60 * 120

_FILE = Envelope("replay", b"TTRP", 1)
_FILM_KEYS = {"ticks": int, "finished": bool} | dict.fromkeys(
    ("digests", "events", "rounds", "results"), list
)


@dataclass
class Replay:
    physics: int
    setup: Setup
    drives: list[Drives]
    film: Film
    about: dict[str, Any] = field(default_factory=dict)
    """Whatever its maker wants to say of it. Nothing here is proved."""

    @property
    def ticks(self) -> int:
        return self.film.ticks

    @property
    def results(self) -> list[dict[str, Any]]:
        return self.film.results

    @staticmethod
    def of(race: Race) -> "Replay":
        """The race so far. It must have been told to `record()`."""
        if race.recording is None:
            raise ValueError("the race was not recorded; call race.record() before its first step")
        log, footage = race.recording.log.since(), race.recording.footage
        return Replay.from_log(race.world.setup, log, race.tick, footage)

    @staticmethod
    def from_log(setup: Setup, log: bytes, ticks: int, footage: Footage | None = None) -> "Replay":
        """With no footage, runs the race again for its tape, and checks that it goes as it went."""
        if not 0 < ticks <= LONGEST_TICKS:
            raise ReplayError(f"the race has run {ticks} ticks; a replay is 1 to {LONGEST_TICKS}")
        drives, digests = read_log(log, len(setup.field))
        film = film_of(footage, [*digests.values()]) if footage else shoot(setup, drives, ticks)
        for tick, digest in digests.items():
            if film.digests[tick // DIGEST_TICKS :][:1] != [digest]:
                raise ReplayError(f"the recording does not give the race's digest at tick {tick}")
        return Replay(PHYSICS, replace(setup, routes=()), drives, film)

    def save(self) -> bytes:
        header = {
            "physics": self.physics,
            "about": self.about,
            "setup": self.setup,
            **{key: getattr(self.film, key) for key in _FILM_KEYS},
        }
        body = [
            *(drives.pack() for drives in self.drives),
            *(tape.pack() for tape in self.film.tapes),
            *(pack_column(column, 2) for column in self.film.clocks),
        ]
        return _FILE.seal(header, b"".join(body))

    @staticmethod
    def load(data: bytes) -> "Replay":
        """Raises ReplayError, with the cause, for bytes that are not a whole replay."""
        header, body = _FILE.open(data)
        try:
            return _read(header, Columns(body))
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise _FILE.damaged(error) from None


def _read(header: dict[str, Any], body: Columns) -> Replay:
    for key, kind in (_FILM_KEYS | {"physics": int, "about": dict}).items():
        if not isinstance(header[key], kind):
            raise ValueError(f"its {key} must be a {kind.__name__}")
    setup, ticks = rebuild(Setup, header["setup"]), header["ticks"]
    if not 0 < ticks <= LONGEST_TICKS or not 0 < len(setup.field) <= MAX_CARS:
        raise ValueError(f"it must have 1 to {LONGEST_TICKS} ticks, and 1 to {MAX_CARS} cars")
    frames = (ticks - 1) // TICKS_PER_FRAME + 1
    drives = [Drives.unpack(body, ticks + 1) for _ in setup.field]
    film = Film()
    film.tapes = [Tape.unpack(body, frames, frames) for _ in setup.field]
    film.clocks = [body.take(frames, frames) for _ in CLOCKS]
    for key in _FILM_KEYS:
        setattr(film, key, header[key])
    return Replay(header["physics"], setup, drives, film, header["about"])
