"""A class with no server, socket or kernel: pages run in this process, on a host that is a call."""

import asyncio
import json
from concurrent.futures import Future
from contextlib import contextmanager

from boardkit.book.file import BookFile
from boardkit.book.pupils import pupils_of
from boardkit.book.requests import AddClass, GiveLesson, KeepList, OpenClass
from boardkit.book.rows import Listed
from boardkit.notebook_folder.lessons import read_lesson
from boardkit.notebook_folder.own_pages import TEACHER
from boardkit.server.classroom.service import ClassService
from boardkit.server.kernel_pool import Kernel
from boardkit.server.pages import Event, Limits, Page
from boardkit.session.messages import Message, OpenPage, Ready
from boardkit.session.session import Session, entered
from boardkit.storage.codec import as_json
from boardkit.teacher.page import TeacherPage
from boardkit.teacher.versions import forget_lessons
from boardkit.widgets.app.status_bar import StatusBar
from tests.lessons.keys import activities
from tests.widgets.looking import shown, words


def over_the_wire(message):
    return Message.read(json.loads(as_json(message)))


class MemoryHost:
    def __init__(self, service):
        self.kernel, self._service, self._listeners = Kernel(tell=self._hear), service, []

    def send(self, request):
        """A refusal goes to the sender alone. Raised in a task, it could fail a test's teardown."""
        reply = Future()

        async def answer():
            return over_the_wire(await self._service.handle(self.kernel, over_the_wire(request)))

        def settle(answered):
            try:
                reply.set_result(request.value_in(answered.result()))
            except Exception as error:
                reply.set_exception(error)

        loop = asyncio.get_running_loop()
        asyncio.run_coroutine_threadsafe(answer(), loop).add_done_callback(settle)
        return reply

    def listen(self, heard):
        self._listeners.append(heard)

    def _hear(self, news):
        self.news = over_the_wire(news)
        for heard in self._listeners:
            heard()


class MemoryClass:
    """`folder` holds `lessons/` and the database, and must be the working directory."""

    def __init__(self, folder):
        forget_lessons()
        self.book = BookFile(folder / "classroom.sqlite3")
        self.service = ClassService(self.book, folder, Limits(), 1)

    def new_pupil(self, pupil=None):
        """Join on a new device, as this pupil or with a new nickname, and return their id."""
        return self.service.devices.with_token(self.service.join(pupil, None)).pupil

    @property
    def class_id(self):
        return self.service.open_class.id

    def ask(self, request):
        """What a teacher's page would be told, for a test that needs none."""
        reply = self.service._answer(Page(TEACHER, TEACHER), over_the_wire(request))
        self.service.spread_news()
        return reply and request.value_in(over_the_wire(reply))

    def give(self, lesson):
        self.ask(GiveLesson(self.class_id, lesson))

    def start_class(self, name):
        self.ask(OpenClass(self.ask(AddClass(name))))

    def pupils(self):
        """The open class's rows, by what the teacher calls them."""
        return {it.called: it for it in pupils_of(self.book, self.class_id) if not it.joined_to}

    def keep_list(self, *names):
        self.ask(KeepList(self.class_id, [Listed(it, "", {}) for it in names]))

    async def session(self, owner, notebook):
        service, page, host = self.service, Page(owner, notebook), MemoryHost(self.service)
        service.make_room_for(page)
        service.pool.by_password[host.kernel.password] = host.kernel
        await service.handle(host.kernel, Ready())
        await service.pages.open(page)
        host.visit = await asyncio.wrap_future(host.send(OpenPage()))
        service.pages.advance(page, Event.CELLS_RAN)
        service.pages.advance(page, Event.SOCKET_OPENED)
        del service.pool.by_password[host.kernel.password]  # so that it is never used again
        service.has_connected(page)
        return Session(host)

    async def teacher(self):
        with entered(await self.session(TEACHER, TEACHER)):
            page = TeacherPage()
        await reads(page, " joined")
        return page

    async def lesson(self, pupil, notebook):
        session = await self.session(pupil, notebook)
        file = read_lesson(self.service.folder / notebook)
        return LessonPage(session, activities(file, session.autosave.seed))


class LessonPage:
    def __init__(self, session, tasks, bar=StatusBar):
        self.session, self.tasks = session, tasks
        with self.in_use():
            self.bar, self.cards = bar(), [shown(task) for task in tasks]

    @contextmanager
    def in_use(self):
        with entered(self.session):
            yield

    async def saved(self):
        await reads(self.bar, "✓ Saved")


async def until(condition, what):
    for _ in range(6_000):  # The limit only keeps a failure from hanging.
        if result := condition():
            return result
        await asyncio.sleep(0.01)
    raise TimeoutError(f"Gave up waiting for {what()}")


async def reads(widget, text):
    await until(lambda: text in words(widget), lambda: f"{text!r} in {words(widget)[-1500:]!r}")
