"""The operator's routes for the rooms that are open now."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from turbo_protocol.admin import Announce, Load, NodeLoad, NodeRequest, OpenRoom
from turbo_server.rooms.room_codes import as_code
from turbo_server.web.routes.admin.operator import Operator
from turbo_server.web.routes.bodies import IdInPath, NameInPath, takes_json


def open_room_routes(operator: Operator) -> APIRouter:
    router, nodes = APIRouter(), operator.nodes

    @router.get("/rooms", response_model=list[OpenRoom])
    async def list_all_rooms() -> Response:
        answers, _ = await nodes.on_all(NodeRequest(act="rooms"))
        return JSONResponse([room for rooms in answers for room in rooms])

    @router.delete("/rooms/{code}", status_code=204)
    async def close_room(code: NameInPath) -> None:
        await nodes.on_owner(NodeRequest(act="close", room=code[:64]))
        await operator.log("close", f"room {as_code(code)}")

    @router.delete("/rooms/{code}/members/{member}", status_code=204)
    async def remove_member(code: NameInPath, member: IdInPath) -> None:
        removed = await nodes.on_owner(NodeRequest(act="remove", room=code[:64], member=member))
        detail = f"{removed['name']} from room {as_code(code)}"
        await operator.log("remove", detail, removed["player"])

    @router.get("/load")
    async def show_load() -> Load:
        answers, silent = await nodes.on_all(NodeRequest(act="load"))
        loads = [NodeLoad(**answer) for answer in answers]
        return Load(nodes=loads, silent=silent, maintenance=operator.rules.maintenance)

    @router.post("/announcements", openapi_extra=takes_json(Announce))
    async def announce(request: Request) -> Announce:
        announcement = await operator.read(request, Announce)
        await nodes.on_all(NodeRequest(act="announce", text=announcement.text))
        await operator.log("announce", announcement.text)
        return announcement

    @router.post("/node", include_in_schema=False)
    async def act_for_another_machine(request: Request) -> Response:
        wanted = await operator.read(request, NodeRequest)
        return JSONResponse(await nodes.for_another_machine(wanted))

    return router
