"""A lesson as a class was given it: whose words it has, edits, and what counts."""

from dataclasses import replace

import pytest

from boardkit.book.requests import GiveLesson
from boardkit.lessons.sets.parts import QuestionSet, with_ids
from boardkit.lessons.sets.writing import served_link, set_record
from boardkit.widgets.app.status_bar import StatusBar
from tests.classroom.quiz import (
    QUIZ,
    SIX,
    WHO,
    classroom,
    downloaded,
    homework,
    marks_of,
    pupil_who,
    shows,
    tables,
    tap,
    term_of,
    write,
)
from tests.homework.site import Device, give, hand_in
from tests.in_memory import MemoryClass, reads
from tests.sets.samples import BOTH_RED, SIX_OR_DOUBLE, PupilsPage, altered, opened, own
from tests.widgets.looking import control, enter, words

pytestmark = pytest.mark.anyio

AGAIN = "Mark again with the new version"
HERS = QuestionSet("a" * 12, "Friday", items=with_ids([own(BOTH_RED, text="Two reds?")]))
REWORDED = replace(HERS, title="Rude", items=(altered(HERS.items[0], text="Rude words?"),))


async def follows_link(room, made, pupil=None):
    session = await room.session(pupil or room.new_pupil(), made.notebook)
    await reads((page := PupilsPage(session, served_link(made), StatusBar)).view, "?")
    return page


async def all_that_she_sees(room):
    teacher, seen = await room.teacher(), []
    seen += [label for label, _ in control(teacher, "Lesson").options]
    for page in (teacher, await term_of(room)):
        seen.append(words(page))
    return " ".join(seen)


async def test_a_pupils_reworded_link_to_her_set_shows_her_words(folder):
    (room := MemoryClass(folder)).ask(GiveLesson(room.class_id, HERS.notebook, set_record(HERS)))
    for page in [await follows_link(room, it) for it in (REWORDED, HERS)]:
        assert ("Two reds?" in words(page.view), "Rude" in words(page.view)) == (True, False)


async def test_the_first_to_open_a_set_decides_its_words_for_nobody_else(folder):
    joker = await follows_link(room := MemoryClass(folder), REWORDED)
    enter(joker.view, "3/10")
    await joker.saved()
    assert "Two reds?" in words((await follows_link(room, HERS)).view)
    assert "Rude" not in await all_that_she_sees(room)

    room.ask(GiveLesson(room.class_id, HERS.notebook, set_record(HERS)))
    name, pupil = next(iter(room.pupils().items()))
    assert "Rude" not in words((await follows_link(room, REWORDED, pupil.id)).view)
    await shows(teacher := await marks_of(room), {name: "1 1 ✓"})
    assert "Rude" not in words(teacher) + await all_that_she_sees(room)


async def test_a_reworded_copy_that_is_handed_in_is_marked_by_hers_and_goes_no_further(folder):
    (room := MemoryClass(folder)).ask(GiveLesson(room.class_id, HERS.notebook, set_record(HERS)))
    enter((page := await opened(Device(), REWORDED)).view, "3/10")
    await give(await room.teacher(), {"work.txt": hand_in(page, "Ana Silva")})
    await shows(teacher := await marks_of(room), {"Ana Silva": "1 1 ✓"})
    pupils = (room.pupils()["Ana Silva"].id, None)
    pages = [await follows_link(room, REWORDED, room.new_pupil(it)) for it in pupils]
    assert "Rude" not in words(teacher) + await all_that_she_sees(room)
    assert not any("Rude" in words(it.view) for it in pages)


async def test_a_corrected_set_reaches_those_at_work_and_keeps_their_other_answers(folder):
    first = replace(HERS, items=with_ids([*HERS.items, own(BOTH_RED, text="And again?")]))
    (room := MemoryClass(folder)).ask(GiveLesson(room.class_id, HERS.notebook, set_record(first)))
    enter((page := await follows_link(room, first)).view, "3/10")
    await page.saved()
    [(name, pupil)] = room.pupils().items()
    mended = altered(first.items[1], situation=SIX_OR_DOUBLE, text="Mended?")
    second = replace(first, items=(first.items[0], mended))
    room.ask(GiveLesson(room.class_id, HERS.notebook, set_record(second)))
    assert not room.service.pages.of(pupil.id)
    await reads((page := await follows_link(room, first, pupil.id)).view, "Mended?")
    enter(page.steps[1], "16/36")
    await shows(await marks_of(room), {name: "2 2 ✓ ✓"})


