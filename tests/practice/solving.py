"""Answers found by listing every case, from only what a pupil is shown. It uses no boardkit."""

import re
from fractions import Fraction
from itertools import permutations, product

from tests.practice.reading import (
    COLOR,
    between,
    decimals,
    meaning,
    numbers,
    outcomes,
    pupils_in_venn,
    rows,
    table,
    tallied,
)

DIE = range(1, 7)
COUNTS = {"once": 1, "twice": 2, "one": 1, "two": 2, "second": 2, "third": 3, "fourth": 4}
SOLVERS = {}


def solves(pattern):
    """The first pattern that a prompt has chooses its solver, which is given the groups."""
    return lambda solver: SOLVERS.setdefault(re.compile(pattern), solver)


def solve(problem):
    for pattern, solver in SOLVERS.items():
        if found := pattern.search(problem.prompt):
            return solver(problem, problem.prompt, *found.groups())
    raise AssertionError(f"Nothing here can read: {problem.prompt}")


def mean(cases, value):
    values = [value(it) for it in cases]
    return Fraction(sum(values), len(values))


def goes(text):
    found = re.search(r"(\d+) (?:times|turns)|(twice)\.", text)
    return int(found[1] or 2) if found else 1


def repeated(text):
    if "not put back" in text:
        return list(permutations(outcomes(text), 3 if "Three counters" in text else 2))
    return list(product(outcomes(text), repeat=goes(text)))


def two_dice(text):
    return list(product(outcomes(text), repeat=2))


def completed(problem):
    chances = table(problem)
    rest = 1 - sum(filter(None, chances.values()))
    return {color: chance or rest for color, chance in chances.items()}


# The games


@solves(r"yellow marbles are (.*?) holes ahead")
def wahoo(problem, text, gaps):
    gaps = numbers(gaps)
    if "loses" in text:
        lost = dict(zip(gaps, numbers(between(text, "have moved", "holes")), strict=True))
        return mean(DIE, lambda roll: lost.get(roll, 0))
    if "new marble" in text:
        entries = numbers(between(text, "marble in with", r"\."))
        if "You are told" in text:
            return mean([it for it in DIE if it not in entries], gaps.__contains__)
        return mean(DIE, (gaps + entries).__contains__)
    return goes(text) * mean(DIE, lambda roll: (roll in gaps) != ("cannot" in text))


@solves(r"needs (.*?) to bring .* on the (\w+) turn")
def coming_in(problem, text, faces, turn):
    entries, wanted = numbers(faces), [False] * (COUNTS[turn] - 1) + [True]
    turns = product([it in entries for it in DIE], repeat=len(wanted))
    return mean(turns, lambda it: list(it) == wanted)


@solves(r"Red's only markers? (.*?)\.")
def forward_advance(problem, text, markers):
    markers, rolls = set(numbers(markers)), product(DIE, repeat=3)
    return goes(text) * mean(rolls, lambda it: markers.isdisjoint(it) == ("cannot" in text))


@solves(r"three fair .* add up to (\d+)")
def three_dice(problem, text, total):
    return mean(product(DIE, repeat=3), lambda it: sum(it) == int(total))


# Expected values


@solves(r"a stall charges (\d+) .* pays out (\d+) .* total is (\d+) or more")
def stall(problem, text, *figures):
    price, prize, least = map(int, figures)
    return mean(product(DIE, DIE), lambda it: price - (prize if sum(it) >= least else 0))


@solves(r"win (\d+) points if both are (\w+), (\d+) points if just one")
def prize_for_two(problem, text, high, color, low):
    return mean(repeated(text), lambda it: {2: int(high), 1: int(low), 0: 0}[it.count(color)])


@solves("You win")
def prizes(problem, text):
    worth = {color: int(n) for n, color in re.findall(rf"(\d+) \w+ for ({COLOR})", text)}
    return mean(outcomes(text), lambda it: worth.get(it, 0))


@solves("What mean score")
def mean_score(problem, text):
    return mean(outcomes(text), int)


