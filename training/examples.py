"""Builds and runs the engine crate's example programs, which do the Go for the training code."""

import json
import subprocess
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from shards import Game

ROOT = Path(__file__).resolve().parent.parent
WEIGHTS = ROOT / "crates/engine/weights/ranka.safetensors"


@cache
def example(name: str) -> str:
    """The path of a freshly built example."""
    command = ["cargo", "build", "--release", "-p", "ranka-engine", "--example", name]
    built = subprocess.run(
        [*command, "--message-format=json-render-diagnostics"],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        check=True,
    )
    messages = map(json.loads, built.stdout.splitlines())
    return str(next(message["executable"] for message in messages if message.get("executable")))


def play_games(name: str, settings: Sequence[object], seconds: float) -> list[Game]:
    """Asks an example for one labelled game after another."""
    command, games = [example(name), *map(str, settings)], []
    end = time.monotonic() + seconds
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        assert run.stdin and run.stdout
        while time.monotonic() < end:
            run.stdin.write(b"\n")
            run.stdin.flush()
            if not (line := run.stdout.readline().strip()):
                raise SystemExit(f"the {name} example stopped")
            floats = np.frombuffer(run.stdout.read(int(run.stdout.readline())), "<f4")
            games.append(Game(line, floats.reshape(line.count(b"?"), -1)))
    return games
