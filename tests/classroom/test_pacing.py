"""Setting a live class's pace, following one step on the projector, and comments."""

import pytest

from boardkit.book.requests import OpenClass
from boardkit.notebook_folder.own_pages import GAMES
from boardkit.session.messages import AllowJoining, BringAll, EndLesson, Reveal, StopAt
from tests.classroom.quiz import (
    OTHER,
    QUIZ,
    SIX,
    WHO,
    answer,
    classroom,
    follow,
    marks_of,
    pupil_who,
    shows,
    tap,
    write,
)
from tests.homework.site import Device, hand_in
from tests.in_memory import MemoryClass, reads, until
from tests.lessons.marks import collected
from tests.widgets.looking import enter, everything, labels, press, words

pytestmark = pytest.mark.anyio

GUESS = "p := Prediction('Heads?', Fraction(1, 2))"
LOOK = "LookBack('Why?', p)"


def slot(page, number):
    return page.tasks[0].slots.slot_of(page.tasks[number - 1])


async def test_those_who_are_brought_on_are_excused_and_can_still_look_back(folder):
    room = classroom(folder, GUESS, SIX, LOOK, WHO)
    page, teacher = await pupil_who(room, "A"), await room.teacher()
    await follow(teacher, 3)
    press(teacher, "Bring everyone to step 3")
    await reads(slot(page, 3), "The answer: 1/2")
    await page.saved()
    assert "Lock it in" not in labels(slot(page, 1))
    late = await pupil_who(room, "B")
    assert not words(slot(late, 1))
    assert "You do not need to finish steps 1 to 2" in words(slot(late, 2))
    press(slot(late, 2), "Do them anyway")
    await reads(teacher, "Step 1 1 Step 2 Step 3 1")
    enter(slot(late, 1), "1/2", "Your guess", "Lock it in")
    assert late.tasks[0].slots.record_of(late.tasks[0]).late
    enter(slot(late, 2), "1/6")
    await reads(teacher, "Step 3 2 Step 4")
    press(teacher, "Marks")
    await shows(teacher, {"A": "0 of 1 0 of 1 \u2013 ·", "B": "1 1 ✓ ·"})
    assert "2. A six?" in words(teacher)
    assert "marked out of fewer" in words(teacher)
    assert "no column for steps 1 and 3." in words(teacher)
    await tap(teacher, "A")
    await reads(teacher, ": 0 steps done.")

    write(folder, SIX, WHO, notebook=OTHER)
    room.give(OTHER)
    assert "Check" in labels(slot(await pupil_who(room, "A", notebook=OTHER), 1))
    room.give(QUIZ)
    assert "Why?" in words(slot(await pupil_who(room, "A"), 3))
    assert "Lock it in" in labels(slot(await pupil_who(room, "C"), 1))


async def test_a_stop_outlasts_a_reload_but_not_the_class(folder):
    room = classroom(folder, SIX, WHO)
    room.ask(StopAt(1))
    await pupil_who(room, "A", ["1/6"])
    page = await pupil_who(room, "A")
    assert "Wait here" in words(slot(page, 2))
    assert not labels(slot(page, 2))
    await reads(teacher := await room.teacher(), "Step 1 Step 2 Waiting 1 Done 0")
    press(teacher, "They stop after step 1. Let them go on")
    await until(lambda: "Red" in labels(slot(page, 2)), lambda: "the question")
    room.ask(StopAt(1))
    room.start_class("Next")
    room.give(QUIZ)
    assert "Red" in labels(slot(await pupil_who(room, "B", ["1/6"]), 2))


async def test_the_pace_outlasts_a_restart(folder):
    room = classroom(folder, SIX, WHO, GUESS)
    room.ask(BringAll(2))
    room.ask(StopAt(2))
    await room.service.close()
    page = await pupil_who(MemoryClass(folder), "A", [], ["Red"])
    assert "You do not need to finish step 1" in words(slot(page, 1))
    assert "Wait here" in words(slot(page, 3))


async def test_an_optional_question_waits_at_a_stop_and_is_their_place_until_they_leave_it(folder):
    room = classroom(folder, SIX, "Question('Half?', Fraction(1, 2), optional=True)", WHO)
    room.ask(StopAt(1))
    page = await pupil_who(room, "A", ["1/6"])
    assert "Wait here" in words(slot(page, 2))
    room.ask(StopAt(0))
    await reads(teacher := await room.teacher(), "Step 2 1 Step 3 Waiting 0")
    press(slot(page, 3), "Red")
    await reads(teacher, "Done 1")


