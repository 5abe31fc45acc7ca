"""Several classes on the teacher's page."""

import re
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest

from boardkit.book.classes import all_classes
from boardkit.book.pupils import pupils_of
from boardkit.book.requests import OpenClass
from boardkit.sampling.trials import Trials
from boardkit.server.classroom import service
from boardkit.session.messages import AllowJoining, Reveal
from boardkit.teacher.collecting.intake import Intake
from boardkit.teacher.projector.charts import pooled_html
from tests.classroom.quiz import (
    SIX,
    answer,
    answers,
    classroom,
    file_from,
    marks_of,
    pupil_who,
    shows,
    tap,
)
from tests.homework.site import choose
from tests.in_memory import MemoryClass, reads, until
from tests.lessons.doing import complete
from tests.lessons.keys import LESSONS, address
from tests.widgets.looking import control, enter, everything, labels, pick, press, words

pytestmark = pytest.mark.anyio

LESSON = address(LESSONS[0])
REMINDER = "Download a copy"


async def classes_tab(room):
    press(teacher := await room.teacher(), "Classes")
    await reads(teacher, "Your class book")
    return teacher


async def test_an_old_class_is_marked_and_exported_while_the_open_one_works_on(folder):
    room = MemoryClass(folder)
    await complete(await room.lesson(room.new_pupil(), LESSON), 2)
    [name] = room.pupils()
    room.start_class("Live")
    room.give(address(LESSONS[4]))
    live = await room.lesson(pupil := room.new_pupil(), address(LESSONS[4]))
    before, news = all_classes(room.book), live.session.host.news

    control(teacher := await room.teacher(), "Class").label = "Class 1"
    await reads(teacher, "only looking at Class 1")
    control(teacher, "Lesson").value = LESSON
    await reads(teacher, "1 prediction")
    press(teacher, "Reveal the answer")
    await reads(teacher, "29.6% (rounded) 1 prediction")
    assert "Pause all screens" not in labels(teacher)
    press(teacher, "Marks")
    await reads(teacher, "predicted 50 %")
    await tap(teacher, name)
    await reads(teacher, "prediction: 50 %")
    pick(teacher, "Set aside", -1)
    await reads(teacher, "Restore")
    press(teacher, "Marks")
    await reads(teacher, "Tried it")
    rows = await answers(teacher)
    assert {it["pupil"] for it in rows} == {name}
    assert [it["mark"] for it in rows if it["what"] == "prediction"] == ["set aside"]

    assert (all_classes(room.book), live.session.host.news) == (before, news)
    assert room.service.pages.of(pupil)
    press(teacher, "Back to the lesson", "Projector")
    await reads(teacher, "1 joined Live")


async def test_a_class_is_renamed_though_a_pupil_joins_meanwhile(folder):
    box = control(teacher := await classes_tab(room := MemoryClass(folder)), "New name")
    await room.session(room.new_pupil(), "app.ipynb")
    await reads(teacher, "Class 1: 1 pupil")
    assert control(teacher, "New name") is box
    enter(teacher, "x" * 41, "New name", "Rename this class")
    await reads(teacher, "up to 40 characters")
    enter(teacher, " <b>9C</b> ", "New name", "Rename this class")
    await reads(teacher, "<b>9C</b>: 1 pupil")


async def test_a_double_click_adds_one_class_and_the_open_one_stays_open(folder):
    teacher = await classes_tab(room := MemoryClass(folder))
    enter(teacher, "9C", "Name", "Add the class")
    press(teacher, "Add the class")
    await reads(teacher, "9C: 0 pupils")
    enter(teacher, "9C", "Name", "Add the class")
    await reads(teacher, "You already have a class called “9C”")
    assert [it.name for it in all_classes(room.book)] == ["Class 1", "9C"]
    assert room.service.open_class.name == "Class 1"


