"""Two pupils with one name, in two of her classes."""

from dataclasses import replace

import pytest

from boardkit.book.requests import AddClass, KeepList
from boardkit.book.rows import Listed
from boardkit.book.work import add_sets
from boardkit.lessons.hand_in.reading import read_code
from boardkit.lessons.hand_in.writing import code_for
from boardkit.lessons.sets.writing import set_record
from tests.homework.site import Device, give
from tests.homework.steps import right_first_time, signed
from tests.homework.test_rows_and_attempts import HOMEWORK, code_with
from tests.in_memory import reads, until
from tests.widgets.looking import control, labels, pick, press, words

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("folder")]

SAM, KEEP = "Sam Jones", "Keep Sam Jones's work here"
LISTS = {"7A": [SAM, "Amy Wu", "Ben Roy"], "9C": [SAM, "Amy Wu", "Zoe Hill"], "Club": []}


async def teacher():
    page = (device := Device()).teacher()
    add_sets(book := device.book_host.book, {HOMEWORK.notebook: set_record(HOMEWORK)})
    for name, names in LISTS.items():
        KeepList(AddClass(name).apply(book), [Listed(it, "", {}) for it in names]).apply(book)
    await until(lambda: len(control(page, "Class").options) >= 3, lambda: words(page))
    return page, book


async def collect(page, class_name, *codes):
    press(page, "Collect work")
    control(page, "Class").label = class_name
    await reads(page, f"Homework from {class_name}")
    return await give(page, {f"{n}.txt": it for n, it in enumerate(codes)})


async def marks(page):
    return {name: mark for name, mark in await right_first_time(page) if mark is not None}


async def take_out(page, name, number=0):
    press(page, "Marks")
    await reads(page, "First time")
    pick(page, name)
    await reads(page, "Handed in as")
    pick(page, "Move to another pupil", number)
    control(page, "Who really did this?").label = "Nobody in this class"
    press(page, "Move it")
    question = words(page)
    press(page, "Delete this work")
    return question


async def test_she_is_told_once_of_a_namesake_and_his_work_stays_out_of_the_other_class():
    (page, book), first = await teacher(), await code_with(1, SAM)
    assert "Sam Jones in 9C too" in await collect(page, "7A", first)
    assert "9C" not in await collect(page, "7A", signed(await code_with(2), SAM, "browser-1"))
    later = signed(await code_with(3), "sam jones", "browser-1")
    report = await collect(page, "9C", first, signed(first, SAM, "phone"), later)
    assert "3 not kept" in report
    assert "a pupil in 7A" in report
    assert "by mistake, first take it out of that class" in report
    assert len(book.read("SELECT 1 FROM sittings")) == 2


async def test_pupils_who_have_moved_are_asked_about_once():
    page, _ = await teacher()
    codes = [await code_with(n, name) for n, name in enumerate(LISTS["7A"], 1)]
    await collect(page, "7A", *codes)
    assert "3 not kept" in await collect(page, "9C", *codes)
    assert "Keep the work of all 2 here" in labels(page)  # Ben is not on this list.
    press(page, KEEP)
    await reads(page, "1 item: 1 new.")
    assert [it for it in labels(page) if it.startswith("Keep")] == ["Keep Amy Wu's work here"]
    assert await marks(page) == {SAM: 1}
    assert "1 new" in await collect(page, "9C", signed(await code_with(3), SAM, "browser-1"))
    assert await marks(page) == {SAM: 3}


async def test_the_class_that_a_tablet_added_to_his_name_decides():
    (page, _), code = await teacher(), await code_with(2, "Sam Jones (9c)")
    assert "a pupil in 9C" in await collect(page, "7A", code)
    assert "7A" not in await collect(page, "9C", code)
    assert await marks(page) == {SAM: 2}
    await collect(page, "7A", code)
    press(page, "Keep Sam Jones (9c)'s work here")  # He has moved.
    await reads(page, "1 item: 1 new.")
    later = signed(await code_with(3), "Sam Jones (9c)", "browser-2")
    assert "1 new" in await collect(page, "7A", later)


