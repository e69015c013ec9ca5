"""Posts each result to the operator's URL. What has yet to be posted waits in the store."""

import asyncio
import hmac
import json
import logging
import re
import secrets
import time
from contextlib import suppress
from html import escape

import httpx
from sqlalchemy import Connection

from turbo_protocol.history import PastRace
from turbo_server.live.async_store import AsyncStore
from turbo_server.settings import Settings
from turbo_server.store.community import history, named_values

RETRY_WAITS_SECONDS = (6, 20, 60, 300, 1800, 3600)

_POST_SECONDS = 5  # less than the first wait, so that no other node posts it at the same time
_LONGEST_SLEEP_SECONDS = 30.0  # after which it looks for what a dead node has left

log = logging.getLogger(__name__)


class Webhook:
    """Posts one race at a time. A race may arrive twice, if a node dies as it is posted."""

    def __init__(self, settings: Settings, store: AsyncStore) -> None:
        self._settings = settings
        self._store = store
        self._secret = settings.webhook_secret
        self._new_race = asyncio.Event()

    def wake(self) -> None:
        self._new_race.set()

    async def secret(self) -> str:
        self._secret = self._secret or await self._store.write(_stored_secret)
        return self._secret

    async def run(self) -> None:
        # Making a client reads every certificate, which would hold up the tick.
        async with await asyncio.to_thread(httpx.AsyncClient) as http:
            while True:
                self._new_race.clear()
                due = await self._store.read(history.next_webhook_due)
                wait = _LONGEST_SLEEP_SECONDS if due is None else due - time.time()
                if wait <= 0:
                    await self._post_next(http)
                    continue
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._new_race.wait(), min(wait, _LONGEST_SLEEP_SECONDS))

    async def _post_next(self, http: httpx.AsyncClient) -> None:
        claimed = await self._store.write(
            history.claim_for_webhook, time.time(), RETRY_WAITS_SECONDS
        )
        if claimed is None:
            return
        race, tries = claimed
        if failure := await self._post(http, race):
            ending = "is given up" if tries > len(RETRY_WAITS_SECONDS) else "will be sent again"
            log.warning("the webhook %s, so race %d %s", failure, race.id, ending)
        else:
            await self._store.write(history.end_webhook, race.id)

    async def _post(self, http: httpx.AsyncClient, race: PastRace) -> str | None:
        """What went wrong, if anything. It never names the URL, which is often a secret."""
        if (message := message_for(race, self._settings)) is None:
            return None
        body, sent_at = json.dumps(message).encode(), str(int(time.time()))
        signed = hmac.new((await self.secret()).encode(), f"{sent_at}.".encode() + body, "sha256")
        headers = {
            "content-type": "application/json",
            "x-tabletop-timestamp": sent_at,
            "x-tabletop-signature": f"sha256={signed.hexdigest()}",
        }
        url = self._settings.webhook_url or ""
        try:
            async with (
                asyncio.timeout(_POST_SECONDS),
                http.stream("POST", url, content=body, headers=headers) as answer,
            ):
                return None if answer.is_success else f"answered {answer.status_code}"
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            return f"could not be reached ({type(error).__name__})"


def message_for(race: PastRace, settings: Settings) -> dict[str, object] | None:
    """None for a race that a chat channel is not to see."""
    if settings.webhook_format == "json":
        return race.model_dump()
    if race.private:
        return None
    places = (f"{result.place}. {result.name}" for result in race.standings)
    text = "\n".join([f"{race.room_name or race.room}: {race.table}", *places])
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
