"""Results from a spreadsheet, as teachers save it."""

import io
import json
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

import pytest
from openpyxl import Workbook

from boardkit import BoardkitError
from boardkit.lessons import read_rolls
from boardkit.lessons.running import tasks_of
from boardkit.lessons.sheets.cells import read_tabs
from boardkit.lessons.sheets.counting import count_sheet
from boardkit.lessons.sheets.guessing import guess_sheet
from boardkit.lessons.sheets.targets import dice_target, targets_in
from boardkit.server.notebooks import bundled_notebooks
from boardkit.storage.lessons import read_lesson

CLEAN = "Name,Roll 1,Roll 2,Roll 3\nTable É,6,6,1\nTable B,2,3,6\n"
WANTED = [("Table É", [1, 0, 0, 0, 0, 2]), ("Table B", [0, 1, 1, 0, 0, 1])]
COUNTS = "Name,1,2,3,4,5,6\nA,2,0,3,1,4,2\nB,1,1,1,1,1,1\n"
CASES = json.loads(Path(__file__).with_name("paper-rolls.json").read_text(encoding="utf-8"))


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        path = tmp_path / "rolls.csv"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return [(name, list(counts.values())) for name, counts in read_rolls(path, **options)]

    return read


@cache
def targets_of(lesson):
    (path,) = (bundled_notebooks() / "lessons").glob(f"{lesson:02}-*.ipynb")
    return targets_in(tasks_of(read_lesson(path)))


def count(text, target=None):
    return count_sheet(guess_sheet(read_tabs(text.encode())[""], target or dice_target()))


def workbook(**tabs):
    book, file = Workbook(), io.BytesIO()
    for name, text in tabs.items():
        tab = book.create_sheet(name)
        for line in text.splitlines():
            tab.append([float(it) if it.isdigit() else it for it in line.split(",")])
    book.save(file)
    return file.getvalue()


def zipped(name, text):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        *(
            text.encode()
            for text in (
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace(",", ";"),
                CLEAN.replace(",", "\t"),
                CLEAN.replace(",", " , ").replace("Name", "NAME").replace("Roll", "ROLL"),
                CLEAN.replace("\n", ",,\n,,,\n\n"),
                CLEAN.replace("6,6", '"6",6.0'),
                "sep=;\n" + CLEAN.replace(",", ";"),
                "Dice rolls, Year 8\n\n" + CLEAN,
                "Dice rolls, Year 8;;;\n" + CLEAN.replace(",", ";"),
                CLEAN.replace("\n", ",checked\n"),
                "Rolls\n" + CLEAN + "Grand Total,8,9,7\n",
                CLEAN.partition("\n")[2],
                "".join(f",{line}\n" for line in CLEAN.splitlines()),
                "Group,1,2,3\nTable É,6,6,1\nTable B,2,3,6\n",
                "Team,Rolls\nTable É,6 6 1\nTable B,two three six\n",
                "pupil,roll\nTable É,6\nTable B,2\ntable é,6\nTable É,1\nTable B,3\nTable B,6\n",
                "Roll,Table É,Table B\n1,6,2\n2,6,3\n3,1,6\n",
                "Table É,Table B\n6,2\n6,3\n1,6\n",
                "Face,1,2,3,4,5,6,Total\nTable É,1,0,,0,0,2,3\nTable B,0,1,1,0,0,1,3\n",
                "Name,Face,Count\nTable É,6,2\nTable É,1,1\n"
                "Table B,2,1\nTable B,3,1\nTable B,6,1\n",
            )
        ),
    ],
)
def test_the_same_rolls_however_they_are_saved(read, data):
    assert read(data) == WANTED


def test_a_workbook_reads_as_its_one_filled_sheet(read):
    assert read(workbook(Rolls=CLEAN)) == WANTED


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_headings_that_people_write(read, case):
    tallies = [tally for _, tally in read(case["csv"])]
    assert [sum(it) for it in zip(*tallies, strict=True)] == case["counts"]


