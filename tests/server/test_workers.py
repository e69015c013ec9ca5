import asyncio
import os
import time

import pytest

from turbo_server.live.workers import WorkerError, Workers


@pytest.fixture
async def workers():
    workers = Workers(1, most_waiting=2, most_seconds=2)
    yield workers
    await workers.close()


async def test_work_is_done_elsewhere_and_its_errors_come_back(workers):
    assert await workers.run(os.getpid) != os.getpid()
    with pytest.raises(ValueError, match="invalid literal"):
        await workers.run(int, "x")


async def test_a_large_answer_comes_back_whole(workers):
    assert await workers.run(list, range(100_000)) == list(range(100_000))
    assert await workers.run(bytes, 1_000_000) == bytes(1_000_000)


@pytest.mark.parametrize(
    ("call", "cause"),
    [((time.sleep, 60), "over 2 seconds"), ((bytearray, 2**31), "memory"), ((os._exit, 1), "died")],
)
async def test_work_that_overruns_is_refused_and_the_next_is_done(workers, call, cause):
    with pytest.raises(WorkerError, match=cause):
        await workers.run(*call)
    assert await workers.run(abs, -1) == 1


async def test_the_queue_is_bounded(workers):
    calls = [workers.run(abs, -n) for n in range(3)]
    *done, refused = await asyncio.gather(*calls, return_exceptions=True)
    assert (done, refused.code) == ([0, 1], "busy")
