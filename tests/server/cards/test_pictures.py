"""What a card's picture shows, and how it writes names."""

import re
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageColor, ImageDraw

from racing_core import Replay
from racing_core.tables import load_setup
from tests.server.cli.running import SHORT_TABLES
from turbo_client.art.palettes import PALETTES
from turbo_client.art.pen import Pen
from turbo_protocol.api_builders import draw_table
from turbo_server.cards.art import lettering
from turbo_server.cards.art.picture import draw_table_card
from turbo_server.cards.card import INVITATION
from turbo_server.cards.replay_card import LinkedMoment, draw_replay_card

ROOT = Path(__file__).parents[3]
SHORT_RACE = (ROOT / "tests/fixtures/format-1.replay").read_bytes()


def written(text):
    image = Image.new("L", (600, 60))
    lettering.write(Pen(ImageDraw.Draw(image), 0, 30), text, 40, "white", 400)
    return image


@pytest.mark.parametrize(
    ("name", "spelled"),
    [("Дмитрий", "Dmitriy"), ("さくら", "sakura"), ("Zoë 🏁\u202e", "Zoë"), ("🏁", "?")],
)
def test_with_no_font_for_it_a_name_is_spelled_in_latin_letters(name, spelled, monkeypatch):
    monkeypatch.setattr(lettering, "SYSTEM_FONTS", ())
    assert written(name) == written(spelled)
    assert written(name).getbbox()


def test_letters_that_the_pages_font_has_are_kept(monkeypatch):
    monkeypatch.setattr(lettering, "SYSTEM_FONTS", ())
    assert written("Łukasz") != written("Lukasz")


def test_a_long_name_stays_within_its_width():
    assert 350 < written("W" * 64).getbbox()[2] < 410


def test_a_long_title_is_wrapped_whole():
    title = "The Very Grand Winter Championship of the Whole Third Floor"
    lines = lettering.in_lines(title, 68, 372, 124)
    assert (" ".join(line for line, _ in lines), len(lines) > 2) == (title, True)


def test_every_theme_of_the_page_has_its_colours():
    themes = (ROOT / "clients/web/src/draw/table/themes.ts").read_text()
    pattern = r'const (\w+): Theme = .*?sideColor: "(.*?)",\s*floorColor: "(.*?)"'
    on_the_page = {name: colors for name, *colors in re.findall(pattern, themes, re.S)}
    assert on_the_page == {name: [each.side, each.floor] for name, each in PALETTES.items()}


@pytest.mark.parametrize(
    "changes",
    [
        {"theme": "desk", "open": True},
        {"theme": "party", "course": {"table": [-1e6, -1e6, 1e6, 1e6]}},
    ],
)
def test_a_sprint_and_a_vast_table_are_drawn_in_their_themes(changes):
    table = draw_table(load_setup(SHORT_TABLES / "oval.json", **changes)).model_dump_json()
    picture = Image.open(BytesIO(draw_table_card(table.encode(), INVITATION)[1]))
    colors = {color for _, color in picture.getcolors(1200 * 630)}
    assert ImageColor.getrgb(PALETTES[changes["theme"]].surface) in colors


def test_a_moments_card_tells_of_that_car_at_that_tick():
    replay = Replay.load(SHORT_RACE)
    last = next(row for row, tape in enumerate(replay.data.tapes) if tape.column("place")[300] == 2)
    card, _ = draw_replay_card(SHORT_RACE, LinkedMoment(tick=1200, row=last))
    assert card.title.startswith(f"{replay.results[last]['name']} is 2nd of 2 on ")
    assert card.kind == f"Replay at 0:{10 - replay.setup.countdown:02.0f}"


def test_a_time_trials_card_names_no_winner_since_its_room_went_by_best_laps():
    trial = replace(Replay.load(SHORT_RACE), about={"mode": "time_trial"})
    (person,) = trial.setup.humans
    titles = [draw_replay_card(trial.save(), LinkedMoment(row=row))[0].title for row in (0, 1)]
    assert f" laps in {min(trial.results[person]['lap_times']):.3f} s on " in titles[person]
    assert " races the clock on " in titles[1 - person], "a bot's lap is no time to beat"


def test_a_duels_moment_gives_no_place():
    duel = (ROOT / "tests/release/74fbb79/library/duel.replay").read_bytes()
    assert " duels on " in draw_replay_card(duel, LinkedMoment(tick=600))[0].title
