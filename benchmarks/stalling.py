"""How often two like bots fail to finish Forward Advance, by board size and scoring.

Run `python benchmarks/stalling.py [GAMES [BOT]]`. The games are seeded, so every run agrees.
"""

import os
import statistics
import sys

import boardkit as bk

MAX_TURNS = 1_000
DEFAULT_GAMES = 100
RULES = (
    bk.ForwardAdvance(size=(6, 8)),
    bk.ForwardAdvance(size=(8, 8)),
    bk.ForwardAdvance(),
    bk.ForwardAdvance(scoring="once"),
    bk.ForwardAdvance(scoring="once", size=(8, 6)),
)


def report(rules, bot, games):
    options = {"seed": 0, "max_turns": MAX_TURNS, "workers": os.cpu_count(), "progress": False}
    results = bk.simulate(rules, bots=bot, games=games, **options)
    print(
        f"{rules!r}, {bot}: {results.unfinished} of {games} unfinished; "
        f"median turns {statistics.median(results.turns):g}",
        flush=True,
    )


if __name__ == "__main__":
    for rules in RULES:
        bot = sys.argv[2] if sys.argv[2:] else "greedy"
        report(rules, bot, int(sys.argv[1]) if sys.argv[1:] else DEFAULT_GAMES)
