"""The card for real rolls."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, listed, shown
from boardkit.lessons.cards.card import Card
from boardkit.lessons.limits import (
    MOST_COMPUTER_ROLLS,
    MOST_OWN_ROLLS,
)
from boardkit.lessons.printing import paper
from boardkit.lessons.real_rolls import rolls_in_text
from boardkit.lessons.records import DiceTallyRecord
from boardkit.session.messages import FetchRolls
from boardkit.widgets.pictures import faces_chart_html
from boardkit.widgets.ui import UI, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.tally import DiceTally  # noqa: F401

_rng = random.SystemRandom()  # It has no state, which a page could seed or a snapshot repeat.


class DiceTallyCard(Card["DiceTally", DiceTallyRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self._faces = len(self.activity.die.weights)
        self._so_far, self._charts = ui.html(), ui.html()
        if ui.host.visit.nickname:
            fetch = partial(ui.ask, FetchRolls(), self._fetched)
            classmates = ui.button("Fetch the class's rolls", fetch, "bk-onward")
        else:
            theirs = partial(self._typed, False)
            classmates = ui.entry("Classmates' rolls", "type or paste", "Add theirs", theirs)
        batches = (ui.button(f"Roll {n:,} more", partial(self._roll, n)) for n in (100, 6_000))
        self._more = ui.box("bk-column", classmates, ui.box("bk-row", *batches))
        extras = ui.box(
            "bk-row",
            ui.button("No die? Roll one for me", self._roll_mine, "bk-quiet"),
            ui.button("Take back the last", lambda: self._keep(self.record.mine[:-1]), "bk-quiet"),
        )
        not_yet = f"Enter {self.activity.rolls} rolls, and then let the computer roll some more."
        *feedback, onward = self._way_on(lambda: self.record.computer, not_yet)
        entry = ui.entry("Your rolls", "e.g. 3 6 1 4", "Add", partial(self._typed, True))
        self._update()
        return [entry, extras, self._so_far, self._more, *feedback, self._charts, onward]

    def _typed(self, is_mine: bool, text: str) -> str:
        rolls, bad = rolls_in_text(text, self._faces)
        if is_mine:
            self._keep(self.record.mine + rolls)
        else:
            self.record.others.update(rolls)
            self._update()
        left = f" Not a roll of this die: {listed(map(shown, bad[:8]))}. Can you fix that?"
        self._say(f"Added {counted(len(rolls), 'roll')}.{left * bool(bad)}")
        return " ".join(bad)

    def _fetched(self, faces: dict[int, int]) -> None:
        self._ui.autosave.touch()
        self.record.others = +Counter(faces)
        self._say(f"The others have {counted(self.record.others.total(), 'roll')} so far.")
        self._update()

    def _roll_mine(self) -> None:
        self._keep([*self.record.mine, self.activity.die.roll(_rng)])

    def _keep(self, mine: list[int]) -> None:
        if len(mine) > MOST_OWN_ROLLS:
            raise BoardkitError(f"You can enter up to {MOST_OWN_ROLLS:,} rolls of your own.")
        self.record.mine = mine
        self._update()

    def _roll(self, count: int) -> None:
        computer = self.record.computer
        if len(self.record.mine) >= self.activity.rolls and computer.total() < MOST_COMPUTER_ROLLS:
            computer.update(self.activity.die.roll(_rng) for _ in range(count))
            self._say(f"The computer has rolled {computer.total():,} times.")
            self._update()

    def _update(self) -> None:
        mine, wanted = self.record.mine, self.activity.rolls
        self._so_far.value = f"<p>{len(mine):,} of {wanted} {paper.dice_pictures(mine[-30:])}</p>"
        show(self._more, len(mine) >= wanted)
        tallies = self.record.tallies().items() if len(mine) >= wanted else ()
        charts = "".join(faces_chart_html(tally, self._faces, name) for name, tally in tallies)
        self._charts.value = charts and f'<div class="bk-charts">{charts}</div>'
