"""What a room keeps from one time trial to the next."""

from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.rooms.racing.solo_trial import SoloTrial
from turbo_server.rooms.racing.time_trial import LapTargets, TargetsWanted, TimeTrial


class TrialSeries:
    """Keeps each driver's targets, so that a restart shows its ghosts at once."""

    def __init__(self) -> None:
        self.choice = ""  # of ghost. Only a trial for one has any.
        self._targets: dict[tuple[str, str, bool, str, str], LapTargets] = {}

    def begin(self, room_race: RoomRace) -> TargetsWanted | None:
        """Gives the race its `time_trial`. Trying again alone need not trouble the store."""
        options, people = room_race.options, [seat.person for seat in room_race.seats]
        keys = [(options.table, options.route, options.tyres, p.car, p.player) for p in people]
        targets = {key: self._targets.get(key) or LapTargets() for key in keys}
        if not self.choice:
            self._targets = targets
            room_race.time_trial = TimeTrial(room_race.race, [targets[key] for key in keys])
            return self.wanted(room_race)
        self._targets |= targets  # one for each car that they have tried
        own, is_recorded = targets[keys[0]], room_race.replay_id is not None
        own.choose(self.choice)
        room_race.time_trial = SoloTrial(room_race.race, own, room_race.interruptions, is_recorded)
        return None if own.is_fresh else self.wanted(room_race)

    def wanted(self, room_race: RoomRace) -> TargetsWanted:
        players = tuple(seat.person.player for seat in room_race.seats)
        return TargetsWanted(room_race.number, room_race.race.world.setup, players, self.choice)

    def forget_other_people(self) -> None:
        for targets in self._targets.values():
            targets.forget_other_people()

    def make_bests_secret(self) -> None:
        for targets in self._targets.values():
            targets.is_best_secret = targets.best is not None
