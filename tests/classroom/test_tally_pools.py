"""A lesson with several tallies, from the pupils' cards and from paper to the projector."""

import pytest

from boardkit.book.requests import AddImport
from boardkit.book.rows import Import, PaperRow
from tests import launch
from tests.classroom.quiz import answers
from tests.in_memory import MemoryClass, reads
from tests.widgets.looking import control, enter, everything, press, words

pytestmark = pytest.mark.anyio

MINE = "lessons/mine.ipynb"
CELLS = [
    "import boardkit as bk\nfrom boardkit.lessons import *\nlesson = Lesson()",
    "lesson.add(DiceTally('Toss coin A.', rolls=1, die=bk.Coin()))",
    "lesson.add(DiceTally('Toss coin B.', rolls=1, die=bk.Coin()))",
    "lesson.add(DiceTally('Spin.', rolls=1, die=bk.Spinner({'win': 1, 'lose': 3})))",
    "lesson.add(DiceTally('Roll.', rolls=1, die=bk.Die([1] * 12)))",
]
TYPED = [("tosses", "HHT"), ("tosses", "T"), ("spins", "win lose"), ("rolls", "11 12 12 6")]


@pytest.fixture
def room(folder):
    launch.write_notebook(folder / MINE, CELLS)
    room = MemoryClass(folder)
    room.give(MINE)
    return room


async def tally_everything(room):
    """Gives what a new pupil is told on fetching the class's results for each tally."""
    page, told = await room.lesson(room.new_pupil(), MINE), []
    with page.in_use():
        for card, (uses, text) in zip(page.cards, TYPED, strict=True):
            enter(card, text, f"Your {uses}", "Add")
            press(card, f"Get the class's {uses}")
            await reads(card, "The others have")
            told.append(words(card).split("The others have ")[1].split(" so far")[0])
            press(card, f"{uses[:4].title()} 100 more", "Continue")
    await page.saved()
    return told


def markup(page):
    return " ".join(str(getattr(it, "value", "")) for it in everything(page))


async def test_each_tally_is_fetched_and_pooled_apart_and_any_face_is_followed(room):
    await tally_everything(room)
    assert await tally_everything(room) == ["3 tosses", "1 toss", "2 spins", "4 rolls"]
    await reads(teacher := await room.teacher(), "6 tosses pooled")
    assert "Share of heads, estimated: 66.7%" in words(teacher)
    pool = control(teacher, "Pool")
    assert [it for it, _ in pool.options] == [
        "Real coin 1",
        "Real coin 2",
        "Real spinner",
        "Real d12",
    ]
    pool.value = "Real d12"
    await reads(teacher, "8 rolls pooled")
    control(teacher, "Follow").value = 12
    await reads(teacher, "Share of 12s, estimated: 50.0%")
    pool.value = "Real spinner"
    await reads(teacher, "4 spins pooled")
    assert "win: 2 and lose: 2." in markup(teacher)
    press(teacher, "Reveal the answer")
    await reads(teacher, "Exact: 25.0%")
    assert "lose: 2 (exact chance 75.0%)" in markup(teacher)


async def test_a_sheet_joins_its_own_tally_and_so_does_one_stored_with_no_task(room):
    old = Import(MINE, "old.csv", None, [PaperRow("Table 1", [(12, 5)])])
    room.ask(AddImport(room.class_id, old))
    press(teacher := await room.teacher(), "Collect work")
    await reads(teacher, "Real d12 · 5 rolls")
    enter(teacher, "Name,Lose,Win\nA,7,2", "Or paste cells here", "Read the pasted cells")
    press(teacher, "Import 9 spins")
    await reads(teacher, "Real spinner · 9 spins")
    await reads(teacher, "A count of")
    press(teacher, "Marks")
    await reads(teacher, "So far")
    assert ("count of lose", 7) in [(it["what"], it["value"]) for it in await answers(teacher)]
    assert await tally_everything(room) == ["0 tosses", "0 tosses", "9 spins", "5 rolls"]
