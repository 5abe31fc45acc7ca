"""Marks, on the live page and on Collect work: the grid, the projector and the download."""

import io
import re
from datetime import date, datetime

import openpyxl
import pytest
from boardkit.storage.rows import Pupil
from boardkit.teacher.class_list import members

from boardkit.lessons.hand_in.envelope import sealed, unsealed
from boardkit.lessons.sets.parts import Drill, QuestionSet
from boardkit.storage.codec import as_json
from boardkit.teacher import class_work
from tests import launch
from tests.homework.site import Device, give, hand_in, saved_file
from tests.in_memory import MemoryClass, reads, until
from tests.lessons.doing import fill
from tests.sets.samples import opened
from tests.widgets.looking import control, download, enter, everything, labels, press, words

pytestmark = pytest.mark.anyio

QUIZ, OTHER = "lessons/quiz.ipynb", "lessons/other.ipynb"
START = """
import random, boardkit as bk
from fractions import Fraction
from boardkit.lessons import *
from boardkit.lessons.activities.problem import Problem
lesson, n = Lesson(), lambda: random.randrange(100, 10**6)
"""
SIX = """Question('A six?', Fraction(1, 6), slips={Fraction(1, 2): 'Six faces, not two.'},
    position=bk.Wahoo().start())"""
WHO = "Question('Who is <b>ahead</b>?', 'Red', choices=['Red', 'Blue'])"
TREE = "FrequencyTree('Fill it in.', bk.Draws(bk.Coin()).start(), total=10, depth=1)"
OWN = """Question(f'Double {(a := n())}.', 2 * a, unit='', slips={
    a + 2: f'You added 2 to {a}. Multiply it instead.',
    a * a: f'That is {a} times itself, which is its square.'})"""


def write(folder, *tasks, notebook=QUIZ):
    launch.write_notebook(folder / notebook, [START, *(f"lesson.add({it})" for it in tasks)])


def classroom(folder, *tasks):
    write(folder, *tasks)
    room = MemoryClass(folder)
    room.roster.choose_lesson(QUIZ)
    return room


def answer(page, *tries):
    """A list of tries for each question in turn."""
    for task, own in zip(page.tasks, tries, strict=False):
        card = task.slots.slot_of(task)
        for text in own:
            press(card, text) if text in labels(card) else enter(card, text)


async def pupil_who(room, name, *tries):
    page = await room.lesson(pupil := room.new_pupil(), QUIZ)
    room.roster.name_pupil(room.roster.class_id, pupil, name)
    answer(page, *tries)
    if tries:
        await page.saved()
    page.pupil = room.roster.pupil("id", pupil)
    return page


async def marks_of(room):
    press(teacher := await room.teacher(), "Marks")
    await reads(teacher, "right first time")
    return teacher


def grid(teacher):
    """Each row's cells, by its heading without any nickname."""
    [table] = (it.value for it in everything(teacher) if "<tfoot>" in str(getattr(it, "value", "")))
    rows = re.findall(r'<th scope="row">([^<]*).*?</th>(.*?)</tr>', table)
    return {head.strip(): " ".join(re.findall(r">([^<]+)</td>", cells)) for head, cells in rows}


def wrong_answers(teacher):
    return [it for it in labels(teacher) if re.search(r"pupils?\)", it)]


async def downloaded(teacher):
    rows = download(teacher, "Marks as CSV")
    await until(lambda: rows, lambda: "the marks")
    return {row["name or seat"]: list(row.values()) for row in rows}


async def test_the_grid_tells_five_marks_apart_and_adds_them_up(folder):
    room = classroom(folder, SIX, WHO)
    await pupil_who(room, "2", ["1/6"], ["Red"])
    await pupil_who(room, "10", ["1/2", "a lot", "1/6"], ["Blue"])
    await pupil_who(room, "3", ["1/2", "1/3", "Show me"], ["Blue", "Red"])
    await pupil_who(room, "4", ["0.5"])
    await pupil_who(room, "5")
    teacher = await marks_of(room)
    assert list(grid(teacher).items()) == [
        ("2", "2 2 ✓ ✓"),
        ("3", "0 1 S ↻"),
        ("4", "0 0 ✗ ·"),
        ("5", "no work · ·"),
        ("10", "0 1 ↻ ✗"),
        ("Right first time", "1 1"),
        ("Right in the end", "2 2"),
        ("Tried it", "4 3"),
    ]
    assert "✓ right first time ↻ right later S shown ✗ wrong · not reached" in words(teacher)
    assert "2. Who is <b>ahead</b>? 2 of 3 wrong at first" in words(teacher)
    assert control(teacher, "2").tooltip == "Who is <b>ahead</b>?"


