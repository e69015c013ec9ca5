"""What a node needs of a directory. Every call may raise DirectoryError."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

NO_NODE = "-"
"""The owner of a room that was handed over to no node in particular."""
KEPT_SECONDS = 3600
"""How long a checkpoint stays usable after it was written."""

Outcome = Literal["written", "lost", "log_missing"]
"""How a checkpoint's write ended.

`lost`: the room has a newer owner, or its code belongs to another room.
`log_missing`: the stored log ends before `log_from`, so it must be sent again from its start.
"""


class DirectoryError(Exception):
    """The directory cannot be used just now. The message names the cause."""


@dataclass(frozen=True)
class NodeInfo:
    """What a node tells the others about itself. The field names are stored as JSON keys."""

    url: str
    open: bool
    """Whether it would take another room."""
    worker: int = 1
    """Its number among the workers of its machine, which all have one `url`."""
    rooms: int = 0
    """How many it owns, as the directory counts them. It is not stored with the rest."""


@dataclass(frozen=True)
class Ownership:
    """Which node owns a room. It is stored as the text that `str` gives and `parse` reads."""

    node: str
    room: str
    """The room's id. Unlike its code, this is never given to another room."""
    epoch: int
    """Rises with each change of owner, so that an earlier owner's writes can be refused."""
    crashes: int
    """How often it has been adopted from a dead node since it last ran well."""

    def __str__(self) -> str:
        return f"{self.node} {self.room} {self.epoch} {self.crashes}"

    @classmethod
    def parse(cls, text: str) -> "Ownership":
        node, room, epoch, crashes = text.split()
        return cls(node, room, int(epoch), int(crashes))

    def claimed_by(self, node: str) -> "Ownership":
        """The next ownership. Taking a room that was not handed over counts as a crash."""
        crashed = self.node not in (node, NO_NODE)
        return Ownership(node, self.room, self.epoch + 1, self.crashes + crashed)


@dataclass(frozen=True)
class Checkpoint:
    """A room's saved state, from which another node or a later run can restore it."""

    code: str
    ownership: Ownership
    listing: str
    """The room's `RoomListing`, as JSON."""
    written_at: float
    state: bytes
    log: bytes
    log_from: int = 0
    """The byte offset of `log` in the race's whole input log, which is written piece by piece."""
    public: bool = False
    quick_match_rank: int = 0
    """The higher, the sooner a quick match is sent to the room. 0 is never."""


@dataclass(frozen=True)
class ResultLabel:
    """Says whose a waiting result is. It is stored as the text that `str` gives."""

    node: str
    room: str
    """The room's id."""
    epoch: int
    race: int

    def __str__(self) -> str:
        return f"{self.node} {self.room} {self.epoch} {self.race}"

    @classmethod
    def parse(cls, text: str) -> "ResultLabel":
        node, room, epoch, race = text.split()
        return cls(node, room, int(epoch), int(race))


class Directory(Protocol):
    """The nodes' leases and the rooms' owners and checkpoints. `node` is always the caller.

    A lease is a node's sign of life. Once it lapses, other nodes may claim that node's rooms.
    """

    shared: bool
    """Whether other nodes may be using it."""
    networked: bool
    """Whether another server keeps it. Other machines may use it, and it may restart empty."""
    lasting: bool
    """Whether what is written to it outlives this process."""

    async def renew_lease(self, node: str, info: NodeInfo) -> bool:
        """Renews the node's lease. False if it had none."""

    async def release_lease(self, node: str) -> None:
        """Ends the node's lease at once."""

    async def nodes(self) -> dict[str, NodeInfo]:
        """The nodes whose leases have not lapsed, by name."""

    async def ownerships(self) -> dict[str, Ownership]:
        """Every room's ownership, by room code."""

    async def some_ownerships(
        self, codes: Collection[str], nodes: Collection[str]
    ) -> dict[str, Ownership]:
        """Of those rooms, of those nodes' rooms, and of each room handed over and not claimed."""

    async def public_listings(self, after: str, most: int) -> list[tuple[Ownership, str]]:
        """Of the first `most` public rooms whose codes sort after `after`, and perhaps others."""

    async def quick_match_listings(self, most: int) -> list[tuple[Ownership, str]]:
        """Of the `most` rooms that rank highest for a quick match, and perhaps others."""

    async def find(self, code: str) -> tuple[Ownership, str] | None:
        """A room's ownership and listing."""

    async def write(self, node: str, checkpoints: Sequence[Checkpoint]) -> list[Outcome]:
        """Stores checkpoints. One whose ownership names another node hands its room over."""

    async def claim(self, node: str, code: str, ownership: Ownership) -> Checkpoint | None:
        """Takes a room over, and returns its checkpoint with the new ownership.

        None if `ownership` is out of date, or names another node that still has a lease.
        """

    async def forget(self, node: str, code: str) -> None:
        """Deletes a room, if this node owns it."""

    async def keep_result(self, replay_id: str, code: str, label: ResultLabel, data: bytes) -> bool:
        """Holds a result that waits for the store. False if its room has a newer owner."""

    async def result_labels(self) -> dict[str, ResultLabel]:
        """Of every waiting result, by replay id."""

    async def read_result(self, replay_id: str) -> bytes | None: ...

    async def forget_result(self, replay_id: str) -> None: ...

    async def drop_deleted_bytes(self) -> None:
        """Leaves nothing in its files of what has been deleted or overwritten, if it has files."""

    async def close(self) -> None: ...
