"""The part of training that needs no PyTorch: the league's games, and the file of models."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from reasm.training.league import League
from reasm.training.lessons import CUES, STRIDE, Lesson

SHORT = ["half_time=15"]


def test_a_game_teaches_only_the_learners_side_and_is_kept_whole(tmp_path: Path) -> None:
    league = League("default", {"release-1": 1}, {"run.veer_deg": 3}, SHORT)
    league.start(1, 1, tmp_path)
    seed, lesson = league.take(1)[0]
    league.stop()
    side = lesson.styles.tolist().index(0)
    assert abs(lesson.signs[side, 0]) == 1 and lesson.signs[1 - side, 0] == 0
    assert set(lesson.kick_heads[:, 2]) == set(lesson.place_heads[:, 1] // 11) == {side}
    began, ended = lesson.kick_heads[:, :2].T
    assert np.all((began < ended) & (ended <= STRIDE * len(lesson.frames)))
    assert 0 < np.median(np.abs(lesson.movements[:, :2])) < 0.5
    assert np.array_equal(Lesson.load(tmp_path / f"{seed}.npz").kick_cues, lesson.kick_cues)


def test_published_models_move_the_learner_and_not_a_team_with_its_own() -> None:
    def mean_x(shift: float) -> float:
        league = League("default", {"standing": 1}, {}, SHORT)
        own = league.teams[1].models()
        layer = (3, [shift, 0.0, 0.0] + [0.0] * 3 * CUES["placing"])
        league.publish(league.teams[0].models_with({"placing": [layer]}))
        assert league.teams[1].models() == own
        lesson = league.play(1)
        side = lesson.styles.tolist().index(0)
        players = lesson.frames[:, 10:].reshape(-1, 2, 11, 9).astype(float)
        backs, ball = players[:, side, 1:3, 0].mean(), lesson.frames[:, 6].astype(float).mean()
        return float((backs - ball / 2) * (1 - 2 * side))

    assert mean_x(-4) + 3 < mean_x(4)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--vary", "run.ver_deg=1"], "run.ver_deg"), (["--league", "nobody=1"], "nobody")],
)
def test_a_mistake_is_named_before_anything_is_written(
    tmp_path: Path, flags: list[str], cause: str
) -> None:
    command = [sys.executable, "-m", "reasm.training", "run", *flags]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 2 and cause in run.stderr and not list(tmp_path.iterdir())
