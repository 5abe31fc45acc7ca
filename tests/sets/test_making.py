"""Making a set, and giving it out again."""

import re

import pytest

import boardkit as bk
from boardkit.lessons.sets.building import own_activity
from boardkit.lessons.sets.parts import USES, OwnTask, Situation
from boardkit.lessons.sets.writing import set_record
from boardkit.session.session import entered
from boardkit.teacher.making.page import MakePage
from boardkit.teacher.making.task_form import first_task
from tests.homework.site import Device
from tests.in_memory import MemoryClass, reads, until
from tests.sets.samples import BOTH_RED, CAPTURE, CHASE, QUIZ
from tests.widgets.looking import control, labels, press, words

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("folder")]


def making(saved=None, arrival="first"):
    device = Device()
    device.stored[device.author, "make.ipynb"] = {"making": saved or {}}
    with entered(device.session("make.ipynb")):
        page = MakePage()
    page._ui.browser.arrival, page._ui.browser.address = arrival, "http://localhost/#/make"
    return page


async def test_own_words_do_not_outlive_their_event():
    press(page := making(), "Add my own question")
    await reads(page, "The chance that")
    control(page, "In your words").value = "Will Sam get out?"
    assert "still fit" not in words(page)
    control(page, "Within").value = 2
    await reads(page, "The chance that")
    for it in (page, making(page._drafts.record())):
        assert "Check that they still fit" in words(it)
        assert "Pupils are also told: Red makes 2 rolls" in words(it)
    press(page, "Add as a question", "Add as a question")
    assert [it.text for it in page._drafts.open.items] == ["Will Sam get out?"]
    assert "Sam" not in control(page, "In your words").value
    assert "still fit" not in words(page)


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("text", ["", "Will Sam do it?", "You come in on a 6. Nobody else moves."])
def test_pupils_are_told_each_changed_rule_once(use, text):
    rules = bk.Wahoo(enter_on=(6,), die=bk.Die([1, 1, 1, 1, 1, 3]))
    task = OwnTask(Situation(rules.start(), (CAPTURE,), rolls=2), use, text)
    prompt = own_activity(task).prompt.lower()
    for fact in ("come in on a 6", "8 equally likely sides", "nobody else moves"):
        assert prompt.count(fact) == 1


def test_and_whether_counters_go_back():
    assert "not put back" in own_activity(OwnTask(BOTH_RED, text="Two reds?")).prompt
    text = "Two reds, without replacement?"
    assert own_activity(OwnTask(BOTH_RED, text=text)).prompt == text


def test_the_first_event_is_one_that_may_or_may_not_happen():
    assert first_task(CHASE).situation.clauses == (CAPTURE,)
    assert first_task(bk.Wahoo().start()).situation.clauses[0].feat == "bring a marble in"


async def test_set_it_survives_only_a_reload_and_says_when_the_link_is_out_of_date():
    press(page := making({"sets": [set_record(QUIZ)]}), "Set it")
    assert "Copy the link" in labels(making(page._drafts.record()))
    press(page := making(page._drafts.record(), "second"), "Set it")
    assert "changed" not in words(page)
    press(page, "← Back to the set")
    control(page, "Title").value = "Monday"
    press(page, "Set it")
    assert "the earlier link still shows it as it was" in words(page)


async def test_menus_list_the_lessons_by_number(folder):
    press(page := making(), "Add my own question")
    for menu in (control(await MemoryClass(folder).teacher(), "Lesson"), control(page, "Set-up")):
        numbers = [int(it[0]) for label, _ in menu.options if (it := re.search(r"\d+", label))]
        assert numbers == [*range(1, max(numbers) + 1)]


async def test_a_new_class_can_be_given_an_earlier_ones_set(folder):
    room = MemoryClass(folder)
    room.service._send_set(QUIZ.notebook, set_record(QUIZ))
    room.roster.start_class("Next year")
    control(await room.teacher(), "Lesson").label = "Yours: Friday"
    await until(lambda: room.roster.open_class().lesson, lambda: "the choice")
    session = await room.session(room.new_pupil(), QUIZ.notebook)
    assert session.host.visit.sent == set_record(QUIZ)
