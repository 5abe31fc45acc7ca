"""One pupil: their work, their repeated misconceptions, and the ways to put their row right."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from typing import Any

from boardkit.book import requests
from boardkit.book.attempts import Attempt
from boardkit.book.naming import likeliest_first
from boardkit.book.rows import Sitting
from boardkit.engine.words import counted, listed
from boardkit.lessons.records import (
    CheckedRecord,
    DiceTallyRecord,
    Note,
    QuizEndRecord,
    Record,
    TryItRecord,
)
from boardkit.teacher.answers import own_picture
from boardkit.teacher.marks.term import Misconception, Term
from boardkit.teacher.shown import Shown, View, Ways
from boardkit.widgets.browser import style_tags
from boardkit.widgets.confirm import Confirmation
from boardkit.widgets.ui import UI, show

LONGEST_NOTE = 1_000
SAME_PUPIL = "Which other row is the same pupil?"
WHOSE = "Who really did this?"
NOBODY = "Nobody in this class"
DELETE = (
    "Delete {what} from {where}? {facts} If this work belongs in another class, choose that class "
    "and collect its files or codes there."
)
NO_SLIPS = "<p class='bk-note'>No typical slip has come up in more than one question.</p>"


class PupilView(View):
    needs_the_term = True

    def __init__(self, ui: UI, ways: Ways, back: Callable[[], None]) -> None:
        self._ui, self._ways, self.pupil_id = ui, ways, ""
        self._heading, self._work, self._term, self._row = (ui.html() for _ in range(4))
        self._chooser, self._names = ui.box("bk-row bk-choosing"), ui.box("bk-column")
        self._confirmation, self._deleting = Confirmation(ui), Confirmation(ui)
        top = ui.box("bk-row", ui.button("← Back", back, "bk-quiet"), self._heading)
        row = ui.box("bk-card", self._row, self._names, self._confirmation.widget)
        side = ui.box("bk-column", ui.box("bk-card", self._term), row)
        halves = ui.box("bk-marking bk-files", ui.box("bk-card", self._work), side)
        self._comments: dict[str, str] = {}
        diagrams = style_tags("diagram", package="boardkit.lessons")
        self.widget = ui.box(
            "bk-column",
            ui.html("bk-hidden", diagrams),
            top,
            self._chooser,
            self._deleting.widget,
            halves,
        )

    def open(self) -> None:
        self._confirmation.dismiss()
        self._deleting.dismiss()
        self._close_chooser()
        self._comments = {}
        if self._ui.host.news.live:  # Only a classroom can take one to the pupil.
            self._ui.ask(requests.FetchComments(self.pupil_id), self._keep_comments)

    def _keep_comments(self, comments: dict[str, str]) -> None:
        self._comments = comments

    def update(self, shown: Shown) -> None:
        self._shown, self._class_id = shown, shown.record.about.id
        self._everyone = everyone = {it.id: it for it in shown.record.pupils}
        self.pupil_id = everyone[self.pupil_id].joined_to or self.pupil_id
        self._pupil = pupil = everyone[self.pupil_id]
        self._heading.value = f"<h2>{escape(pupil.called)}</h2>"
        self._work.value = "".join(self._work_html())
        self._term.value = "".join(self._term_html(Term(shown.record)))
        self._row.value = "".join(self._row_html())
        self._ui.follow(self._names, pupil, self._name_boxes)

    def _link(self, label: str, request: requests.BookRequest[Any]) -> str:
        return self._ui.link(repr(request), label, partial(self._ui.ask, request))

    # Their work on the lesson that is chosen

    def _work_html(self) -> Iterator[str]:
        sheet = self._shown.work.sheet
        attempts = sheet.attempts.get(self.pupil_id, [])
        yield f"<h2>{escape(sheet.assignment.title or 'Choose a lesson')}</h2>"
        yield "<p class='bk-note'>There is no work on this.</p>" * (not attempts)
        yield from self._moved_html(sheet.assignment.lesson)
        for number, attempt in enumerate(attempts, 1):
            counts = ", which counts" * (attempt is sheet.counted[self.pupil_id])
            yield f"<h3>Attempt {number}{counts}</h3>" * (len(attempts) > 1)
            yield from (self._sitting_html(attempt, it) for it in attempt.sittings)
            begun = (it for it in attempt.records if it.is_begun and it.kind != QuizEndRecord.kind)
            placed = self._shown.work.versions.placed(attempt.records, attempt.work["seed"])
            pictures = {it.record.id: own_picture(it.version, it.record) for it in placed}
            steps, above = {it.record.id: it.version for it in placed}, None
            for record in begun:
                if (step := steps.get(record.id)) and step.stem and step.stem is not above:
                    yield (above := step.stem).headed(step.shown_number)
                yield self._record_html(attempt, record, pictures.get(record.id, ""))

    def _moved_html(self, lesson: str) -> Iterator[str]:
        moves = defaultdict[tuple[str, str], list[str]](list)  # An attempt's hand-ins are one.
        for it in self._shown.record.sittings:
            if (it.moved_from, it.lesson) == (self.pupil_id, lesson):
                moves[it.pupil, it.seed if it.signed else it.id].append(it.id)
        for (pupil, _), ids in moves.items():
            request = requests.MoveSittings(self._class_id, ids, self.pupil_id)
            back = self._link("Move it back", request)
            fact = escape(f"You moved some work to {self._everyone[pupil].called}.")
            yield f'<div class="bk-line bk-sitting"><p>{fact}</p>{back}</div>'

    def _sitting_html(self, attempt: Attempt, it: Sitting) -> str:
        group = attempt.moved_with(it)
        ids = [each.id for each in group]
        move = partial(requests.MoveSittings, self._class_id, ids)
        choose = partial(self._choose, WHOSE, move, partial(self._ask_to_delete, group))
        ways = self._ui.link(f"move {it.id} {ids}", "Move to another pupil", choose)
        if first := self._everyone.get(it.moved_from):
            theirs = [each.id for each in group if each.moved_from == first.id]
            back = requests.MoveSittings(self._class_id, theirs, first.id)
            ways += self._link(f"Move back to {escape(first.called)}", back)
        done = sum(outcome.is_done for outcome in it.outcomes or ())
        facts = f"{_how_and_when(it)}: {counted(done, 'step')} done."
        return f'<div class="bk-line bk-sitting"><p>{escape(facts)}</p>{ways}</div>'

    def _record_html(self, attempt: Attempt, record: Record, picture: str) -> str:
        is_aside, lesson = record.id in attempt.aside, self._shown.work.lesson
        toggle = requests.SetAside(self._class_id, self.pupil_id, lesson, record.id, not is_aside)
        brief = _brief(record, has_picture=bool(picture))
        notes = " · ".join(f"{what}: {str(value)[:LONGEST_NOTE]}" for what, value in brief)
        remark = escape(attempt.remark_on(record.id).capitalize())
        remark = remark and f"<b>{remark}</b>{' ·' * bool(notes)}"
        outcome, steps = attempt.outcomes.get(record.id), attempt.assignment.steps
        own = (
            attempt.assignment.number_of(it) for it in steps if outcome and it.id == outcome.step
        )
        number = "".join(f"<b>{it}.</b> " for it in own)
        task = f'<p class="bk-note">{number}{escape(record.task)}</p>'
        text = f"{task}<p>{remark} {escape(notes)}</p>"
        link = self._link("Restore" if is_aside else "Set aside", toggle)
        if self._ui.host.news.live:
            link += self._ui.link(f"comment {record.id}", "Comment", partial(self._comment, record))
        if comment := self._comments.get(record.id):
            text += f"<p><mark>You wrote: {escape(comment)}</mark></p>"
        picture = picture and f'<section class="bk-answers">{picture}</section>'
        return (
            f'<div class="bk-line{" bk-aside" * is_aside}"><div>{text}</div>{link}{picture}</div>'
        )

    def _comment(self, record: Record) -> None:
        ui = self._ui

        def send(text: str) -> str:
            def sent(_: None) -> None:
                self._comments[record.id] = text.strip()
                self._close_chooser()
                self.update(self._shown)

            ui.ask(requests.Comment(self._class_id, self.pupil_id, record.id, text), sent)
            return text

        def parts() -> list[Any]:
            about = ui.html(value=f"<p>{escape(record.task)}</p>")
            entry = ui.entry("Your comment", "They will see it on this step.", "Send", send)
            return [about, entry, ui.button("Cancel", self._close_chooser, "bk-quiet")]

        self._open_chooser(parts)

    # Their term

    def _term_html(self, term: Term) -> Iterator[str]:
        slips = term.misconceptions(self.pupil_id)
        repeated = "".join(_slip_html(it) for it in slips if it.places[1:])
        others = "".join(_slip_html(it) for it in slips if not it.places[1:])
        yield f"<h2>Repeated misconceptions</h2>{repeated or NO_SLIPS}"
        yield others and f"<details><summary>Slips that came up once</summary>{others}</details>"
        yield "<h2>Assignments</h2>" * bool(term.sheets)
        for title, sheet in term.sheets.items():
            lesson, score = sheet.assignment.lesson, sheet.score(self.pupil_id)
            link = self._ui.link(lesson, escape(title), partial(self._ways.to_lesson, lesson))
            result = f"{score.percent}%" if score else sheet.why_no_marks(self.pupil_id)
            if score and (waiting := sheet.to_mark(self.pupil_id)):
                result += f", and {waiting} to mark"
            yield f'<div class="bk-line"><p>{link}</p><b>{result}</b></div>'

    # Their row

    def _row_html(self) -> Iterator[str]:
        ui, whose, live = self._ui, (self._class_id, self.pupil_id), self._ui.host.news.live
        yield "<h2>This row</h2>"
        if live and self.pupil_id in live.joined:
            free = self._link("Free the name", requests.FreeName(*whose))
            yield f'<div class="bk-line"><p>A device is using this name.</p>{free}</div>'
        for it in (it for it in self._everyone.values() if it.joined_to == self.pupil_id):
            part = self._link("Separate them", requests.SeparateRow(self._class_id, it.id))
            fact = escape(f"It has the work of “{it.called}”.")
            yield f'<div class="bk-line"><p>{fact}</p>{part}</div>'
        join = partial(self._choose, SAME_PUPIL, partial(requests.JoinRows, *whose))
        ways = (
            ui.link("join", "Join with another row", join),
            ui.link("remove", "Remove this pupil", self._ask_to_remove),
        )
        yield f'<div class="bk-line">{"".join(ways)}</div>'

    def _name_boxes(self) -> list[Any]:
        ui, pupil = self._ui, self._pupil
        name = ui.field("Name", pupil.name, lambda _: None)
        nickname = ui.field("Joins as", pupil.nickname, lambda _: None)

        def save() -> None:
            ui.ask(requests.RenamePupil(self._class_id, pupil.id, name.value, nickname.value))

        return [name, nickname, ui.box("bk-row", ui.button("Save the names", save, "bk-quiet"))]

    def _choose(
        self,
        question: str,
        request_for: Callable[[str], requests.BookRequest[None]],
        if_nobody: Callable[[], None] = print,
    ) -> None:
        ui, others = self._ui, [it for it in self._shown.record.rows if it.id != self.pupil_id]
        options = [(it.in_full, it.id) for it in likeliest_first(self._pupil.called, others)]
        options += [("Someone who has no row yet", ""), (NOBODY, NOBODY)] * (question == WHOSE)

        def chosen(pupil: str) -> None:
            if pupil == NOBODY:
                if_nobody()
            else:
                ui.ask(request_for(pupil), lambda _: self._close_chooser())

        def parts() -> list[Any]:
            menu = ui.dropdown(question, options, None, lambda: setattr(sure, "disabled", False))
            sure = ui.button(
                "Move it" if question == WHOSE else "Join them",
                lambda: chosen(menu.value),
                "bk-primary",
                disabled=True,
            )
            return [menu, sure, ui.button("Cancel", self._close_chooser, "bk-quiet")]

        self._open_chooser(parts)

    def _open_chooser(self, parts: Callable[[], list[Any]]) -> None:
        self._deleting.dismiss()
        self._ui.refill(self._chooser, parts)
        show(self._chooser, True)
        self._ui.browser.scroll_to(".bk-choosing")

    def _close_chooser(self) -> None:
        self._ui.refill(self._chooser, list)
        show(self._chooser, False)

    def _ask_to_delete(self, group: list[Sitting]) -> None:
        self._close_chooser()
        question = DELETE.format(
            what=counted(len(group), "hand-in") if group[0].signed else "this work",
            where=self._shown.record.about.name,
            facts=" ".join(f"{_how_and_when(it)}." for it in group),
        )
        request = requests.DeleteSittings(self._class_id, [it.id for it in group])
        self._deleting.ask(question, "Delete this work", partial(self._ui.ask, request))

    def _ask_to_remove(self) -> None:
        question = (
            f"Remove “{self._pupil.called}”? Their work in every lesson will be gone for good."
        )
        remove = partial(self._ui.ask, requests.RemovePupil(self._class_id, self.pupil_id))
        self._confirmation.ask(question, "Remove for good", remove)


def _how_and_when(it: Sitting) -> str:
    how = f"Handed in as “{it.signed}”" if it.signed else "In class"
    return f"{how} on {it.when:%d %b at %H:%M}" if it.when else how


def _slip_html(it: Misconception) -> str:
    return f"<p>{escape(it.reply)}</p><p class='bk-note'>{escape(listed(it.places))}</p>"


def _brief(record: Record, *, has_picture: bool) -> Iterable[Note]:
    if has_picture and isinstance(record, CheckedRecord):  # The picture has the answers.
        return CheckedRecord.notes(record)
    if isinstance(record, TryItRecord):
        return [(name or "trials", run.trials().summary()) for name, run in record.runs.items()]
    return list(record.notes())[: 1 if isinstance(record, DiceTallyRecord) else None]
