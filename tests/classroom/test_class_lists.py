"""A class list, as a teacher pastes it or as her platform exports it."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.sheets.interview import Interview, Unanswered
from boardkit.teacher.classes.class_list import Listed, read_class_list

NAMES = ["Ana Silva", "Ben Okafor", "Zoë O'Hara"]
GOOGLE = """Last Name,First Name,Email Address,Fractions,Poster,Essay
Date,,,"Sep 4, 2026","Sep 11, 2026",
Points,,,20,10,
Class average,,,16.5,,
Silva,Ana,ana@school.example,18,,
Okafor,Ben,ben@school.example,15,,
O'Hara,Zoë,zoe@school.example,,,
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Group work (501),Current Score,Final Grade
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,(read only),(read only)
"Silva, Ana",11,007,asilva,7B,8.50,85,B
"Okafor, Ben",12,008,bokafor,7B,EX,,
"O'Hara, Zoë",13,009,zohara,7B,,,
"Student, Test",14,,5f2c,7B,,,
"""
MOODLE = """"First name",Surname,"ID number",Institution,"Email address","Quiz: Dice (Real)",\
"Dice (Feedback)","Course total (Real)","Last downloaded from this course"
Ana,Silva,1001,,ana@school.example,8.00,"Well done",8.00,1790000000
Ben,Okafor,1002,,ben@school.example,-,,-,1790000000
Zoë,O'Hara,1003,,zoe@school.example,-,,-,1790000000
"""
ONE_ROSTER = """sourcedId,status,enabledUser,role,username,givenName,familyName,email,sms,phone,\
grades,password
u1,active,true,student,asilva,Ana,Silva,ana@school.example,555 0100,555 0101,07,hunter2
u2,active,true,teacher,tlee,Tom,Lee,tom@school.example,,,,
u3,tobedeleted,true,student,dwu,Dan,Wu,,,,07,
u4,,true,student,bokafor,Ben,Okafor,,,,07,
u5,,true,student,zohara,Zoë,O'Hara,,,,07,
"""
OWN = """Class 7B

