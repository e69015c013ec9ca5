"""The HTTP client with which one node asks another."""

import httpx


def node_client(timeout_seconds: float) -> httpx.AsyncClient:
    """Nodes talk plain HTTP, and reading the certificates would hold up the tick."""
    return httpx.AsyncClient(verify=False, trust_env=False, timeout=timeout_seconds)
