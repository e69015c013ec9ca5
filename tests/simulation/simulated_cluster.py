"""Whole nodes, and people in rooms on them, with no socket, thread or process."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import count

import msgpack

from racing_core.tables import load_setup
from tests.core.driving import circle
from tests.simulation.faulty_parts import LinkedDirectory, LinkedJobs, LinkedStore, now
from tests.simulation.virtual_time import process
from turbo_protocol import Refusal
from turbo_protocol.options import OptionChanges
from turbo_server.assembly import Node
from turbo_server.hooks import Hooks
from turbo_server.node.join_gate import Visitor
from turbo_server.node.outlet import Outlet
from turbo_server.rooms.racing.room_race import ROLL_OUT_TICKS
from turbo_server.settings import Settings
from turbo_server.tables.catalogue import TableCatalogue

RING_RADIUS = 220

_serials = count()


@cache
def _catalogue():
    return TableCatalogue({"ring": load_setup({"centre": circle(RING_RADIUS), "half_width": 90})})


@cache
def _settings(**changes):
    return Settings(lateness_limit=False, checkpoints=True, recording=True, **changes)


class SimulatedNode:
    """One run of a server, from its start until it is stopped or killed."""

    def __init__(self, directory, database, writes, chance, **changes):
        settings = _settings(**changes)
        self.url = f"http://{next(_serials)}"
        self.alive, self.killed, self.paused = True, False, False
        self.directory = LinkedDirectory(directory)
        self.store, self.jobs = LinkedStore(database, writes), LinkedJobs(chance)
        parts = self.store, self.directory, lambda **_: self.jobs
        self.node = Node(settings, _catalogue(), *parts, now, self.url, Hooks())
        self.cluster = self.node.cluster
        self.links = {name: getattr(self, name).link for name in ("directory", "store", "jobs")}
        self.loops = [self.run(self._run_cluster), self.run(self._tick)]

    def run(self, work, *arguments):
        """As a task of this node, so that it and all that it starts die with the node."""
        token = process.set(self.url)
        try:
            return asyncio.create_task(work(*arguments))
        finally:
            process.reset(token)

    def call(self, function, *arguments):
        token = process.set(self.url)
        try:
            return function(*arguments)
        finally:
            process.reset(token)

    def kill(self):
        self.killed = self.alive
        self._end()

    async def stop(self):
        await asyncio.wait([self.run(self._shut_down)], timeout=10)  # and then it is killed

    async def _shut_down(self):
        await self.cluster.drain()
        await self.node.close()
        asyncio.get_running_loop().call_soon(self._end)

    def _end(self):
        self.alive = False
        asyncio.get_running_loop().kill(self.url)

    async def _run_cluster(self):
        await self.cluster.start()
        await self.cluster.run()

    async def _tick(self):
        while True:
            await asyncio.sleep(1 / 12)
            if not self.paused:
                self.node.scheduler.run_due()


@dataclass
class Announcement:
    """A result that someone was shown."""

    results: dict
    could_be_kept: bool
    """Whether the node could write to the directory from the finish until then."""
    fate: str
    """As they were last told: stored, waiting or lost. Their room may also have gone."""


class Person(Outlet):
    """Opens a room and races in it again and again, following it from node to node."""

    def __init__(self, nodes, chance):
        self.announcements = []
        self.racing_on = True
        self._nodes, self._chance = nodes, chance
        self._code = self._token = self._node = self._connection = None
        self._in_lobby = False

    async def run(self):
        while True:
            await asyncio.sleep(self._chance.uniform(0.1, 0.6))
            if not (self._connection and self._node.alive):
                await self._connect()
            elif self._node.paused:
                continue
            elif (waiting := self._waiting()) and self._chance.random() < 0.2:
                self._say(
                    "check_result", **{k: waiting[0].results[k] for k in ("replay", "digest")}
                )
            elif self._in_lobby and self.racing_on:
                leaving = self.announcements and self._chance.random() < 0.1
                self._say("leave" if leaving else "start")
                if leaving:
                    self._give_up_room()

    def send(self, message):
        notice = msgpack.unpackb(message)
        if notice["type"] == "room":
            self._in_lobby = notice["phase"] == "lobby"
        elif notice["type"] == "results":
            finished_at = now() - ROLL_OUT_TICKS / 120 - 0.1
            could_be_kept = self._node.links["directory"].sound_since < finished_at
            fate = "waiting" if notice["provisional"] else "stored"
            self.announcements.append(Announcement(notice, could_be_kept, fate))
        elif notice["type"] == "saved":
            self._settle(self.announcements[-1].results, "stored")
        elif notice["type"] == "result_fate":
            self._settle(notice, notice["fate"])
        elif notice["type"] == "error" and notice["code"] == "bad_token":
            self._connection = None
            self._give_up_room()

    def offer(self, snapshot):
        pass

    def close(self):
        self._connection = None

    def _waiting(self):
        return [each for each in self.announcements if each.fate == "waiting"]

    def _settle(self, which, fate):
        for each in self._waiting():
            if all(each.results[key] == which[key] for key in ("replay", "digest")):
                each.fate = fate

    def _give_up_room(self):
        self._code = None
        for each in self._waiting():
            each.fate = "left before it was settled"

    async def _connect(self):
        self._connection = None
        if running := [node for node in self._nodes if node.alive and not node.paused]:
            node = self._chance.choice(running)
            finding = node.run(self._find_room, node)
            if (await asyncio.wait([finding], timeout=2))[0] and node.alive:
                self._join(node, finding.result())
            finding.cancel()

    async def _find_room(self, node):
        # KeyError is the simulated bug, for which a real server would answer 500.
        with suppress(KeyError):
            try:
                if self._code is None:
                    wanted = (
                        OptionChanges(laps=1, private=False),
                        node.node.requests.account_of(None),
                    )
                    live = await node.node.placement.create_room(*wanted)
                    self._code, self._token = live.room.code, live.room.admission.founder_token
                return await node.node.lookup.local_room(self._code)
            except Refusal as refusal:
                if refusal.code == "no_room":
                    self._give_up_room()
        return None

    def _join(self, node, live):
        if live and not live.closed:
            self._node, self._in_lobby = node, False
            self._connection = node.node.connect(live, self, Visitor())
            self._say("join", version=1, name="Ada", token=self._token)

    def _say(self, kind, **keys):
        self._node.call(self._connection.receive, msgpack.packb({"type": kind, **keys}))