@solves("the expected score")
def expected_score(problem, text):
    assert sum(table(problem).values()) == 1
    return mean([it for it, p in table(problem).items() for _ in range(int(100 * p))], int)


# Results


@solves(r"It lands (.*?) (\d+) times and .*? (\d+) times.* of landing \1\?")
def two_results(problem, text, way, times, others):
    return Fraction(int(times), int(times) + int(others))


@solves(r"(\d+) times, and lands (.*?) (\d+) times.* land \2 in the next (\d+)")
def predicted(problem, text, total, way, times, more):
    return Fraction(int(times), int(total)) * int(more)


@solves("three groups")
def pooled(problem, text):
    _, trials, times = rows(problem)
    return Fraction(sum(map(int, times[1:])), sum(map(int, trials[1:])))


@solves(r"(\d+) times, and the relative .* another (\d+) trials")
def two_runs(problem, text, *runs):
    counts = [int(run) * share for run, share in zip(runs, decimals(text), strict=True)]
    assert all(it.denominator == 1 for it in counts)
    return sum(counts) / sum(map(int, runs))


@solves(r"holds (\d+) counters.* in the bag are (\w+)")
def hidden_bag(problem, text, size, color):
    return int(size) * mean(tallied(problem), meaning(color))


@solves(r"(?:shows the results|in a box)\..* (?:frequency of|getting|it is) (.*)[.?]")
def frequencies(problem, text, words):
    return mean(tallied(problem), meaning(words))


# Chances that are given


@solves(r"Getting (\w+) is (twice|\d times) as likely as getting (\w+)\..* getting (\w+)")
def shared(problem, text, likelier, times, rarer, color):
    times, rest = COUNTS.get(times) or int(times[0]), completed(problem)[color]
    (fitting,) = (it for it in range(100) if it + times * it == 100 * rest)
    return Fraction({rarer: fitting, likelier: times * fitting}[color], 100)


@solves(r"four colors.* (?:getting|to get) (.*)\?")
def missing(problem, text, words):
    return goes(text) * sum(p for it, p in completed(problem).items() if meaning(words)(it))


@solves(r"coin is biased.* get (\w+)")
def biased_coin(problem, text, side):
    (heads,) = decimals(text)
    return goes(text) * {"heads": heads, "tails": 1 - heads}[side]


@solves(r"independent\. What is the probability that (.*) of them")
def independent(problem, text, words):
    pairs = product(*([n < 20 * p for n in range(20)] for p in decimals(text)))
    counts = {"exactly one": {1}, "neither": {0}, "at least one": {1, 2}}[words]
    return mean(pairs, lambda it: sum(it) in counts)


@solves(r"\. If .*, the probability")
def backward(problem, text):
    cause, if_so, if_not = (10 * it for it in decimals(text))
    seen = [a for a in range(10) for b in range(10) if b < (if_so if a < cause else if_not)]
    return mean(seen, lambda a: a < cause)


@solves(r"^The probability that .* is (0\.\d+)\. What is the probability that it (?:.*not|misses)")
def opposite(problem, text, chance):
    return 1 - Fraction(chance)


@solves(r"ratio of (\w+) to (\w+) is (\d):(\d), .* \2 to (\w+) is (\d):(\d).* getting (\w+)")
def ratios(problem, text, first, shared, a, b, last, c, d, color):
    a, b, c, d = map(int, (a, b, c, d))
    return mean([first] * a * c + [shared] * b * c + [last] * b * d, meaning(color))


# Pupils


def named(words):
    """The circles that some words speak of, in order."""
    found = re.findall(r"(?:play|learn|own|like)s? (?:a |the )?(\w+)", words)
    return [it.lower() for it in found]


@solves(r"Of (\d+) pupils, (\d+) .*?, (\d+) .* and (\d+) \w+ neither.* this pupil (.*)")
def unknown_overlap(problem, text, *groups):
    *figures, words = groups
    total, first, second, neither = map(int, figures)
    assert named(words) == named(text)[:2]
    (both,) = (n for n in range(total) if (first - n) + n + (second - n) + neither == total)
    return Fraction(first - both if "but does not" in words else both, total)


