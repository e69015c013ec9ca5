"""Windows's own Python with the project installed, under Wine."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.services import program

ROOT = Path(__file__).parents[2]

# Wheels written in Rust ask this library for random numbers, and Wine 8 lacks it.
RANDOM_LIBRARY = """LIBRARY bcryptprimitives
EXPORTS
ProcessPrng = advapi32.SystemFunction036
"""


def call(*command, **variables):
    subprocess.run(list(map(str, command)), env=os.environ | variables, check=True)


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    """The arguments of `started` that run `tabletop-turbo` there."""
    wine, micromamba = program("wine", "wine wine64"), program("micromamba", "micromamba")
    linker = program("x86_64-w64-mingw32-ld", "binutils-mingw-w64-x86-64")
    folder = tmp_path_factory.mktemp("windows")
    python = folder / "python"

    # Later Pythons make calls that Wine 8 lacks.
    source = ("--platform", "win-64", "--channel", "conda-forge", "python=3.11")
    call(micromamba, "create", "--yes", "--quiet", "--prefix", python, *source)
    call(sys.executable, "-m", "build", "--outdir", folder, ROOT, CC="no-such-compiler")
    target = ("--python-platform", "windows", "--python-version", "3.11", "--only-binary", ":all:")
    packages = ("--constraint", ROOT / "constraints.txt", next(folder.glob("*.whl")))
    install = (sys.executable, "-m", "uv", "pip", "install", "--quiet", "--native-tls")
    call(*install, *target, "--target", python / "Lib/site-packages", *packages)
    (folder / "random.def").write_text(RANDOM_LIBRARY)
    call(linker, "--shared", "-o", python / "bcryptprimitives.dll", folder / "random.def")

    variables = {
        "WINEPREFIX": str(folder / "wine"),
        "WINEPATH": f"Z:{python}/Library/bin",
        "WINEDEBUG": "-all",
        "PYTHONPATH": "",
        "PYTHONDONTWRITEBYTECODE": "",
    }
    call(wine, "winecfg", "-v", "win10", **variables)
    command = [wine, python / "python.exe", "-m", "turbo_server"]
    yield {"command": command, "cwd": folder, **variables}
    subprocess.run([program("wineserver", "wine"), "--kill"], env=os.environ | variables)
