"""A duel's rounds and score. The last car in the view wins a round, and all line up again."""

from typing import Final

from racing_core.encoding.state_visitor import StateVisitor
from racing_core.maths import to_ticks
from racing_core.race.events import Event, EventKind
from racing_core.race.racer import Racer
from racing_core.race.rules.placing import Placer
from racing_core.setup import DuelRules

NOBODY: Final = -1


class Duel:
    """The score by grid row, and the round's clocks.

    Two cars fight over a bar of lights. More cars play to a number of points.
    """

    def __init__(self, rules: DuelRules, cars: int) -> None:
        self.target: int = rules.target
        self.limit_ticks = max(to_ticks(rules.round_limit), 1)
        self.countdown_ticks = max(to_ticks(rules.countdown), 1)
        self._pause_length = max(to_ticks(rules.pause), 1)
        self._sudden_death: int = rules.sudden_death
        self.points = [0] * cars
        self.round = 1
        self.round_ticks = 0
        self.pause_ticks = 0
        self.round_winner = NOBODY
        self.champion = NOBODY
        self.won_at = 0.0  # the winner's distance, where the next round starts

    def lights(self) -> list[int]:
        """Who holds each light of the bar. There is no bar unless there are two cars."""
        if len(self.points) != 2:
            return []
        first = self.target // 2 + self.points[0] - self.points[1]
        return [0 if light < first else 1 for light in range(self.target)]

    def award(self, row: int, distance: float) -> None:
        self.points[row] += 1
        self.round_winner = row
        self.won_at = distance
        self.pause_ticks = self._pause_length
        ordered = sorted(self.points)
        lead = ordered[-1] - ordered[-2]
        reached = 2 * lead >= self.target if len(ordered) == 2 else ordered[-1] >= self.target
        if reached or (self.round >= self._sudden_death and lead > 0):
            self.champion = self.points.index(ordered[-1])

    def next_round(self) -> None:
        self.round += 1
        self.round_ticks = 0
        self.round_winner = NOBODY

    def visit_state(self, visitor: StateVisitor) -> None:
        for row in range(len(self.points)):
            self.points[row] = visitor.whole(f"points {row}", self.points[row])
        self.round = visitor.whole("round", self.round)
        self.round_ticks = visitor.whole("round_ticks", self.round_ticks)
        self.pause_ticks = visitor.whole("pause_ticks", self.pause_ticks)
        self.round_winner = visitor.whole("round_winner", self.round_winner)
        self.champion = visitor.whole("champion", self.champion)
        self.won_at = visitor.real("won_at", self.won_at)


class DuelRounds:
    """Decides who wins each round, and lines the cars up for the next."""

    def __init__(self, rules: DuelRules, racers: list[Racer], placer: Placer) -> None:
        self.duel = Duel(rules, len(racers))
        self._racers = racers
        self._placer = placer

    def paused(self) -> bool:
        """Whether a round has been won, and the cars are not yet lined up for the next."""
        return self.duel.pause_ticks != 0

    def just_lined_up(self) -> bool:
        """Whether no step of this round has been raced yet."""
        return self.duel.round_ticks == 0 and not self.paused()

    def end_round_if_over(self, followed: Racer, events: list[Event]) -> None:
        """It is over when one car is left, or at the time limit. The followed car is never out."""
        duel = self.duel
        duel.round_ticks += 1
        cars_left = 0
        for racer in self._racers:
            cars_left += 0 if racer.out else 1
        if cars_left > 1 and duel.round_ticks < duel.limit_ticks:
            return
        winner = followed
        for racer in self._racers:
            ahead = winner.forfeited or racer.progress.distance > winner.progress.distance
            if ahead and (racer.under_way() or (winner.forfeited and not racer.forfeited)):
                winner = racer  # a view that follows people can have a bot ahead of it
        if winner.forfeited:
            return  # as has every car
        duel.award(winner.row, winner.progress.valid_distance)
        events.append(Event(EventKind.ROUND, winner.row, float(duel.round)))

    def count_down_pause(self) -> None:
        """When it runs out, line the cars up for the next round."""
        duel = self.duel
        duel.pause_ticks -= 1
        if duel.pause_ticks <= 0:
            self._placer.line_up_abreast(duel.won_at, duel.round)
            duel.next_round()

    def rank_and_say_if_over(self, out_of_time: bool) -> bool:
        """Rank by the score. True once the match has been decided."""
        for racer in self._racers:
            racer.place = 1
            for other in self._racers:
                racer.place += 1 if self._beats(other, racer) else 0
        return out_of_time or self.duel.champion != NOBODY

    def crown_first(self, events: list[Event]) -> None:
        for racer in self._racers:
            if racer.place == 1:
                self.duel.champion = racer.row
        events.append(Event(EventKind.MATCH, self.duel.champion))

    def _beats(self, first: Racer, second: Racer) -> bool:
        if first.forfeited != second.forfeited:
            return second.forfeited
        lead = self.duel.points[first.row] - self.duel.points[second.row]
        if lead != 0:
            return lead > 0
        return first.leads(second) or (first.row < second.row and not second.leads(first))
