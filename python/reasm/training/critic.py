"""The critic: what a true position is worth to each side. It only teaches the models."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .lessons import BALL, FIRST_PLAYER, FLAGS, PLAYER_COLUMNS, PLAYERS

TEAM = PLAYERS // 2
HEAD_WIDTH, MOST_STYLES = 24, 32
HALF_LENGTH = 52.5
# How far a speed of 1 carries the ball in 3, 8 and 20 cycles.
ROLLS = [(3, 2.82), (8, 6.51), (20, 11.83)]
# It also learns the ball's way over so many frames, and who is nearest to the ball then.
AHEAD = [3, 12]


def _length(way: Tensor) -> Tensor:
    return (way.square().sum(-1, keepdim=True) + 1e-3).sqrt()


def _beside(way: Tensor, line: Tensor) -> tuple[Tensor, Tensor]:
    """How far a point lies along a segment from its start, and how far from the segment."""
    length = _length(line)
    along = torch.minimum((way * line).sum(-1, keepdim=True).clamp(min=0) / length, length)
    return along, _length(way - line * (along / length))


def places_in(frames: Tensor) -> Tensor:
    return frames[:, FIRST_PLAYER:].view(-1, PLAYERS, PLAYER_COLUMNS)[..., :2].float()


class _Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(2))
        self.spread, self.gather = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.think = nn.Sequential(
            nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width)
        )

    def forward(self, tokens: Tensor) -> Tensor:
        parts = self.spread(self.norms[0](tokens)).unflatten(-1, (3, -1, HEAD_WIDTH))
        heeded = functional.scaled_dot_product_attention(*parts.permute(2, 0, 3, 1, 4))
        tokens = tokens + self.gather(heeded.transpose(1, 2).flatten(2))
        return tokens + self.think(self.norms[1](tokens))


class Critic(nn.Module):
    """A transformer over the players. Each is described in its own team's frame, and both teams
    share all weights, so it cannot favour a side."""

    def __init__(self, is_large: bool) -> None:
        super().__init__()
        width, pair_width, depth = (96, 32, 3) if is_large else (48, 16, 1)
        self.pair = nn.Sequential(
            nn.Linear(8, pair_width), nn.GELU(), nn.Linear(pair_width, pair_width)
        )
        self.enter = nn.Sequential(
            nn.Linear(40 + 2 * pair_width, width), nn.GELU(), nn.Linear(width, width)
        )
        self.style = nn.Embedding(MOST_STYLES, width)
        nn.init.zeros_(self.style.weight)
        self.blocks = nn.Sequential(*(_Block(width) for _ in range(depth)), nn.LayerNorm(width))
        self.head = nn.Sequential(
            nn.Linear(4 * width, width), nn.GELU(), nn.Linear(width, 1 + len(AHEAD))
        )
        self.nearest = nn.Linear(width, len(AHEAD))

    def forward(
        self, frames: Tensor, games: Tensor, places: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Give each side's log-odds of the next goal, the ball's ways along x, and the log-odds of
        each player's being nearest. `games` holds both styles and how far training had come."""
        own, pairs = _described(frames, places_in(frames) if places is None else places, games)
        with torch.autocast(frames.device.type, torch.bfloat16, enabled=frames.is_cuda):
            pairs = self.pair(pairs)
            pooled = [own.to(pairs.dtype), pairs.amax(3), pairs.sum(3, dtype=pairs.dtype) / 4]
            tokens = self.enter(torch.cat(pooled, -1))
            tokens = tokens + self.style(games[:, :2].long())[:, :, None].to(tokens.dtype)
            tokens = self.blocks(tokens.flatten(1, 2))
        teams = tokens.float().unflatten(1, (2, TEAM))
        near = torch.softmax(own[..., :1] * 4, 2)
        summary = torch.cat([teams.mean(2), (teams * near).sum(2)], -1)
        outputs = self.head(torch.cat([summary, summary.flip(1)], -1))
        ways = outputs[:, 0, 1:] - outputs[:, 1, 1:]
        return outputs[..., 0] - 3, ways, self.nearest(tokens.float())


