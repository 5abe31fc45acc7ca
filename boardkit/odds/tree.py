"""A probability tree: a fork for each roll, and for each choice that a bot leaves to chance."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from boardkit.drawing.tree import Twig, tree_svg
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.step import Step
from boardkit.engine.words import shown, who_wins
from boardkit.odds.chance import LONGEST_COUNT, TOLERANCE, Chance, fraction_text, percent
from boardkit.odds.lines import Horizon, Line, Reader, Search, total_chance

MOST_LEAVES = 64
MOST_FORKS_IN_A_ROW = 24

# A label is a function of a step in a game, or of a result of a device.
EXAMPLES = {
    "step": "lambda step: 'six' if 6 in step.dice else 'other'",
    "result": "lambda result: 'six' if result == 6 else 'other'",
}

Label = Callable[[Any], object]


@dataclass(repr=False)
class Tree:
    """A branch and all that follows it. Its chances are counts, and are never simplified.

    `chance` is from the last fork, and `overall` from the root.

    >>> import boardkit as bk
    >>> [branch.label for branch in bk.Coin().times(2).tree().branches]
    ['heads', 'tails']
    """

    path: tuple[str, ...] = ()  # the label of each branch on the way here
    factors: tuple[Chance, ...] = ()  # and its chance
    branches: list[Tree] = field(default_factory=list)
    note: str = ""
    _ended: list[Line] = field(default_factory=list, compare=False)
    _waiting: list[Line] = field(default_factory=list, compare=False)  # at the next fork

    @property
    def label(self) -> str:
        return self.path[-1] if self.path else "Start"

    @property
    def name(self) -> str:
        return ", then ".join(self.path)

    @property
    def chance(self) -> Chance:
        return self.factors[-1] if self.factors else Chance(1)

    @property
    def overall(self) -> Chance:
        counts, totals = (it.count for it in self.factors), (it.total for it in self.factors)
        return Chance(math.prod(counts), math.prod(totals))

    @property
    def states(self) -> list[State]:
        """Where this path can lead."""
        return [line.state for line in (*self._ended, *self._waiting)]

    def leaves(self) -> Iterator[Tree]:
        """The end of each path, from the top down."""
        for branch in self.branches:
            yield from branch.leaves()
        if not self.branches:
            yield self

    def levels(self) -> Iterator[Tree]:
        """Every branch beyond this one, from left to right."""
        level = self.branches
        while level:
            yield from level
            level = [after for branch in level for after in branch.branches]

    def __repr__(self) -> str:
        return "\n".join(self._outline("")) or "Nothing here is left to chance."

    def _outline(self, indent: str) -> Iterator[str]:
        for branch in self.branches:
            ending = "" if branch.branches else f" -> {branch._ending()}"
            yield f"{indent}{branch.label} ({_short(branch.chance)}){ending}"
            yield from branch._outline(indent + "    ")

    def _ending(self) -> str:
        forms = dict.fromkeys(
            (_short(self.overall), fraction_text(self.overall), percent(self.overall))
        )
        return " = ".join(filter(None, forms)) + (f", {self.note}" if self.note else "")

    def _twig(self) -> Twig:
        twigs = tuple(branch._twig() for branch in self.branches)
        return Twig(self.label, _short(self.chance), "" if twigs else self._ending(), twigs)

    def _repr_svg_(self) -> str:
        return tree_svg(self._twig(), f"A probability tree.\n{self!r}")


def grow(start: State, search: Search, label: Label | None, of: str = "step") -> Tree:
    """The whole tree, as far as the search looks. One that is too large to read is refused."""
    grower = _Grower(search, label, of)
    root, leaves = grower.tip([Line(start)]), 1
    growing = [root]
    while growing:
        tree = growing.pop()
        if not tree._waiting:
            tree.note = _result(tree.states)
        elif tree.overall < TOLERANCE and search.horizon.unit == "turns":  # a turn may never end
            tree.note = "and so on"
        else:
            tree.branches = grower.fork(tree)
            leaves += len(tree.branches) - 1
            if leaves > MOST_LEAVES or len(tree.path) >= MOST_FORKS_IN_A_ROW:
                raise _too_bushy(of)
            growing += tree.branches
    return root


def grow_to_fit(start: State, label: Label, depth: int, most_leaves: int) -> Tree:
    """A tree of rolls for a pupil, in which endings come first.

    A path stops where a player has a choice, or where its next fork would make too many paths.
    """
    has_a_choice = Reader(lambda state: len(state.moves()) > 1, "until function")
    bots = dict.fromkeys(start.rules.seats, "random")  # who make only forced moves
    grower = _Grower(Search(Horizon("rolls", depth + 1, has_a_choice), bots), label)
    root = grower.tip([Line(start)])
    for _ in range(depth):
        for leaf in [leaf for leaf in root.leaves() if not leaf._ended]:
            branches = sorted(grower.fork(leaf), key=lambda it: not it._ended)
            if leaf is root or len([*root.leaves(), *branches[1:]]) <= most_leaves:
                leaf.branches = branches
    return root


class _Grower:
    def __init__(self, search: Search, label: Label | None, of: str = "step") -> None:
        if label is not None and not callable(label):
            raise BoardkitError(
                f"label must be a function such as {EXAMPLES[of]}, not {shown(label)}."
            )
        self.search, self.label, self.of = search, label, of

    def fork(self, tree: Tree) -> list[Tree]:
        """Its branches, whose chances all have one denominator."""
        groups: dict[str, list[Line]] = {}
        cases = set[int]()
        for line in tree._waiting:
            for step, longer in self.search.branches(line):
                groups.setdefault(self._name(step), []).append(longer)
                cases.add(longer.cases // line.cases)
        if tree._ended:
            groups["(stops)"] = tree._ended
        shares = {name: total_chance(lines) / tree.overall for name, lines in groups.items()}
        total = math.lcm(*cases, *(it.denominator for it in shares.values()))
        branches = [self.tip(lines) for lines in groups.values()]
        for branch, (name, share) in zip(branches, shares.items(), strict=True):
            branch.path = (*tree.path, name)
            branch.factors = (*tree.factors, Chance(int(share * total), total))
        return branches

    def tip(self, lines: list[Line]) -> Tree:
        """Play on past moves that make no fork, until each line has ended or waits at one."""
        ended: list[Line] = []
        waiting: list[Line] = []
        lines = self.search.merged(lines)[::-1]
        while lines:
            line = lines.pop()
            if self.search.horizon.ends(line):
                ended.append(line)
            elif line.state.needs_roll or self._tells_apart(moves := self.search.branches(line)):
                waiting.append(line)
            else:
                lines += [longer for _, longer in reversed(moves)]
        return Tree(_ended=ended, _waiting=self.search.merged(waiting))

    def _tells_apart(self, moves: list[tuple[Step, Line]]) -> bool:
        return len(moves) > 1 and len({self._name(step) for step, _ in moves}) > 1

    def _name(self, step: Step) -> str:
        if self.label is None:
            return str(step.move) if step.move else " ".join(map(str, step.dice))
        given = step if self.of == "step" else step.dice[0]
        try:
            return str(self.label(given))
        except BoardkitError:
            raise
        except Exception as error:
            raise BoardkitError(
                f"The label raised {type(error).__name__}: {error}\nIt must take one {self.of}, "
                f"as in {EXAMPLES[self.of]}. It was given {given!r}."
            ) from error


def unsimplified(chance: Chance) -> str:
    """As it was counted, so that branches can be multiplied and added by eye: 2/4, not 1/2."""
    return f"{chance.count}/{chance.total}"


def _short(chance: Chance) -> str:
    if 1 < chance.total < LONGEST_COUNT:
        return unsimplified(chance)
    return fraction_text(chance) or percent(chance)


def _result(states: list[State]) -> str:
    winners, *others = {state.winners for state in states}
    return who_wins(winners) if winners and not others else ""


def _too_bushy(of: str) -> BoardkitError:
    return BoardkitError(
        f"This tree is too large to read: the limit is {MOST_LEAVES} ends, and "
        f"{MOST_FORKS_IN_A_ROW} forks in a row. Look less far ahead, or group the branches, as in "
        f"tree({EXAMPLES[of]})."
    )
