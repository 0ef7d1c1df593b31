"""Labelled positions on disk: one `.npz` file a batch of games on one board.

A board is written `19x13`, or for a surface as its faces, `0,1,2;2,1,3`.
"""

import uuid
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Game:
    """As `crates/engine/examples/notation` writes it."""

    line: bytes  # moves such as `B60` or `W-`, and `?` at each labelled position
    labels: NDArray[np.float32]  # position; Black's lead, win, komi, the policy, the ownership


def kind_of(board: str) -> str:
    return "surface" if "," in board else board


def write_shard(folder: Path, board: str, games: list[Game]) -> int:
    """Writes the games whole or not at all, and returns how many positions they hold."""
    labels = np.concatenate([game.labels for game in games])
    policy, ownership = np.array_split(labels[:, 3:].astype(np.float16), 2, axis=1)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{kind_of(board)}-{uuid.uuid4().hex[:12]}.npz"
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(
            file,
            board=np.frombuffer(board.encode(), np.uint8),
            games=np.frombuffer(b"\n".join(game.line for game in games), np.uint8),
            policy=policy,
            ownership=ownership,
            values=labels[:, :3],
        )
    partial.rename(path)
    return len(labels)
