"""Where the teacher reads her pupils' games, lets them into the fair, and opens it."""

from contextlib import suppress
from html import escape
from typing import NamedTuple

from boardkit.book.naming import in_order
from boardkit.book.requests import LetIn, TakeOut
from boardkit.book.rows import Pupil
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted
from boardkit.lessons import Studio
from boardkit.lessons.designs.design import Design, read_design
from boardkit.lessons.designs.fair import entry_for, turnout, why_not
from boardkit.lessons.designs.work import game_of
from boardkit.session.messages import FairGame, OpenFair
from boardkit.teacher.shown import Shown, View
from boardkit.widgets.browser import style_tags
from boardkit.widgets.ui import UI, mark, show

ABOUT = (
    "<p class='bk-note'>Keep this tab off the projector. Pupils see a game only once you have let "
    "it in, just as it is here. If it is changed, the change waits for you.</p>"
)
NO_FAIR = "<p>The game room needs a live class, and a lesson in which pupils design a game.</p>"


def can_have_a_fair(shown: Shown) -> bool:
    return bool(shown.live and shown.work.all(Studio))


class Entry(NamedTuple):
    pupil: Pupil
    design: Design  # their latest
    let_in: FairGame | None

    @property
    def is_waiting(self) -> bool:
        is_new = not self.let_in or read_design(self.let_in.design) != self.design
        return is_new and not why_not(self.design)


def entries_in(shown: Shown) -> list[Entry]:
    row = {it.id: it.joined_to or it.id for it in shown.record.pupils}
    let_in = {row[it.pupil]: it for it in shown.record.fair if it.is_in}
    # One whose work has since been moved or set aside must still be there to take out.
    designs = {pupil: read_design(it.design) for pupil, it in let_in.items()}
    for step in shown.work.all(Studio):
        for pupil, placed in shown.work.placed_at(step):
            if (record := placed.record).versions:
                with suppress(BoardkitError):  # One odd record must not keep the rest out.
                    designs[pupil] = Design(record.name, game_of(record.versions[-1]))
    pupils = sorted(shown.record.rows, key=lambda it: in_order(it.called))
    return [Entry(it, designs[it.id], let_in.get(it.id)) for it in pupils if it.id in designs]


class FairView(View):
    def __init__(self, ui: UI) -> None:
        self._ui, self._cards = ui, dict[str, _Card]()
        self.widget = ui.box("bk-column bk-fair-desk")

    def open(self) -> None:
        self._order: list[str] = []
        if not self.widget.children:  # Few lessons have a fair, so the others do without all this.
            self._build(self._ui)

    def _build(self, ui: UI) -> None:
        self._switch = ui.button("", self._open_or_close, "bk-once")
        self._all = ui.button("Let them all in", lambda: self.let_in(*self._entries))
        self._count, self._grid = ui.html(), ui.box("bk-booths")
        self.widget.children = (
            ui.html("bk-hidden", style_tags("fair", package="boardkit.lessons")),
            ui.box("bk-row", self._switch, self._all, self._count),
            ui.html(value=ABOUT),
            self._grid,
        )

    def update(self, shown: Shown) -> None:
        self._where, is_possible = (shown.work.class_id, shown.work.lesson), can_have_a_fair(shown)
        self._entries = entries = entries_in(shown) if is_possible else []
        is_open = self._ui.host.news.fair
        self._switch.description = "Close the game room" if is_open else "Open the game room"
        mark(self._switch, "bk-primary", not is_open)
        self._switch.disabled = not is_possible
        self._all.disabled = not any(it.is_waiting for it in entries)
        self._count.value = _count(entries, shown.record.about.size) if is_possible else NO_FAIR
        for it in entries:
            if it.pupil.id not in self._cards:
                self._cards[it.pupil.id] = _Card(self._ui, self, it)
            self._cards[it.pupil.id].update(it)
        # A newcomer goes last, so that no card moves from under her finger.
        here = [it.pupil.id for it in entries]
        self._order = [it for it in dict.fromkeys([*self._order, *here]) if it in here]
        self._grid.children = [self._cards[it].widget for it in self._order]

    def _open_or_close(self) -> None:
        self._ui.ask(OpenFair(not self._ui.host.news.fair))

    def let_in(self, *entries: Entry) -> None:
        designs = {it.pupil.id: entry_for(it.design) for it in entries if it.is_waiting}
        self._ui.ask(LetIn(*self._where, designs))

    def take_out(self, entry: Entry) -> None:
        self._ui.ask(TakeOut(*self._where, entry.pupil.id))


def _count(entries: list[Entry], size: int) -> str:
    inside, waiting = sum(bool(it.let_in) for it in entries), sum(it.is_waiting for it in entries)
    rest = f" · {counted(size - len(entries), 'pupil')} with no game yet" * (size > len(entries))
    return f"<p><b>{counted(inside, 'game')} in the game room</b> · {waiting} waiting{rest}</p>"


class _Card:
    def __init__(self, ui: UI, view: FairView, entry: Entry) -> None:
        self._entry = entry
        self._picture, self._words = ui.html("bk-booth-picture"), ui.html("bk-booth-words")
        self._status, self._rules = ui.html("bk-booth-status"), ui.html()
        self._in = ui.button("", lambda: view.let_in(self._entry), "bk-primary")
        self._out = ui.button("Take it out", lambda: view.take_out(self._entry))
        buttons = ui.box("bk-row bk-fill", self._in, self._out)
        parts = (self._picture, self._words, self._status, buttons, self._rules)
        self.widget = ui.box("bk-card bk-booth", *parts)

    def update(self, entry: Entry) -> None:
        from boardkit.lessons.designs.poster import picture, rules_list  # Her page starts sooner.

        before, is_new = self._entry, not self._rules.value
        if entry == before and not is_new:
            return
        self._entry, design = entry, entry.design
        if is_new or before.design.game != design.game:
            self._picture.value, self._rules.value = picture(design.game), rules_list(design.game)
        self._words.value = (
            f'<h2>{escape(design.title)}</h2><p class="bk-note">{escape(entry.pupil.called)}</p>'
        )
        self._status.value = f"<p>{escape(_status(entry))}</p>"
        self._in.description = "Let the change in" if entry.let_in else "Let it in"
        show(self._in, entry.is_waiting)
        show(self._out, entry.let_in)
        mark(self.widget, "bk-let-in", bool(entry.let_in) and not entry.is_waiting)


def _status(entry: Entry) -> str:
    fault = why_not(entry.design)
    if not (inside := entry.let_in):
        return f"It cannot come in. {fault}" if fault else "It is waiting for you."
    if not (entry.is_waiting or fault):
        return f"✓ It is in the game room, with {turnout(inside)}."
    change = f"This change cannot come in. {fault}" if fault else "This change is waiting for you."
    return f"{change} “{read_design(inside.design).title}” is in the game room as it was."