Name;Form;House;Spelling;Parent's phone;Password;Contact
Ana Silva;7B;Oak;12;555 0100;hunter2;Mom 020 7946 0000
Ben Okafor;7B;Elm;abs;;;
Zoë O'Hara;7B;Oak;9;;;
"""


def read(text, *choices):
    """Each question is answered with the option that starts as the next choice does."""
    data, answers = text.encode() if isinstance(text, str) else text, {}
    for choice in choices:
        with pytest.raises(Unanswered):
            read_class_list(data, interview := Interview(answers))
        *_, question = interview.asked
        answers[question] = next(it for it in question.options if it.startswith(choice))
    return read_class_list(data, Interview(answers))


def names(text, *choices):
    return [pupil.name for pupil in read(text, *choices).pupils]


@pytest.mark.parametrize(
    "text",
    [
        "Ana Silva\r\n\r\n  Ben  Okafor\r\n\r\nZoë O'Hara",
        "Silva, Ana\nOkafor, Ben\nO'Hara, Zoë",
        "Silva, Ana\nBen Okafor\nO'Hara, Zoë",
        '"Silva, Ana"\n"Okafor, Ben"\n"O\'Hara, Zoë"',
        "1. Ana Silva\n2) Ben Okafor\n10 Zoë O'Hara",
        "1. Silva, Ana\n2. Okafor, Ben\n3. O'Hara, Zoë",
        "• Ana Silva\n- Ben Okafor\n* Zoë O'Hara",
        "•\tAna Silva\n•\tBen Okafor\n•\tZoë O'Hara",
        "Seat 1: Ana Silva\nSeat 2: Ben Okafor\nSeat 3: Zoë O'Hara",
        "Ana Silva 12\nBen Okafor (3)\nZoë O'Hara - seat 4",
        "1\tAna Silva\t7B\n2\tBen Okafor\t7B\n3\tZoë O'Hara\t7B",
        "Ana Silva, Ben Okafor, Zoë O'Hara",
        "Ana Silva, Ben Okafor and Zoë O'Hara.",
        "Silva, Ana; Okafor, Ben; O'Hara, Zoë",
        "Ana Silva <ana@school.example>\nBen Okafor <ben@school.example>\nZoë O'Hara",
        "Class 7B\nAna Silva\nBen Okafor\nZoë O'Hara",
        "Year 7 math\nAna Silva, Ben Okafor, Zoë O'Hara",
        "```text\nAna Silva\nBen Okafor\nZoë O'Hara\n```\nTotal: 3",
        "Name\nAna Silva\nBen Okafor\nZoë O'Hara",
        "Dolphins\nNAMES:\nSilva, Ana\nOkafor, Ben\nO'Hara, Zoë",
    ],
)
def test_pasted_names_need_no_question(text):
    pupils = read(text).pupils
    assert [(it.name, it.cells) for it in pupils] == [(name, {}) for name in NAMES]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (GOOGLE, "Last Name=Silva,First Name=Ana,Email Address=ana@school.example"),
        (CANVAS, "Student=Silva, Ana,ID=11,SIS User ID=007,SIS Login ID=asilva,Section=7B"),
        (
            MOODLE,
            "First name=Ana,Surname=Silva,ID number=1001,Institution=,"
            "Email address=ana@school.example",
        ),
        (
            ONE_ROSTER,
            "sourcedId=u1,username=asilva,givenName=Ana,familyName=Silva,email=ana@school.example",
        ),
        (OWN, "Name=Ana Silva,Form=7B,House=Oak"),
    ],
    ids=["google", "canvas", "moodle", "oneroster", "her own"],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_roster_keeps_who_a_pupil_is_and_no_marks_or_secrets(text, kept, encoding):
    found = read(text.replace("\n", "\r\n").encode(encoding))
    assert [pupil.name for pupil in found.pupils] == NAMES
    assert ",".join(map("=".join, found.pupils[0].cells.items())) == kept
    assert "hunter2" not in str(found)


def test_the_notes_say_what_was_read_and_what_was_left_out():
    assert read(GOOGLE).notes == [
        "Row 1 has the headings.",
        "The names come from First Name and Last Name.",
        "These rows name no pupil, so they were left out: 2, 3 and 4.",
        "These columns are empty, or hold old marks or other numbers, so they were left out: "
        "Fractions, Poster and Essay.",
    ]


def test_the_first_name_is_given_only_where_the_list_says_it():
    assert read("Cruz, Mary Ann\nLê Thị Hà\nKing, Sam\nJo Day, Jr.\nWu, Di").pupils[:4] == [
        Listed("Mary Ann Cruz", "Mary Ann", {}),
        Listed("Lê Thị Hà", "", {}),
        Listed("Sam King", "Sam", {}),
        Listed("Jo Day Jr.", "", {}),
    ]


@pytest.mark.parametrize(
    "wanted",
    [
        ["Ana Silva", "Ana Silva"],
        ["Table 1", "Table 2", "Table 3"],
        ["Ben Wu", "Ana 1", "Ana 2"],
        ["Thomas James", "James Thomas", "Kenji Date"],
        ["李明", "王芳", "अनु"],
    ],
)
def test_names_that_are_alike_or_unusual_stay_as_they_are(wanted):
    assert names("\n".join(wanted)) == wanted


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Ana\tSilva\nBen\tOkafor\nZoë\tO'Hara", ["A pupil", "Ana Silva"]),
        ("Silva\tAna\nOkafor\tBen\nO'Hara\tZoë", ["A pupil", "Ana Silva"]),
        ("Ana Silva, Ben Okafor\nZoë O'Hara", ["Each"]),
        ("Name;Vorname\nSilva;Ana\nOkafor;Ben\nO'Hara;Zoë", ["Ana Silva"]),
        ("Etunimi\tSukunimi\nAna\tSilva\nBen\tOkafor\nZoë\tO'Hara", ["Headings", "Ana Silva"]),
        ("Oppilas\nAna Silva\nBen Okafor\nZoë O'Hara", ["Headings"]),
        ("Blue Dolphins\n\nAna Silva\nBen Okafor\nZoë O'Hara", ["A title"]),
        ("Teacher: Tom Lee\nSilva, Ana\nOkafor, Ben\nO'Hara, Zoë", ["A title"]),
        ("SILVA Ana\nOKAFOR Ben\nO'HARA Zoë", ["The family name"]),
        ("Surname Forename\nSilva Ana\nOkafor Ben\nO'Hara Zoë", ["The family name"]),
        (
            GOOGLE.replace("Last Name,First Name", "Apellidos,Nombre").replace("Date", "Fecha"),
            ["Headings", "Ana Silva"],
        ),
    ],
)
def test_a_doubt_is_put_to_her(text, choices):
    assert [name.title() for name in names(text, *choices)] == NAMES


def test_a_list_of_seats_alone_names_each_pupil_by_their_seat():
    found = read_class_list(b"Seat 1\nSeat 2\nseat 3", Interview({}))
    assert [it.name for it in found.pupils] == ["Seat 1", "Seat 2", "seat 3"]


def test_a_column_under_an_unknown_heading_could_be_a_password():
    text = "Nom;Prénom;Courriel;Mot de passe\nSilva;Ana;ana@school.example;soleil"
    [ana] = read(text, "Headings", "Ana Silva").pupils
    assert ana.cells == {"Nom": "Silva", "Prénom": "Ana", "Courriel": "ana@school.example"}


def test_a_oneroster_file_with_no_roles_asks_who_the_pupils_are():
    text = ONE_ROSTER.replace(",role,", ",userIds,")
    assert names(text, "Only those with a school grade") == NAMES


def test_a_oneroster_zip_says_which_file_to_choose():
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("users.csv", ONE_ROSTER)
    with pytest.raises(BoardkitError, match=r"choose the file users\.csv"):
        read(data.getvalue())


def test_she_chooses_among_a_workbooks_sheets():
    book = Workbook()
    book.active.append(["Dan Wu"])
    book.create_sheet("7B").append(NAMES)
    book.save(data := io.BytesIO())
    assert names(data.getvalue(), "7B") == NAMES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana Silva\n" * 201, "up to 200 pupils, not 201"),
        ("Ana Silva\n" + "Ben " * 16, "up to 60 characters"),
        ("First name,Last name\n", "no pupils"),
        ("Name,Form\nSilva, Ana,7B", "quotation marks"),
        (" \n", "empty"),
    ],
    ids=["many", "long", "headings alone", "stray comma", "empty"],
)
def test_a_list_that_cannot_be_used_says_why(text, cause):
    with pytest.raises(BoardkitError, match=cause):
        read(text)
