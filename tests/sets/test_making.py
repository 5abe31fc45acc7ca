"""Making a set, and giving it out again."""

import re
from dataclasses import replace

import pytest

import boardkit as bk
from boardkit.book.requests import GiveLesson
from boardkit.lessons.forms.event_menus import first_event
from boardkit.lessons.sets.building import own_activity
from boardkit.lessons.sets.parts import USES, OwnTask, Situation
from boardkit.lessons.sets.reading import linked_set
from boardkit.lessons.sets.writing import served_link, set_record
from boardkit.notebook_folder.own_pages import MAKE
from boardkit.session.session import entered
from boardkit.teacher.making.page import MakePage
from tests.homework.site import Device
from tests.in_memory import MemoryClass, reads, until
from tests.sets.samples import BOTH_RED, CAPTURE, CHASE, QUIZ, SIX_OR_DOUBLE, altered, opened, own
from tests.widgets.looking import control, everything, labels, press, words

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("folder")]


def making(saved=None, arrival="first", fragment="/make"):
    session = Device().teachers_session(MAKE)
    session.host.visit.work["making"] = saved or {}
    with entered(session):
        page = MakePage()
    page._ui.browser.arrival, page._ui.browser.address = arrival, f"http://localhost/#{fragment}"
    return page


async def test_own_words_do_not_outlive_their_event():
    press(page := making(), "Add my own question")
    control(page, "Set-up").label = "Wahoo"
    await reads(page, "The probability that")
    control(page, "In your words").value = "Will Sam get out?"
    assert "still fit" not in words(page)
    control(page, "Within").value = 2
    await reads(page, "The probability that")
    for it in (page, making(page._drafts.record())):
        assert "Check that they still fit" in words(it)
        assert "Pupils are also told: Red makes 2 rolls" in words(it)
    press(page, "Add to the set", "Add to the set")
    assert [it.parts[0].text for it in page._drafts.open.items] == ["Will Sam get out?"]
    assert "Sam" not in control(page, "In your words").value
    assert "still fit" not in words(page)


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("text", ["", "Will Sam do it?", "House rules: Come in on a 6. Will Sam?"])
def test_pupils_are_told_each_changed_rule_once(use, text):
    rules = bk.Wahoo(enter_on=(6,), die=bk.Die([1, 1, 1, 1, 1, 3]))
    task = OwnTask(Situation(rules.start(), (CAPTURE,), rolls=2), use, text)
    prompt = own_activity(task).prompt.lower()
    for fact in ("come in on a 6", "8 equally likely sides", "nobody else moves"):
        assert prompt.count(fact) == 1


def test_and_whether_counters_go_back():
    assert "not put back" in own_activity(OwnTask(BOTH_RED, text="Two reds?")).prompt
    for text in ("Sam sits at the back of the room. Two reds?", "Replace x. Two reds?"):
        prompt = own_activity(OwnTask(BOTH_RED, text=text)).prompt
        assert prompt == f"{text} The counters are not put back."
    assert own_activity(OwnTask(BOTH_RED)).prompt.count("put back") == 1


def test_the_first_event_is_one_that_may_or_may_not_happen():
    assert first_event(Situation(CHASE, ())).clauses == (CAPTURE,)
    assert first_event(Situation(bk.Wahoo().start(), ())).clauses[0].feat == "bring a marble in"


async def test_set_it_survives_only_a_reload_and_says_that_a_link_can_be_out_of_date():
    press(page := making({"sets": [set_record(QUIZ)]}), "Set it")
    await reads(page, "Give them the link")
    assert "new link" not in words(page)
    await reads(reloaded := making(page._drafts.record()), "Give them the link")
    assert "Copy the link" in labels(reloaded)
    press(page := making(page._drafts.record(), "second"), "Set it")
    await reads(page, "give out this new link")


async def test_menus_list_the_lessons_by_number(folder):
    press(page := making(), "Add my own question")
    for menu in (control(await MemoryClass(folder).teacher(), "Lesson"), control(page, "Set-up")):
        numbers = [int(it[0]) for label, _ in menu.options if (it := re.search(r"\d+", label))]
        assert numbers == [*range(1, max(numbers) + 1)]


async def test_a_new_class_can_be_given_an_earlier_ones_set(folder):
    room = MemoryClass(folder)
    room.ask(GiveLesson(room.class_id, QUIZ.notebook, set_record(QUIZ)))
    room.start_class("Next year")
    control(await room.teacher(), "Lesson").label = "Yours: Friday"
    await until(lambda: room.service.open_class.lesson, lambda: "the choice")
    session = await room.session(room.new_pupil(), QUIZ.notebook)
    assert session.host.visit.sent == set_record(QUIZ)


def press_in_row(page, number, label):
    press([it for it in everything(page) if "bk-item" in it._dom_classes][number - 1], label)


def correct(page, **changes):
    press_in_row(page, 1, "Edit")
    for name, value in changes.items():
        control(page, name.replace("_", " ")).value = value
    press(page, "Save the changes")


def remove_and_put_back(page):
    press_in_row(page, 2, "Remove")
    press(page, "Put back what I removed")


CHANGES = {
    "reworded": (lambda it: correct(it, In_your_words="Will Sam be caught?"), "1/4 0.3 1/2"),
    "another question": (lambda it: correct(it, Within=3), " 0.3 1/2"),
    "moved": (lambda it: press_in_row(it, 1, "Down"), "0.3 1/4 1/2"),
    "removed": (lambda it: press_in_row(it, 2, "Remove"), "1/4 1/2"),
    "put back": (remove_and_put_back, "1/4 0.3 1/2"),
}


@pytest.mark.parametrize(("change", "kept"), CHANGES.values(), ids=CHANGES)
async def test_a_changed_set_keeps_its_page_and_every_other_answer(change, kept):
    pupil = await opened(device := Device(), QUIZ)
    pupil.write("1/4", "0.3", "1/2")
    await pupil.saved()
    change(page := making({"sets": [set_record(QUIZ)]}))
    made = linked_set(served_link(page._drafts.open))
    assert (made.notebook, made == QUIZ) == (QUIZ.notebook, change is remove_and_put_back)
    *questions, _finish, _end = (await opened(device, made)).steps
    assert " ".join(control(it, "Your answer").value for it in questions) == kept


async def test_a_mended_key_marks_a_finished_quiz_again():
    mistaken = own(replace(SIX_OR_DOUBLE, join="and"), text="A six or a double?", id="a")
    pupil = await opened(device := Device(), made := replace(QUIZ, items=(mistaken,)))
    pupil.write("16/36")
    await pupil.hand_in_the_quiz()
    assert "You got 0 of 1." in words(pupil.view)
    mended = replace(made, items=(altered(mistaken, situation=SIX_OR_DOUBLE),))
    assert "You got 1 of 1." in words((await opened(device, mended)).view)
