"""How a run has gone, from the `games.jsonl` in its folder."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .league import SELF

# Games are compared within stretches of so many, as the team changes along the way.
STRETCH = 500


def _mean(values: Sequence[float]) -> str:
    if len(values) < 2:
        return "-"
    return f"{np.mean(values):+.2f} ± {1.96 * np.std(values, ddof=1) / len(values) ** 0.5:.2f}"


def _leads(game: dict[str, Any]) -> tuple[str, int, list[float]]:
    """The opponent, the learner's side, and its lead in goals and in the critic's threat."""
    side = game["teams"].index(SELF)
    leads = [game[it][side] - game[it][1 - side] for it in ("score", "threat")]
    return game["teams"][1 - side], side, leads


def report(folder: Path) -> str:
    games = [json.loads(line) for line in (folder / "games.jsonl").read_text().splitlines()]
    lines, effects = [], defaultdict(list)
    for first in range(0, len(games), STRETCH):
        stretch, by_team = games[first : first + STRETCH], defaultdict(list)
        for name, _, leads in map(_leads, stretch):
            by_team[name].append(leads)
        count, errors, sums, squares = np.sum([game["critic"] for game in stretch], 0)
        explained = f"{1 - errors / (squares - sums**2 / count):.1%}" if sums > 1 else "-"
        scores = [
            f"{name} {_mean([it[0] for it in leads])}"
            for name, leads in sorted(by_team.items())
            if name != SELF
        ]
        lines.append(f"from game {first + 1}: critic {explained}; {'; '.join(scores)}")
        usual = {name: np.mean(leads, 0) for name, leads in by_team.items()}
        for game in stretch:
            name, side, leads = _leads(game)
            for key, signs in game["signs"].items():
                effects[key].append([signs[side] - signs[1 - side], *(leads - usual[name])])
    for key, rows in effects.items():
        signs, *columns = np.array(rows).T
        goals, threat = (_mean(2 * signs * it / np.mean(signs**2)) for it in columns)
        lines.append(f"{key:<28} up rather than down gains {goals} goals, {threat} threat")
    return "\n".join(lines)
