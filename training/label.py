"""Makes positions on flat boards, labelled by one of KataGo's networks."""

import argparse
import time
from pathlib import Path

import numpy as np

from examples import WEIGHTS, play_games
from shards import write_shard

# Boards, and the share of the time that each gets.
BOARDS = {"19x19": 0.7, "13x13": 0.12, "9x9": 0.09, "11x11": 0.03, "15x10": 0.04, "7x8": 0.02}
SECONDS_A_SHARD = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, required=True, help="the teacher's network")
    parser.add_argument("--data", type=Path, required=True, help="the folder for shards")
    parser.add_argument("--student", type=Path, default=WEIGHTS, help="read anew for each shard")
    parser.add_argument("--minutes", type=float, default=30)
    args = parser.parse_args()
    rng = np.random.default_rng()
    end = time.monotonic() + 60 * args.minutes
    while time.monotonic() < end:
        board = str(rng.choice(list(BOARDS), p=list(BOARDS.values())))
        settings = [args.model, args.student, board, rng.integers(2**63)]
        games = play_games("teach", settings, SECONDS_A_SHARD)
        count = write_shard(args.data, board, games)
        print(f"{board}: {len(games)} games, {count} positions", flush=True)


if __name__ == "__main__":
    main()
