"""Gymnasium's API: one seat in one game."""

from typing import Any

import gymnasium

from .batch import BatchEnv, Flags, Floats, Named, Saved
from .one_game import METADATA, OneGame


def check_one_seat(batch: BatchEnv) -> None:
    if len(batch.seats) != 1:
        raise ValueError(
            f"a Gymnasium environment has one seat, not {', '.join(batch.seats)}; "
            "for more, use reasm.parallel_env or reasm.batch_env"
        )


class SingleEnv(OneGame, gymnasium.Env[Any, Any]):
    """The seat is the left team's highest number, unless `seats` names another."""

    metadata = {**METADATA}

    def __init__(self, task: Named, *, render_mode: str | None = None, **arguments: Any) -> None:
        OneGame.__init__(self, task, render_mode, **{"seats": "last", **arguments})
        check_one_seat(self.batch)
        self.observation_space = self.batch.observation_space()
        self.action_space = self.batch.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        gymnasium.Env.reset(self, seed=seed)
        episode = int(self.np_random.integers(2**63)) if seed is None else seed
        return self.batch.reset(episode)[0, 0], self._info(0)

    def restore(self, saved: Saved) -> tuple[Floats, dict[str, Any]]:
        """Go back to a moment that `save` gave."""
        return self.batch.restore(saved)[0, 0], self._info(0)

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        seen, reward, terminated, truncated, info = self.batch.step(self._stacked([action]))
        return seen[0, 0], reward.item(), terminated.item(), truncated.item(), self._info(0, info)

    def action_masks(self) -> Flags:
        """Which actions make sense now, under the name that sb3-contrib asks for."""
        return self.batch.action_mask.reshape(-1)
