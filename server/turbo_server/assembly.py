"""A node: one server process, put together from its parts. Each is given only what it uses."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from racing_core import COMPILED
from turbo_server.background_tasks import BackgroundTasks
from turbo_server.cluster import scrubbing
from turbo_server.cluster.admin_commands import AdminCommands
from turbo_server.cluster.adoption import Adoption
from turbo_server.cluster.checkpoint_writer import CheckpointWriter
from turbo_server.cluster.cluster import Cluster
from turbo_server.cluster.directory_cache import DirectoryCache
from turbo_server.cluster.lease import Lease
from turbo_server.cluster.placement import Placement
from turbo_server.cluster.public_rooms import PublicRooms
from turbo_server.cluster.restore import Restorer
from turbo_server.cluster.room_lookup import RoomLookup
from turbo_server.cluster.room_plans import RoomPlans
from turbo_server.cluster.waiting_results import WaitingResults
from turbo_server.community.cleaning import CLEANING_SECONDS, Cleaner
from turbo_server.community.hook_runner import HookRunner
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.community.rule_keeper import REFRESH_SECONDS, RuleKeeper
from turbo_server.community.webhook import Webhook
from turbo_server.directory.interface import Directory, DirectoryError
from turbo_server.hooks import Hooks
from turbo_server.jobs.pool import JobPool
from turbo_server.machine.machine import Machine
from turbo_server.node.connection import Connect, Connection
from turbo_server.node.health import NodeHealth
from turbo_server.node.join_gate import JoinGate
from turbo_server.node.registry import RoomRegistry
from turbo_server.node.scheduler import Scheduler
from turbo_server.node.socket_counts import SocketCounts
from turbo_server.node.store_errands import StoreErrands
from turbo_server.node.table_choice import TableChoice
from turbo_server.node.tick_loop import TickLoop
from turbo_server.node.ticker import Ticker
from turbo_server.opening import check_settings, open_database, open_directory
from turbo_server.restoring.kept_erasures import KeptErasures
from turbo_server.results import replay_jobs
from turbo_server.results.listeners import wire_listeners
from turbo_server.results.medal_grids import MedalGrids
from turbo_server.results.record_boards import RecordBoards
from turbo_server.results.replayed_races import ReplayedRaces
from turbo_server.results.result_store import MOST_UNSAVED, ResultStore
from turbo_server.results.route_rankings import RouteRankings
from turbo_server.results.route_ratings import RouteRatings
from turbo_server.results.trial_ghosts import TrialGhosts
from turbo_server.settings import Settings
from turbo_server.shares.request_queue import RequestQueue
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.error import StoreError
from turbo_server.supervisor import Supervisor
from turbo_server.tables.catalogue import TableCatalogue
from turbo_server.tables.generated_tables import GeneratedTables
from turbo_server.tables.uploaded_tables import UploadedTables
from turbo_server.tournaments.heat_rooms import FOLLOW_SECONDS, HeatRooms

log = logging.getLogger(__name__)


def build_node(
    settings: Settings,
    catalogue: TableCatalogue,
    clock: Callable[[], float],
    url: str = "",
    hooks: Hooks | None = None,
    machine: Machine | None = None,
    directory: Directory | None = None,
) -> "Node":
    """`url` is where other machines reach this one, unless the settings say otherwise.

    A worker is given its `machine`, and the `directory` that its main process keeps, if any.
    """
    check_settings(settings, catalogue)
    if COMPILED:  # interpreted, this takes many seconds, so each table's first race pays instead
        for table in (*catalogue.listed.values(), catalogue.lesson):
            table.prepare_all()
    store = AsyncStore(open_database(settings), settings.core_share)
    directory, hooks = directory or open_directory(settings), hooks or Hooks()
    return Node(settings, catalogue, store, directory, JobPool, clock, url, hooks, machine)


class Node:
    """Makes the parts, from the bottom up, and starts and stops them."""

    def __init__(
        self,
        settings: Settings,
        catalogue: TableCatalogue,
        store: AsyncStore,
        directory: Directory,
        new_pool: Callable[..., JobPool],
        clock: Callable[[], float],
        url: str,
        hooks: Hooks,
        machine: Machine | None = None,
    ) -> None:
        self.settings, self.store, self.directory, self.clock = settings, store, directory, clock
        self.machine = machine or Machine()
        self.supervisor = Supervisor(clock)
        barred_until = self.machine.numbers("no rooms until")
        self.requests = RequestQueue(clock, barred_until, settings.core_share)
        self.tasks = BackgroundTasks(self.supervisor)
        self.jobs = new_pool(processes=2, most_waiting=256, most_seconds=30)
        # Replays have a process to themselves, so that no visitor's request can delay a result.
        self._replay_jobs = new_pool(processes=1, most_waiting=MOST_UNSAVED, most_seconds=120)
        allowances = self.machine.numbers("generated tables")
        generated = GeneratedTables(catalogue, store, self.jobs, clock, allowances)
        self.tables = UploadedTables(catalogue, generated, store, self.jobs, settings)
        self.rules, self.hooks = OperatorRules(), HookRunner(hooks, store)
        self.webhook = Webhook(settings, store)
        self._make_results()
        self._make_rooms(catalogue)
        self._make_cluster((settings.node_url or url).rstrip("/"))

    async def start(self, owns_event_loop: bool) -> None:
        if self.settings.recording:  # so that the first result does not wait for its process
            self.tasks.run(self._replay_jobs.run(replay_jobs.warm_up))
        await self.rule_keeper.refresh()
        if self.rules.maintenance is not None and self.machine.worker == 1:
            log.warning("the server is still drained; end that with `tabletop-turbo admin resume`")
        if self.machine.has_other_workers:  # or the first to start would adopt every room
            with suppress(DirectoryError):
                await self.cluster.lease.renew()
            await self.machine.wait_for_other_workers()
        await self.cluster.start()
        self.start_chores()
        self._cluster_task = asyncio.create_task(self.cluster.run())
        self._tick_loop = TickLoop(
            self.scheduler, self.health, self.supervisor, self.clock, owns_event_loop
        )

    def start_chores(self) -> None:
        repeat = self.tasks.repeat
        repeat("rules", self.rule_keeper.refresh, REFRESH_SECONDS)
        repeat("heats", self.heat_rooms.take_turn, FOLLOW_SECONDS)
        repeat("scrubbing", self.scrubber.scrub_files, scrubbing.RETRY_SECONDS)
        repeat("cleaning", Cleaner(self.settings, self.store).delete_old_data, CLEANING_SECONDS)
        if self.settings.webhook_url:
            repeat("webhook", self.webhook.run, REFRESH_SECONDS)

    async def hand_over_rooms(self) -> None:
        """The first half of stopping. Do it while the rooms' sockets are still open."""
        with self.supervisor.turn("hand-over"):
            await self.cluster.drain()
        self._cluster_task.cancel()
        self._tick_loop.stop()

    async def close(self) -> None:
        self.hooks.close()
        await self.results.close()
        await self.tasks.close()
        await asyncio.gather(self._replay_jobs.close(), self.jobs.close())
        try:
            await asyncio.to_thread(self.store.database.close)
        except StoreError as error:
            log.warning("keep the store's -wal file with it, as it was not closed: %s", error)
        await self.directory.close()

    def _make_results(self) -> None:
        most_bytes = self.settings.max_replay_megabytes * 10**6
        listeners = wire_listeners(self.webhook, self.hooks)
        saving = self.store, self._replay_jobs, most_bytes, listeners
        self.results = ResultStore(*saving, self.tasks, self.machine, self.clock)
        self.boards = RecordBoards(self.store, self.jobs)
        ratings = RouteRatings(self.boards, self.jobs)
        self.medals = MedalGrids(self.store, ratings)
        self.rankings = RouteRankings(self.store, ratings)
        self.ghosts = TrialGhosts(self.store, self.jobs, self.boards, self.rules)
        self.replayed = ReplayedRaces(self.results, self.store, self.tables, self.jobs)

    def _make_rooms(self, catalogue: TableCatalogue) -> None:
        settings, rules, requests, clock = self.settings, self.rules, self.requests, self.clock
        self.health = health = NodeHealth(clock)
        errands = StoreErrands(self.results, self.ghosts, requests, self.tasks)
        for_rooms = health, errands, requests, self.machine.counts("rooms")
        self.registry = RoomRegistry(settings, catalogue, rules, *for_rooms, clock)
        rooms = self.registry.rooms
        self.scheduler = Scheduler(Ticker(rooms, health, requests, clock), health, clock)
        tables = catalogue, self.tables.generated
        self.rule_keeper = RuleKeeper(rules, rooms, self.store, settings, *tables, clock)
        sockets = SocketCounts(settings, self.machine.counts("sockets"))
        self.gate = JoinGate(settings, rules, self.hooks, health, sockets, clock)
        self._table_choice = TableChoice(self.tables, rooms, settings)
        self.connect: Connect = partial(
            Connection, settings, self.gate, self._table_choice, requests, self.tasks, clock
        )

    def _make_cluster(self, url: str) -> None:
        settings, store, directory, clock = self.settings, self.store, self.directory, self.clock
        registry, rooms, health, rules = self.registry, self.registry.rooms, self.health, self.rules
        machine, name = self.machine, self.machine.node_name
        cache = DirectoryCache(directory, name, rooms)
        checkpoints = CheckpointWriter(rooms, directory, name, clock)
        waiting = WaitingResults(self.results, cache, name, clock)
        on_lapse = cache.read_all_again, checkpoints.rewrite_all, waiting.copy_all_again
        lease = Lease(registry, directory, url, machine, settings.lease_seconds, clock, on_lapse)
        restorer = Restorer(registry, self.tables, self.replayed, store, waiting, self.tasks, clock)
        adoption = Adoption(registry, health, cache, lease, checkpoints, restorer)
        turns = cache, lease, checkpoints, waiting, adoption
        self.cluster = Cluster(*turns, registry, health, self.supervisor, settings.checkpoints)
        opening = settings, registry, rules, self.hooks, self._table_choice
        placing = cache, lease, checkpoints, adoption, machine
        self.placement = Placement(*opening, *placing, self.requests, clock)
        plans = RoomPlans(rules, self.results, store, self.tables.generated)
        finding = cache, lease, adoption, self.placement, machine
        self.lookup = RoomLookup(registry, health, plans, *finding)
        self.public_rooms = PublicRooms(rooms, rules, cache, url)
        self.heat_rooms = HeatRooms(rooms, store, cache.is_findable, clock)
        copies = KeptErasures(store.database, settings.data_dir.expanduser())
        scrubbed = self.cluster, rules, self.rule_keeper, store, machine, copies
        self.scrubber = scrubbing.Scrubber(*scrubbed)
        acting = registry, self.scheduler, self.rule_keeper, self.scrubber
        asking = cache, lease, self.lookup, machine
        self.admin = AdminCommands(settings.admin_token, *acting, *asking, clock)
        machine.handlers["stop_taking_rooms"] = self.cluster.stop_taking_rooms
        machine.handlers["worker_ended"] = cache.refresh_nodes
