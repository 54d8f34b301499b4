"""The environments keep to PettingZoo's and Gymnasium's rules."""

from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import reasm
from conftest import TASKS, rules_of

pytestmark = pytest.mark.filterwarnings("ignore:.*Box observation space m")


@pytest.mark.parametrize("actions", ["skills", "commands", "modules"])
@pytest.mark.parametrize("task", TASKS)
def test_pettingzoo(task: str, actions: str) -> None:
    make = partial(reasm.parallel_env, task, actions=actions, rules=rules_of(task))
    parallel_api_test(make(), num_cycles=100)
    parallel_seed_test(make, num_cycles=50)


@pytest.mark.parametrize("observations", ["belief", "senses", "features", "state"])
@pytest.mark.parametrize("actions", ["skills", "commands"])
@pytest.mark.parametrize("name", ["Keepaway", "HalfField", "Match", "Scenario"])
def test_gymnasium(name: str, observations: str, actions: str) -> None:
    env = gymnasium.make(f"reasm/{name}-v0", observations=observations, actions=actions)
    check_env(env.unwrapped)


def test_a_vector_plays_the_episodes_that_single_environments_do() -> None:
    many, one = (
        gymnasium.make_vec("reasm/HalfField-v0", num_envs=3),
        gymnasium.make("reasm/HalfField-v0"),
    )
    assert isinstance(many, reasm.VectorEnv)
    assert (many.reset(seed=5)[0][1] == one.reset(seed=6)[0]).all()
    ended = False
    while not ended:
        names = many.batch.action_names
        choices = np.where(
            many.action_masks()[:, names.index("shoot")],
            names.index("shoot"),
            names.index("intercept"),
        )
        seen, rewards, _, _, infos = many.step(choices)
        last, reward, terminated, truncated, info = one.step(choices[1])
        ended = terminated or truncated
        assert rewards[1] == reward
    assert (infos["final_obs"][1] == last).all()
    assert infos["ending"][1] == info["ending"]
    assert (seen[1] == one.reset(seed=9)[0]).all()
