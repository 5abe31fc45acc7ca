"""Several classes on the teacher's page."""

import re
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest
from boardkit.storage.work import all_work
from boardkit.teacher.charts import pooled_html

from boardkit.sampling.trials import Trials
from boardkit.server.classroom import service
from boardkit.server.service import TEACHER
from tests.homework.site import choose
from tests.in_memory import MemoryClass, reads, until
from tests.lessons.doing import complete
from tests.lessons.keys import LESSONS, address
from tests.widgets.looking import control, download, enter, everything, labels, press, words

pytestmark = pytest.mark.anyio

LESSON = address(LESSONS[0])


async def classes_tab(room):
    press(teacher := await room.teacher(), "Classes and files")
    await reads(teacher, "open now")
    return teacher


def press_last(page, label):
    [it for it in everything(page) if getattr(it, "description", "") == label][-1].click()


async def test_an_old_class_is_marked_and_exported_while_the_open_one_works_on(folder):
    room = MemoryClass(folder)
    await complete(await room.lesson(earlier := room.new_pupil(), LESSON), 2)
    name = room.roster.pupil("id", earlier).nickname
    room.roster.start_class("Live")
    room.roster.choose_lesson(address(LESSONS[4]))
    live = await room.lesson(pupil := room.new_pupil(), address(LESSONS[4]))
    before, news = room.roster.open_class(), live.session.host.news

    press_last(teacher := await classes_tab(room), "View")
    await reads(teacher, "Export Class 1")
    control(teacher, "Lesson").value = LESSON
    press(teacher, "Projector", "Reveal the answer")
    await reads(teacher, "29.6% (rounded) 1 prediction")
    assert "Pause all screens" not in labels(teacher)
    press(teacher, "Pupils")
    await reads(teacher, "predicted 50 %")
    press(teacher, name)
    press_last(teacher, "Set aside")
    await reads(teacher, "has an entry set aside")
    press(teacher, "Classes and files")
    await reads(teacher, "Export Class 1")
    rows = download(teacher, "Export CSV")
    await until(lambda: rows, lambda: "the export")
    assert {it["nickname"] for it in rows} == {name}
    assert [it["set aside"] for it in rows if it["what"] == "prediction"] == ["yes"]

    assert (room.roster.open_class(), live.session.host.news) == (before, news)
    assert room.service.pages.of(pupil)
    press(teacher, "Back to the open class")
    await reads(teacher, "Export Live")


async def test_a_class_is_renamed_though_a_pupil_joins_meanwhile(folder):
    press(teacher := await classes_tab(room := MemoryClass(folder)), "Rename")
    box = control(teacher, "New name")
    await room.session(room.new_pupil(), "app.ipynb")
    await until(lambda: teacher._view._classes._news.open_class.size, lambda: "the news")
    assert control(teacher, "New name") is box
    enter(teacher, "x" * 41, "New name", "Save name")
    await reads(teacher, "up to 40 characters")
    enter(teacher, " <b>9C</b> ", "New name", "Save name")
    await reads(teacher, "Export <b>9C</b>")


@pytest.mark.parametrize("name", ["", "9C"])
async def test_a_double_click_starts_one_class(folder, monkeypatch, name):
    monkeypatch.setattr(service, "time", clock := SimpleNamespace(monotonic=lambda: 0))
    teacher = await classes_tab(room := MemoryClass(folder))
    enter(teacher, name, "Name", "Start a new class")
    press(teacher, "Start a new class")
    enter(teacher, "Another", "Name", "Start a new class")
    await reads(teacher, "Export Another")
    assert [it.name for it in room.roster.classes()] == ["Another", name or "Class 2", "Class 1"]
    clock.monotonic = lambda: 2
    press(teacher, "Start a new class")
    await reads(teacher, "Export Class 4")


