"""Posts each result to the operator's URL. What has yet to be posted waits in the store."""

import asyncio
import hmac
import json
import logging
import re
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from html import escape
from importlib.metadata import version
from urllib.parse import quote

import httpx
from sqlalchemy import Connection

from turbo_protocol.generated_tables import label_of
from turbo_protocol.history import PastRace
from turbo_server.logs import unlogged_requests
from turbo_server.rooms.racing.finished_race import FinishedRace
from turbo_server.settings import Settings
from turbo_server.store import named_values
from turbo_server.store.async_store import AsyncStore
from turbo_server.store.community import webhook_queue

RETRY_WAITS_SECONDS = (6, 20, 60, 300, 1800, 3600)

_POST_SECONDS = 5  # less than the first wait, so that no other node posts it at the same time
_LONGEST_SLEEP_SECONDS = 30.0  # after which it looks for what a dead node has left
_LONGEST_RETRY_AFTER_SECONDS = 24 * 3600.0
_PASSING_CLIENT_ERRORS = (408, 425, 429)  # a timeout, too early, and too many requests
_VERSION = version("tabletop-turbo")
_MOST_PLACES_IN_CHAT = 20  # so many of the longest names fit Discord's 2,000 characters

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Failure:
    """Why a post did not arrive. `cause` never names the URL, which is often a secret."""

    cause: str
    is_permanent: bool = False
    retry_after_seconds: float = 0.0


class Webhook:
    """Posts one race at a time. A race may arrive twice, if a node dies as it is posted."""

    def __init__(self, settings: Settings, store: AsyncStore) -> None:
        self._settings = settings
        self._store = store
        self._secret = settings.webhook_secret
        self._new_race = asyncio.Event()

    def add_to_queue(self, db: Connection, race: FinishedRace) -> None:
        if self._settings.webhook_url:
            webhook_queue.add(db, race.replay_id, race.finished_at)

    async def wake(self, _: FinishedRace) -> None:
        self._new_race.set()

    async def secret(self) -> str:
        self._secret = self._secret or await self._store.write(_stored_secret)
        return self._secret

    async def run(self) -> None:
        # Making a client reads every certificate, which would hold up the tick.
        async with await asyncio.to_thread(httpx.AsyncClient) as http:
            while True:
                self._new_race.clear()
                due = await self._store.read(webhook_queue.next_due)
                wait = _LONGEST_SLEEP_SECONDS if due is None else due - time.time()
                if wait <= 0:
                    await self._post_next(http)
                    continue
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(wait, _LONGEST_SLEEP_SECONDS)):
                        await self._new_race.wait()

    async def _post_next(self, http: httpx.AsyncClient) -> None:
        claimed = await self._store.write(webhook_queue.claim, time.time(), RETRY_WAITS_SECONDS)
        if claimed is None:
            return
        race, tries = claimed
        failure = await self._post(http, race)
        if failure is None or failure.is_permanent:
            await self._store.write(webhook_queue.remove, race.id)
        if failure is None:
            return
        is_last = failure.is_permanent or tries > len(RETRY_WAITS_SECONDS)
        ending = "is given up" if is_last else "will be sent again"
        log.warning("the webhook %s, so race %d %s", failure.cause, race.id, ending)
        if seconds := failure.retry_after_seconds:
            # The stored time delays other nodes and restarts, and the sleep delays this node.
            await self._store.write(webhook_queue.put_off_all, time.time() + seconds)
            await asyncio.sleep(seconds)

    async def _post(self, http: httpx.AsyncClient, race: PastRace) -> _Failure | None:
        if (message := message_for(race, self._settings)) is None:
            return None
        body, sent_at = json.dumps(message).encode(), str(int(time.time()))
        signed = hmac.new((await self.secret()).encode(), f"{sent_at}.".encode() + body, "sha256")
        headers = {
            "content-type": "application/json",
            "user-agent": _user_agent(self._settings),
            "x-tabletop-timestamp": sent_at,
            "x-tabletop-signature": f"sha256={signed.hexdigest()}",
        }
        try:
            with unlogged_requests():
                async with (
                    asyncio.timeout(_POST_SECONDS),
                    http.stream(
                        "POST", _url(self._settings), content=body, headers=headers
                    ) as answer,
                ):
                    return None if answer.is_success else _failure_of(answer)
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, TimeoutError) as error:
            return _Failure(f"could not be reached ({type(error).__name__})")


def _url(settings: Settings) -> httpx.URL:
    """Without `wait`, Discord answers with success even for a message that it did not save."""
    url = httpx.URL(settings.webhook_url or "")
    return url.copy_set_param("wait", "true") if settings.webhook_format == "discord" else url


def _user_agent(settings: Settings) -> str:
    """Discord may block a client that does not name itself in its form."""
    if settings.webhook_format != "discord":
        return f"tabletop-turbo/{_VERSION}"
    site = quote(settings.public_url or "http://localhost", safe=":/[]%")
    return f"DiscordBot ({site}, {_VERSION}) tabletop-turbo"


def _failure_of(answer: httpx.Response) -> _Failure:
    cause = f"answered {answer.status_code}"
    if answer.is_client_error and answer.status_code not in _PASSING_CLIENT_ERRORS:
        return _Failure(cause, is_permanent=True)
    seconds = _seconds_of(answer.headers.get("retry-after", ""))
    return _Failure(cause, retry_after_seconds=min(seconds, _LONGEST_RETRY_AFTER_SECONDS))


def _seconds_of(retry_after: str) -> float:
    """The header holds either seconds or a date. Anything else counts as no wait."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(retry_after):
            return max(mktime_tz(date) - time.time(), 0.0)
    return 0.0


def message_for(race: PastRace, settings: Settings) -> dict[str, object] | None:
    """None for a race that a chat channel is not to see."""
    if settings.webhook_format == "json":
        return race.model_dump()
    if race.private:
        return None
    places = [f"{result.place}. {result.name}" for result in race.standings[:_MOST_PLACES_IN_CHAT]]
    if more := len(race.standings) - len(places):
        places.append(f"and {more} more")
    text = "\n".join([f"{race.room_name or race.room}: {label_of(race.table)}", *places])
    site = (settings.public_url or "").rstrip("/")
    link = f"\n{site}/?replay={race.replay}" if site else ""
    if settings.webhook_format == "slack":
        blocks = [{"type": "section", "text": {"type": "plain_text", "text": text + link}}]
        return {"text": escape(text, quote=False), "mrkdwn": False, "blocks": blocks}
    as_typed = re.sub(r"([\\*_~`|<>\[\]#@:-])", r"\\\1", text)
    return {"content": as_typed + link, "allowed_mentions": {"parse": []}}


def _stored_secret(db: Connection) -> str:
    secret: str = named_values.read(db, "webhook_secret") or secrets.token_urlsafe(32)
    named_values.write(db, "webhook_secret", secret)
    return secret
