"""Game cycles a second through Python, and the memory that a game takes."""

import argparse
import os
import time
from pathlib import Path
from typing import Any

import reasm

WORK: dict[str, dict[str, Any]] = {
    "match, 22 seats, state and commands": {
        "task": "match",
        "seats": "all",
        "observations": "state",
        "actions": "commands",
    },
    "keepaway 3 against 2, belief and skills": {"task": "keepaway"},
    "match, 11 seats with belief against default": {"task": "match"},
}
GAMES = 64


def resident_mib() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def rate(batch: reasm.BatchEnv, seconds: float) -> float:
    """Only the steps are timed, and not the drawing of random actions."""
    steps, spent = 0, 0.0
    while spent < seconds:
        actions, start = batch.sample(), time.perf_counter()
        batch.step(actions)
        steps, spent = steps + batch.games, spent + time.perf_counter() - start
    return steps / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--soak", type=int, default=0, help="steps over which to watch the memory")
    arguments = parser.parse_args()
    alive = []
    for name, work in WORK.items():
        rates, before = [], resident_mib()
        for threads in [1, 2]:
            alive.append(batch := reasm.batch_env(games=GAMES, threads=threads, **work))
            batch.reset(1)
            rates.append(rate(batch, arguments.seconds))
        each_mib = (resident_mib() - before) / (2 * GAMES)
        print(
            f"{name}: {rates[0]:,.0f} a second, "
            f"{rates[1] / rates[0]:.2f}× on two cores, {each_mib:.2f} MiB a game"
        )
    for tenth in range(10 if arguments.soak else 0):
        for _ in range(arguments.soak // 10 // GAMES):
            alive[1].step(alive[1].sample())
        print(f"after {(tenth + 1) * arguments.soak // 10:,} steps: {resident_mib():.1f} MiB")


if __name__ == "__main__":
    main()
