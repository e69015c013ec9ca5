"""The lesson, over real sockets."""

from tests.server.web.site import running_site


async def test_a_nameless_newcomer_opens_it_sees_its_table_and_skips_to_the_race():
    async with running_site() as site:
        room = (await site.http.post("/api/lessons")).json()
        driver = await site.join(room, name="", token=room["token"])
        table = (await driver.expect("race"))["table"]
        assert (await driver.expect("lesson"))["steps"][0] == {"step": "go", "state": "current"}
        assert (await site.http.get(f"/api/tables/{table}")).json()["title"] == "Driving school"
        assert table not in (await site.http.get("/api/tables")).text
        for path in "/api/rooms", "/api/trials":
            assert (await site.http.post(path, json={"table": table})).json()["code"] == "no_table"
        await driver.send({"type": "skip", "whole": True})
        assert len((await driver.expect("race"))["racers"]) == 4
        assert (await driver.expect("lesson"))["racing"]


async def test_no_other_room_takes_a_skip():
    async with running_site() as site:
        _, host = await site.hosted_room()
        assert (await host.error_for({"type": "skip"}))["code"] == "forbidden"
