"""The models that the players use, and what each is taught."""

import copy
from collections.abc import Callable
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from .hindsight import Hindsight
from .lessons import CUES, KICKS, MOVEMENT_HEAD

# The hidden layers and the first outputs of each model, and the games before it is used. After
# 1,100 games, the shots and the values still played no better than those of `reasm fit`.
SHAPES: dict[str, tuple[list[int], list[float], int]] = {
    "pass": ([64, 32], [0], 64),
    "dribble": ([64, 32], [0], 64),
    "shot": ([32], [0], 3000),
    "hold": ([32, 32], [0], 64),
    "clear": ([32], [0], 3000),
    "kept": ([96, 32], [-2.5, -3.5], 3000),
    "lost": ([32, 32], [-2.5, -3.5], 3000),
    "movement": ([32, 32], [0, 0], 48),
    "placing": ([96, 64], [0, 0, -1], 280),
}
# The scales of the guess among the cues, and of the outputs of `placing`, as the players have them.
LOG_ODDS, PLACING_UNIT_M, STAKE_UNIT = 4.0, 4.0, 1e-3
# Each step moves a place by this much for a slope of the usual size, and takes this share of the
# shift back. A slope is measured against its usual size there plus the floor, and is cut off.
STEP_M, SHRINK, STAKE_FLOOR, STEEPEST = 1.5, 0.15, 1e-4, 5.0
# And it takes back this share of what the rules cut off.
CUT_SHARE = 0.3
ROUNDS_IN_A_STEP = 2
LARGEST_WEIGHT = 15.9


class _Squareplus(nn.Module):
    def forward(self, sums: Tensor) -> Tensor:
        return (sums + (sums * sums + 1).sqrt()) / 2


