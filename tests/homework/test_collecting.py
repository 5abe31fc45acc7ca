"""Codes in every wrapping, and codes that no page wrote."""

import io
import textwrap
import zipfile
from base64 import b64encode
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import islice
from pathlib import Path

import pytest

from boardkit.book.book import Book
from boardkit.book.classes import open_id
from boardkit.book.copies import copy_of, open_copy
from boardkit.book.pupils import pupils_of
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in import envelope
from boardkit.lessons.hand_in.envelope import sealed, unsealed
from boardkit.lessons.hand_in.reading import read_code
from boardkit.storage.xlsx import xlsx_bytes
from boardkit.teacher.marks import marking
from tests.homework.site import Device, give, hand_in
from tests.homework.steps import (
    LESSON,
    TIME,
    WORK,
    collected,
    csv_of,
    edited,
    reveal,
    right_first_time,
    signed,
    workbook,
)
from tests.in_memory import reads
from tests.lessons.doing import complete
from tests.lessons.keys import LESSONS, address, name
from tests.widgets.looking import control, enter, links, pick, press, words

pytestmark = pytest.mark.anyio

HERE = Path(__file__).parent


@pytest.fixture
def code():
    return (HERE / "code-v3.txt").read_text().strip()


@pytest.fixture
def teacher(folder):
    return lambda: Device().teacher()


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return data.getvalue()


def with_inputs(code, kind, **fields):
    _, parts = unsealed(code)
    next(it for it in parts[WORK]["lesson"] if it["kind"] == kind).update(fields)
    return sealed(parts)


def with_records(code, records):
    return edited(code, WORK, unsealed(code)[1][WORK] | {"lesson": records})


@pytest.mark.parametrize(
    "file", ["file-v1.txt", "code-v1.txt", "../sets/code-v2.txt", "code-v3.txt"]
)
async def test_a_file_or_code_of_each_format_opens_and_all_of_it_is_marked(teacher, file):
    page = teacher()
    assert "1 new" in await give(page, {"a.txt": (HERE / file).read_bytes()})
    if "v2" in file:
        await reads(page, "Use their copy")
        pick(page, next(label for label, _ in links(page) if "Use their copy" in label))
    sheets = await workbook(page)
    marks = {row["mark"] for row in sheets["Answers"]}
    assert marks & {"right first time", "right later"}
    assert marks <= {None, "right first time", "right later", "shown", "wrong"}


async def test_a_code_is_found_however_it_comes(teacher, code):
    lines = textwrap.wrap(code, 60)
    markup = f"<p>Here: <b>{'<br />'.join(lines).replace('+', '&#43;')}</b>&nbsp;thanks</p>"
    form = [("Time", "Name", "Code"), ("9:00", "Pupil 7", code)]
    parts = {
        "Pupil 7_12_onlinetext/onlinetext.html": markup,
        "a/": "",
        "a/form.xlsx": xlsx_bytes({"Form": form}),
    }
    files = {
        "mail.txt": "Dear teacher, it is “" + "\r\n> ".join(lines) + "”. Thank you",
        "notepad.txt": " ".join(lines).encode("utf-16"),
        "form.csv": "\n".join(";".join(row) for row in form),
        "class.zip": zipped(parts | {"__MACOSX/a/._form.xlsx": "junk", ".DS_Store": "junk"}),
    }
    page = teacher()
    assert "5 items: 1 new, 4 already here." in await give(page, files)
    enter(page, f"{code}{code}\n'{code}'", "Or paste codes here", "Read the codes")
    await reads(page, "3 items: 3 already here.")


@pytest.mark.parametrize(
    "joint", ["_x000D_\n", "<br>", "<BR/>", "&lt;br&gt;", "&nbsp;", "</div><div dir=ltr>", "\\r\\n"]
)
async def test_no_programs_line_break_or_capital_letter_damages_a_code(teacher, code, joint):
    wrapped = "B" + joint.join(textwrap.wrap(code, 76))[1:]
    form = [("Name", "Code"), ("A", wrapped)]
    files = {
        "a.txt": f"<{wrapped}>",
        "form.xlsx": xlsx_bytes({"Form": form}),
        "form.csv": csv_of(form),
    }
    assert "3 items: 1 new, 2 already here." in await give(teacher(), files)


