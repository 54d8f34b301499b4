"""Many games at once, as arrays of [game, seat, ...]. The other environments are built on it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from _reasm import _native

from .picture import draw

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Named = str | os.PathLike[str]

TEAM_SIZE = 11
SEEDS = 2**64


@dataclass(frozen=True)
class Saved:
    """The games of an environment at one moment, for its `restore`."""

    setting: _native.Setting
    games: _native.Games
    actions: tuple[tuple[Floats, ...], ...]


class BatchEnv:
    """Steps `games` games on `threads` threads, which are all the cores unless given.

    A game whose episode ends starts the next in the same step, unless `restarts` is false. With
    `keep_actions`, each game remembers its episode's actions, which `write_log` needs, and which
    let a pickled environment go on where it was.
    """

    def __init__(
        self,
        task: Named,
        games: int = 1,
        *,
        seats: str | Sequence[str] = "left",
        observations: str = "belief",
        actions: str = "skills",
        players: tuple[int, int] | None = None,
        team: Named | None = None,
        opponent: Named | None = None,
        rules: Mapping[str, object] | Sequence[str] = (),
        threads: int | None = None,
        restarts: bool = True,
        keep_actions: bool = False,
    ) -> None:
        if games < 1 or (threads is not None and threads < 1):
            raise ValueError(f"games and threads must be at least 1, not {games} and {threads}")
        if isinstance(rules, Mapping):
            rules = [f"{name}={value}" for name, value in rules.items()]
        self._arguments = (
            os.fspath(task),
            players,
            [seats] if isinstance(seats, str) else list(seats),
            [observations, actions],
            [None if it is None else os.fspath(it) for it in (team, opponent)],
            [rules] if isinstance(rules, str) else list(rules),
        )
        self._setting = _native.Setting(*self._arguments)
        self._games: _native.Games | None = None
        self._threads, self._restarts, self._keeps_actions = threads or 0, restarts, keep_actions
        self._actions: list[list[Floats]] = []
        self._random = np.random.default_rng()

        self.games = games
        self.seats = [name for name, _ in self._setting.seats]
        self.observation_names, self.action_names, self.mask_names, self.state_names = (
            self._setting.names
        )
        self.is_discrete = actions.lower() != "commands"
        self.action_mask: Flags = np.zeros((games, len(self.seats), len(self.mask_names)), bool)
        indices = np.array([index for _, index in self._setting.seats])
        self._bits = 1 << indices
        self._signs = np.where(indices < TEAM_SIZE, 1, -1).astype(np.float32)
        fields = () if self.is_discrete else (len(self.action_names),)
        self.action_shape = (games, len(self.seats), *fields)

    def observation_space(self) -> spaces.Box:
        """The space of one seat's observation."""
        return _unbounded(len(self.observation_names))

    def action_space(self) -> spaces.Space[Any]:
        """The space of one seat's action."""
        if self.is_discrete:
            return spaces.Discrete(len(self.action_names))
        return spaces.Box(-1, 1, (len(self.action_names),), np.float32)

    def state_space(self) -> spaces.Box:
        return _unbounded(len(self.state_names))

    def reset(self, seed: int | Sequence[int] | None = None) -> Floats:
        """Start new episodes. Game i gets `seed + i`, and each later episode `games` more."""
        if seed is None:
            seed = int(self._random.integers(2**63))
        seeds = [int(it) for it in np.array(seed, dtype=object, ndmin=1)]
        if np.ndim(seed) == 0:
            seeds = [seeds[0] + game for game in range(self.games)]
        if len(seeds) != self.games or not all(0 <= it < SEEDS for it in seeds):
            raise ValueError(f"expected a seed of at least 0, or {self.games} of them, not {seed}")
        self._random = np.random.default_rng(seeds)
        self._games = _native.Games(self._setting, seeds, self._restarts, self._threads)
        self._actions = [[] for _ in seeds]
        return self._observe()

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, dict[str, Any]]:
        """Give observations, rewards, terminated and truncated for each seat, and the info."""
        numbers = np.asarray(actions, dtype=np.float32)
        if numbers.shape != self.action_shape:
            raise ValueError(
                f"the actions have the shape {numbers.shape}, and {self.games} games with the "
                f"seats {', '.join(self.seats)} need {self.action_shape}"
            )
        blanks = self._blanks()
        figures, ended = self._running().step(numbers.reshape(-1), blanks)
        observations, figures = self._shaped(blanks), figures.reshape(self.games, -1)
        counts = figures.astype(np.int64)
        if self._keeps_actions:
            for kept, row in zip(self._actions, numbers, strict=True):
                kept.append(row.copy())
        terminated, truncated = np.zeros((2, self.games, len(self.seats)), bool)
        endings = np.full(self.games, None)
        info = {
            "action_mask": self.action_mask,
            "kicked": (counts[:, 1:2] & self._bits) != 0,
            "kicks": (counts[:, 1:2] & _SIDE_BITS) != 0,
            "ball": figures[:, 2:4],
            "score": counts[:, 4:6],
            "steps": counts[:, 6],
            "ending": endings,
            "final_observations": {},
        }
        for game, name, is_truncated, last in ended:
            (truncated if is_truncated else terminated)[game] = True
            endings[game] = name
            if last is not None:
                info["final_observations"][game] = last.reshape(len(self.seats), -1)
                self._actions[game] = []
        return observations, figures[:, :1] * self._signs, terminated, truncated, info

    def sample(self) -> NDArray[Any]:
        """A random action for every seat: any commands, or a choice that its mask allows."""
        if self.is_discrete:
            draws = self._random.random(self.action_mask.shape) + self.action_mask
            return np.asarray(draws.argmax(axis=-1))
        return self._random.random(self.action_shape, np.float32) * 2 - 1

    def state(self) -> Floats:
        """The truth of each game in the left team's frame, for a centralised critic."""
        return self._running().state().reshape(self.games, -1)

    def seeds(self) -> list[int]:
        """The seed of each game's present episode."""
        return self._running().seeds()

    def save(self) -> Saved:
        return Saved(self._setting, self._running().copy(), tuple(map(tuple, self._actions)))

    def restore(self, saved: Saved) -> Floats:
        """Go back to a moment that this environment has saved, and give its observations."""
        if saved.setting is not self._setting:
            raise ValueError("these games were saved by another environment")
        self._games, self._actions = saved.games.copy(), list(map(list, saved.actions))
        return self._observe()

    def render(self, game: int = 0) -> NDArray[np.uint8]:
        """A picture of one game, as rows of red, green and blue."""
        return draw(dict(zip(self.state_names, self.state()[game].tolist(), strict=True)))

    def write_log(self, path: Named, game: int = 0, *, force: bool = False) -> None:
        """Write a game's present episode as `NAME.rcg` and `NAME.rcl`, for `reasm view`."""
        if not self._keeps_actions:
            raise ValueError("an episode is written from its actions; pass keep_actions=True")
        rcg = Path(path)
        stem, is_log, end = rcg.name.rpartition(".rcg")
        if not is_log or end not in ("", ".gz"):
            raise ValueError(f"{rcg}: the name of a game log ends in .rcg or .rcg.gz")
        actions = np.array(self._actions[game]).reshape(-1).tolist()
        paths = [rcg, rcg.with_name(f"{stem}.rcl{end}")]
        self._setting.write_log(self.seeds()[game], actions, paths, force)

    def close(self) -> None:
        self._games = None

    def _running(self) -> _native.Games:
        if self._games is None:
            raise ValueError("no episode has begun; call reset")
        return self._games

    def _blanks(self) -> tuple[Floats, Flags]:
        numbers = self.games * len(self.seats) * len(self.observation_names)
        return np.empty(numbers, np.float32), np.zeros(self.action_mask.size, bool)

    def _observe(self) -> Floats:
        blanks = self._blanks()
        self._running().observe(blanks)
        return self._shaped(blanks)

    def _shaped(self, observed: tuple[Floats, Flags]) -> Floats:
        self.action_mask = observed[1].reshape(self.action_mask.shape)
        return observed[0].reshape(self.games, len(self.seats), -1)

    def __getstate__(self) -> dict[str, Any]:
        seeds = self._games.seeds() if self._games and self._keeps_actions else None
        return {**self.__dict__, "_setting": None, "_games": seeds}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._setting = _native.Setting(*self._arguments)
        if (seeds := state["_games"]) is not None:
            self._games = _native.Games(self._setting, seeds, self._restarts, self._threads)
            for game, actions in enumerate(self._actions):
                self._games.catch_up(game, np.array(actions, np.float32).reshape(-1))


_SIDE_BITS = np.array([1, 1 << TEAM_SIZE]) * ((1 << TEAM_SIZE) - 1)


def _unbounded(size: int) -> spaces.Box:
    return spaces.Box(-np.inf, np.inf, (size,), np.float32)
