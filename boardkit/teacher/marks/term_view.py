"""The Term view: pupils against assignments, and against topics."""

import secrets
from collections.abc import Iterator
from datetime import date
from functools import partial
from html import escape
from typing import Any

from boardkit.book.requests import GiveLesson
from boardkit.engine.words import listed
from boardkit.lessons.assessment import Score
from boardkit.lessons.practice.topics import TOPICS
from boardkit.lessons.sets.parts import HOMEWORK, Drill, QuestionSet, with_ids
from boardkit.lessons.sets.reading import read_set
from boardkit.lessons.sets.writing import set_file, set_record
from boardkit.teacher.making.drafts import reseeded
from boardkit.teacher.making.sharing import link_to
from boardkit.teacher.marks.grid import SHAKY, Line, grid_html, percent_cell, pupil_link
from boardkit.teacher.marks.term import Term, total
from boardkit.teacher.shown import Shown, View, Ways
from boardkit.widgets.ui import UI, show

QUESTIONS_IN_PRACTICE = 9
ASSIGNMENTS = (
    "<h2>Assignments</h2><p class='bk-note'>The share of the questions that were right first time. "
    "<b>All</b> is out of every question in those that a pupil has begun. Tap a name or a "
    "heading to see more.</p>"
)
BY_TOPIC = (
    "<h2>Topics</h2><p class='bk-note'>The share of the questions tried that were right first "
    "time, in assignments and in Practice.</p>"
)
NOTHING_YET = "<p class='bk-note'>There is nothing here yet.</p>"


class TermView(View):
    needs_the_term = True

    def __init__(self, ui: UI, ways: Ways, download: Any) -> None:
        self._ui, self._ways = ui, ways
        self._assignments, self._topics = (
            ui.html("bk-mark-grid bk-wordy"),
            ui.html("bk-mark-grid bk-wordy"),
        )
        self._practice = ui.button("", self._set_practice, "bk-primary bk-once")
        self._given = ui.box("bk-column bk-hand-in")
        topics = (
            ui.html(value=BY_TOPIC),
            ui.box("bk-row", self._practice),
            self._given,
            self._topics,
        )
        self.widget = ui.box(
            "bk-column bk-term",
            ui.box("bk-row bk-mark-tools", download),
            ui.box("bk-card", ui.html(value=ASSIGNMENTS), self._assignments),
            ui.box("bk-card", *topics),
        )

    def update(self, shown: Shown) -> None:
        self._shown, term = shown, Term(shown.record)
        self._names = {it.id: pupil_link(self._ui, self._ways, shown, it) for it in term.pupils}
        self._assignments.value = self._assignments_html(term) if term.pupils else NOTHING_YET
        self._topics.value = self._topics_html(term) if term.by_topic else NOTHING_YET
        self._weakest = term.weakest_topics()
        topics = listed(TOPICS[it].title for it in self._weakest)
        on_screens = ", on their screens now" * bool(shown.live and shown.live.joined)
        self._practice.description = f"Set practice on {topics}{on_screens}"
        # Make a lesson gives out her own sets. Until the class moves on, this one is given here.
        made = {} if shown.contents.own_set else shown.work.sheet.assignment.made
        self._ui.follow(
            self._given, made, lambda: self._ways_to_give(read_set(made)) if made else []
        )
        show(self._practice, self._weakest and not made.get("own_numbers"))

    def _assignments_html(self, term: Term) -> str:
        def rows() -> Iterator[Line]:
            for pupil, name in self._names.items():
                cells = (
                    percent_cell(it.score(pupil), it.why_no_marks(pupil), it.to_mark(pupil))
                    for it in sheets
                )
                yield name, [percent_cell(term.average(pupil)), *cells]

        sheets, heads = term.sheets.values(), ["All"]
        for title, sheet in term.sheets.items():
            lesson = sheet.assignment.lesson
            link = self._ui.link(lesson, escape(title), partial(self._ways.to_lesson, lesson))
            waiting = sheet.all_to_mark
            heads.append(link + f"<br><small>{waiting} to mark</small>" * bool(waiting))
        totals = [total(map(it.score, self._names)) for it in sheets]
        return grid_html("Pupil", heads, rows(), [("Class", map(percent_cell, [None, *totals]))])

    def _topics_html(self, term: Term) -> str:
        topics = term.by_topic.values()
        rows = (
            (name, [percent_cell(it.get(pupil)) for it in topics])
            for pupil, name in self._names.items()
        )
        totals = (percent_cell(total(it.values())) for it in topics)
        return grid_html(
            "Pupil", (TOPICS[it].title for it in term.by_topic), rows, [("Class", totals)]
        )

    def _set_practice(self) -> None:
        weakest, self._weakest, about = self._weakest, {}, self._shown.record.about
        if weakest:  # and so not the second half of a double tap
            made = practice_on(weakest, about.name)
            request = GiveLesson(about.id, made.notebook, set_record(made))
            self._ui.ask(request, lambda _: self._ways.to_class(about.id))

    def _ways_to_give(self, made: QuestionSet) -> list[Any]:
        ui, (link, limit) = self._ui, link_to(self._ui, made, self._shown.contents.site)
        news = "It is on their screens." if self._shown.live else "Give them this link."
        return [
            ui.html(value=f"<p>✓ <b>{escape(made.title)}</b> is set. {news} {limit}</p>"),
            ui.html(
                "bk-work-code",
                f'<textarea readonly rows="2" aria-label="Link">{escape(link)}</textarea>',
            ),
            ui.box(
                "bk-row",
                ui.button("Copy the link", lambda: None, "bk-quiet bk-copy"),
                ui.button(
                    "Download its file",
                    lambda: ui.download("practice", "json", set_file(made)),
                    "bk-quiet",
                ),
            ),
        ]


def practice_on(topics: dict[str, Score], class_name: str) -> QuestionSet:
    count = QUESTIONS_IN_PRACTICE // len(topics)
    drills = (Drill(topic, 1 + (it.percent >= SHAKY), count, 0) for topic, it in topics.items())
    title = f"Practice for {class_name}, {date.today():%d %b}"
    return QuestionSet(secrets.token_hex(6), title, HOMEWORK, True, with_ids(map(reseeded, drills)))
