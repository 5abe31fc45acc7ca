"""Trees for the pupil to fill in: with chances, or with how often each path is expected."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from html import escape
from typing import Any

from boardkit.engine.checks import whole_number
from boardkit.engine.dice import require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.step import Step
from boardkit.engine.words import titled
from boardkit.games.draws import Draws
from boardkit.lessons.activities.fill_in import Blank, BoxFor, FillIn
from boardkit.lessons.activities.question import Question
from boardkit.lessons.fan import fan
from boardkit.odds.chance import Chance, percent
from boardkit.odds.tree import Tree, grow_to_fit, unsimplified

DEEPEST, MOST_PATHS, LARGEST_TOTAL = 8, 36, 10**6


def result_of(step: Step) -> str:
    return titled(", ".join(map(str, step.dice)))


def _first_state(start: object) -> State:
    state = start.start() if isinstance(start, Draws) else start
    if not isinstance(state, State) or not state.needs_roll:
        raise BoardkitError("A tree starts from a Draws, or from a state that waits for a roll.")
    require_known(state.rules.die)
    return state


@dataclass(frozen=True, eq=False, repr=False)
class TreeGrower(FillIn):
    """Rolls from `start` that get the same `label(step)` share a branch.

    `ending(state)` names the result at the end of a path, and equal results are added up. `depth`
    is the most stages. `prompt`, `id`, `paper` and `labels` are as for `Question`.

    `start` is a state or a `Draws`.

    >>> import boardkit as bk
    >>> from boardkit.lessons import TreeGrower
    >>> step = TreeGrower("Toss two coins.", bk.Coin().times(2).start())
    """

    start: State | Draws
    label: Callable[[Step], object] = result_of
    ending: Callable[[Any], str] | None = None
    depth: int = field(default=3, kw_only=True)

    heading = "Fill in the tree"

    def __post_init__(self) -> None:
        self.settle(start=_first_state(self.start))
        super().__post_init__()
        self.settle(depth=max(1, min(self.depth, DEEPEST)))

    def basis(self) -> object:
        return self.start

    def shown_with(self) -> object:
        return self.start

    @cached_property
    def root(self) -> Tree:
        return grow_to_fit(_first_state(self.start), self.label, self.depth, MOST_PATHS)

    def make_blanks(self) -> dict[str, Blank]:
        forks = (self.root, *self.root.levels())
        branches = {it.name: self._branch_blank(it, fork) for fork in forks for it in fork.branches}
        leaves = self.root.leaves() if self._asks_for_paths() else ()
        return branches | {_whole(leaf): self._path_blank(leaf) for leaf in leaves}

    def _asks_for_paths(self) -> bool:
        return True

    def _branch_blank(self, branch: Tree, fork: Tree) -> Blank:
        whole = "That is for the whole path. Give the probability of this step only."
        slips, hint = {branch.overall: whole}, self._hint(fork)
        question = Question(branch.name, branch.chance, slips=slips, hint=hint)
        return Blank(question, self._written(branch.chance, len(fork.path)))

    def _path_blank(self, leaf: Tree) -> Blank:
        slips = {
            sum(leaf.factors): "That adds the branches. Along a path, multiply.",
            leaf.chance: "That is its last branch alone. Multiply all along the path.",
        }
        question = Question(leaf.name, leaf.overall, slips=slips, hint="Multiply along the path.")
        return Blank(question, self._written(leaf.overall, None))

    def _hint(self, fork: Tree) -> str:
        if fork.states[0].next_device().runs_out and fork.path:
            return "What is left in the bag by now, and how many is that in all?"
        return "How many outcomes make this happen? How many outcomes are there in all?"

    def _written(self, chance: Chance, stage: int | None) -> str:
        """The chance of a branch at this stage, or else of a whole path."""
        return unsimplified(chance)

    def _how(self) -> str:
        return "Write the probability on each branch. The last boxes are for whole paths."

    def diagram(self, box: BoxFor) -> str:
        return f'<p class="bk-how">{escape(self._how())}</p>' + fan(
            self.root,
            on_line=lambda branch: box(branch.name),
            at_tip=lambda branch: escape("".join(branch.path[-1:])),
            at_end=(lambda leaf: box(_whole(leaf))) if self._asks_for_paths() else None,
        )

    def sums(self) -> list[tuple[str, str]]:
        parts: dict[str, list[Chance]] = defaultdict(list)
        for leaf in self.root.leaves() if self.ending else ():
            parts[" or ".join(sorted(set(map(self._ending, leaf.states))))].append(leaf.overall)
        return [(name, _added(chances)) for name, chances in parts.items()]

    def _ending(self, state: State) -> str:
        return str(self.ending(state)) if self.ending and state.is_over else "Still open"

    def key(self) -> str:
        def working(leaf: Tree) -> str:
            product = " \u00d7 ".join(self._written(it, n) for n, it in enumerate(leaf.factors))
            whole = self._written(leaf.overall, None)
            return f"{product} = {whole}" if leaf.factors[1:] else product

        paths = " ".join(f"{leaf.name}: {working(leaf)}." for leaf in self.root.leaves())
        return f"{paths} {self.conclusion()}".strip()

    def conclusion(self) -> str:
        return " ".join(f"{name}: {total}." for name, total in self.sums())


def _whole(leaf: Tree) -> str:
    return f"The path {leaf.name}"


def _added(chances: list[Chance]) -> str:
    total = sum(chances, Chance(0))
    return f"{' + '.join(map(unsimplified, chances))}, or about {percent(total)}"


@dataclass(frozen=True, eq=False, repr=False)
class FrequencyTree(FillIn):
    """How many of `total` trials from `start` are expected to go each way.

    `label(step)` names a branch, and `depth` is the most stages. `prompt`, `id`, `paper` and
    `labels` are as for `Question`.

    `start` is a state or a `Draws`.

    >>> import boardkit as bk
    >>> from boardkit.lessons import FrequencyTree
    >>> two = bk.Die().times(2)
    >>> step = FrequencyTree("Share out 36 tries.", two.start(), total=36)
    """

    start: State | Draws
    _: KW_ONLY
    total: int
    label: Callable[[Step], object] = result_of
    depth: int = 2
    root: Tree = field(init=False)

    heading = "Fill in the tree"

    def __post_init__(self) -> None:
        whole_number(self.total, "total", 1, LARGEST_TOTAL)
        depth = whole_number(self.depth, "depth", 1, DEEPEST)
        self.settle(root=grow_to_fit(_first_state(self.start), self.label, depth, MOST_PATHS))
        for leaf in self.root.leaves():
            if (leaf.overall * self.total).denominator > 1:
                raise BoardkitError(
                    f"{unsimplified(leaf.overall)} of {self.total:,} is not a whole number. "
                    f"Give a total that is a multiple of {leaf.overall.denominator}."
                )
        super().__post_init__()

    def make_blanks(self) -> dict[str, Blank]:
        return {branch.name: self._blank(branch) for branch in self.root.levels()}

    def _blank(self, branch: Tree) -> Blank:
        count, share = int(branch.overall * self.total), branch.chance
        slips = {share * self.total: "That is a share of them all. Only some reach this fork."}
        hint = "Take this branch's share of the number just before it."
        return Blank(Question(branch.name, count, unit="times", slips=slips, hint=hint), str(count))

    def diagram(self, box: BoxFor) -> str:
        def number(branch: Tree) -> str:
            return box(branch.name) if branch.path else f"<b>{self.total:,}</b>"

        return fan(
            self.root,
            on_line=lambda branch: f"<i>{escape(branch.label)}</i>",
            at_tip=lambda branch: f'<span class="bk-oval">{number(branch)}</span>',
        )
