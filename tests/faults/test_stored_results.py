"""Results on disk, and the `replay`, `records` and `store` commands that work on them."""

import asyncio
import json
import shutil
from pathlib import Path

import httpx

from tests.server.cli.running import SHORT_TABLES, read_url, run, run_in_process, serving, started
from turbo_client import Client, Invite
from turbo_protocol import Snapshot
from turbo_server.store.database import FILE_NAME

FIXTURES = Path(__file__).parents[1] / "fixtures"


async def test_a_result_shown_as_saved_survives_kill_9(tmp_path):
    with started("serve", "--port", 0, "--json", "--tables", SHORT_TABLES) as server:
        url = read_url(server)
        invite = await Invite.open(url, table="oval", mode="time_trial", laps=1, coach=True)
        async with asyncio.timeout(60), Client.join(invite, "Ada", public_laps=True) as client:
            await client.send("start")
            async for message in client:
                if isinstance(message, Snapshot):
                    if message.tick % 8 < 2:
                        await client.drive(0, message.racers[0].advice)
                elif message["type"] == "saved":
                    server.kill()
                    break
    with serving("--tables", SHORT_TABLES) as url:
        async with httpx.AsyncClient(base_url=url) as http:
            file = tmp_path / "race.replay"
            file.write_bytes((await http.get(f"api/replays/{message['replay']}")).content)
            (entry,) = (await http.get("api/records/oval")).json()["entries"]
    (result,) = json.loads(run_in_process("replay", "verify", file, "--json").stdout)["results"]
    assert result["lap_times"] == [entry["time"]] == [message["records"][0]["time"]]


def test_verify_fails_with_the_cause(tmp_path):
    whole = (FIXTURES / "format-1.replay").read_bytes()
    (tmp_path / "cut.replay").write_bytes(whole[: len(whole) // 2])
    for name, cause in (("cut.replay", "cut short"), ("absent.replay", "No such file")):
        done = run_in_process("replay", "verify", tmp_path / name, "--json")
        assert (done.returncode, json.loads(done.stdout)["ok"]) == (1, False)
        assert cause in done.stderr


def test_a_host_backs_up_removes_an_entry_and_restores(data_dir, tmp_path):
    def entries():
        return json.loads(run_in_process("records", "list", "--json").stdout)

    assert "give the server's --data-dir" in run_in_process("records", "list").stderr
    data_dir.mkdir()
    shutil.copy(FIXTURES / "store-1.sqlite3", data_dir / FILE_NAME)
    (entry,) = entries()
    assert run("store", "backup", tmp_path / "copy").returncode == 0
    assert run("records", "remove", entry["id"]).returncode == 0
    assert entries() == []
    assert "no entry" in run("records", "remove", entry["id"]).stderr
    shutil.rmtree(data_dir)
    data_dir.mkdir()
    shutil.copy(tmp_path / "copy", data_dir / FILE_NAME)
    assert entries() == [entry]
