"""Gymnasium's vector API: one seat in each of many games, which are stepped in Rust."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import vector
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .batch import BatchEnv, Flags, Floats, Named
from .one_game import METADATA, checked_render_mode
from .single import check_one_seat


class VectorEnv(vector.VectorEnv[Floats, Any, NDArray[Any]]):
    """A game whose episode ends starts the next in the same step."""

    metadata = {**METADATA, "autoreset_mode": vector.AutoresetMode.SAME_STEP}

    def __init__(
        self, task: Named, num_envs: int = 1, *, render_mode: str | None = None, **arguments: Any
    ) -> None:
        self.batch = BatchEnv(task, num_envs, **{"seats": "last", **arguments})
        check_one_seat(self.batch)
        self.num_envs, self.render_mode = num_envs, checked_render_mode(render_mode)
        self.single_observation_space = self.batch.observation_space()
        self.single_action_space = self.batch.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        return self.batch.reset(seed)[:, 0], self._for_all(action_mask=self.action_masks())

    def step(self, actions: Any) -> tuple[Floats, Floats, Flags, Flags, dict[str, Any]]:
        seen, rewards, terminated, truncated, info = self.batch.step(np.expand_dims(actions, 1))
        infos = self._for_all(
            action_mask=self.action_masks(),
            kicked=info["kicked"][:, 0],
            **{key: info[key] for key in ("kicks", "ball", "score", "steps")},
        )
        if info["final_observations"]:
            last, ended = np.full(self.num_envs, None), (terminated | truncated)[:, 0]
            for game, observations in info["final_observations"].items():
                last[game] = observations[0]
            ending = {"ending": info["ending"], "_ending": ended}
            infos |= {"final_obs": last, "_final_obs": ended, **ending}
            infos |= {"final_info": ending, "_final_info": ended}
        return seen[:, 0], rewards[:, 0], terminated[:, 0], truncated[:, 0], infos

    def action_masks(self) -> Flags:
        return self.batch.action_mask[:, 0]

    def render(self) -> Any:
        return tuple(map(self.batch.render, range(self.num_envs))) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        self.batch.close()

    def _for_all(self, **infos: Any) -> dict[str, Any]:
        """Gymnasium's infos say under `_KEY` which games have a key."""
        return infos | {f"_{key}": np.ones(self.num_envs, bool) for key in infos}
