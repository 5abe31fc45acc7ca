"""The teacher's page: the controls, and one of four views under them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path

from boardkit.engine.errors import BoardkitError
from boardkit.session.messages import (
    ChooseLesson,
    ClassNews,
    FetchWork,
    Pause,
    Project,
    Reveal,
    Spotlight,
)
from boardkit.storage.lessons import by_number, notebooks_in, read_lesson
from boardkit.storage.names import distinct
from boardkit.storage.own_pages import MAKE, PRACTICE
from boardkit.storage.rows import LessonWork, SchoolClass
from boardkit.teacher.class_work import ClassWork, forget_lessons
from boardkit.teacher.export import download_marks
from boardkit.teacher.files import Files
from boardkit.teacher.marking import Marking
from boardkit.teacher.marks_view import MARKS, MarksView
from boardkit.teacher.projector import Projector
from boardkit.teacher.shown import Shown
from boardkit.widgets.app.app import BRAND
from boardkit.widgets.browser import static_text
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import mark, mark_chosen, show

SECONDS_BETWEEN_UPDATES = 1.0  # Fetching more often would take the pupils' share of the server.
VIEWING = "<p>Viewing <b>{}</b>. Choosing a lesson here changes nobody's screen.</p>"


class TeacherPage(Panel):
    def __init__(self) -> None:
        super().__init__("teacher", "boardkit.teacher")
        forget_lessons()
        ui = self._ui
        # A class that is only being looked at. What is chosen for it is this page's alone.
        self._viewed: SchoolClass | None = None
        self._viewed_spotlight: Spotlight | None = None
        self._is_from_marks, self._open_id = False, self._news.open_class.id
        self._projector = Projector(ui, self._fetch, self._end_spotlight)
        self._marks = MarksView(ui, ui.ask, self._project, self._download_marks)
        self._views: dict[str, Projector | MarksView | Marking | Files] = {
            "Projector": self._projector,
            MARKS: self._marks,
            "Pupils": Marking(ui, ui.ask),
            "Classes and files": Files(ui, self._look_at),
        }
        self._tabs = ui.toggles(self._views, self._show)
        self._lessons = _lessons()
        self._lesson = ui.dropdown("Lesson", self._lessons, "", self._lesson_chosen)
        self._pause = ui.button("Pause all screens", self._toggle_pause, "bk-quiet bk-once")
        self._reveal = ui.button("Reveal the answer", self._toggle_reveal, "bk-quiet bk-once")
        self._stage, self._viewed_name = ui.box("bk-view"), ui.html()
        back = ui.button("Back to the open class", lambda: self._look_at(None), "bk-quiet")
        self._banner = ui.box("bk-row bk-viewing", self._viewed_name, back)
        making = ui.html(value=f'<a class="bk-link" href="/{MAKE}">Make a lesson</a>')
        header = ui.box(
            "bk-header",
            ui.html("bk-brand", BRAND),
            ui.box("bk-tabs", *self._tabs.values()),
            ui.box("bk-row bk-controls", self._lesson, self._pause, self._reveal, making),
        )
        styles = ui.html("bk-hidden", f"<style>{static_text('app.css')}</style>")
        self._fill(styles, header, self._banner, ui.alert, self._stage)
        ui.listen(self._heard)
        self._show("Projector")
        ui.browser.observe(lambda _: ui.clock.run(self._follow_link), "address")

    def _follow_link(self) -> None:
        if self._ui.browser.address.endswith("#marks"):
            self._show(MARKS)

    @property
    def _news(self) -> ClassNews:
        if news := self._ui.host.news.for_teacher:
            return news
        raise BoardkitError("This page is for the teacher.")

    @property
    def _class(self) -> SchoolClass:
        return self._viewed or self._news.open_class

    def _show(self, name: str, *, is_from_marks: bool = False) -> None:
        self._view, self._is_from_marks = self._views[name], is_from_marks
        # A window that stays on the projector must not be led to the pupils' names.
        self._projector.back.description = f"Back to the {'marks' if is_from_marks else 'results'}"
        if name == MARKS:
            self._marks.open()
        mark_chosen(self._tabs, name)
        self._fetch()

    def _look_at(self, school_class: SchoolClass | None) -> None:
        if (school_class and school_class.id) != (self._viewed and self._viewed.id):
            self._viewed_spotlight = None
        self._viewed = school_class
        self._fetch()

    def _project(self, spotlight: Spotlight) -> None:
        self._set_spotlight(spotlight, partial(self._show, "Projector", is_from_marks=True))

    def _end_spotlight(self) -> None:
        back_to = MARKS if self._is_from_marks else "Projector"
        self._set_spotlight(None, partial(self._show, back_to))

    def _set_spotlight(self, spotlight: Spotlight | None, then: Callable[[], None]) -> None:
        if self._viewed:
            self._viewed_spotlight = spotlight
            then()
        else:
            self._ui.ask(Project(spotlight), lambda _: then())

    def _download_marks(self, suffix: str) -> None:
        ui, now = self._ui, self._class

        def with_the_chosen(lessons: list[LessonWork]) -> None:
            """It lists the whole class, even if nobody has done anything yet."""
            others = [it for it in lessons if it.lesson != now.lesson]
            ui.ask(
                FetchWork(now.id, now.lesson),
                lambda chosen: download_marks(ui, now, suffix, others + chosen),
            )

        ui.ask(FetchWork(now.id, None), with_the_chosen)

    def _lesson_chosen(self) -> None:
        lesson, self._viewed_spotlight = self._lesson.value or "", None
        if self._viewed:
            self._look_at(replace(self._viewed, lesson=lesson, is_revealed=False))
        else:
            self._ui.ask(ChooseLesson(lesson))

    def _toggle_pause(self) -> None:
        self._ui.ask(Pause(not self._news.is_paused))

    def _toggle_reveal(self) -> None:
        now = self._class
        if self._viewed:
            self._look_at(replace(now, is_revealed=not now.is_revealed))
        elif now.lesson:
            self._ui.ask(Reveal(now.lesson, not now.is_revealed))

    def _heard(self) -> None:
        was_open, self._open_id = self._open_id, self._news.open_class.id
        if self._viewed and was_open != self._open_id == self._viewed.id:
            self._viewed = None  # It has been reopened, perhaps from another window.
        if viewed := self._viewed:  # It may have been renamed or deleted.
            now = next((it for it in self._news.classes if it.id == viewed.id), None)
            self._viewed = now and replace(viewed, name=now.name, class_list=now.class_list)
        self._show_controls()
        if not self._ui.clock.is_set("rest"):
            self._fetch()

    def _fetch(self) -> None:
        ui, news = self._ui, self._news
        self._show_controls()
        ui.ask(FetchWork(self._class.id, self._class.lesson), self._fetched)
        ui.clock.later("rest", SECONDS_BETWEEN_UPDATES, lambda: self._catch_up(news))

    def _catch_up(self, news: ClassNews) -> None:
        if news != self._news:
            self._fetch()

    def _fetched(self, handed_in: list[LessonWork]) -> None:
        [lesson], now = handed_in, self._class
        if (lesson.class_id, lesson.lesson) == (now.id, now.lesson):  # or another is on its way
            work = ClassWork(lesson)
            spotlight = self._viewed_spotlight if self._viewed else self._news.spotlight
            self._view.update(Shown(self._news, now, work, not self._viewed, spotlight))
            self._stage.children = (self._view.widget,)
            if work.content.fault:
                self._ui.report(work.content.fault)

    def _show_controls(self) -> None:
        now, titles = self._class, dict[str, str]()
        sets = self._news.sets  # The open class can be given what any other has had.
        others = () if self._viewed else (it for each in sets.values() for it in each.items())
        for name, title in (dict(others) | sets.get(now.id, {})).items():
            titles[name] = distinct(f"Yours: {title}", titles.values())
        options = (*self._lessons, *((title, name) for name, title in titles.items()))
        if options != tuple(self._lesson.options):
            self._ui.set(self._lesson, options=options)
        known = [path for _, path in options]
        self._ui.set(self._lesson, value=now.lesson if now.lesson in known else "")
        self._viewed_name.value = VIEWING.format(escape(now.name))
        show(self._banner, self._viewed)
        show(self._pause, not self._viewed)
        mark(self._pause, "bk-on", self._news.is_paused)
        mark(self._reveal, "bk-on", now.is_revealed)
        self._pause.description = "Resume" if self._news.is_paused else "Pause all screens"
        self._reveal.description = "Hide the answer" if now.is_revealed else "Reveal the answer"
        self._reveal.disabled = not now.lesson


def _lessons() -> list[tuple[str, str]]:
    lessons = []
    for path in notebooks_in(Path("lessons")):
        with suppress(BoardkitError):  # The app's list of lessons says what is wrong with it.
            lessons.append(read_lesson(path))
    options = [("None: play the games", ""), ("Practice", PRACTICE)]
    for it in sorted(lessons, key=by_number):
        options.append((f"{it.number}. {it.title}".removeprefix(". "), it.path.as_posix()))
    return options
