"""Runs Caddy or nginx on this machine alone, for a benchmark or a test."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

PROXIES = ("caddy", "nginx")
DEPLOY = Path(__file__).parents[1] / "deploy"

_CADDY_OPTIONS = """{
admin off
skip_install_trust
auto_https disable_redirects
default_bind 127.0.0.1
log {
level ERROR
}
}
"""
_NGINX_TEMPORARIES = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")

RunningProxy = AbstractContextManager[int]
"""Gives the process id, and kills the process at its end."""


@contextmanager
def _running(command: list[str], folder: Path, variables: dict[str, str]) -> Iterator[int]:
    path = {"PATH": f"{os.environ['PATH']}:/usr/sbin"}
    with subprocess.Popen(command, cwd=folder, env=os.environ | path | variables) as process:
        try:
            yield process.pid
        finally:
            process.kill()


def caddy(folder: Path, config: str, **variables: str) -> RunningProxy:
    (folder / "Caddyfile").write_text(_CADDY_OPTIONS + config)
    homes = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    return _running(["caddy", "run"], folder, homes | variables)


def nginx(folder: Path, config: str) -> RunningProxy:
    temporaries = "".join(f"{name}_temp_path {folder};" for name in _NGINX_TEMPORARIES)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events { worker_connections 4096; }"
        f"http {{ access_log off; {temporaries}\n{config}\n}}"
    )
    return _running(["nginx", "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"], folder, {})


def before_a_cluster(proxy: str, folder: Path, port: int, node_ports: list[int]) -> RunningProxy:
    """With the configuration that the project ships."""
    nodes = [f"127.0.0.1:{each}" for each in node_ports]
    if proxy == "caddy":
        config, site = (DEPLOY / "cluster.Caddyfile").read_text(), f"http://127.0.0.1:{port}"
        return caddy(folder, config, TABLETOP_NODES=f"to {' '.join(nodes)}", TABLETOP_SITE=site)
    config = (DEPLOY / "cluster.nginx.conf").read_text()
    first, second = re.findall(r" +server 127.*\n", config)
    servers = "".join(first.replace("127.0.0.1:8001", node) for node in nodes)
    config = config.replace(first + second, servers)
    return nginx(folder, config.replace("listen 8000", f"listen 127.0.0.1:{port}"))
