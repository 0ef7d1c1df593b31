"""Makes labelled positions on random surfaces, where there is no teacher but the search itself."""

import argparse
import time
from pathlib import Path

import numpy as np

from examples import WEIGHTS, play_games
from shards import write_shard
from surfaces import degrees, random_surface, written

SECONDS_A_SHARD = 6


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
        settings = [args.weights, written(faces), args.visits, rng.integers(2**63)]
        games = play_games("self_play", settings, SECONDS_A_SHARD)
        count, degree = write_shard(args.data, written(faces), games), degrees(faces)
        shape = f"{len(degree)} points of degree {degree.total() / len(degree):.1f}"
        print(f"{shape}: {len(games)} games, {count} positions", flush=True)


if __name__ == "__main__":
    main()
