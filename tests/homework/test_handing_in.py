"""From a pupil's page to another device, and to the teacher."""

import subprocess
import sys

import pytest

from tests.homework.site import Device, choose, code_on, give, hand_in, saved_file
from tests.homework.steps import FIRST, SECOND, code_after, collected, reveal, workbook
from tests.in_memory import MemoryClass, reads
from tests.lessons.doing import complete
from tests.lessons.keys import LESSONS, address, name
from tests.widgets.looking import control, enter, labels, pick, press, shown, words

pytestmark = pytest.mark.anyio


def taken_up(code, lesson):
    press(bar := (device := Device("someone-else")).app(), "Open work")
    enter(bar, code, "Or paste a code", "Open the code")
    press(bar, "Carry on with it")
    return device.lesson(lesson)


def notes(page):
    return [(it.is_done, [*it.slots.record_of(it).notes()]) for it in page.tasks]


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
async def test_a_finished_lesson_is_a_short_code_that_opens_and_is_collected(folder, lesson):
    await complete(page := Device().lesson(address(lesson)))
    code = hand_in(page, "Pupil 7")
    assert len(code) < 1_600
    again = taken_up(code, address(lesson))
    assert notes(again) == notes(page)
    assert "Pupil 7 Not you?" in words(again.bar)

    teacher = Device().teacher()
    assert "1 item: 1 new." in await give(teacher, {"a.txt": code})
    await reveal(teacher)
    await reads(teacher, "1 pupil or group, one dot each")
    assert "1 prediction " in words(teacher)
    press(teacher, "Marks")
    await reads(teacher, f"{len(page.tasks)} of {len(page.tasks)} steps")
    pick(teacher, "Pupil 7")
    await reads(teacher, "Handed in as")
    assert "Old version" not in words(teacher)


async def test_unfinished_work_goes_on_from_a_file_and_is_one_attempt(folder):
    await complete(page := Device().lesson(FIRST), 2)
    hand_in(page, "Pupil 7")
    early = saved_file(page.bar, "Download the file")
    press(bar := (device := Device("someone-else")).app(), "Open work")
    choose(bar, {"work.txt": early})
    press(bar, "Carry on with it")
    await complete(page := device.lesson(FIRST), 5)
    late, teacher = hand_in(page, "Pupil 7"), Device().teacher()
    assert "1 new, 1 already here" in await give(teacher, {"a.txt": late, "b.txt": late})
    assert "1 new" in await give(teacher, {"early.txt": early})
    press(teacher, "Marks")
    await reads(teacher, "5 of 12 steps")
    assert "2 attempts" not in words(teacher)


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


async def test_work_outlasts_a_mended_typo_but_not_a_new_question(folder):
    code, notebook = await code_after(None), folder / FIRST
    text = notebook.read_text().replace("a six on one roll", "getting a six on one roll")
    text = text.replace("Each trial is 12", "Every trial is 12")
    notebook.write_text(text.replace("480", "600"))
    rows = (await workbook(await collected(code)))["Answers"]
    assert len({row["task"] for row in rows if row["mark"] == "old version"}) == 1
    assert [it.prompt[:11] for it in taken_up(code, FIRST).tasks if not it.is_done] == [
        "A long game"
    ]


async def test_a_collection_outlasts_a_reload_until_its_pupil_is_removed(folder):
    codes = [await code_after(2, f"Table {it}", it) for it in "AB"]
    await collected(
        await code_after(1, "Table A", "A", SECOND), page=(device := Device()).teacher()
    )
    press(teacher := await collected(*codes, page=device.teacher()), "Marks")
    await reads(teacher, "Table B")
    pick(teacher, "Table B")
    await reads(teacher, "Handed in as")
    pick(teacher, "Set aside", 1)
    await reads(teacher, "Restore")
    press(teacher := device.teacher(), "Projector")
    await reads(teacher, "1 prediction ")
    rows = (await workbook(teacher))["Answers"]
    assert {row["pupil"] for row in rows} == {"Table A", "Table B"}
    assert len({row["lesson"] for row in rows}) == 2
    pick(teacher, "Table B")
    await reads(teacher, "Remove this pupil")
    pick(teacher, "Remove this pupil")
    press(teacher, "Remove for good")
    await reads(teacher, "First time")
    assert b"Table A" in device.book_bytes
    assert b"Table B" not in device.book_bytes


async def test_a_live_class_takes_homework_in(folder):
    await complete(page := Device().lesson(FIRST), 1)
    early = hand_in(page, "Table A")
    await complete(page, 4)
    late, other = hand_in(page, "Table A"), await code_after(2, "Table B", "author-2")
    (room := MemoryClass(folder)).give(FIRST)
    teacher = await room.teacher()
    assert "2 new" in await give(teacher, {"a.txt": early, "b.txt": other})
    assert "1 new, 2 already here" in await give(teacher, {"a.txt": f"{early} {late} {other}"})
    assert [*room.pupils()] == ["Table A", "Table B"]
    teacher = await MemoryClass(folder).teacher()  # from the file
    await reads(teacher, "2 predictions")
    control(teacher, "Pool").value = "Trials"
    await reads(teacher, "1,000 trials pooled")


def test_a_pupils_bar_loads_nothing_of_the_teachers():
    unwanted = ["numpy", "openpyxl", "sqlite3", "boardkit.teacher"]
    script = "import sys, boardkit.lessons.cards.homework_bar; "
    script += f"print(sys.modules.keys() & {unwanted})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
