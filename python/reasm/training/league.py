"""Threads that play the learner against a league of teams, each game with the newest models."""

import itertools
import math
import queue
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from _reasm import _native

from .lessons import Lesson

SELF = "self"
# The most by which a game explores: as a share of a kick's value, and of a shift's range. Most
# games stray far less from their places, as a metre's error costs much.
KICK_WHIM, PLACE_WHIM = 0.1, 0.25


class League:
    """`shares` gives each opponent's share of the games. `varied` gives a step for tuning keys,
    which the learner takes up or down at random in each game."""

    def __init__(
        self,
        team: str,
        shares: Mapping[str, float],
        varied: Mapping[str, float],
        rules: Sequence[str] = (),
    ) -> None:
        self.names = [SELF, *(name for name in shares if name != SELF)]
        self.teams = [_native.Pupil(it) for it in [team, *self.names[1:]]]
        self.teams[0].shifted(dict(varied))
        self.varied, self._rules = dict(varied), list(rules)
        weights = np.array([shares.get(name, 0.0) for name in self.names])
        self._shares = weights / weights.sum()
        # A team with models of its own keeps them.
        shared = (self.teams[0].models(), _native.Pupil("default").models())
        self._follows = [team.models() in shared for team in self.teams]
        self._finished: queue.Queue[tuple[int, Lesson] | BaseException] = queue.Queue()
        self._stopped = threading.Event()
        self._threads: list[threading.Thread] = []

    def publish(self, models: str) -> None:
        pairs = zip(self.teams, self._follows, strict=True)
        self.teams = [team.with_models(models) if follows else team for team, follows in pairs]

    def play(self, seed: int) -> Lesson:
        random, teams = np.random.default_rng(seed), self.teams
        styles = [0, int(random.choice(len(teams), p=self._shares))][:: random.choice([-1, 1])]
        signs = random.choice([-1, 1], (2, len(self.varied))) * (np.array(styles) == 0)[:, None]
        sides = []
        for style, row in zip(styles, signs, strict=True):
            steps = zip(self.varied.items(), row, strict=True)
            shifts = {key: float(step * sign) for (key, step), sign in steps}
            if self._follows[style]:
                shifts["chain.depth"] = -math.inf
                shifts["value.whim"] = random.uniform(0, KICK_WHIM)
                shifts["placing.whim"] = PLACE_WHIM * random.random() ** 2
            sides.append(teams[style].shifted(shifts))
        _, tables = sides[0].play(sides[1], [it == 0 for it in styles], seed, self._rules)
        return Lesson.of(tables, styles, signs)

    def start(self, first_seed: int, threads: int, folder: Path) -> None:
        """Play from this seed on, and keep each game in the folder."""
        seeds = itertools.count(first_seed)

        def work() -> None:
            try:
                while not self._stopped.is_set():
                    lesson = self.play(seed := next(seeds))
                    lesson.save(folder / f"{seed}.npz")
                    self._finished.put((seed, lesson))
            except BaseException as error:
                self._finished.put(error)

        self._threads = [threading.Thread(target=work) for _ in range(threads)]
        for thread in self._threads:
            thread.start()

    def take(self, least: int) -> list[tuple[int, Lesson]]:
        """Wait for so many games, and give all that have finished, with their seeds."""
        games: list[tuple[int, Lesson]] = []
        while len(games) < least or not self._finished.empty():
            if isinstance(game := self._finished.get(), BaseException):
                raise game
            games.append(game)
        return games

    def stop(self) -> None:
        self._stopped.set()
        for thread in self._threads:
            thread.join()
