"""What a machine's workers share. `tests/faults/test_workers.py` runs real ones."""

import asyncio
import os
import socket
import sys
from contextlib import contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turbo_protocol import Refusal
from turbo_server.directory.sqlite_directory import SqliteDirectory
from turbo_server.machine import main_process, openings, shared_memory
from turbo_server.machine.channel import Channel, NoAnswer
from turbo_server.machine.machine import Machine
from turbo_server.machine.shared_memory import FOR_ALL, SharedMemory
from turbo_server.machine.socket_passing import SocketPassing, new_inbox
from turbo_server.settings import Settings
from turbo_server.shares.rate_by_address import RateByAddress
from turbo_server.shares.request_queue import RequestQueue
from turbo_server.token_bucket import TokenBucket


@given(st.integers(1, 9), st.lists(st.tuples(st.booleans(), st.sampled_from([0, 0, 7, 100]))))
def test_two_workers_spend_as_one_bucket_would(limit, tries):
    memory, now = SharedMemory.create(2), 1e6
    mapped = memory, SharedMemory(memory.descriptor)
    rates = [RateByAddress(limit, lambda: now, each.numbers(FOR_ALL, "a")) for each in mapped]
    os.close(memory.descriptor)
    bucket = TokenBucket(limit / 60, limit + 1e-9, now)
    for worker, seconds in tries:
        now += seconds
        assert rates[worker].exhausted("Ada") == (not bucket.spend(now))
        assert not rates[worker].exhausted("Bo")
        rates[worker].spend("Ada")


def test_a_flood_of_keys_does_not_push_out_a_larger_number(monkeypatch):
    monkeypatch.setattr(shared_memory, "_BUCKETS", 4)
    memory = SharedMemory.create(2)
    counts, others = memory.numbers(1, "sockets"), memory.numbers(2, "sockets")
    counts["Ada"], others["Ada"] = 200, 3
    for n in range(500):
        counts[str(n)] = 1
    assert (counts.get("Ada", 0), memory.numbers(1, "rooms").get("Ada", 0)) == (200, 0)
    memory.clear(1)
    assert (counts.get("Ada", 0), others.get("Ada", 0)) == (0, 3)


async def test_a_turn_that_is_never_ended_passes_on(monkeypatch):
    monkeypatch.setattr(openings, "_LONGEST_TURN_SECONDS", 0.01)
    turns = openings.Openings()
    lost, _ = await turns.begin_turn("Ada")
    monkeypatch.setattr(openings, "_LONGEST_TURN_SECONDS", 100)
    turn, _ = await turns.begin_turn("Ada")
    waiting = asyncio.create_task(turns.begin_turn("Ada"))
    await turns.end_turn(lost, None, {})
    await asyncio.sleep(0)
    assert not waiting.done()
    await turns.end_turn(turn, "Ada", {"BCDFG": "id"})
    assert (await waiting)[1] == {"BCDFG": "id"}


async def test_a_worker_waits_for_one_turn_at_a_time_so_its_death_wastes_only_one():
    crowded, other, served = Machine(), Machine(), []
    other._openings = crowded._openings

    async def open_room(machine):
        async with machine.turn_to_open_a_room(None):
            await asyncio.sleep(0)
            served.append(machine)

    await asyncio.gather(*map(open_room, [crowded] * 5 + [other]))
    assert served.index(other) == 1


async def test_a_replacement_that_hangs_as_it_starts_is_killed(monkeypatch, caplog):
    monkeypatch.setattr(main_process, "_COMMAND", (sys.executable, "-c", "while True: pass"))
    monkeypatch.setattr(main_process, "_RESTART_SECONDS", 0.05)
    directory = SqliteDirectory(None)
    with socket.socket() as listener:
        main = main_process.MainProcess(Settings(workers=2), {}, directory, listener)
        main._started.set()
        try:
            ending = await asyncio.wait_for(main._run_once(1), 20)
        finally:
            main._signal(1, 9)
            for end in (end for inbox in main._inboxes.values() for end in inbox):
                end.close()
            await directory.close()
    assert ending == (False, "ended by signal 9")
    assert "worker 1 has not started" in caplog.text


async def test_a_channel_carries_answers_and_refusals_until_its_other_end_goes():
    async def refuse():
        raise Refusal("no_room", "gone")

    ends = socket.socketpair()
    asking = await Channel.open(ends[0], {})
    answering = await Channel.open(ends[1], {"sleep": asyncio.sleep, "refuse": refuse})
    slow = asyncio.create_task(asking.call("sleep", 100))
    assert await asking.call("sleep", 0, bytes(1_000_000)) == bytes(1_000_000)
    with pytest.raises(Refusal, match="gone"):
        await asking.call("refuse")
    answering.listening.cancel()
    for call in (slow, asking.call("sleep", 0)):
        with pytest.raises(NoAnswer):
            await call


def test_an_inbox_that_nobody_reads_fills_and_then_refuses_at_once():
    reading, writing = new_inbox()
    passing = SocketPassing(reading.detach(), {2: writing.detach()})
    with socket.socket() as connection:
        sent = [passing.send(2, connection.fileno(), bytes(60_000), 1) for _ in range(100)]
    assert (sent[0], sent[-1]) == (True, False)


@contextmanager
def on_one_core():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def test_auto_counts_only_the_cores_that_the_server_may_use():
    with on_one_core():
        assert Settings(workers="auto").workers == 1


def test_workers_that_share_a_core_give_a_visitor_no_more_than_one_would():
    def seconds_served(settings):
        now = served = 0.0
        requests = RequestQueue(lambda: now, core_share=settings.core_share)
        account = requests.account_of("Ada")

        def job():
            nonlocal now, served
            now, served = now + 0.001, served + 0.001

        while now < 20:
            while len(account.waiting) < 10:
                requests.submit(account, job)
            requests.run_waiting()
            now += 1 / 120
        return served

    with on_one_core():
        alone, one_of_two = (seconds_served(Settings(workers=n)) for n in (1, 2))
    assert 2 * one_of_two == pytest.approx(alone, rel=0.1)