def pupils_in_table(problem):
    (_, across, _), (down, both, only_down), (_, only_across, neither) = rows(problem)
    a, b = set(named(down.lower())), set(named(across.lower()))
    counts = zip((a | b, a, b, set()), (both, only_down, only_across, neither), strict=True)
    return [has for has, count in counts for _ in range(int(count))]


@solves(r"One of the pupils (.*?)is picked .* this pupil (.*)\?")
def a_pupil(problem, text, told, words):
    everyone = pupils_in_venn(problem) if "Venn" in text else pupils_in_table(problem)
    pupils, wanted = [it for it in everyone if it >= set(named(told))], set(named(words))
    if found := re.search("(exactly|at least|at most) (one|two) of the three", words):
        n = COUNTS[found[2]]
        sizes = {"exactly": [n], "at least": range(n, 4), "at most": range(n + 1)}[found[1]]
        return mean(pupils, lambda it: len(it) in sizes)
    return mean(pupils, lambda it: bool(it & wanted) if " or " in words else it >= wanted)


# Two devices


@solves(r"The score is the (\w+) .* that it is (.*)\?")
def scores(problem, text, scoring, words):
    second = outcomes(text[text.find("Another") :] if "Another" in text else text)
    return mean(product(outcomes(text), second), lambda it: meaning(words)(score(scoring, *it)))


def score(scoring, a, b):
    return {"total": a + b, "product": a * b, "difference": max(a, b) - min(a, b)}[scoring]


@solves(r"(Spinner B .*) land on the same color")
def matching(problem, text, second):
    return mean(product(outcomes(text), outcomes(second)), lambda it: it[0] == it[1])


@solves(r"getting (heads|tails) (?:and|together with) (.*)\?")
def with_a_coin(problem, text, side, words):
    cases = product(("heads", "tails"), outcomes(text))
    return mean(cases, lambda it: it[0] == side and meaning(words)(it[1]))


@solves(r"expect a total of (\d+) or more")
def high_totals(problem, text, least):
    return goes(text) * mean(two_dice(text), lambda it: sum(it) >= int(least))


@solves(r"told that the total is (\d+) or more.* at least one die shows a (\d)")
def given_the_total(problem, text, least, face):
    return mean([it for it in two_dice(text) if sum(it) >= int(least)], lambda it: int(face) in it)


# One device


@solves(r"Given that at least one of them is (\w+), what is the probability that both are")
def given_one(problem, text, color):
    return mean([it for it in repeated(text) if color in it], lambda it: set(it) == {color})


@solves(r"told that the result is (.*?)\. What is the probability that it is (.*)\?")
def told(problem, text, known, words):
    return mean(filter(meaning(known), outcomes(text)), meaning(words))


@solves(r"(One|\d+) (\w+) counters? \w+ taken out(?:, and (\d+) more (\w+))?.* (\w+)\?")
def changed_bag(problem, text, taken, lost, put, gained, color):
    bag = outcomes(text) + [gained] * int(put or 0)
    for _ in range(1 if taken == "One" else int(taken)):
        bag.remove(lost)
    return mean(bag, meaning(color))


@solves(r"expect to get (.*)\?")
def how_often(problem, text, words):
    return goes(text) * mean(outcomes(text), meaning(words))


@solves(r"(?:twice\.|\d times\.|one by one).* getting (.*)\?")
def several(problem, text, words):
    colors, cases = re.findall(COLOR, words), repeated(text)
    if not colors:
        return mean(cases, lambda it: (it[0] == it[1]) == ("same" in words))
    if "and then" in words:
        return mean(cases, lambda it: list(it) == colors)
    if "at least on" in words:
        return mean(cases, lambda it: colors[0] in it)
    times = 2 if "both times" in words else COUNTS[re.search("once|twice|one|two", words)[0]]
    return mean(cases, lambda it: it.count(colors[0]) == times)


@solves(r"probability of (not )?getting (.*?)(?:, or both)?\?")
def once(problem, text, negated, words):
    return mean(outcomes(text), lambda it: meaning(words)(it) != bool(negated))
