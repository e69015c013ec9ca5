"""What a room races, one race after another."""

from collections.abc import Sequence

from turbo_protocol.options import OptionChanges, RoomOptions, RoomPhase
from turbo_protocol.outbound import Notice
from turbo_server.rooms.cup import Cup
from turbo_server.rooms.heat import Heat
from turbo_server.rooms.library import Library
from turbo_server.rooms.roster import Seat


class Programme:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.options = RoomOptions(table=library.default)
        self.heat: Heat | None = None
        self.cup: Cup | None = None
        self._races = 0

    @property
    def phase(self) -> RoomPhase:
        return "racing" if self.heat and not self.heat.results else "lobby"

    def configure(self, changes: OptionChanges) -> None:
        options = changes.applied_to(self.options)
        self.library.find(options.table)
        if options.cup != self.options.cup:
            self.cup = None
        self.options = options

    def start(self, seats: Sequence[Seat]) -> list[Notice]:
        table = self.library.find(self.options.table)
        self.heat = Heat(self._races + 1, table, self.options, seats)
        self._races += 1
        if self.options.cup > 1 and (self.cup is None or self.cup.over):
            self.cup = Cup(self.options.cup)
        return self.heat.story()

    def stop(self) -> None:
        self.heat = None

    def count(self, heat: Heat) -> None:
        """Add a finished race to the cup, and turn to the next table."""
        if self.cup and heat.results:
            self.cup.record(heat.results, heat.seats)
            self.configure(OptionChanges(table=self.library.after(self.options.table)))
