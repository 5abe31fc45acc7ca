"""What becomes of a class's work when the teacher edits the notebook."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.loading import load
from boardkit.teacher.notices import CHANGED
from tests import launch
from tests.in_memory import MemoryClass, reads, until
from tests.lessons.doing import complete
from tests.lessons.editing import edited
from tests.lessons.marks import answers_in, grid, marks_of
from tests.widgets.looking import control, download, enter, pick, press, shown, words

pytestmark = pytest.mark.anyio

MINE = "lessons/mine.ipynb"
SIX = "Question('What is the chanse of a six on one roll?', 1 / 6, slips={0.5: 'Count.'})"
TWO = "Question('What is the chanse of a two on one roll?', 1 / 6)"
OTHER = "Question('Red is three holes behind. Will Red land on Yellow?', 1 / 6)"
IN = "Question('Does Red get in?', roll.chance(gets_in))"
TRIALS = "TryIt('Try to get in.', roll, gets_in)"
DRAWN = "Question('What was drawn?', random.randrange(10**6), unit='')"
SIMULATED = "Question('How long?', int(bk.simulate(bk.Wahoo(), games=9).turns.sum()), unit='')"


def write(folder, *tasks, enter_on=(1, 6)):
    """Give the class again, as after a restart."""
    start = f"""
import random, boardkit as bk
from boardkit.lessons import *
lesson, roll = Lesson(), bk.Future(bk.Wahoo({enter_on=}).start(), steps=1)
gets_in = lambda state: state.dice[0] in state.rules.enter_on
"""
    launch.write_notebook(folder / MINE, [start, *(f"lesson.add({task})" for task in tasks)])
    room = MemoryClass(folder)
    room.give(MINE)
    return room


async def done_by_a_pupil(room):
    await complete(await room.lesson(pupil := room.new_pupil(), MINE))
    return pupil


async def export(room):
    return [(it["what"], it["value"], it["mark"]) for it in await answers_in(await marks_of(room))]


async def mark_again(room):
    await reads(teacher := await marks_of(room), CHANGED)
    pick(teacher, "Mark again with the new version")
    await until(lambda: CHANGED not in words(teacher), lambda: "the new marks")
    return teacher


def called(room, pupil):
    return next(name for name, it in room.pupils().items() if it.id == pupil)


async def test_a_mended_typo_keeps_the_work_and_what_was_set_aside(folder):
    room = write(folder, SIX)
    pupil, joker = await done_by_a_pupil(room), await done_by_a_pupil(room)
    pick(teacher := await marks_of(room), called(room, joker))
    await reads(teacher, "Set aside")
    pick(teacher, "Set aside")
    await reads(teacher, "Restore")

    room = write(folder, SIX.replace("chanse", "chance"), TWO)
    await reads(teacher := await mark_again(room), "chance of a six on one roll? 1 of 1 wrong")
    assert control(teacher, "1/2 (1 pupil)")
    for who in (pupil, joker):
        page = await room.lesson(who, MINE)
        assert [task.is_done for task in page.tasks] == [True, False]
        await complete(page)
    wrong = [mark for _, value, mark in await export(room) if value == "1/2"]
    assert sorted(wrong) == ["right later", "set aside"]


@pytest.mark.parametrize("new", [TWO, OTHER])
async def test_a_new_question_with_the_same_answer_takes_nobodys_work(folder, new):
    pupil = await done_by_a_pupil(write(folder, SIX))
    page = await write(folder, new, SIX).lesson(pupil, MINE)
    assert [task.is_done for task in page.tasks] == [False, True]


async def test_a_different_question_in_the_same_place_starts_afresh(folder):
    pupil = await done_by_a_pupil(write(folder, SIX))
    assert not (await write(folder, OTHER).lesson(pupil, MINE)).tasks[0].is_done


async def test_a_new_house_rule_changes_no_mark_until_she_asks_and_loses_nothing(folder):
    pupil = await done_by_a_pupil(room := write(folder, TWO, IN, TRIALS))
    assert grid(await marks_of(room))[name := called(room, pupil)] == "2 2 ✓ ✓"
    room = write(folder, TWO, IN, TRIALS, enter_on=(6,))
    assert grid(await marks_of(room))[name] == "2 2 ✓ ✓"
    assert grid(await mark_again(room))[name] == "1 1 ✓ ✗"
    await reads(await room.teacher(), "0 trials pooled")
    page = await room.lesson(pupil, MINE)
    assert [task.is_done for task in page.tasks] == [True, False, False]
    assert "Right" not in words(page.cards[1])
    await complete(page)
    tries = [(value, mark) for what, value, mark in await export(room) if what.startswith("try")]
    assert tries == [("1/6", "right first time"), ("1/3", "right later"), ("1/6", "right later")]
    own = download(shown(page.tasks[0].lesson.end()).children[0], "Download my work")
    assert {it["task"] for it in own if "old version" in it["part"]} == {"Try to get in."}

    back = await write(folder, TWO, IN, TRIALS).lesson(pupil, MINE)
    assert all(task.is_done for task in back.tasks)
    assert "Right: 2 of 6" in words(back.cards[1])


@pytest.mark.parametrize("task", [DRAWN, SIMULATED], ids=["drawn", "simulated"])
async def test_an_answer_that_differs_for_each_pupil_is_marked_by_their_own_key(folder, task):
    room = write(folder, task)
    for _ in range(2):
        assert (await room.lesson(await done_by_a_pupil(room), MINE)).tasks[0].is_done
    assert [mark for *_, mark in await export(room)] == ["right first time"] * 2


async def test_a_broken_notebook_is_named_and_its_work_is_still_exported(folder):
    await done_by_a_pupil(write(folder, TWO))
    room = write(folder, TWO, "1 / 0")
    press(teacher := await room.teacher(), "Marks")
    await reads(teacher, "cell 3 failed with ZeroDivisionError")
    assert control(teacher, "Lesson").value == MINE
    assert [it["value"] for it in await answers_in(teacher)] == ["1/6"]


async def test_a_late_save_from_a_page_that_was_replaced_is_refused(folder):
    room = write(folder, TWO)
    old = await room.lesson(pupil := room.new_pupil(), MINE)
    await complete(await room.lesson(pupil, MINE))
    enter(old.cards[0], "1/2")
    await reads(old.bar, "Not saved")
    assert await export(room) == [("try 1", "1/6", "right first time")]


def test_a_fingerprint_is_the_same_in_every_process():
    script = """
