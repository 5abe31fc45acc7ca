"""The things that the menus can say about some results: in words, and as a test."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from boardkit.engine.dice import Dice, Face
from boardkit.engine.words import a_face, listed, titled
from boardkit.lessons.sets.parts import Clause

Allows = Callable[[str, Dice], bool]  # whether these results let the player do this feat

SIGNS = {"==": operator.eq, ">=": operator.ge, "<=": operator.le}
PLACES = {"first": 0, "second": 1, "last": -1}
COUNTS = {"exactly": "==", "at least": ">=", "at most": "<="}
TOTALS = {"total": "==", "total at least": ">=", "total at most": "<="}
FEATS = ("can", "cannot")

TAKES_FACES = ("some", "none", "all", *COUNTS, *PLACES)
TESTS = (*FEATS, "some", *COUNTS, "none", "all", "same", *TOTALS, *PLACES)


class Subject(NamedTuple):
    """What a clause is about: "2 rolls", by "red", of faces 1 to 6."""

    size: int
    one: str
    several: str
    faces: Dice
    player: str = ""
    rolls: int = 1


def holds(clause: Clause, results: Dice, allows: Allows) -> bool:
    test, fits = clause.test, [face in clause.faces for face in results]
    if test in FEATS:
        return allows(clause.feat, results) == (test == "can")
    if test in TOTALS:
        return bool(SIGNS[TOTALS[test]](sum(results), clause.number))
    if test in COUNTS:
        return bool(SIGNS[COUNTS[test]](sum(fits), clause.number))
    if test in PLACES:
        return fits[PLACES[test]]
    plain = {"some": any(fits), "none": not any(fits), "all": all(fits)}
    return plain.get(test, len(set(results)) == 1)


def in_words(clause: Clause, of: Subject) -> str:
    test, number = clause.test, clause.number
    if test in FEATS:
        within = f" within {of.rolls} rolls" * (of.rolls > 1)
        return f"{titled(of.player)} {test} {clause.feat}{within}"
    if test in TOTALS:
        return f"the total is{test.removeprefix('total')} {number}"
    one, many = faces_named(clause.faces, of.faces)
    if test in COUNTS:
        they_are = f"{of.one} is {one}" if number == 1 else f"{of.several} are {many}"
        return f"{test} {number} {they_are}"
    if test in PLACES:
        return f"the {test} {of.one} is {one}"
    if of.size == 1:
        return f"the {of.one} is {'not ' * (test == 'none')}{one}"
    every = f"{'both' if of.size == 2 else f'all {of.size}'} {of.several} are"
    plain = {"some": f"at least one {of.one} is {one}", "none": f"no {of.one} is {one}"}
    return plain.get(test, f"{every} {many if test == 'all' else 'the same'}")


def menu_label(test: str, of: Subject) -> str:
    if test in FEATS:
        return f"{titled(of.player)} {test}"
    if test in TOTALS:
        return f"The total is{test.removeprefix('total')}"
    if test in PLACES:
        return f"The {test} is"
    if of.size == 1:
        return f"The {of.one} is{' not' * (test == 'none')}"
    every = "Both" if of.size == 2 else "All"
    plain = {"some": "At least one is", "none": "None is", "all": f"{every} are"}
    return (plain | {"same": f"{every} are the same"}).get(test, titled(test))


def tests_for(of: Subject) -> list[str]:
    """Those that make sense for these results."""
    unfit: list[str] = [] if of.player else [*FEATS]
    if of.size == 1:
        unfit += [*COUNTS, "all", "same", *TOTALS, *PLACES]
    if any(isinstance(it, str) for it in of.faces):
        unfit += TOTALS
    if of.player and of.size > of.rolls:  # Dice that are rolled together have no order.
        unfit += PLACES
    return [it for it in TESTS if it not in unfit + ["last"] * (of.size == 2)]


def face_groups(faces: Dice) -> dict[Dice, str]:
    """The kinds of number that have a name."""
    numbers = sorted(it for it in faces if not isinstance(it, str))
    named = {"even": [it for it in numbers if it % 2 == 0], "odd": [it for it in numbers if it % 2]}
    named |= {f"{it} or more": numbers[n:] for n, it in enumerate(numbers)}
    named |= {f"{it} or less": numbers[: n + 1] for n, it in enumerate(numbers)}
    return {tuple(group): name for name, group in named.items() if 1 < len(group) < len(numbers)}


def faces_named(faces: Dice, among: Dice) -> tuple[str, str]:
    """For one result and for several: "a 6" and "6s"."""
    if name := face_groups(among).get(faces):
        return name, name
    return listed(map(a_face, faces), "or"), listed(map(_plural, faces), "or")


def _plural(face: Face) -> str:
    return face if isinstance(face, str) else f"{face}s"
