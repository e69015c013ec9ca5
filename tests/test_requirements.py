"""What pyproject.toml asks for on systems where the tests do not run."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


@pytest.mark.parametrize(
    ("python", "system", "machine", "kernel", "releases"),
    [
        ("3.11", "linux", "x86_64", "#1 SMP PREEMPT_DYNAMIC Debian 6.1.0", ["3.7.2"]),
        ("3.14", "win32", "AMD64", "10.0.22631", ["3.7.2"]),
        ("3.15", "linux", "aarch64", "#1 SMP", ["3.8.0"]),
        ("3.16", "linux", "x86_64", "#1 SMP", []),
        ("3.11", "linux", "armv7l", "#1 SMP", []),
        ("3.13", "darwin", "arm64", "Darwin Kernel Version 22.6.0: root:xnu", []),
        ("3.13", "darwin", "arm64", "Darwin Kernel Version 23.1.0: root:xnu", ["3.7.2"]),
        ("3.15", "darwin", "x86_64", "Darwin Kernel Version 23.1.0: root:xnu", []),
        ("3.15", "darwin", "arm64", "Darwin Kernel Version 25.0.0: root:xnu", ["3.8.0"]),
    ],
)
def test_pyproj_is_asked_for_only_where_it_has_a_wheel(python, system, machine, kernel, releases):
    there = {"python_version": python, "sys_platform": system, "implementation_name": "cpython"}
    there |= {"platform_machine": machine, "platform_version": kernel}
    asked = [
        release
        for each in map(Requirement, PROJECT["project"]["dependencies"])
        if each.name == "pyproj" and each.marker.evaluate(there)
        for release in each.specifier.filter(["3.7.2", "3.8.0", "3.9.0"])
    ]
    assert asked == releases
    assert "pyproj==" not in (ROOT / "constraints.txt").read_text(), "one pin cannot suit them all"


def test_uv_builds_again_when_any_source_file_changes():
    keys = PROJECT["tool"]["uv"]["cache-keys"]
    watched = {path for key in keys for path in ROOT.glob(key["file"])}
    folders = "racing_core", "protocol", "server", "clients/python", "clients/web/src"
    kinds = ".py", ".c", ".json", ".ts", ".tsx", ".css"
    sources = {
        path for each in folders for path in (ROOT / each).rglob("*") if path.suffix in kinds
    }
    built = ROOT / "server/turbo_server/web/static"
    unwatched = {path for path in sources - watched if not path.is_relative_to(built)}
    assert {path for path in unwatched if path.parent != ROOT / "protocol"} == set()
