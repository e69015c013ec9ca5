import json
import shutil

import pytest

from tests.browser.long.screens.inspector import Inspector
from tests.browser.simulated_host import STRAIGHT
from tests.server.cli.running import SHORT_TABLES, serving


@pytest.fixture(scope="session")
def url(tmp_path_factory):
    """The tour's own server, since it sets records. Its table `dash` takes 4 s."""
    tables, data = tmp_path_factory.mktemp("tables"), tmp_path_factory.mktemp("data")
    shutil.copy(SHORT_TABLES / "oval.json", tables)
    (tables / "dash.json").write_text(json.dumps(STRAIGHT | {"title": "Dash"}))
    with serving("--no-address-limits", "--data-dir", data, "--tables", tables) as url:
        yield url


@pytest.fixture
def inspect(request):
    """Fails the journey at its end, with every problem that was found on the way."""
    inspector = Inspector(request.path.stem.removeprefix("test_"))
    yield inspector
    if inspector.problems:
        pytest.fail(inspector.report(), pytrace=False)
