"""The rounds of training: take new games, teach the critic and the pupils, hand out the models."""

import json
import time
from pathlib import Path

import numpy as np
import torch

from .critic import Critic
from .hindsight import DISCOUNT, Game, Hindsight
from .league import League
from .lessons import SCORE, STRIDE, Lesson
from .pupils import SHAPES, Learner, Pupils

# A round waits for so many new games. It studies up to so many of the recent ones, which alone
# teach places, and as many of all that are kept.
NEW_GAMES, STUDIED, RECENT, KEPT = 5, 20, 120, 3000
# The critic is taught on this share of their frames, in so many batches.
FRAME_SHARE, BATCHES = 0.5, 64
# The learning rates fall evenly from the first round to the last, to this share.
CRITIC_RATE, PUPIL_RATE, LAST_RATE_SHARE = 2e-3, 4e-3, 0.1
APPRENTICE_GAMES = 250
ROUNDS_IN_A_RELEASE, ROUNDS_IN_A_SAVE = 2, 10


class Trainer:
    """All that a run has done is in its folder, so the same command goes on with it."""

    def __init__(self, league: League, folder: Path, first_seed: int) -> None:
        self.league, self.folder, self._first_seed = league, folder, first_seed
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        # A GPU affords a larger critic, and more games in a round.
        self._is_large = self._device.type == "cuda"
        torch.manual_seed(first_seed)
        self._random = np.random.default_rng(first_seed)
        self._critic = Learner(Critic(self._is_large).to(self._device), 0.05, 0.01)
        self._pupils = Pupils(self._device)
        self._learners = {"critic": self._critic, **self._pupils.learners}
        self._games: list[Game] = []
        self.played = self._critic_began = 0
        (folder / "games").mkdir(parents=True, exist_ok=True)
        if (folder / "weights.pt").exists():
            self.played, states = torch.load(folder / "weights.pt", self._device)
            was_large, self._critic_began = states.get("about critic", (False, 0))
            if was_large != self._is_large:
                self._critic_began = self.played
                del states["critic"]
            for name, learner in self._learners.items():
                if name in states:
                    learner.restore(states[name])
            self._release()

    def run(self, games: int, threads: int, seconds: float) -> None:
        """Train until so many games have been played in all, or the time is up."""
        began, stored = time.monotonic(), self.folder / "games"
        seeds = sorted(int(path.stem) for path in stored.glob("*.npz"))
        next_seed = max([self._first_seed + self.played, *(seed + 1 for seed in seeds[-1:])])
        self.league.start(next_seed, threads, stored)
        try:
            for seed in seeds[-KEPT:]:
                self._keep(seed, Lesson.load(stored / f"{seed}.npz"))
            rounds = 0
            while self.played < games and time.monotonic() - began < seconds:
                self._take(self.league.take(NEW_GAMES))
                left = 1 - min(1, self.played / games)
                figures = self._study(LAST_RATE_SHARE + (1 - LAST_RATE_SHARE) * left)
                self._note("rounds", {"games": self.played, **figures})
                rounds += 1
                if rounds % ROUNDS_IN_A_RELEASE == 0:
                    self._release()
                if rounds % ROUNDS_IN_A_SAVE == 0:
                    self._save()
                    to_go = (time.monotonic() - began) / rounds * (games - self.played) / NEW_GAMES
                    print(f"{self.played} of {games} games, at most {to_go / 60:.0f} min to go")
        finally:
            self._save()
            self.league.stop()

    def _keep(self, seed: int, lesson: Lesson) -> None:
        self._games.append(Game.of(lesson, seed - self._first_seed, self._device))
        del self._games[:-KEPT]
        (self.folder / "games" / f"{seed - KEPT}.npz").unlink(missing_ok=True)

    def _take(self, lessons: list[tuple[int, Lesson]]) -> None:
        """Keep new games, and note how they went and how well the critic foresaw them."""
        for seed, lesson in lessons:
            self._keep(seed, lesson)
        self.played += len(lessons)
        hindsight = Hindsight(self._games[-len(lessons) :], self._critic.mean)
        values, truths = hindsight.values, hindsight.worked_back(1.0)
        columns = torch.cat([values, (values - truths).square(), truths, truths.square()], 1)
        sums = torch.stack([it.sum(0) for it in columns.split(hindsight.lengths)]).tolist()
        for (seed, lesson), row in zip(lessons, sums, strict=True):
            result = {
                "seed": seed,
                "teams": [self.league.names[style] for style in lesson.styles],
                "score": lesson.frames[-1, SCORE].tolist(),
                "threat": [value * (1 - DISCOUNT**STRIDE) for value in row[:2]],
                "signs": {
                    key: signs.tolist()
                    for key, signs in zip(self.league.varied, lesson.signs.T, strict=False)
                },
                "critic": [len(lesson.frames) * 2, *(sum(row[it : it + 2]) for it in (2, 4, 6))],
            }
            self._note("games", result)

    def _study(self, rate_share: float) -> dict[str, float]:
        studied = STUDIED * (2 if self._is_large else 1)

        def some(games: list[Game]) -> list[Game]:
            return [games[it] for it in self._random.permutation(len(games))[:studied]]

        recent = some(self._games[-RECENT:])
        hindsight = Hindsight(recent + some(self._games), self._critic.mean)
        chosen = hindsight.numbers[torch.rand_like(hindsight.values[:, 0]) < FRAME_SHARE]
        critic, rate = self._critic, PUPIL_RATE * rate_share
        figures = {
            "critic": critic.fit(
                chosen,
                max(64, len(chosen) // BATCHES),
                CRITIC_RATE * rate_share,
                lambda frames: hindsight.critic_loss(critic.network, frames),
            ),
            "movement": self._pupils.learn_movements(hindsight, rate),
        }
        # A critic that has taken another's place must first catch up with it.
        if self._critic_began and self.played < self._critic_began + APPRENTICE_GAMES:
            return figures
        figures |= self._pupils.learn_kicks(hindsight, rate)
        if self.played >= SHAPES["placing"][2]:
            figures |= self._pupils.learn_places(hindsight, len(recent), rate)
        return figures

    def _release(self) -> str:
        models = self.league.teams[0].models_with(self._pupils.layers(self.played))
        self.league.publish(models)
        return models

    def _save(self) -> None:
        unfinished = self.folder / "unfinished"
        states = {name: learner.state() for name, learner in self._learners.items()}
        about = {"about critic": (self._is_large, self._critic_began)}
        torch.save([self.played, {**states, **about}], unfinished)
        unfinished.replace(self.folder / "weights.pt")
        unfinished.write_text(self._release())
        unfinished.replace(self.folder / "models.toml")

    def _note(self, name: str, row: object) -> None:
        with (self.folder / f"{name}.jsonl").open("a") as file:
            print(json.dumps(row), file=file)
