"""Doing a set, and getting its marks: in a class, and through a code."""

import json
import re
from dataclasses import replace

import pytest

from boardkit.book.requests import GiveLesson
from boardkit.lessons.hand_in.envelope import sealed, unsealed
from boardkit.lessons.loading import load
from boardkit.lessons.sets.parts import Drill, Passage, QuestionSet, with_ids
from boardkit.lessons.sets.writing import served_link, set_record
from boardkit.notebook_folder.own_pages import MAKE
from boardkit.session.messages import SaveWork
from boardkit.widgets.app.status_bar import StatusBar
from tests.classroom.quiz import follow
from tests.homework.site import Device, hand_in
from tests.in_memory import MemoryClass, reads, until
from tests.lessons import doing
from tests.lessons.marks import collected, grid, marks_of, marks_on
from tests.sets import samples
from tests.sets.samples import (
    HERE,
    HOSTILE,
    ID,
    LABEL,
    MARKUP,
    QUIZ,
    PupilsPage,
    altered,
    opened,
    own,
)
from tests.widgets.looking import control, enter, everything, labels, pick, press, words

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("folder")]

HOMEWORK = replace(QUIZ, purpose="homework")
OWN_NUMBERS = QuestionSet(ID, "Own", "exit quiz", True, (Drill("expected frequency", 2, 3, 5),))


def markup(widget):
    """Hidden parts too, since every widget is sent to the browser."""
    own = widget.value if isinstance(getattr(widget, "value", None), str) else ""
    return own + "".join(map(markup, getattr(widget, "children", ())))


def send(room, made, *names):
    room.keep_list(*names)
    room.ask(GiveLesson(room.class_id, made.notebook, set_record(made)))


async def marks_for(made, *codes):
    """On the device where she made that set."""
    session = (device := Device()).teachers_session(MAKE)
    session.host.send(SaveWork(json.dumps({"version": 2, "making": {"sets": [set_record(made)]}})))
    page, _ = await collected(*codes, device=device)
    return await marks_on(page)


async def test_a_quiz_says_nothing_until_it_is_handed_in():
    page = await opened(Device(), QUIZ)
    before = words(page.view)
    page.write("1/4", "9/25")
    assert words(page.view) == before
    assert not re.search("9/36|6/20|puts each counter back|Right", markup(page.view))
    press(page.view, "Finish the quiz")
    assert "You have no answer to question 3." in words(page.view)
    press(page.view, "Not yet")
    await page.hand_in_the_quiz()
    assert "You got 1 of 3." in words(page.view)
    assert "That puts each counter back" in words(page.steps[1])
    assert "So the probability is 2/5." in words(page.steps[2])


async def test_an_unclear_answer_is_queried_while_it_can_still_change():
    page = await opened(Device(), QUIZ)
    page.write("骰" * 30)
    assert "too long to keep" in words(page.steps[0])
    page.write("9", "0.29", "2/5")
    assert "too long to keep" not in words(page.steps[0])
    assert "Type the probability as a fraction" in words(page.steps[0])
    assert "if it is rounded correctly" in words(page.steps[1])
    press(page.view, "Finish the quiz")
    assert "Your answer to question 1 is not clear." in words(page.view)
    press(page.view, "Not yet")
    page.write("9/36", "0.3")
    assert "Type the probability as a fraction" not in words(page.view)
    await page.hand_in_the_quiz()
    assert "You got 3 of 3." in words(page.view)


async def test_answers_can_change_until_then_and_never_after():
    page = await opened(device := Device(), QUIZ)
    page.write("1/2", "1/2")
    await page.saved()
    page = await opened(device, QUIZ)
    box = control(page.steps[1], "Your answer")
    assert box.value == "1/2"
    page.write("1/4")
    await page.hand_in_the_quiz()
    box.value = "3/10"  # as a key that was still on its way would
    for it in (page, await opened(device, QUIZ)):
        assert "You got 1 of 3." in words(it.view)
        assert "You gave: 1/2" in words(it.steps[1])
        assert "Your answer" not in [
            getattr(part, "description", "") for part in everything(it.view)
        ]


