"""Questions that a teacher types, from her file to her marks."""

import json
import random
from base64 import b64encode

import pytest

from boardkit.book.requests import GiveLesson, GiveMarks
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.assessment import Mark
from boardkit.lessons.loading import load
from boardkit.lessons.printing.showing import present_page, preview_page, shown_parts
from boardkit.lessons.sets.pictures import picture_from
from boardkit.lessons.sets.reading import read_set, set_in_file
from boardkit.lessons.sets.writing import set_file, set_record
from boardkit.widgets.app.status_bar import StatusBar
from tests.book.school import School, Tablet
from tests.classroom.quiz import marks_of, tap
from tests.homework.site import Device, hand_in
from tests.homework.steps import collected, workbook
from tests.homework.test_marks_command import marks, rows_of
from tests.homework.test_rows_and_attempts import teacher_with
from tests.in_memory import MemoryClass, reads, until
from tests.sets.samples import ID, MARKUP, PupilsPage, opened
from tests.widgets.looking import control, enter, press, words

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
PICTURE = picture_from(PNG + random.Random(1).randbytes(140_000))
NUMBER = {"type": "number", "id": "n", "text": "Find n.", "answer": "12"}
CHOICE = {"type": "choice", "id": "c", "text": "How likely?", "answer": "Evn chance"}
CHOICE["choices"] = ["Likely", "Unlikely", "Evn chance"]
WRITTEN = {"type": "written", "id": "w", "text": "Why?", "answer": "It has no memory."}
PARTS = {"type": "parts", "intro": "A coin is tossed.", "table": [["Heads", "Tails"], [7, 3]]}
PARTS |= {"picture": PICTURE, "description": "A coin", "parts": [CHOICE, WRITTEN]}


def set_of(*items, purpose="homework"):
    about = {"format": "boardkit-set", "version": 3, "id": ID, "title": "Coins"}
    return read_set(about | {"purpose": purpose, "own_numbers": False, "items": items})


