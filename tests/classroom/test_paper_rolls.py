"""Rolls from a spreadsheet, as teachers save it."""

import pytest

from boardkit import BoardkitError
from boardkit.teacher.paper_rolls import read_sheet

CLEAN = "Name,Roll 1,Roll 2,Roll 3\nTable É,6,6,1\nTable B,2,3,6\n"
WANTED = [("Table É", [1, 0, 0, 0, 0, 2]), ("Table B", [0, 1, 1, 0, 0, 1])]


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
def test_the_same_rolls_however_they_are_saved(data):
    sheet = read_sheet(data, "rolls.csv")
    assert (sheet.rows, sheet.faults) == (WANTED, [])


@pytest.mark.parametrize("text", ["6\n1\n6\n", "Roll\n6\n1\n6", "Trial,Result\n1,6\n2,1\n3,6\n"])
def test_one_column_is_one_entry(text):
    assert read_sheet(text.encode(), "f").rows == [("Paper", [1, 0, 0, 0, 0, 2])]


def test_bad_rows_are_named_and_left_out_whole():
    text = "Title\n\n" + CLEAN + "C,1,7,2\nD,1,x,2\nE,12,1,1\nF,3.5,1,1\nG,,,\n"
    sheet = read_sheet(text.encode(), "f")
    assert sheet.rows == WANTED
    assert [fault.split(" is ")[0] for fault in sheet.faults] == [
        "row 6, where '7'",
        "row 7, where 'x'",
        "row 8, where '12'",
        "row 9, where '3.5'",
        "row 10, where there",
    ]


@pytest.mark.parametrize(
    ("text", "rolls", "faults"),
    [
        ("Name,Roll\nA,x\nB,3\n", 1, 1),
        ("Table 1,Table 2\n1,6\n2,3\n3,5\n", 6, 0),
        ("Name,1,2,3,4,5,6\nA,2,0,3,1,4,2\nB,1,1,1,1,1,1\n,3,1,4,2,5,3\n", 18, 1),
    ],
)
def test_nothing_is_dropped_or_doubled_in_silence(text, rolls, faults):
    sheet = read_sheet(text.encode(), "f")
    assert (sum(sum(tally) for _, tally in sheet.rows), len(sheet.faults)) == (rolls, faults)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"PK\x03\x04 workbook", "Save As and choose CSV"),
        (b"1\n" * 300_000, "over 500 KB"),
        (b"1\n" * 60_000, "over 50,000 cells"),
        (b"Name,Roll 1,Roll 2\n", "no rolls"),
    ],
    ids=["empty", "workbook", "large", "long", "headings"],
)
def test_a_file_that_cannot_be_used_says_why(data, cause):
    with pytest.raises(BoardkitError, match=cause):
        read_sheet(data, "rolls.csv")