async def test_the_teacher_switches_the_address_and_it_is_remembered(folder):
    def with_two_addresses():
        room = MemoryClass(folder)
        room.service.addresses = ["10.8.0.2:8877", "192.168.1.5:8877"]
        return room.teacher()

    control(teacher := await with_two_addresses(), "Address").value = "192.168.1.5:8877"
    await reads(teacher, "go to 192.168.1.5:8877")
    assert "go to 192.168.1.5:8877" in words(await with_two_addresses())


def test_one_pupils_huge_run_takes_no_more_of_the_chart_than_anothers():
    trials = Trials()
    for size in (1_000, 1_000, 1_000_000, 1_000, 1_000):
        trials.add_all({True: size // 2, False: size // 2})
    lines = re.findall(r'<polyline points="([^"]*)"', pooled_html(trials, "Share", None))
    xs = [float(point.split(",")[0]) for point in max(lines, key=len).split()]
    assert xs == pytest.approx([xs[0] + n * (xs[1] - xs[0]) for n in range(5)], abs=0.1)


async def test_a_pause_ends_with_its_class_and_with_its_day(folder, monkeypatch):
    async def is_paused():
        return (await room.session(room.new_pupil(), "app.ipynb")).host.news.is_paused

    press(teacher := await classes_tab(room := MemoryClass(folder)), "Pause all screens")
    await until(lambda: "Resume" in labels(teacher), lambda: "the pause")
    assert await is_paused()
    enter(teacher, "Next", "Name", "Start a new class")
    await reads(teacher, "Export Next")
    press(teacher, "Reopen")
    await reads(teacher, "Export Class 1")
    assert not await is_paused()
    press(teacher, "Pause all screens")
    await until(lambda: "Resume" in labels(teacher), lambda: "the pause")
    monkeypatch.setattr(service, "date", SimpleNamespace(today=lambda: date.max))
    assert not await is_paused()


@pytest.mark.parametrize("is_another_window", [False, True])
async def test_a_class_that_is_viewed_and_then_reopened_is_live(folder, is_another_window):
    (room := MemoryClass(folder)).roster.start_class("Live")
    press_last(teacher := await classes_tab(room), "View")
    await reads(teacher, "Viewing Class 1")
    press(await classes_tab(room) if is_another_window else teacher, "Reopen")
    await until(lambda: "Pause all screens" in labels(teacher), lambda: words(teacher))
    assert "Viewing" not in words(teacher)


async def test_homework_goes_to_the_class_that_it_was_chosen_for_though_she_leaves(folder):
    code = (Path(__file__).parents[1] / "homework/code-v1.txt").read_text()
    teacher = await classes_tab(room := MemoryClass(folder))
    projector, first = await room.teacher(), room.roster.class_id
    choose(intake := teacher._view._intake, {"a.txt": code})
    teacher._ui.autosave.close()
    intake.close()
    await until(lambda: all_work(room.service.database, TEACHER), lambda: "the save")
    room.roster.start_class("Next")
    await reads(await classes_tab(room), "1 item: 1 new.")
    assert (len(room.roster.pupils(first)), room.roster.pupils()) == (1, [])
    assert room.service.pages.on_kernel(projector._ui.host.kernel.id)


async def test_the_projector_follows_what_the_lesson_asks_and_forgets_the_last_class(folder):
    [lesson] = (address(it) for it in LESSONS if "two-dice" in address(it))
    (room := MemoryClass(folder)).roster.choose_lesson(lesson)
    await complete(await room.lesson(room.new_pupil(), lesson))
    await reads(teacher := await room.teacher(), "All the trials")
    press(teacher, "Reveal the answer")
    await reads(teacher, "Exact: 13.9%")
    control(teacher, "Follow").value = 7
    await reads(teacher, "Exact: 16.7%")
    control(teacher, "Pool").value = "Real dice"

    room.roster.start_class("Next")
    room.roster.choose_lesson(lesson)
    room.roster.reveal(lesson, True)
    await complete(await room.lesson(room.new_pupil(), lesson))
    await reads(teacher, "1 joined Next")
    await reads(teacher, "Exact: 13.9%")
    assert control(teacher, "Follow").value == "A total of 8?"
