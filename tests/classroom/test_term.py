"""A term at a glance."""

import pytest

from boardkit.lessons.cards.problem import ProblemCard
from boardkit.lessons.practice.page import PracticePage
from boardkit.lessons.practice.topics import TOPICS
from boardkit.lessons.sets.reading import read_set
from boardkit.notebook_folder.own_pages import PRACTICE
from boardkit.session.session import entered
from boardkit.widgets.app.status_bar import StatusBar
from tests.classroom.quiz import (
    OTHER,
    pupil_who,
    shows,
    tables,
    tap,
    term_of,
    write,
)
from tests.in_memory import MemoryClass, reads, until
from tests.lessons.doing import text_of
from tests.sets.samples import PupilsPage
from tests.widgets.looking import control, enter, everything, labels, press

pytestmark = pytest.mark.anyio

ANA, BEN, CY = NAMES = ["Ana Silva", "Ben Okoro", "Cy Young"]
SINGLE, COMPLEMENTS = (TOPICS[it].title for it in ("single events", "complements"))
SLIP = "You counted {} outcomes, but they are not equally likely."
RIGHT, SLIPPED, WRONG = ["1/6"], ["1/2", "1/6"], ["1/3", "1/6"]


def question(prompt, outcomes):
    return f"Question({prompt!r}, 1 / 6, slips={{1 / 2: {SLIP.format(outcomes)!r}}})"


@pytest.fixture
async def room(folder):
    """Two lessons, of which Ben has missed the second, and Cy both."""
    first = [question(it, 2) for it in ("A six?", "A one?", "A two?")]
    write(folder, *first, title="Dice", lesson={"topic": "single events"})
    second = [question("No low number?", 4), question("No high number?", 5)]
    write(folder, *second, notebook=OTHER, title="Not", lesson={"topic": "complements"})
    (room := MemoryClass(folder)).keep_list(*NAMES)
    await pupil_who(room, ANA, SLIPPED, RIGHT, RIGHT)
    await pupil_who(room, BEN, RIGHT, SLIPPED)
    await pupil_who(room, ANA, SLIPPED, WRONG, notebook=OTHER)
    return room


async def practice_complements(room, name, *are_right):
    pupil = room.pupils()[name].id
    if not room.service.devices.of(pupil):
        room.new_pupil(pupil)
    with entered(await room.session(pupil, PRACTICE)):
        bar, page = StatusBar(), PracticePage()
    [it for it in everything(page) if getattr(it, "description", "") == "Easier"][1].click()
    for is_right in are_right:
        [card] = (it for it in everything(page) if isinstance(it, ProblemCard))
        for text in [*["999/1000"] * (not is_right), text_of(card.activity.answer)]:
            enter(page, text)
        press(page, "Next question" if is_right else "Another like it")
    await reads(bar, "✓ Saved")


async def test_the_grids_have_everyone_against_assignments_and_against_topics(room):
    await practice_complements(room, CY, True, False, True, True)
    assignments, topics = tables(teacher := await term_of(room))
    assert assignments == {
        "Pupil": ["All", "Dice", "Not"],
        ANA: ["40%", "67%", "0%"],
        BEN: ["33%", "33%", "no work"],
        CY: ["", "no work", "no work"],
        "Class": ["", "50%", "0%"],
    }
    assert topics == {
        "Pupil": [SINGLE, COMPLEMENTS],
        ANA: ["67%", "0%"],
        BEN: ["50%", ""],
        CY: ["", "75%"],
        "Class": ["60%", "50%"],
    }
    await tap(teacher, "Not")
    await shows(teacher, {ANA: "0 2 ↻ ↻"})
    assert room.service.open_class.lesson == ""  # She is only looking.


async def test_a_slip_in_several_questions_is_a_repeated_misconception(room):
    await tap(teacher := await term_of(room), ANA)
    await reads(teacher, f"{SLIP.format(2)} Dice, step 1 and Not, step 1")
    press(teacher, "← Back")
    await tap(teacher, BEN)
    await reads(teacher, "No typical slip has come up in more than one question")


async def test_one_tap_sets_practice_on_the_weakest_topics(room):
    await practice_complements(room, CY, False, False, True)
    teacher, label = (
        await term_of(room),
        f"Set practice on {COMPLEMENTS} and {SINGLE}, on their screens now",
    )
    [button] = (it for it in everything(teacher) if getattr(it, "description", "") == label)
    for _ in range(2):
        button.click()
    await reads(teacher, "It is on their screens")
    await until(lambda: room.service.open_class.lesson, lambda: "the lesson")
    [lesson] = {it.notebook for it in room.service.devices.all()}
    session = await room.session(room.pupils()[BEN].id, lesson)
    made = read_set(session.host.visit.sent)
    assert [it.topic for it in made.items] == ["complements", "single events"]

    await reads((page := PupilsPage(session, "", StatusBar)).view, made.title)
    enter(page.view, "999/1000")
    await reads(teacher, f"All Dice Not {made.title}")
    assert tables(teacher)[1][BEN] == ["50%", "0%"]
    assert [it for it, _ in control(teacher, "Lesson").options].count(f"Yours: {made.title}") == 1


async def test_a_class_with_no_work_is_offered_no_practice(folder):
    assert not any("Set practice" in it for it in labels(await term_of(MemoryClass(folder))))
