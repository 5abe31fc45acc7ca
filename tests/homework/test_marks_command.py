"""`boardkit marks`, run in a folder of the teacher's own."""

import csv
import io
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from boardkit.cli import main
from boardkit.lessons.hand_in.envelope import unsealed
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.writing import set_file
from tests.homework.steps import WORK, csv_of, edited, sheets_in, signed
from tests.homework.test_rows_and_attempts import HOMEWORK, KEY, code_with, in_turn
from tests.sets.samples import DICE, SIX, own

pytestmark = pytest.mark.anyio

CODE = (Path(__file__).parent / "code-v3.txt").read_text().strip()
SHARE = "Friday (%)"

# As each platform exports it, and the columns that must come back.
ROSTERS = {
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (901),Current Score\n"
        "    Points Possible,,,,,10.00,(read only)\n"
        '"Silva, Ana",41,007,asilva,7B,8.00,80\n'
        '"O\'Hara, Dee",42,1e5,d.ohara@school.example,7B,,\n'
        '"Student, Test",43,,9f2c,7B,,\n',
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"],
    ),
    "Moodle": (
        '"First name","Last name","ID number",Institution,Department,"Email address",'
        '"Course total (Real)","Last downloaded from this course"\n'
        "Ana,Silva,007,,,ana@school.example,-,1767225600\n"
        "Dee,O'Hara,2026-01,,,dee@school.example,-,1767225600\n",
        ["First name", "Last name", "ID number", "Institution", "Department", "Email address"],
    ),
    "Google Classroom": (
        "Last Name,First Name,Email Address,Quiz 1\nDate,,,5 Jan 2026\nPoints,,,10\n"
        "Silva,Ana,007@school.example,8\nO'Hara,Dee,dee+7b@school.example,\n",
        ["Last Name", "First Name", "Email Address"],
    ),
    "OneRoster": (
        "sourcedId,status,role,username,givenName,familyName,identifier,email,password\n"
        "u-01,,student,asilva,Ana,Silva,007,ana@school.example,hunter2\n"
        "0002,,student,dee,Dee,O'Hara,008,dee@school.example,hunter3\n"
        "t-01,,teacher,tw,Tess,Wu,900,tess@school.example,hunter4\n",
        ["sourcedId", "username", "givenName", "familyName", "identifier", "email"],
    ),
}


@pytest.fixture
def desk(folder, monkeypatch):
    """Which has no lessons in it."""
    (desk := folder / "desk").mkdir()
    monkeypatch.chdir(desk)
    return desk


def marks(files, *options, out="marks.csv"):
    for name, data in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
    given = [it for it in files if it not in options]
    return CliRunner().invoke(
        main, ["marks", *given, *options, "--out", out], catch_exceptions=False
    )


def rows_of(path="marks.csv"):
    if path.endswith("xlsx"):
        rows = sheets_in(Path(path).read_bytes())["Marks"]
        return [{head: "" if it is None else str(it) for head, it in row.items()} for row in rows]
    return [*csv.DictReader(io.StringIO(Path(path).read_bytes().decode("utf-8-sig")))]


@pytest.mark.parametrize("out", ["marks.csv", "marks.xlsx"])
@pytest.mark.parametrize("platform", ROSTERS)
async def test_a_rosters_own_columns_come_back_unchanged_beside_the_marks(desk, platform, out):
    roster, columns = ROSTERS[platform]
    files = {"in/a.txt": await code_with(2, "ana silva"), "7b.csv": roster}
    files["in/b.txt"] = await code_with(3, "Dee O\u2019Hara")
    assert "2 new" in marks(files, "--class-list", "7b.csv", out=out).output
    given = [
        it for it in csv.DictReader(io.StringIO(roster)) if "Silva" in str(it) or "Hara" in str(it)
    ]
    pairs = zip(given, ("67", "100"), strict=True)
    expected = [{it: row[it] for it in columns} | {SHARE: share} for row, share in pairs]
    assert [[*it.items()] for it in rows_of(out)] == [[*it.items()] for it in expected]


def test_no_name_or_rosters_cell_becomes_a_formula(desk):
    roster = "Name,ID\nAna Silva,=1+1\nBen Okafor,@A1\nCai Wen,7;=1+1\n"
    files = {"a.txt": signed(CODE, "=HYPERLINK(A1)"), "7b.csv": roster}
    marks(files, "--class-list", "7b.csv")
    cells = [(it["Name"], it["ID"]) for it in rows_of()]
    assert [it for _, it in cells[:3]] == ["'=1+1", "'@A1", "'7;'=1+1"]
    assert cells[3] == ("'=HYPERLINK(A1)", "")
    marks(files, "--class-list", "7b.csv", out="marks.xlsx")
    assert rows_of("marks.xlsx")[0]["ID"] == "=1+1"
    assert b"<f>" not in zipfile.ZipFile("marks.xlsx").read("xl/worksheets/sheet1.xml")


