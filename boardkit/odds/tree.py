"""A probability tree: a fork for each roll, and for each choice that a bot leaves to chance."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from boardkit.drawing.tree import Twig, tree_svg
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.step import Step
from boardkit.engine.words import shown, who_wins
from boardkit.odds.chance import LONGEST_COUNT, TOLERANCE, Chance, fraction_text, percent
from boardkit.odds.lines import Line, Search, total_chance

MOST_LEAVES = 64
MOST_FORKS_IN_A_ROW = 24

StepLabel = Callable[[Step], object]


@dataclass(frozen=True, repr=False)
class Tree:
    """A branch and all that follows it. `chance` is from the fork, and `overall` from the root."""

    label: str
    chance: Chance
    overall: Chance
    branches: tuple[Tree, ...] = ()
    note: str = ""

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


def grow(start: State, search: Search, label: StepLabel | None) -> Tree:
    if label is not None and not callable(label):
        raise BoardkitError(
            f"label must be a function such as lambda step: sum(step.dice), not {shown(label)}."
        )
    return _Grower(search, label or _plain_label).tree("Start", [Line(start)], Chance(1), 0)


class _Grower:
    def __init__(self, search: Search, label: StepLabel) -> None:
        self.search, self.label = search, label
        self.leaves = 0

    def tree(self, name: str, lines: list[Line], parent: Chance, depth: int) -> Tree:
        overall = _out_of(total_chance(lines), math.lcm(*(line.cases for line in lines)))
        cases = overall.total // math.gcd(overall.total, parent.total)
        bare = Tree(name, _out_of(overall / parent, cases), overall)
        ended, forks = self._next_fork(lines)
        if not forks:
            return self._leaf(bare, _result(ended))
        if overall < TOLERANCE and self.search.horizon.unit == "turns":  # a turn may never end
            return self._leaf(bare, "and so on")
        if depth >= MOST_FORKS_IN_A_ROW:
            raise _too_bushy()
        if ended:
            forks["(stops)"] = ended
        branches = (self.tree(label, group, overall, depth + 1) for label, group in forks.items())
        return replace(bare, branches=tuple(branches))

    def _next_fork(self, lines: list[Line]) -> tuple[list[Line], dict[str, list[Line]]]:
        """Play on past certain moves. Give the lines that end, and the rest by their next label."""
        ended: list[Line] = []
        forks: dict[str, list[Line]] = {}
        while lines:
            line = lines.pop()
            if self.search.horizon.ends(line):
                ended.append(line)
                continue
            branches = self.search.branches(line)
            if not line.state.needs_roll and not self._tells_apart(branches):
                lines += [longer for _, longer in branches]
                continue
            for step, longer in branches:
                forks.setdefault(self._name(step), []).append(longer)
        return ended, {name: self.search.merged(group) for name, group in forks.items()}

    def _tells_apart(self, branches: list[tuple[Step, Line]]) -> bool:
        return len(branches) > 1 and len({self._name(step) for step, _ in branches}) > 1

    def _name(self, step: Step) -> str:
        try:
            return str(self.label(step))
        except Exception as error:
            raise BoardkitError(
                f"The label raised {type(error).__name__}: {error}\nIt must take one step, "
                f"which is a roll or a bot's random choice. It was given {step!r}."
            ) from error

    def _leaf(self, bare: Tree, note: str) -> Tree:
        self.leaves += 1
        if self.leaves > MOST_LEAVES:
            raise _too_bushy()
        return replace(bare, note=note)


def _plain_label(step: Step) -> str:
    return str(step.move) if step.move else " ".join(map(str, step.dice))


def _result(lines: list[Line]) -> str:
    winners, *others = {line.state.winners for line in lines}
    return who_wins(winners) if winners and not others else ""


def _out_of(share: Fraction, cases: int) -> Chance:
    total = math.lcm(cases, share.denominator)
    return Chance(int(share * total), total)


def _short(chance: Chance) -> str:
    """As it was counted, so that branches can be multiplied and added by eye: 2/4, not 1/2."""
    if 1 < chance.total < LONGEST_COUNT:
        return f"{chance.count}/{chance.total}"
    return fraction_text(chance) or percent(chance)


def _too_bushy() -> BoardkitError:
    return BoardkitError(
        f"This tree is too large to read: the limit is {MOST_LEAVES} ends, and "
        f"{MOST_FORKS_IN_A_ROW} forks in a row. Look less far ahead, or group the branches, as in "
        "tree(lambda step: 'six' if 6 in step.dice else 'other')."
    )