class Learner:
    """A network with its optimiser, and a running mean of its weights, which is what others use."""

    def __init__(self, network: nn.Module, decay: float, smoothing: float) -> None:
        self.network, self.mean = network, copy.deepcopy(network).requires_grad_(False)
        self.optimiser = torch.optim.AdamW(
            network.parameters(), betas=(0.9, 0.99), weight_decay=decay, fused=True
        )
        self.steps, self._smoothing = 0, smoothing

    def fit(self, rows: Tensor, batch: int, rate: float, loss: Callable[[Tensor], Tensor]) -> float:
        """Go once through some rows, in a random order, and give the mean loss."""
        losses = []
        shuffled = rows[torch.randperm(len(rows), device=rows.device)]
        for chunk in shuffled.tensor_split(max(1, len(rows) // batch)) if len(rows) else []:
            self.steps += 1
            self.optimiser.param_groups[0]["lr"] = rate * min(1, self.steps / 30)
            self.optimiser.zero_grad()
            losses.append(loss(chunk))
            losses[-1].backward()
            nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            self.optimiser.step()
            with torch.no_grad():
                share = max(self._smoothing, 5 / (self.steps + 4))
                pair = [list(it.parameters()) for it in (self.mean, self.network)]
                torch._foreach_lerp_(pair[0], pair[1], share)
        return float(torch.stack(losses).detach().mean()) if losses else float("nan")

    def state(self) -> list[object]:
        parts = (self.network, self.mean, self.optimiser)
        return [self.steps, *(part.state_dict() for part in parts)]

    def restore(self, state: list[object]) -> None:
        steps, *states = state
        assert isinstance(steps, int)
        self.steps = steps
        for part, saved in zip((self.network, self.mean, self.optimiser), states, strict=True):
            part.load_state_dict(saved)


def _network(cues: int, hidden: list[int], first: list[float]) -> nn.Module:
    layers: list[nn.Module] = []
    for inputs, units in pairwise([cues, *hidden]):
        layers += [nn.Linear(inputs, units), _Squareplus()]
        nn.init.normal_(layers[-2].weight, std=1.6 / inputs**0.5)
    last = nn.Linear(hidden[-1], len(first))
    last.weight.data.zero_()
    last.bias.data = torch.tensor(first, dtype=torch.float32)
    return nn.Sequential(*layers, last)


class Pupils:
    def __init__(self, device: torch.device) -> None:
        self.learners = {
            name: Learner(_network(CUES[name], hidden, first).to(device), 0.02, 0.01)
            for name, (hidden, first, _) in SHAPES.items()
        }
        self._anchor, self._rounds = self.learners["placing"].mean, 0

    def layers(self, games: int) -> dict[str, list[tuple[int, list[float]]]]:
        """The models that are ready after so many games, as the players' file has them."""

        def rows(layer: nn.Linear) -> tuple[int, list[float]]:
            weights = torch.cat([layer.bias[None], layer.weight.T]).flatten()
            return layer.out_features, weights.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT).tolist()

        return {
            name: [rows(layer) for layer in learner.mean[::2]]
            for name, learner in self.learners.items()
            if games >= SHAPES[name][2]
        }

    def learn_kicks(self, hindsight: Hindsight, rate: float) -> dict[str, float]:
        heads, cues, worth = hindsight.kicks()
        kinds, came_off = heads[:, 3], heads[:, 4] == 1
        success, keeping, losing = cues.float().split([CUES[it] for it in SHAPES][4:7], 1)
        guesses, none = success[:, :1] * LOG_ODDS, torch.zeros_like(success[:, :1])
        lessons = {
            name: (kinds == kind, success, guesses, came_off[:, None].float())
            for kind, name in enumerate(KICKS)
        }
        lessons["kept"] = (came_off & (kinds != KICKS.index("shot")), keeping, none, worth)
        lessons["lost"] = (~came_off, losing, none, worth.flip(1))
        return {name: self._chances(name, rate, *lesson) for name, lesson in lessons.items()}

    def _chances(
        self, name: str, rate: float, chosen: Tensor, cues: Tensor, guess: Tensor, truth: Tensor
    ) -> float:
        learner, rows = self.learners[name], chosen.nonzero()[:, 0]

        def loss(rows: Tensor) -> Tensor:
            odds = guess[rows] + learner.network(cues[rows])
            return functional.binary_cross_entropy_with_logits(odds, truth[rows])

        batches = 40 if name == "kept" else 16
        return learner.fit(rows, max(32, len(rows) // batches), rate, loss)

    def learn_movements(self, hindsight: Hindsight, rate: float) -> float:
        table = torch.cat([game.movements for game in hindsight.games]).float()
        ways, cues = table[:, :MOVEMENT_HEAD], table[:, MOVEMENT_HEAD:]
        learner = self.learners["movement"]

        def loss(rows: Tensor) -> Tensor:
            return functional.smooth_l1_loss(learner.network(cues[rows]), ways[rows], beta=0.3)

        rows = torch.arange(len(table), device=table.device)
        return learner.fit(rows, max(256, len(rows) // 20), rate, loss)

    def learn_places(self, hindsight: Hindsight, games: int, rate: float) -> dict[str, float]:
        """Move each place up the critic's slope, from where the model had it some rounds ago."""
        learner = self.learners["placing"]
        if self._rounds % ROUNDS_IN_A_STEP == 0:
            self._anchor = copy.deepcopy(learner.mean)
        self._rounds += 1
        heads, cues, slopes = hindsight.places(games)
        cues = cues.float()
        before = self._anchor(cues)
        usual = before[:, 2:].exp() * STAKE_UNIT + STAKE_FLOOR
        steepness = slopes.norm(dim=1, keepdim=True)
        steps = slopes / torch.maximum(usual, steepness / STEEPEST) * STEP_M / PLACING_UNIT_M
        shifts = before[:, :2] * (1 - SHRINK) - CUT_SHARE * heads[:, 3:5] + steps
        stakes = steepness[:, 0] / STAKE_UNIT + 0.01

        def loss(rows: Tensor) -> Tensor:
            outputs = learner.network(cues[rows])
            # This is least where the third output is the logarithm of the mean stake.
            spread = (stakes[rows] * (-outputs[:, 2]).exp()).clamp(max=30) + outputs[:, 2]
            return functional.mse_loss(outputs[:, :2], shifts[rows]) + 0.05 * spread.mean()

        rows = torch.arange(len(cues), device=cues.device)
        learner.fit(rows, max(256, len(rows) // 50), rate / 2, loss)
        shift_m = float(before[:, :2].norm(dim=1).mean()) * PLACING_UNIT_M
        return {"shift_m": shift_m, "stake": float(steepness.mean()) / STAKE_UNIT}
