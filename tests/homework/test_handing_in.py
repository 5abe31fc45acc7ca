"""From a pupil's page to another device, and to the teacher."""

import subprocess
import sys

import pytest

from tests.homework.site import Device, choose, code_on, give, hand_in, saved_file
from tests.in_memory import MemoryClass, reads, until
from tests.lessons.doing import complete
from tests.lessons.keys import LESSONS, address, name
from tests.widgets.looking import control, download, enter, labels, press, shown, words

pytestmark = pytest.mark.anyio

FIRST, SECOND = map(address, LESSONS[:2])


async def code_after(steps, name="Pupil 7", author="author-1", lesson=FIRST):
    await complete(page := Device(author).lesson(lesson), steps)
    return hand_in(page, name)


def taken_up(code, lesson):
    press(bar := (device := Device("someone-else")).app(), "Open work")
    enter(bar, code, "Or paste a code", "Open the code")
    press(bar, "Carry on with it")
    return device.lesson(lesson)


def notes(page):
    return [(it.task, it.done, [*it.notes()]) for it in page.tasks[0].slots.records()]


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
async def test_a_finished_lesson_is_a_short_code_that_opens_and_is_collected(folder, lesson):
    await complete(page := Device().lesson(address(lesson)))
    code = hand_in(page, "Pupil 7")
    assert len(code) < 2_000
    again = taken_up(code, address(lesson))
    assert notes(again) == notes(page)
    assert "Pupil 7 Not you?" in words(again.bar)

    teacher = Device().collect()
    assert "1 item: 1 new." in await give(teacher, {"a.txt": code})
    press(teacher, "Projector", "Reveal the answer")
    assert "1 prediction " in words(teacher)
    assert "1 result, one dot each" in words(teacher)
    press(teacher, "Pupils", "Pupil 7")
    assert f"{len(page.tasks)} of {len(page.tasks)} steps" in words(teacher)
    assert "Old version" not in words(teacher)


async def test_unfinished_work_goes_on_from_a_file_and_its_later_version_wins(folder):
    await complete(page := Device().lesson(FIRST), 2)
    hand_in(page, "Pupil 7")
    early = saved_file(page.bar, "Download the file")
    press(bar := (device := Device("someone-else")).app(), "Open work")
    choose(bar, {"work.txt": early})
    press(bar, "Carry on with it")
    await complete(page := device.lesson(FIRST), 5)
    late, teacher = hand_in(page, "Pupil 7"), Device().collect()
    assert "1 new" in await give(teacher, {"early.txt": early})
    assert "1 updated, 1 already here" in await give(teacher, {"a.txt": late, "b.txt": late})
    assert "1 older than what is here" in await give(teacher, {"early.txt": early})
    press(teacher, "Pupils")
    assert "5 of 12 steps" in words(teacher)


async def test_a_code_on_the_screen_keeps_up_and_the_last_card_gives_one_too(folder):
    await complete(page := Device().lesson(FIRST), 1)
    before = hand_in(page, "Pupil 7")
    await complete(page)
    assert len(code_on(page.bar)) > len(before)
    with page.in_use():
        ending = shown(page.tasks[0].lesson.end())
    assert "name or number" in enter(ending, " ", "Your name or number", "Get my file or code")
    enter(ending, "Table A", "Your name or number", "Get my file or code")
    press(ending, "Yes, change my name")
    assert "Table A Not you?" in words(taken_up(code_on(ending), FIRST).bar)


async def test_when_storage_is_refused_the_bar_says_so_and_offers_the_file(folder):
    await complete(page := (device := Device()).lesson(FIRST), 1)
    assert "Download my work" not in labels(page.bar)
    device.refusal = "This browser's storage is full."
    enter(page.cards[1], "1/4", "Your guess", "Lock it in")
    await reads(page.bar, "storage is full")
    again = taken_up(saved_file(page.bar, "Download my work").decode(), FIRST)
    assert "Locked in: 1/4" in words(again.cards[1])


async def test_work_outlasts_a_mended_typo_but_not_a_new_answer(folder):
    code, notebook = await code_after(None), folder / FIRST
    text = notebook.read_text().replace("a six on one roll", "getting a six on one roll")
    text = text.replace("Each trial is 12", "Every trial is 12")
    notebook.write_text(text.replace("480 * six", "600 * six"))
    await give(teacher := Device().collect(), {"a.txt": code})
    old = {row["task"] for row in download(teacher, "Export CSV") if row["old version"]}
    assert [task[:11] for task in old] == ["A long game"]
    assert sum(task.is_done for task in taken_up(code, FIRST).tasks) == 11


async def test_a_collection_outlasts_a_reload_until_it_is_cleared(folder):
    files = {f"{it}.txt": await code_after(2, "Table A", it) for it in ("one", "two")}
    files["next.txt"] = await code_after(1, "Table A", "one", SECOND)
    teacher = (device := Device()).collect()
    assert "3 new" in await give(teacher, files)
    press(teacher, "Pupils", "Table A (2)")
    *_, guess = (it for it in teacher._views["Pupils"]._details.children if "50 %" in words(it))
    press(guess, "Set aside")
    await until(lambda: teacher._ui.autosave.status == "Saved", lambda: "the save")
    press(teacher := device.collect(), "Projector")
    assert "1 prediction " in words(teacher)
    press(teacher, "Files")
    rows = download(teacher, "Export CSV")
    assert {row["nickname"] for row in rows} == {"Table A", "Table A (2)"}
    assert len({row["lesson"] for row in rows}) == 2
    press(teacher, "Pupils", "Table A (2)", "Remove this pupil", "Remove for good", "Files")
    assert "Work from 1 pupil" in words(teacher)
    press(teacher, "Clear for the next class", "Clear for good")
    await until(lambda: teacher._ui.autosave.status == "Saved", lambda: "the save")
    assert "No work yet" in words(device.collect())


async def test_a_live_class_takes_homework_in(folder):
    await complete(page := Device().lesson(FIRST), 1)
    early = hand_in(page, "Table A")
    await complete(page, 4)
    late, other = hand_in(page, "Table B"), await code_after(2, "Table B", "author-2")
    (room := MemoryClass(folder)).roster.choose_lesson(FIRST)
    press(teacher := await room.teacher(), "Classes and files")
    await reads(teacher, "Homework")
    assert "2 new" in await give(teacher, {"a.txt": early, "b.txt": other})
    assert "same person's work as “Table A”" in await give(teacher, {"a.txt": late})
    report = await give(teacher, {"a.txt": f"{early} {late} {other}"})
    assert "2 already here, 1 older" in report
    assert [it.nickname for it in room.roster.pupils()] == ["Table B", "Table B (2)"]
    teacher = await MemoryClass(folder).teacher()  # from the file
    await reads(teacher, "2 predictions")
    control(teacher, "Pool").value = "Trials"
    await reads(teacher, "1,000 trials pooled")


def test_a_pupils_bar_loads_nothing_of_the_teachers():
    unwanted = ["numpy", "openpyxl", "sqlite3", "boardkit.teacher"]
    script = f"import sys, boardkit.lessons.homework_bar; print(sys.modules.keys() & {unwanted})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
