"""Results from a spreadsheet, as teachers save it."""

import io
import json
import subprocess
import sys
import zipfile
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from boardkit import Bag, BoardkitError, Coin, Die, Spinner
from boardkit.lessons import read_rolls
from boardkit.lessons.loading import load
from boardkit.lessons.sheets.cells import read_tabs
from boardkit.lessons.sheets.counting import count_sheet, plain_target
from boardkit.lessons.sheets.interview import Interview, Unanswered
from boardkit.lessons.sheets.sheet import Sheet
from boardkit.lessons.sheets.targets import dice_target, targets_in
from boardkit.notebook_folder.lessons import read_lesson
from boardkit.storage.xlsx import xlsx_bytes
from tests.lessons.keys import LESSONS

CLEAN = "Name,Roll 1,Roll 2,Roll 3\nTable É,6,6,1\nTable B,2,3,6\n"
WANTED = [("Table É", [1, 0, 0, 0, 0, 2]), ("Table B", [0, 1, 1, 0, 0, 1])]
COUNTS = "Name,1,2,3,4,5,6\nA,2,0,3,1,4,2\nB,1,1,1,1,1,1\n"
COIN, DIE = dice_target(Coin()), dice_target()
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
    path = LESSONS[lesson - 1].path
    return targets_in(load(read_lesson(path)).steps)


def count(data, target=DIE, *replies):
    """The totals, after each question in turn gets the option that starts with the next reply."""
    (rows,) = read_tabs(data.encode() if isinstance(data, str) else data).values()
    answers, replies = {}, list(replies)
    while True:
        try:
            entries = count_sheet(Sheet(rows, target), interview := Interview(answers))
        except Unanswered:
            if not replies:
                raise
            question, reply = list(interview.asked)[-1], replies.pop(0)
            [answers[question]] = [it for it in question.options if it.startswith(reply)]
        else:
            assert not replies, "It was read without asking."
            return sum((Counter(counts) for _, counts in entries), Counter())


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
                "Rolls\nClass,7\n" + CLEAN,
                "".join(f",{line}\n" for line in CLEAN.splitlines()),
                "Team,Rolls\nTable É,6 6 1\nTable B,two three six\n",
                "pupil,roll\nTable É,6\nTable B,2\ntable é,6\nTable É,1\nTable B,3\nTable B,6\n",
                "Table É's rolls,Table B's rolls\n6,2\n6,3\n1,6\n",
                "Face,1,2,3,4,5,6,Total\nTable É,1,0,,0,0,2,3\nTable B,0,1,1,0,0,1,3\n",
                "Name,Face,Count\nTable É,6,2\nTable É,1,1\nTable É,4,0\nTable É,5,0\n"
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


@pytest.mark.parametrize("text", ["Roll\n6\n1\n6", "Trial,Result\n1,6\n2,1\n3,6\n"])
def test_one_column_is_one_entry(read, text):
    assert read(text) == [("Paper", [1, 0, 0, 0, 0, 2])]


def test_a_column_for_each_group_gives_an_entry_for_each():
    (rows,) = read_tabs(b"Face,A,B\n1,2,1\n2,1,1\n3,3,2\n4,1,2\n5,2,3\n6,1,1\nTotal,10,10").values()
    answers = {}
    for reply in ("The roll that each row counts", *["Counts of how often it came up"] * 2):
        with pytest.raises(Unanswered):
            count_sheet(Sheet(rows, DIE), interview := Interview(answers))
        answers[list(interview.asked)[-1]] = reply
    found = count_sheet(Sheet(rows, DIE), Interview(answers))
    assert [(name, counts[3], counts[5]) for name, counts in found] == [("A", 3, 2), ("B", 2, 3)]


def test_a_die_with_more_faces(read):
    assert read("Name,Roll 1,Roll 2\nA,12,1\n", faces=12) == [("A", [1, *[0] * 10, 1])]


def test_bad_rows_are_named_and_left_out_whole_if_the_teacher_agrees():
    text = "Title\n\n" + CLEAN + "C,1,7,2\nD,1,x,2\nE,12,1,1\nF,3.5,1,1\nG,,,\n"
    with pytest.raises(Unanswered, match=r"6: '7'.*7: 'x'.*8: '12'.*9: '3.5'.*10: there is no"):
        count(text)
    assert count(text, DIE, "Count only").total() == 6
    with pytest.raises(BoardkitError, match="Correct or delete"):
        count(text, DIE, "I will correct")


