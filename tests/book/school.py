"""The real classroom service on a real file, visited by pages that have no widgets."""

import asyncio
import json
from itertools import count

import boardkit as bk
from boardkit.book import requests
from boardkit.book.rows import Listed
from boardkit.lessons.hand_in.reading import read_code
from boardkit.lessons.hand_in.writing import HandIn, code_for
from boardkit.lessons.loading import load
from boardkit.lessons.matching import matches, relabeled
from boardkit.lessons.records import records_in
from boardkit.lessons.sets.parts import Clause, Situation
from boardkit.lessons.sets.reading import read_set
from boardkit.lessons.sets.writing import set_record
from boardkit.notebook_folder.own_pages import TEACHER
from boardkit.session.autosave import WORK_VERSION
from boardkit.session.messages import SaveWork
from boardkit.teacher.class_work import ClassWork
from boardkit.teacher.marks.marking import mark_new_work
from boardkit.teacher.marks.sheet import MarkSheet
from tests.in_memory import MemoryClass
from tests.sets.samples import own

DICE = bk.Draws(bk.Die(), bk.Die()).start()
SEEDS = count(1)


def total_of(total, name, text=""):
    """A question about two dice."""
    return own(Situation(DICE, (Clause("total", number=total),)), text=text, id=name)


class Sheet:
    """A pupil's work on a set, kept as a lesson's page keeps it."""

    def __init__(self, made, work=None):
        self.made, self.seed = made, (work or {}).get("seed") or next(SEEDS)
        self.steps = {it.id: it for it in load(made, self.seed).steps}
        self._saved = records_in(work or {})
        blanks = {it: it.record_type() for it in self.steps.values()}
        self._records = blanks | matches([*blanks], self._saved)

    def __getitem__(self, step):
        return self._records[self.steps[step]]

    @property
    def work(self):
        lesson = [it.stored() for it in relabeled(self._records, self._saved)]
        about = {"version": WORK_VERSION, "seed": self.seed, "set": set_record(self.made)}
        return about | {"lesson": lesson}

    def hand_in(self, name, time):
        own = HandIn(f"browser-{self.seed}", name, self.made.notebook, time, self.work)
        return read_code(code_for(own))


class Tablet:
    def __init__(self, school, pupil, lesson):
        self.school, self.pupil, self.lesson = school, pupil, lesson
        self.token = school.service.join(pupil, None)
        self.load()

    def load(self):
        self._host = self.school.open_page(self.pupil, self.lesson)
        self.sheet = Sheet(read_set(self._host.visit.sent), self._host.visit.work)
        self.save()

    @property
    def is_signed_in(self):
        return bool(self.school.service.devices.with_token(self.token))

    def wake(self):
        """A page that has been ended loads again."""
        if not self.school.service.pages.on_kernel(self._host.kernel.id):
            self.load()
        return self.sheet

    def save(self):
        self.school.send(self._host, SaveWork(json.dumps(self.sheet.work)))

    def answer(self, step, *tries):
        for text in tries:
            self.wake()[step].tries.append(text)
            self.save()


class School:
    def __init__(self, folder):
        self.loop = asyncio.new_event_loop()
        self.start(folder)

    def start(self, folder):
        """With no warning to the server before it, as after a power cut."""
        folder.mkdir(exist_ok=True)
        self.folder, self._class = folder, MemoryClass(folder)
        self.service = self._class.service
        self._teacher = self.open_page(TEACHER, TEACHER)

    def close(self):
        self.loop.run_until_complete(self.loop.shutdown_default_executor())
        self.loop.close()

    def open_page(self, owner, notebook):
        return self.loop.run_until_complete(self._class.session(owner, notebook)).host

    def send(self, host, request):
        async def reply():
            return await asyncio.wrap_future(host.send(request))

        return self.loop.run_until_complete(reply())

    def ask(self, request):
        return self.send(self._teacher, request)

    def add_class(self, name, names):
        """Its id, and its pupils' ids by their names."""
        class_id = self.ask(requests.AddClass(name))
        self.ask(requests.KeepList(class_id, [Listed(it, "", {}) for it in names]))
        self.ask(requests.OpenClass(class_id))
        return class_id, {it.name: it.id for it in self.record(class_id).pupils}

    def give(self, class_id, made):
        self.ask(requests.GiveLesson(class_id, made.notebook, set_record(made)))

    def record(self, class_id, lesson="", *, keeps_marks=True):
        """As the teacher's page has it, once that has marked it."""
        _, record = self.ask(requests.FetchClass(class_id, lesson, True))
        for request in mark_new_work(record):
            if keeps_marks:
                self.ask(request)
        return record

    def marks(self, class_id, made) -> MarkSheet:
        return ClassWork(self.record(class_id, made.notebook), made.notebook).sheet
