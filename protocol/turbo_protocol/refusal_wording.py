"""The sentences with which the server refuses a player, each under a key that a page translates.

`make generate` copies them into the page's source, from where they reach its catalogues.
An argument is a number or a user's own text. It is never English, which would stay untranslated.
"""

from string import Formatter
from typing import NamedTuple

from racing_core.setup import MAX_CARS
from turbo_protocol.modes import MODES
from turbo_protocol.refusal import Argument, Sentence


class Counted(NamedTuple):
    """A sentence whose grammar, in some language, depends on the argument `count`."""

    text: str
    singular: str | None = None
    """The page's English for a count of 1, if the count can be 1."""


def _for_each_mode() -> dict[str, str | Counted]:
    """A mode's name cannot be an argument, because other languages inflect it."""
    rows: dict[str, str | Counted] = {}
    for name, mode in MODES.items():
        a_mode = f"a {mode.label.title.lower()}"
        if mode.needs_loop:
            rows[f"{name}_needs_loop"] = f"{a_mode} needs a loop, and that route is a sprint"
        if mode.most_cars < MAX_CARS:
            holds = f"{a_mode} holds {{count}} cars, so a heat cannot have {{cars}}"
            rows[f"{name}_too_small"] = Counted(holds)
        if mode.fewest_cars > 1:
            remedy = "add a bot or wait for a driver" if mode.bots else "wait for a driver"
            rows[f"{name}_needs_cars"] = Counted(f"{a_mode} needs {{count}} cars; {remedy}")
    return rows


