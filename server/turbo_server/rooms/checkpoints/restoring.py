"""Reads a room's checkpoint."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import msgpack

from racing_core import PHYSICS, Setup
from racing_core.encoding.state_visitor import FlatReader, NamedReader
from racing_core.maths import to_ticks
from racing_core.race.recording.input_log import InputLog
from racing_core.setup.plain_data import rebuild_fields
from turbo_protocol import Refusal
from turbo_protocol.options import RoomOptions
from turbo_protocol.outbound import CupStanding, Results
from turbo_server.rooms.checkpoints.saving import FORMAT, HEAD
from turbo_server.rooms.checkpoints.upgrade import upgrade_format_1
from turbo_server.rooms.people.admission import Ban
from turbo_server.rooms.people.person import Person
from turbo_server.rooms.people.roster import Member, Seat
from turbo_server.rooms.policies.heat import HeatPolicy
from turbo_server.rooms.policies.plans import HeatPlan, StandingPlan
from turbo_server.rooms.policies.solo_kinds import SOLO_POLICIES
from turbo_server.rooms.policies.takeover import TakeoverPolicy
from turbo_server.rooms.racing.ballot import Ballot
from turbo_server.rooms.racing.cup import Cup
from turbo_server.rooms.racing.resume_pause import ResumePause
from turbo_server.rooms.racing.room_race import RaceStage, RoomRace
from turbo_server.rooms.room import Room

Record = dict[str, Any]


class CheckpointError(Exception):
    """This much of a checkpoint cannot be used. The message says why."""


@dataclass(frozen=True)
class SavedRoom:
    """A checkpoint's two records, in today's format."""

    room: Record
    race: Record | None
    had_race: bool
    """If so, and `race` is None, that part is damaged."""

    @classmethod
    def read(cls, data: bytes) -> "SavedRoom":
        if len(data) < HEAD.size or not 1 <= data[0] <= FORMAT:
            raise CheckpointError(f"it is not in a format from 1 to {FORMAT}")
        end = HEAD.size + HEAD.unpack_from(data)[1]
        room, race = _unpack_part(data[HEAD.size : end]), _unpack_part(data[end:])
        if room is None:
            raise CheckpointError("it is damaged")
        if data[0] == 1:
            with _reading():
                room, race = upgrade_format_1(room, race)
        return cls(room, race, len(data) > end)

    @property
    def tables(self) -> list[str]:
        """Its cup's, its last race's, and its own, which a cup or a vote may have moved on."""
        options, raced = self.room["options"], [self.race["options"]["table"]] if self.race else []
        return list(dict.fromkeys([*options["cup_tables"], *raced, options["table"]]))

    @property
    def takeover(self) -> Record | None:
        """For a room that goes on from a replay, the keywords from which its plan is made."""
        return self.room["policy"] if self.room["kind"] == TakeoverPolicy.kind else None


def restore_room(room: Room, saved: SavedRoom, now: float) -> None:
    """Fills a new room. It is in its lobby, with everyone's place held.

    A room that goes on from a replay must have been given its plan, which has its options.
    """
    record, series = saved.room, room.series
    with _reading():
        progress = dict(record["policy"])
        if solo := SOLO_POLICIES.get(record["kind"]):
            room.run_solo(
                solo.plan_type.model_validate(progress.pop("plan"), strict=False), progress
            )
        elif progress and not saved.takeover:
            plan = HeatPlan if record["kind"] == HeatPolicy.kind else StandingPlan
            room.run_by(plan.model_validate(progress.pop("plan")), now, **progress)
        _restore_people(room, record, now)
        if not saved.takeover:
            series.set_options(RoomOptions(**record["options"] | {"locked": room.admission.locked}))
        series.races_started, series.seed = record["races_started"], record["seed"]
        series.deals = record["deals"]
        series.standings, series.erasures_seen = record["standings"], record["erasures_seen"]
        series.ballot = Ballot(record["ballot"])
        series.ballot.votes = {vote["member"]: vote["entry"] for vote in record["votes"]}
        series.cup = _cup_of(record["cup"]) if record["cup"] else None


def restore_race(room: Room, saved: SavedRoom, log: bytes) -> RoomRace:
    """The race, for `resume_race`. Raises CheckpointError, and leaves the room as it was."""
    record = saved.race
    if record is None:
        raise CheckpointError("it is damaged")
    with _reading():
        if record["physics"] != PHYSICS:
            raise CheckpointError(f"it is from physics {record['physics']}, and this is {PHYSICS}")
        room_race = _race_at_its_start(room, record)
        room_race.race.world.visit_state(FlatReader(record["world"]))
        room_race.race.visit_state_outside_world(NamedReader(record["state"]))
        _restore_progress(room_race, record, log)
    return room_race


def resume_race(
    room: Room, saved: SavedRoom, room_race: RoomRace, handed_over: Results | None = None
) -> None:
    """Make it the room's race. If it is still running, it waits for its drivers.

    `handed_over` are its results, if the room's last owner had given those to the store.
    """
    assert saved.race
    if handed_over:
        if not room_race.results:
            people = {row: seat.person.id for row, seat in room_race.seat_at_row.items()}
            standings = [  # a waiting result may lack them
                each.model_copy(update={"person": people.get(each.racer)})
                for each in handed_over.standings
            ]
            room_race.finish(handed_over.model_copy(update={"standings": standings}))
        room_race.begin_saving()
    room_race.has_stand_ins = room.policy.has_stand_ins
    room.series.make_current(room_race)
    room.series.raced_fingerprint = saved.race["table_fingerprint"]
    if room_race.time_trial:
        room_race.time_trial.restore_own_times(saved.race["own_times"])
    if room_race.stage is RaceStage.RUNNING:
        drivers = [seat.member for seat in room.roster.seated()]
        room.pause = ResumePause([each for each in drivers if each.id in saved.room["present"]])


def skip_race_numbers(room: Room, last_used: int) -> None:
    """For races that the room's last owner ran after its checkpoint."""
    room.series.races_started = max(room.series.races_started, last_used)


