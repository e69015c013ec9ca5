import asyncio
import os
import time
import uuid

import pytest

from turbo_server.jobs.pool import JobError, JobPool
from turbo_server.shares.payer import charge_to


@pytest.fixture
async def jobs():
    jobs = JobPool(1, most_waiting=2, most_seconds=2)
    yield jobs
    await jobs.close()


async def test_work_is_done_elsewhere_and_its_errors_come_back(jobs):
    assert await jobs.run(os.getpid) != os.getpid()
    with pytest.raises(ValueError, match="invalid literal"):
        await jobs.run(int, "x")


async def test_a_large_answer_comes_back_whole(jobs):
    assert await jobs.run(list, range(100_000)) == list(range(100_000))
    assert await jobs.run(bytes, 1_000_000) == bytes(1_000_000)


@pytest.mark.parametrize(
    ("call", "cause"),
    [((time.sleep, 60), "over 2 seconds"), ((bytearray, 2**31), "memory"), ((os._exit, 1), "died")],
)
async def test_work_that_overruns_is_refused_and_the_next_is_done(jobs, call, cause):
    with pytest.raises(JobError, match=cause):
        await jobs.run(*call)
    assert await jobs.run(abs, -1) == 1


async def test_memory_is_capped_where_the_system_sets_no_limit():
    """200 MB is within the limit that Linux enforces, so only the pool can stop this."""
    jobs = JobPool(1, most_waiting=2, most_seconds=60, most_bytes=100_000_000)
    with pytest.raises(JobError, match="more memory"):
        await jobs.run(exec, "held = b'x' * 200_000_000; import time; time.sleep(100)")
    assert await jobs.run(abs, -1) == 1
    await jobs.close()


async def test_the_queue_is_bounded(jobs):
    calls = [jobs.run(abs, -n) for n in range(3)]
    *done, refused = await asyncio.gather(*calls, return_exceptions=True)
    assert (done, refused.code) == ([0, 1], "busy")


async def test_one_address_can_fill_neither_the_queue_nor_the_processes():
    async def run_for(who, *call):
        charge_to(who)
        return await jobs.run(*call)

    jobs = JobPool(2, most_waiting=8, most_seconds=120)
    hogs = [asyncio.create_task(run_for("hog", time.sleep, 100)) for _ in range(2)]
    await asyncio.sleep(0)
    with pytest.raises(JobError, match="2 slow requests"):
        await run_for("hog", abs, -1)
    assert await asyncio.wait_for(run_for("guest", abs, -1), 30) == 1
    for hog in hogs:
        hog.cancel()
    await asyncio.wait(hogs)
    assert await run_for("hog", abs, -2) == 2
    await jobs.close()


async def test_a_shared_job_is_done_once_and_waits_in_nobody_elses_queue():
    async def run_for(who, run, *call):
        charge_to(who)
        return await run(*call)

    jobs = JobPool(2, most_waiting=8, most_seconds=120)
    calls = (jobs.run, time.sleep, 100), (jobs.run_shared, "key", uuid.uuid4)
    hogs = [asyncio.create_task(run_for("hog", *call)) for call in calls]
    await asyncio.sleep(0)
    crowd = [run_for(f"guest {n % 3}", *calls[1]) for n in range(20)]
    assert len(set(await asyncio.wait_for(asyncio.gather(*crowd), 30))) == 1
    for hog in hogs:
        hog.cancel()
    await asyncio.wait(hogs)
    await jobs.close()
