"""From a sheet to the projector and the export."""

import pytest

from tests.classroom.quiz import tap, workbook
from tests.classroom.test_import_form import answer, open_question
from tests.in_memory import MemoryClass, reads, until
from tests.lessons.keys import LESSONS, address
from tests.widgets.looking import enter, labels, press, words

pytestmark = pytest.mark.anyio

SIXES = "Name\tRoll 1\tRoll 2\tRoll 3\tRoll 4\nTable A\t0\t1\t0\t3\nTable A\t2\t0\t0\t0"
ROLLS = "Name,Roll 1,Roll 2\nA,6,6\nB,1,2\n"


async def files_tab(folder, lesson):
    room = MemoryClass(folder)
    room.give(address(lesson))
    press(teacher := await room.teacher(), "Collect work")
    await reads(teacher, "Results from paper")
    return teacher


def paste(teacher, text):
    enter(teacher, text, "Or paste cells here", "Read the pasted cells")


async def test_a_worksheets_sixes_join_its_own_pool_and_outlast_a_mended_typo(folder):
    paste(teacher := await files_tab(folder, LESSONS[4]), SIXES)
    assert not any(label.startswith("Import") for label in labels(teacher))
    for reply in ("Worksheet", "Results, for the name in", "No", "Yes", "Yes", "Yes"):
        answer(teacher, reply)
    press(teacher, "Import 8 results")
    await reads(teacher, "Trials · 8 results in 2 rows")
    notebook = folder / address(LESSONS[4])
    notebook.write_text(notebook.read_text().replace("Is there a 6?", "Is there a six?"))
    teacher = await MemoryClass(folder).teacher()
    await reads(teacher, "2 pupils or groups, one dot each")
    assert "How often it happened, estimated: 37.5%" in words(teacher)

    loaded = "ForwardAdvance(die=bk.Die([1, 1, 1, 1, 1, 5]))"
    notebook.write_text(notebook.read_text().replace("ForwardAdvance()", loaded))
    await reads(await files_tab(folder, LESSONS[4]), "Old version, not pooled")


async def test_a_second_groups_equal_sheet_is_added_if_the_teacher_says_so_and_undone(folder):
    paste(teacher := await files_tab(folder, LESSONS[0]), sheet := "Roll 1,Roll 2\n6,6\n1,2")
    press(teacher, "Import 4 rolls", "Import 4 rolls")
    await reads(teacher, "4 rolls in 2 rows ·")
    for text, doubt in (
        (sheet, "same counts were imported before"),
        ("Rolls\n6 5 4", "already has"),
    ):
        paste(teacher, text)
        assert doubt in open_question(teacher).description
        assert not any(label.startswith("Import") for label in labels(teacher))
        answer(teacher, "Add it")
        press(teacher, *(label for label in labels(teacher) if label.startswith("Import")))
        await until(lambda: "Choose a file" in labels(teacher), lambda: "the import")
    await reads(teacher, "3 rolls in 1 row ·")
    teacher._view._importing._list.children[0].children[1].click()
    await reads(teacher, "Took out 4 rolls")
    press(teacher, "Projector")
    await reads(teacher, "7 rolls pooled")


async def test_the_excel_export_keeps_text_as_text(folder):
    paste(teacher := await files_tab(folder, LESSONS[0]), ROLLS.replace("A,", "=1+1,"))
    press(teacher, "Import 4 rolls")
    await reads(teacher, "Added")
    press(teacher, "Marks")
    await reads(teacher, "Tried it")
    row = (await workbook(teacher))["Answers"][2]
    cells = [(it.value, it.data_type) for it in (row[0], *row[6:8])]
    assert cells == [("=1+1", "s"), ("rolls of 6", "s"), (2, "n")]


async def test_a_correction_replaces_and_names_what_counts_again(folder):
    sheet = "Name,Roll 1,Roll 2\nA,6,{}\nB,1,2\nB,2,1"
    paste(teacher := await files_tab(folder, LESSONS[0]), sheet.format(6))
    press(teacher, "Import 6 rolls")
    await tap(teacher, "Set aside")
    await reads(teacher, "Restore")
    paste(teacher, sheet.format(5))
    answer(teacher, "Replace 1: Pasted cells (A, B, B)")
    press(teacher, "Import 6 rolls")
    await reads(teacher, "in place of Pasted cells. You had set aside A")
