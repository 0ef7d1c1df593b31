"""The graph network. `crates/engine/src/graph` computes the same thing for play."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from graph import Boards, Groups, grids

INPUTS, TALLIES = 64, 32


@dataclass(frozen=True)
class Inputs:
    """A batch of positions on one board."""

    board: str
    bits: NDArray[np.uint8]  # position, point, eight bytes of inputs
    groups: NDArray[np.uint16]  # position, segment or camp, point


@dataclass(frozen=True)
class Outputs:
    """For the side to move. The score is the difference in area, without komi."""

    policy: Tensor  # logits, the pass last
    ownership: Tensor  # before tanh
    score: Tensor
    spread: Tensor  # the win rate is sigmoid((score + komi) / spread)

    @staticmethod
    def from_points(values: Tensor) -> "Outputs":
        policy, ownership, extra, doubt, passing = values.unbind(dim=2)
        # Score and variance are sums over points, so they carry over to boards of any size.
        return Outputs(
            policy=torch.cat([policy, passing.mean(dim=1, keepdim=True)], dim=1),
            ownership=ownership,
            score=(ownership.tanh() + 0.1 * extra).sum(dim=1),
            spread=(0.1 + functional.softplus(doubt).square().sum(dim=1)).sqrt(),
        )


def normalised(h: Tensor) -> Tensor:
    return functional.rms_norm(h, h.shape[-1:], eps=1e-5)


class Block(nn.Module):  # type: ignore[misc]
    """Mixes each point with its neighbours and faces, and with its chain and board or its camp."""

    def __init__(self, channels: int, wide: bool) -> None:
        super().__init__()
        self.face = nn.Linear(channels, channels)
        self.own = nn.Linear(channels, channels)
        self.near = nn.Linear(channels, channels, bias=False)
        self.around = nn.Linear(channels, channels, bias=False)
        self.out = nn.Linear(channels, channels, bias=False)
        nn.init.normal_(self.out.weight, std=0.03)
        self.wide = wide
        if wide:
            self.segment = nn.Linear(channels, channels, bias=False)
            self.board = nn.Linear(channels, channels, bias=False)
        else:
            self.tally = nn.Linear(channels, TALLIES)
            self.camp = nn.Linear(TALLIES, channels, bias=False)
            nn.init.constant_(self.tally.bias, -0.5)
            nn.init.zeros_(self.camp.weight)

    def forward(self, h: Tensor, boards: Boards, segments: Groups, camps: Groups) -> Tensor:
        x = normalised(h)
        faces = boards.from_faces(self.face(boards.into_faces(x)).relu())
        mixed = self.own(x) + self.near(boards.neighbours(x)) + self.around(faces)
        if self.wide:
            mixed += segments.spread(self.segment(segments.mean(x)))
            mixed += self.board(x.mean(dim=1, keepdim=True))
        else:
            mixed += camps.spread(self.camp(camps.sum(self.tally(x).relu()).log1p()))
        return h + self.out(mixed.relu())


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, channels: int, blocks: int) -> None:
        super().__init__()
        self.embed = nn.Linear(INPUTS, channels)
        nn.init.normal_(self.embed.weight, std=0.3)
        self.blocks = nn.ModuleList(Block(channels, wide=i % 2 == 1) for i in range(blocks))
        self.head = nn.Linear(channels, channels)
        self.head_board = nn.Linear(channels, channels, bias=False)
        self.point = nn.Linear(channels, 5)
        nn.init.zeros_(self.point.weight)

    def forward(self, inputs: Inputs) -> Tensor:
        """Five values at each point, for `Outputs.from_points`. The board must be flat."""
        features = np.unpackbits(inputs.bits, axis=2, count=INPUTS, bitorder="little")
        boards = grids(inputs.board, len(features))
        segments, camps = map(Groups, inputs.groups.astype(np.int64).swapaxes(0, 1))
        h = self.embed(torch.from_numpy(features).float())
        for block in self.blocks:
            h = block(h, boards, segments, camps)
        x = normalised(h)
        return self.point((self.head(x) + self.head_board(x.mean(dim=1, keepdim=True))).relu())
