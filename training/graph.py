"""Sums over neighbours, faces, chains and boards, for a batch of positions laid end to end."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

Indexes = NDArray[np.int64]


class Rows:
    """A sparse matrix, applied as an embedding bag: PyTorch's fastest gather on a CPU."""

    def __init__(self, to: Indexes, source: Indexes, weights: NDArray[Any], count: int) -> None:
        order = np.argsort(to, kind="stable")
        self.sources = torch.from_numpy(source[order])
        self.starts = torch.from_numpy(np.searchsorted(to[order], np.arange(count)))
        self.weights = torch.from_numpy(weights[order].astype(np.float32))

    def times(self, x: Tensor) -> Tensor:
        return torch.nn.functional.embedding_bag(
            self.sources, x.detach(), self.starts, mode="sum", per_sample_weights=self.weights
        )


class Multiply(torch.autograd.Function):  # type: ignore[misc]
    """The gradient is a gather by the transpose, which beats PyTorch's own scatter."""

    @staticmethod
    def forward(context: Any, x: Tensor, matrix: Rows, transpose: Rows) -> Tensor:
        context.transpose = transpose
        return matrix.times(x)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return context.transpose.times(gradient.contiguous()), None, None


class Sum:
    """Row `to[i]` of the result receives row `source[i]` of the input, times its weight."""

    def __init__(
        self, positions: int, to: Indexes, source: Indexes, weights: NDArray[Any] | float
    ) -> None:
        self.positions = positions
        each = np.broadcast_to(weights, to.shape)
        self.matrix = Rows(to, source, each, int(to.max()) + 1)
        self.transpose = Rows(source, to, each, int(source.max()) + 1)

    def __call__(self, x: Tensor) -> Tensor:
        rows = Multiply.apply(x.flatten(0, -2), self.matrix, self.transpose)
        return rows.view(self.positions, -1, x.shape[-1])


@dataclass(frozen=True)
class Boards:
    """What is the same for every batch of so many positions on one board."""

    neighbours: Sum
    into_faces: Sum
    from_faces: Sum


@cache
def grids(board: str, count: int) -> Boards:
    width, height = map(int, board.split("x"))
    index = np.arange(count * height * width).reshape(count, height, width)
    before = np.concatenate([index[:, :-1].ravel(), index[:, :, :-1].ravel()])
    after = np.concatenate([index[:, 1:].ravel(), index[:, :, 1:].ravel()])
    corners = [index[:, y : y + height - 1, x : x + width - 1] for y in (0, 1) for x in (0, 1)]
    points = np.concatenate([corner.ravel() for corner in corners])
    faces = np.tile(np.arange(corners[0].size), 4)
    return Boards(
        neighbours=Sum(
            count, np.concatenate([before, after]), np.concatenate([after, before]), 0.5
        ),
        into_faces=Sum(count, faces, points, 0.5),
        from_faces=Sum(count, points, faces, 0.5),
    )


class Groups:
    """The segments or the camps of a batch, from each position's own numbering."""

    def __init__(self, numbers: Indexes) -> None:
        counts = numbers.max(axis=1) + 1
        groups = (numbers + (np.cumsum(counts) - counts)[:, None]).ravel()
        points = np.arange(len(groups))
        self.sum = Sum(1, groups, points, 1.0)
        self.mean = Sum(1, groups, points, 1 / np.bincount(groups)[groups])
        self.spread = Sum(len(numbers), points, groups, 1.0)
