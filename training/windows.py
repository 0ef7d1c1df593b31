"""Training batches for the two picture networks, cut from the files of `ranka-scenes windows`."""

from collections import deque
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

Floats = NDArray[np.float32]

SIDE = 176
RECORD = np.dtype(
    [
        ("pixels", np.uint8, (SIDE, SIDE, 3)),
        ("size", "<f4"),
        ("cell", "<f4"),
        ("middle", "<f4", 2),
        ("parallax", "<f4", 2),
        ("corners", "<f4", (4, 2)),
        # By row and column: the stone, the share hidden, and the pixel.
        ("points", "<f4", (19, 19, 4)),
    ]
)
FINDER_CROP = 112
FINDER_STRIDE = 4
READER_CELLS = 8
READER_CELL = 16
# In a window with larger cells, too few of them would be in view.
READER_LARGEST_CELL = 27


@dataclass
class Batch:
    pictures: Tensor
    """Targets by channel, row and column, as each `*_example` lays them out."""
    targets: Tensor
    """The windows of the first pictures, which were drawn afresh."""
    fresh: list[np.void]


class Windows:
    def __init__(self, paths: list[Path], seed: int) -> None:
        self.open(paths)
        self.random = np.random.default_rng(seed)
        # Most windows soon teach nothing, so those that were misread come round again.
        self.hard: deque[np.void] = deque(maxlen=8000)

    def open(self, paths: list[Path]) -> None:
        self.files = [np.memmap(path, dtype=RECORD, mode="r").view(np.ndarray) for path in paths]

    def pick(self, largest_cell: float = np.inf) -> np.void:
        while True:
            file = self.files[self.random.integers(len(self.files))]
            window: np.void = file[self.random.integers(len(file))]
            if window["cell"] <= largest_cell:
                return window

    def for_finder(self, count: int) -> Batch:
        pixels, targets = zip(*(self.finder_example() for _ in range(count)), strict=True)
        pictures = torch.from_numpy(np.stack(pixels)).permute(0, 3, 1, 2).float()
        return Batch(self.recoloured(pictures), torch.from_numpy(np.stack(targets)), [])

    def finder_example(self) -> tuple[NDArray[np.uint8], Floats]:
        """Targets: nearness to a point, the way to it in strides (2), and whether it is a stone."""
        window = self.pick()
        size = int(window["size"])
        x, y = self.random.integers(SIDE - FINDER_CROP + 1, size=2)
        pixels = window["pixels"][y : y + FINDER_CROP, x : x + FINDER_CROP]
        points = window["points"][:size, :size].reshape(-1, 4)
        at = points[:, 2:] - np.array([x, y], np.float32)
        shown = (points[:, 1] < 0.5) & (np.abs(at - FINDER_CROP / 2) < FINDER_CROP / 2 + 6).all(1)
        at, is_stone = at[shown], points[shown, 0] > 0
        if self.random.random() < 0.5:
            pixels, at = pixels.swapaxes(0, 1), at[:, ::-1].copy()
        if self.random.random() < 0.5:
            pixels, at[:, 0] = pixels[:, ::-1], FINDER_CROP - at[:, 0]
        if self.random.random() < 0.3:
            pixels, at[:, 1] = pixels[::-1], FINDER_CROP - at[:, 1]
        side = FINDER_CROP // FINDER_STRIDE
        targets = np.zeros((4, side, side), np.float32)
        if len(at):
            middles = np.arange(side, dtype=np.float32)[:, None] + 0.5
            across, down = at[:, 0] / FINDER_STRIDE - middles, at[:, 1] / FINDER_STRIDE - middles
            nearest = (across[None] ** 2 + down[:, None] ** 2).argmin(2)
            targets[1] = across[np.arange(side)[None], nearest]
            targets[2] = down[np.arange(side)[:, None], nearest]
            reach = 0.45 + window["cell"] / 45
            targets[0] = np.clip(
                1.0 + 2.0 * (reach - 0.15 - np.hypot(targets[1], targets[2])), 0, 1
            )
            targets[3] = is_stone[nearest]
        return pixels, targets

    def for_reader(self, count: int) -> Batch:
        repeats = min(count * 2 // 5, len(self.hard) // 200)
        fresh = [self.pick(READER_LARGEST_CELL) for _ in range(count - repeats)]
        windows = fresh + [self.hard[self.random.integers(len(self.hard))] for _ in range(repeats)]
        maps, targets = zip(*map(self.reader_example, windows), strict=True)
        side = READER_CELLS * READER_CELL
        steps = (torch.arange(side) + 0.5) / READER_CELL - 0.5
        places = torch.stack([*torch.meshgrid(steps, steps, indexing="xy"), torch.ones(side, side)])
        seen = torch.from_numpy(np.stack(maps)) @ places.flatten(1)
        grid = (seen[:, :2] / seen[:, 2:].clamp(min=1e-3) * (2 / SIDE) - 1).mT
        source = torch.from_numpy(np.stack([window["pixels"] for window in windows]))
        # Beyond the picture is mid-grey, as in the product.
        pictures = functional.grid_sample(
            source.permute(0, 3, 1, 2).float().sub_(128),
            grid.reshape(count, side, side, 2),
            align_corners=False,
        )
        return Batch(
            self.recoloured(pictures.add_(128)), torch.from_numpy(np.stack(targets)), fresh
        )

    def reader_example(self, window: np.void) -> tuple[Floats, Floats]:
        """The map from the crop's cells to pixels, and the targets.

        These are: in view, on the grid, the chances of empty, Black, White and hidden, being on
        the left, right, top and bottom line, and the way to the stone or crossing in cells (2).
        """
        random, size = self.random, int(window["size"])
        axes = np.eye(2)[random.permutation(2)] * random.choice([-1, 1], 2)
        is_lattice = size > 0 and random.random() > 0.06
        steps = axes
        if size > 0 and not is_lattice:
            turn = random.uniform(0.25, 1.3)
            askew = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
            wrong = [*WRONG_LATTICES, *(askew * random.uniform(0.8, 1.25) for _ in range(4))]
            steps = np.array(wrong[random.integers(len(wrong))]) @ axes
        half = READER_CELLS // 2
        origin = np.round(window["middle"] + random.normal(0, 0.8, 2)) - steps @ [half, half]
        sloppiness = random.choice([0.3, 0.6, 1.0, 1.6])
        skew = random.normal(0, 0.018 * sloppiness, (2, 2))
        shift = random.normal(0, 0.07 * sloppiness, 2) + window["parallax"] * random.uniform(0, 0.2)
        to_board = np.eye(3)
        to_board[:2, :2] = steps + skew
        to_board[:2, 2] = origin + shift - skew @ [half - 0.5, half - 0.5]
        to_pixels = board_to_pixels(window["corners"], size or 9) @ to_board

        targets = np.zeros((12, READER_CELLS, READER_CELLS), np.float32)
        targets[0] = (np.abs(mapped(to_pixels, CELLS) - SIDE / 2) < SIDE / 2 - 1).all(2)
        if is_lattice:
            places = (CELLS @ axes.T + origin).astype(int)
            targets[1] = ((places >= 0) & (places < size)).all(2)
            inside = places.clip(0, size - 1)
            points = window["points"][inside[..., 1], inside[..., 0]]
            hidden = np.clip(points[..., 1] * 1.6 - 0.3, 0, 1)
            targets[2:5] = (points[..., 0] == np.arange(3)[:, None, None]) * (1 - hidden)
            targets[5] = hidden
            beside = places + (SIDES @ axes.T)[:, None, None]
            targets[6:10] = ((beside < 0) | (beside >= size)).any(3)
            way = mapped(np.linalg.inv(to_pixels), points[..., 2:]) - CELLS
            targets[10:12] = way.transpose(2, 0, 1).clip(-1, 1)
        return to_pixels.astype(np.float32), targets

    def recoloured(self, pictures: Tensor) -> Tensor:
        """From bytes to the networks' input, with some change of tone and colour."""
        count = len(pictures)
        gain = np.exp(
            self.random.normal(0, 0.13, (count, 1)) + self.random.normal(0, 0.03, (count, 3))
        )
        lift = self.random.normal(0, 8, (count, 1)) + (1 - gain) * 60
        scale, shift = (torch.from_numpy(part).float()[..., None, None] for part in (gain, lift))
        pictures = torch.addcmul(shift / 64 - 2, pictures, scale / 64).clamp_(-2, 2)
        return pictures.contiguous(memory_format=torch.channels_last)


CELLS = np.stack(np.meshgrid(np.arange(READER_CELLS), np.arange(READER_CELLS)), 2)
SIDES = np.array([[-1, 0], [1, 0], [0, -1], [0, 1]])
# Lattices that pass through true points but are not the board's.
WRONG_LATTICES = [
    [[2, 0], [0, 1]],
    [[2, 0], [0, 2]],
    [[1, 1], [0, 1]],
    [[1, 1], [-1, 1]],
    [[0.5, 0], [0, 1]],
    [[0.5, 0], [0, 0.5]],
    [[0.5, 0.5], [-0.5, 0.5]],
    [[1.5, 0], [0, 1.5]],
    [[0.67, 0], [0, 0.67]],
]


def mapped(homography: NDArray[np.floating], places: NDArray[np.number]) -> NDArray[np.float64]:
    seen = places @ homography[:, :2].T + homography[:, 2]
    return np.asarray(seen[..., :2] / seen[..., 2:], np.float64)


def board_to_pixels(corners: Floats, size: int) -> NDArray[np.float64]:
    """The homography that takes the board's outer crossings to `corners`."""
    seen = np.vstack([corners.T, np.ones(4)])
    first, second, _, fourth = seen.T
    a, b, d = np.linalg.solve(np.stack([-first, second, fourth], 1), seen[:, 2])
    columns = [(b * second - a * first) / (size - 1), (d * fourth - a * first) / (size - 1)]
    return np.stack([*columns, a * first], 1)
