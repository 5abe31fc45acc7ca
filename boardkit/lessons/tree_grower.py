"""A probability tree that the pupil grows, one branch at a time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.dice import require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.step import Step, roll_step
from boardkit.lessons.activity import Activity, Note, Record
from boardkit.lessons.printing import paper
from boardkit.widgets.ui import UI

DEEPEST = 8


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


class TreeGrower(Activity):
    """Rolls from `start` that get the same `label(step)` share a branch.

    `ending(state)` names the result at the end of a branch, and equal results are added up.
    """

    heading = "Grow the tree"

    def __init__(
        self,
        prompt: str,
        start: State,
        label: Callable[[Step], str],
        ending: Callable[[Any], str],
        *,
        depth: int = 3,
        paper: str | None = None,
    ) -> None:
        require_known(start.rules.die)
        if not start.needs_roll:
            raise BoardkitError("A tree starts from a state that waits for a roll.")
        super().__init__(prompt, paper)
        self._start, self._label, self._ending = start, label, ending
        self._depth = min(depth, DEEPEST)
        self._root = Branch({start: Fraction(1)})

    def _build(self, ui: UI) -> Iterable[Any]:
        self._tree, self._totals = ui.box("bk-tree"), ui.html("bk-scroll")
        self._update()
        not_yet = f"Grow the tree until it is {self._depth} rolls deep."
        return [self._tree, self._totals, *self._way_on(self._is_grown, not_yet)]

    def _is_grown(self) -> bool:
        leaves = list(self._root.leaves())
        is_deep = any(len(leaf.factors) >= self._depth for leaf in leaves)
        return is_deep or not any(leaf.can_grow for leaf in leaves)

    def _grow(self, branch: Branch) -> None:
        if branch.can_grow:
            branch.grow(self._label)
            self._update()
            self._ui.browser.announce(" ".join(f"{t.name}: {t.chance}." for t in branch.twigs))

    def _update(self) -> None:
        self._ui.refill(self._tree, lambda: [self._widget(self._root)])
        self._totals.value = paper.table(
            ("Result", "Chance so far (exact)"), self._sums(self._root)
        )

    def _widget(self, branch: Branch) -> Any:
        ui = self._ui
        row = [ui.html(value=self._branch_html(branch))]
        if branch.can_grow and len(branch.factors) < DEEPEST:
            row.append(ui.button("Grow", partial(self._grow, branch), "bk-primary bk-quiet"))
        twigs = ui.box("bk-twigs", *map(self._widget, branch.twigs))
        return ui.box("bk-branch", ui.box("bk-row bk-node", *row), twigs)

    def _branch_html(self, branch: Branch) -> str:
        if not branch.factors:
            return "<b>Start</b>"
        text = f'<span class="bk-factor">{branch.factors[-1]}</span> <b>{escape(branch.name)}</b>'
        if branch.twigs or len(branch.factors) == 1:
            return text
        product = " \u00d7 ".join(map(str, branch.factors))
        return f"{text}<small>This path: {product} = {branch.chance}</small>"

    def _sums(self, root: Branch) -> list[tuple[str, str]]:
        parts: dict[str, list[Fraction]] = defaultdict(list)
        for leaf in root.leaves():
            names = {self._ending(s) if s.is_over else "Still open" for s in leaf.states}
            parts[" or ".join(sorted(names))].append(leaf.chance)
        return [
            (name, f"{' + '.join(map(str, chances))} = {float(sum(chances)):.1%}")
            for name, chances in parts.items()
        ]

    def _notes(self) -> Iterable[Note]:
        return self._sums(self._root)

    def _record(self) -> Record:
        return {"grown": self._root.shape()}

    def _restore(self, record: Record) -> None:
        self._root.grow_like(record["grown"], self._label)
        self._update()

    def _whole_tree(self) -> Branch:
        root = Branch({self._start: Fraction(1)})
        for _ in range(self._depth):
            for leaf in [leaf for leaf in root.leaves() if leaf.can_grow]:
                leaf.grow(self._label)
        return root

    def _on_paper(self) -> str:
        def blank(branch: Branch) -> str:
            return "".join(
                f'<li><span class="blank"></span> {escape(twig.name)}<ul>{blank(twig)}</ul></li>'
                for twig in branch.twigs
            )

        return f'<ul class="tree">{blank(self._whole_tree())}</ul>'

    def _key(self) -> str:
        return " ".join(f"{name}: {sum_}." for name, sum_ in self._sums(self._whole_tree()))
