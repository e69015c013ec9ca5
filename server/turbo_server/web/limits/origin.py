"""The Origin check, and the security headers of every answer."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from turbo_protocol import Refusal
from turbo_server.settings import Settings
from turbo_server.web.limits.request_time import refuse_request

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_FOREIGN = "this page's Origin is not this server's; see --public-url and --allowed-origins"
_CACHE_FOR_EVER = b"public, max-age=31536000, immutable"


class OriginMiddleware:
    """Refuses other sites' posts and sockets."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        sites = [settings.public_url or "", *settings.allowed_origins.split(",")]
        self._hosts = {_host_of(site.strip()) for site in sites} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                named_by_content = "/assets/" in scope["path"] and message["status"] == 200
                caching = (b"cache-control", _CACHE_FOR_EVER if named_by_content else b"no-cache")
                message["headers"] = [*message.get("headers", []), *_HEADERS, caching]
            await send(message)

        changes_state = scope.get("method") not in ("GET", "HEAD", "OPTIONS")  # a socket has none
        if changes_state and self._is_foreign(Headers(scope=scope)):
            await refuse_request(Refusal("forbidden", _FOREIGN), 403, scope, receive, send)
        else:
            await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _is_foreign(self, headers: Headers) -> bool:
        """Whether another site's page is behind this. Programs send no Origin, and are welcome."""
        origin = headers.get("origin")
        if origin is None:
            return False
        # Some tunnels rewrite Host, and keep the original here. No other site's page can set it.
        asked_for = [headers.get(name) or "?" for name in ("host", "x-forwarded-host")]
        hosts = {each.split(",")[0].strip().lower() for each in asked_for}
        return _host_of(origin) not in hosts | self._hosts


def allowed_origins(settings: Settings) -> list[str]:
    """As a browser writes them: with no path, and in lower case."""
    sites = (site.strip().lower() for site in settings.allowed_origins.split(","))
    return [f"{urlsplit(site).scheme}://{host}" for site in sites if (host := _host_of(site))]


def _host_of(url: str) -> str:
    try:
        return urlsplit(url).netloc.lower()
    except ValueError:
        return ""
