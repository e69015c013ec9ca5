"""The two build steps that pyproject.toml cannot state: compile the core, bundle the client."""

import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist
from setuptools.errors import BaseError, CCompilerError

ROOT = Path(__file__).parent.resolve()
WEB = ROOT / "clients/web"
BUNDLE = ROOT / "server/turbo_server/web/static"
CORE = runpy.run_path(str(ROOT / "racing_core/compiled.py"))
MODULES = runpy.run_path(str(ROOT / "compiled_modules.py"))
PACKAGES = {
    "racing_core": "racing_core",
    "turbo_protocol": "protocol/turbo_protocol",
    "turbo_client": "clients/python/turbo_client",
    "turbo_server": "server/turbo_server",
}
# Each is C beside the Python that it stands for, with whether it can be built here.
IN_C = {
    "node/prefetch": os.name == "posix",
    "web/sockets/fanout": os.name == "posix",
    "web/sockets/read_batch": sys.platform == "linux",
}


def can_compile() -> bool:
    """Whether this machine can build an extension: a compiler, a linker and Python's headers."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = folder
        command.ensure_finalized()
        try:
            command.run()
        except (BaseError, CCompilerError, OSError) as error:
            print(f"No working C compiler, so the core runs interpreted: {error}", file=sys.stderr)
            return False
    return True


def core_extensions() -> list[Extension]:
    sources = MODULES["compiled_sources"](ROOT)
    if not {"bdist_wheel", "build_ext"} & set(sys.argv) or not can_compile():
        return []
    from mypyc.build import mypycify

    checks = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    native = mypycify(
        [*checks, *sources],
        group_name="racing_core.native",
        opt_level=os.environ.get("MYPYC_OPT_LEVEL", "3"),
        debug_level="0",
    )
    return native + [
        Extension(f"turbo_server.{name.replace('/', '.')}", [f"server/turbo_server/{name}.c"])
        for name, builds in IN_C.items()
        if builds
    ]


def bundle_client() -> None:
    """Run npm, unless the bundle is newer than its sources or came ready-made in an sdist."""
    page = BUNDLE / "player/player.js"  # the last file that the build writes
    sources = [*WEB.glob("*.*"), *WEB.glob("src/**/*")]
    if page.exists() and all(path.stat().st_mtime <= page.stat().st_mtime for path in sources):
        return
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("The browser client is built with npm, which is not on PATH: install Node 20+.")
    subprocess.run([npm, "ci"], cwd=WEB, check=True)
    subprocess.run([npm, "run", "build"], cwd=WEB, check=True)


class BuildCore(build_ext):
    """Compiles with exact arithmetic, and stamps each package with the hash of its sources."""

    def build_extensions(self) -> None:
        # A fused multiply-add rounds once where Python rounds twice.
        exact = "/fp:strict" if self.compiler.compiler_type == "msvc" else "-ffp-contract=off"
        for extension in self.extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, exact]
        super().build_extensions()

    def run(self) -> None:
        super().run()
        for package in MODULES["PACKAGES"] if self.extensions else ():
            home = ROOT / PACKAGES[package] if self.inplace else Path(self.build_lib, package)
            (home / CORE["STAMP"]).write_text(CORE["fingerprint"](home))


class BuildWithClient(build_py):
    """Puts the browser client in a wheel."""

    def run(self) -> None:
        if not self.editable_mode:
            bundle_client()
            # Bundles are named by content, so one left by an earlier build would ship too.
            shutil.rmtree(Path(self.build_lib, "turbo_server/web/static"), ignore_errors=True)
        super().run()


class SdistWithClient(sdist):
    """Puts the browser client in an sdist, which then installs without npm."""

    def run(self) -> None:
        bundle_client()
        super().run()


setup(
    packages=[
        *find_packages(include=["racing_core*"]),
        *find_packages("protocol"),
        *find_packages("server"),
        *find_packages("clients/python"),
    ],
    package_dir=PACKAGES,
    package_data={
        "": ["py.typed"],
        "racing_core.pins": ["*.json", "frozen/*.json"],
        "racing_core.tables": ["*.json", "shipped/*.json"],
        "racing_core.tables.generating": ["*.json", "themes/*.json"],
        "turbo_server.node": ["*.c"],
        "turbo_server.results": ["*.json"],
        "turbo_server.tables": ["*.json"],
        "turbo_server.web": ["static/**/*"],
        "turbo_server.web.sockets": ["*.c"],
    },
    include_package_data=False,
    ext_modules=core_extensions(),
    cmdclass={"build_ext": BuildCore, "build_py": BuildWithClient, "sdist": SdistWithClient},
)
