"""Installs outside the checkout, as a user would. The git install takes the last commit."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.server.cli.running import started

ROOT = Path(__file__).parents[2]
# The optimiser takes minutes, and every other suite runs its output. The pins must hold without it.
QUICK_BUILD = {"MYPYC_OPT_LEVEL": "0"}

pytestmark = pytest.mark.timeout(1200)


@pytest.fixture(autouse=True)
def compiled_where_possible(monkeypatch):
    """The checkout may be running interpreted, and what is installed must choose for itself."""
    monkeypatch.delenv("TABLETOP_INTERPRETED", raising=False)


def call(*command, **variables):
    subprocess.run(list(map(str, command)), env=os.environ | QUICK_BUILD | variables, check=True)


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """An sdist, and the wheel built from it."""
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return folder


@pytest.mark.xdist_group("dist")
def test_a_wheel_serves_the_game_compiled(dist, tmp_path):
    install(next(dist.glob("*.whl")), tmp_path)
    assert_serves(tmp_path, compiled=True)


def test_a_git_url_serves_the_game_compiled(tmp_path):
    install(f"git+{ROOT.as_uri()}", tmp_path)
    assert_serves(tmp_path, compiled=True)


@pytest.mark.xdist_group("dist")
def test_an_sdist_serves_the_game_with_no_compiler_and_no_npm(dist, tmp_path):
    bare = {"PATH": str(tmp_path / "venv/bin"), "CC": "no-such-compiler"}
    install(next(dist.glob("*.tar.gz")), tmp_path, **bare)
    assert_serves(tmp_path, compiled=False)


def install(target, home, **variables):
    call(sys.executable, "-m", "venv", home / "venv")
    pip = [home / "venv/bin/pip", "install", "--quiet", "--no-compile"]
    call(*pip, "--constraint", ROOT / "constraints.txt", target, **variables)


def assert_serves(home, compiled):
    command = [home / "venv/bin/tabletop-turbo"]
    with started("serve", "--port", 0, command=command, cwd=home) as process:
        greeting = "".join(process.stdout.readline() for _ in range(3))
        url = re.search(r"http://\S+", greeting)[0]
        script = re.search(r'src="\./(assets/[^"]+\.js)"', httpx.get(url).text)[1]
        assert httpx.get(url + script).status_code == 200
        assert httpx.post(f"{url}api/rooms").json()["code"]
    assert ("core is compiled" if compiled else "core is running interpreted") in greeting
    assert list(home.glob("venv/lib/*/site-packages/turbo_server/web/static/player/player.js"))
    check = [*command, "determinism", "--json"]
    report = json.loads(subprocess.check_output(check, cwd=home))
    assert (report["ok"], report["compiled"]) == (True, compiled)
    subprocess.check_output([*check, "--scenario", "pit-stop", "--dump", "here.dump"], cwd=home)
    against = [*check, "--scenario", "pit-stop", "--against", "here.dump"]
    report = json.loads(subprocess.check_output(against, cwd=home))
    assert report["against"]["compared"] == ["pit-stop"]
