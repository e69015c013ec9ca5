"""A league's results, and the table of points that follows from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from turbo_client.bot_files.bot_file import Forfeit
from turbo_client.bot_files.file_race import Outcome
from turbo_server.league.entrants import Entrant, name_of
from turbo_server.league.racing import Heat
from turbo_server.plain_text import escaped
from turbo_server.rooms.racing.points import points_for

FORMAT = 1


@dataclass(frozen=True)
class Start:
    """How one bot did in one race."""

    entrant: Entrant
    heat: Heat
    row: int
    place: int
    points: int
    finish_time: float | None
    best_lap: float | None
    distance: float
    forfeit: Forfeit | None
    printed: str


@dataclass(frozen=True)
class Standing:
    """One file's line in the table. Files with the same points share a place."""

    place: int
    name: str
    file: str
    points: int
    table_points: list[int]
    races: int
    wins: int
    forfeits: int
    problems: list[str]
    """Why it did not start, or each cause of its forfeits, the most frequent first."""
    same_as: list[str]
    """The other files that hold the same code."""


def starts_in(heat: Heat, outcome: Outcome) -> list[Start]:
    return [
        Start(
            entrant=heat.grid[row],
            heat=heat,
            row=row,
            place=racer.place,
            points=0 if racer.forfeited else points_for(racer.place, len(heat.grid)),
            finish_time=racer.finish_time,
            best_lap=racer.best_lap,
            distance=racer.distance,
            forfeit=outcome.forfeits[row],
            printed=outcome.printed[row],
        )
        for row, racer in enumerate(outcome.race.state().racers)
    ]


class Results:
    """Every start of a league, by race and by bot. `races` may come in any order."""

    def __init__(
        self, entrants: Sequence[Entrant], tables: Sequence[str], races: Sequence[list[Start]]
    ) -> None:
        self.tables = tables
        self.races = sorted(races, key=lambda starts: starts[0].heat.number)
        self.starts: dict[Entrant, list[Start]] = {entrant: [] for entrant in entrants}
        for starts in self.races:
            for start in starts:
                self.starts[start.entrant].append(start)
        points = {entrant: _points(starts) for entrant, starts in self.starts.items()}
        self.lines: list[tuple[Entrant, Standing]] = []
        # The sort is stable, so what is still level stays in the entrants' order.
        for entrant in sorted(entrants, key=self._merit, reverse=True):
            place = 1 + sum(len(each.files) for each in points if points[each] > points[entrant])
            self.lines += [(entrant, self._standing(entrant, f, place)) for f in entrant.files]

    def as_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "tables": list(self.tables),
            "standings": [asdict(standing) for _, standing in self.lines],
            "races": [self._race_json(starts) for starts in self.races],
        }

    def _merit(self, entrant: Entrant) -> tuple[int, int, bool, float]:
        starts = self.starts[entrant]
        distance = sum(start.distance for start in starts)
        return _points(starts), _wins(starts), not entrant.unfit, distance

    def _standing(self, entrant: Entrant, file: Path, place: int) -> Standing:
        starts = self.starts[entrant]
        forfeits = [start.forfeit for start in starts if start.forfeit]
        causes = [entrant.unfit] if entrant.unfit else dict(Counter(forfeits).most_common())
        return Standing(
            place=place,
            name=name_of(file),
            file=escaped(file.name),
            points=_points(starts),
            table_points=[
                _points([start for start in starts if start.heat.round == number])
                for number in range(len(self.tables))
            ],
            races=len(starts),
            wins=_wins(starts),
            forfeits=len(forfeits),
            problems=[escaped(cause.describe(file)) for cause in causes],
            same_as=[name_of(other) for other in entrant.files if other != file],
        )

    def _race_json(self, starts: list[Start]) -> dict[str, Any]:
        heat = starts[0].heat
        return {
            "number": heat.number,
            "table": self.tables[heat.round],
            "replay": replay_path(heat),
            "results": [
                {
                    "name": start.entrant.name,
                    "row": start.row,
                    "place": start.place,
                    "points": start.points,
                    "finish_time": start.finish_time,
                    "best_lap": start.best_lap,
                    "forfeit": forfeit_text(start),
                }
                for start in sorted(starts, key=lambda start: start.place)
            ],
        }


def replay_path(heat: Heat, suffix: str = "replay") -> str:
    """In the league's folder."""
    return f"races/{heat.number}.{suffix}"


def forfeit_text(start: Start) -> str | None:
    return escaped(start.forfeit.describe(start.entrant.files[0])) if start.forfeit else None


def _points(starts: list[Start]) -> int:
    return sum(start.points for start in starts)


def _wins(starts: list[Start]) -> int:
    return sum(start.place == 1 and not start.forfeit for start in starts)
