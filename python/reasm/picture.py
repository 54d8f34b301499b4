"""Drawing a state."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

PIXELS_PER_M = 6
HALF_GROUND_M = (56, 37)
# A state's places are divided by this.
FAR_M = 50
GRASS, WHITE, BLACK = (38, 122, 62), (255, 255, 255), (0, 0, 0)
SHIRTS = {"ours": (255, 214, 10), "theirs": (220, 50, 60)}

_X, _Y = (
    (np.arange(2 * half * PIXELS_PER_M) + 0.5) / PIXELS_PER_M - half for half in HALF_GROUND_M
)


@cache
def _pitch() -> NDArray[np.uint8]:
    x, y = np.meshgrid(np.abs(_X), np.abs(_Y))
    line = 0.7 / PIXELS_PER_M
    picture = np.full((*x.shape, 3), GRASS, np.uint8)
    # Each half, the penalty area, the goal area and the goal.
    for near, far, half_width in [
        (0, 52.5, 34),
        (36, 52.5, 20.16),
        (47, 52.5, 9.16),
        (52.5, 54.9, 7.01),
    ]:
        picture[abs(np.maximum.reduce([near - x, x - far, y - half_width])) < line] = WHITE
    picture[abs(np.hypot(x, y) - 9.15) < line] = WHITE
    return picture


def draw(state: Mapping[str, float]) -> NDArray[np.uint8]:
    """The left team is yellow and attacks to the right."""
    picture = _pitch().copy()

    def disc(x: float, y: float, radius_m: float, colour: tuple[int, int, int]) -> None:
        rows, columns = (
            np.flatnonzero(abs(_Y - y) < radius_m),
            np.flatnonzero(abs(_X - x) < radius_m),
        )
        row, column = np.nonzero(np.hypot(_X[columns] - x, _Y[rows, None] - y) < radius_m)
        picture[rows[row], columns[column]] = colour

    for team, shirt in SHIRTS.items():
        for name in (f"{team}{number}" for number in range(1, 12)):
            if state[f"{name}.present"]:
                x, y = state[f"{name}.x"] * FAR_M, state[f"{name}.y"] * FAR_M
                disc(x, y, 1.1, shirt)
                disc(
                    x + 0.7 * state[f"{name}.body_cos"],
                    y + 0.7 * state[f"{name}.body_sin"],
                    0.3,
                    BLACK,
                )
    disc(state["ball.x"] * FAR_M, state["ball.y"] * FAR_M, 0.55, WHITE)
    return picture
