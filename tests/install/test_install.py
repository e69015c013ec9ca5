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


def call(*command, **variables):
    subprocess.run(list(map(str, command)), env=os.environ | variables, check=True)


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """An sdist, and the wheel built from it."""
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git", "sdist with no compiler and no npm"])
def test_an_install_serves_the_game(source, dist, tmp_path):
    compiled = source in ("wheel", "git")
    target = {"wheel": next(dist.glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}.get(
        source, next(dist.glob("*.tar.gz"))
    )
    call(sys.executable, "-m", "venv", tmp_path / "venv")
    scripts = tmp_path / "venv/bin"
    bare = {} if compiled else {"PATH": str(scripts), "CC": "no-such-compiler"}
    call(scripts / "pip", "install", "-q", "-c", ROOT / "constraints.txt", target, **bare)

    command = [scripts / "tabletop-turbo"]
    with started("serve", "--port", 0, command=command, cwd=tmp_path) as process:
        greeting = "".join(process.stdout.readline() for _ in range(3))
        url = re.search(r"http://\S+", greeting)[0]
        script = re.search(r'src="\./(assets/[^"]+\.js)"', httpx.get(url).text)[1]
        assert httpx.get(url + script).status_code == 200
        assert httpx.post(f"{url}api/rooms").json()["code"]
    assert ("core is compiled" if compiled else "core is running interpreted") in greeting
    report = json.loads(subprocess.check_output([*command, "determinism", "--json"], cwd=tmp_path))
    assert (report["ok"], report["compiled"]) == (True, compiled)
