"""The things that the menus can say about some results: in words, and as a test."""

import math
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from boardkit.engine.dice import Dice, Face
from boardkit.engine.words import a_face, listed, titled
from boardkit.lessons.sets.parts import Clause
from boardkit.lessons.sets.story import Story

Allows = Callable[[str, Dice], bool]  # whether these results let the player do this feat

SIGNS = {"==": operator.eq, ">=": operator.ge, "<=": operator.le}
IS_NOT = {"first not": 0, "second not": 1}  # for a table's row and column
PLACES = {"first": 0, "second": 1, "third": 2, "last": -1, **IS_NOT}
COUNTS = {"exactly": "==", "at least": ">=", "at most": "<="}
TOTALS = {"total": "==", "total at least": ">=", "total at most": "<="}
PRODUCTS = {"product": "==", "product at least": ">=", "product at most": "<="}
SCORES = {**TOTALS, **PRODUCTS, "difference": "=="}  # Each starts with what it works out.
PARITIES = {"total even": 0, "total odd": 1, "product even": 0, "product odd": 1}
FEATS = ("can", "cannot")

TAKES_FACES = ("some", "none", "all", *COUNTS, *PLACES)
TESTS_OF_A_TABLE = ("first", "first not", "second", "second not")
LINES = ("row", "column")
ENOUGH_NUMBERS = 8  # for primes, squares, multiples and factors to be worth naming
RICH_IN_FACTORS = (6, 8, 10, 12, 15, 16, 18, 20, 24, 30, 36)


class Subject(NamedTuple):
    """What a clause is about: "2 rolls", by "red", of faces 1 to 6."""

    size: int
    one: str
    several: str
    faces: Dice
    player: str = ""
    rolls: int = 1
    stages: tuple[Dice, ...] = ()  # the faces that can come at each place
    story: Story = Story()

    def faces_for(self, test: str) -> Dice:
        return self.stages[PLACES[test]] if test in PLACES else self.faces


def score(test: str, results: Dice) -> int:
    """Their total, product or difference."""
    if test == "difference":
        return int(max(results) - min(results))
    return int(math.prod(results) if test.startswith("product") else sum(results))


def holds(clause: Clause, results: Dice, allows: Allows) -> bool:
    test, fits = clause.test, [face in clause.faces for face in results]
    if test in FEATS:
        return allows(clause.feat, results) == (test == "can")
    if test in SCORES:
        return bool(SIGNS[SCORES[test]](score(test, results), clause.number))
    if test in PARITIES:
        return score(test, results) % 2 == PARITIES[test]
    if test in COUNTS:
        return bool(SIGNS[COUNTS[test]](sum(fits), clause.number))
    if test in PLACES:
        return fits[PLACES[test]] != (test in IS_NOT)
    plain = {"some": any(fits), "none": not any(fits), "all": all(fits)}
    return plain.get(test, len(set(results)) == (1 if test == "same" else len(results)))


def in_words(clause: Clause, of: Subject) -> str:
    test, number = clause.test, clause.number
    if test in FEATS:
        within = f" within {of.rolls} rolls" * (of.rolls > 1)
        return f"{titled(of.player)} {test} {clause.feat}{within}"
    if test in (*SCORES, *PARITIES):
        return _score_is(test) + f" {number}" * (test in SCORES)
    one, many = faces_named(clause.faces, of.faces)
    if not of.story.is_of_devices:  # Her labels may be any part of speech.
        one = many = listed((f"“{it}”" for it in clause.faces), "or")
    if of.story.noun:
        is_clear = set(of.stages[0]).isdisjoint(of.stages[1])  # and not "yes" both ways
        group = f"{one} {'group' if is_clear else _line(test)}"
        return f"the {of.story.noun} is {'not ' * (test in IS_NOT)}in the {group}"
    if test in COUNTS and of.story.names:
        times = {1: "once", 2: "twice"}.get(number, f"{number} times")
        return f"the result is {one} {test} {times}"
    if test in COUNTS:
        they_are = f"{of.one} is {one}" if number == 1 else f"{of.several} are {many}"
        return f"{test} {number} {they_are}"
    if test in PLACES:
        return f"{_result_at(test, of)} is {one}"
    if of.size == 1:
        return f"{_result_at('first', of)} is {'not ' * (test == 'none')}{one}"
    every = f"{'both' if of.size == 2 else f'all {of.size}'} {of.several} are"
    return {
        "some": f"at least one {of.one} is {one}",
        "none": f"no {of.one} is {one}",
        "all": f"{every} {many}",
        "same": f"{every} the same",
        "different": f"the two {of.several} are different"
        if of.size == 2
        else f"{every} different",
    }[test]


