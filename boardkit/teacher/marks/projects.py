"""The class's projects, each as a poster beside the marking guide. One is drawn at a time."""

from collections.abc import Iterator
from functools import partial
from html import escape
from typing import Any, NamedTuple

from boardkit.book.attempts import Attempt
from boardkit.book.requests import GiveMarks
from boardkit.book.rows import Outcome, Pupil, Step
from boardkit.lessons.assessment import Mark
from boardkit.lessons.records import StudioRecord
from boardkit.session.messages import FairGame
from boardkit.teacher.marks.sheet import in_name_order
from boardkit.teacher.marks.written import verdict_button
from boardkit.teacher.shown import Shown
from boardkit.widgets.ui import UI, show

ABOUT = (
    "<h2>Projects</h2><p class='bk-note'>Tap a name to see the poster. Then tap Yes or No for "
    "each line of the guide. Each Yes is one mark. If a pupil changes their game or their "
    "explanation, it waits for your marks again.</p>"
)
NONE_YET = "<p class='bk-note'>Nobody has a project to mark yet.</p>"
CHANGED = "It has changed since you marked it."
BEFORE = {True: "was Yes", False: "was No"}
VERDICTS = {"✓ Yes": Mark.FIRST, "✗ No": Mark.WRONG}


class Project(NamedTuple):
    pupil: Pupil
    step: Step
    attempt: Attempt

    @property
    def outcome(self) -> Outcome:
        return self.attempt.by_step[self.step.id]

    @property
    def key(self) -> str:
        """It stays the same while the pupil goes on working."""
        return f"project {self.pupil.id} {self.outcome.record} {self.attempt.sittings[0].id}"

    @property
    def is_waiting(self) -> bool:
        return self.attempt.mark(self.step.id) is Mark.TO_MARK

    @property
    def earlier_verdicts(self) -> dict[str, bool]:
        """What she last gave each line that is now waiting for her again."""
        given = self.attempt.verdicts
        return {
            line: given[latest]
            for line, (now, latest) in self._keys().items()
            if latest in given and now not in given
        }

    def stored(self, verdicts: dict[str, bool]) -> dict[str, bool]:
        return {key: it for line, it in verdicts.items() for key in self._keys()[line]}

    def _keys(self) -> dict[str, tuple[str, str]]:
        """Each line has one for the project as it is now, and one that outlasts a change."""
        pairs = zip(self.step.guide, self.attempt.verdict_keys(self.outcome), strict=True)
        return {line: (now, f"latest {self.step.id} {line}") for line, now in pairs}


class Projects:
    def __init__(self, ui: UI) -> None:
        self._ui, self._chosen, self._drawn = ui, "", object()
        self._names, self._guide = ui.html("bk-designers"), ui.html("bk-guide")
        self._poster = ui.html()
        self._open = ui.box("bk-reading bk-project", self._poster, self._guide)
        self.widget = ui.box("bk-card bk-projects", ui.html(value=ABOUT), self._names, self._open)

    def update(self, shown: Shown, is_hiding: bool) -> None:
        self._shown, self._projects = shown, [*_projects_in(shown)]
        chosen = next((it for it in self._projects if it.key == self._chosen), None)
        self._names.value = "".join(map(self._name, self._projects)) or NONE_YET
        if chosen:
            self._guide.value = "".join(self._guide_html(chosen))
            own = {it.id for it in shown.record.pupils if chosen.pupil.id in (it.id, it.joined_to)}
            fair = [it for it in shown.record.fair if it.pupil in own]
            record: Any = next(
                it for it in chosen.attempt.records if it.id == chosen.outcome.record
            )
            if self._drawn != (subject := (chosen.outcome.digest, record.versions, fair)):
                self._drawn, self._poster.value = subject, _poster(record, fair)
        show(self._open, chosen)
        show(self.widget, shown.work.sheet.projects and not is_hiding)

    def open_next(self) -> None:
        """The next that is waiting for her, going round from the one that is open."""
        keys = [it.key for it in self._projects]
        after = keys.index(self._chosen) + 1 if self._chosen in keys else 0
        in_turn = self._projects[after:] + self._projects[:after]
        self._choose(next((it.key for it in in_turn if it.is_waiting), self._chosen))

    def _choose(self, key: str) -> None:
        self._chosen = key
        self.update(self._shown, is_hiding=False)
        self._ui.browser.scroll_to(".bk-project h1")

    def _name(self, it: Project) -> str:
        remark = it.attempt.remark_on(it.outcome.record)
        label = f"{escape(it.pupil.called)} <small>{remark}</small>"
        link = self._ui.link(it.key, label, partial(self._choose, it.key))
        state = f'aria-pressed="{str(it.key == self._chosen).lower()}"'
        return link.replace(">", f" {state}" + ' class="bk-waits"' * it.is_waiting + ">", 1)

    def _guide_html(self, it: Project) -> Iterator[str]:
        ui, work = self._ui, self._shown.work
        give = partial(GiveMarks, work.class_id, it.pupil.id, work.lesson)
        marks = it.attempt.verdicts_on(it.outcome)
        yield f"<h3>{escape(it.pupil.called)}: {it.attempt.remark_on(it.outcome.record)}</h3>"
        if earlier := it.earlier_verdicts:
            keep = give(it.stored(earlier))
            link = ui.link(repr(keep), "Keep my earlier marks", partial(ui.ask, keep))
            yield f'<div class="bk-line"><div>{CHANGED}</div><span>{link}</span></div>'
        for (part, look_for), mark in zip(it.step.guide.items(), marks, strict=True):
            buttons = "".join(
                verdict_button(
                    ui, label, give(it.stored({part: verdict is Mark.FIRST})), mark is verdict
                )
                for label, verdict in VERDICTS.items()
            )
            before = f" <mark>{BEFORE[earlier[part]]}</mark>" if part in earlier else ""
            words = f"<div><b>{escape(part)}</b>{before}<p>{escape(look_for)}</p></div>"
            group = f'<span role="group" aria-label="{escape(part)}">{buttons}</span>'
            yield f'<div class="bk-line">{words}{group}</div>'
        if any(other.is_waiting and other.key != it.key for other in self._projects):
            yield ui.link("next project", "Next project to mark →", self.open_next)


def _projects_in(shown: Shown) -> Iterator[Project]:
    sheet = shown.work.sheet
    for step in sheet.projects:
        for pupil in in_name_order(shown.record):
            yield from (Project(pupil, step, it) for it in sheet.answers_to_read(pupil.id, step))


def _poster(record: StudioRecord, fair: list[FairGame]) -> str:
    from boardkit.lessons.designs.key import key_html  # here, so that her page starts sooner
    from boardkit.lessons.designs.poster import poster

    return poster(record, fair) + key_html(record.versions)
