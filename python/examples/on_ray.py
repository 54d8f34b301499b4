"""Play keepaway on every worker of a Ray cluster, and add up the episodes.

With RAY_ADDRESS set it joins that cluster. Otherwise it starts a local one.
"""

import argparse

import ray

import reasm

GAMES = 32


def play(worker: int, steps: int) -> int:
    """The number of episodes that end. A learner would take its policy's weights here."""
    batch = reasm.batch_env("keepaway", GAMES, threads=1)
    # Far apart, since each episode takes the next seed.
    batch.reset(worker << 40)
    return sum(len(batch.step(batch.sample())[4]["final_observations"]) for _ in range(steps))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--steps", type=int, default=1000)
    arguments = parser.parse_args()
    ray.init(include_dashboard=False)
    jobs = [ray.remote(play).remote(worker, arguments.steps) for worker in range(arguments.workers)]
    for worker, episodes in enumerate(ray.get(jobs)):
        print(f"worker {worker}: {episodes} episodes in {GAMES * arguments.steps} steps")


if __name__ == "__main__":
    main()
