"""Limits how often preset phrases reach a room, since each one is sent to everybody in it."""

from cachetools import LRUCache

from turbo_protocol import Refusal
from turbo_protocol.refusal_wording import say
from turbo_server.rooms.people.roster import Member
from turbo_server.token_bucket import TokenBucket

# Each is a number a second, and a burst.
_ONE_MEMBER = (1 / 3, 3)
_ALL_DRIVERS = (3, 12)
_ALL_SPECTATORS = (1, 4)
_MEMBERS_REMEMBERED = 64


class ReactionLimits:
    """Drivers and spectators have separate shares, so that a crowd cannot drown the drivers."""

    def __init__(self, now: float) -> None:
        self._own: LRUCache[int, TokenBucket] = LRUCache(_MEMBERS_REMEMBERED)
        self._drivers = TokenBucket(*_ALL_DRIVERS, now)
        self._spectators = TokenBucket(*_ALL_SPECTATORS, now)

    def spend(self, member: Member, now: float) -> None:
        own = self._own.setdefault(member.id, TokenBucket(*_ONE_MEMBER, now))
        shared = self._drivers if member.seats else self._spectators
        if not (own.spend(now) and shared.spend(now)):
            raise Refusal("too_fast", say("reaction_rate"))
