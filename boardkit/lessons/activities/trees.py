"""Trees for the pupil to fill in: with chances, or with how often each path is expected."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from html import escape
from typing import Any

from boardkit.engine.checks import whole_number
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.lessons.activities.fill_in import Blank, BoxFor, FillIn
from boardkit.lessons.activities.question import Question
from boardkit.lessons.branches import Branch, Labeller, check_start, grown, result_of, unsimplified
from boardkit.lessons.fan import fan
from boardkit.odds.chance import Chance, percent

DEEPEST, LARGEST_TOTAL = 8, 10**6


@dataclass(frozen=True, eq=False, repr=False)
class TreeGrower(FillIn):
    """Rolls from `start` that get the same `label(step)` share a branch.

    `ending(state)` names the result at the end of a path, and equal results are added up.
    """

    start: State
    label: Labeller = result_of
    ending: Callable[[Any], str] | None = None
    depth: int = field(default=3, kw_only=True)

    heading = "Fill in the tree"

    def __post_init__(self) -> None:
        check_start(self.start)
        super().__post_init__()
        self.settle(depth=max(1, min(self.depth, DEEPEST)))

    def basis(self) -> object:
        return self.start

    def shown_with(self) -> object:
        return self.start

    @cached_property
    def root(self) -> Branch:
        return grown(self.start, self.label, self.depth)

    def make_blanks(self) -> dict[str, Blank]:
        forks = (self.root, *self.root.levels())
        branches = {it.name: _branch_blank(it, fork) for fork in forks for it in fork.twigs}
        return branches | {_whole(leaf): _path_blank(leaf) for leaf in self.root.leaves()}

    def diagram(self, box: BoxFor) -> str:
        how = "Write the probability on each branch. The last boxes are for whole paths."
        return f'<p class="bk-how">{how}</p>' + fan(
            self.root,
            on_line=lambda branch: box(branch.name),
            at_tip=lambda branch: escape("".join(branch.path[-1:])),
            at_end=lambda leaf: box(_whole(leaf)),
        )

    def sums(self) -> list[tuple[str, str]]:
        parts: dict[str, list[Chance]] = defaultdict(list)
        for leaf in self.root.leaves() if self.ending else ():
            parts[" or ".join(sorted(set(map(self._ending, leaf.states))))].append(leaf.chance)
        return [(name, _added(chances)) for name, chances in parts.items()]

    def _ending(self, state: State) -> str:
        return str(self.ending(state)) if self.ending and state.is_over else "Still open"

    def key(self) -> str:
        def working(leaf: Branch) -> str:
            product = " \u00d7 ".join(map(unsimplified, leaf.factors))
            return f"{product} = {unsimplified(leaf.chance)}" if leaf.factors[1:] else product

        paths = " ".join(f"{leaf.name}: {working(leaf)}." for leaf in self.root.leaves())
        return f"{paths} {self.conclusion()}".strip()

    def conclusion(self) -> str:
        return " ".join(f"{name}: {total}." for name, total in self.sums())


def _whole(leaf: Branch) -> str:
    return f"The path {leaf.name}"


def _added(chances: list[Chance]) -> str:
    total = sum(chances, Chance(0))
    return f"{' + '.join(map(unsimplified, chances))}, or about {percent(total)}"


def _branch_blank(branch: Branch, fork: Branch) -> Blank:
    slips = {branch.chance: "That is for the whole path. Give the probability of this step only."}
    device = next(iter(fork.states)).next_device()
    if device.runs_out and fork.path:
        hint = "What is left in the bag by now, and how many is that in all?"
    else:
        hint = "How many outcomes make this happen? How many outcomes are there in all?"
    chance = branch.factors[-1]
    return Blank(Question(branch.name, chance, slips=slips, hint=hint), unsimplified(chance))


def _path_blank(leaf: Branch) -> Blank:
    slips = {
        sum(leaf.factors): "That adds the branches. Along a path, multiply.",
        leaf.factors[-1]: "That is its last branch alone. Multiply all along the path.",
    }
    question = Question(leaf.name, leaf.chance, slips=slips, hint="Multiply along the path.")
    return Blank(question, unsimplified(leaf.chance))


@dataclass(frozen=True, eq=False, repr=False)
class FrequencyTree(FillIn):
    """How many of `total` trials from `start` are expected to go each way."""

    start: State
    _: KW_ONLY
    total: int
    label: Labeller = result_of
    depth: int = 2
    root: Branch = field(init=False)

    heading = "Fill in the tree"

    def __post_init__(self) -> None:
        check_start(self.start)
        whole_number(self.total, "total", 1, LARGEST_TOTAL)
        depth = whole_number(self.depth, "depth", 1, DEEPEST)
        self.settle(root=grown(self.start, self.label, depth))
        for leaf in self.root.leaves():
            if (leaf.chance * self.total).denominator > 1:
                raise BoardkitError(
                    f"{unsimplified(leaf.chance)} of {self.total:,} is not a whole number. "
                    f"Give a total that is a multiple of {leaf.chance.denominator}."
                )
        super().__post_init__()

    def make_blanks(self) -> dict[str, Blank]:
        return {branch.name: self._blank(branch) for branch in self.root.levels()}

    def _blank(self, branch: Branch) -> Blank:
        count, share = int(branch.chance * self.total), branch.factors[-1]
        slips = {share * self.total: "That is a share of them all. Only some reach this fork."}
        hint = "Take this branch's share of the number just before it."
        return Blank(Question(branch.name, count, unit="times", slips=slips, hint=hint), str(count))

    def diagram(self, box: BoxFor) -> str:
        def number(branch: Branch) -> str:
            return box(branch.name) if branch.path else f"<b>{self.total:,}</b>"

        return fan(
            self.root,
            on_line=lambda branch: f"<i>{escape(branch.path[-1])}</i>",
            at_tip=lambda branch: f'<span class="bk-oval">{number(branch)}</span>',
        )
