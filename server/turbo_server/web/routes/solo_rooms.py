"""Opens a room for one person, for the routes of trials, the lesson and cups."""

from dataclasses import dataclass

from fastapi import Request

from turbo_protocol.api import CreatedRoom
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.rooms.people.tokens import hashed
from turbo_server.rooms.policies.solo import SoloPlan
from turbo_server.web.limits.addresses import AddressLimits, address_of
from turbo_server.web.routes.room_answers import RoomAnswers


@dataclass(frozen=True)
class SoloRooms:
    """Applies the bans, maintenance and the limits on an address, and fetches the table."""

    _rules: OperatorRules
    _answers: RoomAnswers
    _limits: AddressLimits

    async def open(self, plan: SoloPlan, request: Request) -> CreatedRoom:
        address = address_of(request)
        self._rules.require_not_banned(hashed(request.headers.get("x-device", "")), address)
        self._rules.require_open()
        self._limits.take("solo rooms", address)
        await self._answers.tables.fetch(plan.options.table)
        return await self._answers.open(plan, request)
