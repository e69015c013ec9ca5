"""The sockets that the page's content security policy lets it open."""

from tests.server.web.site import running_site

SOURCES = {
    "Race.Example:8443": "'self' ws://race.example:8443 wss://race.example:8443",
    "[::1]:8000": "'self' ws: wss:",
    "a; script-src *": "'self'",
    "*.example": "'self'",
    "a b": "'self'",
}


async def test_the_policy_names_the_sites_own_sockets_and_takes_nothing_else_from_its_host():
    async with running_site() as site:
        for host, sources in SOURCES.items():
            for headers in ({"host": host}, {"host": "?", "x-forwarded-host": host}):
                answer = await site.http.get("/healthz", headers=headers)
                assert answer.headers["content-security-policy"].endswith(f"connect-src {sources}")
