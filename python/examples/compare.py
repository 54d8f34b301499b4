"""How often a policy scores in half-field offence, beside a random and a simple player."""

import argparse
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx.reference import ReferenceEvaluator

import reasm

# Far from the seeds of training.
FIRST_SEED = 10**9
SHOOTING_M = 15

Player = Callable[[reasm.BatchEnv, NDArray[np.float32]], NDArray[Any]]


def simple(batch: reasm.BatchEnv, seen: NDArray[np.float32]) -> NDArray[Any]:
    """Get to the ball, dribble straight ahead, and shoot within 15 m of the goal."""
    chase, dribble, shoot = map(batch.action_names.index, ["intercept", "dribble_0", "shoot"])
    is_near = 50 * seen[..., batch.observation_names.index("goal.distance")] < SHOOTING_M
    return np.where(batch.action_mask[..., shoot], np.where(is_near, shoot, dribble), chase)


def learnt(path: str) -> Player:
    model = ReferenceEvaluator(path)

    def choose(batch: reasm.BatchEnv, seen: NDArray[np.float32]) -> NDArray[Any]:
        scores: Any = model.run(None, {model.input_names[0]: seen[:, 0]})
        return np.asarray(np.where(batch.action_mask, scores[0][:, None], -np.inf).argmax(-1))

    return choose


def goals(player: Player, episodes: int) -> int:
    """Each game's first episode counts, so that short episodes count no more than long ones."""
    batch = reasm.batch_env("half_field", games=episodes)
    seen, scored, is_on = batch.reset(FIRST_SEED), 0, np.ones(episodes, bool)
    while is_on.any():
        seen, rewards, terminated, truncated, _ = batch.step(player(batch, seen))
        scored += int(rewards[is_on].sum())
        is_on &= ~(terminated | truncated)[:, 0]
    return scored


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", help="an ONNX file")
    parser.add_argument("--episodes", type=int, default=1000)
    arguments = parser.parse_args()
    players: dict[str, Player] = {
        "random": lambda batch, _: batch.sample(),
        "simple": simple,
        "learnt": learnt(arguments.policy),
    }
    for name, player in players.items():
        rate = goals(player, arguments.episodes) / arguments.episodes
        print(f"{name}: {rate:.1%} ± {1.96 * (rate * (1 - rate) / arguments.episodes) ** 0.5:.1%}")


if __name__ == "__main__":
    main()
