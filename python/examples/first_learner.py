"""Train a forward to beat the goalie, and write a team in which that policy has the ball."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import torch
from matplotlib.figure import Figure
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnvWrapper, VecMonitor

import reasm
from reasm.sb3 import VecEnv, export

REWARD_PER_M = 0.01
TEAM = """network = "network.toml"

[policies.finish]
file = "finish.onnx"
observations = "belief"
actions = "skills"
"""
NETWORK = "".join(f'[[module]]\nname = "{name}"\n\n' for name in ["finish", "look_around", "talk"])


class Shaped(VecEnvWrapper):
    """Goals are too rare at first, so this adds a little as the way via the ball gets shorter."""

    def __init__(self, games: Any, names: list[str]) -> None:
        super().__init__(games)
        self.ball, self.goal = (
            [names.index(f"{it}.dx"), names.index(f"{it}.dy")] for it in ["ball", "goal"]
        )

    def nearness(self, seen: Any) -> Any:
        to_ball_m, to_goal_m = 20 * seen[:, self.ball], 50 * seen[:, self.goal]
        way_m = np.hypot(*to_ball_m.T) + np.hypot(*(to_goal_m - to_ball_m).T)
        return -REWARD_PER_M * way_m

    def reset(self) -> Any:
        self.last = self.nearness(seen := self.venv.reset())
        return seen

    def step_wait(self) -> Any:
        seen, rewards, ended, infos = self.venv.step_wait()
        before, self.last = self.last, self.nearness(seen)
        return seen, rewards + np.where(ended, 0, self.last - before), ended, infos


def draw_curve(out: Path) -> None:
    goals, steps, _ = np.loadtxt(out / "monitor.csv", delimiter=",", skiprows=2, unpack=True)
    parts = np.array_split(np.arange(len(goals)), 50)
    figure = Figure(figsize=(6, 3), layout="tight")
    axes = figure.subplots(subplot_kw={"xlabel": "steps", "ylabel": "goals in an episode"})
    axes.plot(np.cumsum([steps[it].sum() for it in parts]), [goals[it].mean() for it in parts])
    figure.savefig(out / "curve.svg")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=800_000)
    parser.add_argument("--out", type=Path, default=Path("learner"))
    arguments = parser.parse_args()
    out: Path = arguments.out
    out.mkdir()

    torch.set_num_threads(1)
    batch = reasm.batch_env("half_field", games=128)
    games = Shaped(VecMonitor(VecEnv(batch), str(out)), batch.observation_names)
    model = MaskablePPO(
        "MlpPolicy",
        games,
        n_steps=128,
        batch_size=1024,
        n_epochs=4,
        learning_rate=1e-3,
        ent_coef=0.01,
        seed=1,
    )
    model.learn(arguments.steps, progress_bar=True)

    export(model, out / "finish.onnx")
    (out / "team.toml").write_text(TEAM)
    (out / "network.toml").write_text(NETWORK)
    draw_curve(out)


if __name__ == "__main__":
    main()
