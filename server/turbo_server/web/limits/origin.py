"""The Origin check, and the security headers of every answer."""

import re
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import untranslated
from turbo_server.settings import Settings
from turbo_server.web.limits.request_time import refuse_request

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "media-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "connect-src 'self'"
)
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_HOST_NAME = re.compile(r"[a-z0-9.-]{1,253}(:[0-9]{1,5})?")
_IPV6_HOST = re.compile(r"\[[0-9a-f:.]+\](:[0-9]{1,5})?")
_FOREIGN = "this page's Origin is not this server's; see --public-url and --allowed-origins"
_CACHE_FOR_EVER = b"public, max-age=31536000, immutable"


class OriginMiddleware:
    """Refuses other sites' posts and sockets."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        sites = [settings.public_url or "", *settings.allowed_origins.split(",")]
        self._hosts = {_host_of(site.strip()) for site in sites} - {""}
        self._public_host = _host_of(settings.public_url or "")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                named_by_content = "/assets/" in scope["path"] and message["status"] == 200
                caching = (b"cache-control", _CACHE_FOR_EVER if named_by_content else b"no-cache")
                policy = (b"content-security-policy", self._policy(Headers(scope=scope)).encode())
                message["headers"] = [*message.get("headers", []), policy, *_HEADERS, caching]
            await send(message)

        changes_state = scope.get("method") not in ("GET", "HEAD", "OPTIONS")  # a socket has none
        if changes_state and self._is_foreign(Headers(scope=scope)):
            await refuse_request(
                Refusal("forbidden", untranslated(_FOREIGN)), 403, scope, receive, send
            )
        else:
            await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _policy(self, headers: Headers) -> str:
        """Safari 15 does not count a site's WebSockets as 'self', so they are named.

        The host is the visitor's own text, and is left out unless it is only a name and a port.
        """
        sources = [_POLICY]
        for host in sorted({*_hosts_asked_for(headers), self._public_host}):
            if _HOST_NAME.fullmatch(host):
                sources += f"ws://{host}", f"wss://{host}"
            elif _IPV6_HOST.fullmatch(host):  # a policy has no way to write one
                sources += "ws:", "wss:"
        return " ".join(sources)

    def _is_foreign(self, headers: Headers) -> bool:
        """Whether another site's page is behind this. Programs send no Origin, and are welcome."""
        origin = headers.get("origin")
        if origin is None:
            return False
        return _host_of(origin) not in _hosts_asked_for(headers) | self._hosts


def allowed_origins(settings: Settings) -> list[str]:
    """As a browser writes them: with no path, and in lower case."""
    sites = (site.strip().lower() for site in settings.allowed_origins.split(","))
    return [f"{urlsplit(site).scheme}://{host}" for site in sites if (host := _host_of(site))]


def _hosts_asked_for(headers: Headers) -> set[str]:
    # Some tunnels rewrite Host, and keep the original here. No other site's page can set it.
    asked_for = [headers.get(name) or "?" for name in ("host", "x-forwarded-host")]
    return {each.split(",")[0].strip().lower() for each in asked_for}


def _host_of(url: str) -> str:
    try:
        return urlsplit(url).netloc.lower()
    except ValueError:
        return ""
