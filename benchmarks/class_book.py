"""What the class book costs: a term's grid, a pile of codes, and sixty pupils at work.

Run from the top of the checkout: python -m benchmarks.class_book
The server and the teacher's real page run in this process, and all that passes between them goes
through JSON. Times are of the process's CPU, so other programs add little to them.
"""

import asyncio
import contextlib
import json
import random
import shutil
import tempfile
import time
from itertools import product
from pathlib import Path
from statistics import mean, median

from boardkit.book import requests
from boardkit.book.book import Book
from boardkit.book.classes import add_class, drop_unused_class
from boardkit.book.rows import Listed
from boardkit.lessons.hand_in.reading import read_code
from boardkit.lessons.hand_in.writing import HandIn, code_for
from boardkit.server.notebooks import bundled_notebooks
from boardkit.session.messages import SaveWork
from boardkit.teacher.marks.marking import mark_new_work
from boardkit.teacher.versions import forget_lessons
from tests.in_memory import MemoryClass
from tests.lessons.doing import complete
from tests.lessons.keys import LESSONS, address
from tests.widgets.looking import control, press, words

NAMES = [f"Pupil {number}" for number in range(1, 31)]
CLASSES, ROUNDS = 5, 5
AT_WORK, SAVES_A_SECOND = 60, 15


async def stages_of(room, lesson):
    """One pupil's work after each step, done on the real cards."""
    page, stages = await room.lesson(room.new_pupil(), lesson), []
    for count in range(1, len(page.tasks) + 1):
        await complete(page, count)
        stages.append(page.session.autosave.text())
    return stages


def as_done_by(pupil, text):
    """With ids and a seed of their own, and about half of its mistakes."""
    work, rng = json.loads(text), random.Random(pupil)
    work["seed"] = rng.getrandbits(50)
    for record in work["lesson"]:
        record["id"], is_right = f"{rng.getrandbits(48):012x}", rng.random() < 0.5
        if is_right and "tries" in record:
            record["tries"] = record["tries"][-1:]
    return work


def codes_for(finished):
    return [
        code_for(HandIn(f"browser-{n}", name, lesson, 1 + n, as_done_by(name + lesson, text)))
        for lesson, text in finished.items()
        for n, name in enumerate(NAMES)
    ]


def collected(codes):
    """A book of one class, with these codes read, kept and marked."""
    forget_lessons()
    class_id = add_class(book := Book(), "7A")
    requests.KeepList(class_id, [Listed(it, "", {}) for it in NAMES]).apply(book)
    requests.AddHandIns(class_id, [*map(read_code, codes)]).apply(book)
    for marks in mark_new_work(requests.FetchEverything(class_id).apply(book)):
        marks.apply(book)
    assert not book.read("SELECT 1 FROM sittings WHERE outcomes = 'null'")
    return book


def multiply(source, book, classes, repeats):
    """So many classes like the one in `source`, each with its assignments so many times over."""
    for table in ("classes", "pupils", "assignments", "sittings"):
        times = repeats if table in ("assignments", "sittings") else 1
        for row in source.read(f"SELECT * FROM {table}"):
            for n, again in product(range(classes), range(times)):
                own = {it: f"{row[it]}-{n}" for it in ("id", "class_id", "pupil") if it in row}
                for it in {"id", "lesson"} & {*row} if again else ():
                    own[it] = f"{own.get(it, row[it])}+{again}"
                book.put(table, row | own)
    book.write("UPDATE classes SET name = id, lesson = ?", address(LESSONS[-1]))
    drop_unused_class(book)


async def cost_of(action, page):
    """Until the page has nothing left to do. It will not fetch again by itself."""
    began, clock = time.process_time(), page._ui.clock
    action()
    quiet = 0
    while quiet < 5:
        clock.cancel("rest")
        is_busy = clock.is_set("marking") or len(asyncio.all_tasks()) > 1
        quiet = 0 if is_busy else quiet + 1
        await asyncio.sleep(0.002 * is_busy)
    return time.process_time() - began


async def teacher_at(room, tab):
    page = await room.teacher()
    page._ui.host._listeners.clear()
    await cost_of(lambda: press(page, tab), page)
    return page


async def term_of(source, classes, repeats):
    (folder := Path(f"{classes} by {repeats}")).mkdir()
    multiply(source, book := Book(), classes, repeats)
    (folder / "classroom.sqlite3").write_bytes(book.serialize())
    return await teacher_at(MemoryClass(folder), "Term")


async def open_every_grid(page, repeats):
    menu, seconds = control(page, "Class"), 0
    for _, class_id in menu.options:
        seconds += await cost_of(lambda it=class_id: page._to_class(it), page)
        assert menu.value == class_id
    assert words(page).count("%") >= len(NAMES) * len(LESSONS) * repeats
    return seconds


async def report_term(source):
    sizes = {"": (CLASSES, 1), "classes": (10 * CLASSES, 1), "assignments": (CLASSES, 10)}
    pages = {name: await term_of(source, *size) for name, size in sizes.items()}
    rounds = [
        {name: await open_every_grid(page, sizes[name][1]) for name, page in pages.items()}
        for _ in range(ROUNDS)
    ]
    print(f"the grids of {CLASSES} classes: {median(it[''] for it in rounds):.2f} s")
    for name in ("classes", "assignments"):
        print(f"ten times the {name}: ratio {median(it[name] / it[''] for it in rounds):.1f}")


async def report_class(stages, lesson, tab):
    (folder := Path(tab)).mkdir()
    room = MemoryClass(folder)
    page, pupils = await teacher_at(room, tab), [room.new_pupil() for _ in range(AT_WORK)]
    await cost_of(lambda: setattr(control(page, "Lesson"), "value", lesson), page)
    hosts = [(await room.session(it, lesson)).host for it in pupils]
    saves, refreshes = [], []
    for text in stages:
        for number, host in enumerate(hosts, 1):
            request, began = SaveWork(json.dumps(as_done_by(number, text))), time.process_time()
            await asyncio.wrap_future(host.send(request))
            saves.append(time.process_time() - began)
            if number % SAVES_A_SECOND == 0:
                refreshes.append(await cost_of(page._fetch, page))
    print(f"{tab}: a save {mean(saves) * 1000:.1f} ms, a refresh {mean(refreshes) * 1000:.0f} ms")


async def main():
    room = MemoryClass(Path())
    stages = {it: await stages_of(room, it) for it in map(address, LESSONS)}
    codes = codes_for({lesson: it[-1] for lesson, it in stages.items()})
    began = time.process_time()
    collected(codes[:300])
    print(f"reading and marking 300 codes: {time.process_time() - began:.1f} s")
    for tab in ("Projector", "Marks"):
        await report_class(stages[lesson := address(LESSONS[0])], lesson, tab)
    await report_term(collected(codes))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as top, contextlib.chdir(top):
        shutil.copytree(bundled_notebooks(), top, dirs_exist_ok=True)
        asyncio.run(main())
