"""Keeps one address from holding all of the server's file descriptors."""

import asyncio
import math
from collections import defaultdict

from turbo_server.process_tuning import raise_descriptor_limit
from turbo_server.settings import Settings
from turbo_server.shares.numbers import WorkerCounts
from turbo_server.web.limits.addresses import address_of_host
from turbo_server.web.limits.trusted_proxies import TrustedProxies

# Besides its socket, a browser may keep several plain connections open for a few seconds.
_CONNECTIONS_PER_SOCKET = 3
_PROXIES = "proxies"  # stands for an address, as they are counted together
OWN_DESCRIPTORS = 100  # for databases, jobs and plain requests


class OpenConnections:
    """Counts each address's TCP connections, whether plain or upgraded to WebSockets."""

    def __init__(self, settings: Settings, workers: WorkerCounts) -> None:
        self._workers = workers
        self._on = settings.address_limits
        self._most = _CONNECTIONS_PER_SOCKET * settings.connections_per_address
        self._most_of_proxies = math.inf
        if descriptors := raise_descriptor_limit():
            self._most = min(self._most, descriptors // 2)
            self._most_of_proxies = max(descriptors - OWN_DESCRIPTORS, descriptors // 2)
        self._proxies = TrustedProxies(settings)
        self._open: defaultdict[str, set[asyncio.Transport]] = defaultdict(set)
        # By address, the plain connections that wait for a request, longest first.
        self._idle: defaultdict[str, dict[asyncio.Transport, None]] = defaultdict(dict)

    def admit(self, transport: asyncio.Transport, host: str) -> str | None:
        """Returns the address that it counts against.

        A proxy carries everyone, so it may have every descriptor that the server can spare.
        At the limit, the address's longest-idle connection is cut off, or else the new one is.
        """
        if not self._on:
            return None
        if host in self._proxies:
            address, most = _PROXIES, self._most_of_proxies
        else:
            address = address_of_host(host)
            most = self._most - self._workers.on_other_workers(address)
        if len(self._open[address]) >= most:
            self._forget_closed(address)
        self._open[address].add(transport)
        if len(self._open[address]) > most:
            unwanted = next(iter(self._idle[address]), transport)
            self.set_idle(address, unwanted, False)
            self._open[address].discard(unwanted)
            unwanted.abort()
        self._workers.publish(address, len(self._open[address]))
        return address

    def forget(self, address: str | None, transport: asyncio.Transport) -> None:
        """For a connection that has ended here. Other workers would count it until the sweep."""
        if address is not None and address in self._open:
            self._open[address].discard(transport)
            self._workers.publish(address, len(self._open[address]))

    def is_proxy(self, host: str) -> bool:
        return host in self._proxies

    def set_idle(self, address: str | None, transport: asyncio.Transport, idle: bool) -> None:
        if address is None:
            return
        self._idle[address].pop(transport, None)
        if idle and not transport.is_closing():
            self._idle[address][transport] = None

    def sweep(self) -> None:
        """An upgraded connection's end is reported to another protocol, so it is looked for."""
        for address in self._open.keys() | self._idle.keys():
            self._forget_closed(address)
            if not self._open[address]:
                del self._open[address]
                self._idle.pop(address, None)

    def _forget_closed(self, address: str) -> None:
        self._open[address] = {
            each for each in self._open[address] if not each.is_closing() or _has_unsent(each)
        }
        self._workers.publish(address, len(self._open[address]))


def _has_unsent(transport: asyncio.Transport) -> bool:
    """A closing transport keeps its descriptor until its peer has read everything."""
    return transport.get_write_buffer_size() > 0
