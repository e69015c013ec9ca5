"""The directory of a cluster, in Redis 6.2 or later, or Valkey. `redis_scripts` lists the keys."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Any

import redis
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError, ResponseError

from turbo_server.directory import redis_scripts as scripts
from turbo_server.directory.interface import (
    KEPT_SECONDS,
    Checkpoint,
    DirectoryError,
    NodeInfo,
    Outcome,
    Ownership,
    ResultLabel,
)
from turbo_server.directory.redis_scripts import PREFIX

_NODES = f"{PREFIX}nodes"
_OWNERSHIPS = f"{PREFIX}deeds"
_LISTINGS = f"{PREFIX}listings"
_LABELS = f"{PREFIX}labels"
_RESULTS = f"{PREFIX}results"
_RELEASE = version("tabletop-turbo")
_TIMEOUT_SECONDS = 1.0
_CONNECTIONS = 16  # in each of two pools
_WAIT_FOR_CONNECTION_SECONDS = 3.0


class RedisDirectory:
    """A `Directory` that the nodes of a cluster share."""

    shared = True
    networked = True
    lasting = True

    def __init__(self, url: str, lease_seconds: float) -> None:
        # Visitors' look-ups have connections of their own, so that no crowd delays the lease.
        self._redis, self._lookups = _client(url), _client(url)
        self._lease_ms = round(lease_seconds * 1000)

    async def renew_lease(self, node: str, info: NodeInfo) -> bool:
        lease = json.dumps(
            {"url": info.url, "open": info.open, "worker": info.worker, "release": _RELEASE}
        )
        with _as_directory_error():
            pipeline = self._redis.pipeline().sadd(_NODES, node)
            pipeline.set(_lease_key(node), lease, px=self._lease_ms, get=True)
            return (await pipeline.execute())[-1] is not None

    async def release_lease(self, node: str) -> None:
        with _as_directory_error():
            await self._redis.delete(_lease_key(node))

    async def nodes(self) -> dict[str, NodeInfo]:
        nodes = {}
        for name, stored, rooms in await _run(self._redis, scripts.NODES):
            lease = json.loads(stored)
            nodes[name.decode()] = NodeInfo(lease["url"], lease["open"], lease["worker"], rooms)
        return nodes

    async def ownerships(self) -> dict[str, Ownership]:
        with _as_directory_error():
            stored = await self._redis.hgetall(_OWNERSHIPS)
        return {code.decode(): Ownership.parse(each.decode()) for code, each in stored.items()}

    async def some_ownerships(
        self, codes: Collection[str], nodes: Collection[str]
    ) -> dict[str, Ownership]:
        wanted = (json.dumps(list(each)) for each in (codes, nodes))
        found = await _run(self._redis, scripts.SOME_OWNERSHIPS, *wanted)
        return {code.decode(): Ownership.parse(each.decode()) for code, each in found}

    async def public_listings(self, after: str, most: int) -> list[tuple[Ownership, str]]:
        return await self._listings("public", f"({after}", "+", "BYLEX", "LIMIT", 0, most)

    async def quick_match_listings(self, most: int) -> list[tuple[Ownership, str]]:
        return await self._listings("quick", 0, most - 1, "REV")

    async def find(self, code: str) -> tuple[Ownership, str] | None:
        with _as_directory_error():
            pipeline = self._lookups.pipeline().hget(_OWNERSHIPS, code).hget(_LISTINGS, code)
            ownership, listing = await pipeline.execute()
        return _listed(ownership, listing) if ownership and listing else None

    async def write(self, node: str, checkpoints: Sequence[Checkpoint]) -> list[Outcome]:
        calls = [
            (
                *(each.code, node, str(each.ownership), each.listing, each.written_at, each.state),
                *(each.log_from, each.log, KEPT_SECONDS, int(each.public), each.quick_match_rank),
            )
            for each in checkpoints
        ]
        return [outcome.decode() for outcome in await _run_each(self._redis, scripts.WRITE, calls)]

    async def claim(self, node: str, code: str, ownership: Ownership) -> Checkpoint | None:
        claimed = ownership.claimed_by(node)
        arguments = (code, node, str(ownership), str(claimed), KEPT_SECONDS)
        if not (found := await _run(self._redis, scripts.CLAIM, *arguments)):
            return None
        listing, written_at, state, log = found
        return Checkpoint(code, claimed, listing.decode(), float(written_at), state, log)

    async def forget(self, node: str, code: str) -> None:
        await _run(self._redis, scripts.FORGET, code, node)

    async def keep_result(self, replay_id: str, code: str, label: ResultLabel, data: bytes) -> bool:
        return bool(await _run(self._redis, scripts.KEEP_RESULT, replay_id, code, str(label), data))

    async def result_labels(self) -> dict[str, ResultLabel]:
        with _as_directory_error():
            stored = await self._redis.hgetall(_LABELS)
        return {key.decode(): ResultLabel.parse(label.decode()) for key, label in stored.items()}

    async def read_result(self, replay_id: str) -> bytes | None:
        with _as_directory_error():
            data: bytes | None = await self._redis.hget(_RESULTS, replay_id)
        return data

    async def forget_result(self, replay_id: str) -> None:
        with _as_directory_error():
            await (
                self._redis.pipeline().hdel(_LABELS, replay_id).hdel(_RESULTS, replay_id).execute()
            )

    async def drop_deleted_bytes(self) -> None:
        """Any files are Redis's own."""

    async def close(self) -> None:
        await self._redis.aclose()
        await self._lookups.aclose()

    async def _listings(self, index: str, *selection: str | int) -> list[tuple[Ownership, str]]:
        found = await _run(self._lookups, scripts.LISTINGS, index, *selection)
        return [_listed(*each) for each in found]