@pytest.mark.parametrize("order", [1, -1])
async def test_a_second_sitting_never_replaces_the_first(order):
    page = await opened(device := Device(), QUIZ)
    page.write("1/2")
    await page.saved()
    unfinished = dict(device.stored)
    await page.hand_in_the_quiz()
    codes = [hand_in(page, "A")]
    press(page.bar, "Start over")
    assert "Clear my answers" not in labels(page.bar)
    device.stored.update(unfinished)  # as an earlier code would put it
    page = await opened(device, QUIZ)
    page.write("1/4", "3/10", "2/5")
    await page.hand_in_the_quiz()
    codes.append(hand_in(page, "A"))
    marks = await marks_for(QUIZ, *codes[::order])
    assert grid(marks)["A"] == "0 0 ✗ ✗ ✗"
    control(marks, "Count").value = "last"
    await until(lambda: grid(marks)["A"] == "3 3 ✓ ✓ ✓", lambda: grid(marks))


async def test_the_reveal_finishes_a_quiz_for_those_who_have_begun(folder):
    room, pages = MemoryClass(folder), []
    send(room, QUIZ, "A", "B")
    for name in "AB":
        session = await room.session(room.new_pupil(room.pupils()[name].id), QUIZ.notebook)
        pages.append(PupilsPage(session, "", StatusBar))
        await reads(pages[-1].view, "3 Question")
    pages[0].write("1/4")
    await pages[0].saved()
    teacher = await marks_of(room)
    await reads(teacher, "not finished")
    press(teacher, "Reveal the answer")
    await reads(pages[0].view, "You got 1 of 3.")
    pages[1].write("1/4")
    await reads(pages[1].view, "the quiz is closed")
    await until(lambda: "not finished" not in words(teacher), lambda: words(teacher))
    assert grid(teacher)["A"] == "1 1 ✓ ✗ ✗"
    assert "no work" in grid(teacher)["B"]


async def test_a_quiz_lets_a_skipped_question_go_and_closes_when_a_key_is_shown(folder):
    send(room := MemoryClass(folder), QUIZ, "A")
    session = await room.session(room.new_pupil(room.pupils()["A"].id), QUIZ.notebook)
    await reads((page := PupilsPage(session, "", StatusBar)).view, "3 Question")
    page.write("1/4")
    await follow(teacher := await room.teacher(), 3)
    assert "Bring everyone to step 3" not in labels(teacher)
    press(teacher, "Skip step 3")
    await reads(page.view, "says to skip step 3")
    press(page.view, "Finish the quiz")
    assert "You have no answer to question 2." in words(page.view)
    press(teacher, "Reveal the answer")
    await reads(page.view, "You got 1 of 2.")


async def test_a_corrected_set_keeps_each_answer_with_its_question():
    page = await opened(device := Device(), QUIZ)
    page.write("1/4", "0.3", "1/2")
    await page.saved()
    first, second, third = QUIZ.items
    items = (altered(third, text="Quite other words?"), Passage("New"), first, second)
    page = await opened(device, replace(QUIZ, items=items))
    assert [control(it, "Your answer").value for it in page.steps[:3]] == ["1/2", "1/4", "0.3"]


async def test_two_questions_with_the_same_words_and_answer_stay_two():
    made = replace(QUIZ, items=with_ids([own(samples.BOTH_RED)] * 2))
    page = await opened(device := Device(), made)
    page.write("1/2", "3/10")
    await page.saved()
    page = await opened(device, made)
    assert [control(it, "Your answer").value for it in page.steps[:2]] == ["1/2", "3/10"]
    assert grid(await marks_for(made, hand_in(page, "A")))["A"] == "1 1 ✗ ✓"


async def test_homework_replies_at_once_and_opens_again_without_its_link():
    page = await opened(device := Device(), HOMEWORK)
    assert "does not happen" in enter(page.steps[0], "3/4")
    assert "Step by step" in enter(page.steps[0], "25%")
    await page.saved()
    await reads(
        PupilsPage(device.session(HOMEWORK.notebook), "#").view, "So the probability is 9/36."
    )
    assert grid(await marks_for(HOMEWORK, hand_in(page, "A")))["A"] == "0 1 ↻ · ·"


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("#", "does not hold its questions"),
        (served_link(QUIZ)[:-20], "cut short"),
        (served_link(replace(QUIZ, id="0" * 12)), "has been changed"),
    ],
    ids=["none", "cut", "another's"],
)
async def test_a_bad_link_says_why(address, cause):
    await reads(PupilsPage(Device().session(QUIZ.notebook), address).view, cause)


