"""Whose request it is, behind real proxies that are set up well and badly."""

import asyncio

import httpx
import pytest

from bench.reverse_proxies import PROXIES, before_a_cluster, nginx
from bench.serving import free_port
from tests.proxies import get_when_up, require, with_tls_under_a_path
from tests.server.web.site import running_site
from turbo_server.settings import Settings
from turbo_server.web.limits import open_connections
from turbo_server.web.limits.trusted_proxies import TrustedProxies

LAN_URL = "http://192.168.1.5:8000/"
UPGRADING = "proxy_http_version 1.1; proxy_set_header Connection upgrade;"
TUNNEL = "proxy_set_header X-Forwarded-Host $http_host;"


def visitor(address="127.0.0.1"):
    transport = httpx.AsyncHTTPTransport(local_address=address, verify=False)
    return httpx.AsyncClient(transport=transport)


def bare_nginx(folder, port, site, lines):
    require("nginx")
    location = f"location / {{ proxy_pass {site.http.base_url}; {lines} }}"
    return nginx(folder, f"server {{ listen 127.0.0.1:{port}; {location} }}")


@pytest.mark.parametrize("proxy", PROXIES)
async def test_each_visitor_has_a_limit_of_their_own_and_cannot_claim_another(tmp_path, proxy):
    port = free_port()
    url = f"https://localhost:{port}/turbo/"
    async with (
        running_site(rooms_per_minute=1) as site,
        visitor("127.0.0.2") as ada,
        visitor("127.0.0.3") as bo,
    ):
        with with_tls_under_a_path(proxy, tmp_path, port, str(site.http.base_url)):
            await get_when_up(f"{url}healthz")
            lie = {"x-forwarded-for": "127.0.0.9", "origin": f"https://localhost:{port}"}
            answers = [await each.post(f"{url}api/rooms", headers=lie) for each in (ada, ada, bo)]
            assert [answer.status_code for answer in answers] == [200, 429, 200]
            assert (await ada.get(f"{url}metrics")).status_code == 403


@pytest.mark.parametrize(
    "lines",
    [
        "",
        "proxy_set_header Host $host;",
        "proxy_http_version 1.1; proxy_set_header Host $host;",
        UPGRADING,
    ],
)
async def test_a_proxy_that_names_no_visitor_does_not_make_them_local(tmp_path, lines):
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    async with running_site(lan_url=LAN_URL) as site, visitor() as http:
        assert (await site.http.get("/api/site")).json()["lan_url"] == LAN_URL
        with bare_nginx(tmp_path, port, site, lines):
            await get_when_up(f"{url}healthz")
            for host in ("example.org", "localhost", "{}:{}".format(*site.address)):
                answer = await http.get(f"{url}api/site", headers={"host": host})
                assert answer.json()["lan_url"] is None
            assert "Upgrade" in (await http.get(f"{url}ws/BCDFG")).json()["message"]


async def test_a_tunnel_that_rewrites_host_lets_its_own_page_in_and_no_other(tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    async with running_site() as site, visitor() as http:
        with bare_nginx(tmp_path, port, site, TUNNEL):
            await get_when_up(f"{url}healthz")
            for origin, status in (("https://tunnel.example", 200), ("https://other.example", 403)):
                headers = {"host": "tunnel.example", "origin": origin}
                assert (await http.post(f"{url}api/rooms", headers=headers)).status_code == status


@pytest.mark.parametrize(
    ("setting", "believed", "not_believed"),
    [
        ("", "127.0.0.1 ::1 ::ffff:127.0.0.1", "10.1.2.3 127.0.0.2 ::ffff:127.0.0.2"),
        ("10.0.0.1/8, fd00::5 192.0.2.1", "::1 ::ffff:10.1.2.3 fd00::5 192.0.2.1", "192.0.2.2"),
        ("none", "", "127.0.0.1 ::1"),
        ("*", "192.0.2.2", ""),
    ],
)
def test_which_peers_are_proxies(setting, believed, not_believed):
    proxies = TrustedProxies(Settings(trusted_proxies=setting))
    peers = f"{believed} {not_believed}".split()
    assert [peer for peer in peers if peer in proxies] == believed.split()


def test_a_mistyped_proxy_is_refused():
    with pytest.raises(ValueError, match="'caddy' does not appear to be an IPv4 or IPv6 network"):
        Settings(trusted_proxies="10.0.0.5,caddy")


async def test_forwarded_text_that_is_no_address_counts_as_the_proxy():
    async with running_site(rooms_per_minute=1) as site:
        for claim, status in (("one", 200), ("two", 429), ("192.0.2.1:5000", 200)):
            answer = await site.http.post("/api/rooms", headers={"x-forwarded-for": claim})
            assert answer.status_code == status


async def test_a_proxy_may_hold_more_connections_than_a_visitor_but_not_every_one(monkeypatch):
    monkeypatch.setattr(open_connections, "raise_descriptor_limit", lambda: 14)
    monkeypatch.setattr(open_connections, "OWN_DESCRIPTORS", 4)
    async with running_site(connections_per_address=1) as site:
        opened = [await asyncio.open_connection(*site.address) for _ in range(11)]
        assert await asyncio.wait_for(opened[0][0].read(), 5) == b""
        for reader, writer in opened[1:]:
            writer.write(b"GET /healthz HTTP/1.1\r\nhost: x\r\n\r\n")
            assert b"200" in await reader.readline()
        for _, writer in opened:
            writer.close()


@pytest.mark.parametrize(
    ("proxy", "tunnel"), [("caddy", "127.0.0.1"), ("caddy", "127.0.0.4"), ("nginx", "127.0.0.1")]
)
@pytest.mark.parametrize("trusted", ["", "*"])
async def test_a_clusters_proxy_believes_only_what_a_tunnel_saw(
    tmp_path, monkeypatch, proxy, tunnel, trusted
):
    require(proxy)
    if tunnel != "127.0.0.1":
        monkeypatch.setenv("TABLETOP_INGRESS", f"10.0.0.0/8 {tunnel}")
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    async with (
        running_site(rooms_per_minute=1, trusted_proxies=trusted) as site,
        visitor(tunnel) as tunnelled,
        visitor("127.0.0.2") as direct,
    ):
        with before_a_cluster(proxy, tmp_path, port, [site.address[1]]):
            await get_when_up(f"{url}healthz")
            for http, claim, status in (
                (tunnelled, "192.0.2.1", 200),
                (tunnelled, "192.0.2.2", 200),
                (tunnelled, "192.0.2.3, 192.0.2.2", 429),
                (direct, "192.0.2.4", 200),
                (direct, "192.0.2.5", 429),
            ):
                answer = await http.post(f"{url}api/rooms", headers={"x-forwarded-for": claim})
                assert answer.status_code == status, claim
