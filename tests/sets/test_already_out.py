"""Changing a set that pupils already have, or the words of a lesson's step."""

from dataclasses import replace

import pytest

from boardkit.book import requests
from boardkit.book.assignments import assignment_of
from boardkit.book.classes import open_id
from boardkit.lessons.hand_in.reading import read_code
from boardkit.lessons.loading import load
from boardkit.lessons.printing.sheets import ab_sheets
from boardkit.lessons.records import PredictionRecord
from boardkit.lessons.sets.borrowing import Original
from boardkit.lessons.sets.parts import LessonStep, OwnQuestion, OwnTask
from boardkit.lessons.sets.writing import set_record
from boardkit.notebook_folder.own_pages import MAKE
from boardkit.session.session import entered
from boardkit.teacher.making.already_out import AS_NEW, FOR_THEM_TOO
from boardkit.teacher.making.page import MakePage
from boardkit.teacher.making.summaries import Summaries
from tests.homework.site import Device, hand_in
from tests.in_memory import reads, until
from tests.sets.samples import BOTH_RED, QUIZ, opened
from tests.sets.test_copies import copy_of, only
from tests.sets.test_making import correct, making, press_in_row
from tests.widgets.looking import control, labels, press, words

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("folder")]

REMINDER = "only when you press Set it again"


async def after_a_hand_in(draft=QUIZ):
    """Her page, and a way to read the class's version. Ana has answered two of the three."""
    pupil = await opened(Device(), QUIZ)
    pupil.write("1/4", "0.3")
    await pupil.saved()
    code = read_code(hand_in(pupil, "Ana"))
    session = (device := Device()).teachers_session(MAKE)
    class_id = open_id(book := device.book_host.book)
    requests.GiveLesson(class_id, QUIZ.notebook, set_record(QUIZ)).apply(book)
    requests.AddHandIns(class_id, [code]).apply(book)
    session.host.visit.work["making"] = {"sets": [set_record(draft)]}
    with entered(session):
        page = MakePage()
    page._ui.browser.address = "http://localhost/#/make"
    return page, lambda: assignment_of(book, class_id, QUIZ.notebook).made


HARMLESS = {
    "reworded": lambda it: correct(it, In_your_words="Will Sam be caught?"),
    "moved": lambda it: press_in_row(it, 1, "Down"),
    "nobody had answered it": lambda it: press_in_row(it, 3, "Remove"),
}
HARMFUL = {
    "removed": lambda it: press_in_row(it, 2, "Remove"),
    "another question": lambda it: correct(it, Within=3),
}


@pytest.mark.parametrize("change", HARMLESS.values(), ids=HARMLESS)
async def test_a_change_that_takes_no_answer_away_reaches_the_class(change):
    page, theirs = await after_a_hand_in()
    change(page)
    press(page, "Set it")
    await reads(page, "Your changes have reached Class 1")
    assert theirs() == set_record(page._drafts.open) != set_record(QUIZ)


@pytest.mark.parametrize("way", [AS_NEW, FOR_THEM_TOO])
@pytest.mark.parametrize("change", HARMFUL.values(), ids=HARMFUL)
async def test_one_that_would_is_asked_about_first(change, way):
    page, theirs = await after_a_hand_in()
    change(page)
    changed = page._drafts.open
    press(page, "Set it")
    await reads(page, "Pupils in Class 1 have answered")
    assert {*labels(page)} == {"← Back to the set", AS_NEW, FOR_THEM_TOO}
    assert theirs() == set_record(QUIZ)
    press(page, way)
    if way == FOR_THEM_TOO:
        await reads(page, "Your changes have reached Class 1")
        assert theirs() == set_record(changed)
    else:
        await reads(page, "Give them the link")
        old, new = page._drafts.sets
        assert (old, theirs(), new.items) == (QUIZ, set_record(QUIZ), changed.items)
        assert new is page._drafts.open
        assert new.id != old.id
        assert new.title != old.title


async def test_a_class_never_has_its_quiz_turned_into_a_lesson():
    page, theirs = await after_a_hand_in(replace(QUIZ, purpose="lesson"))
    press(page, "Set it")
    await reads(page, "This needs to be a new set")
    assert FOR_THEM_TOO not in labels(page)
    assert theirs() == set_record(QUIZ)


async def test_nor_does_a_pupil_whose_work_has_not_come_back():
    press(page := making({"sets": [set_record(QUIZ)], "given": [QUIZ.id]}), "Homework", "Lesson")
    old, new = page._drafts.sets
    assert (old, new.purpose, new.items) == (QUIZ, "lesson", QUIZ.items)
    assert new.id != old.id
    assert "This is now a new set" in words(page)
    assert REMINDER not in words(page)


async def test_a_set_that_is_out_says_how_a_change_reaches_pupils():
    page, _ = await after_a_hand_in()
    assert REMINDER not in words(page)
    press(page, "Set it")
    await reads(page, "Give them the link")
    press(page, "← Back to the set")
    correct(page, In_your_words="Will Sam be caught?")
    assert REMINDER in words(page)


@pytest.mark.parametrize(
    ("address", "limit"),
    [
        ("http://127.0.0.1:9210/", "only on this computer"),
        ("http://LocalHost/maths/", "only on this computer"),
        ("http://[::1]:8000/", "only on this computer"),
        ("file:///E:/boardkit.html", "only where this file is"),
        ("https://localhost.example/", ""),
    ],
)
async def test_a_link_that_would_not_open_at_home_says_so(address, limit):
    page, _ = await after_a_hand_in()
    page._ui.browser.address = f"{address}#/make"
    press(page, "Set it")
    await reads(page, "Give them the link")
    assert ("This link opens" in words(page)) == bool(limit)
    if limit:
        assert limit in words(page)
        control(page, "Your site's address").value = "school.example/maths"
        await until(lambda: limit not in words(page), lambda: "the warning to go")
        control(page, "Your site's address").value = address
        await reads(page, limit)


@pytest.mark.parametrize(
    ("old", "new", "warns"),
    [("90", "120", True), ("two", "three", True), ("two", "2", False), ("You", "We", False)],
)
def test_she_is_told_that_other_numbers_leave_the_answer_as_it_was(old, new, warns):
    steps = Original("two-dice").run.parts
    [step] = (it for it in steps if "dice 90 times" in getattr(it, "prompt", ""))
    row = Summaries().html(LessonStep("two-dice", step.id, step.prompt.replace(old, new)))
    assert ("marked right is still this: <b>15" in row) is warns


def test_a_prediction_promises_only_a_look_back_that_is_there():
    def reply(made):
        guess = next(it for it in load(made).steps if it.record_type is PredictionRecord)
        return guess.id, repr(guess.assess(PredictionRecord(id="", guess="7", confirmed=True)))

    step, whole = reply(copy_of())
    assert "come back to it" in whole
    assert "come back to it" not in reply(only(step))[1]


def test_on_paper_a_question_is_headed_by_its_number_and_has_its_picture_once():
    parts = (OwnTask(BOTH_RED, id="a"), OwnTask(BOTH_RED, id="b"))
    one, two = (
        ab_sheets(replace(QUIZ, items=(QUIZ.items[0], OwnQuestion(it, "Sam has a bag."))))
        for it in (parts[:1], parts)
    )
    assert two.index("<b>Question 2</b>") < two.index("Sam has a bag.") < two.index("2(a)")
    assert two.count("<figure") == one.count("<figure") > 1
