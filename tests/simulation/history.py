"""One seeded history: faults at random, then a quiet time, and then the promises are checked."""

import asyncio
import json
import logging
from collections import Counter
from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from sqlalchemy import select

from racing_core import Replay
from tests.simulation.faulty_parts import FAULTS, SharedDirectory, empty_database, now
from tests.simulation.simulated_cluster import Person, SimulatedNode
from tests.simulation.virtual_time import VirtualTimeLoop
from turbo_server.store.schema import replays
from turbo_server.supervisor import STUCK_SECONDS

FAULTY_SECONDS = 36
MOST_QUIET_SECONDS = 120


class History:
    """A lone server or a cluster of two, with two people who each race in a room of their own."""

    def __init__(self, seed):
        self.seen = Counter()
        self._chance = Random(seed)
        self._clustered = self._chance.random() < 0.7
        self._directory, self._database = SharedDirectory(self._clustered), empty_database()
        self._writes, self._nodes = [], []
        self._people = [Person(self._nodes, self._chance) for _ in range(2)]

    async def run(self):
        for _ in range(1 + self._clustered):
            self._start_node()
        async with asyncio.TaskGroup() as group:
            racing = [group.create_task(person.run()) for person in self._people]
            async with asyncio.TaskGroup() as faults:
                while now() < FAULTY_SECONDS:
                    await asyncio.sleep(self._chance.expovariate(1 / 3.5))
                    faults.create_task(self._cause_fault())
            await self._let_it_settle()
            for task in racing:
                task.cancel()
        self._check_loops()
        self._check_owners()
        self._check_results()

    def _start_node(self):
        self._nodes.append(
            SimulatedNode(self._directory, self._database, self._writes, self._chance)
        )

    def _running(self):
        return [node for node in self._nodes if node.alive and not node.node.health.draining]

    async def _cause_fault(self):
        chance, running = self._chance, self._running()
        kind = chance.choice(
            ["store"] * 3 + ["directory"] * 2 + ["jobs", "kill", "kill", "stop", "pause"]
        )
        if not running:
            return
        self.seen[kind] += 1
        node = chance.choice(running)
        if kind in ("kill", "stop"):
            await self._replace(node, gently=kind == "stop")
            return
        faults = [*FAULTS, "has a bug"] if kind == "directory" else FAULTS
        fault = "hangs" if kind == "pause" else chance.choice(faults)
        nodes = [node] if kind == "pause" else chance.choice([[node], running])
        links = [
            link for each in nodes for name, link in each.links.items() if kind in (name, "pause")
        ]
        node.paused |= kind == "pause"
        for link in links:
            link.set_fault(fault)
        await asyncio.sleep(chance.uniform(0.3, 5 if kind == "pause" else 16))
        node.paused &= kind != "pause"
        for link in links:
            link.set_fault(None)

    async def _replace(self, node, gently):
        if gently:
            await node.stop()
            await asyncio.sleep(0)
        node.kill()
        await asyncio.sleep(self._chance.uniform(0.1, 3))
        if not self._clustered:
            self._directory.expire_leases(0)  # a lone server's leases end with its process
        self._start_node()

    async def _let_it_settle(self):
        for person in self._people:
            person.racing_on = False
        for second in range(MOST_QUIET_SECONDS):
            await asyncio.sleep(1)
            nodes = [each.node for each in self._running()]
            racing = any(
                live.room.phase == "racing" for n in nodes for live in n.registry.rooms.values()
            )
            unsaved = any(node.results.unsaved for node in nodes)
            unsaved |= any(each.fate == "waiting" for p in self._people for each in p.announcements)
            if second >= 7 and not (racing or unsaved or await self._directory.result_labels()):
                return
        raise AssertionError("results still wait, long after every fault has passed")

    def _check_loops(self):
        for each in self._running():
            assert not any(loop.done() for loop in each.loops), "a loop has died"
            assert not each.node.supervisor.stuck(), f"a loop stood still for {STUCK_SECONDS} s"
        assert not any(each.node.health.faults for each in self._nodes), "a room failed"

    def _check_owners(self):
        takeovers = []
        for kind, fence in self._writes:
            if kind == "take-over":
                takeovers.append(fence)
                continue
            later = [t for t in takeovers if t.room == fence.room and t.epoch > fence.epoch]
            assert all(fence.race < t.race for t in later), "a room has two owners' results"
        self.seen["take-overs"] += len(takeovers)

    def _check_results(self):
        with self._database.reading() as db:
            stored = {row.id: row for row in db.execute(select(replays))}
        assert sum(bool(row.results) for row in stored.values()) == sum(
            kind == "result" for kind, _ in self._writes
        ), "a race was stored twice"
        for person in self._people:
            for announcement in person.announcements:
                self.seen[self._fate_of(announcement, stored)] += 1

    def _fate_of(self, announcement, stored):
        results, told = announcement.results, announcement.fate
        row = stored.get(results["replay"])
        if row and row.results and json.loads(row.results) == results | {"provisional": False}:
            assert row.data, "a result was stored without its replay"
            assert Replay.load(row.data).data.finished, "a replay ends before its race"
            return "stored, though called lost" if told == "lost" else "stored"
        assert told != "stored", "a result that was shown as final is not stored"
        replaced = row is not None and row.results
        assert replaced or not announcement.could_be_kept, "an announced result was lost"
        return "provisional, and then " + ("called lost" if told == "lost" else "left behind")


@contextmanager
def repeatable(seed):
    """Node names and room codes decide who adopts what, and a room's seed how it races."""
    chance = Random(seed)
    with (
        patch("secrets.token_bytes", chance.randbytes),
        patch("secrets.choice", chance.choice),
        patch("secrets.randbits", chance.getrandbits),
    ):
        logging.disable(logging.CRITICAL)
        try:
            yield
        finally:
            logging.disable(logging.NOTSET)


def play(seed):
    """Returns a count of what happened. Raises AssertionError if a promise was broken."""
    with repeatable(seed), asyncio.Runner(loop_factory=VirtualTimeLoop) as runner:
        history = History(seed)
        try:
            runner.run(history.run())
        except* AssertionError as broken:
            raise AssertionError(f"seed {seed}: {broken.exceptions[0]}") from None
        return history.seen
