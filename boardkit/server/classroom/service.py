"""What a classroom's pages are told, and what a pupil's and the teacher's may each ask for."""

import json
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from boardkit.book import fair, sittings
from boardkit.book.assignments import assignment_of, set_for
from boardkit.book.classes import one_class, open_id
from boardkit.book.comments import comments_to
from boardkit.book.file import BookFile
from boardkit.book.pupils import add_pupil
from boardkit.book.reading import class_record, others_rolls
from boardkit.book.requests import (
    BookRequest,
    FetchClass,
    FetchComments,
    GiveLesson,
    KeepMarks,
    OpenClass,
)
from boardkit.book.rows import SchoolClass
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.designs.results import Result
from boardkit.notebook_folder.own_pages import DESIGN, GAMES, TEACHER, is_set
from boardkit.server.classroom.devices import Device, Devices
from boardkit.server.classroom.tables import Tables
from boardkit.server.pages import ELSEWHERE, LOST, Limits, Page, Stage
from boardkit.server.service import Service
from boardkit.session import messages as m

MOST_TEACHER_PAGES = 3
SECONDS_UNHEARD = 6  # after which a pupil has left Home or Learn, which ask more often


class ClassService(Service):
    reuses_kernels = True

    def __init__(self, book: BookFile, folder: Path, limits: Limits, expected: int) -> None:
        super().__init__(book, folder, limits)
        self.devices = Devices(book, limits.seconds_idle)
        self.addresses = [""]  # with the port, and the likeliest first
        # Their page may have set out for the last lesson just as the teacher chose this one.
        self.still_to_follow: set[str] = set()
        self._expected = expected
        self._needed_at = self._tended_at = time.monotonic()
        self._fair_edition = 1
        self._browsing: dict[str, float] = {}  # when each pupil's Home or Learn was last heard
        # By pupil and lesson, for a page to put in its records whenever it is next open.
        self._keys_shown = defaultdict[tuple[str, str], set[str]](set)
        kept = json.loads(book.setting("pace") or "{}")
        fair_period, reveal_period = book.setting("fair"), book.setting("reveal")
        self._begin_class()
        if kept.get("period") == self._period:
            self._set_pace(m.Pace(kept["start"], kept["stop"]))
        self._open_fair(fair_period == self._period)
        self._reveal(reveal_period == self._period)
        self._allow_joining(book.setting("joining_closed") != str(date.today()))

    def _begin_class(self) -> None:
        self.open_class: SchoolClass = one_class(self.book, open_id(self.book))
        self._tables = Tables(self.book, self.open_class.id)
        self._begin_lesson()
        # These end with the day, since a laptop may be left running overnight.
        self._paused_on: date | None = None
        self._joining_on: date | None = None

    def _begin_lesson(self) -> None:
        self._spotlight: m.Spotlight | None = None
        self._focus = m.Focus()
        self._reveal(False)
        self._set_pace(m.Pace())
        self._open_fair(False)

    def _open_fair(self, is_on: bool) -> None:
        self._has_fair = is_on
        self._keep_for_the_period("fair", is_on)

    def _reveal(self, is_on: bool) -> None:
        self._is_revealed = is_on
        self._keep_for_the_period("reveal", is_on)

    def _keep_for_the_period(self, setting: str, is_on: bool) -> None:
        if (kept := self._period * is_on) != self.book.setting(setting):
            self.book.set(setting, kept)

    def _set_pace(self, pace: m.Pace) -> None:
        skipped = self._skipped_in(self.open_class.lesson)
        self._pace, self._paced_on = replace(pace, skipped=skipped), date.today()
        kept = json.dumps({"period": self._period, "start": pace.start, "stop": pace.stop})
        if kept != self.book.setting("pace"):
            self.book.set("pace", kept)

    def _skipped_in(self, lesson: str) -> dict[str, int]:
        """To skip a step is to leave it out of the marks, so that lasts as they do."""
        given = assignment_of(self.book, self.open_class.id, lesson)
        return {it.id: n for n, it in enumerate(given.steps, 1) if it.id in given.left_out}

    @property
    def _period(self) -> str:
        """A pace, a reveal or a fair outlasts a restart, but not the day, class or lesson."""
        return f"{date.today()} {self.open_class.id} {self.open_class.lesson}"

    @property
    def is_paused(self) -> bool:
        return self._paused_on == date.today()

    @property
    def is_joining(self) -> bool:
        return self._joining_on == date.today()

    def _allow_joining(self, is_on: bool) -> None:
        self._joining_on = date.today() if is_on else None
        self.book.set("joining_closed", "" if is_on else date.today())

    # Devices

    def join(self, pupil: str | None, before: Device | None) -> str:
        """Give a device this pupil's name, or with None a new nickname. Return its token."""
        if not self.is_joining:
            raise BoardkitError("Joining is closed. Ask your teacher to open it.")
        if pupil is None and self.open_class.has_list:
            raise BoardkitError("Tap your own name. If it is not here, tell your teacher.")
        token = self.devices.take(
            add_pupil(self.book, self.open_class.id) if pupil is None else pupil
        )
        if before:
            self.devices.give_up(before)
        self._tables.count_heads()
        self._end_pages_with_no_device(ELSEWHERE)
        self._revision += 1
        self.spread_news()
        return token

    def _end_pages_with_no_device(self, ending: str = LOST) -> None:
        held = {it.pupil for it in self.devices.all()}
        for page in (it for it in self._pupils_pages() if it.owner not in held):
            self.pages.end(page, ending)

    async def tend(self) -> None:
        self._end_pages_with_no_device()
        if self._paced_on != date.today():
            self._begin_lesson()
            self.spread_news()
        since, self._tended_at = self._tended_at, time.monotonic()
        for page in (it for it in self._pupils_pages() if it.heard_at >= since):
            self.devices.note_use(page.owner)
        await super().tend()
        self.spread_news(self.pages.of(TEACHER))  # Time alone may have freed a name.

    # Pages and kernels

    def _pupils_pages(self) -> list[Page]:
        return [page for page in self.pages if page.owner != TEACHER]

    def _present(self, notebook: str | None = None) -> set[str]:
        pages = (page for page in self._pupils_pages() if page.stage is Stage.CONNECTED)
        return {page.owner for page in pages if notebook in (None, page.notebook)}

    def hear_from_the_front(self, pupil: str) -> None:
        self._browsing[pupil] = time.monotonic()

    def _at_the_front(self) -> set[str]:
        """Those on Home or Learn, which have no kernel and so are not among the pages."""
        lately = time.monotonic() - SECONDS_UNHEARD
        return {it for it, heard_at in self._browsing.items() if heard_at > lately}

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
            self.devices.arrive(page.owner, page.notebook)
            self.still_to_follow.discard(page.owner)
            self._browsing.pop(page.owner, None)
            if page.notebook == GAMES:
                self._tables.come_back(page.owner)
            self.spread_news(self.pages if page.notebook == GAMES else self.pages.of(TEACHER))

    # What pages are told

    @property
    def address(self) -> str:
        """The one that pupils type."""
        chosen = (it for it in self.addresses if it.startswith(f"{self.book.setting('address')}:"))
        return next(chosen, self.addresses[0])

    def _device_of(self, page: Page) -> Device:
        if device := self.devices.of(page.owner):
            return device
        raise BoardkitError("This device has been signed out.")

    def _visit(self, page: Page) -> m.Visit:
        visit, class_id, lesson = super()._visit(page), self.open_class.id, page.notebook
        if page.owner == TEACHER:
            return visit
        page.work = sittings.work_to_resume(self.book, class_id, page.owner, lesson)
        work = page.work or visit.work
        sent = set_for(self.book, class_id, lesson) if is_set(lesson) else {}
        nickname = self._device_of(page).nickname
        return replace(visit, work=work, is_in_class=True, nickname=nickname, sent=sent)

    def _news(self, page: Page) -> m.News:
        news, now, is_paused = super()._news(page), self.open_class, self.is_paused
        news.lesson = now.lesson
        if self._has_fair and page.notebook in (TEACHER, now.lesson):
            news.fair = self._fair_edition
        if page.owner == TEACHER:
            joined = {it.pupil for it in self.devices.all()}
            who = sorted(joined), sorted(self._present() | (self._at_the_front() & joined))
            about = (now.id, now.name, self.address, self.addresses, *who)
            pages = (it for it in self._pupils_pages() if it.notebook == now.lesson)
            places = [it.place for it in pages if it.stage is Stage.CONNECTED]
            told = [it for it in places if it is not None]
            pacing = sorted(self._present(now.lesson)), self._pace, self._focus, told
            state = self.is_joining, is_paused, self._is_revealed, self._spotlight
            news.live = m.LiveNews(*about, *state, *pacing)
            return news
        news.is_paused = is_paused
        news.keys_shown = sorted(self._keys_shown[page.owner, page.notebook])
        if page.notebook == GAMES:
            news.table = self._tables.news_for(page.owner, self._present(GAMES))
        else:
            news.comments = comments_to(self.book, page.owner)
            news.verdicts = sittings.verdicts_on(self.book, now.id, page.owner, page.notebook)
            news.pooled = fair.fair_games(self.book, now.id, page.notebook, page.owner)
        if page.notebook == now.lesson:
            news.pace, news.is_revealed = self._pace, self._is_revealed
        elif page.notebook != GAMES:
            news.pace = m.Pace(skipped=self._skipped_in(page.notebook))
        return news

    def _concerned_by(self, page: Page, request: m.Request[Any]) -> Iterable[Page]:
        if isinstance(request, m.KeepPlay):
            designer = fair.designer_of(self.book, self.open_class.id, request.booth)
            return [*self.pages.of(designer), *self.pages.of(TEACHER)]
        return [] if isinstance(request, m.FetchBooths) else super()._concerned_by(page, request)

    # What they may ask for

    def _keep(self, page: Page, text: str) -> None:
        if page.owner == TEACHER or page.notebook in (GAMES, DESIGN):
            super()._keep(page, text)
            return
        whose = (self.open_class.id, page.owner, self._device_of(page).token)
        sittings.keep_sitting(self.book, *whose, page.notebook, page.work, work := json.loads(text))
        page.work = work
        self._revision += 1

    def _answer(self, page: Page, request: m.Request[Any]) -> m.Reply | None:
        if isinstance(request, m.OpenPage | m.SaveWork):
            return super()._answer(page, request)
        if page.owner != TEACHER:
            return self._answer_pupil(page, request)
        match request:
            case m.Pause(is_on):
                self._paused_on = date.today() if is_on else None
            case m.AllowJoining(is_on):
                self._allow_joining(is_on)
            case m.EndLesson():
                self._paused_on = None
                self._begin_lesson()
                self._allow_joining(False)
                self.devices.sign_all_out()
                self._end_pages_with_no_device()
            case m.ChooseAddress(address):
                self.book.set("address", address.partition(":")[0])
            case _:
                return self._lead_lesson(page, request)
        return None

    def _lead_lesson(self, page: Page, request: m.Request[Any]) -> m.Reply | None:
        match request:
            case m.Project(spotlight):
                self._spotlight = spotlight
            case m.Follow(focus):
                self._focus = focus
            case m.Reveal(is_on):
                self._reveal(is_on)
            case m.ShowKey(lesson, question, pupils):
                for pupil in pupils:
                    self._keys_shown[pupil, lesson].add(question)
            case m.OpenFair(is_on):
                self._open_fair(is_on)
            case m.StopAt(step):
                start = min(self._pace.start, step or self._pace.start)
                self._set_pace(replace(self._pace, start=start, stop=step))
            case m.BringAll(step):
                stop = self._pace.stop and max(self._pace.stop, step)
                self._set_pace(m.Pace(step, stop, self._pace.calls + 1))
                self._send_all_to(self.open_class.lesson or GAMES)
            case _:
                return super()._answer(page, request)
        return None

    def _answer_pupil(self, page: Page, request: m.Request[Any]) -> m.Reply | None:
        tables, pupil = self._tables, page.owner
        match request:
            case m.TellPlace(place):
                page.place = place
            case m.OpenTable(game):
                tables.open(pupil, game)
            case m.JoinTable(code):
                tables.join(pupil, code)
            case m.LeaveTable():
                tables.leave(pupil)
            case m.SeatBot(seat, bot):
                tables.seat_bot(pupil, seat, bot, self._present(GAMES))
            case m.TakeStep(number, move, after):
                tables.take_step(pupil, number, move, after)
            case m.FetchRolls(tallies, wanted):
                record = class_record(self.book, self.open_class.id, page.notebook, False)
                return request.reply(others_rolls(record, page.notebook, pupil, tallies, wanted))
            case _:
                return self._answer_at_the_fair(page, request)
        return None

    def _answer_at_the_fair(self, page: Page, request: m.Request[Any]) -> m.Reply | None:
        is_open = self._has_fair and page.notebook == self.open_class.lesson
        who = (self.book, self.open_class.id, page.notebook, page.owner)
        match request:
            case m.FetchBooths():
                return request.reply(fair.booths_for(*who) if is_open else [])
            case m.KeepPlay(booth, winner, number) if is_open:
                fair.keep_play(*who, booth, Result(winner, number))
                self._revision += 1
                return None
            case m.KeepPlay():
                raise BoardkitError("The game room is closed, so that game was not counted.")
        raise BoardkitError("A pupil's page may not do that.")

    def _use_book(self, request: BookRequest[Any]) -> m.Reply:
        """A pupil's page loads again if what it was opened with has changed."""
        if isinstance(request, FetchClass | FetchComments | KeepMarks):
            reply = super()._use_book(request)
            if isinstance(request, KeepMarks) and request.steps:  # whose numbers are now known
                self._set_pace(self._pace)
                self.spread_news()
            return reply
        before = {page: self._opened_with(page) for page in self._pupils_pages()}
        reply = super()._use_book(request)
        if open_id(self.book) != self.open_class.id:
            self._begin_class()
        lesson, self.open_class = self.open_class.lesson, one_class(self.book, self.open_class.id)
        if lesson != self.open_class.lesson:
            self._begin_lesson()
        self._set_pace(self._pace)
        self._tables.count_heads()
        self._fair_edition += 1
        for page in (it for it in before if self._opened_with(it) != before[it]):
            self.pages.end(page)
        if isinstance(request, OpenClass):
            self._allow_joining(True)
        if isinstance(request, GiveLesson) and request.class_id == self.open_class.id:
            self._send_all_to(request.lesson or GAMES)
        return reply

    def _opened_with(self, page: Page) -> object:
        book, class_id, lesson = self.book, self.open_class.id, page.notebook
        own = [it.id for it in sittings.sittings_of(book, class_id, page.owner, lesson)]
        return self.devices.of(page.owner), own, is_set(lesson) and set_for(book, class_id, lesson)

    def _send_all_to(self, notebook: str) -> None:
        self.devices.send_all_to(notebook)
        self._spotlight = None
        self.still_to_follow = {it.pupil for it in self.devices.all()} - self._present(notebook)
        for page in (it for it in self._pupils_pages() if it.notebook != notebook):
            self.pages.end(page)  # It loads "/", which leads to the lesson.
