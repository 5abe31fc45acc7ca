"""What a teacher does with homework, and what she then sees."""

import csv
import io

from openpyxl import load_workbook

from boardkit.lessons.hand_in.envelope import sealed, unsealed
from tests.homework.site import Device, give, hand_in
from tests.in_memory import reads, until
from tests.lessons.doing import complete
from tests.lessons.keys import LESSONS, address
from tests.widgets.looking import control, enter, labels, press

FIRST, SECOND = map(address, LESSONS[:2])
AUTHOR, NAME, LESSON, TIME, WORK = range(5)  # the places in a code


async def code_after(steps, name="Pupil 7", author="author-1", lesson=FIRST):
    await complete(page := Device(author).lesson(lesson), steps)
    return hand_in(page, name)


def edited(code, place, value):
    _, parts = unsealed(code)
    parts[place] = value
    return sealed(parts)


def signed(code, name, author=None):
    return edited(edited(code, NAME, name), AUTHOR, author or name.encode().hex())


def csv_of(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


async def collected(*codes, page=None, names=""):
    """Her page, once she has pasted this list and chosen these codes."""
    page = page or Device().teacher()
    if names:
        press(page, "Classes")
        await reads(page, "Your class book")
        enter(page, names, "Paste names here", "Read the names")
        press(page, "Use this list")
    await give(page, {f"{number}.txt": it for number, it in enumerate(codes)})
    return page


async def reveal(page):
    press(page, "Projector")
    await until(lambda: "Reveal the answer" in labels(page), lambda: "the projector")
    press(page, "Reveal the answer")
    await until(lambda: "Hide the answer" in labels(page), lambda: "the answer")


async def workbook(page):
    """Each sheet of her download, as a dict for each row."""
    press(page, "Marks")
    await reads(page, "First time")
    sent = []
    page._ui.browser.send = lambda _, buffers=None: sent.extend(buffers or ())
    control(page, "as").value = "xlsx"
    press(page, "Download marks")
    await until(lambda: sent, lambda: "the download")
    return sheets_in(sent[0])


def sheets_in(data):
    tabs = {it.title: [*it.values] for it in load_workbook(io.BytesIO(data))}
    return {
        name: [dict(zip(it[0], row, strict=True)) for row in it[1:]] for name, it in tabs.items()
    }


async def right_first_time(page):
    """Each row's name, with its mark in the first assignment."""
    rows = (await workbook(page))["Marks"]
    column = next(it for it in rows[0] if it.endswith("right first time"))
    return [(it["name or seat"], it[column]) for it in rows]