async def test_a_checked_diagram_is_marked_too(folder):
    room = classroom(folder, TREE)
    for name, misses in (("first", 0), ("later", 1), ("shown", 2), ("wrong", 1)):
        page = await pupil_who(room, name)
        [card], right = page.cards, page.tasks[0].answers
        for _ in range(misses):
            fill(card, dict.fromkeys(right, "1"))
        if name != "wrong":
            press(card, "Finish it for me") if name == "shown" else fill(card, right)
        await page.saved()
    rows = grid(await marks_of(room))
    assert [rows[it][-1] for it in ("first", "later", "shown", "wrong")] == list("✓↻S✗")


async def test_what_is_set_aside_or_old_does_not_count(folder):
    room = classroom(folder, SIX)
    joker = await pupil_who(room, "A", ["99%", "1/6"])
    await pupil_who(room, "B", ["1/6"])
    press(teacher := await room.teacher(), "Pupils")
    await reads(teacher, "A · 1 of 1 steps")
    press(teacher, joker.pupil.nickname, "Set aside")
    await reads(teacher, "has an entry set aside")
    teacher = await marks_of(room)
    assert (grid(teacher)["A"], grid(teacher)["Tried it"]) == ("set aside ⊘", "1")
    assert not wrong_answers(teacher)
    assert (await downloaded(teacher))["A"][3:] == ["set aside", "", "", ""]

    teacher = await marks_of(classroom(folder, SIX.replace("1, 6", "1, 8")))
    assert (grid(teacher)["B"], grid(teacher)["Tried it"]) == ("old version ·", "0")


async def test_one_tap_projects_a_wrong_answer_in_every_window_with_no_name(folder):
    room = classroom(folder, SIX)
    tries = (["I think it is 1/2", "50%"], ["0.5"], ["3/6 = 1/2"], ["1/3"])
    pupils = [await pupil_who(room, f"Name{n}", own) for n, own in enumerate(tries)]
    projected, teacher = await room.teacher(), await marks_of(room)
    assert wrong_answers(teacher) == ["1/2 (3 pupils)", "1/3 (1 pupil)"]
    press(teacher, "1/2 (3 pupils)")
    for page in (teacher, projected):
        await reads(page, "A six? 3 pupils answered 1/2 What were they thinking?")
        assert any("<figure><svg" in str(getattr(it, "value", "")) for it in everything(page))
        secrets = ["Name", "I think", "Six faces", "1/6", *(it.pupil.nickname for it in pupils)]
        assert not [it for it in secrets if it in words(page)]
    press(teacher, "Reveal the answer")
    await reads(projected, "Six faces, not two. The answer: 1/6")
    assert "Back to the marks" not in labels(projected)
    press(teacher, "Back to the marks")
    await reads(teacher, "Name0")
    await reads(projected, "0 of 4 finished 4 more under way")


async def test_a_button_keeps_its_place_and_meaning_as_answers_come_in(folder):
    room = classroom(folder, SIX)
    await pupil_who(room, "A", ["1/3"])
    teacher = await marks_of(room)
    first, column = control(teacher, "1/3 (1 pupil)"), control(teacher, "1")
    for text in ("1/2", "1/4", "3/4") * 2:
        await pupil_who(room, "B", [text])
    await reads(teacher, "7 of 7 wrong at first")
    assert wrong_answers(teacher)[0] == first.description == "1/3 (1 pupil)"
    assert (control(teacher, first.description), control(teacher, "1")) == (first, column)
    press(teacher, "Marks")
    await until(lambda: wrong_answers(teacher), lambda: "the buttons")
    assert wrong_answers(teacher) == ["1/2 (2 pupils)", "1/4 (2 pupils)", "3/4 (2 pupils)"]


