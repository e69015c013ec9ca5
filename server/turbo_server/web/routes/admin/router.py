"""Puts all the operator's routes behind the one check of their token."""

import secrets
from collections.abc import Callable
from math import inf

from fastapi import APIRouter, Depends, Request

from turbo_protocol import Refusal
from turbo_server.machine.machine import Machine
from turbo_server.shares.payer import charge_to
from turbo_server.shares.rate_by_address import RateByAddress
from turbo_server.web.limits.addresses import address_of
from turbo_server.web.routes.admin.bans import ban_routes
from turbo_server.web.routes.admin.erasing import erasing_routes
from turbo_server.web.routes.admin.open_rooms import open_room_routes
from turbo_server.web.routes.admin.operator import Operator
from turbo_server.web.routes.admin.rules import rule_routes
from turbo_server.web.routes.admin.stored_data import stored_data_routes
from turbo_server.web.routes.bearer import Bearer

_ADDRESSES_WORTH = 5


def admin_routes(operator: Operator, machine: Machine, clock: Callable[[], float]) -> APIRouter:
    settings = operator.settings
    most = settings.guesses_per_minute
    wrong_tries = RateByAddress(most, clock, machine.numbers("admin tries"))
    # Addresses can be forged. Past this limit, only those that have sent the right token may try.
    all_wrong_tries = RateByAddress(_ADDRESSES_WORTH * most, clock, machine.numbers("all tries"))
    operators = machine.numbers("operators")

    async def require_token(request: Request, bearer: Bearer) -> None:
        """Past the limit the right token is refused too, or guessing could simply go on."""
        token, address = settings.admin_token, address_of(request)
        if not token:
            raise Refusal("not_found", "the console is off; start the server with --admin-token")
        if bearer is None:
            raise Refusal("forbidden", "this needs the server's admin token")
        is_stranger_too_late = not operators.get(address, 0) and all_wrong_tries.exhausted("")
        if wrong_tries.exhausted(address) or is_stranger_too_late:
            raise Refusal("too_fast", "too many wrong tokens have been tried; wait a little")
        if not secrets.compare_digest(bearer.credentials.encode(), token.encode()):
            wrong_tries.spend(address)
            all_wrong_tries.spend("")
            raise Refusal("forbidden", "that is not the server's admin token")
        operators[address] = inf  # which is the last to be forgotten
        charge_to(None)  # the operator's work, such as a long export, has no share

    router = APIRouter(prefix="/api/admin", dependencies=[Depends(require_token)])
    for routes in (open_room_routes, ban_routes, rule_routes, stored_data_routes, erasing_routes):
        router.include_router(routes(operator))
    return router
