"""The tables that one game gives. `src/studies/fit/lesson.rs` writes their rows."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from _reasm import _native

Table = NDArray[np.float16]

CUES = dict(_native.Pupil.subjects())
KICKS = ["pass", "dribble", "shot", "hold", "clear"]
PLAYERS = 22
# One frame in so many is kept. The heads of kicks and places count all frames.
STRIDE = 4
# A frame: the score; flags for lining up, each side's restart and a stopped clock; the ball's place
# and velocity. Then each player's place, velocity, facing, stamina, top speed, and a flag if down.
SCORE, FLAGS, BALL = slice(0, 2), slice(2, 6), slice(6, 10)
LINES_UP, STOPPED, FIRST_PLAYER, PLAYER_COLUMNS = 2, 5, 10, 9
FRAME_COLUMNS = FIRST_PLAYER + PLAYERS * PLAYER_COLUMNS
# A kick: the frames before it and after its outcome, its side, its kind, and whether it came off.
KICK_HEAD = 5
# A movement: the way that the player went.
MOVEMENT_HEAD = 2
# A place: the frame, the player, the flank, and what was cut off the model's shift.
PLACE_HEAD = 5


@dataclass(frozen=True)
class Lesson:
    """Heads have single precision, as they count frames. All else has half, to save room."""

    frames: Table
    kick_heads: NDArray[np.float32]
    kick_cues: Table
    movements: Table
    place_heads: NDArray[np.float32]
    place_cues: Table
    # For each side: its place in the league, where the learner has 0, and its varied keys' signs.
    styles: NDArray[np.int64]
    signs: NDArray[np.int64]

    @staticmethod
    def of(
        tables: list[NDArray[np.float32]], styles: list[int], signs: NDArray[np.int64]
    ) -> "Lesson":
        frames = tables[0].reshape(-1, FRAME_COLUMNS)
        kicks = tables[1].reshape(-1, KICK_HEAD + CUES["pass"] + CUES["kept"] + CUES["lost"])
        movements = tables[2].reshape(-1, MOVEMENT_HEAD + CUES["movement"])
        places = tables[3].reshape(-1, PLACE_HEAD + CUES["placing"])
        return Lesson(
            np.concatenate([frames[::STRIDE], frames[-1:]]).astype(np.float16),
            kicks[:, :KICK_HEAD].copy(),
            kicks[:, KICK_HEAD:].astype(np.float16),
            movements.astype(np.float16),
            places[:, :PLACE_HEAD].copy(),
            places[:, PLACE_HEAD:].astype(np.float16),
            np.array(styles),
            signs,
        )

    def save(self, path: Path) -> None:
        unfinished = path.with_suffix(".unfinished")
        with unfinished.open("wb") as file:
            np.savez(file, **{it.name: getattr(self, it.name) for it in fields(self)})
        unfinished.replace(path)

    @staticmethod
    def load(path: Path) -> "Lesson":
        with np.load(path) as tables:
            return Lesson(**tables)
