"""How long bk.threats takes, in CPU time: python benchmarks/threats.py"""

import statistics
import time

import boardkit as bk

# Every marble is out, with room to run, which gives a turn the most ways to go.
SPREAD = {
    "red": [0, 9, 17, 26],
    "blue": [1, 8, 20, 30],
    "yellow": [2, 10, 18, 25],
    "green": [3, 13, 21, 28],
}
MELEE = {
    "red": dict(c3=1, d4=2, e4=6, f4=5, g4=3, h3=4, c5=1, e6=2, f3=6, h5=5, d3=3, g3=4),  # noqa: C408
    "green": dict(c4=3, d5=1, e5=2, f5=4, g5=6, h4=5, d6=3, f6=1, e3=2, g6=4, b4=6, i4=5),  # noqa: C408
}


def milliseconds(state):
    start = time.process_time()
    bk.threats(state)
    return 1000 * (time.process_time() - start)


def report_position(name, state, repeats=5):
    best = min(milliseconds(state) for _ in range(repeats))
    gap = max(float(chance.unexplored) for chance in bk.threats(state).values())
    print(f"{name}: {best:.0f} ms, unexplored {gap:.1e}")


def report_game(rules, every):
    game = bk.Game(rules, bots="random" if rules.dice_per_roll == 1 else "greedy", seed=1)
    game.finish()
    states = [step.before for step in game.history if step.dice][::every]
    times = [milliseconds(state) for state in states]
    print(
        f"{rules.title}, {len(times)} positions of one game: "
        f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"
    )


if __name__ == "__main__":
    report_position("Wahoo, 16 marbles out", bk.Wahoo().position(SPREAD))
    loaded = bk.Wahoo(die=bk.Die([1, 1, 1, 1, 1, 3]))
    report_position("The same with a loaded die", loaded.position(SPREAD), repeats=1)
    report_position("Forward Advance, 24 markers in a melee", bk.ForwardAdvance().position(MELEE))
    report_game(bk.Wahoo(), every=5)
    report_game(bk.ForwardAdvance(), every=1)