WORDING: dict[str, str | Counted] = {
    # Finding and opening a room
    "no_room": "no room has that code; it may have closed",
    "room_moving": "the room is moving; try again in a moment",
    "no_directory": "rooms cannot be looked up just now; try again soon",
    "wrong_codes": "your address has tried too many wrong codes; wait a little",
    "open_rooms": Counted(
        "your address may have {count} rooms open at once",
        "your address may have {count} room open at once",
    ),
    "room_rate": Counted(
        "your address may have {count} rooms a minute; wait a little",
        "your address may have {count} room a minute; wait a little",
    ),
    "solo_rate": Counted(
        "your address may have {count} solo rooms a minute; wait a little",
        "your address may have {count} solo room a minute; wait a little",
    ),
    "time_share": (
        "your address's races took more than their share of the server's time; "
        "open a room in a minute"
    ),
    "connections": Counted(
        "your address may have {count} connections at once",
        "your address may have {count} connection at once",
    ),
    "server_full": Counted(
        "this server is full at {count} rooms; try again soon",
        "this server is full at {count} room; try again soon",
    ),
    "server_stopping": "this server is stopping; try again soon",
    "server_strained": "this server is too busy to run another race well; try again soon",
    "maintenance": "this server is closed for maintenance; try again later",
    "blank_password": "the password is only spaces; leave it empty for none",
    # Joining
    "needs_password": "this room has a password",
    "wrong_password": "that is not the password",
    "wrong_passwords": "too many wrong passwords have been tried for this room; wait a little",
    "join_unchecked": "the server could not check whether you may join; try again",
    "join_denied": "this server does not let you join",
    "banned": "you are banned from this server",
    "banned_for": "you are banned from this server: {reason}",
    "banned_until": "you are banned from this server until {time} UTC",
    "banned_until_for": "you are banned from this server until {time} UTC: {reason}",
    "kept_out": "the host has removed you from this room",
    "solo_room": "this room is for one person, who is driving alone",
    "seats_taken": Counted("all {count} seats are taken; you can still watch"),
    "own_seats": Counted("one connection can have {count} seats"),
    "spectators": Counted(
        "this room takes {count} spectators", "this room takes {count} spectator"
    ),
    "name_blank": "the name is blank; it needs something that can be seen",
    "name_long": Counted("the name has {count} characters; the most is {most}"),
    "name_blocked": "that name is not allowed on this server; choose another",
    # In a room
    "reactions_off": "the host has turned reactions off",
    "reaction_rate": "that is a lot of talk at once; wait a moment",
    "host_needs_seat": "the new host must be a person who is here with a seat",
    "founder_stays": "the person who opened the room cannot be removed",
    "no_vote": "no vote is open",
    "vote_needs_seat": "only those with a seat can vote",
    "racing_no_restart": "you cannot start the cup again while a race is on",
    "racing_no_teams": "you cannot deal the teams while a race is on",
    "racing_no_change": "you cannot change the race while a race is on",
    "racing_no_start": "you cannot start a race while a race is on",
    "nothing_to_stop": "you cannot stop a race when none is on",
    "race_storing": "the last race is still being stored; try again soon",
    # Why a race cannot start
    "needs_bot_or_driver": "there is nobody to race; add a bot or wait for a driver",
    "needs_driver": "there is nobody to race; wait for a driver",
    "no_car_taken": "nobody has taken a car; wait for a driver",
    "races_closed": "the server is closed for maintenance",
    **_for_each_mode(),
    # Losing a seat or a room
    "replaced": "you have joined from another tab or device",
    "away": "you were away, so your seat was freed",
    "seat_needed": "you were not driving, and someone needed the seat",
    "host_removed": "the host removed you from the room",
    "host_removed_for_now": "the host removed you from the room, but you may return",
    "operator_removed": "the server's operator removed you from the room",
    "erased": "the server's operator has erased your name and races",
    "room_fault": "the server met a fault in this room; please open another",
    "room_costly": "this room's race took more of the server's time than a room may have",
    "server_stopped": "the server has stopped",
    "operator_closed": "the server's operator closed this room",
    # Tables, replays and challenges
    "no_table": "this server does not have that table; it may have been removed",
    "no_cup_tables": "this server does not have that cup's tables",
    "large_tables": "your address has too many rooms on large tables; leave one",
    "tables_in_use": "this server has too many tables in use; try again soon",
    "table_rate": Counted(
        "your address may have {count} new tables a minute; wait a little",
        "your address may have {count} new table a minute; wait a little",
    ),
    "no_day": "{day} has no table; the days go from {first} to {last}, in UTC",
    "no_store": "the server's store cannot be reached",
    "no_replay": "there is no replay at that link; old ones are cleared away",
    "replay_unready": "that replay is still being made; try again soon",
    "replay_table_gone": "that table's replay has been cleared away",
    "no_challenge": "there is no challenge at that link; ask for a new one",
    "lap_unstored": "that lap has not been stored yet; try again in a moment",
    "no_lap": "you have no lap there in that car; drive one first",
    "ghost_gone": "that lap's ghost has been cleared away; drive a faster one",
    # Tournaments
    "no_tournaments": "this server keeps no results, so it has no tournaments",
    "no_tournament": "there is no tournament at that link; it may have been deleted",
    "own_tournaments": Counted("your address may keep {count} tournaments; delete one"),
    "running_tournaments": "your address is running {codes} already; finish or delete one",
    "organiser_only": "only the tournament's organiser can do that",
    "network_barred": "the organiser takes no more sign-ups from your network",
    "places_taken": Counted("all {count} places are taken"),
    "name_taken": "someone has signed up under that name; choose another",
    "needs_entrants": "a tournament needs two drivers or more",
    "tournament_begun": "the tournament has begun",
    "tournament_over": "the tournament is over",
    "no_rerun": Counted("a later round has a result, or {count} heats have been run again already"),
    "heat_storing": "this heat has been raced, and its result is being stored",
    "table_too_small": Counted("{table} holds {count} cars, so a heat cannot have {cars}"),
    "no_heats": "heats cannot be looked up just now; try again soon",
    "heat_closed": "this heat is for its own drivers; you can still watch",
    "heat_fixed": "a heat has the drivers and names that were signed up",
    "heat_changed": "your place in this heat has changed",
}


def template_of(key: str) -> str:
    row = WORDING[key]
    return row.text if isinstance(row, Counted) else row


def argument_names(key: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template_of(key)) if name}


def say(key: str, /, **arguments: Argument) -> Sentence:
    """The message for a refusal that a player may meet. Raises TypeError for wrong arguments."""
    if arguments.keys() != (wanted := argument_names(key)):
        raise TypeError(f"{key} takes the arguments {sorted(wanted)}, not {sorted(arguments)}")
    return Sentence(template_of(key).format_map(arguments), key, arguments)


def untranslated(message: str) -> str:
    """Marks a refusal that is meant for a program, an operator or a user of the editor.

    A page that is not in English shows its own sentence for the refusal's code instead.
    """
    return message
