"""Checks that `load --baseline` passes an unchanged server and fails a slower one.

python -m bench.load_baseline [FOLDER_FOR_REPORTS]

It records a baseline, and then starts a fresh server for each run. Use a quiet machine.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bench.serving import METRICS_TOKEN, serve_command, serving
from bench.slowed_server import CPU_FACTOR, STALL_SECONDS, STALLS_PER_SECOND

UNCHANGED_RUNS = 10
SECONDS = 6  # shorter than the default, and so noisier


def slowed_servers() -> dict[str, list[str]]:
    python, _, _, *serve = serve_command()
    slowed = [python, "-m", "bench.slowed_server"]
    stalls = f"{STALLS_PER_SECOND} stalls of {STALL_SECONDS * 1000:g} ms a second"
    return {
        f"{CPU_FACTOR} times the CPU": [*slowed, "cpu", *serve],
        stalls: [*slowed, "stalls", *serve],
        "Interpreted": ["env", "TABLETOP_INTERPRETED=1", *serve_command()],
    }


def run_load(name: str, server: list[str], report: Path, *flags: str) -> tuple[int, Any]:
    """Prints the verdict, and returns the exit code and the JSON."""
    with serving(server) as (url, _):
        load = [sys.executable, "-m", "turbo_server", "load", url, "--seconds", str(SECONDS)]
        load += ["--metrics-token", METRICS_TOKEN, *flags]
        load += ["--json-file", f"{report}.json", "--html", f"{report}.html"]
        code = subprocess.run(load, capture_output=True, timeout=90).returncode
    found = json.loads(Path(f"{report}.json").read_text())
    line = f"{name}: {found['status']} (exit {code})"
    if figures := found.get("server"):
        line += (
            f"; CPU {figures['cpu']:.1%}, memory {figures['memory_mb']:.0f} MB; 99th percentiles: "
            f"tick {figures['tick_lateness_p99_ms']}, gap {found['gap_p99_ms']}, "
            f"input {found['input_delay_p99_ms']} ms"
        )
    print(line, *([found["error"]] if found["error"] else found["missed"]), sep="\n  ", flush=True)
    return code, found


def misses_baseline(code: int, found: Any) -> bool:
    """A fixed threshold may be missed too, but that would not show that the comparison works."""
    missed = [each["against"] for each in found["checks"] if each["status"] == "missed"]
    return code == 1 and "baseline" in missed


def compare(folder: Path) -> bool:
    if run_load("Baseline", serve_command(), folder / "baseline")[0]:
        return False
    against = "--baseline", str(folder / "baseline.json")
    passes = sum(
        run_load(f"Unchanged {n}", serve_command(), folder / f"unchanged-{n}", *against)[0] == 0
        for n in range(1, UNCHANGED_RUNS + 1)
    )
    slowed = slowed_servers()
    misses = sum(
        misses_baseline(*run_load(name, server, folder / f"slowed-{n}", *against))
        for n, (name, server) in enumerate(slowed.items(), 1)
    )
    print(
        f"{passes} of {UNCHANGED_RUNS} unchanged servers passed, "
        f"and {misses} of {len(slowed)} slowed ones missed their baseline."
    )
    return (passes, misses) == (UNCHANGED_RUNS, len(slowed))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(not compare(Path(sys.argv[1] if len(sys.argv) > 1 else scratch)))