def require_no_other_release(url: str) -> None:
    """A node of another release would drop the checkpoints that it cannot read.

    If Redis cannot be asked, the node starts anyway, as it must during an outage.
    """
    timeouts = {"socket_timeout": _TIMEOUT_SECONDS, "socket_connect_timeout": _TIMEOUT_SECONDS}
    leases: Any = []
    with suppress(RedisError, OSError, ValueError), redis.Redis.from_url(url, **timeouts) as client:
        leases = client.register_script(scripts.NODES)()
    if any(json.loads(lease).get("release") != _RELEASE for _, lease, _ in leases):
        raise DirectoryError(
            f"this node is of release {_RELEASE}, and the cluster has nodes of another; "
            "stop them all first, and their rooms will wait in Redis"
        )


def _client(url: str) -> Any:
    try:
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=_CONNECTIONS,
            timeout=_WAIT_FOR_CONNECTION_SECONDS,
            retry=Retry(NoBackoff(), 1),
            socket_timeout=_TIMEOUT_SECONDS,
            socket_connect_timeout=_TIMEOUT_SECONDS,
        )
    except ValueError:
        raise DirectoryError("the Redis URL must be like redis://host:6379/0") from None
    return Redis.from_pool(pool)


async def _run(client: Any, script: str, *arguments: object) -> Any:
    with _as_directory_error():
        return await client.register_script(script)(args=arguments)


async def _run_each(client: Any, script: str, calls: Sequence[Sequence[object]]) -> list[Any]:
    with _as_directory_error():
        pipeline, registered = client.pipeline(transaction=False), client.register_script(script)
        for arguments in calls:
            await registered(args=arguments, client=pipeline)
        answers: list[Any] = await pipeline.execute()
    return answers


def _lease_key(node: str) -> str:
    return f"{PREFIX}lease:{node}"


def _listed(ownership: bytes, listing: bytes) -> tuple[Ownership, str]:
    return Ownership.parse(ownership.decode()), listing.decode()


@contextmanager
def _as_directory_error() -> Iterator[None]:
    try:
        yield
    except (RedisError, OSError) as error:
        too_old = isinstance(error, ResponseError) and "syntax error" in str(error)
        hint = "; version 6.2 or later is needed" if too_old else ""
        raise DirectoryError(f"Redis: {type(error).__name__}{hint}") from None