@pytest.mark.parametrize("is_his_in_the_book", [False, True])
async def test_a_plain_name_is_not_given_to_the_namesake_who_adds_his_class(is_his_in_the_book):
    page, _ = await teacher()
    other, his = await code_with(3, SAM), await code_with(2, "Sam Jones (9c)")
    if is_his_in_the_book:
        await collect(page, "9C", his)
    report = await collect(page, "9C", other, his)
    assert "1 not kept" in report
    assert "may be from the Sam Jones in 7A" in report
    assert KEEP in labels(page)
    assert await marks(page) == {SAM: 2}
    assert "1 new" in await collect(page, "7A", other)
    assert "1 new" in await collect(page, "9C", signed(await code_with(1), SAM, "browser-2"))
    await collect(page, "9C", signed(await code_with(1), SAM, "his-phone"))
    press(page, KEEP)
    await reads(page, "1 item: 1 new.")


async def two_hand_ins():
    """Of one attempt."""
    code = await code_with(3, SAM)
    work = read_code(code)
    return code, code_for(replace(work, time=work.time + 60_000))


async def test_every_hand_in_of_a_misfiled_attempt_is_named_and_taken_out():
    (page, book), codes = await teacher(), await two_hand_ins()
    await collect(page, "9C", *codes)
    report = await collect(page, "9C", await code_with(2, "Sam Jones (9C)"))
    assert "who did not add the class. That may be from the Sam Jones in 7A" in report
    question = await take_out(page, SAM)
    assert (
        question.partition("Delete 2 hand-ins from 9C?")[2]
        .partition("If this work")[0]
        .count("Handed in as “Sam Jones” on ")
        == 2
    )
    await until(lambda: "Attempt 2" not in words(page), lambda: words(page))
    assert [it["signed"] for it in book.read("SELECT signed FROM sittings")] == ["Sam Jones (9C)"]
    assert await marks(page) == {SAM: 2}
    assert "2 new" in await collect(page, "7A", *codes)


async def test_the_hand_ins_of_an_attempt_are_moved_together_and_back():
    page, _ = await teacher()
    await collect(page, "9C", *await two_hand_ins())
    for row, way_back in ((SAM, "Move it back"), ("Zoe Hill", f"Move back to {SAM}")):
        assert await marks(page) == {SAM: 3}
        pick(page, SAM)
        await reads(page, "Handed in as")
        pick(page, "Move to another pupil")
        control(page, "Who really did this?").label = "Zoe Hill"
        press(page, "Move it")
        await reads(page, "There is no work on this.")
        assert await marks(page) == {"Zoe Hill": 3}
        pick(page, row)
        await reads(page, way_back)
        pick(page, way_back)
        await until(lambda gone=way_back: gone not in words(page), lambda: words(page))
    assert await marks(page) == {SAM: 3}


async def test_misfiled_work_is_taken_out_and_can_then_go_to_its_own_class():
    (page, _), codes = await teacher(), [await code_with(n, SAM) for n in (2, 3)]
    await collect(page, "9C", *codes)
    await take_out(page, SAM, 1)
    await until(lambda: "Attempt 2" not in words(page), lambda: words(page))
    assert await right_first_time(page) == [("Amy Wu", None), (SAM, 2), ("Zoe Hill", None)]
    assert "1 new" in await collect(page, "7A", codes[1])
    assert "1 not kept" in await collect(page, "9C", codes[1])


async def test_a_row_that_only_misfiled_work_made_goes_with_it():
    page, _ = await teacher()
    await collect(page, "Club", await code_with(1, "Kim"), await code_with(2, "Lee"))
    await take_out(page, "Kim")
    await reads(page, "First time")
    assert await right_first_time(page) == [("Lee", 2)]
