"""Several processes on one SQLite store, as workers and commands are, and killed backups."""

import subprocess
import sys
from contextlib import ExitStack, closing

import httpx

from tests.release.processes import ADMIN_TOKEN, AS_OPERATOR, serving
from tests.release.stores import as_released, files_in
from tests.server.cli.running import read_line, run_in_process, started
from turbo_server.opening import open_database
from turbo_server.settings import Settings
from turbo_server.store import named_values

PYTHON = [sys.executable, "-c"]
WRITES = 200
COUNTING = f"""
import asyncio
from turbo_server.opening import open_database
from turbo_server.settings import Settings
from turbo_server.store import named_values
from turbo_server.store.async_store import AsyncStore, until_it_answers
from turbo_server.store.community.erasure import rewrite_sqlite_file

def count(db):
    named_values.write(db, "scrubbed_erasure", (named_values.read(db, "scrubbed_erasure") or 0) + 1)

async def opened():
    return AsyncStore(open_database(Settings()))

async def rewrite(store):
    with store.database.reading() as db:
        rewrite_sqlite_file(db)

async def main():
    store = await until_it_answers()(opened)
    for turn in range({WRITES}):
        await until_it_answers()(store.write, count)
        if turn == {WRITES // 2}:
            await until_it_answers()(rewrite, store)
    store.database.close()

print("ready", flush=True)
input()
asyncio.run(main())
"""
COPYING = """
import pathlib, sys
from turbo_server.store.copies.scratch import scratch_folder
with scratch_folder(pathlib.Path(sys.argv[1])) as folder:
    (folder / "half").write_text("of a store")
    print(folder.name, flush=True)
    input()
"""


def test_two_processes_migrate_once_and_lose_none_of_each_others_writes(data_dir):
    as_released(data_dir)
    with ExitStack() as stack:
        both = [
            stack.enter_context(started(COUNTING, command=PYTHON, stdin=subprocess.PIPE))
            for _ in range(2)
        ]
        for process in both:
            read_line(process)
        for process in both:
            print(file=process.stdin, flush=True)
        assert [process.wait(90) for process in both] == [0, 0]
    assert len(list((data_dir / "kept").iterdir())) == 1
    with closing(open_database(Settings())) as database, database.reading() as db:
        assert named_values.read(db, "scrubbed_erasure") == 2 * WRITES


def test_an_erasure_has_reached_the_kept_copy_when_a_server_with_workers_answers(data_dir):
    def files_with_name():
        return {path for path, data in files_in(data_dir).items() if b"Milo Midheat" in data}

    with serving(as_released(data_dir), "--workers", 2, "--admin-token", ADMIN_TOKEN) as server:
        assert any(path.parts[0] == "kept" for path in files_with_name())
        milo = f"{server.url}api/admin/players/a7e4062bcb4911d4368bfcd28cdfaa2c"
        httpx.delete(milo, headers=AS_OPERATOR, timeout=60, trust_env=False).raise_for_status()
        assert not files_with_name()


def test_a_backup_clears_up_after_one_that_was_killed_but_not_one_that_runs(data_dir, tmp_path):
    as_released(data_dir)
    (folder := tmp_path / "backups").mkdir()
    (folder / "film.partial").write_text("someone else's download")
    with started(COPYING, folder, command=PYTHON, stdin=subprocess.PIPE) as process:
        unfinished = folder / read_line(process).strip()
        assert run_in_process("store", "backup", folder / "monday").returncode == 0
        assert (unfinished / "half").exists()
    assert run_in_process("store", "backup", folder / "tuesday").returncode == 0
    assert {path.name for path in folder.iterdir()} == {"monday", "tuesday", "film.partial"}
