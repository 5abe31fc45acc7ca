"""What a classroom's pages are told, and what a pupil's and the teacher's may each ask for."""

import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.records import DiceTallyRecord, records_in
from boardkit.server.classroom.tables import Tables
from boardkit.server.pages import ELSEWHERE, Limits, Page, Stage
from boardkit.server.service import TEACHER, Service
from boardkit.session import messages as m
from boardkit.storage import entries
from boardkit.storage.database import Database
from boardkit.storage.roster import GAMES_NOTEBOOK, Roster

MOST_TEACHER_PAGES = 3


class ClassService(Service):
    reuses_kernels = True

    def __init__(self, database: Database, folder: Path, limits: Limits, expected: int) -> None:
        super().__init__(database, folder, limits)
        self.roster = Roster(database)
        self.address = ""  # the one that pupils type
        self._expected = expected
        self._tables = Tables(self.roster)
        self._revision = 0
        self._needed_at = time.monotonic()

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
            self._revision += 1
            if page.notebook == GAMES_NOTEBOOK:
                self._tables.come_back(page.owner)
            self.spread_news()

    # What pages are told

    def _visit(self, page: Page) -> m.Visit:
        visit, pupil = super()._visit(page), self.roster.pupil("id", page.owner)
        if pupil is None:
            return visit
        return replace(visit, nickname=pupil.nickname, resume_code=pupil.resume_code)

    def _news(self, page: Page) -> m.News:
        news, now = super()._news(page), self.roster.open_class()
        news.lesson = now.lesson
        if page.owner == TEACHER:
            classes, present = self.roster.classes(), sorted(self._present())
            news.for_teacher = m.ClassNews(now, classes, self.address, present, self._revision)
            return news
        news.is_paused, news.is_revealed = now.paused, self.roster.is_revealed(page.notebook)
        if page.notebook == GAMES_NOTEBOOK:
            news.table = self._tables.news_for(page.owner, self._present(GAMES_NOTEBOOK))
        return news

    # What they may ask for

    def _answer(self, page: Page, request: m.Request[Any]) -> m.Reply | None:
        if isinstance(request, m.OpenPage | m.SaveWork):
            self._revision += page.notebook != GAMES_NOTEBOOK
            return super()._answer(page, request)
        if page.owner != TEACHER:
            return self._answer_pupil(page, request)
        if isinstance(request, m.FetchWork):
            return request.reply(entries.class_work(self.roster, request.lesson))
        class_before = self.roster.class_id
        reply = self._answer_teacher(request)
        self._revision += 1
        if self.roster.class_id != class_before:
            self._tables = Tables(self.roster)
            for other in self._pupils_pages():
                self.pages.end(other)
        return reply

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
            case m.TakeStep(number, move):
                tables.take_step(pupil, number, move)
            case m.FetchRolls():
                return request.reply(self._others_rolls(page))
            case _:
                raise BoardkitError("A pupil's page may not do that.")
        return None

    def _answer_teacher(self, request: m.Request[Any]) -> m.Reply | None:
        roster = self.roster
        match request:
            case m.ChooseLesson(lesson):
                self._choose_lesson(lesson)
            case m.Pause(is_on):
                roster.pause(is_on)
            case m.Reveal(lesson, is_on):
                roster.reveal(lesson, is_on)
            case m.SetAside(lesson, owner, record, is_on):
                entries.set_aside(roster, lesson, owner, record, is_on)
            case m.AddPaper(lesson, file, rows):
                return request.reply(entries.add_paper(roster, lesson, file, rows))
            case m.StartClass(name):
                roster.start_class(name)
            case m.ReopenClass(class_id):
                roster.reopen_class(class_id)
            case m.DeleteClass(class_id):
                roster.delete_class(class_id)
            case _:
                raise BoardkitError("The teacher's page may not do that.")
        return None

    def _others_rolls(self, page: Page) -> Counter[int]:
        handed_in, faces = entries.lesson_work(self.roster, page.notebook), Counter[int]()
        for other in (it for it in handed_in.pupils if it.pupil.id != page.owner):
            for it in records_in(other.work):
                if isinstance(it, DiceTallyRecord) and not it.old and it.id not in other.aside:
                    faces.update(it.mine)
        for row in (row for row in handed_in.paper if not row.aside):
            faces.update(dict(enumerate(row.tally, 1)))
        return faces

    def _choose_lesson(self, lesson: str) -> None:
        self.roster.choose_lesson(lesson)
        for page in self._pupils_pages():
            if page.notebook != (lesson or GAMES_NOTEBOOK):
                self.pages.end(page)  # It loads "/", which leads to the lesson.