async def test_a_step_that_is_put_back_opens_and_counts_again(folder):
    room = classroom(folder, SIX, WHO, GUESS)
    page, teacher = await pupil_who(room, "A"), await room.teacher()
    await follow(teacher, 2)
    press(teacher, "Bring everyone to step 2")
    press(teacher, "Skip step 2")
    await reads(teacher, "Step 2 Step 3 1")
    await until(lambda: "Put step 2 back" in labels(teacher), lambda: "the skip")
    press(teacher, "Put step 2 back")
    await reads(teacher, "Step 2 1 Step 3")
    assert "Red" in labels(slot(page, 2))
    assert "teacher" not in words(slot(page, 2))
    await shows(await marks_of(room), {"A": "0 of 1 0 of 1 \u2013 ·"})


async def test_a_skip_holds_while_the_class_is_on_another_lesson(folder):
    room = classroom(folder, GUESS, LOOK)
    await follow(teacher := await room.teacher(), 1)
    await until(lambda: "Skip step 1" in labels(teacher), lambda: "the button")
    press(teacher, "Skip step 1")
    await until(lambda: "Put step 1 back" in labels(teacher), lambda: "the skip")
    write(folder, SIX, notebook=OTHER)
    room.give(OTHER)
    assert "Why?" in words(slot(await pupil_who(room, "A"), 2))


async def test_bringing_them_back_opens_the_step_for_all_even_on_another_device(folder):
    room = classroom(folder, SIX, WHO, GUESS)
    await pupil_who(room, "Quick", ["1/6"])
    page, teacher = await pupil_who(room, "Slow"), await marks_of(room)
    room.ask(BringAll(3))
    await shows(teacher, {"Slow": "0 of 0 0 of 0 \u2013 \u2013"})
    room.service.devices.give_up(room.service.devices.of(page.pupil.id))
    page = await pupil_who(room, "Slow")
    room.ask(BringAll(1))
    await shows(teacher, {"Slow": "0 0 · ·", "Quick": "1 1 ✓ ·"})
    assert "Check" in labels(slot(page, 1))
    press(teacher, "Projector")
    await reads(teacher, "Step 1 2 Step 2 Step 3 Waiting 0")


async def test_the_pacing_buttons_keep_their_places(folder):
    await follow(teacher := await classroom(folder, SIX, WHO).teacher(), 1)
    before = labels(teacher)
    press(teacher, stop := "Stop them after step 1")
    await until(lambda: stop not in labels(teacher), lambda: "the stop")
    assert labels(teacher) == ["Let them go on" if it == stop else it for it in before]


async def test_a_comment_on_a_step_that_was_passed_comes_with_the_work(folder):
    room = classroom(folder, SIX, WHO)
    page = await pupil_who(room, "A", ["1/2"])
    room.ask(BringAll(2))
    await reads(slot(page, 1), "You do not need to finish step 1")
    await tap(teacher := await marks_of(room), "A", "Comment")
    enter(teacher, "Count again.", "Your comment", "Send")
    await reads(slot(page, 1), "Count again.")
    assert "Six faces, not two." in words(slot(page, 1))
    assert "moved the class" not in words(slot(page, 1))


async def test_a_skipped_question_counts_against_nobody(folder):
    room = classroom(folder, SIX, WHO)
    page, teacher = await pupil_who(room, "A", ["1/2"]), await room.teacher()
    await follow(teacher, 1)
    press(teacher, "Skip step 1")
    await reads(slot(page, 1), "says to skip step 1")
    answer(page, [], ["Red"])
    await reads(teacher, "Done 1")
    press(teacher, "Marks")
    await shows(teacher, {"A": "1 1 ✗ ✓"})
    assert "First time of 1" in words(teacher)


async def test_a_skip_made_before_the_class_comes_is_there_for_them(folder):
    room = classroom(folder, SIX, WHO)
    await follow(teacher := await room.teacher(), 1)
    press(teacher, "Skip step 1")
    await until(lambda: "Put step 1 back" in labels(teacher), lambda: "the skip")
    room.give(QUIZ)
    await reads(slot(await pupil_who(room, "A"), 1), "says to skip step 1")


async def test_wanderers_are_named_only_when_she_asks_and_are_brought_back(folder):
    room = classroom(folder, SIX, names=["Ana Silva"])
    await room.session(pupil := room.new_pupil(room.pupils()["Ana Silva"].id), GAMES)
    teacher = await room.teacher()
    assert "Ana" not in words(teacher)
    press(teacher, "1 wandered off. Who?")
    assert "Ana" in words(teacher)
    room.ask(BringAll(1))
    assert room.service.devices.of(pupil).notebook == QUIZ
    await until(lambda: "Ana" not in words(teacher), lambda: "her to leave the games")


