"""A process that does what the server sends it, one pickled call at a time, until its input ends.

It first writes its process id, as a u32. Each message after that is a u32 length and a pickle: a
function and its arguments in, and out either (True, the result) or (False, the exception).
"""

import os
import pickle
import signal
import sys
from contextlib import suppress

import psutil

MOST_MEMORY_BYTES = 1024 * 1024 * 1024


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        import resource

        os.nice(10)
        with suppress(ValueError, OSError):  # macOS refuses; the pool watches memory everywhere
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))
    calls, answers = sys.stdin.buffer, sys.stdout.buffer
    answers.write(os.getpid().to_bytes(4))
    answers.flush()
    while length := calls.read(4):
        try:
            function, arguments = pickle.loads(calls.read(int.from_bytes(length)))
            answer = pickle.dumps((True, function(*arguments)))
        except Exception as error:
            answer = pickle.dumps((False, error))
        answers.write(len(answer).to_bytes(4) + answer)
        answers.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        main()
