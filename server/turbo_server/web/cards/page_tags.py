"""The Open Graph tags in the page's head, which chat programs read."""

import asyncio
import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from urllib.parse import quote

from fastapi import Request

from turbo_protocol import Refusal
from turbo_server.background_tasks import BackgroundTasks
from turbo_server.cards.card import HEIGHT, INVITATION, WIDTH, Card
from turbo_server.shares.payer import current_payer
from turbo_server.shares.request_queue import RequestQueue
from turbo_server.web.cards.card_finder import CardFinder
from turbo_server.web.cards.links import link_in
from turbo_server.web.limits.addresses import address_of

PICTURE_PATH = "/api/card.png"
MOST_WAIT_SECONDS = 3.0

_GAME = "Tabletop Turbo"
_NOT_THERE = ("no_replay", "no_table", "not_found", "forbidden")
_HOST = re.compile(r"[\w.:\[\]-]+", re.ASCII)


@dataclass(eq=False, repr=False)
class PageTags:
    """A person never waits for them, and a program waits only so long."""

    _cards: CardFinder
    _public_url: str | None
    _requests: RequestQueue
    _tasks: BackgroundTasks

    async def html_for(self, request: Request) -> str:
        """Empty if the link has no card, or is found to lead nowhere."""
        if (link := link_in(request.query_params)) is None:
            return ""
        picture = f"{self._site_address(request)}{PICTURE_PATH}?{link.query()}"
        html = _tags(None, picture)
        if _is_from_a_browser(request):
            return html
        is_done = asyncio.Event()

        async def look_up() -> None:
            nonlocal html
            try:
                html = _tags(await self._cards.words(link, address_of(request)), picture)
            except Refusal as refusal:
                html = "" if refusal.code in _NOT_THERE else html
            finally:
                is_done.set()

        # It is left to finish, as cancelling it would kill a job process.
        asker = self._requests.account_of(current_payer())
        self._tasks.run(self._requests.timed(asker, look_up()))
        with suppress(TimeoutError):
            await asyncio.wait_for(is_done.wait(), MOST_WAIT_SECONDS)
        return html

    def _site_address(self, request: Request) -> str:
        """Anyone can set these headers, but only for their own answer, which is not cached."""
        if self._public_url:
            return self._public_url.rstrip("/")
        host, scheme, prefix = (
            request.headers.get(f"x-forwarded-{name}", "").split(",")[0].strip()
            for name in ("host", "proto", "prefix")
        )
        host = host if _HOST.fullmatch(host) else request.url.netloc
        scheme = scheme if scheme in ("http", "https") else request.url.scheme
        parts = f"{prefix}/{request.scope.get('root_path', '')}".split("/")
        return f"{scheme}://{host}" + "".join(f"/{quote(part, '%')}" for part in parts if part)


def _is_from_a_browser(request: Request) -> bool:
    """Browsers send the first when they open a page, and over HTTPS the second too."""
    headers = request.headers
    return "upgrade-insecure-requests" in headers or headers.get("sec-fetch-mode") == "navigate"


def _tags(card: Card | None, picture: str) -> str:
    """With no card, the words are the game's own. The picture is the link's all the same."""
    if card:  # chat programs cache a picture by its address, so that changes with the card
        picture += f"&v={hashlib.sha256(repr(card).encode()).hexdigest()[:8]}"
    properties = {
        "type": "website",
        "site_name": _GAME,
        "title": card.title if card else _GAME,
        "description": (card or INVITATION).description,
        "image": picture,
        "image:type": "image/png",
        "image:width": str(WIDTH),
        "image:height": str(HEIGHT),
    }
    tags = [f'property="og:{name}" content="{escape(text)}"' for name, text in properties.items()]
    tags.append('name="twitter:card" content="summary_large_image"')
    return "".join(f"<meta {tag} />\n" for tag in tags)
