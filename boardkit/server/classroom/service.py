"""What a classroom's pages are told, and what a pupil's and the teacher's may each ask for."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.server.classroom.tables import Tables
from boardkit.server.pages import ELSEWHERE, Limits, Page
from boardkit.server.service import Requests, Service
from boardkit.storage import entries
from boardkit.storage.database import Database
from boardkit.storage.roster import GAMES_NOTEBOOK, Roster
from boardkit.storage.work import Record

TEACHER = "teacher"  # as an owner, and as the name of the teacher's notebook
MOST_TEACHER_PAGES = 3


class ClassService(Service):
    is_for_class = True

    def __init__(self, database: Database, folder: Path, limits: Limits, expected: int) -> None:
        super().__init__(database, folder, limits)
        self.roster = Roster(database)
        self.address = ""  # the one that pupils type
        self._expected = expected
        self._tables = Tables(self.roster)
        self._revision = 0  # goes up whenever the teacher's page has something new to fetch
        self._needed_at = time.monotonic()

    # Pages and kernels

    def _pupils_pages(self) -> list[Page]:
        return [page for page in self.pages if page.owner != TEACHER]

    def _present(self, notebook: str | None = None) -> set[str]:
        pages = (page for page in self._pupils_pages() if page.socket)
        return {page.owner for page in pages if notebook in (None, page.notebook)}

    def _spares(self) -> int:
        if list(self.pages):
            self._needed_at = time.monotonic()
        if time.monotonic() - self._needed_at > self._limits.seconds_idle:
            return 1
        return max(1, self._expected - len(self._pupils_pages()))

    def _end_the_idle(self) -> None:
        self.pages.end_the_idle(except_of=TEACHER)  # nobody touches a projector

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

    def _sit_down(self, page: Page) -> dict[str, Any]:
        pupil = self.roster.pupil("id", page.owner) or {}
        own = {name: pupil[name] for name in ("nickname", "resume_code") if pupil}
        return super()._sit_down(page) | own

    def _news(self, page: Page) -> dict[str, Any]:
        now, revealed = self.roster.open_class(), self.roster.revealed()
        news = super()._news(page) | {"lesson": now["lesson"]}
        if page.owner == TEACHER:
            return news | {
                "class": now,
                "address": self.address,
                "revealed": revealed,
                "present": sorted(self._present()),
                "revision": self._revision,
            }
        table = self._table_news(page.owner) if page.notebook == GAMES_NOTEBOOK else None
        is_revealed = page.notebook in revealed
        return news | {"paused": bool(now["paused"]), "revealed": is_revealed, "table": table}

    def _table_news(self, pupil: str) -> dict[str, Any] | None:
        table = self._tables.of(pupil)
        if table is None:
            return None
        present = self._present(GAMES_NOTEBOOK)
        return {
            "code": table.code,
            "seat": table.seat_of(pupil),
            "steps": len(table.game.history),
            "bots": dict(table.game.bots),
            "names": {seat: self._nickname(sitter) for seat, sitter in table.seats.items()},
            "present": [seat for seat, sitter in table.seats.items() if sitter in present],
        }

    def _nickname(self, pupil: str) -> str:
        return str((self.roster.pupil("id", pupil) or {}).get("nickname"))

    # What they may ask for

    def _save(self, page: Page, record: Record) -> None:
        super()._save(page, record)
        self._revision += "lesson" in record

    def _requests(self, page: Page) -> Requests:
        return self._teachers_requests() if page.owner == TEACHER else self._pupils_requests(page)

    def _pupils_requests(self, page: Page) -> Requests:
        """Each acts as the page's owner. No request can name another pupil."""
        tables, pupil = self._tables, page.owner
        return {
            "open_table": partial(tables.open, pupil),
            "join_table": partial(tables.join, pupil),
            "leave_table": partial(tables.leave, pupil),
            "seat_bot": partial(tables.seat_bot, pupil, present=self._present(GAMES_NOTEBOOK)),
            "take_step": partial(tables.take_step, pupil),
            "steps_from": partial(tables.steps_from, pupil),
            "table_game": partial(tables.game_of, pupil),
            "others_rolls": partial(self._others_rolls, page),
        }

    def _others_rolls(self, page: Page) -> list[tuple[int, int]]:
        """How often each face came in the real rolls of everyone else."""
        handed_in = entries.entries(self.roster, page.notebook)
        others = (pupil for pupil in handed_in["pupils"] if pupil["id"] != page.owner)
        done = [activity for pupil in others for activity in pupil["activities"].values()]
        faces: Counter[int] = Counter()
        for entry in (*done, *handed_in["paper"]):
            if not entry["aside"]:
                faces.update(dict(enumerate(entry.get("tally", ()), 1)))
        return [*faces.items()]

    def _teachers_requests(self) -> Requests:
        roster = self.roster
        changes: Requests = {
            "choose_lesson": self._choose_lesson,
            "pause": roster.pause,
            "reveal": roster.reveal,
            "set_aside": partial(entries.set_aside, roster),
            "add_paper": partial(entries.add_paper, roster),
            "start_class": roster.start_class,
            "reopen_class": roster.reopen_class,
            "delete_class": roster.delete_class,
        }
        return {
            "entries": partial(entries.entries, roster),
            "lessons_with_entries": partial(entries.lessons_with_entries, roster),
            "classes": roster.classes,
            **{name: partial(self._change, change) for name, change in changes.items()},
        }

    def _change(self, change: Callable[..., Any], /, **details: Any) -> Any:
        class_before = self.roster.class_id
        reply = change(**details)
        self._revision += 1
        if self.roster.class_id != class_before:
            self._tables = Tables(self.roster)
            for page in self._pupils_pages():
                self.pages.end(page)
        return reply

    def _choose_lesson(self, lesson: str) -> None:
        self.roster.choose_lesson(lesson)
        for page in self._pupils_pages():
            if page.notebook != (lesson or GAMES_NOTEBOOK):
                self.pages.end(page)  # It loads "/", which leads to the lesson.
