"""The one form for a question of the teacher's own: what it is about, and each of its parts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from string import ascii_lowercase as LETTERS  # noqa: N812
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted
from boardkit.lessons.sets.asks import TreeAsk
from boardkit.lessons.sets.counting import count
from boardkit.lessons.sets.parts import MOST_PARTS, OwnQuestion, OwnTask, Task
from boardkit.lessons.sets.reading import read_item
from boardkit.lessons.sets.typed import WRITTEN, Typed
from boardkit.lessons.sets.writing import item_record
from boardkit.teacher.making import half_typed, part_kinds
from boardkit.teacher.making.drafts import OVERVIEW, Drafts
from boardkit.teacher.making.part_form import OLD_WORDS, PartForm
from boardkit.teacher.making.part_kinds import TYPED
from boardkit.teacher.making.question_draft import PartDraft
from boardkit.teacher.making.situation_form import Described, SituationForm
from boardkit.teacher.making.stem_form import StemForm
from boardkit.teacher.making.typed_panel import alert_html
from boardkit.widgets.confirm import Confirmation
from boardkit.widgets.ui import UI, show

SECONDS_BEFORE_COUNTING = 0.1  # so that the page is drawn first
UNUSED = (
    "<p class='bk-changed'>Pupils see this set-up only in a part that is worked out from it, "
    "such as a chance.</p>"
)


class TaskForm:
    """It shows `drafts.question`, and keeps every change there."""

    stem: StemForm

    def __init__(self, ui: UI, drafts: Drafts, go: Callable[[str], None]) -> None:
        self._ui, self._drafts, self._go, draft = ui, drafts, go, drafts.question
        self._draft = draft
        self._fault: BoardkitError | None = None  # in the situation, as she has it now
        self._situation = SituationForm(ui, draft.situation, self._described)
        self._stem, self._open = ui.box("bk-bare"), ui.box("bk-column")
        self._before, self._after = ui.box("bk-column bk-folded"), ui.box("bk-column bk-folded")
        self._about, self._added = ui.html("bk-alerts"), ui.html("bk-added")
        self._confirmation = Confirmation(ui)
        self._more = ui.button("", self._add_part, "bk-once")
        verb = "Add to the set" if draft.place is None else "Save the changes"
        last = ui.box(
            "bk-row bk-fill bk-last", self._more, ui.button(verb, self._add, "bk-primary")
        )
        about = (ui.html(value="<h2>What is it about?</h2>"), self._situation.widget, self._about)
        parts = (self._before, self._open, self._after, self._confirmation.widget)
        self.widget = ui.box(
            "bk-halves bk-question-form",
            ui.box("bk-card", *about, self._stem),
            ui.box("bk-card", *parts, ui.alert, last, self._added),
        )
        self._begin()
        half_typed.retype(self._situation.widget, draft.half_typed.get("situation", []))
        ui.keep(self)

    def close(self) -> None:
        self._ui.clock.cancel("count")

    def _begin(self) -> None:
        def stem() -> list[Any]:
            self.stem = StemForm(self._ui, self._draft)
            return [self.stem.widget]

        self._ui.refill(self._stem, stem)
        self._lay_out()

    # The situation

    def _described(self, situation: Described) -> None:
        draft = self._draft
        draft.is_changed = True
        try:
            if isinstance(situation, BoardkitError):
                raise situation
            if situation:
                part_kinds.checked(TreeAsk(situation))  # as it will be stored
        except BoardkitError as error:
            self._fault = error
            draft.half_typed["situation"] = half_typed.texts_in(self._situation.widget)
        else:
            self._fault = None
            draft.move_to(self._situation)
            self._part.follow()
            self.stem.show_warning()
        self._changed()

    # The parts

    def _lay_out(self) -> None:
        ui, draft = self._ui, self._draft

        def open_part() -> list[Any]:
            self._part = PartForm(ui, draft, self._part_changed)
            if not draft.parts[1:]:
                return [ui.html(value="<h2>What do you ask?</h2>"), self._part.widget]
            heading = ui.html(value=f"<h2>Part ({LETTERS[draft.opened]})</h2>")
            return [ui.box("bk-part", heading, self._tools(draft.opened)), self._part.widget]

        ui.refill(self._open, open_part)
        self._lines: dict[int, Any] = {}
        places = range(len(draft.parts))
        before, after = places[: draft.opened], places[draft.opened + 1 :]
        for box, some in ((self._before, before), (self._after, after)):
            ui.refill(box, partial(map, self._folded, some))
            show(box, some)
        self._more.description = f"Add part ({LETTERS[len(places)]})"
        show(self._more, len(places) < MOST_PARTS)
        self._confirmation.dismiss()
        self._changed()

    def _folded(self, place: int) -> Any:
        self._lines[place] = self._ui.html()
        return self._ui.box("bk-part", self._lines[place], self._tools(place))

    def _tools(self, place: int) -> Any:
        ui, is_folded = self._ui, place != self._draft.opened
        opener = [ui.button("Open", partial(self._unfold, place), "bk-quiet")] if is_folded else []
        up = ui.button("Up", partial(self._move_up, place), "bk-quiet", disabled=place == 0)
        remove = ui.button("Remove", partial(self._ask_to_remove, place), "bk-quiet")
        return ui.box("bk-row", *opener, up, remove)

    def _unfold(self, place: int) -> None:
        if self._part.fault and self._draft.half_typed.get("part"):  # which folding would lose
            raise self._part.fault
        self._draft.part.is_settled, self._draft.opened = True, place
        self._lay_out()

    def _add_part(self) -> None:
        draft = self._draft
        self._finished(draft.opened)
        draft.parts.append(draft.part.following())
        draft.is_changed = True
        self._unfold(len(draft.parts) - 1)

    def _move_up(self, place: int) -> None:
        parts = [*self._draft.parts]
        parts[place - 1 : place + 1] = parts[place], parts[place - 1]
        self._arrange(parts)

    def _ask_to_remove(self, place: int) -> None:
        parts = self._draft.parts
        remove = partial(self._arrange, parts[:place] + parts[place + 1 :])
        if parts[place].is_blank:
            remove()
        else:
            self._confirmation.ask(f"Remove part ({LETTERS[place]})?", "Remove it", remove)

    def _arrange(self, parts: list[PartDraft]) -> None:
        draft = self._draft
        opened = next((n for n, it in enumerate(parts) if it is draft.part), len(parts) - 1)
        if parts[opened] is not draft.part:
            draft.half_typed.pop("part", None)
        draft.parts, draft.opened, draft.is_changed = parts, opened, True
        self._lay_out()

    def _part_changed(self) -> None:
        self._situation.dismiss_notice()
        self._changed()

    def _changed(self) -> None:
        self._added.value = ""
        if self._ui.clock.is_live:
            self._part.show_counting()
            self._ui.clock.later("count", SECONDS_BEFORE_COUNTING, self._show_answers)
        else:
            self._show_answers()

    def _show_answers(self) -> None:
        draft = self._draft
        self._part.show_answer(self._fault)
        for place, line in self._lines.items():
            line.value = self._line_html(place)
        is_unused = draft.situation and all(it.kind in TYPED for it in draft.parts)
        self._about.value = UNUSED * bool(is_unused)
        if self._fault and draft.part.kind in TYPED:  # which has no answer to give way to this
            self._about.value = alert_html(self._fault)

    def _line_html(self, place: int) -> str:
        part, words = self._draft.parts[place], self._draft.parts[place].text
        try:
            if part.worked and not words:  # Only the last sentence differs from part to part.
                words = part_kinds.suggested(part.worked).rpartition(". ")[2]
            task = part.finished(self._draft.situation)
            about = f"{part_kinds.LABELS[part.kind]}{_key(task)}"
            answer = f"<p class='bk-note'>{escape(about)}</p>" + OLD_WORDS * part.has_old_words
        except BoardkitError as error:
            answer = alert_html(error)
        return f"<p class='bk-part-words'><b>({LETTERS[place]})</b> {escape(words)}</p>{answer}"

    # The whole question

    def _finished(self, place: int) -> Task:
        draft, part = self._draft, self._draft.parts[place]
        try:
            if self._fault and part.kind not in TYPED:
                raise self._fault
            if self._part.fault and place == draft.opened:
                raise self._part.fault
            return part.finished(draft.situation)
        except BoardkitError as error:
            where = f"Part ({LETTERS[place]}): " * bool(draft.parts[1:])
            raise BoardkitError(where + error.for_players) from None

    def _question(self) -> OwnQuestion:
        draft = self._draft
        parts = tuple(map(self._finished, range(len(draft.parts))))
        bare = [replace(it, id="") for it in parts]
        if twice := [LETTERS[n] for n, it in enumerate(bare) if it in bare[:n]]:
            raise BoardkitError(f"Part ({twice[0]}) is the same as an earlier part. Change it.")
        description = draft.description.strip() * bool(draft.picture)
        if draft.picture and not description:
            raise BoardkitError("Say in a few words what the picture shows.")
        table = tuple(tuple(map(str.strip, row)) for row in draft.table if "".join(row).strip())
        question = OwnQuestion(parts, draft.intro.strip(), table, draft.picture, description)
        read_item(item_record(question))  # which says if anything is too long
        return question

    def _add(self) -> None:
        drafts, draft, question = self._drafts, self._draft, self._question()
        if draft.place is not None:
            drafts.put(draft.place, [question])
            drafts.move_on()
            self._go(OVERVIEW)
            return
        had = (_without_ids(it) for it in drafts.open.items if isinstance(it, OwnQuestion))
        is_second_tap = bool(self._added.value) and not draft.is_changed
        is_new = question not in had and not is_second_tap
        drafts.put(None, [question] * is_new)
        drafts.move_on()
        self._draft = drafts.question
        self._begin()
        news = "Added." if is_new else "You have that one already."
        size = counted(drafts.open.size, "question")
        self._added.value = f"<p>✓ {news} The set has {size}. You can add another.</p>"
        self._ui.browser.announce(news)
        self._ui.browser.scroll_to(".bk-added")


def _without_ids(question: OwnQuestion) -> OwnQuestion:
    return replace(question, parts=tuple(replace(it, id="") for it in question.parts))


def _key(task: Task) -> str:
    """Its answer, if that fits on a line."""
    if isinstance(task, OwnTask):
        return f" · {part_kinds.exact_answer(count(task.situation).chance)}"
    return (
        f" · {task.answer} {task.unit}" if isinstance(task, Typed) and task.kind != WRITTEN else ""
    )
