"""Exact answers about many dice, beside icepool, in CPU time: python benchmarks/counting.py

Each answer is timed in a process of its own, so neither side can use a cache. A question about
another die comes first, so that no import or first use of memory is timed.
"""

import multiprocessing
import statistics
import time
from collections import Counter
from fractions import Fraction

import icepool
from icepool import d

from boardkit import Bag, Coin, Die

REPEATS = 5
RANKS = dict.fromkeys(range(13), 4)


def is_full_house(hand):
    return sorted(Counter(hand).values()) == [2, 3]


def totals(count):
    return lambda: Die().times(count).total(), lambda: count @ d(6)


def best(keep, count, sides):
    return lambda: Die(sides).times(count).total(highest=keep), lambda: d(sides).highest(
        count, keep
    )


def sixes(count):
    return lambda: Die().times(count).count(6), lambda: count @ (d(6) == 6)


def full_house(ours, theirs):
    return (
        lambda: ours().distribution(is_full_house, any_order=True),
        lambda: theirs().expand().map(is_full_house, star=False),
    )


def full_house_at_its_fastest(ours, theirs):
    """A test that uses the sorted order, against icepool's own evaluator of matching sets."""
    return (
        lambda: ours().distribution(lambda it: it[1] != it[3] and len({*it}) == 2, any_order=True),
        lambda: theirs().all_counts().map(lambda counts: counts == (3, 2), star=False),
    )


FIVE_DICE = lambda: Die().times(5), lambda: d(6).pool(5)
FIVE_CARDS = lambda: Bag(RANKS).times(5), lambda: icepool.Deck(RANKS).deal(5)
QUESTIONS = {
    **{f"total of {count:,} dice": totals(count) for count in (40, 100, 300, 1_000)},
    "highest 3 of 4 dice": best(3, 4, 6),
    "highest 3 of 100 dice": best(3, 100, 6),
    "highest 10 of 20 twenty-sided dice": best(10, 20, 20),
    "highest of 100 dice": (lambda: Die().times(100).highest(), lambda: d(6).highest(100)),
    "heads in 16 tosses": (
        lambda: Coin().times(16).count("heads"),
        lambda: 16 @ icepool.coin(1, 2),
    ),
    "sixes in 100 dice": sixes(100),
    "full house, 5 dice, the same function": full_house(*FIVE_DICE),
    "full house, 5 cards, the same function": full_house(*FIVE_CARDS),
    "full house, 5 dice, each at its fastest": full_house_at_its_fastest(*FIVE_DICE),
    "full house, 5 cards, each at its fastest": full_house_at_its_fastest(*FIVE_CARDS),
    "different faces in 10 dice": (
        lambda: Die().times(10).distribution(lambda dice: len(set(dice)), any_order=True),
        lambda: d(6).pool(10).unique().size(),
    ),
}


def answer(name, side):
    """The seconds that it took, and the chances."""
    best(2, 3, 7)[side]()
    start = time.process_time()
    try:
        found = QUESTIONS[name][side]()
    except RecursionError:
        return None, None
    seconds = time.process_time() - start
    if side:
        return seconds, {it: Fraction(n, found.denominator()) for it, n in found.items()}
    return seconds, {it: Fraction(chance) for it, chance in found.items()}


def main():
    print(f"icepool {icepool.__version__}: question, boardkit, icepool, times as fast")
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        for name in QUESTIONS:
            runs = [pool.apply(answer, (name, side)) for _ in range(REPEATS) for side in (0, 1)]
            ours = 1000 * statistics.median(seconds for seconds, _ in runs[::2])
            if runs[1][0] is None:
                print(f"| {name} | {ours:.2f} ms | RecursionError | |")
                continue
            assert runs[0][1] == runs[1][1], f"The answers differ: {name}"
            theirs = 1000 * statistics.median(seconds for seconds, _ in runs[1::2])
            print(f"| {name} | {ours:.2f} ms | {theirs:.2f} ms | {theirs / ours:.1f} |", flush=True)


if __name__ == "__main__":
    main()
