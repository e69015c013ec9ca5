"""A limit on how often each address, or any other key, may do something."""

from collections.abc import Callable
from math import inf

from cachetools import LRUCache

from turbo_server.token_bucket import TokenBucket

_MOST_REMEMBERED = 20_000


class RateByAddress:
    """A limit a minute, counted apart for each of the addresses that were seen last."""

    def __init__(self, limit: int, clock: Callable[[], float]) -> None:
        self.limit = limit
        self._clock = clock
        self._buckets: LRUCache[str, TokenBucket] = LRUCache(_MOST_REMEMBERED)

    def exhausted(self, address: str) -> bool:
        bucket = self._buckets.get(address)
        return bucket is not None and bucket.left(self._clock()) < 1

    def spend(self, address: str) -> None:
        self._bucket_of(address).spend(self._clock())

    def charge(self, address: str, cost: float) -> None:
        """For a cost that is known only afterwards, which may be many minutes' worth."""
        self._bucket_of(address).charge(self._clock(), cost, inf)

    def _bucket_of(self, address: str) -> TokenBucket:
        new = TokenBucket(self.limit / 60, self.limit, self._clock())
        return self._buckets.setdefault(address, new)
