"""The road back: a policy plays in a team as it did in training."""

from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import reasm
from conftest import command, report, write_linear

SCENE = """
cycles = 40
warm_up = 0
success.on = "goal_l"
failure.on = "goal_r"
ball.position = [30, 2]
left = [{ unum = 9, position = [29.5, 2] }]
right = [{ unum = 1, position = [50, 0] }]
"""
NETWORK = """
[[module]]
name = "learnt"
[[module]]
name = "intercept"
[[module]]
name = "find_ball"
[[module]]
name = "look_around"
[[module]]
name = "talk"
"""


def write_team(observations: str, actions: str) -> NDArray[Any]:
    """Write a team with a random linear policy, and give its weights."""
    Path("scene.toml").write_text(SCENE)
    Path("network.toml").write_text(NETWORK)
    Path("team.toml").write_text(
        f"network = 'network.toml'\nidle.enabled = false\n[policies.learnt]\nfile = 'learnt.onnx'\n"
        f"observations = '{observations}'\nactions = '{actions}'\n"
    )
    sizes = reasm.batch_env("match", observations=observations, actions=actions)
    outputs = 2 if actions == "modules" else len(sizes.action_names)
    # One weight for each output, a power of two, leaves no room for differences in rounding.
    weights = np.zeros((len(sizes.observation_names), outputs), np.float32)
    weights[np.random.default_rng(1).permutation(16 + 2 * outputs)[:outputs], range(outputs)] = 0.5
    write_linear("learnt.onnx", weights, np.zeros(outputs))
    return weights


@pytest.mark.parametrize(
    ("observations", "actions"),
    [("belief", "skills"), ("features", "skills"), ("senses", "commands"), ("belief", "modules")],
)
def test_a_team_plays_the_very_game_that_the_environment_does(
    observations: str, actions: str
) -> None:
    weights = write_team(observations, actions)
    env = reasm.SingleEnv(
        "scene.toml", observations=observations, actions=actions, team="team.toml"
    )
    seen, ended = env.reset(seed=1)[0], False
    while not ended:
        scores = seen @ weights
        action = (
            scores
            if actions == "commands"
            else np.where(env.action_masks(), scores, -np.inf).argmax()
        )
        seen, _, terminated, truncated, _ = env.step(action)
        ended = terminated or truncated
    env.write_log("trained.rcg")
    report("scenario run scene.toml --left team.toml --trials 1 --out .")
    trained, played = (reasm.read_log(it).players for it in ["trained.rcg", "scene-1.rcg"])
    assert trained == played
    assert len(set(trained.to_pydict()["body"])) > 3


def test_a_policy_travels_in_recordings_and_tuned_teams_and_is_explained() -> None:
    write_team("belief", "skills")
    short = "--set half_time=1 --set kick_off_wait=2"
    report(f"match --left team.toml --right standing --record --out out {short}")
    report(
        f"tune team.toml --vary gamma --method cma-es --rounds 1 --games 1 --test-games 1 {short}"
    )
    assert Path("tuned/policies/learnt.onnx").read_bytes() == Path("learnt.onnx").read_bytes()
    Path("learnt.onnx").unlink()
    report("check tuned/team.toml")
    assert report("replay out/game-0001.record/reasm-9.rec.gz")["diverged"] == 0
    mind = report("explain out/game-0001.rcg --cycle 5 --player l9")
    assert mind["winner"] == "learnt"
    assert mind["goal_tree"][0]["name"].split(": ")[1] in reasm.batch_env("match").action_names


def test_a_policy_without_actions_is_a_feature() -> None:
    names = reasm.batch_env("match").observation_names
    write_linear("value.onnx", np.array([[50.0 * (it == "self.x")] for it in names]), np.ones(1))
    Path("team.toml").write_text(
        "policies.value = { file = 'value.onnx', observations = 'belief' }"
    )
    report("match --left team.toml --out out --set half_time=1")
    features = report("explain out/game-0001.rcg --cycle 5 --player l9")["features"]
    assert features["value"] == pytest.approx(features["self.x"] + 1, abs=1e-4)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("'belief'", "'senses'", "and these observations have"),
        ("'belief'", "'state'", "no player in a match has"),
        ("'skills'", "'commands'", "an action of commands has 13"),
        ("'skills'", "'skils'", "did you mean `skills`"),
        ("learnt.onnx", "missing.onnx", "missing.onnx"),
        ("learnt.onnx", "scene.toml", "no ONNX model"),
    ],
)
def test_check_names_what_is_wrong(old: str, new: str, cause: str) -> None:
    write_team("belief", "skills")
    Path("team.toml").write_text(Path("team.toml").read_text().replace(old, new))
    run = command("check team.toml")
    assert run.returncode == 2
    assert cause in run.stdout + run.stderr
