"""The route for a preview card's picture."""

from fastapi import APIRouter, Request, Response

from turbo_server.web.cards.card_finder import CardFinder
from turbo_server.web.cards.links import INVITATION_LINK, link_in
from turbo_server.web.cards.page_tags import PICTURE_PATH
from turbo_server.web.limits.addresses import address_of
from turbo_server.web.routes.bodies import gives_file


def card_routes(cards: CardFinder) -> APIRouter:
    router = APIRouter()

    @router.head(PICTURE_PATH, include_in_schema=False)
    @router.get(PICTURE_PATH, response_class=Response, responses=gives_file("image/png"))
    async def card_picture(request: Request) -> Response:
        """The picture for a link to the page. Give it that link's query, such as `?replay=ID`."""
        link = link_in(request.query_params) or INVITATION_LINK
        return Response(await cards.picture(link, address_of(request)), media_type="image/png")

    return router