def test_repeated_headings_are_no_rolls_and_rows_of_one_name_stay_apart(read):
    assert read(CLEAN + CLEAN) == WANTED * 2


ROLLS, BY_COLUMN = "Rolls, for the name in", "Rolls, for the name at"
FACES = "Name,1s,2s,3s,4s,5s,6s\nA,2,0,3,1,4,2\nB,1,1,1,1,1,1\n"
RUNNING = "Toss,H,T\n1,1,0\n2,1,1\n3,2,1\n4,3,1\n5,3,2\n6,4,2\n"
TWO_RUNS = "Name,H,T\nA,1,0\nB,0,1\nA,1,1\nB,0,2\nA,2,1\n"
CUMULATIVE = "Face,Count\n1,2\n2,5\n3,5\n4,9\n5,10\n6,12\n"
FORM = "Timestamp,Which row are you in?,{}\n3/2/2026 9:10,2,6\n3/2/2026 9:11,5,6\n"
BOTH = "Name,Toss 1,Toss 2,Toss 3,Heads,Tails\nA,H,H,T,2,1\n"
STACKED = "Name,Side,Count\nA,H,7\nA,T,5\nB,H,4\nB,T,8\nBoth,H,11\nBoth,T,13"
GROUPS = "Colour,A,B,Both\nheads,7,4,11\ntails,5,8,13\n"


@pytest.mark.parametrize(
    ("target", "text", "doubt", "replies", "size"),
    [
        (COIN, RUNNING, "columns B and C only ever rise", ["Yes"], 6),
        (COIN, RUNNING, "only ever rise", ["No"], 21),
        (COIN, TWO_RUNS, "only ever rise", ["Yes"], 5),
        (DIE, CUMULATIVE, r"column B \('Count'\) only ever rise", ["Yes"], 12),
        *(
            (DIE, f"{FACES}{name},3,1,4,2,5,3", "Row 4 .*is the sum", ["No"], 18)
            for name in ("Combined", "Total", "Summe", "Table 3", "")
        ),
        (DIE, FACES + "C,3,1,4,2,5,3", "is the sum", ["Yes"], 36),
        (DIE, FACES + "Total,3,1,4,2,5,4", "named like a total", ["No"], 18),
        (DIE, FACES + "Mean,1.5,0.5,2,1,2.5,1.5", "'1.5' is not a count", ["Count only"], 18),
        (COIN, RUNNING + ",14,7", "Row 8 is the sum", ["No", "Yes"], 6),
        (COIN, RUNNING + "7,,", "Row 8: there is no count", ["Count only", "Yes"], 6),
        (COIN, "Heads,7\nTails,5", "row of headings", ["There", "The toss", "Counts"], 12),
        (COIN, "Name,H,T\n7B,11,13\nA,7,5\nB,4,8", "Row 2 .* is the sum", ["No"], 24),
        (COIN, "Name,H,T\nA,7,5\nB,4,8\n7A,11,13\nC,6,6\nD,9,3\n7B,15,9", "Row 4", ["No"] * 2, 48),
        (DIE, "Name,Roll 1,Roll 2\nA,1,2\nB,3,1\nBoth,4,3", "is the sum", ["No"], 4),
        (COIN, "Name,H,T\nA,4,6\nB,7,3\n%,55,45", "a percentage", ["No"], 20),
        (COIN, "Name,H,T\nA,4,6\nB,4,6", "same as the one before", ["Yes"], 20),
        (COIN, "Side,Frequency (%)\nH,55\nT,45", "column A", ["The toss", "Counts"], 100),
        (COIN, STACKED, "for 'Both' is the sum", ["No"], 24),
        (DIE, COUNTS + "7B,1,2,3,4,5,6", "columns B to G", ["Counts", "No"], 18),
        (COIN, GROUPS, "column A", ["The toss", "Counts", "No"], 24),
        (DIE, FORM.format("Roll 1"), "Which row are you in", ["Something else"], 2),
        (DIE, FORM.format("What did you get?"), "Which row", ["Something else", ROLLS], 2),
        (DIE, "Name,1,2,3,4,5,6\nA,2,1,3,1,4,2\nB,6,5,1,1,2,6", "columns B to G", [ROLLS], 12),
        (DIE, "Name,1,2,3,4,5,6\nA,2,1,3,1,4,7\nB,6,5,1,1,2,6", "columns B to G", ["Counts"], 39),
        (DIE, "Name,1,2,3,4,5,6\nA,4,3,5,2,4,3\nB,6,5,1,1,2,6", "columns B to G", [ROLLS], 12),
        (DIE, "Name,Rolls\nA,5\nB,3", "column B", [ROLLS], 2),
        (DIE, "Name,Fives,Sixes\nA,2,0\nB,0,1", "columns B", ["Counts", "It never"], 3),
        (DIE, "Name,1s,2s,3s,4s,5s,6s\nA,,,,,,2", "no count for 1, 2", ["It never"], 2),
        (COIN, "Count,Side\n7,H\n,T", "no count for tails", ["It never"], 7),
        (DIE, "Face,Count\n6,14", "no count for 1, 2, 3, 4 or 5", ["It never"], 14),
        (DIE, "Ann,Bob,Cy\n1,6,2\n2,3,2", "columns A to C", [BY_COLUMN], 6),
        (DIE, "Age,A,B\n5,6,2", "columns A to C", ["They differ", "Some", ROLLS, ROLLS], 2),
        (DIE, "Name,Roll 1,Roll 2,Total\nA,1,2,4", "column D", ["Something else"], 2),
        (DIE, "Name,Roll 1\nA,1,2", "column C", [ROLLS], 2),
        (DIE, "A,1,2,3\nB,6,6,1", "row of headings", ["There are no", ROLLS], 6),
        (DIE, "6\n1\n6", "row of headings", ["There are no", ROLLS], 3),
        (COIN, "A,7,5", "row of headings", ["There", "Counts", "Counts", "heads", "tails"], 12),
        (COIN, BOTH, "columns B to D", ["Something else", "Counts"], 3),
        (COIN, 'Name,H,T\nA,7,5\nB,"1,000",980', "'1,000' is not a count", ["Count only"], 12),
    ],
)
def test_doubt_is_asked_about_and_the_answer_is_followed(target, text, doubt, replies, size):
    with pytest.raises(Unanswered, match=doubt):
        count(text, target)
    assert count(text, target, *replies).total() == size


