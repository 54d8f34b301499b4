"""Stable-Baselines3: a batch as its vector environment, and its policies as ONNX files.

This module needs the extra `train`.
"""

import warnings
from typing import Any

import numpy as np
import torch
from stable_baselines3.common import vec_env

from .batch import BatchEnv, Flags, Floats, Named


class VecEnv(vec_env.VecEnv):
    """Each seat of each game is one environment, so all the seats train one shared policy.

    It offers `action_masks`, which MaskablePPO uses.
    """

    def __init__(self, batch: BatchEnv) -> None:
        self.batch, self.render_mode = batch, None
        seats = batch.games * len(batch.seats)
        super().__init__(seats, batch.observation_space(), batch.action_space())

    def reset(self) -> Floats:
        observations = self.batch.reset(self._seeds[0])
        self._reset_seeds()
        return observations.reshape(self.num_envs, -1)

    def step_async(self, actions: Any) -> None:
        self._actions = np.reshape(actions, self.batch.action_shape)

    def step_wait(self) -> tuple[Floats, Floats, Flags, list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.batch.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for game, last in info["final_observations"].items():
            for seat, observation in enumerate(last):
                infos[game * len(last) + seat] = {
                    "terminal_observation": observation,
                    "TimeLimit.truncated": truncated[game, seat],
                    "ending": info["ending"][game],
                }
        ended = (terminated | truncated).reshape(-1)
        return observations.reshape(self.num_envs, -1), rewards.reshape(-1), ended, infos

    def action_masks(self) -> Flags:
        return self.batch.action_mask.reshape(self.num_envs, -1)

    def close(self) -> None:
        self.batch.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        """Call a method that gives one result for each environment."""
        return getattr(self, method_name)(*args, **kwargs)[list(self._get_indices(indices))]

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


class _Actor(torch.nn.Module):
    def __init__(self, policy: Any) -> None:
        super().__init__()
        self.policy = policy

    def forward(self, observation: Any) -> Any:
        features = self.policy.pi_features_extractor(observation)
        return self.policy.action_net(self.policy.mlp_extractor.forward_actor(features))


def export(model: Any, path: Named) -> None:
    """Write the actor of a PPO, MaskablePPO or A2C model as the ONNX file that a team can name."""
    if model.get_vec_normalize_env() is not None:
        raise ValueError(
            "the model reads observations that VecNormalize has scaled; a team's are not"
        )
    example = torch.zeros(1, *model.observation_space.shape, device=model.device)
    with warnings.catch_warnings():
        # The newer exporter needs further packages, and writes the weights to a second file.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(_Actor(model.policy), (example,), str(path), dynamo=False)
