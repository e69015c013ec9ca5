"""Caddy and nginx before a lone server, set up as the hosting page says."""

import asyncio
import re
import subprocess
from contextlib import suppress

import httpx

from bench.reverse_proxies import DEPLOY, caddy, nginx
from tests.services import program


async def get_when_up(url):
    async with httpx.AsyncClient(verify=False) as http, asyncio.timeout(20):
        while True:
            with suppress(httpx.TransportError):
                return await http.get(url)
            await asyncio.sleep(0.1)


def require(proxy):
    """Skips the test if that proxy is not installed."""
    program(proxy, proxy)


def with_tls_under_a_path(proxy, folder, port, server_url):
    """Serves a lone server at https://localhost:PORT/turbo/."""
    require(proxy)
    server = server_url.removeprefix("http://").rstrip("/")
    if proxy == "caddy":
        page = (DEPLOY.parent / "docs/hosting.md").read_text()
        config = re.search(r"```caddyfile\n(.*?)```", page, re.S)[1]
        config = config.replace("example.org {", f"https://localhost:{port} {{\ntls internal")
        return caddy(folder, config.replace("127.0.0.1:8000", server))
    key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
    certify = [program("openssl", "openssl"), "req", "-x509", "-subj", "/CN=localhost"]
    subprocess.run([*certify, *key.split()], cwd=folder, check=True, capture_output=True)
    tls = f"listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;"
    config = (DEPLOY / "nginx.conf").read_text().replace("listen 80;", tls)
    return nginx(folder, config.replace("127.0.0.1:8000", server))