async def test_own_versions_are_gathered_by_slip_and_shown_as_the_pupil_had_them(folder):
    room, prompts = classroom(folder, OWN), []
    for name, slip in zip("ABCD", (0, 0, 1, 0), strict=True):
        page = await pupil_who(room, name)
        answer(page, [str(list(page.tasks[0].slips)[slip])])
        await page.saved()
        prompts.append(page.tasks[0].prompt)
    a, _, c, _ = (int(it[7:-1]) for it in prompts)
    teacher = await marks_of(room)
    assert wrong_answers(teacher)[0] == f"{a + 2} and the like (3 pupils)"
    assert wrong_answers(teacher)[1:] == [f"{c * c} (1 pupil)"]
    press(teacher, wrong_answers(teacher)[0], "Reveal the answer")
    await reads(teacher, f"it gives {a + 2} You added 2 to {a}. Multiply it instead.")
    assert f"Double {a}. 3 pupils made the same slip" in words(teacher)
    press(teacher, "Pupils")
    await reads(teacher, "0 of 1 steps")
    press(teacher, page.pupil.nickname)
    assert prompts[-1] in words(teacher)
    press(teacher, "Classes and files")
    await reads(teacher, "Export")
    rows = download(teacher, "Export CSV")
    await until(lambda: rows, lambda: "the export")
    assert [row["task"] for row in rows] == prompts


async def test_the_projector_counts_who_has_finished_a_quiz(folder):
    room = classroom(folder, SIX, WHO)
    await pupil_who(room, "A", ["1/6"], ["Red"])
    await pupil_who(room, "B", ["1/6"])
    await pupil_who(room, "C")
    await reads(teacher := await room.teacher(), "1 of 3 finished 1 more under way")
    assert "pooled" not in words(teacher)


async def test_names_last_stay_from_pupils_and_go_with_their_pupil(folder):
    room = classroom(folder, SIX)
    one, two = await pupil_who(room, "", ["1/6"]), await pupil_who(room, "")
    press(teacher := await marks_of(room), "Names and class list")
    control(teacher, "Class name").value = "7 Maths"
    control(teacher, "Class list").value = "Window\tseat\n\n Door seat\n=Back seat"
    assert control(teacher, one.pupil.nickname).options == (
        "Window seat",
        "Door seat",
        "=Back seat",
    )
    control(teacher, one.pupil.nickname).value = "Window seat"
    control(teacher, two.pupil.nickname).value = "x" * 61
    await reads(teacher, "A name can have up to 60 characters")
    await until(lambda: room.roster.pupil("id", one.pupil.id).name, lambda: "the name")
    await room.service.database.save()

    room = MemoryClass(folder)  # a restart
    host = (await room.lesson(one.pupil.id, QUIZ)).session.host
    assert "Window" not in as_json([host.visit, host.news])
    assert "Window" not in words(await room.teacher())
    rows = await downloaded(teacher := await marks_of(room))
    today, nothing = date.today().isoformat(), ["no work", "", "", ""]
    assert rows == {
        "Window seat": ["'7 Maths", "Window seat", one.pupil.nickname, today, "1", "1", "1"],
        "": ["'7 Maths", "", two.pupil.nickname, *nothing],
        "Door seat": ["'7 Maths", "Door seat", "", *nothing],
        "'=Back seat": ["'7 Maths", "'=Back seat", "", *nothing],
    }
    old = room.roster.class_id
    room.roster.start_class("Next")
    room.roster.delete_class(old)
    await room.service.database.save()
    assert b"Window" not in (folder / "classroom.sqlite3").read_bytes()


async def test_a_class_that_has_done_nothing_still_has_its_rows(folder):
    room = classroom(folder, SIX)
    await pupil_who(room, "A")
    assert (await downloaded(await marks_of(room)))["A"][3:] == ["no work", "", "", ""]


def homework(author, name, notebook, day, *tries):
    answer(page := Device(author).lesson(notebook), *tries)
    work = unsealed(hand_in(page, name))
    work[3] = int(datetime(2026, 3, day, 12).timestamp() * 1000)
    return sealed(work)


