"""Train the shipped skills, and compare each with its hand-made twin on fresh seeds."""

import argparse
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

import reasm
from reasm.sb3 import VecEnv, export

HERE = Path(__file__).parent
FRESH_SEED = 10**9
# A skill reads only what is near, so that the other players of a match do not confuse it.
READS = ("self.v", "self.body", "ball.", "opponent1.", "opponent2.")
USES = ("stand", "intercept", "hold", "run_", "dribble_")


@dataclass
class Skill:
    steps: int
    # The twin's modules, or None for the whole default team.
    twin: str | None
    reads: tuple[str, ...] = READS
    uses: tuple[str, ...] = USES
    # Success is too rare at first, so each step survived, or each metre gained, counts a little.
    reward_per_step: float = 0
    reward_per_m: float = 0


SKILLS = {
    "keep_ball": Skill(
        1_000_000,
        '{ name = "hold", when = "ball.kickable" }, { name = "intercept" }',
        reward_per_step=0.02,
    ),
    "beat_goalie": Skill(600_000, None, (*READS, "goal."), (*USES, "shoot"), reward_per_m=0.01),
}


class Nearby(BaseFeaturesExtractor):
    def __init__(self, space: Any, columns: list[int]) -> None:
        super().__init__(space, len(columns))
        self.columns = torch.tensor(columns)

    def forward(self, observation: Any) -> Any:
        return observation.index_select(1, self.columns)


class Lesson(VecEnv):
    def __init__(self, name: str) -> None:
        super().__init__(reasm.batch_env(HERE / f"{name}.toml", games=128))
        self.skill, names = SKILLS[name], self.batch.observation_names
        self.usable = np.array([it.startswith(self.skill.uses) for it in self.batch.action_names])
        self.ball, self.goal = (
            [names.index(f"{it}.dx"), names.index(f"{it}.dy")] for it in ["ball", "goal"]
        )

    def way_m(self, seen: Any) -> Any:
        """To the ball, and on to the goal."""
        to_ball, to_goal = 20 * seen[:, self.ball], 50 * seen[:, self.goal]
        return np.hypot(*to_ball.T) + np.hypot(*(to_goal - to_ball).T)

    def action_masks(self) -> Any:
        return super().action_masks() & self.usable

    def reset(self) -> Any:
        self.last_m = self.way_m(seen := super().reset())
        return seen

    def step_wait(self) -> Any:
        seen, rewards, ended, infos = super().step_wait()
        before_m, self.last_m = self.last_m, self.way_m(seen)
        gained = self.skill.reward_per_m * np.where(ended, 0, before_m - self.last_m)
        for info in infos:
            # The end of a trial is final, and no limit that cut it short.
            info.pop("TimeLimit.truncated", None)
        return seen, rewards + self.skill.reward_per_step + gained, ended, infos


def train(name: str, out: Path) -> None:
    lesson = Lesson(name)
    names = enumerate(lesson.batch.observation_names)
    columns = [column for column, it in names if it.startswith(lesson.skill.reads)]
    reading = {
        "features_extractor_class": Nearby,
        "features_extractor_kwargs": {"columns": columns},
    }
    model = MaskablePPO(
        "MlpPolicy",
        lesson,
        n_steps=64,
        batch_size=1024,
        n_epochs=4,
        learning_rate=2e-3,
        ent_coef=0.01,
        policy_kwargs=reading,
        seed=1,
    )
    model.learn(lesson.skill.steps, progress_bar=True)
    # In a team it must not take the skills that it was never offered.
    layer: Any = model.policy.action_net
    layer.bias.data[~torch.tensor(lesson.usable)] = -1e4
    export(model, out / f"{name}.onnx")


def compare(name: str, trials: int, out: Path) -> None:
    policy = f'{{ file = "{name}.onnx", observations = "belief", actions = "skills" }}'
    for label, modules in [(name, f'{{ name = "{name}" }}'), (f"{name}-twin", SKILLS[name].twin)]:
        team, network = out / f"{label}.toml", out / f"{label}-network.toml"
        if modules:
            network.write_text(
                f'module = [{modules}, {{ name = "look_around" }}, {{ name = "talk" }}]'
            )
            team.write_text(f'network = "{network.name}"\npolicies.{name} = {policy}\n')
        print(label, flush=True)
        flags = [
            f"--left={team if modules else 'default'}",
            f"--trials={trials}",
            f"--seed={FRESH_SEED}",
        ]
        subprocess.run(["reasm", "scenario", "run", HERE / f"{name}.toml", *flags], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skills", nargs="+", choices=SKILLS, default=SKILLS)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--out", type=Path, default=Path("skills"))
    arguments = parser.parse_args()
    arguments.out.mkdir()
    torch.set_num_threads(1)
    for name in arguments.skills:
        train(name, arguments.out)
        compare(name, arguments.trials, arguments.out)


if __name__ == "__main__":
    main()
