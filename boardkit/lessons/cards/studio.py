"""The card on which a pupil designs a game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from boardkit.lessons.cards.card import Card
from boardkit.lessons.records import StudioRecord
from boardkit.widgets.ui import UI

if TYPE_CHECKING:
    from boardkit.lessons.activities.studio import Studio  # noqa: F401


class StudioCard(Card["Studio", StudioRecord]):
    opens_files = True  # in place of the pupil's game

    def _build(self, ui: UI) -> Iterable[Any]:
        from boardkit.lessons.designs.ui.studio import StudioView  # Other lessons start sooner.

        view = StudioView(ui, self.activity, self.record, self._changed, self.opens_files)
        return view.parts

    def _changed(self) -> None:
        if self.activity.assess(self.record) != self.assessment:
            self._assess()
