"""The import form, used through its widgets."""

import pytest

from boardkit.teacher.collecting.import_form import ImportForm
from boardkit.widgets.ui import UI
from tests.lessons.test_sheets import CLEAN, COUNTS, FACES, targets_of, workbook
from tests.widgets.looking import control, everything, labels, press, words


def open_question(page):
    [dropdown] = [it for it in everything(page) if "bk-import-asking" in it._dom_classes]
    assert dropdown.label == "Choose…"
    return dropdown


def answer(page, reply):
    dropdown = open_question(page)
    [dropdown.label] = [label for label, _ in dropdown.options if label.startswith(reply)]


@pytest.fixture
def form():
    def prepare(target, source, entries, interview):
        return lambda: form.imported.append((source, entries))

    form = ImportForm(ui := UI(), prepare)
    form.imported = []
    form.offer(targets_of(5))
    yield form
    assert not ui.alert.value
    ui.close()


def test_a_plain_sheet_needs_no_answer_but_can_be_read_another_way(form):
    form.open("7b.csv", CLEAN.encode())
    page = form.widget
    assert "Face 6 3" in words(page)
    assert "Import 6 rolls" in labels(page)
    press(page, "Change how it is read")
    control(page, "What is in column D ('Roll 3')?").label = "Something else: leave it out"
    assert form.imported == []
    press(page, "Import 4 rolls")
    assert form.imported == [("7b.csv", [("Table É", {6: 2}), ("Table B", {2: 1, 3: 1})])]


def test_doubt_must_be_answered_and_again_after_an_earlier_answer_changes(form):
    form.open("f", (FACES + "Combined,3,1,4,2,5,3").encode())
    answer(page := form.widget, "Rolls of")
    press(page, "Import")
    assert form.imported == []
    answer(page, "No, leave it out")
    assert "Import 18 rolls" in labels(page)
    control(page, "What are these?").index = 2
    control(page, "What are these?").index = 1
    assert "Row 4 ('Combined')" in open_question(page).description
    assert "18 rolls" not in words(page)


def test_sixes_alone_are_not_imported_as_a_die(form):
    form.open("f", b"Name,Sixes\nA,2\nB,1\n")
    for reply in ("Rolls of", "Counts"):
        answer(form.widget, reply)
    assert "does not say what the other rolls were" in words(form.widget)
    assert control(form.widget, "Import").disabled


def test_one_of_several_sheets_is_chosen(form):
    form.open("7.xlsx", workbook(A=COUNTS, B=CLEAN))
    answer(form.widget, "B")
    press(form.widget, "Import 6 rolls")
    assert form.imported[0][0] == "7.xlsx (B)"


def test_only_other_targets_disturb_the_work(form):
    form.open("f", CLEAN.encode())
    form.offer(list(targets_of(5)))
    assert "Import 6 rolls" in labels(form.widget)
    form.offer(targets_of(1))
    assert "Choose a file" in labels(form.widget)


def test_a_file_that_cannot_be_opened_ends_the_last_reading(form):
    form.open("f", CLEAN.encode())
    form.open("<i>.csv", b"")
    assert "Cannot import <i>.csv. It is empty." in words(form.widget)
    assert "Import 6 rolls" not in labels(form.widget)


def test_what_people_wrote_stays_text(form):
    form.open("<img>", b"<img>\nName,Roll,<img>\n<img>,6,<img>\n")
    assert "Import 1 roll" in labels(form.widget)
    assert not any("<img" in str(getattr(it, "value", "")) for it in everything(form.widget))
