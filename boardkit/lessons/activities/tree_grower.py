"""A probability tree that the pupil grows, one branch at a time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from html import escape
from typing import Any

from boardkit.engine.dice import require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.step import Step, roll_step
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.records import TreeGrowerRecord


@dataclass
class Branch:
    """The states that a path of labels can end in, each with the chance of getting there."""

    states: dict[State, Fraction]
    name: str = "Start"
    factors: tuple[Fraction, ...] = ()
    twigs: list[Branch] = field(default_factory=list)

    @property
    def chance(self) -> Fraction:
        return sum(self.states.values(), Fraction())

    @property
    def can_grow(self) -> bool:
        return not self.twigs and all(state.needs_roll for state in self.states)

    def grow(self, label: Callable[[Step], str]) -> None:
        reached: dict[str, dict[State, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
        for state, so_far in self.states.items():
            for dice, chance in state.chances().items():
                step = roll_step(state, dice)
                reached[str(label(step))][_played_on(step.after)] += so_far * chance
        twigs = (Branch(dict(states), name) for name, states in reached.items())
        self.twigs = sorted(twigs, key=lambda twig: twig.can_grow)  # endings first
        for twig in self.twigs:
            twig.factors = (*self.factors, twig.chance / self.chance)

    def shape(self) -> dict[str, Any]:
        return {twig.name: twig.shape() for twig in self.twigs}

    def grow_like(self, shape: dict[str, Any], label: Callable[[Step], str]) -> None:
        if shape and self.can_grow:
            self.grow(label)
            for twig in self.twigs:
                twig.grow_like(shape.get(twig.name, {}), label)

    def leaves(self) -> Iterator[Branch]:
        for twig in self.twigs:
            yield from twig.leaves()
        if not self.twigs:
            yield self


def _played_on(state: State) -> State:
    """A forced move is no fork in the tree."""
    while len(state.moves()) == 1:
        state = state.play(state.moves()[0])
    return state


@dataclass(frozen=True, eq=False, repr=False)
class TreeGrower(Activity[TreeGrowerRecord]):
    """Rolls from `start` that get the same `label(step)` share a branch.

    `ending(state)` names the result at the end of a branch, and equal results are added up.
    """

    start: State
    label: Callable[[Step], str]
    ending: Callable[[Any], str]
    depth: int = field(default=3, kw_only=True)

    heading = "Grow the tree"
    record_type = TreeGrowerRecord
    deepest = 8

    def __post_init__(self) -> None:
        require_known(self.start.rules.die)
        if not self.start.needs_roll:
            raise BoardkitError("A tree starts from a state that waits for a roll.")
        super().__post_init__()
        self.settle(depth=min(self.depth, self.deepest))

    def basis(self) -> object:
        return self.start

    def tree(self, depth: int = 0) -> Branch:
        root = Branch({self.start: Fraction(1)})
        for _ in range(depth):
            for leaf in [leaf for leaf in root.leaves() if leaf.can_grow]:
                leaf.grow(self.label)
        return root

    def is_grown(self, root: Branch) -> bool:
        leaves = list(root.leaves())
        is_deep = any(len(leaf.factors) >= self.depth for leaf in leaves)
        return is_deep or not any(leaf.can_grow for leaf in leaves)

    def sums(self, root: Branch) -> list[tuple[str, str]]:
        parts: dict[str, list[Fraction]] = defaultdict(list)
        for leaf in root.leaves():
            names = {self.ending(s) if s.is_over else "Still open" for s in leaf.states}
            parts[" or ".join(sorted(names))].append(leaf.chance)
        return [
            (name, f"{' + '.join(map(str, chances))} = {float(sum(chances)):.1%}")
            for name, chances in parts.items()
        ]

    def key(self) -> str:
        return " ".join(f"{name}: {total}." for name, total in self.sums(self.tree(self.depth)))

    def on_paper(self) -> str:
        def blank(branch: Branch) -> str:
            return "".join(
                f'<li><span class="blank"></span> {escape(twig.name)}<ul>{blank(twig)}</ul></li>'
                for twig in branch.twigs
            )

        return f'<ul class="tree">{blank(self.tree(self.depth))}</ul>'
