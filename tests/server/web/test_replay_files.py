"""A replay file that a visitor sends is played, or is refused with its cause."""

import json
import zlib
from functools import reduce
from operator import getitem
from pathlib import Path
from unittest.mock import patch

import pytest
from uvicorn.protocols.http.flow_control import FlowControl

from racing_core import Replay
from racing_core.encoding.envelope import MAX_FILE_BYTES, Envelope
from tests.server.web.site import running_site
from turbo_protocol import Refusal
from turbo_server.results.replay_files import screening_of_file
from turbo_server.results.replay_jobs import viewer_json
from turbo_server.web.limits import unwanted_bodies

TESTS = Path(__file__).parents[2]
RELEASED = sorted(TESTS.glob("release/*/library/*.replay"))
SHORT_RACE = (TESTS / "fixtures/format-1.replay").read_bytes()
ENVELOPE = Envelope("replay", b"TTRP", 1)


def doctored(path, value):
    header, body = ENVELOPE.open(SHORT_RACE)
    reduce(getitem, path[:-1], header)[path[-1]] = value
    return ENVELOPE.seal(header, body)


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_a_file_from_a_release_plays_as_it_would_from_the_store(path):
    assert screening_of_file(path.read_bytes()) == viewer_json(path.read_bytes())


DOT = {"shape": "circle", "x": 0, "y": 0, "r": 5}
DOCTORED = {
    "mode: input should be": (["about", "mode"], ["race"]),
    "laps": (["setup", "laps"], "many"),
    r"names\[0\]": (["setup", "names", 0], 7),
    r"colors\[0\]": (["setup", "colors"], ["url(//example.org)"]),
    "nested more than": (["setup", "seed"], json.loads("[" * 400 + "]" * 400)),
    "humans": (["setup", "humans"], [5]),
    r"'\\x1b', which this version does not know": (["setup", "\x1b"], 1),
    "2000 course parts": (
        ["setup", "table", "course"],
        {"decals": [DOT] * 1000, "pits": [DOT] * 1000},
    ),
    "shorten it": (["setup", "route", "centre"], [[0, 0], [900_000, 0], [0, 900_000]]),
    r"events\[0\].tick is -1": (["events", 0, 0], -1),
    r"rounds\[0\].round is missing": (["rounds"], [[0, {}]]),
}


@pytest.mark.parametrize("cause", DOCTORED)
def test_a_doctored_file_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        screening_of_file(doctored(*DOCTORED[cause]))


def test_a_race_longer_than_any_rooms_is_refused_before_it_is_read():
    header, _ = ENVELOPE.open(SHORT_RACE)
    header["setup"]["field"] = header["setup"]["field"][:1] * 32
    with pytest.raises(Refusal, match="60 minutes of 32 cars; the most for that many is 21"):
        screening_of_file(ENVELOPE.seal(header | {"ticks": 60 * 60 * 120}, b""))


def test_an_event_of_an_unknown_kind_does_not_reach_the_page():
    events = json.loads(screening_of_file(doctored(["events", 0, 1], "constructor")))["events"]
    assert events == Replay.load(SHORT_RACE).data.events[1:]


async def test_a_download_plays_as_its_link_does():
    async with running_site(recording=True) as site:
        saved = (await site.race_alone(table="oval")).heard("saved")[0]
        link = f"/api/replays/{saved['replay']}"
        file, screening = [await site.http.get(link + end) for end in ("", "/screening")]
        played = await site.http.post("/api/screenings", content=file.content)
        assert played.json() == screening.json()


async def test_bad_files_are_refused_and_count_against_their_sender():
    bad = [
        (SHORT_RACE[:-50], 422, "the replay is cut short"),
        (b"TTRP\x01" + zlib.compress(bytes(60_000_000), 1), 422, "expands to over 48 MiB"),
        (doctored(["setup", "names", 0], "\ud800"), 422, "table cannot be used"),
        (bytes(MAX_FILE_BYTES + 1), 413, "over the limit"),
        (SHORT_RACE, 429, "4 checks a minute"),
    ]
    async with running_site(checks_per_minute=4) as site:
        for content, status, cause in bad:
            answer = await site.http.post("/api/screenings", content=content)
            assert (answer.status_code, cause in answer.json()["message"]) == (status, True), cause


async def test_a_large_file_is_let_in_and_its_sender_then_waits_until_it_is_paid_for():
    async with running_site() as site:
        answers = [
            await site.http.post("/api/screenings", content=content)
            for content in (SHORT_RACE, bytes(9_000_000), SHORT_RACE)
        ]
        assert [answer.status_code for answer in answers] == [200, 422, 429]
        assert "5 MB of replay files a minute" in answers[2].json()["message"]


async def test_a_refused_body_is_read_on_only_at_a_pace_and_its_refusal_still_arrives(monkeypatch):
    monkeypatch.setattr(unwanted_bodies, "_BURST_BYTES", 1)
    pausing = {"autospec": True, "side_effect": FlowControl.pause_reading}
    async with running_site(uploads=False) as site:
        with patch.object(FlowControl, "pause_reading", **pausing) as pause:
            answer = await site.http.post("/api/screenings", content=bytes(14 * 2**20))
        assert answer.status_code == 403
        assert pause.call_count > 4  # uvicorn itself pauses only while the request is unanswered


async def test_a_server_that_takes_no_uploads_takes_no_replay():
    async with running_site(uploads=False) as site:
        assert (await site.http.post("/api/screenings", content=SHORT_RACE)).status_code == 403
