"""The routes that make a challenge's link, and show what it carries."""

from typing import Annotated

from fastapi import APIRouter, Header, Request

from turbo_protocol.challenges import Challenge, NewChallenge
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.results.challenge_links import ChallengeLinks
from turbo_server.rooms.people.tokens import hashed, player_of_device
from turbo_server.settings import Settings
from turbo_server.web.limits.addresses import AddressLimits, address_of
from turbo_server.web.routes.bodies import NameInPath, read_json, takes_json


def challenge_routes(
    settings: Settings, rules: OperatorRules, links: ChallengeLinks, limits: AddressLimits
) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.post("/challenges", openapi_extra=takes_json(NewChallenge))
    async def make_challenge(
        request: Request, x_device: Annotated[str, Header(min_length=1)]
    ) -> Challenge:
        """From the asker's best lap, public or private. The same lap gives the same link."""
        wanted = await read_json(request, NewChallenge, settings)
        rules.require_not_banned(hashed(x_device), address_of(request))
        limits.take("checks", address_of(request))
        return await links.share(wanted, player_of_device(x_device))

    @router.get("/challenges/{challenge_id}")
    async def show_challenge(
        challenge_id: NameInPath, x_device: Annotated[str, Header()] = ""
    ) -> Challenge:
        """To race it, open a trial whose `ghost` is `challenge:ID`."""
        return await links.show(challenge_id, player_of_device(x_device))

    return router
