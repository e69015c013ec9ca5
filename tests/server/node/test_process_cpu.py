import subprocess
import sys

import pytest

from bench.processes import cpu_seconds_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

# Each generation starts the next. The last uses 0.1 s of CPU, and stays or ends.
GENERATION = """
import os, sys, time
if os.fork() == 0:
    if os.fork() == 0:
        while time.process_time() < 0.1: pass
        if sys.argv[1] == "ends": os._exit(0)
    elif sys.argv[1] == "ends": os.wait()
    else: sys.stdin.read(); os._exit(0)
    print(flush=True)
sys.stdin.read()
"""


@pytest.mark.parametrize("fate", ["stays", "ends"])
def test_the_benchmarks_count_a_grandchilds_cpu(fate):
    command = [sys.executable, "-S", "-c", GENERATION, fate]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as root:
        root.stdout.readline()
        assert 0.08 <= cpu_seconds_of(root.pid) < 0.2