WRONG_KEY = "Question('A six?', Fraction(1, 2), id='six')"
MENDED_KEY = WRONG_KEY.replace("1, 2", "1, 6")


@pytest.mark.parametrize(
    "edited", [[MENDED_KEY, WHO], [WHO], ["1 / 0"], None], ids=["key", "cut", "broken", "deleted"]
)
async def test_past_marks_stand_when_the_notebook_is_edited(folder, edited):
    room = classroom(folder, WRONG_KEY, WHO)
    await pupil_who(room, "A", ["1/2"], ["Red"])
    await pupil_who(room, "B", ["1/6"])
    rows = {"A": "2 2 ✓ ✓", "B": "0 0 ✗ ·"}
    await shows(teacher := await marks_of(room), rows)
    before = await downloaded(teacher)

    write(folder, *edited) if edited else (folder / QUIZ).unlink()
    (room := MemoryClass(folder)).give(QUIZ)
    await shows(teacher := await marks_of(room), rows)
    assert await downloaded(teacher) == before
    assert tables(await term_of(room))[0]["A"] == ["100%", "100%"]


async def test_a_mended_key_marks_the_old_answers_again_when_she_says_so(folder):
    room = classroom(folder, WRONG_KEY, WHO)
    await pupil_who(room, "A", ["1/2"], ["Red"])
    await pupil_who(room, "B", ["1/6"])
    assert AGAIN not in words(await marks_of(room))
    write(folder, WHO, MENDED_KEY)
    await tap(teacher := await marks_of(room), AGAIN)
    await shows(teacher, {"A": "1 1 ✓ ✗", "B": "1 1 · ✓"})
    assert AGAIN not in words(teacher)


async def test_looking_at_old_work_after_an_edit_changes_no_mark(folder):
    room = classroom(folder, WRONG_KEY, WHO)
    await pupil_who(room, "A", ["1/2"])
    await shows(await marks_of(room), {"A": "1 1 ✓ ·"})
    write(folder, MENDED_KEY, WHO)
    page = await pupil_who(room, "A")
    page.session.autosave.touch()
    await page.saved()
    await shows(await marks_of(room), {"A": "1 1 ✓ ·"})


async def test_a_question_is_left_out_of_every_total_and_counted_again(folder):
    room = classroom(folder, SIX, WHO)
    await pupil_who(room, "A", ["1/2", "1/6"], ["Red"])
    await tap(teacher := await marks_of(room), "Leave it out of the totals")
    await shows(teacher, {"A": "1 1 ↻ ✓"})
    row = (await downloaded(teacher))["A"]
    assert (row[3], *row[5:]) == ("100", "1", "1", "1")
    assert tables(await term_of(MemoryClass(folder)))[0]["A"] == ["100%", "100%"]

    await tap(teacher, "Leave it out of the totals")  # and so there is nothing to count
    await shows(teacher, {"A": "0 0 ↻ ✓"})
    assert tables(await term_of(room))[0]["A"] == ["", ""]
    for rows in ({"A": "0 1 ↻ ✓"}, {"A": "1 2 ↻ ✓"}):
        await tap(teacher, "It is left out. Count it again")
        await shows(teacher, rows)


async def test_she_chooses_which_attempt_counts_and_an_empty_one_is_none(folder):
    room = classroom(folder, SIX, WHO, names=["Ana Silva"])
    tries = [(["1/2"],), (["1/6"], ["Red"]), (["1/6"], ["Blue"]), ()]
    codes = [homework(f"a{n}", "Ana Silva", QUIZ, n + 1, *it) for n, it in enumerate(tries)]
    await give(await room.teacher(), {"all.txt": " ".join(reversed(codes))})
    await reads(teacher := await marks_of(room), "3 attempts")
    assert control(teacher, "Count").value == "best"
    for counts, row in (("first", "0 0 ✗ ·"), ("best", "2 2 ✓ ✓"), ("last", "1 1 ✓ ✗")):
        control(teacher, "Count").value = counts
        await shows(teacher, {"Ana Silva": row})
    assert tables(await term_of(MemoryClass(folder)))[0]["Ana Silva"] == ["50%", "50%"]
    await tap(teacher, "Ana Silva")
    await reads(teacher, "Attempt 3, which counts")