from dataclasses import dataclass
import boardkit as bk
from boardkit.lessons import Counting, TryIt
@dataclass(frozen=True, kw_only=True, repr=False)
class Mine(Counting):
    colors: frozenset = frozenset()
    score: object = None
rules = Mine(colors=frozenset("abcdef"), score=lambda: 0)
print(TryIt("Go.", bk.Future(rules.start(), rolls=2), bool).fingerprint)
"""
    command, seeds = [sys.executable, "-c", script], ({"PYTHONHASHSEED": it} for it in "12")
    assert len({subprocess.check_output(command, env=os.environ | it) for it in seeds}) == 1


async def test_a_card_that_opens_again_says_why(folder):
    pupil = await done_by_a_pupil(write(folder, IN, TRIALS))
    page = await write(folder, IN, TRIALS, enter_on=(6,)).lesson(pupil, MINE)
    assert "The answer to this has changed" in words(page.cards[0])
    await complete(page, 1)
    assert "The lesson has changed" in words(page.cards[1])


async def test_a_game_that_the_new_rules_cannot_replay_starts_again(folder):
    play = (
        "Play('Roll.', bk.Wahoo(players=1, enter_on=[1], die=bk.Die(weights={})).start(), rolls=1)"
    )
    room = write(folder, play.format([1, 10**6, 0, 0, 0, 0]))
    page = await room.lesson(pupil := room.new_pupil(), MINE)
    press(page.cards[0], "Roll", "Continue")
    await page.saved()
    page = await write(folder, play.format([1, 0, 10**6, 0, 0, 0])).lesson(pupil, MINE)
    assert page.tasks[0].is_done
    assert "Everything is ready" in words(page.cards[0])


def test_a_lessons_topic_must_be_one_that_the_term_has():
    lesson = edited(1)
    assert load(replace(lesson, plan={"topic": "complements"})).topic == "complements"
    with pytest.raises(BoardkitError, match=r"The topic of 02-.* must be .*'complements'"):
        load(replace(lesson, plan={"topic": "compliments"}))
