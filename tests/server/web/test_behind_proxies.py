"""Whose request it is, behind real proxies that are set up well and badly."""

import mimetypes
import re

import httpx
import pytest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from bench.reverse_proxies import PROXIES, nginx
from bench.serving import free_port
from tests.proxies import get_when_up, require, with_tls_under_a_path
from tests.server.web.site import running_site
from turbo_server.web.limits.addresses import with_mapped_forms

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
        running_site(trusted_proxies="127.0.0.1", rooms_per_minute=1) as site,
        visitor("127.0.0.2") as ada,
        visitor("127.0.0.3") as bo,
    ):
        with with_tls_under_a_path(proxy, tmp_path, port, str(site.http.base_url)):
            await get_when_up(f"{url}healthz")
            lie = {"x-forwarded-for": "127.0.0.9", "origin": f"https://localhost:{port}"}
            answers = [await each.post(f"{url}api/rooms", headers=lie) for each in (ada, ada, bo)]
            assert [answer.status_code for answer in answers] == [200, 429, 200]
            assert (await ada.get(f"{url}metrics")).status_code == 403
            assert (await site.http.get("/metrics")).status_code == 200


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
    async with running_site() as site, visitor() as http:
        with bare_nginx(tmp_path, port, site, lines):
            await get_when_up(f"{url}healthz")
            for host in ("example.org", "localhost", "{}:{}".format(*site.address)):
                assert (await http.get(f"{url}metrics", headers={"host": host})).status_code == 403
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
    ("peer", "believed"),
    [("::ffff:127.0.0.1", True), ("::ffff:10.1.2.3", True), ("::ffff:127.0.0.2", False)],
)
def test_an_ipv4_proxy_is_known_to_a_server_that_listens_on_ipv6(peer, believed):
    trusted = ProxyHeadersMiddleware(None, with_mapped_forms("127.0.0.1, 10.0.0.0/8")).trusted_hosts
    assert (peer in trusted) == believed


async def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert mimetypes.guess_type("page.js")[0] == "text/plain"
    async with running_site() as site:
        script = re.search(r"assets/[^\"]+\.js", (await site.http.get("/")).text)[0]
        assert (await site.http.get(script)).headers["content-type"].startswith("text/javascript")
