"""Putting work right: moving a sitting, joining two rows, and undoing either."""

from datetime import datetime, timedelta

import pytest

from boardkit.book.requests import FreeName, GiveLesson, JoinRows
from boardkit.lessons.sets.writing import set_record
from boardkit.widgets.app.status_bar import StatusBar
from tests.classroom.quiz import (
    QUIZ,
    SIX,
    WHO,
    classroom,
    grid,
    homework,
    marks_of,
    pupil_who,
    shows,
    tap,
)
from tests.homework.site import give
from tests.in_memory import reads, until
from tests.sets import samples
from tests.widgets.looking import control, labels, pick, press, words

pytestmark = pytest.mark.anyio

ANA, BEN = NAMES = ["Ana Silva", "Ben Okoro"]
NOTHING = "no work · ·"


def is_open(room, page):
    return bool(room.service.pages.on_kernel(page.session.host.kernel.id))


async def go_to(teacher, pupil):
    press(teacher, "Marks")
    await reads(teacher, "Tried it")
    await tap(teacher, pupil)
    await reads(teacher, "This row")


async def expect_marks(teacher, rows):
    press(teacher, "Marks")
    await shows(teacher, rows)


async def move(teacher, pupil, to):
    await go_to(teacher, pupil)
    await tap(teacher, "Move to another pupil")
    assert "Move it" not in labels(teacher)  # until she has said to whom
    control(teacher, "Who really did this?").label = to
    press(teacher, "Move it")
    await until(lambda: "Cancel" not in labels(teacher), lambda: words(teacher))


async def join(teacher, pupil, other):
    await go_to(teacher, pupil)
    await tap(teacher, "Join with another row")
    control(teacher, "Which other row is the same pupil?").label = other
    press(teacher, "Join them")
    await reads(teacher, "Separate them")


async def test_a_sitting_under_the_wrong_name_is_moved_and_its_tablet_asks_who_is_there(folder):
    room = classroom(folder, SIX, WHO, names=NAMES)
    wrong = await pupil_who(room, ANA, ["1/6"])
    await move(teacher := await marks_of(room), ANA, BEN)
    await expect_marks(teacher, {ANA: NOTHING, BEN: "1 1 ✓ ·"})
    assert (is_open(room, wrong), room.service.devices.all()) == (False, [])

    ana, ben = await pupil_who(room, ANA, ["1/2"]), await pupil_who(room, BEN, [], ["Red"])
    await expect_marks(teacher, {ANA: "0 0 ✗ ·", BEN: "2 2 ✓ ✓"})
    await go_to(teacher, BEN)
    await tap(teacher, f"Move back to {ANA}")
    await expect_marks(teacher, {ANA: "1 1 ✓ ·", BEN: "1 1 · ✓"})
    assert [is_open(room, it) for it in (ana, ben)] == [False, False]  # so they load again
    assert len(room.service.devices.all()) == 2


async def test_only_that_days_work_is_moved(folder):
    room = classroom(folder, SIX, WHO, names=NAMES)
    ana = await pupil_who(room, ANA, ["1/6"])
    room.ask(FreeName(room.class_id, ana.pupil.id))
    await pupil_who(room, ANA, [], ["Blue"])  # who is really Ben
    await go_to(teacher := await marks_of(room), ANA)
    pick(teacher, "Move to another pupil", 1)
    control(teacher, "Who really did this?").label = BEN
    press(teacher, "Move it")
    await expect_marks(teacher, {ANA: "1 1 ✓ ·", BEN: "0 0 · ✗"})
    assert [it.is_done for it in (await pupil_who(room, ANA)).tasks] == [True, False]


async def test_a_sitting_that_is_moved_to_a_pupil_at_work_destroys_none_of_theirs(folder):
    room = classroom(folder, SIX, WHO, names=NAMES)
    ben = await pupil_who(room, BEN, ["1/3"])
    await pupil_who(room, ANA, ["1/6"])
    await move(teacher := await marks_of(room), ANA, BEN)
    assert not is_open(room, ben)
    await pupil_who(room, BEN, [], ["Red"])  # on the same tablet
    await expect_marks(teacher, {ANA: NOTHING, BEN: "1 2 ↻ ✓"})
    await go_to(teacher, BEN)
    assert "try 1: 1/3" in words(teacher)


