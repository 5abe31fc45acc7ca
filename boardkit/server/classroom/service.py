"""What a classroom's pages are told, and what a pupil's and the teacher's may each ask for."""

import json
import time
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.records import records_in
from boardkit.server.classroom.rolls import others_rolls
from boardkit.server.classroom.tables import Tables
from boardkit.server.pages import ELSEWHERE, Limits, Page, Stage
from boardkit.server.service import TEACHER, Service
from boardkit.session import messages as m
from boardkit.storage import entries, homework, imports, sets
from boardkit.storage.codec import Json
from boardkit.storage.database import Database
from boardkit.storage.own_pages import is_set
from boardkit.storage.roster import GAMES_NOTEBOOK, Roster
from boardkit.storage.rows import HandIn, Receipt
from boardkit.storage.work import all_work

MOST_TEACHER_PAGES = 3
SECONDS_OF_A_DOUBLE_CLICK = 1.5


class ClassService(Service):
    reuses_kernels = True

    def __init__(self, database: Database, folder: Path, limits: Limits, expected: int) -> None:
        super().__init__(database, folder, limits)
        self.roster = Roster(database)
        self.addresses = [""]  # with the port, and the likeliest first
        # Their page may have set out for the last lesson just as the teacher chose this one.
        self.still_to_follow: set[str] = set()
        self._last_start = "", "", 0.0
        self._expected = expected
        self._tables = Tables(self.roster)
        self._revision = 0
        self._spotlight: m.Spotlight | None = None
        self._needed_at = time.monotonic()
        self._paused_on: date | None = None  # A laptop may be left running overnight.

    # Pages and kernels

    def _pupils_pages(self) -> list[Page]:
        return [page for page in self.pages if page.owner != TEACHER]

    def _present(self, notebook: str | None = None) -> set[str]:
        pages = (page for page in self._pupils_pages() if page.stage is Stage.CONNECTED)
        return {page.owner for page in pages if notebook in (None, page.notebook)}

    def _spares(self) -> int:
        if list(self.pages):
            self._needed_at = time.monotonic()
        if time.monotonic() - self._needed_at > self._limits.seconds_idle:
            return 1
        return max(1, self._expected - len(self._pupils_pages()))

    def make_room_for(self, page: Page) -> None:
        own = self.pages.of(page.owner)
        for older in own[: 1 - MOST_TEACHER_PAGES] if page.owner == TEACHER else own:
            self.pages.end(older, ELSEWHERE)
        if page.owner != TEACHER and len(self._pupils_pages()) >= self._limits.pages:
            raise BoardkitError(
                f"The class is full: it takes {self._limits.pages} devices at a time. "
                "Share with a neighbor, or wait here for a place."
            )

    def has_connected(self, page: Page) -> None:
        if page.owner != TEACHER:
            self.roster.arrive(page.owner, page.notebook)
            self.still_to_follow.discard(page.owner)
            self._revision += 1
            if page.notebook == GAMES_NOTEBOOK:
                self._tables.come_back(page.owner)
            self.spread_news()

    def sign_out(self, pupil: str) -> None:
        """Their device is now someone else's. A nickname that did nothing would be a ghost."""
        for page in self.pages.of(pupil):
            self.pages.end(page, ELSEWHERE)
        if not any(map(_shows_effort, all_work(self.database, pupil))):
            self._tables.leave(pupil)
            self.roster.uncount(pupil)
        self._revision += 1
        self.spread_news()

    # What pages are told

    @property
    def address(self) -> str:
        """The one that pupils type."""
        chosen = (it for it in self.addresses if it.startswith(f"{self.roster.address}:"))
        return next(chosen, self.addresses[0])

    def _visit(self, page: Page) -> m.Visit:
        visit, pupil = super()._visit(page), self.roster.pupil("id", page.owner)
        if pupil is None:
            return visit
        sent = sets.stored_set(self.database, self.roster.class_id, page.notebook)
        return replace(visit, nickname=pupil.nickname, resume_code=pupil.resume_code, sent=sent)

    def _news(self, page: Page) -> m.News:
        news, now = super()._news(page), self.roster.open_class()
        news.lesson, is_paused = now.lesson, self._paused_on == date.today()
        if page.owner == TEACHER:
            classes, present = self.roster.classes(), sorted(self._present())
            about = (now, classes, self.address, self.addresses, present, self._revision, is_paused)
            news.for_teacher = m.ClassNews(*about, self._spotlight, sets.set_titles(self.database))
            return news
        news.is_paused, news.is_revealed = is_paused, self.roster.is_revealed(page.notebook)
        if page.notebook == GAMES_NOTEBOOK:
            news.table = self._tables.news_for(page.owner, self._present(GAMES_NOTEBOOK))
        return news

    # What they may ask for

    def _answer(self, page: Page, request: m.Request[Any]) -> m.Reply | None:
        if isinstance(request, m.SaveWork) and is_set(page.notebook) and page.owner != TEACHER:
            work = json.loads(request.text)
            sets.notice_set(self.database, self.roster.class_id, page.notebook, work)
        is_own_start = isinstance(request, m.StartOver) and page.owner == TEACHER
        if isinstance(request, m.OpenPage | m.SaveWork) or is_own_start:
            self._revision += page.notebook != GAMES_NOTEBOOK and page.owner != TEACHER
            return super()._answer(page, request)
        if page.owner != TEACHER:
            return self._answer_pupil(page, request)
        if isinstance(request, m.ClassRequest):
            self.roster.require_class(request.class_id)
        if isinstance(request, m.FetchWork):
            return request.reply(entries.class_work(self.roster, request.class_id, request.lesson))
        self._revision += 1
        if isinstance(request, m.AddHandIns):
            return request.reply([self._add(request.class_id, it) for it in request.hand_ins])
        class_before = self.roster.class_id
        if isinstance(request, m.ClassRequest):
            self._change_class(request)
        else:
            self._run_class(request)
        if self.roster.class_id != class_before:
            self._tables, self._spotlight, self._paused_on = Tables(self.roster), None, None
            for other in self._pupils_pages():
                self.pages.end(other)
        return None

    def _answer_pupil(self, page: Page, request: m.Request[Any]) -> m.Reply | None:
        tables, pupil = self._tables, page.owner
        match request:
            case m.OpenTable(game):
                tables.open(pupil, game)
            case m.JoinTable(code):
                tables.join(pupil, code)
            case m.LeaveTable():
                tables.leave(pupil)
            case m.SeatBot(seat, bot):
                tables.seat_bot(pupil, seat, bot, self._present(GAMES_NOTEBOOK))
            case m.TakeStep(number, move, after):
                tables.take_step(pupil, number, move, after)
            case m.FetchRolls(tally):
                work = entries.lesson_work(self.roster, self.roster.class_id, page.notebook)
                return request.reply(others_rolls(work, pupil, tally))
            case _:
                raise BoardkitError("A pupil's page may not do that.")
        return None

    def _run_class(self, request: m.Request[Any]) -> None:
        match request:
            case m.ChooseLesson(lesson):
                self._choose_lesson(lesson)
            case m.SendSet(name, made):
                self._send_set(name, made)
            case m.Pause(is_on):
                self._paused_on = date.today() if is_on else None
            case m.Reveal(lesson, is_on):
                self.roster.reveal(lesson, is_on)
            case m.Project(spotlight):
                self._spotlight = spotlight
            case m.ChooseAddress(address):
                self.roster.choose_address(address.partition(":")[0])
            case m.StartClass(name):
                self._start_class(name)
            case _:
                raise BoardkitError("The teacher's page may not do that.")

    def _change_class(self, request: m.ClassRequest[Any]) -> None:
        database, class_id = self.database, request.class_id
        match request:
            case m.SetAside(_, lesson, pupil, record, is_on):
                entries.set_aside(database, (class_id, lesson, pupil, record), is_on)
            case m.SetRowAside(_, row, is_on):
                imports.set_row_aside(database, row, is_on)
            case m.AddImport(_, lesson, new, replaces):
                imports.add_import(database, class_id, lesson, new, replaces)
            case m.UndoImport(_, import_id):
                imports.undo_import(database, import_id)
            case _:
                self._change_roster(request)

    def _change_roster(self, request: m.ClassRequest[Any]) -> None:
        class_id = request.class_id
        match request:
            case m.RemovePupil(_, pupil):
                self._remove_pupil(class_id, pupil)
            case m.NamePupil(_, pupil, name):
                self.roster.name_pupil(class_id, pupil, name)
            case m.KeepClassList(_, text):
                self.roster.keep_class_list(class_id, text)
            case m.RenameClass(_, name):
                self.roster.rename_class(class_id, name)
            case m.ReopenClass():
                self.roster.reopen_class(class_id)
            case m.DeleteClass():
                self.roster.delete_class(class_id)

    def _add(self, class_id: str, new: HandIn) -> Receipt:
        receipt = homework.add_hand_in(self.roster, class_id, new)
        if receipt.is_kept:  # With their resume code they may be here, and would save over it.
            for page in self.pages.of(homework.pupil_id(class_id, new.author)):
                self.pages.end(page)
        return receipt

    def _choose_lesson(self, lesson: str) -> None:
        sets.borrow_set(self.database, self.roster.class_id, lesson)
        self.roster.choose_lesson(lesson)
        self._spotlight = None
        notebook = lesson or GAMES_NOTEBOOK
        self.still_to_follow = {it.id for it in self.roster.pupils()} - self._present(notebook)
        for page in self._pupils_pages():
            if page.notebook != notebook:
                self.pages.end(page)  # It loads "/", which leads to the lesson.

    def _send_set(self, name: str, made: Json) -> None:
        earlier = sets.stored_set(self.database, self.roster.class_id, name)
        sets.keep_set(self.database, self.roster.class_id, name, made)
        if earlier != made:  # Those who are on it load the corrected words.
            for page in self._pupils_pages():
                self.pages.end(page)
        self._choose_lesson(name)

    def _start_class(self, name: str) -> None:
        """The second press of a double click brings the same name, or the box that was cleared."""
        now, (last_class, last_name, last_time) = time.monotonic(), self._last_start
        is_repeat = self.roster.class_id == last_class and name in ("", last_name)
        if not is_repeat or now - last_time > SECONDS_OF_A_DOUBLE_CLICK:
            self.roster.start_class(name)
            self._last_start = self.roster.class_id, name, now

    def _remove_pupil(self, class_id: str, pupil: str) -> None:
        is_open = class_id == self.roster.class_id
        (self._tables if is_open else Tables(self.roster, class_id)).leave(pupil)
        self.roster.remove_pupil(pupil)
        for page in self.pages.of(pupil):
            self.pages.end(page)


def _shows_effort(work: Json) -> bool:
    """Merely looking round a page can save it too."""
    app = work.get("app", {})
    has_put_away = app.get("recent") or app.get("replaced")  # the second is version 1's
    has_played = has_put_away or any(it["saved"]["steps"] for it in app.get("games", ()))
    notes = (note for record in records_in(work) for note in record.notes())
    return bool(has_played) or any(value for _, value in notes)
