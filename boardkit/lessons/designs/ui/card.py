"""The card on which a pupil designs a game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from boardkit.lessons.cards.card import Card
from boardkit.lessons.designs.ui.studio import StudioView
from boardkit.lessons.records import StudioRecord
from boardkit.widgets.ui import UI

if TYPE_CHECKING:
    from boardkit.lessons.activities.studio import Studio  # noqa: F401


class StudioCard(Card["Studio", StudioRecord]):
    opens_files = True  # in place of the pupil's game

    def _build(self, ui: UI) -> Iterable[Any]:
        work_first = self.activity.work_first
        return StudioView(ui, self.record, self._changed, work_first, self.opens_files).parts

    def _changed(self) -> None:
        if self.activity.assess(self.record) != self.assessment:
            self._assess()
