"""The teacher's page, in every host: a class, a lesson, and one view of them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from boardkit.book.requests import FetchClass, FetchEverything, GiveLesson, OpenClass
from boardkit.book.rows import ClassRecord, Contents
from boardkit.engine.errors import BoardkitError
from boardkit.notebook_folder.lessons import notebooks_in, read_lesson
from boardkit.notebook_folder.own_pages import MAKE, PRACTICE
from boardkit.session.messages import Focus, Follow, News, Pause, Project, Reveal, Spotlight
from boardkit.storage.names import distinct
from boardkit.teacher.class_work import ClassWork
from boardkit.teacher.classes.view import MOST_MEGABYTES, ClassesView, download_copy
from boardkit.teacher.collecting.view import CollectView
from boardkit.teacher.fair import FairView, can_have_a_fair
from boardkit.teacher.marks.export import marks_file
from boardkit.teacher.marks.marking import mark_new_work
from boardkit.teacher.marks.pupil_view import PupilView
from boardkit.teacher.marks.term_view import TermView
from boardkit.teacher.marks.view import MarksView
from boardkit.teacher.notices import Notices
from boardkit.teacher.place import CLASSES, COLLECT, FAIR, MARKS, PROJECTOR, TERM, Place, place_at
from boardkit.teacher.projector.step import has_key
from boardkit.teacher.projector.view import Projector
from boardkit.teacher.shown import Shown, View, Ways
from boardkit.teacher.versions import forget_lessons
from boardkit.widgets.browser import style_tags
from boardkit.widgets.confirm import Confirmation
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import mark, mark_chosen, show

SECONDS_BETWEEN_UPDATES = 1.0  # Fetching more often would take the pupils' share of the server.
FORMATS = [("Excel workbook", "xlsx"), ("CSV, to import", "csv")]
NAMES_AHEAD = "That page shows pupils' names. Is this window off the projector?"
VIEWING = (
    "<p>You are only looking at <b>{}</b>. Nothing that you choose changes a pupil's screen.</p>"
)


class TeacherPage(Panel):
    def __init__(self) -> None:
        super().__init__("teacher", "boardkit.teacher")
        forget_lessons()
        ui = self._ui
        # In a classroom, a class and a lesson that she is looking at, and not teaching.
        self._viewed: tuple[str, str] | None = None
        # Unless she is teaching, these are this window's alone.
        self._is_revealed, self._focus = False, Focus()
        self._spotlight: Spotlight | None = None
        self._shown: Shown | None = None
        self._is_from_marks = self._has_arrived = False
        self._first_tab = PROJECTOR if self._news.live else COLLECT
        self._confirmation = Confirmation(ui)
        ways = Ways(self._to_class, self._to_lesson, self._to_pupil, self._project, self._focus_on)
        self._projector = Projector(ui, self._fetch, self._end_spotlight, self._focus_on)
        self._pupil = PupilView(ui, ways, lambda: self._show(self._tab))
        self._notices = Notices(ui, ways, partial(download_copy, ui))
        self._format = ui.dropdown("as", FORMATS, "xlsx", lambda: None)
        download = ui.box(
            "bk-row bk-download",
            ui.button("Download marks", self._download, "bk-quiet"),
            self._format,
        )
        self._views: dict[str, View] = {
            PROJECTOR: self._projector,
            FAIR: FairView(ui),
            MARKS: MarksView(ui, ways, download),
            TERM: TermView(ui, ways, download),
            COLLECT: CollectView(ui, ways),
            CLASSES: ClassesView(ui, ways),
        }
        self._stage, self._busy = (
            ui.box("bk-view"),
            ui.html("bk-waiting bk-hidden", "<p>Marking…</p>"),
        )
        self._fill(
            ui.html(
                "bk-hidden",
                style_tags("app", "hand_in") + style_tags("stem", package="boardkit.lessons"),
            ),
            *self._header(),
            ui.alert,
            self._confirmation.widget,
            self._busy,
            self._stage,
        )
        ui.browser.upload_bytes = MOST_MEGABYTES * 10**6 + 1
        ui.browser.on_upload(lambda name, data: ui.act(lambda: self._view.take_file(name, data)))
        ui.browser.observe(lambda _: ui.clock.run(self._follow_link), "address")
        ui.listen(self._heard)
        self._show(self._first_tab)

    def _header(self) -> tuple[Any, Any]:
        ui, self._lessons, is_site = (
            self._ui,
            _lessons(bool(self._news.live)),
            self._ui.host.visit.is_site,
        )
        self._tabs = ui.toggles(self._views, self._show)
        show(self._tabs[FAIR], False)
        self._class = ui.dropdown("Class", [], None, lambda: self._to_class(self._class.value))
        self._lesson = ui.dropdown("Lesson", self._lessons, "", self._lesson_chosen)
        self._pause = ui.button(
            "Pause all screens", self._toggle_pause, "bk-quiet bk-once bk-hidden"
        )
        self._reveal = ui.button("Reveal the answer", self._toggle_reveal, "bk-quiet bk-once")
        self._viewed_name = ui.html()
        self._teach = ui.button("", self._teach_viewed, "bk-quiet")
        back = ui.button("Back to the lesson", partial(self._look_at, None), "bk-quiet")
        self._banner = ui.box("bk-row bk-viewing bk-hidden", self._viewed_name, self._teach, back)
        links = {MAKE: "Make a lesson", "#lock" if is_site else "lock": "Lock"}
        pages = (
            ui.html(value=f'<a class="bk-link" href="{it}">{name}</a>')
            for it, name in links.items()
        )
        header = ui.box(
            "bk-header",
            ui.html("bk-brand", "<h1>Class book</h1>"),
            ui.box("bk-tabs", *self._tabs.values()),
            ui.box("bk-row bk-menu", *pages),
            ui.box("bk-row bk-controls", self._class, self._lesson, self._pause, self._reveal),
        )
        return header, self._banner

    @property
    def _news(self) -> News:
        return self._ui.host.news

    @property
    def _is_teaching(self) -> bool:
        return bool(self._news.live) and not self._viewed

    # Where she is

    @property
    def _place(self) -> Place:
        pupil = self._pupil.pupil_id if self._view is self._pupil else ""
        return Place(self._tab, pupil, *(self._viewed or ()))

    def _follow_link(self) -> None:
        """A link, a reload or the browser's Back. Only the first two change the class."""
        place, here = place_at(self._ui.browser.address, self._first_tab), self._place
        go = partial(self._go_to, place.tab, place.pupil)
        if not self._has_arrived:
            if place.lesson and self._news.live:
                is_known = any(place.lesson == it for _, it in self._lessons)
                is_known |= bool(re.fullmatch(r"sets/\w+\.ipynb", place.lesson))
                self._viewed = place.class_id, place.lesson * is_known
            elif place.class_id:
                self._to_class(place.class_id)
            self._has_arrived = True
            go(is_a_step=False)
        elif (place.tab, place.pupil) == (here.tab, here.pupil):
            return
        elif here.tab == PROJECTOR:  # A clicker or a mouse can press Back.
            self._note_place(is_a_step=False)
            self._confirmation.ask(NAMES_AHEAD, "Show the names", go, no="Stay here")
        else:
            go(is_a_step=False)

    def _go_to(self, tab: str, pupil: str, *, is_a_step: bool = True) -> None:
        self._pupil.pupil_id = pupil
        self._show(tab, self._pupil if pupil else None, is_a_step=is_a_step)

    def _note_place(self, *, is_a_step: bool) -> None:
        browser, place = self._ui.browser, self._place
        fragment = place.fragment(self._ui.host.visit.is_site)
        if self._has_arrived:
            is_new = not browser.address.endswith(fragment)
            browser.set_fragment(fragment, is_a_step=is_a_step and is_new, title=place.title)

    def _show(
        self,
        tab: str,
        view: View | None = None,
        *,
        is_from_marks: bool = False,
        is_a_step: bool = True,
    ) -> None:
        self._tab, self._view, self._is_from_marks = tab, view or self._views[tab], is_from_marks
        # A window that stays on the projector must not be led to the pupils' names.
        self._projector.back.description = f"Back to the {'marks' if is_from_marks else 'results'}"
        self._view.open()
        if self._view is self._projector and self._projector.widget not in self._stage.children:
            self._stage.children = ()  # No name stays up while the class book is asked.
        mark_chosen(self._tabs, tab)
        self._confirmation.dismiss()
        self._note_place(is_a_step=is_a_step)
        self._fetch()

    def _to_pupil(self, pupil: str) -> None:
        self._go_to(self._tab, pupil)

    def _to_class(self, class_id: str) -> None:
        if live := self._news.live:
            known = self._shown.contents.classes if self._shown else ()
            lesson = next((it.lesson for it in known if it.id == class_id), "")
            self._look_at(None if class_id == live.class_id else (class_id, lesson))
        else:
            self._ui.ask(OpenClass(class_id), lambda _: self._look_at(None))

    def _to_lesson(self, lesson: str) -> None:
        """Only to look at it, which must not move a class that is at work."""
        if live := self._news.live:
            viewed = self._class.value, lesson
            self._look_at(None if viewed == (live.class_id, self._news.lesson) else viewed)
        else:
            self._teach_lesson(self._class.value, lesson)
        if self._view is self._views[TERM]:
            self._show(MARKS)

    def _lesson_chosen(self) -> None:
        """Away from the projector she is more likely marking, if the class has a lesson already."""
        live, lesson = self._news.live, self._lesson.value
        is_at_work = live and live.joined and self._news.lesson and self._tab != PROJECTOR
        if self._viewed or is_at_work:
            self._to_lesson(lesson)
        else:
            self._teach_lesson(self._class.value, lesson)

    def _teach_lesson(self, class_id: str, lesson: str) -> None:
        self._ui.ask(GiveLesson(class_id, lesson), lambda _: self._look_at(None))

    def _look_at(self, viewed: tuple[str, str] | None) -> None:
        self._viewed, self._is_revealed, self._spotlight = viewed, False, None
        self._focus = Focus()
        self._note_place(is_a_step=False)
        self._fetch()

    def _teach_viewed(self) -> None:
        if self._viewed and (live := self._news.live):
            if self._viewed[0] != live.class_id:
                self._ui.ask(OpenClass(self._viewed[0]))
            self._teach_lesson(*self._viewed)

    # What she does

    def _project(self, spotlight: Spotlight | None, tab: str = PROJECTOR) -> None:
        then = partial(self._show, tab, is_from_marks=bool(spotlight))
        if self._is_teaching:
            self._ui.ask(Project(spotlight), lambda _: then())
        else:
            self._spotlight = spotlight
            then()

    def _focus_on(self, focus: Focus) -> None:
        if self._is_teaching:
            self._ui.ask(Follow(focus), lambda _: self._fetch())
        else:
            self._focus = focus
            self._fetch()

    def _is_on_a_question(self, shown: Shown) -> bool:
        """Then its own key is revealed, and not the prediction's."""
        return has_key(shown.step) and self._view is self._projector and not shown.spotlight

    def _end_spotlight(self) -> None:
        self._project(None, MARKS if self._is_from_marks else PROJECTOR)

    def _toggle_pause(self) -> None:
        self._ui.ask(Pause(not (self._news.live and self._news.live.is_paused)))

    def _toggle_reveal(self) -> None:
        if (shown := self._shown) and self._is_on_a_question(shown):
            if self._is_teaching and shown.work.sheet.assignment.quiz_end:  # which closes it
                self._ui.ask(Reveal(not shown.focus.shows_key))
            self._focus_on(replace(shown.focus, shows_key=not shown.focus.shows_key))
        elif self._is_teaching and shown:
            self._ui.ask(Reveal(not shown.is_revealed), lambda _: self._fetch())
        else:
            self._is_revealed = not self._is_revealed
            self._fetch()

    def _download(self) -> None:
        def fetched(record: ClassRecord) -> None:
            for request in mark_new_work(record):
                ui.ask(request)
            name = "".join(it if it.isalnum() else " " for it in record.about.name)
            ui.download(
                f"boardkit marks {name}", self._format.value, marks_file(record, self._format.value)
            )

        ui = self._ui
        ui.ask(FetchEverything(self._class.value), fetched)

    # Keeping up with the class book

    def _heard(self) -> None:
        if (live := self._news.live) and self._viewed == (live.class_id, self._news.lesson):
            self._viewed = None  # Another window has sent the class there.
            self._note_place(is_a_step=False)
        self._show_pause()
        if not self._ui.clock.is_set("rest"):
            self._fetch()

    def _request(self) -> FetchClass:
        return FetchClass(*(self._viewed or ("", "")), self._view.needs_the_term)

    def _fetch(self) -> None:
        ui, request = self._ui, self._request()
        ui.ask(request, lambda reply: ui.clock.work("marking", self._take(request, *reply)))
        ui.clock.later("rest", SECONDS_BETWEEN_UPDATES, partial(self._catch_up, self._news))

    def _catch_up(self, news: News) -> None:
        if self._ui.clock.is_set("marking"):
            self._ui.clock.later("rest", SECONDS_BETWEEN_UPDATES, partial(self._catch_up, news))
        elif news != self._news:
            self._fetch()

    def _take(self, request: FetchClass, contents: Contents, record: ClassRecord) -> Iterator[None]:
        for number, marks in enumerate(mark_new_work(record)):
            self._ui.ask(marks)
            show(self._busy, number > 2)
            yield
        show(self._busy, False)
        if request == self._request():  # or another is on its way
            self._update(contents, record)

    def _update(self, contents: Contents, record: ClassRecord) -> None:
        if self._viewed and self._viewed[0] != record.about.id:  # It has been deleted.
            self._viewed = None
        lesson = self._viewed[1] if self._viewed else record.about.lesson
        work, live = ClassWork(record, lesson), self._news.live if self._is_teaching else None
        is_revealed = live.is_revealed if live else self._is_revealed
        spotlight, focus = (live.spotlight, live.focus) if live else (self._spotlight, self._focus)
        self._shown = shown = Shown(contents, record, work, live, is_revealed, spotlight, focus)
        self._show_controls(shown)
        self._notices.update(shown)
        view = self._view
        if view is self._pupil and all(it.id != self._pupil.pupil_id for it in record.pupils):
            self._show(self._tab, is_a_step=False)
            return
        view.update(shown)
        is_private = view is not self._projector and view is not self._pupil
        self._stage.children = (*[self._notices.widget] * is_private, view.widget)

    def _show_controls(self, shown: Shown) -> None:
        ui, about, lesson = self._ui, shown.record.about, shown.work.lesson
        options = {path: name for name, path in self._lessons}
        for name, title in shown.contents.sets.items():
            options[name] = distinct(f"Yours: {title}", options.values())
        for it in shown.contents.lessons_done:
            options.setdefault(it, distinct("A lesson or set that is not here", options.values()))
        ui.set_menu(
            self._lesson, {lesson: lesson} | options if lesson not in options else options, lesson
        )
        ui.set_menu(self._class, {it.id: it.name for it in shown.contents.classes}, about.id)
        self._viewed_name.value = VIEWING.format(escape(about.name))
        show(self._banner, self._viewed)
        show(self._tabs[FAIR], can_have_a_fair(shown))
        is_open = about.id == shown.contents.open_class
        self._teach.description = "Send the class here" if is_open else "Teach this class now"
        show(self._reveal, self._tab in (PROJECTOR, MARKS))
        is_on = shown.focus.shows_key if self._is_on_a_question(shown) else shown.is_revealed
        mark(self._reveal, "bk-on", is_on)
        self._reveal.description = "Hide the answer" if is_on else "Reveal the answer"
        self._reveal.disabled = not lesson
        self._show_pause()

    def _show_pause(self) -> None:
        is_paused = bool(self._news.live and self._news.live.is_paused)
        show(self._pause, self._is_teaching)
        mark(self._pause, "bk-on", is_paused)
        self._pause.description = "Resume" if is_paused else "Pause all screens"


def _lessons(is_live: bool) -> list[tuple[str, str]]:
    lessons = []
    for path in notebooks_in(Path("lessons")):
        with suppress(BoardkitError):  # The app's list of lessons says what is wrong with it.
            lessons.append(read_lesson(path))
    options = [
        ("None: play the games" if is_live else "Choose a lesson", ""),
        ("Practice", PRACTICE),
    ]
    for it in lessons:
        options.append((f"{it.number}. {it.title}".removeprefix(". "), it.path.as_posix()))
    return options
