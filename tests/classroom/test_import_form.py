"""The import form, used through its widgets."""

import ipywidgets as widgets
import pytest

from boardkit.teacher.import_form import ImportForm
from boardkit.widgets.ui import UI
from tests.lessons.test_sheets import CLEAN, COUNTS, targets_of, workbook


class Teacher:
    def __init__(self, lesson=5):
        self.imported, self.changes, self.ui = [], [], UI()
        self.form = ImportForm(self.ui, lambda *reading: self.imported.append(reading))
        self.form.on_change = lambda: self.changes.append(self.form.reading)
        self.form.offer(targets_of(lesson))

    def shown(self, widget):
        if "bk-hidden" not in widget._dom_classes:
            yield widget
            for child in getattr(widget, "children", ()):
                yield from self.shown(child)

    def control(self, label):
        everything = self.shown(self.form.widget)
        return next(it for it in everything if getattr(it, "description", "") == label)

    def press(self, label):
        self.control(label).click()

    def choose(self, label, option):
        self.control(label).label = option

    @property
    def text(self):
        assert not self.ui.alert.value
        everything = self.shown(self.form.widget)
        return " ".join(it.value for it in everything if isinstance(it, widgets.HTML))


@pytest.fixture
def teacher():
    teacher = Teacher()
    yield teacher
    teacher.ui.close()


def test_nothing_counts_until_it_is_confirmed(teacher):
    teacher.form.open("7b.csv", CLEAN.encode())
    assert "Face 6<b>3</b>" in teacher.text
    assert teacher.imported == []
    teacher.choose("Column D", "Ignore")
    teacher.press("Import 4 rolls")
    rows = [("Table É", {6: 2}), ("Table B", {2: 1, 3: 1})]
    assert teacher.imported == [(targets_of(5)[0], "7b.csv", rows)] == teacher.changes[-1:]
    teacher.form.close()
    assert teacher.changes[-1] is None


def test_doubt_must_be_answered(teacher):
    teacher.form.open("f", b"Name,1,2,3,4,5,6\nA,2,1,3,1,4,2\n")
    assert teacher.control("Import").disabled
    teacher.press("Import")
    teacher.press("Read as counts")
    assert not teacher.control("Import 13 rolls").disabled
    teacher.choose("Column B", "Count of 2s")
    assert "Columns B and C are each" in teacher.text
    assert (teacher.imported, teacher.form.reading) == ([], None)


def test_the_heading_row_can_be_corrected(teacher):
    teacher.form.open("f", b"A,1,2,3\nB,6,6,1\n")
    assert teacher.form.reading is None
    teacher.choose("Headings are in", "No row: there are none")
    teacher.control("Import 6 rolls")


def test_a_total_is_shown_as_left_out_and_can_be_put_back(teacher):
    teacher.form.open("f", (COUNTS + "\nTotal,3,1,4,2,5,3").encode())
    assert "Row 5 is left out" in teacher.text
    teacher.press("Put it back")
    teacher.control("Import 36 rolls")
    teacher.press("Leave it out")
    teacher.control("Import 18 rolls")


def test_pasted_sixes_become_yes_and_no(teacher):
    teacher.control("Or paste cells here").value = "Name\t1\t2\t3\nA\t0\t1\t2\n"
    teacher.press("Read the pasted cells")
    assert "there is a 0" in teacher.text
    teacher.press("Read as the worksheet's results")
    assert teacher.control("What are these?").label == "Worksheet: Is there a 6?"
    assert teacher.form.reading[1:] == ("Pasted cells", [("A", {False: 1, True: 2})])
    teacher.choose("“1” counts as", "No")
    assert teacher.form.reading[2] == [("A", {False: 2, True: 1})]


def test_one_of_several_sheets_is_chosen(teacher):
    teacher.form.open("7.xlsx", workbook(A=CLEAN, B=COUNTS))
    assert teacher.form.reading is None
    teacher.choose("Which sheet?", "B")
    assert teacher.form.reading[1] == "7.xlsx (B)"


def test_only_other_targets_disturb_the_work(teacher):
    teacher.form.open("f", CLEAN.encode())
    teacher.choose("Column D", "Ignore")
    teacher.form.offer(list(targets_of(5)))
    teacher.control("Import 4 rolls")
    teacher.form.offer(targets_of(1))
    assert teacher.form.reading is None
    teacher.control("Choose a file")


def test_a_file_that_cannot_be_opened_ends_the_last_reading(teacher):
    teacher.form.open("f", CLEAN.encode())
    teacher.form.open("<i>.csv", b"")
    assert "Cannot import &lt;i&gt;.csv. It is empty." in teacher.text
    assert teacher.form.reading is None


def test_what_people_wrote_stays_text(teacher):
    teacher.form.open("<img>", b"<img>\nName,Roll,<img>\n<img>,6,<img>\nB,<img>\n")
    assert teacher.form.reading
    assert "<img" not in teacher.text
