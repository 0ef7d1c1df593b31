"""Makes labelled positions, from the teacher's own games or from a student's.

The teacher labels every position of its own games. A student plays ten times as fast, so the
teacher can label a sample from many more games, which is what ownership and score need.
"""

import argparse
import subprocess
import time
from pathlib import Path

import numpy as np

from examples import example
from shards import Game, Label, write_shard
from teacher import Teacher

# Board sizes, and the share of the time that each gets.
SIZES = {(19, 19): 0.48, (13, 13): 0.17, (9, 9): 0.15, (11, 11): 0.08, (15, 10): 0.08, (7, 8): 0.04}
SECONDS_A_SHARD = 30
STUDENT_SAMPLE = 1 / 7


def balanced_komi(label: Label, points: int, tilt: float) -> float:
    """A komi that leaves Black about `tilt` ahead: the teacher is sharpest in close games."""
    limit = min(100, points * 0.4)
    komi = label.komi + 0.8 * (label.lead - tilt)
    return round(2 * float(np.clip(komi, -limit, limit))) / 2


def handicap_moves(teacher: Teacher, rng: np.random.Generator) -> list[str]:
    """Some star points in about one game of seven, and otherwise nothing."""
    if rng.random() > 0.15:
        return []
    width, height = teacher.width, teacher.height
    inset = 3 if min(width, height) >= 13 else 2
    columns, rows = ({inset, side // 2, side - 1 - inset} for side in (width, height))
    stars = [row * width + column for row in rows for column in columns]
    count = rng.integers(2, 2 + min(width, height) // 3)
    return [f"B{point}" for point in rng.choice(stars, count, replace=False)]


def sample_move(label: Label, temperature: float, rng: np.random.Generator) -> int:
    weights = label.policy.astype(np.float64) ** (1 / temperature)
    return int(rng.choice(len(weights), p=weights / weights.sum()))


def teacher_game(teacher: Teacher, rng: np.random.Generator) -> Game:
    """A game of sampled moves with some blunders, as a search and a human opponent bring."""
    points = teacher.width * teacher.height
    game = Game(moves=handicap_moves(teacher, rng))
    teacher.clear()
    for move in game.moves:
        teacher.play(move)
    colour = "W" if game.moves else "B"
    komi, spread = 7.0 + 8 * len(game.moves), points**0.5 / 4
    temperature, blunders = rng.uniform(0.7, 1.2), rng.choice([0.02, 0.05, 0.12])
    while len(game.moves) < 1.3 * points:
        label = teacher.label(komi, int(rng.integers(8)))
        # After a pass the teacher thinks of ending the game with dead stones counted alive.
        after_pass = bool(game.moves) and game.moves[-1][1] == "-"
        if not after_pass:
            game.labels[len(game.moves)] = label
            komi = balanced_komi(label, points, rng.normal(0, spread))
        heat = 4 if rng.random() < blunders else temperature + 0.6 * (len(game.moves) < 6)
        point = sample_move(label, heat, rng)
        settled = (np.abs(label.ownership) < 0.8).sum() <= points // 80
        if (after_pass and point == points) or (settled and rng.random() < 25 / points):
            break
        game.moves.append(colour + ("-" if point == points else str(point)))
        teacher.play(game.moves[-1])
        colour = "W" if colour == "B" else "B"
    return game


def student_game(teacher: Teacher, weights: Path, rng: np.random.Generator) -> Game:
    handicap, points = handicap_moves(teacher, rng), teacher.width * teacher.height
    settings = [weights, f"{teacher.width}x{teacher.height}", rng.integers(2**63)]
    played = subprocess.check_output(
        [example("games"), *map(str, settings)], input=" ".join(handicap) + "\n", text=True
    )
    game, komi = Game(moves=played.split()), 7.0 + 8 * len(handicap)
    teacher.clear()
    for turn, move in enumerate(game.moves, start=1):
        teacher.play(move)
        if turn >= len(handicap) and move[1] != "-" and rng.random() < STUDENT_SAMPLE:
            game.labels[turn] = label = teacher.label(komi, int(rng.integers(8)))
            komi = balanced_komi(label, points, rng.normal(0, points**0.5 / 6))
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--katago", default="katago", help="the KataGo program")
    parser.add_argument("--model", type=Path, required=True, help="the teacher's network")
    parser.add_argument("--data", type=Path, required=True, help="the folder for shards")
    parser.add_argument("--student", type=Path, help="the weights that play the games")
    parser.add_argument("--minutes", type=float, default=30)
    args = parser.parse_args()
    rng = np.random.default_rng()
    end = time.monotonic() + 60 * args.minutes
    while time.monotonic() < end:
        width, height = list(SIZES)[rng.choice(len(SIZES), p=list(SIZES.values()))]
        teacher = Teacher(args.katago, args.model, width, height)
        started, games = time.monotonic(), []
        while time.monotonic() < started + SECONDS_A_SHARD:
            student = args.student
            games.append(
                student_game(teacher, student, rng) if student else teacher_game(teacher, rng)
            )
        teacher.close()
        count = write_shard(args.data, f"{width}x{height}", games)
        rate = count / (time.monotonic() - started)
        print(f"{width}x{height}: {len(games)} games, {count} positions, {rate:.0f}/s", flush=True)


if __name__ == "__main__":
    main()
