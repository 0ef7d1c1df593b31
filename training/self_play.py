"""Makes labelled positions on random surfaces, where there is no teacher but the search itself."""

import argparse
import subprocess
import time
from pathlib import Path
from typing import IO

import numpy as np

from examples import WEIGHTS, example
from shards import Game, Label, write_shard
from surfaces import degrees, random_surface, written

SECONDS_A_SHARD = 6


def read_game(lines: IO[str]) -> Game:
    game = Game(moves=lines.readline().split())
    if not game.moves:
        raise SystemExit("the self_play example stopped")
    for turn in range(len(game.moves)):
        numbers = np.array(lines.readline().split(), dtype=np.float32)
        lead, win, komi = map(float, numbers[:3])
        policy, ownership = np.array_split(numbers[3:], 2)
        game.labels[turn] = Label(policy, ownership, lead, win, komi)
    return game


def play_games(weights: Path, board: str, visits: int, seed: int) -> list[Game]:
    command = [example("self_play"), str(weights), board, str(visits), str(seed)]
    games, end = [], time.monotonic() + SECONDS_A_SHARD
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        assert run.stdin and run.stdout
        while time.monotonic() < end:
            print(file=run.stdin, flush=True)
            games.append(read_game(run.stdout))
    return games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder for shards")
    parser.add_argument("--weights", type=Path, default=WEIGHTS, help="read anew for each surface")
    parser.add_argument("--visits", type=int, default=24)
    parser.add_argument("--minutes", type=float, default=30)
    args = parser.parse_args()
    rng = np.random.default_rng()
    end = time.monotonic() + 60 * args.minutes
    while time.monotonic() < end:
        faces = random_surface(rng)
        games = play_games(args.weights, written(faces), args.visits, int(rng.integers(2**63)))
        count, degree = write_shard(args.data, written(faces), games), degrees(faces)
        shape = f"{len(degree)} points of degree {degree.total() / len(degree):.1f}"
        print(f"{shape}: {len(games)} games, {count} positions", flush=True)


if __name__ == "__main__":
    main()