def _race_at_its_start(room: Room, record: Record) -> RoomRace:
    seats = [_seat_in_race(room, each) for each in record["seats"]]
    keys = rebuild_fields(Setup, record["setup_keys"])
    if isinstance(room.policy, TakeoverPolicy):
        return room.policy.new_race(record["number"], seats, keys)
    options = RoomOptions(**record["options"])
    prepared = room.series.catalogue.table(options.table)
    table = prepared.as_raced(options.route, record["table_fingerprint"])
    if table is None:
        raise CheckpointError("its table or cars have changed")
    return RoomRace(record["number"], table, options, seats, keys, record["teams"])


def _restore_people(room: Room, record: Record, now: float) -> None:
    roster, admission, role = room.roster, room.admission, room.host_role
    times: Record = {"arrived_at": now, "active_at": now, "dropped_at": now}
    members = {each["id"]: Member(**each, **times) for each in record["members"]}
    roster.members = {member.key: member for member in members.values()}
    roster.people.by_id = people = {each["id"]: Person(**each) for each in record["people"]}
    roster.seats = {
        each["number"]: Seat(each["number"], members[each["member"]], people[each["person"]])
        for each in record["seats"]
    }
    roster.arrivals, roster.people.ever = record["arrivals"], record["people_ever"]
    admission.founder_key, admission.password_hash = record["founder_key"], record["password_hash"]
    admission.password_version = record["password_version"]
    admission.bans.extend(Ban(**each) for each in record["bans"])
    role.host, role.founder_device = members.get(record["host"]), record["founder_device"]
    if record["founder"] is not None:
        role.founder = members.get(record["founder"]) or _member_who_left(bot=False)


def _cup_of(record: Record) -> Cup:
    cup = Cup(record["races"])
    cup.done, cup.completed, cup.banned = record["done"], record["completed"], set(record["banned"])
    cup.rows = {row["key"]: CupStanding(**row["standing"]) for row in record["rows"]}
    cup.team_points = {each["team"]: each["points"] for each in record["teams"]}
    return cup


def _seat_in_race(room: Room, record: Record) -> Seat:
    if record["still_taken"]:
        return room.roster.seats[record["number"]]
    member = _member_who_left(record["bot"])
    member.public_laps = record["public_laps"]
    return Seat(record["number"], member, room.roster.people.by_id[record["person"]])


def _member_who_left(bot: bool) -> Member:
    return Member(-1, "", "", None, bot, 0.0, 0.0)


def _restore_progress(room_race: RoomRace, record: Record, log: bytes) -> None:
    race, log = room_race.race, log[: record["log_length"]]
    if len(log) < record["log_length"] or zlib.crc32(log) != record["log_crc"]:
        raise CheckpointError("its recording is damaged")
    room_race.interruptions, room_race.replay_id = record["interruptions"], record["replay_id"]
    room_race.erasures_seen = record["erasures_seen"]
    if room_race.replay_id:
        race.recording = InputLog(race.world, race.drivers.slots)
        race.recording.log.extend(log)
    if not race.world.setup.fair_stand_ins:
        _restore_wheel_times(room_race, record["seats"])
    if record["results"]:
        room_race.finish(Results(**record["results"]))
    for index, seat in enumerate(record["seats"]):
        if not seat["still_taken"]:
            room_race.vacate_index(index)


def _restore_wheel_times(room_race: RoomRace, seats: list[Record]) -> None:
    """Without `fair_stand_ins`, the world's saved state leaves these times out."""
    for slot, seat in zip(room_race.race.drivers.seats, seats, strict=True):
        racer, since = slot.racer, seat["stand_in_since"]
        raced = room_race.race.world.racing_ticks
        raced = to_ticks(racer.crossings[-1]) if racer.finished else raced
        uncounted = 0 if since is None else max(raced - since, 0)
        racer.wheel_time.raced_ticks = raced
        racer.wheel_time.stand_in_ticks = min(seat["stand_in_ticks"] + uncounted, raced)


def _unpack_part(data: bytes) -> Record | None:
    """None if it is missing or damaged."""
    if len(data) < 5 or zlib.crc32(data[4:]).to_bytes(4) != data[:4]:
        return None
    part: Record = msgpack.unpackb(data[4:])
    return part


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, ArithmeticError, struct.error, Refusal) as error:
        raise CheckpointError(f"it cannot be read ({type(error).__name__})") from None
