"""Marks, in a classroom and on the site: the grid, the projector and the download."""

import re
from dataclasses import replace
from datetime import date, datetime

import pytest

from boardkit.book.requests import DeleteClass
from boardkit.lessons.hand_in.reading import read_code
from boardkit.lessons.hand_in.writing import code_for
from boardkit.lessons.sets.parts import Drill, QuestionSet, with_ids
from boardkit.storage.codec import as_json
from boardkit.teacher import versions
from tests.classroom.quiz import (
    OTHER,
    QUIZ,
    SIX,
    WHO,
    answer,
    answers,
    classroom,
    downloaded,
    grid,
    homework,
    marks_of,
    pupil_who,
    shows,
    tap,
    workbook,
    write,
)
from tests.homework.site import Device, give, hand_in
from tests.in_memory import MemoryClass, reads, until
from tests.lessons.doing import fill
from tests.sets.samples import opened
from tests.widgets.looking import control, enter, everything, labels, press, words

pytestmark = pytest.mark.anyio

TREE = "FrequencyTree('Fill it in.', bk.Draws(bk.Coin()).start(), total=10, depth=1)"
OWN = """Question(f'Double {(a := n())}.', 2 * a, unit='', slips={
    a + 2: f'You added 2 to {a}. Multiply it instead.',
    a * a: f'That is {a} times itself, which is its square.'})"""


def wrong_answers(teacher):
    return [it for it in labels(teacher) if re.search(r"pupils?\)", it)]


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
    markup = "".join(str(getattr(it, "value", "")) for it in everything(teacher))
    assert 'title="Who is &lt;b&gt;ahead&lt;/b&gt;?">2<' in markup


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
    await pupil_who(room, "A", ["99%", "1/6"])
    await pupil_who(room, "B", ["1/6"])
    await tap(teacher := await marks_of(room), "A", "Set aside")
    await reads(teacher, "Restore")
    press(teacher, "← Back")
    await shows(teacher, {"A": "set aside ⊘", "Tried it": "1"})
    assert not wrong_answers(teacher)
    assert (await downloaded(teacher))["A"][3:] == ["", "set aside", "", "", ""]

    write(folder, "Question('How many legs has a cat?', 4, unit='legs')")
    await tap(teacher := await marks_of(room), "Mark again with the new version")
    await shows(teacher, {"B": "old version ·", "Tried it": "0"})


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
    first = control(teacher, "1/3 (1 pupil)")
    for number, text in enumerate(("1/2", "1/4", "3/4") * 2):
        await pupil_who(room, str(number), [text])
    await reads(teacher, "7 of 7 wrong at first")
    assert wrong_answers(teacher)[0] == first.description == "1/3 (1 pupil)"
    assert control(teacher, first.description) is first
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
    press(teacher, "Marks")
    await reads(teacher, "0 of 1 steps")
    assert [row["task"] for row in await answers(teacher)] == prompts
    await tap(teacher, "D")
    await reads(teacher, prompts[-1])


async def test_the_projector_counts_who_has_finished_a_quiz(folder):
    room = classroom(folder, SIX, WHO)
    await pupil_who(room, "A", ["1/6"], ["Red"])
    await pupil_who(room, "B", ["1/6"])
    await pupil_who(room, "C")
    await reads(teacher := await room.teacher(), "1 of 3 finished 1 more under way")
    assert "pooled" not in words(teacher)


async def test_names_last_stay_from_pupils_and_go_with_their_class(folder):
    room = classroom(folder, SIX)
    one, two = await pupil_who(room, "A", ["1/6"]), room.new_pupil()
    await tap(teacher := await marks_of(room), "A")
    await reads(teacher, "This row")
    enter(teacher, "x" * 61, "Name", "Save the names")
    await reads(teacher, "A name can have up to 60 characters")
    enter(teacher, "=Window seat", "Name", "Save the names")
    await reads(teacher, "=Window seat")

    room = MemoryClass(folder)  # a restart
    host = (await room.lesson(one.pupil.id, QUIZ)).session.host
    assert "Window" not in as_json([host.visit, host.news])
    assert "Window" not in words(await room.teacher())
    nickname, today = room.service.devices.of(two).nickname, date.today().isoformat()
    assert await downloaded(await marks_of(room)) == {
        "'=Window seat": ["Class 1", "'=Window seat", one.pupil.nickname, "100", today, *"111"],
        "": ["Class 1", "", nickname, "", "no work", "", "", ""],
    }
    room.ask(DeleteClass(room.class_id))
    await room.book.save()
    assert b"Window" not in (folder / "classroom.sqlite3").read_bytes()


