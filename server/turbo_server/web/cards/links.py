"""Reads which thing a link to the page shows. `ui/App.tsx` reads it in the same order."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isfinite
from typing import Literal
from urllib.parse import urlencode

from turbo_server.cards.replay_card import LinkedMoment

_OTHER_SCREENS = ("edit", "admin", "docs", "file", "me")
_PLAYING_ALONE = ("lesson", "medals", "records", "cup", "daily")
_LONGEST_NAME = 100
_NO_MOMENT = LinkedMoment()


@dataclass(frozen=True)
class Link:
    """As much of a link as its card depends on."""

    kind: Literal["replay", "tournament", "table", "room", "challenge"]
    name: str
    """An id or a code. It is empty for the home page, and for a room whose code is hidden."""
    moment: LinkedMoment = _NO_MOMENT
    watching: bool = False

    def query(self) -> str:
        keys = dict(zip(("tick", "at", "car"), self.moment, strict=True))
        given = {key: value for key, value in keys.items() if value is not None}
        return urlencode({self.kind: self.name} | given | ({"watch": 1} if self.watching else {}))


INVITATION_LINK = Link("room", "")


def link_in(query: Mapping[str, str]) -> Link | None:
    """None for a link that has no card."""

    def name(key: str) -> str:
        text = query.get(key, "")
        return text if text.isprintable() and len(text) <= _LONGEST_NAME else ""

    if not query:
        return INVITATION_LINK
    if replay := name("replay"):
        tick, seconds, row = (_number(query.get(key)) for key in ("tick", "at", "car"))
        return Link("replay", replay, LinkedMoment(_whole(tick), seconds, _whole(row)))
    if any(screen in query for screen in _OTHER_SCREENS):
        return None
    if challenge := name("challenge"):
        return Link("challenge", challenge)
    if tournament := name("tournament"):
        return Link("tournament", tournament.upper())
    if table := name("table") or name("drive"):
        return Link("table", table)
    if code := name("room"):
        watching = "watch" in query or "tv" in query
        return INVITATION_LINK if "hide" in query else Link("room", code, watching=watching)
    return INVITATION_LINK if any(screen in query for screen in _PLAYING_ALONE) else None


def _number(text: str | None) -> float | None:
    try:
        number = float(text or "")
    except ValueError:
        return None
    return number if isfinite(number) else None


def _whole(number: float | None) -> int | None:
    return None if number is None else int(number)
