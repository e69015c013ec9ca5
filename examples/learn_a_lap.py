"""Teaches a car to lap a table, with NumPy alone, and writes the result as a bot's file.

    python examples/learn_a_lap.py [--table desk] [--seed 0] [--out learned.py]

The policy is one matrix, and the search is the cross-entropy method: try many matrices near the
current one, and move to the mean of those that did best.
"""

import argparse
import sys
import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

Weights = NDArray[np.float64]
Env = gymnasium.Env[Any, Any]

TRIES = 40
KEPT = 8
LEAST_SPREAD = 0.05
DISCOUNT = 0.998  # every whole lap earns about the same, so this is what makes a quick one better
BOT_FILE = """\
import numpy as np

from turbo_client.gym import policy_bot

WEIGHTS = np.array({weights})
bot = policy_bot(lambda observation: np.tanh(WEIGHTS @ observation))
"""


def drive(env: Env, weights: Weights, seed: int) -> tuple[float, dict[str, Any]]:
    """One episode's discounted return, and how it ended."""
    observation, info = env.reset(seed=seed)
    score, worth, done = 0.0, 1.0, False
    while not done:
        observation, reward, terminated, truncated, info = env.step(np.tanh(weights @ observation))
        score += worth * float(reward)
        worth *= DISCOUNT
        done = terminated or truncated
    return score, info


def learn(table: str, seed: int, generations: int) -> Weights | None:
    """The policy that lapped quickest after any generation, if one did."""
    env = gymnasium.make("turbo_client.gym:TabletopTurbo-v0", table=table, stall_seconds=3)
    chance, began = np.random.default_rng(seed), time.perf_counter()
    mean = np.zeros((2, len(env.reset()[0])))
    spread = np.ones_like(mean)
    best, best_time = None, np.inf
    for generation in range(1, generations + 1):
        tries = chance.normal(mean, spread, (TRIES, *mean.shape))
        start = int(chance.integers(1 << 30))
        scores = [drive(env, weights, start)[0] for weights in tries]
        kept = tries[np.argsort(scores)[-KEPT:]]
        mean, spread = kept.mean(axis=0), kept.std(axis=0) + LEAST_SPREAD
        _, info = drive(env, mean, start + 1)
        if info["is_success"] and info["time"] < best_time:
            best, best_time = mean, info["time"]
        lap, short = f"a lap in {info['time']:.2f} s", f"{max(info['distance'], 0):.0f} units"
        seconds = time.perf_counter() - began
        print(f"{seconds:5.1f} s  generation {generation}: {lap if info['is_success'] else short}")
    return best


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--table", default="desk", help="a shipped table's name, or a file")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--generations", type=int, default=30)
    parser.add_argument("--out", type=Path, default=Path("learned.py"))
    options = parser.parse_args()
    if options.out.exists():
        sys.exit(f"{options.out} is there already; remove it, or give another name with --out")
    learned = learn(options.table, options.seed, options.generations)
    if learned is None:
        sys.exit("It did not learn a whole lap. Give it more --generations, or another --seed.")
    options.out.write_text(BOT_FILE.format(weights=learned.tolist()))
    print(f"Race it: tabletop-turbo simulate {options.table} --file {options.out}")
