"""Labelled positions on disk: one `.npz` file a batch of games on one size of board."""

import uuid
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from teacher import Label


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


def write_shard(folder: Path, width: int, height: int, games: list[Game]) -> int:
    """Writes the games whole or not at all, and returns how many positions they hold."""
    labels = [game.labels[turn] for game in games for turn in sorted(game.labels)]
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{width}x{height}-{uuid.uuid4().hex[:12]}.npz"
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(
            file,
            size=np.array([width, height]),
            games=np.frombuffer("\n".join(game.line() for game in games).encode(), np.uint8),
            policy=np.array([label.policy for label in labels], dtype=np.float16),
            ownership=np.array([label.ownership for label in labels], dtype=np.float16),
            values=np.array([(x.lead, x.win, x.komi) for x in labels], dtype=np.float32),
        )
    partial.rename(path)
    return len(labels)