@pytest.mark.parametrize(
    ("target", "text", "replies", "why"),
    [
        (DIE, "Name,Sixes\nA,2\nB,1", ["Counts"], "what the other rolls were.*choose “Rolls"),
        (DIE, "Name,Fives,Sixes\nA,2,0\nB,0,1", ["Counts", "It was not"], "false shares"),
        (COIN, BOTH, ["Tosses, for the name in", "Counts"], "both tosses and counts"),
        (COIN, "Name,H,T,Heads\nA,1,2,1", [], "count the same toss"),
        (COIN, "Side,Count\nH,7\nT,5\nH,11\nT,13", [], "'heads' is counted twice"),
    ],
)
def test_a_reading_that_would_give_false_shares_is_refused(target, text, replies, why):
    with pytest.raises(BoardkitError, match=why):
        count(text, target, *replies)


def test_in_code_a_doubt_is_an_error_with_its_cause_and_its_fix(read):
    with pytest.raises(BoardkitError, match=r"rolls.csv.*B \('Sixes'\).*'Roll 1'.*'Count of 1s'"):
        read("Name,Sixes\nA,2\nB,1\n")
    with pytest.raises(BoardkitError, match=r"Row 4 \('Combined'\) is the sum of others. Delete"):
        read(FACES + "Combined,3,1,4,2,5,3")


@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(0, 9)), min_size=2, max_size=6),
    st.sampled_from(["sum last", "sum first", "running"]),
)
def test_no_counts_are_doubled_in_silence(rows, kind):
    sums = [tuple(map(sum, zip(*rows[: n + 1], strict=True))) for n in range(len(rows))]
    rows = {"sum last": [*rows, sums[-1]], "sum first": [sums[-1], *rows], "running": sums}[kind]
    with pytest.raises(Unanswered):
        count("Name,H,T\n" + "\n".join(f"G{n},{h},{t}" for n, (h, t) in enumerate(rows)), COIN)


DEVICES = [Coin(), Die([1] * 30), Spinner({"red": 1, "light blue": 2}), Bag({"yes": 1, "no": 2})]
DEVICES += [Spinner({1: 1, 2: 1, 3: 2}), Spinner({-1: 1, 0: 1, 10: 1})]