async def test_deleting_the_open_class_signs_it_out_and_leaves_the_other(folder):
    (room := MemoryClass(folder)).start_class("<b>9C</b>")
    await room.session(pupil := room.new_pupil(), "app.ipynb")
    press(teacher := await classes_tab(room), "Delete this class")
    assert "Delete the class “<b>9C</b>”?" in words(teacher)
    press(teacher, "Delete for good")
    await reads(teacher, "Class 1: 0 pupils")
    assert room.service.pages.of(pupil) == room.service.devices.all() == []


async def test_she_is_reminded_while_there_is_work_in_no_copy_and_a_copy_opens(folder):
    room = classroom(folder, SIX)
    assert REMINDER not in words(await marks_of(room))
    page = await pupil_who(room, "Ana Silva", ["1/2"])
    assert REMINDER not in words(await room.teacher())  # which is on the projector
    await reads(teacher := await classes_tab(room), REMINDER)
    await file_from(teacher, "Download the class book")
    await until(lambda: REMINDER not in words(teacher), lambda: "the reminder to go")
    assert REMINDER not in words(await marks_of(MemoryClass(folder)))  # after a restart

    answer(page, ["1/6"])
    await reads(teacher, REMINDER)
    name, data = await file_from(teacher, "Download the class book")
    (folder / "classroom.sqlite3").unlink()  # as on another computer
    press(teacher := await classes_tab(room := MemoryClass(folder)), "Open a class book")
    choose(teacher, {name: data})
    await reads(teacher, "Class 1: 1 pupil")
    assert REMINDER not in words(teacher)
    await shows(await marks_of(room), {"Ana Silva": "0 1 ↻"})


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
    first = room.class_id
    room.start_class("Next")
    room.ask(OpenClass(first))
    await until(lambda: "Pause all screens" in labels(teacher), lambda: "the pause to end")
    assert not await is_paused()
    press(teacher, "Pause all screens")
    await until(lambda: "Resume" in labels(teacher), lambda: "the pause")
    monkeypatch.setattr(service, "date", SimpleNamespace(today=lambda: date.max))
    room.ask(AllowJoining(True))
    assert not await is_paused()


@pytest.mark.parametrize("is_another_window", [False, True])
async def test_a_class_that_is_viewed_and_then_reopened_is_live(folder, is_another_window):
    (room := MemoryClass(folder)).start_class("Live")
    teacher, other = await room.teacher(), await room.teacher()
    for window in (teacher, other):
        control(window, "Class").label = "Class 1"
        await reads(window, "only looking at Class 1")
    press(other if is_another_window else teacher, "Teach this class now")
    await until(lambda: "Pause all screens" in labels(teacher), lambda: words(teacher))
    await reads(teacher, "0 joined Class 1")
    assert "only looking" not in words(teacher)


async def test_homework_goes_to_the_class_that_it_was_chosen_for_though_she_leaves(folder):
    code = (Path(__file__).parents[1] / "homework/code-v1.txt").read_text()
    press(teacher := await (room := MemoryClass(folder)).teacher(), "Collect work")
    await reads(teacher, "Homework from Class 1")
    [intake], first = (it for it in everything(teacher) if isinstance(it, Intake)), room.class_id
    choose(intake, {"a.txt": code})
    teacher.close()
    room.start_class("Next")
    await until(lambda: pupils_of(room.book, first), lambda: "the homework")
    assert room.pupils() == {}


async def test_the_projector_follows_what_the_lesson_asks_and_forgets_the_last_class(folder):
    [lesson] = (address(it) for it in LESSONS if "two-dice" in address(it))
    (room := MemoryClass(folder)).give(lesson)
    await complete(await room.lesson(room.new_pupil(), lesson))
    await reads(teacher := await room.teacher(), "All the trials")
    press(teacher, "Reveal the answer")
    await reads(teacher, "Exact: 13.9%")
    control(teacher, "Follow").value = 7
    await reads(teacher, "Exact: 16.7%")
    control(teacher, "Pool").value = "Real dice"

    room.start_class("Next")
    room.give(lesson)
    room.ask(Reveal(True))
    await complete(await room.lesson(room.new_pupil(), lesson))
    await reads(teacher, "1 joined Next")
    await reads(teacher, "Exact: 13.9%")
    assert control(teacher, "Follow").value == "A total of 8?"