@pytest.mark.parametrize("text", ["6\n1\n6\n", "Roll\n6\n1\n6", "Trial,Result\n1,6\n2,1\n3,6\n"])
def test_one_column_is_one_entry(read, text):
    assert read(text) == [("Paper", [1, 0, 0, 0, 0, 2])]


def test_faces_down_the_side_and_a_column_of_counts_for_each_group(read):
    text = "Face,A,B\n1,2,1\n2,1,1\n3,3,2\n4,1,2\n5,2,3\n6,1,1\nTotal,10,10\n"
    assert read(text) == [("A", [2, 1, 3, 1, 2, 1]), ("B", [1, 1, 2, 2, 3, 1])]


def test_a_die_with_more_faces(read):
    assert read("Name,Roll 1,Roll 2\nA,12,1\n", faces=12) == [("A", [1, *[0] * 10, 1])]


def test_bad_rows_are_named_and_left_out_whole():
    found = count("Title\n\n" + CLEAN + "C,1,7,2\nD,1,x,2\nE,12,1,1\nF,3.5,1,1\nG,,,\n")
    assert [name for name, _ in found.entries] == ["Table É", "Table B"]
    faults = {row: it.why.split(" is ")[0] for row, it in found.notes.items() if it.is_fault}
    assert faults == {6: "'7'", 7: "'x'", 8: "'12'", 9: "'3.5'", 10: "there"}


@pytest.mark.parametrize(
    ("text", "rolls", "left_out"),
    [
        ("Name,Roll\nA,x\nB,3\n", 1, 1),
        ("Table 1,Table 2\n1,6\n2,3\n3,5\n", 6, 0),
        (COUNTS + ",3,1,4,2,5,3\n", 18, 1),
        (COUNTS + "Total,3,1,4,2,5,3\nMean,1.5,0.5,2,1,2.5,1.5\n", 18, 2),
        (CLEAN + CLEAN, 12, 1),
        ("Name,Rolls\nA,6;6;1\nB,2;3;6\n", 6, 0),
        ("Reds,6,1\nBlue dice,2,2\n", 4, 0),
    ],
)
def test_nothing_is_dropped_or_doubled_in_silence(text, rolls, left_out):
    found = count(text)
    assert (found.totals.total(), len(found.notes), found.is_settled) == (rolls, left_out, True)


def test_rows_of_one_name_stay_apart_and_mean_can_be_a_name(read):
    found = read(CLEAN + "Table B,1,1,1\nMean,5,5,5\n")
    assert [name for name, _ in found] == ["Table É", "Table B", "Table B", "Mean"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,1,2,3,4,5,6\nA,2,1,3,1,4,2\nB,6,5,1,1,2,6\n", "Columns B to G: these.*Head counts"),
        ("A,2,1,3,1,4,1\nB,1,3,2,2,1,3\n", "could be counts"),
        ("Name,Roll 1,Roll 2\nA,0,1\nB,2,1\n", "Columns B and C: there is a 0"),
        ("Name,0,1,2,3\nA,6,5,2,1\n", "not of each of the die's faces"),
        ("Name,Age,Roll\nA,5,1\n", r"Column B \('Age'\)"),
        ("Name,Number of sixes\nA,2\nB,1\n", "Column B"),
        ("Red die,Blue die\n1,6\n2,6\n3,1\n", "Column A"),
        ("Name,Roll 1,Roll 2,Best roll\nA,1,5,5\n", "Column D"),
        ("Initials,,2,3,4,5,6\nA,2,1,3,1,4,1\n", "Columns C to G"),
        ("A,1,2,3,4\nB,6,6,1,1\n", "could be headings"),
        ("A,1,2,3\nB,6,6,1\n", "could be headings"),
        ("1,6\n2,3\n3,3\n4,1\n", "Column A: this may only number"),
        (COUNTS + "Total,3,1,4,2,5,4\n", "Row 4: it is called 'Total'.*Rename"),
        (COUNTS + "Summe,3,1,4,2,5,3\n", "Row 4: its counts are the total"),
        (CLEAN + "C,1,7,2\n", "Row 4: '7' is not a roll from 1 to 6. Correct"),
    ],
)
def test_doubt_is_named_and_not_guessed_at(read, text, cause):
    with pytest.raises(BoardkitError, match=cause):
        read(text)


