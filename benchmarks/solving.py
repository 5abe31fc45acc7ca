"""How long `solve` and `markov` take, each in a fresh process, in CPU time.

Run `python -m benchmarks.solving [wahoo] [tenth] [full]`. The default leaves out `full`, which
takes several minutes and 3 GB. Peak memory is read as Linux gives it.
"""

import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import boardkit as bk
from tests.games.tiny import Pig, changed, seat_number

WAHOO = [
    "solve(Wahoo(players=1))",
    "solve(Wahoo(players=2, marbles=1))",
    "markov(Wahoo(players=1, marbles=1))",
    "markov(Wahoo(players=2, marbles=1))",
    "solve(Wahoo())",
    "markov(Wahoo())",
    "solve(ForwardAdvance())",
    "markov(ForwardAdvance())",
]
SIZES = {"tenth": ("Pig(goal=45)", "Chase(length=390)"), "full": ("Pig()", "Chase(length=1230)")}


@dataclass(frozen=True, kw_only=True, repr=False)
class Chase(bk.Rules):
    """A race in which landing on the other sends them back to the start, so it is one huge loop."""

    length: int
    seats = ("Ann", "Ben")

    def start(self):
        return ChaseState(rules=self, turn="Ann", squares=(0, 0))


@dataclass(frozen=True, kw_only=True, repr=False)
class ChaseState(bk.State):
    squares: tuple[int, int]

    def after_roll(self, dice):
        square = self.squares[seat_number(self)] + dice[0]
        others = tuple(0 if it == square else it for it in self.squares)
        squares = changed(others, seat_number(self), square)
        if square >= self.rules.length:
            return replace(self, squares=squares, winner=self.turn)
        return replace(self, squares=squares, turn=self.next_seat)


def listing(rules):
    """A plain breadth-first listing, which like `solve` does not look past a win at once."""
    states = [rules.start()]
    seen = set(states)
    for state in states:
        if state.is_over:
            continue
        if state.needs_roll:
            following = [state.after_roll(dice) for dice in rules.roll_chances]
        else:
            following = [state.after_move(move) for move in state.legal_moves()]
            following = [it for it in following if it.winner] or following
        for after in following:
            if after not in seen:
                seen.add(after)
                states.append(after)
    return len(states)


def timed(name, work):
    began = time.process_time()
    result = work()
    seconds = time.process_time() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(f"{name:44}{seconds:7.2f} s{peak:6.0f} MB at most so far", flush=True)
    return result, seconds


def against_listing(rules, path):
    """The listing comes first, and is let go. It holds less, so the later peak is the solver's."""
    count, to_list = timed(f"listing {rules!r}", lambda: listing(rules))
    if isinstance(rules, Pig):
        solution, seconds = timed("  solve", lambda: bk.solve(rules))
        chance = solution.win_chance(rules.start())["Ann"]
        timed("  save", lambda: solution.save(path))
    else:
        chance, seconds = timed("  markov", lambda: bk.markov(rules).win_chance["Ann"])
    print(f"  {count:,} states, {seconds / to_list:.2f} times the listing, Ann wins {chance:.6f}")


def loading(rules, path):
    load = bk.load_solution
    timed(f"before loading {Path(path).stat().st_size / 1e6:.0f} MB", lambda: None)
    solution, _ = timed("  load_solution", lambda: load(rules, path))
    timed("  a game by its bot", bk.Game(rules, bots=solution.bot, seed=1).finish)


def answer(call):
    def work():
        try:
            eval(f"bk.{call}", {**vars(bk), "bk": bk})
        except bk.BoardkitError:
            print("refused:")

    timed(call, work)


def refusing():
    from tests.odds.test_endless import CountedState, pig_of

    def work():
        with suppress(bk.BoardkitError):
            bk.solve(pig_of(CountedState, 100))

    timed("refusing Pig with a turn counter", work)


def afresh(code):
    subprocess.run([sys.executable, "-c", f"from benchmarks.solving import *; {code}"], check=True)


def main(parts):
    for call in WAHOO * ("wahoo" in parts):
        afresh(f"answer({call!r})")
    afresh("refusing()")
    for pig, chase in (games for size, games in SIZES.items() if size in parts):
        with tempfile.TemporaryDirectory() as folder:
            path = str(Path(folder, "pig.solution"))
            afresh(f"against_listing({pig}, {path!r})")
            afresh(f"loading({pig}, {path!r})")
        afresh(f"against_listing({chase}, None)")


if __name__ == "__main__":
    main(sys.argv[1:] or ["wahoo", "tenth"])
