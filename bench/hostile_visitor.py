"""Visitors who try everything at once to take more than their share of a server.

They connect only to a port on loopback, and stop by themselves. `bench.hostile_soak` runs them.
"""

import asyncio
import sys
from collections import Counter
from contextlib import suppress

from bench.hostile import disk_filling, floods, guessing, heavy_work, lock_outs, replays
from bench.hostile.visitor import SERVER_HOST, Attack, Visitor
from turbo_server.process_tuning import run_fast

# An attack's copies begin one by one. All together, most would be refused before they were set up.
RAMP_SECONDS = 10

# By address: each attack, how many run at once, and the pause between tries. From one address, the
# limit that stops one attack would keep the others from being tried at all.
_PLANS: dict[str, list[tuple[Attack, int, float]]] = {
    "127.0.1.1": [
        (floods.restart_flood, 10, 1),
        (heavy_work.costly_race, 8, 5),
        (floods.request_flood, 8, 0.02),
        (heavy_work.tiny_import, 1, 5),
    ],
    "127.0.1.2": [(heavy_work.empty_rooms, 1, 0.5), (floods.silent_connections, 1, 1)],
    "127.0.1.3": [
        (disk_filling.fill_uploads, 1, 5),
        (heavy_work.heavy_test_drives, 1, 5),
        (heavy_work.refused_tables, 1, 5),
        (heavy_work.deep_xml_import, 1, 10),
        (heavy_work.xml_entities_import, 1, 10),
    ],
    "127.0.1.4": [
        (disk_filling.new_device_records, 4, 5),
        (disk_filling.fill_by_heats, 1, 1),
        (disk_filling.fill_by_standing_room, 1, 1),
    ],
    "127.0.1.5": [(disk_filling.fill_history, 4, 5), (floods.own_history_flood, 550, 1)],
    "127.0.1.6": [(floods.drive_bursts, 30, 5)],
    "127.0.1.7": [
        (lock_outs.race_now_trap, 1, 1),
        (lock_outs.fresh_race_now_traps, 1, 0.1),
        (lock_outs.hold_standing_seats, 1, 1),
        (lock_outs.sign_up_flood, 1, 10),
    ],
    "127.0.1.8": [(replays.new_cards, 2, 1), (guessing.codes_by_card, 1, 0.05)],
    "127.0.1.9": [
        (replays.longest_file, 2, 5),
        (replays.bomb_file, 1, 1),
        (replays.huge_file, 4, 1),
    ],
    SERVER_HOST: [(guessing.wrong_codes, 1, 0.05), (guessing.wrong_passwords, 1, 1)],
}


async def main(port: int, seconds: float) -> None:
    answers: Counter[str] = Counter()
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
            for address, plan in _PLANS.items():
                visitor = Visitor(port, address, answers)
                for attack, at_once, pause_seconds in plan:
                    for n in range(at_once):
                        after_seconds = RAMP_SECONDS * n / at_once
                        group.create_task(visitor.repeat(attack, pause_seconds, after_seconds))
    print("The hostile visitors were answered:")
    for answer, times in sorted(answers.items()):
        print(f"  {times:6} {answer}")


if __name__ == "__main__":
    run_fast(main(int(sys.argv[1]), float(sys.argv[2])))
