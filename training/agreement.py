"""Compares the points that `ranka review` says each move lost with KataGo's, for docs/review.md.

    python training/agreement.py VISITS GAME.sgf...

The games must have no setup stones. ranka and katago must be on the PATH, and KATAGO_MODEL must
name a network. KataGo's answers are kept in ANSWERS (by default target/agreement).
"""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

KATAGO_VISITS = 10
SETTINGS = (
    "numAnalysisThreads=1,numSearchThreads=1,nnMaxBatchSize=1,numEigenThreadsPerModel=1,"
    "reportAnalysisWinratesAs=BLACK,logToStderr=false"
)
MISTAKE, CONFIRMED = 4, 2


def output(*command: str, given: str = "") -> str:
    return subprocess.run(
        command, input=given, text=True, stdout=subprocess.PIPE, check=True
    ).stdout


def katago_leads(game: str, moves: list[dict[str, str]]) -> dict[int, float]:
    kept = Path(os.environ.get("ANSWERS", "target/agreement"), f"{Path(game).stem}.kata")
    if not kept.exists():
        info = json.loads(output("ranka", "info", "--json", game))
        query = {
            "id": "game",
            "moves": [[move["colour"][0].upper(), move["at"]] for move in moves],
            "rules": "japanese",
            "komi": info["komi"] or 0,
            "boardXSize": info["width"],
            "boardYSize": info["height"],
            "analyzeTurns": list(range(len(moves) + 1)),
            "maxVisits": KATAGO_VISITS,
        }
        flags = [
            "-config",
            os.devnull,
            "-model",
            os.environ["KATAGO_MODEL"],
            "-override-config",
            SETTINGS,
        ]
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(output("katago", "analysis", *flags, given=json.dumps(query) + "\n"))
    answers = map(json.loads, kept.read_text().splitlines())
    return {answer["turnNumber"]: answer["rootInfo"]["scoreLead"] for answer in answers}


def report(name: str, pairs: list[tuple[float, float]]) -> None:
    ours, theirs = zip(*pairs, strict=True)
    flagged = [other >= CONFIRMED for own, other in pairs if own >= MISTAKE]
    found = [own >= CONFIRMED for own, other in pairs if other >= MISTAKE]
    print(
        f"{name}: {len(pairs)} moves, correlation {statistics.correlation(ours, theirs):.2f},",
        f"mean difference {statistics.mean(abs(own - other) for own, other in pairs):.2f},",
        f"{sum(flagged)} of our {len(flagged)} mistakes confirmed,",
        f"{sum(found)} of KataGo's {len(found)} noticed",
    )


def main(visits: str, *games: str) -> None:
    everything = []
    for game in games:
        moves = json.loads(output("ranka", "review", "--json", "--visits", visits, game))["moves"]
        leads, pairs = katago_leads(game, moves), []
        for before, move in enumerate(moves):
            sign = 1 if move["colour"] == "black" else -1
            pairs.append((move["points_lost"], max(0, sign * (leads[before] - leads[before + 1]))))
        report(Path(game).name, pairs)
        everything += pairs
    report("All", everything)


if len(sys.argv) < 3:
    sys.exit(__doc__)
main(*sys.argv[1:])
