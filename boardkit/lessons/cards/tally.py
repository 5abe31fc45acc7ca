"""The card for real rolls, tosses, spins or draws."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from boardkit.drawing.devices import is_die, result_look
from boardkit.drawing.svg import icon
from boardkit.engine.dice import Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, listed, shown, titled
from boardkit.lessons.cards.card import Card
from boardkit.lessons.limits import MOST_COMPUTER_ROLLS, MOST_OWN_ROLLS
from boardkit.lessons.printing import paper
from boardkit.lessons.records import DiceTallyRecord
from boardkit.lessons.sheets.real_rolls import rolls_in_text
from boardkit.session.messages import FetchRolls
from boardkit.widgets.pictures import faces_chart_html
from boardkit.widgets.ui import UI, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.tally import DiceTally  # noqa: F401

MOST_BUTTONS, MOST_PICTURES = 20, 30

_rng = random.SystemRandom()  # It has no state, which a page could seed or a snapshot repeat.


class DiceTallyCard(Card["DiceTally", DiceTallyRecord]):
    def _opening(self) -> str:
        return f"{self.activity.prompt} {self.activity.reminder}".strip()

    def _build(self, ui: UI) -> Iterable[Any]:
        self._die = self.activity.die
        self.record.labels = self.activity.stored_labels
        self._so_far, self._charts = ui.html(), ui.html()
        self._more = self._build_more(ui)
        wanted, use = self._counted(self.activity.rolls), self._die.words.use
        not_yet = f"Enter {wanted}, and then let the computer {use} some more."
        *feedback, onward = self._way_on(not_yet)
        self._update()
        return [*self._build_mine(ui), self._so_far, self._more, *feedback, self._charts, onward]

    def _build_mine(self, ui: UI) -> Iterable[Any]:
        die, (device, use, uses, _) = self._die, self._die.words
        if self.activity.needs_picture:
            yield ui.html(value=paper.device_picture(die, printed=False))
        if len(die.faces) <= MOST_BUTTONS:
            yield ui.html("bk-note", "<p>Tap what you got:</p>")
            yield ui.box("bk-row bk-taps", *(self._build_tap(ui, face) for face in die.faces))
        yield ui.entry(f"Your {uses}", self._example(), "Add", partial(self._typed, True))
        for_me = f"No {device}? {titled(use)} {'one ' * (device == 'die')}for me"
        yield ui.box(
            "bk-row",
            ui.button(for_me, lambda: self._add([die.roll(_rng)]), "bk-quiet"),
            ui.button("Take back the last", lambda: self._keep(self.record.mine[:-1]), "bk-quiet"),
        )

    def _build_tap(self, ui: UI, face: Face) -> Any:
        """A button holds only text, so the result's picture lies over it."""
        picture = f'<span aria-hidden="true">{icon(result_look(self._die, face))}</span>'
        button = ui.button(str(face), partial(self._add, [face]))
        kind = "bk-tap bk-numbered" if is_die(self._die) else "bk-tap"
        return ui.box(kind, button, ui.html(value=picture))

    def _build_more(self, ui: UI) -> Any:
        _, use, uses, _ = self._die.words
        if ui.host.visit.is_in_class:
            classmates = ui.button(f"Get the class's {uses}", self._fetch, "bk-onward")
        else:
            theirs = partial(self._typed, False)
            classmates = ui.entry(f"Classmates' {uses}", "type or paste", "Add theirs", theirs)
        batches = (
            ui.button(f"{titled(use)} {n:,} more", partial(self._roll, n)) for n in (100, 6_000)
        )
        return ui.box("bk-column", classmates, ui.box("bk-row", *batches))

    def _example(self) -> str:
        faces = self._die.faces
        some = [str(faces[n % len(faces)]) for n in (0, -1, 1, 2)]
        return f"e.g. {(', ' if isinstance(faces[0], str) else ' ').join(some)}"

    def _counted(self, count: int) -> str:
        return counted(count, self._die.words.use, self._die.words.uses)

    def _places(self, faces: Iterable[Face]) -> list[int]:
        return [self._die.labels.index(face) + 1 for face in faces]

    def _typed(self, is_mine: bool, text: str) -> str:
        faces, bad = rolls_in_text(text, self._die)
        if is_mine:
            self._add(faces)
        else:
            self.record.others.update(self._places(faces))
            self._update()
        self.say(f"Added {self._counted(len(faces))}.{self._complaint(bad) if bad else ''}")
        return " ".join(bad)

    def _complaint(self, bad: list[str]) -> str:
        faces, (device, use, *_) = self._die.faces, self._die.words
        advice = "Can you fix that?"
        if isinstance(faces[0], str):
            advice = f"Write {listed(faces, 'or')} for each {use}, with commas between."
        elif max(faces) > 9:
            advice = f"Check it, and leave a space after each {use}."
        return f" Not a {use} of this {device}: {listed(map(shown, bad[:8]))}. {advice}"

    def _fetch(self) -> None:
        steps = self.activity.lesson.activities if self.activity.lesson else [self.activity]
        tallies: list[Any] = [it for it in steps if it.record_type is DiceTallyRecord]
        labels = [it.blank_record.stored() | {"labels": it.stored_labels} for it in tallies]
        self._ui.ask(FetchRolls(labels, tallies.index(self.activity)), self._fetched)

    def _fetched(self, places: dict[int, int]) -> None:
        self._ui.autosave.touch()
        known = range(1, len(self._die.labels) + 1)
        self.record.others = +Counter({n: places.get(n, 0) for n in known})
        self.say(f"The others have {self._counted(self.record.others.total())} so far.")
        self._update()

    def _add(self, faces: list[Face]) -> None:
        self._keep(self.record.mine + self._places(faces))

    def _keep(self, mine: list[int]) -> None:
        if len(mine) > MOST_OWN_ROLLS:
            raise BoardkitError(f"You can enter up to {self._counted(MOST_OWN_ROLLS)} of your own.")
        self.record.mine = mine
        self._update()

    def _roll(self, count: int) -> None:
        computer, used = self.record.computer, self._die.words.used
        if len(self.record.mine) >= self.activity.rolls and computer.total() < MOST_COMPUTER_ROLLS:
            computer.update(self._places(self._die.roll(_rng) for _ in range(count)))
            done = "drawn" if used == "drew" else used
            self.say(f"The computer has {done} {computer.total():,} times.")
            self._update()

    def _update(self) -> None:
        die, mine, wanted = self._die, self.record.mine, self.activity.rolls
        latest = paper.dice_pictures([die.labels[n - 1] for n in mine[-MOST_PICTURES:]], die)
        self._so_far.value = f"<p>{len(mine):,} of {wanted} {latest}</p>"
        show(self._more, len(mine) >= wanted)
        tallies = self.record.tallies().items() if len(mine) >= wanted else ()
        charts = "".join(faces_chart_html(it, die, who) for who, it in tallies)
        self._charts.value = charts and f'<div class="bk-charts">{charts}</div>'
