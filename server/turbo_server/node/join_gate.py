"""Everything that the node asks of someone on their way into a room, or on to a seat in it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace

from turbo_protocol import Refusal
from turbo_protocol.inbound import AddSeat, Attach, Configure, Join, Rename
from turbo_protocol.options import Role
from turbo_protocol.refusal_wording import untranslated
from turbo_server.community.hook_runner import HookRunner
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.hooks import JoinAttempt
from turbo_server.node.health import NodeHealth
from turbo_server.node.live_room import LiveRoom
from turbo_server.node.outlet import Outlet
from turbo_server.node.password_guesses import PasswordGuesses
from turbo_server.node.socket_counts import SocketCounts
from turbo_server.rooms.people.arrival import Arrival
from turbo_server.rooms.people.names import clean_name
from turbo_server.rooms.people.roster import Member
from turbo_server.rooms.people.tokens import hashed, player_id
from turbo_server.settings import Settings


@dataclass
class Visitor:
    """Who is at the other end of a socket."""

    address: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)
    device: str | None = None
    """As their join gave it."""


@dataclass(eq=False, repr=False)
class JoinGate:
    """Bans and blocked names, the embedder's hook, and the limits on sockets and passwords.

    A join is put to `check`, then to `ask_hook`, which may take a while, and then to `admit`.
    """

    _settings: Settings
    _rules: OperatorRules
    _hooks: HookRunner
    _health: NodeHealth
    sockets: SocketCounts
    _clock: Callable[[], float]

    def __post_init__(self) -> None:
        self._passwords = PasswordGuesses(self._settings, self._clock)

    def check(self, live: LiveRoom, request: Join, visitor: Visitor) -> Arrival:
        visitor.device = request.device
        arrival = live.room.identify(request)
        self._require_welcome(arrival, visitor)
        return arrival

    def check_name(self, member: Member, request: AddSeat | Rename | Configure) -> None:
        self._rules.require_allowed_name(request.name)
        if not isinstance(request, Configure):
            guest = player_id(member.device_or_key, clean_name(request.name))
            self._rules.require_not_banned(guest)

    def ask_hook(
        self, live: LiveRoom, name: str, role: Role, visitor: Visitor
    ) -> Awaitable[None] | None:
        """Awaiting it raises Refusal for a no. None if there is no hook to ask."""
        if self._hooks.hooks.allow_join is None:
            return None
        who = visitor.device, visitor.address, visitor.headers
        return self._hooks.require_join_allowed(JoinAttempt(live.room.code, name, role, *who))

    def admit(self, live: LiveRoom, arrival: Arrival, outlet: Outlet, visitor: Visitor) -> Member:
        """Within the room's `change`. No limit stands in the way of a token that resumes a seat."""
        if self._hooks.hooks.allow_join:  # the operator may have acted while it was being asked
            self._require_welcome(arrival, visitor)
        if arrival.member:
            member = live.join(arrival, outlet, self._clock())
        else:
            self.sockets.require_place_for_newcomer(visitor.address)
            with self._passwords.guard(live.room, visitor.address, arrival.request) as request:
                member = live.join(replace(arrival, request=request), outlet, self._clock())
        member.address = visitor.address
        return member

    def attach(self, live: LiveRoom, request: Attach, outlet: Outlet, visitor: Visitor) -> Member:
        if self._health.strained:  # to a client, late ticks look like lost packets
            raise Refusal("busy", untranslated("this server is too busy for an extra socket"))
        self.sockets.require_place_for_newcomer(visitor.address)
        return live.attach_extra(request.token, outlet)

    def _require_welcome(self, arrival: Arrival, visitor: Visitor) -> None:
        request, known_device = arrival.request, arrival.member.device if arrival.member else None
        ids = [hashed(each) for each in (request.device, request.token) if each]
        self._rules.require_not_banned(visitor.address, known_device, *ids)
        if arrival.brings_a_name:
            self._rules.require_allowed_name(request.name)
