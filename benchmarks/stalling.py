"""How often two greedy bots fail to finish Forward Advance, by board size and scoring.

Run `python benchmarks/stalling.py [GAMES]`. The games are seeded, so every run agrees.
"""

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
)


def turns_to_finish(rules, seed):
    """Both players' turns, or None for a game that reached the limit."""
    game = bk.Game(rules, bots="greedy", seed=seed)
    if game.finish(max_turns=MAX_TURNS).is_over:
        return sum(step.ends_turn for step in game.history)
    return None


def report(rules, games):
    finished = [turns for seed in range(games) if (turns := turns_to_finish(rules, seed))]
    median = f"{statistics.median(finished):g}" if finished else "none"
    print(f"{rules!r}: {games - len(finished)} of {games} unfinished; median turns {median}")


if __name__ == "__main__":
    for rules in RULES:
        report(rules, int(sys.argv[1]) if sys.argv[1:] else DEFAULT_GAMES)