async def test_a_step_shows_first_answers_and_only_its_own_key(folder):
    room = classroom(folder, SIX, WHO)
    for name, text in zip("ABC", ("1/2", "0.5", "1/6"), strict=True):
        page = await pupil_who(room, name, [text])
    answer(page, [], ["Blue"])
    await follow(teacher := await room.teacher(), 1)
    await reads(teacher, "3 have answered")
    assert "1/6" not in words(teacher)
    press(teacher, "Show their answers")
    await reads(teacher, "1/2 2 1/6 1")
    assert "✓" not in words(teacher)
    press(teacher, "Reveal the answer")
    await reads(teacher, "1/6 1 ✓")
    assert not page.session.host.news.is_revealed
    await follow(teacher, 2)
    await reads(teacher, "1 has answered")
    press(teacher, "Show their answers")
    await reads(teacher, "Red 0 Blue 1")
    assert "✓" not in words(teacher)


@pytest.mark.parametrize("ending", ["sign out", "another class"])
async def test_a_reveal_ends_with_the_period_and_only_those_who_saw_it_are_late(folder, ending):
    room = classroom(folder, GUESS)
    page = await pupil_who(room, "Here")
    room.ask(Reveal(True))
    await reads(page.bar, "The answer: 1/2")
    await page.saved()
    await room.service.close()
    room = MemoryClass(folder)
    await reads((await pupil_who(room, "Here")).bar, "The answer: 1/2")  # A restart is no ending.
    if ending == "sign out":
        room.ask(EndLesson())
        room.ask(AllowJoining(True))
    else:
        first = room.class_id
        room.start_class("Next")
        room.ask(OpenClass(first))
    for name, is_late in {"Away": False, "Here": True}.items():
        page = await pupil_who(room, name)
        assert "The answer" not in words(page.bar)
        enter(slot(page, 1), "1/2", "Your guess", "Lock it in")
        assert page.tasks[0].slots.record_of(page.tasks[0]).late == is_late


async def test_a_key_on_the_projector_earns_no_mark_for_those_who_saw_it_first(folder):
    room = classroom(folder, WHO, SIX)
    tries = {"Right": [["Red"], ["1/6"]], "Wrong": [["Red"], ["1/2"]], "At it": [["Red"]]}
    pages = {name: await pupil_who(room, name, *own) for name, own in tries.items()}
    behind, wanderer = await pupil_who(room, "Behind"), await pupil_who(room, "Wanderer")
    await room.session(wanderer.pupil.id, GAMES)
    await follow(teacher := await room.teacher(), 2)
    press(teacher, "Reveal the answer")
    await reads(slot(pages["At it"], 2), "showed this one to the class. The answer: 1/6")
    assert "Check" not in labels(slot(pages["At it"], 2))
    assert not words(slot(behind, 2))
    late = await pupil_who(room, "Late", ["Red"])
    await reads(slot(late, 2), "showed this one")
    await shows(marks := await marks_of(room), {"Behind": "0 0 · S", "Late": "1 1 ✓ S"})
    await reads(projector := await room.teacher(), "First answers from 2 pupils")
    assert "Other answers" not in words(projector)

    await follow(projector, 1)
    await reads(teacher, "1. Who is")
    answer(pages["Wrong"], [], ["1/6"])
    await pupil_who(room, "Absent", ["Red"], ["1/6"])
    await pupil_who(room, "Wanderer", ["Red"])
    rows = {"Right": "2 2 ✓ ✓", "Wrong": "1 2 ✓ ↻", "Absent": "2 2 ✓ ✓", "Wanderer": "1 1 ✓ S"}
    await shows(marks, rows | {"At it": "1 1 ✓ S", "Tried it": "6 3"})
    assert "1 of 3 wrong at first" in words(marks)


async def test_a_key_does_not_count_against_one_who_was_moved_past_its_step(folder):
    room = classroom(folder, WHO, SIX, GUESS)
    await pupil_who(room, "Ahead", ["Red"], ["1/6"])
    page = await pupil_who(room, "Slow", ["Red"])
    await follow(teacher := await room.teacher(), 2)
    press(teacher, "Reveal the answer")
    await reads(slot(page, 2), "showed this one")
    await shows(marks := await marks_of(room), {"Slow": "1 1 ✓ S"})
    room.ask(BringAll(3))
    await shows(marks, {"Slow": "1 of 1 1 of 1 ✓ \u2013", "Ahead": "2 2 ✓ ✓"})


