"""PettingZoo's parallel API."""

from collections.abc import Mapping
from typing import Any

import pettingzoo
from gymnasium import spaces
from numpy.typing import ArrayLike

from .batch import Floats, Named, Saved
from .one_game import METADATA, OneGame

Observations = dict[str, Floats]
Infos = dict[str, dict[str, Any]]


class ParallelEnv(OneGame, pettingzoo.ParallelEnv):
    """One game, in which each of the caller's seats is an agent. It takes `BatchEnv`'s keywords."""

    metadata = {"name": "reasm_v0", **METADATA}

    def __init__(self, task: Named, *, render_mode: str | None = None, **arguments: Any) -> None:
        OneGame.__init__(self, task, render_mode, **arguments)
        self.possible_agents = list(self.batch.seats)
        self.agents: list[str] = []
        self.observation_spaces = {it: self.batch.observation_space() for it in self.batch.seats}
        self.action_spaces = {it: self.batch.action_space() for it in self.batch.seats}
        self.state_space = self.batch.state_space()

    def observation_space(self, agent: str) -> spaces.Box:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        return self._begin(self.batch.reset(seed))

    def restore(self, saved: Saved) -> tuple[Observations, Infos]:
        """Go back to a moment that `save` gave."""
        return self._begin(self.batch.restore(saved))

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        seats = self.batch.seats
        if not self.agents:
            raise ValueError("no episode is under way; call reset")
        if missing := set(seats) - set(map(self._known, actions)):
            raise ValueError(f"seat {min(missing)} has no action")
        observations, rewards, terminated, truncated, info = self.batch.step(
            self._stacked([actions[seat] for seat in seats])
        )
        if info["ending"][0]:
            self.agents = []
        return (
            dict(zip(seats, observations[0], strict=True)),
            dict(zip(seats, rewards[0].tolist(), strict=True)),
            dict(zip(seats, terminated[0].tolist(), strict=True)),
            dict(zip(seats, truncated[0].tolist(), strict=True)),
            {seat: self._info(place, info) for place, seat in enumerate(seats)},
        )

    def _begin(self, observations: Floats) -> tuple[Observations, Infos]:
        self.agents = list(self.batch.seats)
        infos = {seat: self._info(place) for place, seat in enumerate(self.agents)}
        return dict(zip(self.agents, observations[0], strict=True)), infos

    def _known(self, seat: str) -> str:
        if seat not in self.observation_spaces:
            raise ValueError(f"seat {seat} is not the caller's, whose are {self.batch.seats}")
        return seat
