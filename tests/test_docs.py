import json
import re
from pathlib import Path

import pytest

from racing_core import Race
from racing_core.tables import load_setup
from racing_core.tables.checks import check
from turbo_server.settings import Settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "protocol/README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


@pytest.mark.parametrize("page", ["library.md", "bots.md"])
def test_the_examples_run(page, capsys):
    for block in blocks(page, "python"):
        exec(block, {})
    assert re.search(r"\d\d\.\d", capsys.readouterr().out), "a lap time is printed"


def test_the_example_table_is_raced():
    setup = load_setup(json.loads(blocks("tables.md", "json")[0]))
    assert not check(setup).problems
    race = Race(setup)
    race.advance(60)
    assert race.phase == "finished"


def test_every_setting_is_documented():
    guide = (ROOT / "docs/hosting.md").read_text()
    assert [
        name
        for name in Settings.model_fields
        if name != "rooms" and f"-{name.replace('_', '-')}`" not in guide
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