async def test_no_second_code_in_a_row_or_a_file_is_dropped_in_silence(teacher, code):
    def by(author):
        return signed(code, author)

    form = [
        ("Name", "Monday", "Friday", "Anything else?"),
        ("A", by("a"), by("b"), "https://example.org/" + "a" * 80),
        ("B", by("c"), by("d")[40:], ""),
        ("C", by("e"), "I lost it", ""),
        ("D", by("f"), "", by("g")[40:]),
        ("E", f"{by('h')} and {by('i')[40:]}", "", ""),
    ]
    report = await give(teacher(), {"form.csv": csv_of(form)})
    assert "10 items: 6 new, 4 not read." in report
    for row in ("row 3 (B)", "row 5 (D)", "row 6 (E)"):
        assert f"{row}, code 2 Its start is cut off" in report
    assert "row 4 (C), code 2 There is no boardkit code" in report


@pytest.mark.parametrize("size", [2_000, 2_001])
async def test_a_file_of_junk_neither_stops_a_zip_nor_hides_its_other_faults(teacher, code, size):
    files = {"a.txt": "boardkit1n8xAAAAAAAA " * size, "b.txt": code, "c.txt": code[:-9]}
    report = await give(teacher(), {"class.zip": zipped(files)})
    assert "1 new" in report
    assert "c.txt The code is cut short" in report
    assert ("more faults in it: 1,996" if size == 2_000 else "over 2,000 codes") in report


async def test_a_form_of_560_codes_is_read(teacher, code):
    code = with_records(code, [])  # with no work, which is quicker to mark
    form = csv_of([("Name", "Code"), *((f"Pupil {n}", code.ljust(1_200)) for n in range(560))])
    assert len(form) > 500_000
    assert "560 items: 1 new, 559 already here." in await give(teacher(), {"form.csv": form})


def two_steps(work, name, steps):
    work(name, islice(steps, 2))


async def test_a_batch_that_is_left_before_it_is_marked_is_marked_at_the_next_visit(
    folder, code, monkeypatch
):
    monkeypatch.setattr(marking, "SECONDS_AT_A_STRETCH", -1)  # one code at a time
    page = (device := Device()).teacher()
    monkeypatch.setattr(page._ui.clock, "work", partial(two_steps, page._ui.clock.work))
    await give(page, {f"{n}.txt": signed(code, f"Pupil {n}") for n in range(40)})
    page.close()
    sittings = Book(device.book_bytes).read("SELECT outcomes FROM sittings")
    assert any(it["outcomes"] is None for it in sittings)
    marks = await right_first_time(device.teacher())
    assert [mark is not None for _, mark in marks] == [True] * 40


async def test_each_bad_file_is_named_with_its_cause_and_the_rest_are_read(teacher, code):
    packed = envelope.zlib.compress(b" " * 10**7, 9, envelope.RAW)
    bomb = b64encode(envelope._checksum(packed) + packed).decode().rstrip("=")
    cases = [
        ("cut.txt", code[:-40], "The code is cut short"),
        ("headless.txt", code[40:], "Its start is cut off"),
        ("changed.txt", code[:50] + code[50:].swapcase(), "The code is damaged"),
        ("newer.txt", code.replace("boardkit3", "boardkit4"), "The code is from a newer"),
        ("bomb.txt", f"boardkit1n{len(bomb)}x{bomb}", "The code unpacks to over"),
        ("empty.txt", "", "There is no boardkit code"),
        ("huge.txt", "x" * 31_000_000, "It is over 30 MB"),
        ("cut.zip", zipped({"a.txt": code})[:-30], "The zip is damaged"),
        ("path.txt", edited(code, LESSON, "lessons/../app.ipynb"), "It is for"),
        ("kind.txt", with_records(code, [{"kind": "SaveWork"}]), "The code is damaged"),
        ("minus.txt", with_inputs(code, "DiceTally", computer={"1": -5}), "The code is damaged"),
        ("nan.txt", edited(code, TIME, float("nan")), "The code is damaged"),
    ]
    files = {file: data for file, data, _ in cases}
    files["big.zip"] = zipped({"photo.jpg": bytes(6_000_000), "good.txt": code})
    files["form.csv"] = f"Name,Code\nA,I forgot\nB,{code[:255]}\nC,{code}"
    report = await give(teacher(), files)
    for file, _, cause in cases:
        assert f"{file} {cause}" in report
    assert "big.zip: photo.jpg It is over 5 MB" in report
    assert "row 2 (A) There is no boardkit code in it." in report
    assert "form.csv, row 3 (B) The code is cut" in report
    assert "1 new, 1 already here, 15 not read" in report