def _score_is(test: str) -> str:
    name, _, rest = test.partition(" ")
    return f"the {name} is {rest}".rstrip()


def _line(test: str) -> str:
    return LINES[PLACES[test]]


def _result_at(test: str, of: Subject) -> str:
    name = of.story.name_at(PLACES[test] % of.size)
    if name and not of.story.needs_no_name:
        return f"the result for {name}"
    return f"the {test} {of.one}" if of.size > 1 else f"the {of.one}"


def menu_label(test: str, of: Subject) -> str:
    if test in FEATS:
        return f"{titled(of.player)} {test}"
    if test in (*SCORES, *PARITIES):
        return titled(_score_is(test))
    if of.story.noun:
        return f"The {_line(test)} is{' not' * (test in IS_NOT)}"
    if test in PLACES:
        return f"{titled(of.story.name_at(PLACES[test] % of.size) or f'the {test}')} is"
    if of.size == 1:
        return f"The {of.one} is{' not' * (test == 'none')}"
    every = "Both" if of.size == 2 else "All"
    plain = {"some": "At least one is", "none": "None is", "all": f"{every} are"}
    different = "They are different" if of.size == 2 else "All are different"
    return (plain | {"same": f"{every} are the same", "different": different}).get(
        test, titled(test)
    )


def tests_for(of: Subject) -> list[str]:
    """Those that make sense for these results."""
    if of.story.noun:
        return [*TESTS_OF_A_TABLE]
    tests = [*FEATS] if of.player else []
    if of.size == 1:
        return [*tests, "some", "none"]
    tests += ["some", *COUNTS, "none", "all", "same", "different"]
    if not any(isinstance(it, str) for it in of.faces):
        tests += [*TOTALS, "total even", "total odd"]
        if of.size <= 3 and not of.player:
            tests += [*PRODUCTS, "product even", "product odd"]
        tests += ["difference"] * (of.size == 2)
    if not of.player or of.size == of.rolls:  # Dice that are rolled together have no order.
        tests += ["first", "second", *["third"] * (of.size > 3), *["last"] * (of.size > 2)]
    return tests


def numbers_for(test: str, of: Subject) -> Sequence[int]:
    """Those that a menu offers with this test, in order. Most tests take none."""
    if test in COUNTS:
        return range(of.size + 1)
    if test in TOTALS:
        return range(sum(map(min, of.stages)), sum(map(max, of.stages)) + 1)
    if test not in SCORES:
        return ()
    scores = set(of.stages[0])
    for faces in of.stages[1:]:
        scores = {score(test, pair) for pair in product(scores, faces)}
    return sorted(scores)


def face_groups(faces: Dice) -> dict[Dice, str]:
    """The kinds of number that have a name."""
    numbers = sorted(it for it in faces if not isinstance(it, str))
    named = {"even": [it for it in numbers if it % 2 == 0], "odd": [it for it in numbers if it % 2]}
    named |= {f"{it} or more": numbers[n:] for n, it in enumerate(numbers)}
    named |= {f"{it} or less": numbers[: n + 1] for n, it in enumerate(numbers)}
    groups = {tuple(group): name for name, group in named.items()}
    for name, group in _number_facts(numbers) if len(numbers) >= ENOUGH_NUMBERS else ():
        groups.setdefault(tuple(group), name)
    return {group: name for group, name in groups.items() if 1 < len(group) < len(numbers)}


def _number_facts(numbers: list[int]) -> Iterator[tuple[str, list[int]]]:
    if numbers[0] < 1:  # Whether 0 is a square or a multiple would need a lesson of its own.
        return
    yield "a prime number", [it for it in numbers if _is_prime(it)]
    yield "a square number", [it for it in numbers if math.isqrt(it) ** 2 == it]
    for n in range(3, 11):
        yield f"a multiple of {n}", [it for it in numbers if it % n == 0]
    for n in RICH_IN_FACTORS:
        if n <= 2 * numbers[-1]:
            yield f"a factor of {n}", [it for it in numbers if n % it == 0]


def _is_prime(number: int) -> bool:
    return number > 1 and all(number % it for it in range(2, math.isqrt(number) + 1))


def faces_named(faces: Dice, among: Dice) -> tuple[str, str]:
    """For one result and for several: "a 6" and "6s"."""
    if name := face_groups(among).get(faces):
        return name, re.sub(r"^a (\w+ number|\w+)", r"\1s", name)
    return listed(map(a_face, faces), "or"), listed(map(_plural, faces), "or")


def _plural(face: Face) -> str:
    return face if isinstance(face, str) else f"{face}s"
