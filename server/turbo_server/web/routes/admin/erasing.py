"""The operator's route for erasing a player."""

import time

from fastapi import APIRouter
from sqlalchemy import Connection

from turbo_protocol.admin import Erased, NodeRequest, PlayerId
from turbo_server.erasing import erase_everywhere
from turbo_server.store.community import admin_log
from turbo_server.web.routes.admin.operator import Operator


def erasing_routes(operator: Operator) -> APIRouter:
    router = APIRouter()

    @router.delete("/players/{player}")
    async def erase_player(player: PlayerId) -> Erased:
        """It also takes them out of every open room, and any race that is yet to be stored."""
        erased = await operator.store.write(_erase, player)
        rooms, _ = await operator.nodes.on_all(NodeRequest(act="erase", player=player))
        return erased.model_copy(update={"rooms": sum(rooms)})

    return router


def _erase(db: Connection, player: str) -> Erased:
    erased = erase_everywhere(db, player)
    admin_log.add(db, time.time(), "erase", "a player")
    return erased
