"""The host of the teacher's pages in the browser. web/class-book.js keeps the book's bytes."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from boardkit.book.book import Book
from boardkit.book.migrations import take_in_older, upgraded_book
from boardkit.book.renaming import follow_lessons
from boardkit.book.requests import BookRequest
from boardkit.book.work import save_work, saved_work
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.notebook_folder.lessons import lesson_names
from boardkit.notebook_folder.own_pages import TEACHER
from boardkit.session.clock import Action
from boardkit.session.messages import DeleteBook, News, Request, SaveWork, Visit
from boardkit.site.runtime.browser_host import Listeners

R = TypeVar("R")

LEFT_BEHIND = "Some older work is still in this browser, because it could not be read: {}"


class BookHost(Listeners):
    """Replies come in order, and each waits until the book that it speaks of has been stored.

    `store` begins a write, and is told which of the `older` notebooks the bytes hold. Call `stored`
    when it has worked, or its trouble has been heard. Changes in the meantime share the next write.
    """

    def __init__(
        self,
        data: bytes,
        older: dict[str, str],
        store: Callable[[bytes, list[str]], None],
        folder: Path = Path(),
        delete: Action = lambda: None,
    ) -> None:
        super().__init__()
        self.book, self._store = upgraded_book(data)[0] if data else Book(), store
        follow_lessons(self.book, lesson_names(folder))
        self.notice, self._delete = "", delete
        self._written = 0  # the revision that was last handed over
        self._is_writing = False
        self._in_this_write: list[Action] = []  # replies
        self._waiting: list[Action] = []
        self._taken = [name for name, text in older.items() if self._take_in(name, text)]

    def open(self, notebook: str) -> None:
        work = saved_work(self.book, TEACHER, notebook)
        self.visit = Visit(notebook, work=work, is_site=True)
        self.hear(self.news)
        self._carry_on()

    def hear(self, news: News) -> None:
        super().hear(replace(news, revision=self.book.revision))

    def send(self, request: Request[R]) -> Future[R]:
        reply = Future[R]()
        try:
            self._waiting.append(partial(reply.set_result, self._answer(request)))
        except Exception as error:
            self._waiting.append(partial(reply.set_exception, error))
        asyncio.get_running_loop().call_soon(self._carry_on)  # after the rest of any burst
        return reply

    def stored(self) -> None:
        self._is_writing = False
        self._reply()
        self._carry_on()

    def lock(self) -> None:
        """Hand over any last changes. Nothing is written after this."""
        self._write()
        self._store = lambda *_: None

    def _take_in(self, notebook: str, text: str) -> bool:
        """All of it or none, and only once, though it stays in the browser until this is stored."""
        book, name, digest = Book(self.book.serialize()), f"older {notebook}", fingerprint_of(text)
        book.lessons = self.book.lessons
        try:
            if book.setting(name) != digest:
                take_in_older(book, notebook, json.loads(text))
        except (BoardkitError, ValueError, LookupError, TypeError) as error:
            self.notice = LEFT_BEHIND.format(error)
            return False
        book.set(name, digest)
        self.book = book
        return True

    def _answer(self, request: Request[Any]) -> Any:
        match request:
            case SaveWork(text):
                return save_work(self.book, TEACHER, self.visit.notebook, text)
            case DeleteBook():
                return self._delete()
            case BookRequest():
                return request.apply(self.book)
        raise BoardkitError("This needs a class. `boardkit classroom` starts one.")

    def _carry_on(self) -> None:
        if not self._is_writing:
            self._in_this_write, self._waiting = self._waiting, []
            self._write()
        if not self._is_writing:
            self._reply()

    def _write(self) -> None:
        if self._written != self.book.revision:
            self._written, self._is_writing = self.book.revision, True
            self._store(self.book.serialize(), self._taken)

    def _reply(self) -> None:
        if self.news.revision != self.book.revision:
            self.hear(self.news)
        replies, self._in_this_write = self._in_this_write, []
        for reply in replies:
            reply()
