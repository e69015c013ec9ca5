"""The job that makes a visitor's own replay file ready for the viewer."""

from dataclasses import replace

from pydantic import ValidationError

from racing_core import Replay, ReplayError, SetupError
from racing_core.race.events import EventKind
from racing_core.setup import MAX_CARS
from racing_core.tables.file_format import form_of
from turbo_protocol import Refusal
from turbo_protocol.api_builders import viewer_data
from turbo_server.plain_text import escaped
from turbo_server.rooms.racing.race_setup import TIME_LIMIT_SECONDS
from turbo_server.tables.table_jobs import load_within_limits

# A room's longest race, with a minute for its countdown and its last lap.
_MOST_CAR_MINUTES = MAX_CARS * (round(TIME_LIMIT_SECONDS / 60) + 1)
_LONGEST_CAUSE = 300


def screening_of_file(replay_file: bytes) -> bytes:
    """A `Screening`, as JSON. Raises Refusal, which names the cause."""
    try:
        return viewer_data(_load(replay_file)).model_dump_json().encode()
    except ReplayError as error:
        cause = str(error)
    except SetupError as error:
        cause = f"the replay's table cannot be used: {str(error).splitlines()[0]}"
    except ValidationError as error:
        finding = error.errors()[0]
        place = ".".join(map(str, finding["loc"]))
        cause = f"the replay is damaged: {place}: {finding['msg'].lower()}"
    except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError):
        # Each of its parts has been checked, but a doctored file's need not tell of one race.
        cause = "the replay is damaged: its parts do not agree with one another"
    raise Refusal("bad_replay", escaped(cause)[:_LONGEST_CAUSE])


def _load(replay_file: bytes) -> Replay:
    replay = Replay.load(replay_file, _MOST_CAR_MINUTES)
    checked = load_within_limits(form_of(replay.setup))
    route_name = escaped(replay.setup.route.name)[:64]  # a table file calls its only route "main"
    replay.setup = checked.on(replace(checked.route, name=route_name))
    known = set(EventKind)  # a later release may have more
    replay.data.events = [event for event in replay.data.events if event[1] in known]
    return replay
