"""One set: what it is for, and its items in order."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape

from boardkit.engine.words import titled
from boardkit.lessons.sets import parts
from boardkit.lessons.sets.parts import Drill
from boardkit.session.clock import Action
from boardkit.teacher.making import drafts as screens
from boardkit.teacher.making.drafts import Drafts
from boardkit.teacher.making.item_list import ItemList
from boardkit.teacher.making.rewording import within
from boardkit.widgets.ui import UI, mark_chosen, show

ABOUT = {
    parts.LESSON: "Pupils go step by step, with a reply to every answer.",
    parts.STARTER: "A few questions to begin with, each with a reply.",
    parts.QUIZ: "Pupils can change their answers, and see what is right only once they finish.",
    parts.HOMEWORK: "To do alone, with replies, experiments and worked steps.",
}
A_COPY = (
    "<p>This is a copy of a lesson. A step may speak of the one before it, so after you move or "
    "remove any, press <b>Try it as a pupil</b>.</p>"
)
COPY_AS_A_QUIZ = "<p>Its games, predictions and experiments stay, and have no marks.</p>"
A_NEW_SET = (
    "<p class='bk-changed'>This is now a new set, with its own link and marks. “{}” may already be "
    "with pupils, so it stays as it was, under <b>Your sets</b>.</p>"
)
ALREADY_OUT = (
    "<p class='bk-changed'>You have set this already. A change reaches pupils and their marks only "
    "when you press <b>Set it</b> again.</p>"
)
NUMBERS = [("The same for everyone", False), ("Their own for each pupil", True)]
SAME_KINDS = (
    "<p>Each pupil gets the kinds of practice question that you see, with other numbers.</p>"
)
OTHER_KINDS = (
    "<p>Each pupil gets other practice questions on these topics. To give them the kinds that you "
    "see, press <b>Swap all</b> first.</p>"
)


class Overview:
    def __init__(self, ui: UI, drafts: Drafts, go: Callable[[str], None], retitled: Action) -> None:
        self._drafts, self._go, self._retitled = drafts, go, retitled
        made = drafts.open
        self.title = ui.field("Title", made.title, self._titled, placeholder="e.g. Friday's quiz")
        self._purposes = ui.toggles(map(titled, parts.PURPOSES), self._choose_purpose)
        self._about, self._kinds = ui.html("bk-note"), ui.html("bk-note")
        self._branched, self._is_out = ui.html("bk-hidden"), ui.html(value=ALREADY_OUT)
        self._items = ItemList(ui, drafts, go, self._edit, self._update)
        self._numbers = ui.dropdown("Numbers", NUMBERS, made.own_numbers, self._numbers_chosen)
        self._onward = (
            ui.button("Try it as a pupil", partial(go, screens.PREVIEW)),
            ui.button("Set it", partial(go, screens.SHARING), "bk-primary"),
        )
        self.widget = ui.box(
            "bk-card bk-overview",
            self.title,
            ui.box("bk-tabs", *self._purposes.values()),
            self._branched,
            self._is_out,
            self._about,
            self._items.widget,
            self._numbers,
            self._kinds,
            ui.box("bk-column bk-foot", ui.alert, ui.box("bk-row bk-fill bk-last", *self._onward)),
        )
        self._items.update()

    def _titled(self, title: str) -> None:
        self._drafts.change(title=within(title, parts.LONGEST_TITLE, "A title"))
        self._retitled()

    def _choose_purpose(self, purpose: str) -> None:
        old, new = self._drafts.open, replace(self._drafts.open, purpose=purpose.lower())
        if old.id in self._drafts.given and old.is_quiz != new.is_quiz:
            self._drafts.branch(old, new)
            self.title.value = self._drafts.open.title
            self._branched.value = A_NEW_SET.format(escape(old.heading))
            show(self._branched, True)
            self._retitled()
        else:
            self._drafts.change(purpose=new.purpose)
        self._items.update()

    def _numbers_chosen(self) -> None:
        self._drafts.change(own_numbers=self._numbers.value)
        self._update()

    def _edit(self, place: int | None) -> None:
        self._drafts.edit(place)
        self._go(screens.OWN_TASK)

    def _update(self) -> None:
        made = self._drafts.open
        mark_chosen(self._purposes, titled(made.purpose))
        of_a_copy = COPY_AS_A_QUIZ * made.is_quiz + A_COPY if made.lessons else ""
        self._about.value = f"<p>{ABOUT[made.purpose]}</p>{of_a_copy}"
        drills = [it for it in made.items if isinstance(it, Drill)]
        self._kinds.value = SAME_KINDS if all(it.keeps_kinds for it in drills) else OTHER_KINDS
        show(self._is_out, made.id in self._drafts.given)
        show(self._numbers, drills)
        show(self._kinds, made.differs_by_pupil)
        for button in self._onward:
            button.disabled = not made.size
