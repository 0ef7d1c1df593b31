"""Turns shards into batches, with the inputs that the engine itself computes."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from examples import example
from model import Inputs
from shards import kind_of

# In the first byte of a point's inputs.
UNPLAYABLE, RECENT_MOVES = np.uint8(0b0001), np.uint8(0b1110)
POINTS_A_BATCH = 2200
# Self-play's labels are cheaper than the teacher's and noisier, and would crowd them out.
SURFACE_WEIGHT = 0.7
# A misjudged group stays so for many moves, and this many positions in a row share one error.
STRETCH = 8
# The most that a misjudged position is drawn, against one of the usual error.
MOST_FAVOUR = 5


@dataclass(frozen=True)
class Batch:
    """Inputs, and the labels for the side to move."""

    inputs: Inputs
    playable: Tensor
    policy: Tensor
    ownership: Tensor
    score: Tensor
    komi: Tensor
    win: Tensor
    # The places in their pool of these positions.
    chosen: NDArray[np.int64]


class Shard:
    def __init__(self, path: Path) -> None:
        with np.load(path) as file:
            self.board: str = file["board"].tobytes().decode()
            self.policy, self.ownership = file["policy"], file["ownership"]
            self.values, games = file["values"], file["games"].tobytes()
        command = [example("features"), self.board]
        done = subprocess.run(command, input=games, stdout=subprocess.PIPE, check=True)
        self.points = points = self.ownership.shape[1]
        layout = [("bits", "u1", (points, 8)), ("groups", "<u2", (2, points)), ("sign", "i1")]
        self.records = np.frombuffer(done.stdout, np.dtype(layout))


def make_batch(pool: "Pool", chosen: NDArray[np.int64], forget: list[bool]) -> Batch:
    """`forget` hides the last moves, as they are hidden in a position that was set up."""
    picks = [pool.positions[i] for i in chosen]
    records = np.stack([shard.records[i] for shard, i in picks])
    bits = records["bits"].copy()
    bits[np.array(forget), :, 0] &= ~RECENT_MOVES
    playable = torch.from_numpy(np.pad(bits[:, :, 0] & UNPLAYABLE, ((0, 0), (0, 1))) == 0)
    policy = torch.from_numpy(np.stack([shard.policy[i] for shard, i in picks])).float() * playable
    ownership = torch.from_numpy(np.stack([shard.ownership[i] for shard, i in picks])).float()
    lead, win, komi = torch.from_numpy(np.stack([shard.values[i] for shard, i in picks])).T
    sign = torch.from_numpy(records["sign"].astype(np.float32))
    return Batch(
        inputs=Inputs(picks[0][0].board, bits, records["groups"].copy()),
        playable=playable,
        policy=policy / policy.sum(dim=1, keepdim=True).clamp(min=1e-6),
        ownership=ownership * sign[:, None],
        score=(lead + komi) * sign,
        komi=-komi * sign,
        win=0.5 + (win - 0.5) * sign,
        chosen=chosen,
    )


class Pool:
    """The positions on one board."""

    def __init__(self, points: int) -> None:
        self.points = points
        self.positions: list[tuple[Shard, int]] = []
        self.weights = self.running_weights = np.zeros(0)
        # In ownership, when each stretch was last drawn.
        self.errors: dict[int, float] = {}

    @property
    def weight(self) -> float:
        return float(self.running_weights[-1]) if self.positions else 0.0

    def add(self, shard: Shard) -> None:
        # Settled positions have little left to teach.
        unsettled = (np.abs(shard.ownership) < 0.8).mean(axis=1)
        weights = self.points * np.minimum(1, 0.2 + 2.5 * unsettled)
        weights *= SURFACE_WEIGHT if kind_of(shard.board) == "surface" else 1
        self.weights = np.concatenate([self.weights, weights])
        self.positions.extend((shard, i) for i in range(len(weights)))

    def note(self, batch: Batch, ownership: Tensor) -> None:
        """Remembers how far the network's ownership was from the labels."""
        errors = (ownership - batch.ownership).square().mean(dim=1)
        self.errors.update(zip((batch.chosen // STRETCH).tolist(), errors.tolist(), strict=True))

    def reweigh(self) -> None:
        """Favours what the network misjudges: large fights are rare, and they decide games."""
        favour = np.ones(len(self.weights) // STRETCH + 1)
        if self.errors:
            errors = np.array(list(self.errors.values()))
            favour[list(self.errors)] = np.minimum(0.4 + 0.6 * errors / errors.mean(), MOST_FAVOUR)
        weights = self.weights * favour.repeat(STRETCH)[: len(self.weights)]
        self.running_weights = np.cumsum(weights * self.weights.sum() / weights.sum())

    def sample(self, rng: np.random.Generator) -> Batch:
        count = POINTS_A_BATCH // self.points
        chosen = np.searchsorted(self.running_weights, rng.random(count) * self.weight)
        return make_batch(self, chosen, list(rng.random(count) < 0.1))


class Positions:
    """Every shard of a folder, including those that arrive during training."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.known: set[Path] = set()
        self.pools: dict[str, Pool] = {}
        self.refresh()

    def refresh(self) -> None:
        for path in sorted(set(self.folder.glob("*.npz")) - self.known):
            self.known.add(path)
            shard = Shard(path)
            self.pools.setdefault(shard.board, Pool(shard.points)).add(shard)
        for pool in self.pools.values():
            pool.reweigh()

    def __len__(self) -> int:
        return sum(len(pool.positions) for pool in self.pools.values())

    def kinds(self) -> set[str]:
        return set(map(kind_of, self.pools))

    def sample(self, rng: np.random.Generator, kind: str | None = None) -> Batch:
        pools = [pool for board, pool in self.pools.items() if kind in (None, kind_of(board))]
        shares = np.array([pool.weight for pool in pools])
        return pools[int(rng.choice(len(pools), p=shares / shares.sum()))].sample(rng)