def _described(frames: Tensor, places: Tensor, games: Tensor) -> tuple[Tensor, Tensor]:
    """Numbers for each [side, player], and for each [side, player, opponent]."""
    count, frames = len(frames), frames.float()
    # The right team's x is turned round, and the pitch is mirrored to have the ball at y ≥ 0.
    turned = frames.new_tensor([1, -1]).view(1, 2, 1, 1)
    flank = torch.where(frames[:, BALL][:, 1] < 0, -1.0, 1.0).view(-1, 1, 1, 1)
    frame = torch.cat([turned.expand(count, -1, -1, -1), flank.expand(-1, 2, -1, -1)], -1)
    players = frames[:, FIRST_PLAYER:].view(count, 2, TEAM, PLAYER_COLUMNS)
    places = places.view(count, 2, TEAM, 2)
    ours, theirs = places * frame, places.flip(1) * frame
    ball, rolling = (it.view(-1, 1, 1, 2) * frame for it in frames[:, BALL].split(2, -1))
    facing, speed = players[..., 4:6] * frame, players[..., 7:8]
    way, to_goal = ours - ball, frames.new_tensor([HALF_LENGTH, 0]) - ours
    distance = _length(way)
    their_line = theirs[:, :, 1:, :1].amax(2, keepdim=True).clamp(min=0)
    offside_x = torch.maximum(their_line, ball[..., :1])
    races = [
        torch.tanh((_length(way - rolling * travel) / (speed + 0.05) - cycles) / 8)
        for cycles, travel in ROLLS
    ]
    flags = frames[:, FLAGS]
    flags = torch.stack([flags, flags[:, [0, 2, 1, 3]]], 1)[:, :, None]
    goalie = (torch.arange(TEAM, device=frames.device) == 0).float().view(1, 1, -1, 1)
    own = [
        torch.exp(-distance / 6),
        torch.sigmoid((1.15 - distance) * 6),
        torch.log1p(distance) / 2,
        ours / 30,
        way / 20,
        torch.tanh(way / 4),
        way / (distance + 1),
        players[..., 2:4] * frame * 3,
        facing,
        (facing * way).sum(-1, keepdim=True) / (distance + 0.5),
        players[..., 6:7] * 2 - 1.5,
        (speed - 1) * 8,
        players[..., 8:9],
        torch.tanh((offside_x - ours[..., :1]) / 2),
        torch.tanh((offside_x - ours[..., :1]) / 12),
        torch.exp(-_length(to_goal) / 12),
        torch.exp(-_length(ours + frames.new_tensor([HALF_LENGTH, 0])) / 12),
        torch.exp(-_beside(way, -ball - frames.new_tensor([HALF_LENGTH, 0]))[1] / 3),
        torch.tanh(_length(to_goal) / 8 - _length(to_goal + way) / 8),
        *races,
        ball / 30,
        rolling,
        flags,
        goalie,
        games[:, 2].view(-1, 1, 1, 1),
        torch.tanh(ball[..., :1] / 3),
        torch.exp(-_length(ball - frames.new_tensor([HALF_LENGTH, 0])) / 12),
    ]
    between = theirs[:, :, None] - ours[:, :, :, None]
    gap = _length(between)
    flight, off_pass = _beside((theirs - ball)[:, :, None], way[:, :, :, None])
    run, off_run = _beside(between, to_goal[:, :, :, None])
    pairs = [
        torch.tanh(between / 8),
        torch.exp(-gap / 3),
        torch.exp(-gap / 10),
        torch.sigmoid(1 + 0.3 * flight - off_pass),
        torch.sigmoid((1 + 0.5 * run - off_run) / 2),
        torch.exp(-_length(theirs - ball) / 6)[:, :, None].expand_as(gap),
        goalie[:, :, None].expand_as(gap),
    ]
    return torch.cat([it.expand(count, 2, TEAM, -1) for it in own], -1), torch.cat(pairs, -1)