async def test_a_class_that_has_done_nothing_still_has_its_rows(folder):
    room = classroom(folder, SIX, names=["Ana Silva", "Ben Okoro"])
    await pupil_who(room, "Ana Silva")
    assert [*await downloaded(await marks_of(room))] == ["Ana Silva", "Ben Okoro"]


async def test_collected_homework_gives_a_workbook_with_a_row_for_everyone(folder):
    write(folder, SIX, WHO)
    write(folder, WHO, notebook=OTHER)
    codes = [
        homework("a", "1", QUIZ, 2, ["1/2", "1/6"], ["Red"]),
        homework("a", "1", OTHER, 9, ["Blue"]),
        homework("b", "=1+1", QUIZ, 3, ["0.5"]),
    ]
    await give(page := (device := Device()).teacher(), {"all.txt": " ".join(codes)})
    press(page, "Classes")
    await reads(page, "Class 1: 2 pupils")
    enter(page, "7B", "New name", "Rename this class")
    enter(page, "1\n007\n12", "Paste names here", "Read the names")
    press(page, "Use this list")
    await reads(page, "Who is this?")
    control(page, "is").label = "12"
    press(page, "That is right")
    await reads(page, "7B: 3 pupils")

    press(page := device.teacher(), "Marks")  # a reload
    await reads(page, "Tried it")
    heads, *rows = (await workbook(page)).active.values
    assert heads[:4] == ("class", "name or seat", "nickname", "Test notebook (%)")
    assert heads[5:7] == ("Test notebook: date", "Test notebook: right first time")
    assert heads[-1] == "Test notebook (2): out of"
    nothing, march = ("no work", None, None, None), lambda day: datetime(2026, 3, day)
    assert [(*it[:2], *it[3:]) for it in rows] == [
        ("7B", 1, 50, 0, march(2), 1, 2, 2, march(9), 0, 0, 1),
        ("7B", "007", None, None, *nothing, *nothing),
        ("7B", 12, 0, None, march(3), 0, 0, 2, *nothing),
    ]

    control(page, "Lesson").value = QUIZ
    await until(lambda: "1/2 (2 pupils)" in labels(page), lambda: words(page))
    press(page, "1/2 (2 pupils)")
    await reads(page, "2 pupils answered 1/2")
    press(page, "Back to the marks")
    await reads(page, "007")
    press(page, "Hide pupils")
    assert "007" not in words(page)
    press(page, "Show pupils")
    await tap(page, "12", "Remove this pupil")
    press(page, "Remove for good")
    await shows(page, {"Tried it": "1 1"})
    assert b"=1+1" not in device.book_bytes


async def test_a_set_is_built_once_for_each_version_however_many_hand_it_in(folder, monkeypatch):
    drills = with_ids([Drill("complements", 1, 1, 7)])
    made, seeds, load = QuestionSet("a" * 12, own_numbers=True, items=drills), [], versions.load
    monkeypatch.setattr(versions, "load", lambda *it: seeds.extend(it[1:]) or load(*it))
    works = []
    for _ in range(5):
        enter((page := await opened(Device(), made)).view, "1/997")
        works.append(read_code(hand_in(page, "Pupil")))
    codes = [code_for(replace(works[n % 5], author=f"a{n}", name=f"Seat {n}")) for n in range(150)]
    await give(teacher := Device().teacher(), {"all.txt": " ".join(codes)})
    await tap(teacher, "Use their copy of “”")
    for tab in ("Marks", "Term", "Marks"):
        press(teacher, tab)
        await reads(teacher, "Tried it" if tab == "Marks" else "Topics")
    assert [it[3] for it in (await downloaded(teacher)).values()] == ["0"] * 150
    assert 0 < len(seeds) == len(set(seeds)) <= 5
