"""Where other devices on the network can reach this machine, read from its interfaces."""

import ipaddress
import re
import socket
from pathlib import Path

import ifaddr

# Linux and macOS name an adapter. Windows describes it, as in "Hyper-V Virtual Ethernet Adapter".
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|podman|cni|lxc|lxd|vmnet|vmenet|vnic|vbox|bridge1\d\d)"
    r"|virtual|hyper-v|vmware|parallels|loopback",
    re.IGNORECASE,
)
_ANY_FAR_ADDRESS = ("192.0.2.1", 9)  # reserved for documentation
_CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))


def in_container() -> bool:
    return any(mark.exists() for mark in _CONTAINER_MARKS)


def url_for(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def lan_url(bound: str, port: int) -> str | None:
    """None if only this machine can connect, or if the address is one inside a container."""
    address = ipaddress.ip_address(bound)
    if address.is_loopback:
        return None
    if not address.is_unspecified:
        return url_for(bound, port)
    best = _network_address()
    return url_for(best, port) if best and not in_container() else None


def own_url(bound: str, port: int) -> str:
    """Where a proxy on the same network reaches this process."""
    everywhere = ipaddress.ip_address(bound).is_unspecified
    return url_for((_network_address() or "127.0.0.1") if everywhere else bound, port)


def _network_address() -> str | None:
    interfaces = [(each.nice_name, ip.ip) for each in ifaddr.get_adapters() for ip in each.ips]
    named = [(name, ip) for name, ip in interfaces if isinstance(ip, str)]
    return best_address(named, _default_route_address())


def _default_route_address() -> str | None:
    """Connecting a UDP socket sends nothing, and only asks the system for its route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_ANY_FAR_ADDRESS)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def best_address(interfaces: list[tuple[str, str]], routed: str | None = None) -> str | None:
    """Of these named IPv4 addresses, the likeliest to be the home network's.

    `routed` is that of the default route. It counts even on a virtual adapter, which may be
    bridged to the real one, but it may also be a VPN's.
    """
    usable = [
        ip
        for name, ip in interfaces
        if (ip == routed or not _VIRTUAL.search(name)) and not ip.startswith(("127.", "169.254."))
    ]
    return min(
        usable,
        key=lambda ip: (
            not ip.startswith("192.168."),
            ip != routed,
            not ipaddress.ip_address(ip).is_private,
        ),
        default=None,
    )