async def test_the_key_to_a_wrong_answer_or_a_grid_counts_as_shown(folder):
    doubles = "OutcomeGrid('Doubles.', bk.Draws(bk.Die(), bk.Die()), lambda it: len({*it}) < 2)"
    room = classroom(folder, SIX, doubles)
    first, page = await pupil_who(room, "A", ["1/2", "1/6"]), await pupil_who(room, "B")
    next(it for it in everything(slot(first, 2)) if hasattr(it, "painted")).painted = ["1 1"]
    press(teacher := await marks_of(room), "1/2 (1 pupil)")
    await reads(teacher, "What were they thinking?")
    assert not page.session.host.news.keys_shown
    press(teacher, "Reveal the answer")
    await reads(slot(page, 1), "showed this one")
    press(first.cards[1], "Check my painting")
    press(teacher, "Back to the marks")
    await shows(teacher, {"A": "0 1 ↻ ✗", "B": "0 0 S ·"})
    press(teacher, "Projector")
    await follow(teacher, 2)
    press(teacher, "Reveal the answer")
    await reads(slot(page, 2), "showed this one to the class. Here they all are")
    assert "Check my painting" not in labels(slot(page, 2))


async def test_with_their_own_numbers_a_step_shows_the_mistakes_that_they_share(folder):
    own = "Question(f'Twice {(m := n())}?', 2 * m, unit='rolls', slips={m: f'{m} only once.'})"
    room = classroom(folder, own)
    for name, tries in {"A": [2], "B": [1, 2], "C": [1], "D": [3, 1]}.items():
        page = await pupil_who(room, name)
        answer(page, [str(page.tasks[0].answer * it // 2) for it in tries])
        await page.saved()
    await follow(teacher := await room.teacher(), 1)
    press(teacher, "Show their answers")
    await reads(teacher, "Right 1 ✓ Typical mistake A 2 Other answers 1")
    assert "only once" not in words(teacher)
    press(teacher, "Reveal the answer")
    await reads(teacher, "only once")
    assert not page.session.host.news.keys_shown


async def test_a_sentence_is_shown_only_as_she_read_it(folder):
    page = await pupil_who(room := classroom(folder, GUESS, LOOK), "A")
    enter(slot(page, 1), "1/3", "Your guess", "Lock it in")
    enter(slot(page, 2), "Two <sides>.", "In your words", "Save")
    await follow(projector := await room.teacher(), 2)
    await reads(projector, "1 sentence written")
    assert "sides" not in words(projector)
    await tap(await marks_of(room), "Show the class")
    await reads(projector, "Two <sides>.")
    enter(slot(page, 2), "Something rude.", "In your words", "Save")
    await reads(projector, "choose which to show")
    assert "rude" not in words(projector)


async def test_a_comment_reaches_one_pupil_on_that_step_and_outlasts_a_reload(folder):
    room = classroom(folder, SIX)
    page, other = [await pupil_who(room, name, ["1/2"]) for name in "AB"]
    await tap(teacher := await marks_of(room), "A", "Comment")
    enter(teacher, "x" * 201, "Your comment", "Send")
    await reads(teacher, "over 200 characters")
    enter(teacher, "Count the <faces>.", "Your comment", "Send")
    await reads(slot(page, 1), "From your teacher: Count the <faces>.")
    await reads(teacher, "You wrote: Count the <faces>.")
    assert "Count the" in words(slot(await pupil_who(room, "A"), 1))
    assert "Count the" not in words(slot(other, 1))


async def test_homework_grids_are_laid_over_one_another_with_no_key(folder):
    write(
        folder, "OutcomeGrid('Doubles.', bk.Draws(bk.Die(), bk.Die()), lambda it: len({*it}) < 2)"
    )
    codes = []
    for name, painted in {"A": ["1 1", "1 2"], "B": ["1 1"]}.items():
        page = Device(name).lesson(QUIZ)
        next(it for it in everything(slot(page, 1)) if hasattr(it, "painted")).painted = painted
        codes.append(hand_in(page, name))
    teacher, _ = await collected(*codes)
    press(teacher, "Projector")
    await follow(teacher, 1)
    await reads(teacher, "1,1 2 1,2 1 1,3")
    assert "✓" not in words(teacher)
    press(teacher, "Reveal the answer")
    await reads(teacher, "1,1 2 ✓ 1,2 1 1,3")
    press(teacher, "Marks")
    await tap(teacher, "A")
    await reads(teacher, "1,1 ✓ 1,2 ✗ 1,3")
    assert "✓ 1 right · ✗ 1 wrong · ○ 5 missed" in words(teacher)
