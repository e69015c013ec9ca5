import os

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.services"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_sessionfinish(session):
    """CI has every browser and service, so a skip there is a test that silently did not run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FAIL_ON_SKIP") and reporter.stats.get("skipped"):
        reporter.write_line("\nFAIL_ON_SKIP is set, and tests were skipped.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
    # A make target runs pytest twice, and its ARGS="-k ..." may match in only one of the runs.
    if session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and session.config.option.keyword:
        session.exitstatus = pytest.ExitCode.OK


@pytest.fixture(autouse=True, scope="session")
def own_settings(tmp_path_factory):
    """Nothing touches the data of whoever runs the tests, or minds that the machine is busy."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLETOP_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        patch.setenv("TABLETOP_LATENESS_LIMIT", "false")
        yield


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETOP_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"