async def test_no_verdict_and_no_impossible_result_is_believed(teacher, code):
    run = {"seed": 1, "played": 1000, "counts": [[13, 1000]], "readings": []}
    code = with_inputs(code, "Question", tries=["1/2"], confirmed=True)
    code = signed(with_inputs(code, "TryIt", runs={"": run}), "=1+1 <b>")
    boast = with_inputs(code, "Question", mark="right first time")
    report = await give(page := teacher(), {"a.txt": code, "b.txt": boast})
    assert "b.txt The code is damaged" in report
    rows = (await workbook(page))["Answers"]
    assert [row["mark"] for row in rows if "a six on one roll" in row["task"]] == ["wrong"]
    assert "It has a result that cannot happen." in {row["mark"] for row in rows}
    assert rows[0]["pupil"] == "=1+1 <b>"
    assert "10 of 12 steps done · has an impossible result" in words(page)
    pick(page, "=1+1 <b>")
    await reads(page, "Handed in as “=1+1 <b>”")


ODD = [None, -1, 0, 2**70, 10**9, 1.5, True, "", "<i>", "9" * 60, [], [[]], {}, {"7": 1}]


def places(value, path=()):
    """Each part of some JSON, but only the first of a long row."""
    yield path
    if isinstance(value, dict | list):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        for key in keys if len(path) < 5 else keys[:3]:
            yield from places(value[key], (*path, key))


def with_part(value, path, part):
    if not path:
        return part
    value = deepcopy(value)
    value[path[0]] = with_part(value[path[0]], path[1:], part)
    return value


@pytest.mark.parametrize("lesson", [LESSONS[n] for n in (0, 2, 5, 9)], ids=name)
async def test_no_odd_value_breaks_a_view_or_the_export(teacher, lesson, caplog):
    await complete(pupil := Device().lesson(address(lesson)))
    _, (*about, work) = unsealed(hand_in(pupil, "Pupil 7"))
    kinds = {it["kind"]: it for it in work["lesson"]}
    alone = [[*about, work | {"lesson": [it]}] for it in kinds.values()]
    odd = [(it, at, to) for it in alone for at in places(it) if at[1:] for to in ODD]
    codes = []
    for seed, (parts, at, to) in enumerate(odd):  # With a seed of its own, each is an attempt.
        with suppress(BoardkitError):
            read_code(code := sealed(with_part(with_part(parts, (WORK, "seed"), seed), at, to)))
            codes.append(signed(code, f"Pupil {len(codes) % 200}"))
    for start in range(0, len(codes), 200):
        page = await collected(*codes[start : start + 200], page=(device := Device()).teacher())
        assert (await workbook(page))["Answers"]
        await reveal(page)
        for _, pool in control(page, "Pool").options:
            control(page, "Pool").value = pool
        open_copy(Book(), copy_of(book := device.book_host.book))
        first, *others = pupils_of(book, open_id(book))
        for other in others:
            book.change("pupils", other.id, joined_to=first.id)
        press(page, "Marks")
        await reads(page, " attempts")
        pick(page, first.name)
        await reads(page, "Handed in as")
    assert not caplog.records
