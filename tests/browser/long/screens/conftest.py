import pytest

from tests.browser.long.screens.inspector import Inspector


@pytest.fixture
def inspect(request):
    """Fails the journey at its end, with every problem that was found on the way."""
    inspector = Inspector(request.path.stem.removeprefix("test_"))
    yield inspector
    if inspector.problems:
        pytest.fail(inspector.report(), pytrace=False)
