"""The card on which a probability tree is grown, one branch at a time."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

from boardkit.lessons.cards.card import Card
from boardkit.lessons.printing import paper
from boardkit.lessons.records import TreeGrowerRecord
from boardkit.widgets.ui import UI

if TYPE_CHECKING:
    from boardkit.lessons.activities.tree_grower import Branch, TreeGrower  # noqa: F401


class TreeGrowerCard(Card["TreeGrower", TreeGrowerRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self._root = self.activity.tree()
        self._root.grow_like(self.record.grown, self.activity.label)
        self._tree, self._totals = ui.box("bk-tree"), ui.html("bk-scroll")
        self._update()
        not_yet = f"Grow the tree until it is {self.activity.depth} rolls deep."
        return [self._tree, self._totals, *self._way_on(self._is_grown, not_yet)]

    def _is_grown(self) -> bool:
        return self.activity.is_grown(self._root)

    def _grow(self, branch: Branch) -> None:
        if branch.can_grow:
            branch.grow(self.activity.label)
            self._update()
            self._ui.browser.announce(" ".join(f"{t.name}: {t.chance}." for t in branch.twigs))

    def _update(self) -> None:
        self.record.grown, self.record.sums = self._root.shape(), self.activity.sums(self._root)
        self._ui.refill(self._tree, lambda: [self._widget(self._root)])
        self._totals.value = paper.table(("Result", "Chance so far (exact)"), self.record.sums)

    def _widget(self, branch: Branch) -> Any:
        ui = self._ui
        row = [ui.html(value=_branch_html(branch))]
        if branch.can_grow and len(branch.factors) < self.activity.deepest:
            row.append(ui.button("Grow", partial(self._grow, branch), "bk-primary bk-quiet"))
        twigs = ui.box("bk-twigs", *map(self._widget, branch.twigs))
        return ui.box("bk-branch", ui.box("bk-row bk-node", *row), twigs)


def _branch_html(branch: Branch) -> str:
    if not branch.factors:
        return "<b>Start</b>"
    text = f'<span class="bk-factor">{branch.factors[-1]}</span> <b>{escape(branch.name)}</b>'
    if branch.twigs or len(branch.factors) == 1:
        return text
    product = " \u00d7 ".join(map(str, branch.factors))
    return f"{text}<small>This path: {product} = {branch.chance}</small>"
