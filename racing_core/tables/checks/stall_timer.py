"""Times how long the cars of a race go without getting further."""

from racing_core.race.world import World

_PROGRESS = 40.0  # a car's length past the furthest that it has been


class StallTimer:
    """Finds the longest that any car of a race goes without progress."""

    def __init__(self, world: World) -> None:
        self.longest_seconds = 0.0
        self._world = world
        self._furthest = [(racer.progress.distance, world.time()) for racer in world.racers]

    def look(self) -> None:
        now = self._world.time()
        for racer in self._world.racers:
            distance, since = self._furthest[racer.row]
            self.longest_seconds = max(self.longest_seconds, now - since)
            if racer.finished or racer.progress.distance > distance + _PROGRESS:
                self._furthest[racer.row] = racer.progress.distance, now