async def test_homework_that_comes_while_its_pupil_is_at_work_destroys_nothing(folder):
    room = classroom(folder, SIX, WHO, names=NAMES)
    await pupil_who(room, ANA, ["1/3"])
    code = homework("home", "ana silva", QUIZ, datetime.now() + timedelta(seconds=1), ["1/6"])
    await give(teacher := await room.teacher(), {"work.txt": code})
    await pupil_who(room, ANA, [], ["Red"])
    await expect_marks(teacher, {ANA: "2 2 ✓ ✓"})
    await go_to(teacher, ANA)
    assert "try 1: 1/3" in words(teacher)


async def test_a_sitting_can_be_given_a_row_of_its_own(folder):
    await pupil_who(room := classroom(folder, SIX, WHO), ANA, ["1/6"])
    await move(teacher := await marks_of(room), ANA, "Someone who has no row yet")
    [other] = room.pupils().keys() - {ANA}
    await expect_marks(teacher, {ANA: NOTHING, other: "1 1 ✓ ·"})


async def test_two_rows_are_joined_while_both_are_at_work_and_separated_again(folder):
    room = classroom(folder, SIX, WHO)
    stays, goes = await pupil_who(room, ANA, ["1/2"]), await pupil_who(room, "Anna", ["1/6"])
    await join(teacher := await marks_of(room), "Anna", ANA)
    await expect_marks(teacher, {ANA: "0 1 ↻ ·", "Tried it": "1 0"})
    assert "Anna" not in grid(teacher)
    assert [is_open(room, it) for it in (stays, goes)] == [False, False]
    assert [it.pupil for it in room.service.devices.all()] == [stays.pupil.id]
    assert [it.id for it in room.service.devices.names_on_offer()] == [stays.pupil.id]

    joined = await pupil_who(room, ANA, [], ["Red"])
    await expect_marks(teacher, {ANA: "1 2 ↻ ✓"})
    await go_to(teacher, ANA)
    await tap(teacher, "Separate them")
    await expect_marks(teacher, {"Anna": "1 1 ✓ ·", ANA: "1 1 ✗ ✓"})
    assert not is_open(room, joined)
    await go_to(teacher, ANA)
    assert ("try 1: 1/2" in words(teacher), "try 1: 1/6" in words(teacher)) == (True, False)


async def test_a_doubtful_name_is_put_to_her_once_and_the_listed_row_stays(folder):
    room = classroom(folder, SIX, WHO, names=NAMES)
    await give(teacher := await room.teacher(), {"1": homework("a", "Benny", QUIZ, 2, ["1/2"])})
    await reads(teacher, "Who is this?")
    assert "Benny" not in words(await room.teacher())  # on the projector
    await join(teacher, BEN, "Benny")
    await give(teacher, {"2": homework("b", "benny", QUIZ, 3, ["1/6"])})
    await expect_marks(teacher, {ANA: NOTHING, BEN: "1 1 ✓ ·"})
    assert ("Who is this?" in words(teacher), [*room.pupils()]) == (False, NAMES)


async def test_joining_rows_leaves_a_finished_quiz_as_it_was_handed_in(folder):
    room = classroom(folder, SIX, names=NAMES)
    room.ask(GiveLesson(room.class_id, samples.QUIZ.notebook, set_record(samples.QUIZ)))
    ana, ben = (room.pupils()[it].id for it in NAMES)

    async def sit(pupil, *answers):
        room.ask(FreeName(room.class_id, pupil))
        room.new_pupil(pupil)
        page = samples.PupilsPage(await room.session(pupil, samples.QUIZ.notebook), "", StatusBar)
        await reads(page.view, "Finish")
        if answers:
            page.write(*answers)
            await page.saved()
        return page

    await sit(ana, "1/4", "3/10", "1/997")
    await sit(ben, "1/997", "1/997")
    await (await sit(ana)).hand_in_the_quiz()
    room.ask(JoinRows(room.class_id, ben, ana))
    await shows(await marks_of(room), {ANA: "2 2 ✓ ✓ ✗"})
