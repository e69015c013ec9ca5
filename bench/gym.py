"""How many steps of the Gymnasium environment one core runs in a second of its CPU time.

Run with: python -m bench.gym [TABLE ...]
"""

import statistics
import sys
import time
from typing import Any

import gymnasium
import numpy as np

from racing_core import COMPILED
from racing_core.tables import shipped_tables

STEPS = 20_000
ROUNDS = 5
WANTED_STEPS_A_SECOND = 50_000
CROWD = {"opponents": 5, "items": True, "moving": True}


def actions_round_the_table(env: gymnasium.Env[Any, Any]) -> list[Any]:
    """Those of a driver who aims up the road. They are found first, so that it is not timed."""
    observation, _ = env.reset(seed=0)
    actions = []
    for _ in range(STEPS):
        actions.append(np.clip([3 * observation[8], 4 * (0.4 - observation[0])], -1, 1, dtype="f"))
        observation, _, terminated, truncated, _ = env.step(actions[-1])
        if terminated or truncated:
            observation, _ = env.reset()
    return actions


def steps_a_second(table: str, **options: Any) -> float:
    """Through the wrappers that `gymnasium.make` adds, and with every reset."""
    env = gymnasium.make("turbo_client.gym:TabletopTurbo-v0", table=table, **options)
    actions, rates = actions_round_the_table(env), []
    for _ in range(ROUNDS):
        began = time.process_time()
        env.reset(seed=0)
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        rates.append(STEPS / (time.process_time() - began))
    return statistics.median(rates)


def main(tables: list[str]) -> None:
    if not COMPILED:
        sys.exit("The core is not compiled. Run `make core`.")
    print(f"{'steps a second':16}{'one car':>10}{'six cars, items':>18}")
    alone = []
    for table in tables:
        alone.append(steps_a_second(table))
        print(f"{table:16}{alone[-1]:10,.0f}{steps_a_second(table, **CROWD):18,.0f}")
    if min(alone) < WANTED_STEPS_A_SECOND:
        sys.exit(f"One car is short of {WANTED_STEPS_A_SECOND:,} steps a second.")


if __name__ == "__main__":
    main(sys.argv[1:] or list(shipped_tables()))
