"""Gives a room the store's answers to its `StoreRequest`s. It may have begun another race since."""

from turbo_protocol.outbound import ResultFate, Saved
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.rooms.racing.room_race import RoomRace
from turbo_server.rooms.racing.time_trial import LapTargets
from turbo_server.rooms.room import Room


def race_saved(race_number: int, saved: Saved, room: Room) -> None:
    if room_race := _if_current(room, race_number):
        room.report(room_race, room_race.mark_saved(saved))


def race_lost(race: FinishedRace, room: Room) -> None:
    """The store will never have this result. A heat, or a cup's race, is then run again."""
    if race.results is None:
        return
    if room_race := _if_current(room, race.number):
        room.report(room_race, room_race.mark_lost())
        room.series.uncount_results()
        room.policy.note_lost_result()
        room.roster.changed = True
    room.tell(None, ResultFate(replay=race.replay_id, digest=race.results.digest, fate="lost"))


def fate_found(member_id: int, fate: ResultFate, room: Room) -> None:
    if member := room.roster.with_id(member_id):
        room.tell(member, fate)


def targets_found(race_number: int, row: int, targets: LapTargets, room: Room) -> None:
    if (room_race := _if_current(room, race_number)) and room_race.time_trial:
        room_race.time_trial.targets[row].update(targets)
        room.report(room_race, room_race.time_trial.news(row))


def send_ghosts(row: int, room: Room) -> None:
    room_race = room.current_race
    if room_race and room_race.time_trial and row in room_race.seat_at_row:
        room.report(room_race, room_race.time_trial.news(row))
        if room.policy.solo:  # a crowd's laps wait for the sweep, and share a save
            room.series.save_laps_so_far()


def _if_current(room: Room, race_number: int) -> RoomRace | None:
    room_race = room.current_race
    return room_race if room_race and room_race.number == race_number else None
