"""A stand-in for the static site's host, and what people do on its pages."""

import asyncio
import json
import random
from concurrent.futures import Future
from pathlib import Path

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.cards.homework_bar import HomeworkBar
from boardkit.lessons.hand_in.spotting import codes_in
from boardkit.lessons.upgrades import current_work
from boardkit.notebook_folder.lessons import read_lesson
from boardkit.notebook_folder.own_pages import TEACHER
from boardkit.session.messages import KeepName, News, SaveWork, TakeUp, Visit
from boardkit.session.session import Session, entered
from boardkit.site.runtime.book_host import BookHost
from boardkit.teacher.collecting.intake import Intake
from boardkit.teacher.page import TeacherPage
from tests.in_memory import LessonPage, over_the_wire, reads
from tests.lessons.keys import activities
from tests.widgets.looking import enter, everything, labels, press, words


class Device:
    """One browser, with a page open in it."""

    news, is_package = News(), False

    def __init__(self, author="author-1"):
        self.author, self.name, self.stored, self.refusal = author, "", {}, ""
        self.book_bytes, self.book_host = b"", None  # the class book: as stored, and while open

    def listen(self, heard):
        pass

    def send(self, request):
        reply = Future()
        match over_the_wire(request):
            case _ if self.refusal:
                reply.set_exception(BoardkitError(self.refusal))
                return reply
            case SaveWork(text):
                self.stored[self.author, self.visit.notebook] = json.loads(text)
            case KeepName(name):
                self.name = name
            case TakeUp(author, name, notebook, work):
                self.author, self.name, self.stored[author, notebook] = author, name, work
        reply.set_result(None)
        return reply

    def session(self, notebook):
        work = current_work(self.stored.get((self.author, notebook), {}))
        who = {"author": self.author, "name": self.name}
        self.visit = Visit(notebook, work=work, is_site=True, is_package=self.is_package, **who)
        return Session(self)

    def lesson(self, notebook):
        session = self.session(notebook)
        random.seed(session.autosave.seed)
        return LessonPage(session, activities(read_lesson(Path(notebook))), HomeworkBar)

    def app(self):
        with entered(self.session("app.ipynb")):
            return HomeworkBar()

    def teachers_session(self, notebook):
        """Lock the class book, and open this page from its stored bytes, as after a reload."""

        def store(data, _):
            self.book_bytes = data
            asyncio.get_running_loop().call_soon(host.stored)

        if self.book_host:
            self.book_host.lock()
        host = self.book_host = BookHost(self.book_bytes, {}, store)
        host.open(notebook)
        return Session(host)

    def teacher(self):
        """Her page. It fills in once its first reply has come."""
        with entered(self.teachers_session(TEACHER)):
            return TeacherPage()


def hand_in(page, name):
    if "Get my file or code" not in labels(page.bar):
        press(page.bar, "Hand in")
    enter(page.bar, name, "Your name or number", "Get my file or code")
    if "Yes, change my name" in labels(page.bar):
        press(page.bar, "Yes, change my name")
    return code_on(page.bar)


def code_on(panel):
    return codes_in(words(panel))[0]


def saved_file(panel, label):
    sent = []
    panel._ui.browser.send = lambda message, buffers=None: sent.extend(buffers or ())
    press(panel, label)
    return sent[0]


def choose(panel, files):
    for number, (name, data) in enumerate(files.items(), 1):
        data = data.encode() if isinstance(data, str) else data
        message = {"upload": name, "more": number < len(files)}
        panel._ui.browser._handle_custom_msg(message, [data[: panel._ui.browser.upload_bytes]])


async def give(page, files):
    """Choose these files on a teacher's page, and return its report."""
    press(page, "Collect work")
    await reads(page, "Homework from")
    [intake] = (it for it in everything(page) if isinstance(it, Intake))
    intake.clear()
    choose(intake, files)
    await reads(intake, " item")
    return words(intake)
