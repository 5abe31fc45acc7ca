"""Several classes on the teacher's page."""

import re
from types import SimpleNamespace

import pytest

from boardkit.sampling.trials import Trials
from boardkit.server.classroom import service
from boardkit.teacher.charts import pooled_html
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
