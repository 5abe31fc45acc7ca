"""Whose row a hand-in goes to, and which of their attempts counts."""

from dataclasses import replace

import pytest

from boardkit.book.requests import AddClass, KeepList, OpenClass
from boardkit.book.rows import Listed
from boardkit.book.work import add_sets
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.writing import set_record
from boardkit.teacher.making.drafts import Drafts
from tests.homework.site import Device, give, hand_in
from tests.homework.steps import TIME, collected, edited, right_first_time, signed, workbook
from tests.in_memory import reads
from tests.sets.samples import DICE, QUIZ, SIX, altered, opened, own
from tests.widgets.looking import control, enter, press, words

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("folder")]

HOMEWORK = replace(QUIZ, purpose="homework")
KEY = ("1/4", "3/10", "2/5")


async def code_with(right, name="Ana Silva", made=HOMEWORK, device=None, answers=KEY):
    """From a browser of its own, with so many right first time and the others wrong at first."""
    page = await opened(device or Device(f"browser-{right}"), made)
    if made.is_quiz:
        page.write(*answers[:right], *["1/997"] * (3 - right))
        await page.hand_in_the_quiz()
    else:
        for number, answer in enumerate(answers):
            for text in ["1/997"] * (number >= right) + [answer]:
                enter(page.steps[number], text)
    return hand_in(page, name)


def teacher_with(made):
    page = (device := Device()).teacher()
    add_sets(device.book_host.book, {made.notebook: set_record(made)})
    return page


def in_turn(codes):
    return [edited(it, TIME, 10**12 + number) for number, it in enumerate(codes)]


@pytest.mark.parametrize("names", ["", "Ana Silva"])
async def test_the_first_class_makes_way_for_her_own_unless_it_is_used(names):
    press(page := Device().teacher(), "Classes")
    await reads(page, "Class 1: 0 pupils")
    assert "join by tapping" not in words(page)
    if names:
        enter(page, names, "Paste names here", "Read the names")
        press(page, "Use this list")
    added = ["7A", "9C"] if names else ["7A", "Class 1", "9C"]
    for name in added:
        enter(page, name, "Name", "Add the class")
        await reads(page, f"{name}: 0 pupils")
    listed = [name for name, _ in control(page, "Class").options]
    assert listed == ["Class 1"] * bool(names) + added


async def test_work_from_any_browser_goes_to_the_row_with_its_name():
    codes = await code_with(1, "ana silva"), await code_with(3, "Silva, Ana")
    page = await collected(*codes, page=teacher_with(HOMEWORK), names="Ana Silva\nBen Okafor")
    assert await right_first_time(page) == [("Ana Silva", 3), ("Ben Okafor", None)]
    assert "2 attempts" in words(page)


async def test_two_who_share_a_browser_and_change_the_name_get_a_row_each():
    codes = [signed(await code_with(n), name, "shared") for n, name in ((1, "Ana"), (2, "Ben"))]
    page = await collected(*codes, page=teacher_with(HOMEWORK))
    assert await right_first_time(page) == [("Ana", 1), ("Ben", 2)]


@pytest.mark.parametrize(
    ("names", "typed"),
    [
        (["James Thomas", "Thomas James"], ["james thomas", "Thomas James"]),
        (["Lê Thị Hà", "Lê Thị Hạ"], ["Lê Thị Hà", "lê thị hạ"]),
        (["Dee O'Hara", "Eve O\u2019Neill"], ["Dee O\u2019Hara", "Eve O'Neill"]),
    ],
)
async def test_names_that_are_nearly_alike_each_get_their_own_marks(names, typed):
    codes = [await code_with(right, name) for right, name in enumerate(typed, 1)]
    page = await collected(*codes, page=teacher_with(HOMEWORK), names="\n".join(names))
    assert dict(await right_first_time(page)) == {names[0]: 1, names[1]: 2}
    assert "Who is this?" not in words(page)


@pytest.mark.parametrize(
    ("names", "typed"),
    [("Lê Thị Hà\nLê Thị Hạ", "Le Thi Ha"), ("Ben Okafor\nJames Thomas", "Thomas James")],
)
async def test_a_name_in_doubt_is_put_to_her_and_her_answer_holds(names, typed):
    page = await collected(await code_with(1, typed), page=teacher_with(HOMEWORK), names=names)
    assert [mark for _, mark in await right_first_time(page)] == [None, None, 1]
    assert "Who is this?" in words(page)
    meant = names.splitlines()[1]
    menu = control(page, "is")
    menu.value = next(pupil for label, pupil in menu.options if label.startswith(meant))
    press(page, "That is right")
    await give(page, {"a.txt": await code_with(3, typed, device=Device("browser-1"))})
    assert [it for it in await right_first_time(page) if it[1]] == [(meant, 3)]


