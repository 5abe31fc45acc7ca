"""A stand-in for the static site's host, and what people do on its pages."""

import json
import random
from concurrent.futures import Future
from pathlib import Path

from boardkit.lessons.homework_bar import HomeworkBar
from boardkit.teacher.collect import CollectPage
from boardkit.teacher.intake import Intake

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in.spotting import codes_in
from boardkit.session.messages import KeepName, News, SaveWork, TakeUp, Visit
from boardkit.session.session import Session, entered
from boardkit.storage.lessons import read_lesson
from boardkit.teacher import class_work
from tests.in_memory import LessonPage, over_the_wire, reads
from tests.lessons.keys import activities
from tests.widgets.looking import enter, everything, labels, press, words


class Device:
    """One browser, with a page open in it."""

    news = News()

    def __init__(self, author="author-1"):
        self.author, self.name, self.stored, self.refusal = author, "", {}, ""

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
        work = self.stored.get((self.author, notebook), {})
        self.visit = Visit(notebook, work=work, author=self.author, name=self.name)
        return Session(self)

    def lesson(self, notebook):
        session = self.session(notebook)
        random.seed(session.autosave.seed)
        return LessonPage(session, activities(read_lesson(Path(notebook))), HomeworkBar)

    def app(self):
        with entered(self.session("app.ipynb")):
            return HomeworkBar()

    def collect(self):
        class_work.forget_lessons()
        with entered(self.session("collect")):
            return CollectPage()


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
    [intake] = (it for it in everything(page) if isinstance(it, Intake))
    intake.clear()
    choose(intake, files)
    await reads(intake, " item")
    return words(intake)