UNUSABLE = {
    "empty": b"",
    "damaged": b"PK\x03\x04 workbook",
    "For .xls": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0",
    ".ods": zipped("content.xml", "<a/>"),
    "unpacks to over 5 MB": zipped("xl/workbook.xml", " " * 6_000_000),
    "sheets 'A' and 'B'": workbook(A=CLEAN, B=CLEAN),
    "over 500 KB": b"1\n" * 300_000,
    "over 50,000 cells": b"1\n" * 60_000,
    "over 200 columns": b"1," * 300,
    "over 300 names": b"A,6,1\n" * 301,
    "no rolls": b"Name,Roll 1,Roll 2\n",
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_a_file_that_cannot_be_used_says_why(read, cause):
    with pytest.raises(BoardkitError, match=cause):
        read(UNUSABLE[cause])


@pytest.mark.parametrize(
    ("lesson", "text", "totals"),
    [
        (1, "Name,Number of sixes\nA,0\nB,2\nC,12\nD,2\n", {0: 1, 2: 2, 12: 1}),
        (1, "Sixes,Frequency\n0,3\n1,5\n2,6\n", {0: 3, 1: 5, 2: 6}),
        (2, "Name,Ticks,Crosses\nA,7,13\nB,6,14\n", {True: 13, False: 27}),
        (4, "Name,1,2,3\nA,✓,x,YES\nB,no,✔️,\n", {True: 3, False: 2}),
        (4, "Name,Results\nA,✓✓✗\n", {True: 2, False: 1}),
        (5, "Name,Box 1,Box 2,Box 3\nA,0,1,3\nB,0,0,2\n", {True: 3, False: 3}),
        (5, "Name,0,1,2,3\nA,12,6,1,1\n", {True: 8, False: 12}),
        (9, "Name,Race 1,Race 2\nA,12,3\nB,3,25\n", {3: 2, 12: 1, 25: 1}),
    ],
)
def test_a_worksheet_gives_the_results_that_its_trials_give(lesson, text, totals):
    found = count(text, targets_of(lesson)[1])
    assert (found.totals, found.is_settled, found.notes) == (totals, True, {})
    assert set(map(type, found.totals)) == set(map(type, totals))


@pytest.mark.parametrize(
    ("lesson", "text"),
    [
        (3, "Pair,Race 1,Race 2\nA,Red,Yellow\n"),
        (4, "Name,Roll 1,Roll 2\nA,3,1\n"),
        (5, "Name,Box 1,Box 2\nA,0,4\n"),
        (8, "Name,Box 1,Box 2,Box 3\nA,✓,,✓\n"),
    ],
)
def test_what_counts_as_yes_is_asked_unless_it_is_plain(lesson, text):
    assert "count as Yes" in count(text, targets_of(lesson)[1]).doubts[0].what


def test_an_impossible_result_is_named():
    found = count("Name,Result\nA,13\nB,2\n", targets_of(1)[1])
    assert found.notes[2].why == "'13' is not a possible result"


def test_the_real_dice_come_before_each_choice():
    choices = [(bool(it.activity), it.choice) for it in targets_of(9)]
    assert choices == [(False, ""), *((True, f"{n} away") for n in (1, 3, 6, 8))]


def test_a_lesson_loads_no_spreadsheet_library():
    code = "import sys, boardkit.lessons\n"
    code += "assert not {'openpyxl', 'charset_normalizer'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
