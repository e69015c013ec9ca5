"""Runs Caddy or nginx on this machine alone, with the configurations that the project ships."""

import asyncio
import os
import re
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.services import program

ROOT = Path(__file__).parents[1]
PROXIES = ["caddy", "nginx"]

_CADDY_OPTIONS = """{
admin off
skip_install_trust
auto_https disable_redirects
default_bind 127.0.0.1
}
"""
_NGINX_TEMPORARIES = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


async def get_when_up(url):
    async with httpx.AsyncClient(verify=False) as http, asyncio.timeout(20):
        while True:
            with suppress(httpx.TransportError):
                return await http.get(url)
            await asyncio.sleep(0.1)


@contextmanager
def _running(command, folder, **variables):
    with subprocess.Popen(command, cwd=folder, env=os.environ | variables) as process:
        try:
            yield process
        finally:
            process.kill()


def caddy(folder, config, **variables):
    (folder / "Caddyfile").write_text(_CADDY_OPTIONS + config)
    homes = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    return _running([program("caddy", "caddy"), "run"], folder, **homes, **variables)


def nginx(folder, config):
    temporaries = "".join(f"{name}_temp_path {folder};" for name in _NGINX_TEMPORARIES)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events { worker_connections 4096; }"
        f"http {{ access_log off; {temporaries}\n{config}\n}}"
    )
    flags = ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    return _running([program("nginx", "nginx"), *flags], folder)


def with_tls_under_a_path(proxy, folder, port, server_url):
    """Serves a lone server at https://localhost:PORT/turbo/, as the hosting page says to."""
    server = server_url.removeprefix("http://").rstrip("/")
    if proxy == "caddy":
        config = re.search(r"```caddyfile\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[
            1
        ]
        config = config.replace("example.org {", f"https://localhost:{port} {{\ntls internal")
        return caddy(folder, config.replace("127.0.0.1:8000", server))
    key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
    certify = [program("openssl", "openssl"), "req", "-x509", "-subj", "/CN=localhost"]
    subprocess.run([*certify, *key.split()], cwd=folder, check=True, capture_output=True)
    tls = f"listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;"
    config = (ROOT / "deploy/nginx.conf").read_text().replace("listen 80;", tls)
    return nginx(folder, config.replace("127.0.0.1:8000", server))


def before_a_cluster(proxy, folder, port, node_ports):
    nodes = [f"127.0.0.1:{each}" for each in node_ports]
    if proxy == "caddy":
        config = (ROOT / "deploy/cluster.Caddyfile").read_text()
        site = f"http://127.0.0.1:{port}"
        return caddy(folder, config, TABLETOP_NODES=f"to {' '.join(nodes)}", TABLETOP_SITE=site)
    config = (ROOT / "deploy/cluster.nginx.conf").read_text()
    first, second = re.findall(r" +server 127.*\n", config)
    servers = "".join(first.replace("127.0.0.1:8001", node) for node in nodes)
    config = config.replace(first + second, servers)
    return nginx(folder, config.replace("listen 8000", f"listen 127.0.0.1:{port}"))
