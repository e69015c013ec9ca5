"""Follows an example as a reader would, in an empty folder, with servers on free ports."""

import json
import math
import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import ExitStack, chdir
from pathlib import Path

import httpx
import pytest

from bench.serving import free_port
from racing_core.tables import load_setup
from racing_core.tables.checks import check
from tests.manual.examples import ROOT, blocks_of
from tests.server.cli.running import RUN_TIMEOUT_SECONDS, read_line, started
from turbo_protocol import modes

# What differs by machine or by run. The rest of what a command prints must be as it is shown.
_VARYING = [
    r'(?<="code":")\w+|(?<="ws/)\w+|(?<="token":")[^"]+',
    r"(?<=The race core is ).*",
    r"(compiled|interpreted), Python .*",
    r"\d+ (record|race|tournament|room)s?\b",
]
_LANGUAGES = {".py": "python", ".json": "json", ".toml": "toml"}
_SPRINT = {"centre": [[0, 0], [700, 0], [1400, 0]], "open": True}
_SHORT_LOAD = "--rooms 2 --ramp 1 --seconds 1 --least-delivered 0.5 --longest-gap-ms 1000"


def follow(example, request):
    folder = request.getfixturevalue("tmp_path")
    with chdir(folder), ExitStack() as servers:
        if example.commands:
            _Terminal(example, request, servers).run_commands()
        elif example.kind in _CHECKS:
            _CHECKS[example.kind](example.text)
        else:
            pytest.fail(f"nothing runs {example.kind!r}; add a way here, or a reason to NOT_RUN")


def _run_python(text):
    if text.startswith('"'):  # a row for the table of modes
        (mode,) = eval(f"{{{text}}}", dict(vars(modes))).values()
        assert isinstance(mode, modes.Mode)
    else:
        printed = subprocess.check_output([sys.executable, "-c", text], text=True)
        assert bool(printed) == ("print(" in text)


def _check_table(text):
    table = json.loads(text)
    if "centre" not in table:  # an obstacle, for the table that docs/tables.md begins with
        first = json.loads(blocks_of(ROOT / "docs/tables.md")[0].text)
        table = first | {"course": {"obstacles": [table]}}
    assert not check(load_setup(table)).problems


# A command later on the page serves the TOML file, and so checks its keys.
_CHECKS = {"python": _run_python, "json": _check_table, "toml": tomllib.loads}


def reads_as(shown, printed):
    """A line of `...` stands for any lines. A table's widths and rules do not count."""

    def plain(text):
        lines = re.sub("|".join(_VARYING), "_", text).splitlines()
        return [" ".join(line.split()) + "\n" for line in lines if line.strip(" ─")]

    pattern = "".join("(.*\n)*" if line == "...\n" else re.escape(line) for line in plain(shown))
    return bool(re.fullmatch(pattern, "".join(plain(printed))))


class _Terminal:
    """Runs one block's commands, having set up what its page takes for granted."""

    def __init__(self, example, request, servers):
        self._example, self._servers = example, servers
        self._variables = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        ports = {port: str(free_port()) for port in ("8000", "8001", "8002")}
        self._variables["TABLETOP_PORT"] = ports["8000"]
        self._url = f"http://127.0.0.1:{ports['8000']}/"
        self._stand_ins = {".venv/bin/": "", "--rooms 100 --ramp 10": _SHORT_LOAD}
        self._stand_ins |= {f"{at}{n}": f"{at}{ports[n]}" for n in ports for at in (":", "--port ")}
        self._write_files()
        self._start_services(request)

    def run_commands(self):
        for command, shown in self._example.commands_to_run:
            command, shown = self._adapted(command), shown and self._adapted(shown)
            if command.startswith("export "):
                variables = self._run(f"{command}; env -0").split("\0")[:-1]
                self._variables = dict(each.split("=", 1) for each in variables)
                continue
            printed = self._serve(command, shown) if " serve" in command else self._run(command)
            assert not shown or reads_as(shown, printed), f"{command} printed:\n{printed}"

    def _adapted(self, text):
        any_of_them = "|".join(map(re.escape, self._stand_ins))
        return re.sub(any_of_them, lambda found: self._stand_ins[found[0]], text)

    def _write_files(self):
        """A file that a command names is the page's first block in that language."""
        blocks = blocks_of(self._example.page)
        for name in map(Path, re.findall(r"\w+\.\w+", self._example.text)):
            if name.name == "race.replay":
                shutil.copy(ROOT / "tests/fixtures/format-1.replay", name)
            elif name.suffix == ".gpx":
                name.write_text(_oval_as_gpx())
            elif name.suffix in _LANGUAGES and f"-o {name}" not in self._example.text:
                name.write_text(next(b.text for b in blocks if b.kind == _LANGUAGES[name.suffix]))

    def _start_services(self, request):
        text = self._example.text
        if url := re.search(r"redis://\S+", text):
            self._stand_ins[url[0]] = request.getfixturevalue("redis_server").empty()
        if url := re.search(r"postgresql://\S+", text):
            self._stand_ins[url[0]] = request.getfixturevalue("postgres").empty()
        if "/var/lib/tabletop" in text:
            released = ROOT / "tests/release/74fbb79/server/data"
            self._stand_ins["/var/lib/tabletop"] = str(shutil.copytree(released, "released"))
        if " admin " in text:
            self._variables |= {"TABLETOP_ADMIN_TOKEN": "a test's token", "TABLETOP_URL": self._url}
        if " serve" not in text and (":8000" in text or " admin " in text):
            self._serve("tabletop-turbo serve")
        if " bot " in text:
            table = httpx.post(f"{self._url}api/uploads", json=_SPRINT).json()["name"]
            code = httpx.post(f"{self._url}api/rooms", json={"table": table}).json()["code"]
            self._stand_ins |= {"BCDFG": code, " bot ": " bot --races 1 "}

    def _run(self, command):
        done = subprocess.run(
            ["bash", "-c", command],
            env=os.environ | self._variables,
            capture_output=True,
            text=True,
            timeout=RUN_TIMEOUT_SECONDS,
        )
        assert done.returncode == 0, f"{command} failed:\n{done.stderr}"
        return done.stdout

    def _serve(self, command, shown=None):
        """Leaves it running, and gives as many lines of its greeting as are shown."""
        shell = ["bash", "-c", f"exec {command.removesuffix('&')}"]
        server = self._servers.enter_context(started(command=shell, **self._variables))
        greeting = "".join(read_line(server) for _ in (shown or "one line").strip().splitlines())
        url = re.search(r"http://\S+", greeting)[0]
        httpx.get(url, timeout=RUN_TIMEOUT_SECONDS).raise_for_status()
        return greeting


def _oval_as_gpx():
    angles = (math.tau * n / 200 for n in range(201))
    points = (f'<trkpt lat="{math.sin(a) / 500:f}" lon="{math.cos(a) / 300:f}"/>' for a in angles)
    return f"<gpx><trk><trkseg>{''.join(points)}</trkseg></trk></gpx>"