@pytest.mark.parametrize("counts", ["first", "best", "last"])
async def test_a_later_empty_hand_in_changes_no_mark(counts):
    empty = hand_in(await opened(Device(), HOMEWORK), "Ana Silva")
    page = await collected(*in_turn([await code_with(2), empty]), page=teacher_with(HOMEWORK))
    await workbook(page)
    control(page, "Count").value = counts
    assert await right_first_time(page) == [("Ana Silva", 2)]


async def test_she_chooses_the_first_best_or_last_attempt_whatever_the_order_of_the_files():
    codes = in_turn([await code_with(right) for right in (1, 3, 2)])
    page = await collected(*reversed(codes), page=teacher_with(HOMEWORK))
    assert await right_first_time(page) == [("Ana Silva", 3)]
    for counts, mark in (("first", 1), ("last", 2), ("best", 3)):
        control(page, "Count").value = counts
        assert await right_first_time(page) == [("Ana Silva", mark)]
    assert {row["attempt"] for row in (await workbook(page))["Answers"]} == {1, 2, 3}


@pytest.mark.parametrize("keeps_its_seed", [False, True])
async def test_a_quiz_that_is_sat_again_counts_as_it_was_first_sat(keeps_its_seed):
    devices = Device("one"), Device("one" if keeps_its_seed else "two")
    for device in devices[: 2 * keeps_its_seed]:
        device.stored["one", QUIZ.notebook] = {"seed": 1}
    codes = in_turn(
        [await code_with(n, made=QUIZ, device=it) for n, it in zip((1, 3), devices, strict=True)]
    )
    page = await collected(codes[1], page=teacher_with(QUIZ))
    await give(page, {"a.txt": codes[0]})
    assert await right_first_time(page) == [("Ana Silva", 1)]
    assert "2 attempts" in words(page)


async def test_a_reworded_copy_is_marked_but_only_her_words_are_shown():
    items = (altered(it, text=f"A rude question {n}") for n, it in enumerate(HOMEWORK.items))
    copy = replace(HOMEWORK, title="A rude title", items=(*items,))
    page = await collected(await code_with(2, made=copy), page=teacher_with(HOMEWORK))
    assert await right_first_time(page) == [("Ana Silva", 2)]
    shown = [await workbook(page), words(page), control(page, "Lesson").options]
    assert "Friday" in str(shown)
    assert "rude" not in str(shown)


@pytest.mark.parametrize("has_her_words", [False, True])
async def test_an_easier_copy_earns_nothing_for_the_questions_that_were_changed(has_her_words):
    first, *others = HOMEWORK.items
    hers = replace(HOMEWORK, items=(altered(first, text="What is the chance?"), *others))
    easy = own(
        Situation(DICE, (SIX,)), text="What is the chance?" * has_her_words, id=first.parts[0].id
    )
    code = await code_with(
        3, made=replace(hers, items=(easy, *others)), answers=("11/36", *KEY[1:])
    )
    page = await collected(code, page=teacher_with(hers))
    assert await right_first_time(page) == [("Ana Silva", 2)]


async def test_a_quiz_that_is_turned_into_homework_for_its_replies_earns_nothing():
    page = await collected(await code_with(3), page=teacher_with(QUIZ))
    assert await right_first_time(page) == [("Ana Silva", None)]


def corrected(made, place, item):
    """As Make a lesson does it, once the set has been given out."""
    drafts = Drafts({"sets": [set_record(made)], "given": [made.id]})
    drafts.put(place, [item])
    return drafts.open


@pytest.mark.parametrize("made", [QUIZ, HOMEWORK], ids=["quiz", "homework"])
async def test_a_question_that_was_replaced_does_not_count_for_those_who_had_the_old_one(made):
    mended = corrected(made, 0, own(Situation(DICE, (SIX,)), text="Is there a six?"))
    page = await collected(await code_with(3, made=made), page=teacher_with(mended))
    [row] = (await workbook(page))["Marks"]
    assert [value for name, value in row.items() if name.endswith(("(%)", "out of"))] == [100, 2]
    assert "not asked" in words(page)


async def test_a_question_that_came_after_a_quiz_was_finished_counts_neither_way():
    longer = corrected(QUIZ, None, own(Situation(DICE, (SIX,)), text="Is there a six?"))
    code = await code_with(2, made=QUIZ, device=(device := Device()))
    [row] = (await workbook(await collected(code, page=teacher_with(longer))))["Marks"]
    assert [value for name, value in row.items() if name.endswith(("(%)", "out of"))] == [67, 3]
    seen = words((await opened(device, longer)).view)
    assert "You got 2 of 3" in seen
    assert "does not count for you" in seen


async def test_work_from_another_class_is_not_taken_into_this_one():
    page = (device := Device()).teacher()
    other = AddClass("7B").apply(book := device.book_host.book)
    KeepList(other, [Listed("Ana Silva", "", {})]).apply(book)
    OpenClass(AddClass("7A").apply(book)).apply(book)
    await collected(await code_with(3), page=page, names="Ben Okafor")
    assert "1 not kept" in words(page)
    assert "on the list of 7B" in words(page)
    assert not book.read("SELECT 1 FROM sittings")
