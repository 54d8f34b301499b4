"""Games on the trainer's device, and what the critic makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from _reasm import _native

from .critic import AHEAD, TEAM, Critic, places_in
from .lessons import BALL, LINES_UP, SCORE, STOPPED, STRIDE, Lesson

DISCOUNT = _native.Pupil.discount()
# How far a frame's value goes by what followed, and not by the next frame's estimate.
LAMBDA = 0.78
# A kick's goes mostly by the critic, as the differences between kicks would drown in later luck.
KICK_LAMBDA = 0.3
# So many frames are judged at a time: what suits a GPU, or what fits a processor's cache.
CHUNK = 16384 if torch.cuda.is_available() else 256
# The critic is told how far training had come, in so many games.
USUAL_GAMES = 4000
# A place shows in the positions so many frames later.
LAG = 2
# A player this near to the ball is playing it, and no longer placed.
AT_BALL_M = 1.3


@dataclass(frozen=True)
class Game:
    frames: Tensor
    kick_heads: Tensor
    kick_cues: Tensor
    movements: Tensor
    place_heads: Tensor
    place_cues: Tensor
    about: Tensor

    @staticmethod
    def of(lesson: Lesson, number: int, device: torch.device) -> "Game":
        tables = (
            lesson.frames,
            lesson.kick_heads,
            lesson.kick_cues,
            lesson.movements,
            lesson.place_heads,
            lesson.place_cues,
        )
        about = torch.tensor([*lesson.styles.tolist(), number / USUAL_GAMES], device=device)
        return Game(*[*(torch.from_numpy(it).to(device) for it in tables), about])


class Hindsight:
    """Some games end to end, with each frame's value as the critic and the later play have it."""

    def __init__(self, games: Sequence[Game], critic: Critic) -> None:
        self.games, self._critic = games, critic
        self.frames = torch.cat([game.frames for game in games])
        self.lengths = [len(game.frames) for game in games]
        lengths = torch.tensor(self.lengths, device=self.frames.device)
        self.starts = lengths.cumsum(0) - lengths
        self.about = torch.stack([game.about for game in games]).repeat_interleave(lengths, 0)
        self.ends = (self.starts + lengths - 1).repeat_interleave(lengths)
        with torch.no_grad():
            chunks = zip(self.frames.split(CHUNK), self.about.split(CHUNK), strict=True)
            self.values = torch.cat([critic(*chunk)[0] for chunk in chunks]).sigmoid()
        self.numbers = torch.arange(len(self.frames), device=self.frames.device)
        after = self.later(self.numbers, 1)
        self.goals = (self.frames[after, SCORE] - self.frames[:, SCORE]).float()
        self._kept = torch.where(self.frames[after, STOPPED] > 0, 1.0, DISCOUNT**STRIDE)[:, None]
        self.returns = self.worked_back(LAMBDA)

    def later(self, frames: Tensor, count: int) -> Tensor:
        return torch.minimum(frames + count, self.ends[frames])

    def worked_back(self, trust: float) -> Tensor:
        """TD(λ) for all frames at once, by doubling the stretch that each has summed."""
        kept = self._kept * (1 - self.goals.sum(1, keepdim=True))
        sums = self.goals + kept * (1 - trust) * self.values[self.later(self.numbers, 1)]
        is_last = (self.numbers == self.ends)[:, None]
        sums, kept = torch.where(is_last, self.values, sums), kept * trust * ~is_last
        for doubling in range(9):
            after = self.later(self.numbers, 2**doubling)
            sums, kept = sums + kept * sums[after], kept * kept[after]
        return sums.clamp(0, 1)

    def critic_loss(self, critic: Critic, frames: Tensor) -> Tensor:
        odds, ways, nearest = critic(self.frames[frames], self.about[frames])
        loss = functional.binary_cross_entropy_with_logits(odds, self.returns[frames])
        for place, count in enumerate(AHEAD):
            then = self.frames[self.later(frames, count)]
            ball, goes_on = then[:, BALL][:, :2].float(), then[:, LINES_UP] == 0
            way = (ball[:, 0] - self.frames[frames, BALL.start]) / 15
            who = (places_in(then) - ball[:, None]).square().sum(-1).argmin(1)
            missed = functional.smooth_l1_loss(ways[:, place], way, reduction="none")
            mistaken = functional.cross_entropy(nearest[..., place], who, reduction="none")
            loss = loss + (goes_on * (0.02 * missed + 0.01 * mistaken)).mean()
        return loss

    def rows(self, table: str, games: int) -> Tensor:
        """For each row of a table of the first games, the number of its game's first frame."""
        counts = [len(getattr(game, table)) for game in self.games[:games]]
        return self.starts[:games].repeat_interleave(self.starts.new_tensor(counts))

    def kicks(self) -> tuple[Tensor, Tensor, Tensor]:
        """Each kick's head and cues, and its outcome's worth to its side and to the other."""
        heads = torch.cat([game.kick_heads for game in self.games]).long()
        starts = self.rows("kick_heads", len(self.games))
        began, ended = heads[:, 0] // STRIDE + starts, -(-heads[:, 1] // STRIDE) + starts
        goals = (self.frames[ended, SCORE] - self.frames[began, SCORE]).float()
        worth = torch.where(
            goals.sum(1, keepdim=True) > 0, goals, self.worked_back(KICK_LAMBDA)[ended]
        )
        worth = worth * DISCOUNT ** ((ended - starts) * STRIDE - heads[:, 0])[:, None]
        worth = torch.where(heads[:, 2:3] == 0, worth, worth.flip(1))
        return heads, torch.cat([game.kick_cues for game in self.games]), worth

    def places(self, games: int) -> tuple[Tensor, Tensor, Tensor]:
        """Each place's head and cues in the first games, and the goals that its side would have
        gained for each metre that the player had stood further along the cues' x and y."""
        heads = torch.cat([game.place_heads for game in self.games[:games]])
        began = heads[:, 0].long() // STRIDE + self.rows("place_heads", games)
        players = heads[:, 1].long()
        frames, rows = began.unique(return_inverse=True)
        slopes = self._slopes(self.later(frames, LAG))
        # The right team wants the opposite, in a frame that is turned half round.
        slope = slopes.view(-1, 2)[rows * 2 * TEAM + players]
        slope[:, 1] *= heads[:, 2]
        return heads, torch.cat([game.place_cues for game in self.games[:games]]), slope

    def _slopes(self, numbers: Tensor) -> Tensor:
        slopes = []
        for chunk in numbers.split(CHUNK):
            frames = self.frames[chunk]
            places = places_in(frames).requires_grad_()
            values = self._critic(frames, self.about[chunk], places)[0].sigmoid()
            (slope,) = torch.autograd.grad((values[:, 0] - values[:, 1]).sum(), places)
            gaps = (places.detach() - frames[:, None, BALL][..., :2]).norm(dim=-1, keepdim=True)
            slopes.append(slope * (gaps > AT_BALL_M) * (frames[:, LINES_UP] == 0).view(-1, 1, 1))
        return torch.cat(slopes)