async def test_a_prediction_an_experiment_and_the_look_back():
    uses = (own(samples.IN_TWO_ROLLS, use) for use in ("prediction", "experiment"))
    page = await opened(Device(), made := QuestionSet(ID, items=(Passage(" "), *uses)))
    guess, trials, look_back = page.steps[:3]
    enter(guess, "1/2", "Your guess", "Lock it in")
    assert "WAHOO" in words(trials)  # The trials are of dice alone, so the board is shown too.
    await doing.try_it(trials, load(made).steps[1])
    assert "9 of 36" in words(look_back)
    assert not any("bk-passage" in it._dom_classes for it in everything(page.view))
    await page.saved()
    marks = await marks_for(made, hand_in(page, "A"))
    assert "2 of 3 steps" in words(marks)
    assert "impossible" not in words(marks)


async def test_a_teachers_words_stay_words_for_the_pupil_and_in_the_marks():
    page = await opened(Device(), HOSTILE)
    enter(page.steps[0], "2/3")
    press(page.steps[0], "Try it")
    enter(page.steps[0], "1/3")
    enter(page.steps[1], "1/3")
    enter(page.steps[2], "1/2", "Your guess", "Lock it in")
    await page.saved()
    marks = await marks_for(HOSTILE, hand_in(page, "A"))
    for it in (page.view, marks):
        assert MARKUP in words(it)
        assert LABEL in words(it)
        assert not re.search("<img src=x|<i>'", markup(it))


def right_answers(page):
    return [
        doing.text_of(it.answer) for it in load(OWN_NUMBERS, page.session.autosave.seed).steps[:3]
    ]


async def test_own_numbers_differ_by_pupil_stay_for_one_and_are_marked():
    devices, codes, asked = [Device("a"), Device("b")], [], []
    for device, reached in zip(devices, (3, 2), strict=True):
        device.stored[device.author, OWN_NUMBERS.notebook] = {"seed": reached}
        page = await opened(device, OWN_NUMBERS)
        asked.append(words(page.view))
        await page.saved()
        page = await opened(device, OWN_NUMBERS)
        assert words(page.view) == asked[-1]
        page.write(*right_answers(page)[:reached])
        await page.hand_in_the_quiz()
        codes.append(hand_in(page, device.author))
    assert asked[0] != asked[1]
    marks = grid(await marks_for(OWN_NUMBERS, *codes))
    assert (marks["a"], marks["b"]) == ("3 3 ✓ ✓ ✓", "2 2 ✓ ✓ ✗")


async def test_the_same_numbers_are_the_same_for_all():
    made = replace(OWN_NUMBERS, own_numbers=False)
    assert len({words((await opened(Device(it), made)).view) for it in "ab"}) == 1


async def test_a_class_is_marked_on_its_own_numbers_too(folder):
    room = MemoryClass(folder)
    send(room, OWN_NUMBERS, "A", "B")
    for name in "AB":
        session = await room.session(room.new_pupil(room.pupils()[name].id), OWN_NUMBERS.notebook)
        await reads((page := PupilsPage(session, "", StatusBar)).view, "3 Question")
        page.write(*right_answers(page))
        await page.hand_in_the_quiz()
    marks = grid(await marks_of(room))
    assert marks["A"] == marks["B"] == "3 3 ✓ ✓ ✓"


@pytest.fixture
def code():
    return (HERE / "code-v2.txt").read_text().strip()


async def test_the_second_formats_code_is_marked_by_her_set_or_if_she_says_so_by_its_own(code):
    assert code.startswith("boardkit2n")
    assert grid(await marks_for(QUIZ, code))["Seat 4"] == "2 2 ✓ ✗ ✓"
    page, _ = await collected(code)
    await reads(page, "not in your class book")
    pick(page, "Use their copy of “Friday”")
    assert grid(await marks_on(page))["Seat 4"] == "2 2 ✓ ✗ ✓"


async def test_a_code_whose_set_was_swapped_or_dropped_is_refused(code):
    _, [*work, made] = unsealed(code)
    easier = made | {"items": made["items"][:1]}
    for damaged, cause in (([easier], "is damaged"), ([], "is damaged"), ([7], "not a set from")):
        assert cause in (await collected(sealed(work + damaged, 2)))[1]


async def test_a_pupil_who_changes_the_question_gets_no_mark_for_it():
    first, *rest = HOMEWORK.items
    easier = altered(first, situation=samples.BOTH_RED)
    page = await opened(Device(), replace(HOMEWORK, items=(easier, *rest)))
    assert "Right" in enter(page.steps[0], "3/10")
    await page.saved()
    assert "✓" not in grid(await marks_for(HOMEWORK, hand_in(page, "A")))["A"]
