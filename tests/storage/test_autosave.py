"""Taking up real autosaves of each version, in which every lesson was completed."""

import asyncio
import json
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.book.book import VERSION
from boardkit.book.file import BookFile
from boardkit.book.renaming import follow_lessons
from boardkit.book.sittings import work_to_resume
from boardkit.book.work import saved_work
from boardkit.lessons.records import records_in
from boardkit.server.kernel_pool import Kernel
from boardkit.server.pages import LOST, Limits, Page, Stage
from boardkit.server.service import Service
from boardkit.session.autosave import SAVING
from boardkit.session.messages import OpenPage, SaveWork
from boardkit.session.session import entered
from boardkit.storage.codec import as_json
from tests.homework.site import Device
from tests.in_memory import MemoryClass, reads, until
from tests.lessons.doing import complete
from tests.lessons.keys import LESSONS, address, name, renamed
from tests.widgets.looking import enter, words

pytestmark = pytest.mark.anyio

HERE = Path(__file__).parent
APP_FILES = [f"app-v{version}.sqlite3" for version in range(1, VERSION + 1)]


def rows_in(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as file:
        rows = file.execute("SELECT owner, notebook, record FROM work").fetchall()
    return {(owner, renamed(notebook)): json.loads(text) for owner, notebook, text in rows}


def opened(folder, file, notebook):
    """The plain app on that file, and the browser that has work in the notebook."""
    book = BookFile(Path(shutil.copy(HERE / file, folder)))
    [owner] = (owner for owner, other in rows_in(HERE / file) if other == notebook)
    (room := MemoryClass(folder)).service, room.book = Service(book, folder, Limits()), book
    return room, owner


@pytest.mark.parametrize("file", APP_FILES)
@pytest.mark.parametrize("lesson", LESSONS[:10], ids=name)  # those that the files have work for
async def test_a_lesson_comes_back_whole(folder, file, lesson):
    room, owner = opened(folder, file, address(lesson))
    page = await room.lesson(owner, address(lesson))
    saved = records_in(page.session.host.visit.work)
    now = page.tasks[0].slots.records()
    assert all(task.is_done for task in page.tasks)
    assert {it.id: [*it.notes()] for it in now} == {it.id: [*it.notes()] for it in saved}
    assert len(now) == len(page.tasks)
    stored = rows_in(HERE / file)[owner, address(lesson)]["lesson"]
    for was in stored.values() if isinstance(stored, dict) else stored:
        if (said := was.get("said", [""])[0]).startswith(("Locked in", "Noted")):
            said = said.replace("Noted:", "You wrote:")
            assert any(said in words(card) for card in page.cards), said


@pytest.mark.parametrize("version", range(1, 5))  # Later ones have records as they now are.
def test_the_migration_keeps_each_input_under_its_prompt(version, tmp_path):
    book = BookFile(Path(shutil.copy(HERE / f"app-v{version}.sqlite3", tmp_path)))
    follow_lessons(book, [*map(address, LESSONS)])
    for (owner, notebook), old in rows_in(HERE / f"app-v{version}.sqlite3").items():
        new, records = saved_work(book, owner, notebook), old.pop("lesson", [])
        assert old.items() <= new.items()
        records = records.values() if version == 1 and records else records
        for was, now in zip(records, records_in(new), strict=True):
            kept = json.loads(as_json(now))
            assert was["task"] == now.task
            for field in was.keys() & {"guess", "runs", "mine", "scores", "painted", "steps"}:
                assert was[field] == kept[field]
            if now.kind == "Question":
                tries = was["notes" if version == 1 else "tries"]
                assert now.tries == [text for how, text in tries if how != "was shown"]


async def test_a_version_1_answer_that_a_house_rule_has_made_wrong_starts_afresh(folder):
    lesson = folder / address(LESSONS[0])
    lesson.write_text(lesson.read_text().replace("again_on=[])", "die=bk.Die([1,1,1,1,1,3]))"))
    room, owner = opened(folder, "app-v1.sqlite3", address(LESSONS[0]))
    page = await room.lesson(owner, address(LESSONS[0]))
    assert [task.is_done for task in page.tasks if "a six on one roll" in task.prompt] == [False]


@pytest.mark.parametrize("file", APP_FILES)
async def test_the_games_come_back(folder, file):
    room, owner = opened(folder, file, "app.ipynb")
    with entered(await room.session(owner, "app.ipynb")):
        assert "Red rolled" in words(bk.App())


async def test_version_1_trials_are_checked_and_all_is_fingerprinted_once_saved(folder):
    notebook = address(LESSONS[0])
    room, owner = opened(folder, "app-v1.sqlite3", notebook)
    page = await room.lesson(owner, notebook)
    page.session.autosave.touch()
    await page.saved()
    assert all(it.fingerprint for it in records_in(saved_work(room.book, owner, notebook)))

    lesson = folder / notebook
    lesson.write_text(lesson.read_text().replace("again_on=[])", "die=bk.Die([1,1,1,1,1,3]))"))
    room, owner = opened(folder, "app-v1.sqlite3", notebook)
    assert not (await room.lesson(owner, notebook)).tasks[3].is_done


async def test_work_of_version_2_comes_back_whole(folder):
    device, notebook = Device(), address(LESSONS[13])
    device.stored[device.author, notebook] = json.loads((HERE / "work-v2.json").read_bytes())
    assert all(task.is_done for task in device.lesson(notebook).tasks)


async def test_a_late_save_from_before_a_reload_does_not_lock_out_the_new_page(folder):
    service = Service(BookFile(folder / "app.sqlite3"), folder, Limits())
    old, waiting, loading = (Page("me", "app.ipynb", kernel=Kernel()) for _ in range(3))
    service.pages._open = {page.id: page for page in (old, waiting, loading)}
    old.stage, waiting.stage, loading.stage = Stage.CONNECTED, Stage.RUNNING, Stage.LOADING
    await service.handle(loading.kernel, OpenPage())
    await service.handle(old.kernel, SaveWork("{}"))
    assert [service.pages.ending(it.id) for it in (waiting, loading)] == [None, LOST]


async def test_a_page_opened_on_a_full_disk_is_saved_only_once_all_is_written(folder):
    room, notebook = MemoryClass(folder), address(LESSONS[0])
    service, book, pupil = room.service, room.book, room.new_pupil()
    await complete(page := await room.lesson(pupil, notebook), 1)
    await page.saved()
    commit, is_writing, may_finish = book._commit, threading.Event(), threading.Event()

    def refuse(changes):
        raise sqlite3.OperationalError("database or disk is full")

    def commit_slowly(changes):
        is_writing.set()
        may_finish.wait()
        commit(changes)

    book._commit = refuse
    enter(page.cards[1], "1/4", "Your guess", "Lock it in")
    await reads(page.bar, "Not saved")
    page = await room.lesson(pupil, notebook)
    assert "Locked in: 1/4" in words(page.cards[1])
    assert "Not saved" in words(page.bar)

    book._commit = commit_slowly  # Room comes back, and more work comes during the write.
    tending = asyncio.create_task(service.tend())
    await asyncio.to_thread(is_writing.wait)
    late = json.loads(page.session.autosave.text())
    late["lesson"][1]["guess"] = "1/5"
    await asyncio.wrap_future(page.session.host.send(SaveWork(json.dumps(late))))
    may_finish.set()
    await tending
    assert "✓ Saved" in words(page.bar)
    on_disk = work_to_resume(BookFile(book.path), room.class_id, pupil, notebook)
    assert on_disk["lesson"][1]["guess"] == "1/5"


async def test_a_press_that_leaves_nothing_to_save_does_not_say_saved(folder):
    room = MemoryClass(folder)
    with entered(session := await room.session(room.new_pupil(), "app.ipynb")):
        bk.App()
    session.autosave.touch()
    await until(lambda: session.autosave.status != SAVING, lambda: "the save")
    assert session.autosave.status == ""
