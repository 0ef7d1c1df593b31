"""KataGo as a teacher: what its network says of a position, with no search."""

import os
import subprocess
from pathlib import Path

import numpy as np

from shards import Label

COLUMNS = "ABCDEFGHJKLMNOPQRST"
SETTINGS = {
    "koRule": "SIMPLE",
    "scoringRule": "AREA",
    "taxRule": "NONE",
    "multiStoneSuicideLegal": "false",
    "hasButton": "false",
    "whiteHandicapBonus": "0",
    "assumeMultipleStartingBlackMovesAreHandicap": "false",
    "numSearchThreads": "1",
    "numEigenThreadsPerModel": "1",
    "nnCacheSizePowerOfTwo": "8",
    "logAllGTPCommunication": "false",
    "logSearchInfo": "false",
    "logToStderr": "false",
}


class Teacher:
    """One KataGo process, speaking GTP, on one size of board."""

    def __init__(self, program: str, model: Path, width: int, height: int) -> None:
        self.width, self.height = width, height
        settings = SETTINGS | {"defaultBoardXSize": str(width), "defaultBoardYSize": str(height)}
        overrides = ",".join(f"{key}={value}" for key, value in settings.items())
        self.process = subprocess.Popen(
            [program, "gtp", "-model", str(model), "-config", os.devnull]
            + ["-override-config", overrides],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def close(self) -> None:
        self.process.communicate("quit\n")

    def ask(self, command: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(command + "\n")
        self.process.stdin.flush()
        words: list[str] = []
        while (line := self.process.stdout.readline()).strip() or (line and not words):
            words += line.split()
        if words[:1] != ["="]:
            raise RuntimeError(f"KataGo answered {command!r} with {' '.join(words)!r}")
        return words[1:]

    def clear(self) -> None:
        self.ask("clear_board")

    def play(self, move: str) -> None:
        """Plays a move written as in a shard: the colour, then a point's index or `-`."""
        vertex = "pass"
        if move[1:] != "-":
            row, column = divmod(int(move[1:]), self.width)
            vertex = f"{COLUMNS[column]}{self.height - row}"
        self.ask(f"play {move[0]} {vertex}")

    def label(self, komi: float, symmetry: int) -> Label:
        self.ask(f"komi {komi}")
        words = self.ask(f"kata-raw-nn {symmetry}")

        def after(key: str, count: int = 1) -> list[str]:
            start = words.index(key) + 1
            return words[start : start + count]

        points = self.width * self.height
        policy = np.array(after("policy", points) + after("policyPass"), dtype=np.float32)
        return Label(
            policy=np.nan_to_num(policy),
            ownership=-np.array(after("whiteOwnership", points), dtype=np.float32),
            lead=-float(after("whiteLead")[0]),
            win=float(after("whiteLoss")[0]) + float(after("noResult")[0]) / 2,
            komi=komi,
        )
