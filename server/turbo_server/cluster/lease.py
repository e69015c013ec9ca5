"""A node's lease: its sign of life in the directory, which lapses unless it is renewed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from turbo_server.directory.interface import Directory, NodeInfo
from turbo_server.machine.machine import Machine
from turbo_server.node.registry import RoomRegistry


@dataclass(eq=False, repr=False)
class Lease:
    """Renews this node's lease, and notices when it had lapsed.

    A lapse may mean that Redis restarted empty. Other nodes then need one lease's time to
    register again, and until then their rooms only look abandoned or closed.
    """

    _registry: RoomRegistry
    _directory: Directory
    node_url: str
    _machine: Machine
    _seconds: float
    _clock: Callable[[], float]
    _on_lapse: Sequence[Callable[[], None]]

    def __post_init__(self) -> None:
        self.node_name = self._machine.node_name
        self._renewed_before = False
        self._others_back_at = 0.0
        self._rooms_back_at = 0.0

    async def renew(self) -> None:
        info = NodeInfo(
            self.node_url, self._registry.reason_to_refuse() is None, self._machine.worker
        )
        was_held = await self._directory.renew_lease(self.node_name, info)
        if not was_held and self._directory.networked:
            self._others_back_at = self._clock() + self._seconds
            # A node that has just started never had a lease, so it has seen nothing go missing.
            self._rooms_back_at = self._others_back_at if self._renewed_before else 0.0
        if not was_held and self._directory.shared:
            for start_afresh in self._on_lapse:
                start_afresh()
        self._renewed_before = True

    async def release(self) -> None:
        await self._directory.release_lease(self.node_name)

    def is_another_worker(self, url: str, worker: int) -> bool:
        """Whether the node with that URL and number is on this machine, and is not this one."""
        machine = self._machine
        return url == self.node_url and worker in machine.workers and worker != machine.worker

    def missing_node_is_dead(self) -> bool:
        return self._clock() >= self._others_back_at

    def missing_room_is_closed(self) -> bool:
        return self._clock() >= self._rooms_back_at
