"""A small lesson for a class in memory, and how its teacher reads the marks."""

import csv
import html
import io
import re
from dataclasses import replace
from datetime import datetime

import openpyxl

from boardkit.book.requests import RenamePupil
from boardkit.lessons.hand_in.reading import read_code
from boardkit.lessons.hand_in.writing import code_for
from tests import launch
from tests.homework.site import Device, hand_in
from tests.in_memory import MemoryClass, reads, until
from tests.widgets.looking import control, enter, everything, labels, links, pick, press, words

QUIZ, OTHER = "lessons/quiz.ipynb", "lessons/other.ipynb"
START = """
import random, boardkit as bk
from fractions import Fraction
from boardkit.lessons import *
from boardkit.lessons.activities.problem import Problem
lesson, n = Lesson(), lambda: random.randrange(100, 10**6)
"""
SIX = """Question('A six?', Fraction(1, 6), slips={Fraction(1, 2): 'Six faces, not two.'},
    position=bk.Wahoo().start())"""
WHO = "Question('Who is <b>ahead</b>?', 'Red', choices=['Red', 'Blue'])"


def write(folder, *tasks, notebook=QUIZ, **metadata):
    cells = [START, *(f"lesson.add({it})" for it in tasks)]
    launch.write_notebook(folder / notebook, cells, **metadata)


def classroom(folder, *tasks, names=()):
    write(folder, *tasks)
    room = MemoryClass(folder)
    room.keep_list(*names)
    room.give(QUIZ)
    return room


def answer(page, *tries):
    """A list of tries for each question in turn."""
    for task, own in zip(page.tasks, tries, strict=False):
        card = task.slots.slot_of(task)
        for text in own:
            press(card, text) if text in labels(card) else enter(card, text)


async def pupil_who(room, name, *tries, notebook=QUIZ):
    """They join if they have no device. If the name is new, the teacher gives it to a nickname."""
    if name not in room.pupils():
        pupil = room.new_pupil()
        room.ask(RenamePupil(room.class_id, pupil, name, room.service.devices.of(pupil).nickname))
    if not room.service.devices.of(pupil := room.pupils()[name].id):
        room.new_pupil(pupil)
    page = await room.lesson(pupil, notebook)
    answer(page, *tries)
    if tries:
        await page.saved()
    page.pupil = room.pupils()[name]
    return page


def homework(author, name, notebook, when, *tries):
    """A code. `when` is a day of March 2026, or a time."""
    answer(page := Device(author).lesson(notebook), *tries)
    when = datetime(2026, 3, when, 12) if isinstance(when, int) else when
    return code_for(replace(read_code(hand_in(page, name)), time=int(when.timestamp() * 1000)))


async def marks_of(room):
    press(teacher := await room.teacher(), "Marks")
    await reads(teacher, "Tried it")
    return teacher


async def term_of(room):
    press(teacher := await room.teacher(), "Term")
    await reads(teacher, "Topics")
    return teacher


async def tap(teacher, *names):
    """Press each button inside HTML, once it is there."""
    for name in names:
        await until(lambda it=name: it in dict(links(teacher)), lambda: words(teacher))
        pick(teacher, name)


async def follow(teacher, number):
    await reads(teacher, f"Step {number}")
    pick(teacher, next(it for it, _ in links(teacher) if it.startswith(f"Step {number}")))
    await reads(teacher, f" {number}. ")


def tables(teacher):
    """Of each grid, each row's cells by its heading."""

    def text(markup):
        return html.unescape(re.sub("<[^>]*>", "", markup)).strip()

    markup = "".join(str(getattr(it, "value", "")) for it in everything(teacher))
    return [
        {
            text(head): [*map(text, re.findall(r"<t[dh][^>]*>(.*?)</t[dh]>", cells))]
            for head, cells in re.findall(r"<tr><th[^>]*>(.*?)</th>(.*?)</tr>", table)
        }
        for table in re.findall("<table>.*?</tfoot>", markup)
    ]


def grid(teacher):
    """Under Marks, each row's totals and marks."""
    [table] = tables(teacher)
    return {head: " ".join(it[:-1]).strip() for head, it in table.items() if head != "Pupil"}


async def shows(teacher, rows):
    """Wait until the grid under Marks has these rows."""
    await until(
        lambda: "Tried it" in words(teacher) and rows.items() <= grid(teacher).items(),
        lambda: f"{rows} in {tables(teacher)}",
    )


async def file_from(teacher, label):
    files = []
    teacher._ui.browser.download = lambda name, data: files.append((name, data))
    press(teacher, label)
    return (await until(lambda: files, lambda: f"the file, in {words(teacher)}"))[0]


async def workbook(teacher):
    control(teacher, "as").value = "xlsx"
    return openpyxl.load_workbook(io.BytesIO((await file_from(teacher, "Download marks"))[1]))


async def answers(teacher):
    heads, *rows = (await workbook(teacher))["Answers"].values
    return [dict(zip(heads, row, strict=True)) for row in rows]


async def downloaded(teacher):
    """The CSV's rows, by name."""
    control(teacher, "as").value = "csv"
    _, data = await file_from(teacher, "Download marks")
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    return {row["name or seat"]: list(row.values()) for row in rows}
