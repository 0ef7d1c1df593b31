"""Turns shards into batches, with the inputs that the engine itself computes."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from examples import example
from model import Inputs

# In the first byte of a point's inputs.
UNPLAYABLE, RECENT_MOVES = np.uint8(0b0001), np.uint8(0b1110)
POINTS_A_BATCH = 2200


@dataclass(frozen=True)
class Batch:
    """Inputs, and the teacher's labels for the side to move."""

    inputs: Inputs
    playable: Tensor
    policy: Tensor
    ownership: Tensor
    score: Tensor
    komi: Tensor
    win: Tensor


class Shard:
    def __init__(self, path: Path) -> None:
        with np.load(path) as file:
            width, height = map(int, file["size"])
            self.policy, self.ownership = file["policy"], file["ownership"]
            self.values, games = file["values"], file["games"].tobytes()
        self.size = width, height
        command = [example("features"), str(width), str(height)]
        done = subprocess.run(command, input=games, stdout=subprocess.PIPE, check=True)
        points = width * height
        layout = [("bits", "u1", (points, 8)), ("segments", "<u2", (points,)), ("sign", "i1")]
        self.records = np.frombuffer(done.stdout, np.dtype(layout))
        self.game_count = games.count(b"\n") + 1


def make_batch(picks: list[tuple[Shard, int]], forget: list[bool]) -> Batch:
    """`forget` hides the last moves, as they are hidden in a position that was set up."""
    records = np.stack([shard.records[i] for shard, i in picks])
    bits = records["bits"].copy()
    bits[np.array(forget), :, 0] &= ~RECENT_MOVES
    playable = torch.from_numpy(np.pad(bits[:, :, 0] & UNPLAYABLE, ((0, 0), (0, 1))) == 0)
    policy = torch.from_numpy(np.stack([shard.policy[i] for shard, i in picks])).float() * playable
    ownership = torch.from_numpy(np.stack([shard.ownership[i] for shard, i in picks])).float()
    lead, win, komi = torch.from_numpy(np.stack([shard.values[i] for shard, i in picks])).T
    sign = torch.from_numpy(records["sign"].astype(np.float32))
    return Batch(
        inputs=Inputs(picks[0][0].size, bits, records["segments"].copy()),
        playable=playable,
        policy=policy / policy.sum(dim=1, keepdim=True).clamp(min=1e-6),
        ownership=ownership * sign[:, None],
        score=(lead + komi) * sign,
        komi=-komi * sign,
        win=0.5 + (win - 0.5) * sign,
    )


class Positions:
    """Every shard of a folder, including those that arrive during training."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.known: set[Path] = set()
        self.by_size: dict[tuple[int, int], list[tuple[Shard, int]]] = {}
        self.weights: dict[tuple[int, int], list[float]] = {}
        self.refresh()

    def refresh(self) -> None:
        for path in sorted(set(self.folder.glob("*.npz")) - self.known):
            self.known.add(path)
            shard = Shard(path)
            count = len(shard.records)
            self.by_size.setdefault(shard.size, []).extend((shard, i) for i in range(count))
            # Positions of one game say much the same, so those from sparse samples count for more.
            weight = (shard.game_count * shard.size[0] * shard.size[1] / count) ** 0.3
            self.weights.setdefault(shard.size, []).extend([weight] * count)
        self.totals = {size: np.cumsum(weights) for size, weights in self.weights.items()}

    def __len__(self) -> int:
        return sum(map(len, self.by_size.values()))

    def sample(self, rng: np.random.Generator, size: tuple[int, int] | None = None) -> Batch:
        if size is None:
            shares = np.array([totals[-1] * w * h for (w, h), totals in self.totals.items()])
            size = list(self.totals)[rng.choice(len(shares), p=shares / shares.sum())]
        count, totals = POINTS_A_BATCH // (size[0] * size[1]), self.totals[size]
        chosen = np.searchsorted(totals, rng.random(count) * totals[-1])
        return make_batch([self.by_size[size][i] for i in chosen], list(rng.random(count) < 0.1))