@pytest.mark.parametrize("source", [1, 3, 5, 7, 13, *DEVICES], ids=str)
def test_a_filled_template_is_known_and_read_with_no_question(source):
    targets = targets_of(source) if isinstance(source, int) else [DIE, dice_target(source)]
    for target in targets:
        heads, results = target.template, list(target.results.values())
        if heads[1].startswith("Count"):
            blanks = ["" if target.activity else 0] * (len(results) - 2)
            rows = [["Table 1", 7, *blanks, 5, "one fell off"], [2, 4, *blanks, 8]]
            wanted = {results[0]: 11, results[-1]: 13}
        else:
            rows = [["Table 1", *[results[0]] * 20], [2, results[3], results[0]]]
            wanted = {results[0]: 21, results[3]: 1}
        data = xlsx_bytes({"Rolls": [heads, *rows]}, labels=1)
        assert plain_target(*read_tabs(data).values(), targets) is target
        assert count(data, target) == wanted


@pytest.mark.parametrize(
    ("lesson", "text", "place"),
    [
        (1, CLEAN, 0),
        (2, "Name,Ticks,Crosses\nA,7,13", 1),
        (3, "Name,Ticks,Crosses\nA,7,13", None),  # for which rule?
        (1, "Name,Result\nA,2\nB,3", None),  # a roll, or a number of sixes?
        (12, "Name,Box 1,Box 2\nA,2,6", None),  # the die, or the spinner?
        (13, "Name,Roll 1,Roll 2\nA,7,4", None),
    ],
)
def test_what_the_results_are_of_is_asked_unless_it_is_plain(lesson, text, place):
    targets = targets_of(lesson)
    wanted = None if place is None else targets[place]
    assert plain_target(read_tabs(text.encode())[""], targets) is wanted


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
    "over 300 names": b"Name,Roll 1,Roll 2\n" + b"A,6,1\n" * 301,
    "no rolls": b"Name,Roll 1,Roll 2\n",
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_a_file_that_cannot_be_used_says_why(read, cause):
    with pytest.raises(BoardkitError, match=cause):
        read(UNUSABLE[cause])


@pytest.mark.parametrize(
    ("lesson", "text", "replies", "totals"),
    [
        (1, "Name,Sixes\nA,0\nB,2\nC,12\nD,2", ["Results, for the name in"], {0: 1, 2: 2, 12: 1}),
        (1, "Result,Frequency\n0,3\n1,6\n2,5", ["It never"], {0: 3, 1: 6, 2: 5}),
        (2, "Name,Ticks,Crosses\nA,7,13\nB,6,14", [], {True: 13, False: 27}),
        (3, "Pair,Race 1,Race 2\nA,Red,Yellow", ["Yes", "No"], {True: 1, False: 1}),
        (4, "Name,1,2,3\nA,✓,x,YES\nB,no,✔️,", ["No"], {True: 3, False: 2}),
        (4, "Name,Results\nA,✓✓✗", [], {True: 2, False: 1}),
        (5, "Name,Box 1,Box 2\nA,0,1\nB,0,2", ["No", "Yes", "Yes"], {True: 2, False: 2}),
        (5, "Name,0,1,2\nA,12,6,2", ["Counts", "No", "Yes", "Yes"], {True: 8, False: 12}),
        (8, "Name,Box 1,Box 2,Box 3\nA,✓,,✓", ["No"], {True: 2, False: 1}),
        (9, "Name,Race 1,Race 2\nA,12,3\nB,3,25", [], {3: 2, 12: 1, 25: 1}),
    ],
)
def test_a_worksheet_gives_the_results_that_its_trials_give(lesson, text, replies, totals):
    found = count(text, targets_of(lesson)[1], *replies)
    assert found == totals
    assert set(map(type, found)) == set(map(type, totals))


def test_an_impossible_result_is_named():
    with pytest.raises(Unanswered, match="Row 2: '13' is not a possible result"):
        count("Name,Result\nA,13\nB,2\n", targets_of(1)[1])


def test_the_real_dice_come_before_each_choice():
    choices = [(bool(it.activity), it.choice) for it in targets_of(9)]
    assert choices == [(False, ""), *((True, f"{n} away") for n in (1, 3, 6, 8))]


def test_a_lesson_loads_no_spreadsheet_library():
    code = "import sys, boardkit.lessons\n"
    code += "assert not {'openpyxl', 'charset_normalizer'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