def test_files_a_zip_and_a_form_are_read_and_each_fault_is_named(desk):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("Ben/work.txt", signed(CODE, "Ben"))
    form = csv_of([("Name", "Code"), ("Cai", signed(CODE, "Cai")), ("Dee", CODE[:-20])])
    files = {"../a.txt": signed(CODE, "Ana"), "all.zip": packed.getvalue(), "form.csv": form}
    done = marks(files | {"list.txt": "Ana\nBen\nDee\n"}, "--class-list", "list.txt")
    assert "4 items: 3 new, 1 not read." in done.output
    assert "form.csv, row 3 (Dee) The code is cut short" in done.output
    assert "“Cai” does not fit exactly one name" in done.output
    has_marks = {it["name or seat"]: bool([*it.values()][3]) for it in rows_of()}
    assert has_marks == {"Ana": True, "Ben": True, "Dee": False, "Cai": True}


def test_her_own_lessons_can_be_given_by_a_relative_path(desk):
    lesson = next((desk.parent / "lessons").glob("*-is-a-six-harder.ipynb"))
    lesson.write_bytes(lesson.read_bytes().replace(b"Is a six harder", b"Our six"))
    assert marks({"a.txt": CODE}, "--notebooks", "..").exit_code == 0
    assert "Our six" in str(rows_of())


@pytest.mark.parametrize(("count", "share"), [("first", "33"), ("best", "100"), ("last", "67")])
async def test_the_attempt_that_counts_can_be_chosen(desk, count, share):
    codes = in_turn([await code_with(right) for right in (1, 3, 2)])
    marks({"a.txt": "\n".join(codes)}, "--count", count)
    assert [it[SHARE] for it in rows_of()] == [share]


async def test_an_easier_copy_of_a_set_never_becomes_the_key(desk):
    first, *others = HOMEWORK.items
    easier = replace(HOMEWORK, items=(own(Situation(DICE, (SIX,)), id=first.parts[0].id), *others))
    files = {"a.txt": await code_with(3, "Ana", easier, answers=("11/36", *KEY[1:]))}
    files["b.txt"] = await code_with(3, "Ben")
    assert "different copies of “Friday”" in marks(files).output
    assert not Path("marks.csv").exists()
    marks(files | {"Friday.json": set_file(HOMEWORK)})
    assert [it[SHARE] for it in rows_of()] == ["67", "100"]
    assert "not that of Ana" in marks(files | {"c.txt": await code_with(3, "Cai")}).output
    assert [it[SHARE] for it in rows_of()] == ["67", "100", "100"]


def test_an_impossible_result_is_pointed_out(desk):
    work = unsealed(CODE)[1][WORK]
    next(it for it in work["lesson"] if it["kind"] == "DiceTally")["mine"] = [7]
    assert "A step of Pupil 7's is left out" in marks({"a.txt": edited(CODE, WORK, work)}).output


@pytest.mark.parametrize(
    ("options", "out", "cause"),
    [
        (["gone.txt"], "marks.csv", "gone.txt"),
        (["."], "marks.csv", "Cannot"),
        (["a.txt"], "marks.pdf", ".csv or .xlsx"),
        (["a.txt"], "nowhere/marks.csv", "nowhere"),
        (["form.csv"], "./form.csv", "is one of the files to read"),
        (["a.txt", "--class-list", "form.csv"], "form.csv", "is one of the files to read"),
        (["empty.txt"], "marks.csv", "no work to mark"),
        (["a.txt", "--class-list", "gone.csv"], "marks.csv", "gone.csv"),
        (["a.txt", "--class-list", "empty.txt"], "marks.csv", "Cannot use empty.txt as a class"),
        (["a.txt", "--class-list", "doubt.csv"], "marks.csv", "First name and Last name"),
        (["a.txt", "--notebooks", "."], "marks.csv", "no folder of lessons"),
        (["a.txt", "set.json"], "marks.csv", "Cannot open set.json"),
    ],
)
def test_bad_input_names_its_cause_and_changes_no_file(desk, options, out, cause):
    files = {"a.txt": CODE, "form.csv": f"Code\n{CODE}", "empty.txt": "", "marks.csv": "Older"}
    files |= {"doubt.csv": "Ana;Silva\nBen;Okafor\n", "set.json": set_file(HOMEWORK)[:-9]}
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    done = marks({}, *options, out=out)
    assert (done.exit_code, cause in done.output) == (1, True), done.output
    assert {it.name: it.read_text(encoding="utf-8") for it in desk.iterdir()} == files
