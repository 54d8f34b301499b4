"""What the environments of a single game share."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .batch import BatchEnv, Floats, Named, Saved

METADATA = {"render_modes": ["rgb_array"], "render_fps": 10}


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "rgb_array"):
        raise ValueError(f"unknown render_mode `{mode}`; expected `rgb_array`")
    return mode


class OneGame:
    """A batch of one game, which stops at the end of an episode and remembers its actions."""

    def __init__(self, task: Named, render_mode: str | None, **arguments: Any) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self.batch = BatchEnv(task, 1, restarts=False, keep_actions=True, **arguments)
        self.observation_names = self.batch.observation_names
        self.action_names = self.batch.action_names

    def state(self) -> Floats:
        """The truth in the left team's frame, for a centralised critic."""
        return self.batch.state().reshape(-1)

    def render(self) -> Any:
        return self.batch.render() if self.render_mode else None

    def save(self) -> Saved:
        return self.batch.save()

    def write_log(self, path: Named, *, force: bool = False) -> None:
        """Write the present episode as `NAME.rcg` and `NAME.rcl`, for `reasm view`."""
        self.batch.write_log(path, force=force)

    def close(self) -> None:
        self.batch.close()

    def _stacked(self, actions: Sequence[ArrayLike]) -> NDArray[np.float32]:
        """The seats' actions as those of a batch."""
        shape, rows = self.batch.action_shape[2:], []
        for seat, action in zip(self.batch.seats, actions, strict=True):
            try:
                rows.append(np.asarray(action, np.float32))
            except (TypeError, ValueError) as error:
                raise ValueError(f"seat {seat}: the action {action!r} is not numbers") from error
            if rows[-1].shape != shape:
                raise ValueError(
                    f"seat {seat}: the action's shape is {rows[-1].shape}, not {shape}"
                )
        return np.array([rows])

    def _info(self, seat: int, step: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """One seat's part of a step's info."""
        # Trainers take an `action_mask` to be over the choices of a discrete space.
        key = "action_mask" if self.batch.is_discrete else "command_mask"
        info: dict[str, Any] = {key: self.batch.action_mask[0, seat].astype(np.int8)}
        if step:
            info["kicked"] = bool(step["kicked"][0, seat])
            info |= {key: step[key][0] for key in ("kicks", "ball", "score", "steps", "ending")}
        return info
