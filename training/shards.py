"""Labelled positions on disk: one `.npz` file a batch of games on one board.

A board is written `19x13`, or for a surface as its faces, `0,1,2;2,1,3`.
"""

import uuid
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Label:
    """What a position should teach. Values are Black's; the policy's last entry is the pass."""

    policy: NDArray[np.float32]
    ownership: NDArray[np.float32]
    lead: float
    win: float
    komi: float


@dataclass
class Game:
    """Moves such as `B60` (a point's index) or `W-` (a pass), and labels by moves played."""

    moves: list[str] = field(default_factory=list)
    labels: dict[int, Label] = field(default_factory=dict)

    def line(self) -> str:
        """The game as the `features` example reads it: `?` marks a labelled position."""
        words = []
        for turn, move in enumerate([*self.moves, ""]):
            words += ["?", move] if turn in self.labels else [move]
        return " ".join(words).strip()


def kind_of(board: str) -> str:
    return "surface" if "," in board else board


def write_shard(folder: Path, board: str, games: list[Game]) -> int:
    """Writes the games whole or not at all, and returns how many positions they hold."""
    labels = [game.labels[turn] for game in games for turn in sorted(game.labels)]
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{kind_of(board)}-{uuid.uuid4().hex[:12]}.npz"
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(
            file,
            board=np.frombuffer(board.encode(), np.uint8),
            games=np.frombuffer("\n".join(game.line() for game in games).encode(), np.uint8),
            policy=np.array([label.policy for label in labels], dtype=np.float16),
            ownership=np.array([label.ownership for label in labels], dtype=np.float16),
            values=np.array([(x.lead, x.win, x.komi) for x in labels], dtype=np.float32),
        )
    partial.rename(path)
    return len(labels)