@pytest.mark.parametrize(
    ("hers", "unit", "right", "not_right"),
    [
        ("0.33", "", ["1/3", "0.333", "33%", "1 in 3"], ["0.3", "33", "0.34", "2", "-1"]),
        ("1.71", "", ["1.708", "41/24"], ["1.72", "2"]),
        ("1/3", "", ["0.33", "2/6"], ["0.3", "1", "3"]),
        ("0.3", "", ["30%", "3/10"], ["1/3"]),
        ("12", "", ["n = 12", "twelve"], ["12.4", "12%", "1", "1/2"]),
        ("-2", "", ["-2", "x = \u22122"], ["2"]),
        ("25", "%", ["25", "25%", "1/4"], ["26"]),
        ("1.54", "£", ["£1.54"], ["1.5", "154"]),
    ],
)
def test_a_number_is_marked_as_she_meant_it(hers, unit, right, not_right):
    [step] = load(set_of(NUMBER | {"answer": hers, "unit": unit})).steps
    judged = {it: step.judge(it) for it in right + not_right}
    assert [text for text, it in judged.items() if it.verdict == "right"] == right
    assert not any(word in str(judged) for word in ("probab", "exact", "as a fraction"))


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        (NUMBER | {"answer": "2 + 2"}, "one number"),
        (NUMBER | {"answer": "5 cm"}, "goes in the unit"),
        (CHOICE | {"answer": "Certain"}, "which of the choices"),
        (PARTS | {"picture": "https://example.com/a.png"}, "must be a PNG"),
        (PARTS | {"picture": f"data:image/png;base64,{b64encode(b'<svg/>').decode()}"}, "a PNG"),
        (PARTS | {"picture": PICTURE[:1000] + "A" * 220_002}, "over 150 KB"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_bad_question_says_why(item, cause):
    with pytest.raises(BoardkitError, match=cause):
        set_of(item)


def test_a_set_has_a_limit_for_its_pictures():
    items = [PARTS | {"parts": [NUMBER | {"id": str(n)}]} for n in range(5)]
    assert set_in_file(set_file(made := set_of(*items[:4])).encode(), "a") == made
    with pytest.raises(BoardkitError, match="over 600 KB"):
        set_of(*items)


def test_parts_are_lettered_and_her_text_stays_text():
    odd = PARTS | {"intro": MARKUP, "table": [[MARKUP]], "description": MARKUP}
    content = load(set_of(NUMBER, odd, NUMBER | {"id": "last"}))
    assert [it.shown_number for it in content.steps] == ["1", "2(a)", "2(b)", "3"]
    parts = shown_parts(content)
    for page, pictures in ((preview_page(content, parts, {}), 1), (present_page("", parts), 2)):
        assert ">2(b)<" in page
        assert page.count("<img") == page.count(PICTURE) == pictures


def test_corrections_mark_again_and_her_marks_follow_each_answer(tmp_path):
    school = School(tmp_path)
    class_id, pupils = school.add_class("7A", ["Ana"])
    school.give(class_id, made := set_of(NUMBER, PARTS))
    tablet = Tablet(school, ana := pupils["Ana"], made.notebook)
    tablet.sheet.steps["c"].note_choices(tablet.sheet["c"])
    tablet.answer("n", "13")
    tablet.answer("c", "Evn chance")

    def write(text):
        tablet.wake()["w"].text = text
        tablet.save()
        sheet = school.marks(class_id, made)
        return sheet, sheet.counted[ana].by_step["w"].digest

    sheet, digest = write("Coins forget.")
    assert (sheet.row(ana), sheet.score(ana)) == ([Mark.WRONG, Mark.FIRST, Mark.TO_MARK], (1, 2))
    for is_right, score in ((False, (1, 3)), (True, (2, 3))):
        school.ask(GiveMarks(class_id, ana, made.notebook, {digest: is_right}))
        assert school.marks(class_id, made).score(ana) == score

    choice = CHOICE | {"answer": "Even chance", "choices": ["Even chance", "Unlikely", "Likely"]}
    parts = PARTS | {"parts": [WRITTEN | {"text": "Say why."}, choice]}
    school.give(class_id, made := set_of(parts, NUMBER | {"answer": "13"}))
    assert school.marks(class_id, made).row(ana) == [Mark.FIRST] * 3
    assert write("It is due.")[0].row(ana) == [Mark.TO_MARK, Mark.FIRST, Mark.FIRST]
    school.close()


@pytest.mark.anyio
@pytest.mark.usefixtures("folder")
async def test_homework_with_a_picture_is_handed_in_short_and_waits_for_her_mark():
    page = await opened(Device(), made := set_of(NUMBER, PARTS))
    enter(page.steps[0], "n = 12", "Your answer", "Check")
    press(page.steps[1], "Evn chance")
    control(page.steps[2], "Your answer").value = "Coins forget."
    press(page.steps[2], "Save my answer")
    await page.saved()
    assert words(page.view).count("A coin is tossed.") == 1
    assert len(page.session.autosave.text()) < 3_000
    code = hand_in(page, "Ana")
    assert len(code) < 1_500

    files = {"set.json": set_file(made), "ana.txt": code}
    assert "1 written answer to mark" in marks(files, out="marks.xlsx").output
    assert "to mark" in json.dumps([*rows_of("marks.xlsx")], default=str)


async def in_class(folder, made):
    """Ana's page, and her teacher's at Marks."""
    (room := MemoryClass(folder)).keep_list("Ana")
    room.ask(GiveLesson(room.class_id, made.notebook, set_record(made)))
    session = await room.session(room.new_pupil(room.pupils()["Ana"].id), made.notebook)
    await reads((page := PupilsPage(session, "", StatusBar)).view, "1 Question")
    return page, await marks_of(room)


@pytest.mark.anyio
async def test_her_mark_reaches_the_pupil_until_they_change_their_answer(folder):
    page, teacher = await in_class(folder, set_of(WRITTEN))
    for text, verdict, said in (("Luck.", "✗ Wrong", "wrong"), ("It forgets.", "✓ Right", "right")):
        control(page.view, "Your answer").value = text
        press(page.view, "Save my answer")
        assert "marks this one" in words(page.view)
        await reads(teacher, text)
        await tap(teacher, verdict)
        await reads(page.view, f"Your teacher marked this {said}.")


@pytest.mark.anyio
async def test_her_mark_is_in_a_quiz_s_score_once_it_is_finished(folder):
    page, teacher = await in_class(folder, set_of(NUMBER, WRITTEN, purpose="exit quiz"))
    page.write("12", "Luck.")
    await tap(teacher, "✗ Wrong")
    await until(lambda: page.session.host.news.verdicts, lambda: "her mark")
    assert "marked this" not in words(page.view)
    await page.hand_in_the_quiz()
    assert "You got 1 of 2." in words(page.view)
    assert "marked this wrong" in words(page.view)
    await tap(teacher, "✓ Right")
    await reads(page.view, "You got 2 of 2.")
    assert "teacher marks" not in words(page.view)


@pytest.mark.anyio
@pytest.mark.usefixtures("folder")
async def test_a_quiz_leaves_a_written_answer_out_of_its_score():
    page = await opened(Device(), made := set_of(NUMBER, PARTS, purpose="exit quiz"))
    page.write("12", "Likely", "Coins forget.")
    assert "no memory" not in words(page.view)
    await page.hand_in_the_quiz()
    assert "You got 1 of 2." in words(page.view)
    assert "teacher marks 1 written answer" in words(page.view)

    book = await workbook(await collected(hand_in(page, "Ana"), page=teacher_with(made)))
    assert [(it["part"], it["mark"]) for it in book["Answers"]][:3] == [
        ("Question 1", "right first time"),
        ("Question 2(a)", "wrong"),
        ("Question 2(b)", "to mark"),
    ]
    [row] = book["Marks"]
    assert (row["Coins (%)"], row["Coins: out of"], row["Coins: to mark"]) == ("to mark", 2, 1)