async def test_collected_homework_gives_a_workbook_with_a_row_for_everyone(folder):
    write(folder, SIX, WHO)
    write(folder, WHO, notebook=OTHER)
    codes = [
        homework("a", "table a", QUIZ, 2, ["1/2", "1/6"], ["Red"]),
        homework("a", "table a", OTHER, 9, ["Blue"]),
        homework("b", "=1+1", QUIZ, 3, ["0.5"]),
    ]
    await give(page := (device := Device()).collect(), {"all.txt": " ".join(codes)})
    press(page, "Marks", "Names and class list")
    control(page, "Class name").value = "7B"
    control(page, "Class list").value = "Table A\n007\n12"
    control(page, "=1+1").value = "12"
    await until(
        lambda: (
            "12"
            in str(device.stored.get(("author-1", "collect"), {}).get("collected", {}).get("names"))
        ),
        lambda: "the save",
    )

    press(page := device.collect(), "Marks")  # a reload
    book = openpyxl.load_workbook(io.BytesIO(saved_file(page, "Download marks")))
    heads, *rows = book.active.values
    assert heads[:5] == (
        "class",
        "name or seat",
        "nickname",
        "Test notebook: date",
        "Test notebook: right first time",
    )
    assert heads[-1] == "Test notebook (2): out of"
    nothing = ("no work", None, None, None)
    assert rows == [
        ("7B", "007", None, *nothing, *nothing),
        ("7B", 12, "=1+1", datetime(2026, 3, 3), 0, 0, 2, *nothing),
        ("7B", "Table A", "table a", datetime(2026, 3, 2), 1, 2, 2, datetime(2026, 3, 9), 0, 0, 1),
    ]
    assert book.active["C3"].data_type == "s"

    control(page, "Lesson").value = QUIZ
    press(page, "1/2 (2 pupils)")
    assert "2 pupils answered 1/2" in words(page)
    press(page, "Back to the marks", "Hide pupils")
    assert "Table A" not in words(page)
    press(page, "Pupils", "=1+1", "Remove this pupil", "Remove for good")
    assert page._collected.record()["names"] == {}


async def test_a_collection_from_before_there_were_names_still_opens(folder):
    write(folder, SIX)
    older = {"codes": [homework("a", "Table A", QUIZ, 2, ["1/6"])], "aside": []}
    (device := Device()).stored["author-1", "collect"] = {"seed": 1, "collected": older}
    press(page := device.collect(), "Marks")
    assert grid(page)["Table A"] == "1 1 ✓"


@pytest.mark.parametrize(
    ("typed", "listed", "rows"),
    [
        (["table  a"], "A, Table", [("A, Table", "table  a")]),
        (["eleve 07"], "Élève 7", [("Élève 7", "eleve 07")]),
        (["row 1 seat 2"], "Row 2 seat 1", [("", "row 1 seat 2"), ("Row 2 seat 1", "")]),
        (["A"], "A\nA", [("A", ""), ("A", "A")]),
    ],
)
def test_a_typed_name_finds_its_line_of_the_class_list_and_no_other(typed, listed, rows):
    pupils = [Pupil(it, it, "", "", arrived=True) for it in typed]
    assert [(it.name, it.nickname) for it in members(pupils, listed)] == rows


async def test_a_set_is_built_once_for_each_version_however_many_hand_it_in(folder, monkeypatch):
    made, built = QuestionSet("a", own_numbers=True, items=(Drill("complements", 1, 1, 7),)), []
    build = class_work.set_tasks
    monkeypatch.setattr(class_work, "set_tasks", lambda *it: built.append(it) or build(*it))
    page = await opened(Device(), made)
    enter(page.view, "1/7")
    _, *work = unsealed(hand_in(page, "Pupil"))
    codes = [sealed([f"a{n}", *work[:3], n % 140, *work[4:]], 2) for n in range(150)]
    await give(teacher := Device().collect(), {"all.txt": " ".join(codes)})
    press(teacher, "Marks", "Pupils", "Marks")
    assert len(download(teacher, "Marks as CSV")) == 150
    assert len(built) == 140
