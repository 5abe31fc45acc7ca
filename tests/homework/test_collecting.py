"""Codes in every wrapping, and codes that no page wrote."""

import csv
import io
import re
import textwrap
import zipfile
from base64 import b64encode
from copy import deepcopy
from pathlib import Path

import pytest

from boardkit.lessons.hand_in import envelope
from boardkit.lessons.hand_in.envelope import sealed, unsealed
from boardkit.storage.xlsx import xlsx_bytes
from boardkit.teacher import intake
from tests.homework.site import Device, choose, give, hand_in
from tests.in_memory import reads, until
from tests.lessons.doing import complete
from tests.lessons.keys import LESSONS, address, name
from tests.widgets.looking import control, download, enter, everything, press, words

pytestmark = pytest.mark.anyio

HERE = Path(__file__).parent


@pytest.fixture
def code():
    return (HERE / "code-v1.txt").read_text().strip()


@pytest.fixture
def teacher(folder):
    return lambda: Device().collect()


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return data.getvalue()


def csv_of(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def edited(code, kind=None, place=None, value=None, **fields):
    work = unsealed(code)
    if kind:
        next(it for it in work[5] if it[0] == kind)[4].update(fields)
    else:
        work[place] = value
    return sealed(work)


async def test_the_first_formats_file_and_code_still_open(teacher, code):
    page = teacher()
    assert "2 new" in await give(
        page, {"a.txt": (HERE / "file-v1.txt").read_bytes(), "b.txt": code}
    )
    assert not any(row["old version"] for row in download(page, "Export CSV"))


async def test_a_code_is_found_however_it_comes(teacher, code):
    lines = textwrap.wrap(code, 60)
    markup = f"<p>Here: <b>{'<br />'.join(lines).replace('+', '&#43;')}</b>&nbsp;thanks</p>"
    form = [("Time", "Name", "Code"), ("9:00", "Pupil 7", code)]
    parts = {
        "Pupil 7_12_onlinetext/onlinetext.html": markup,
        "a/": "",
        "a/form.xlsx": xlsx_bytes(form),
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
    files = {"a.txt": f"<{wrapped}>", "form.xlsx": xlsx_bytes(form), "form.csv": csv_of(form)}
    assert "3 items: 1 new, 2 already here." in await give(teacher(), files)


async def test_no_second_code_in_a_row_or_a_file_is_dropped_in_silence(teacher, code):
    def by(author):
        return edited(edited(code, place=0, value=author), place=1, value=author)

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
    code = edited(code, place=5, value=[])  # with no work, which is quicker to mark
    form = csv_of([("Name", "Code"), *((f"Pupil {n}", code.ljust(1_200)) for n in range(560))])
    assert len(form) > 500_000
    assert "560 items: 1 new, 559 already here." in await give(teacher(), {"form.csv": form})


async def test_a_batch_that_is_left_in_mid_read_goes_on_at_the_next_visit(
    folder, code, monkeypatch
):
    monkeypatch.setattr(intake, "SECONDS_AT_A_STRETCH", -1)  # one code at a time
    files = {f"{n}.txt": edited(code, place=0, value=f"author{n}") for n in range(40)}
    page = (device := Device()).collect()
    choose(page._intake, files | {"cut.txt": code[:-9]})
    await until(lambda: re.search("Reading: [2-9] of 41", words(page)), lambda: words(page))
    page._ui.autosave.close()
    page.close()
    await reads(page := device.collect(), "41 items: 40 new, 1 not read.")
    assert "Work from 40 pupils" in words(page)
    assert "cut.txt The code is cut short" in words(page)


async def test_each_bad_file_is_named_with_its_cause_and_the_rest_are_read(teacher, code):
    packed = envelope.zlib.compress(b" " * 10**7, 9, envelope.RAW)
    bomb = b64encode(envelope._checksum(packed) + packed).decode().rstrip("=")
    cases = [
        ("cut.txt", code[:-40], "The code is cut short"),
        ("headless.txt", code[40:], "Its start is cut off"),
        ("changed.txt", code[:50] + code[50:].swapcase(), "The code is damaged"),
        ("newer.txt", code.replace("boardkit1", "boardkit3"), "The code is from a newer"),
        ("bomb.txt", f"boardkit1n{len(bomb)}x{bomb}", "The code unpacks to over"),
        ("empty.txt", "", "There is no boardkit code"),
        ("huge.txt", "x" * 31_000_000, "It is over 30 MB"),
        ("cut.zip", zipped({"a.txt": code})[:-30], "The zip is damaged"),
        ("path.txt", edited(code, place=2, value="lessons/../app.ipynb"), "It is for"),
        ("kind.txt", edited(code, place=5, value=[["SaveWork"]]), "It has a kind of work"),
        ("minus.txt", edited(code, "DiceTally", computer={"1": -5}), "The code is damaged"),
        ("nan.txt", edited(code, place=3, value=float("nan")), "The code is damaged"),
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
    code = edited(code, "Question", tries=[["right", "1/2"]], done=True)
    run = {"seed": 1, "played": 1000, "counts": [[13, 1000]], "readings": []}
    code = edited(edited(code, "TryIt", runs={"": run}), place=1, value="=1+1 <b>")
    report = await give(page := teacher(), {"a.txt": code})
    assert "Step 4 is left out: it has a result that cannot happen." in report
    rows = download(page, "Export CSV")
    assert [row["what"] for row in rows if "a six on one roll" in row["task"]] == ["wrong"]
    assert rows[0]["nickname"] == "'=1+1 <b>"
    press(page, "Pupils", "=1+1 <b>")
    assert "10 of 12 steps" in words(page)
    assert "=1+1 <b>" in words(page)


ODD = [None, -1, 0, 2**70, 10**9, 1.5, True, "", "<i>", "9" * 60, [], [[]], {}, {"7": 1}]


def places(value, path=()):
    """Each part of some JSON, but only the first of a long row."""
    yield path
    if isinstance(value, dict | list):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        for key in keys if len(path) < 4 else keys[:3]:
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
    work = unsealed(hand_in(pupil, "Pupil 7"))
    kinds = {it[0]: it for it in work[5]}
    alone = [[*work[:5], [it]] for it in kinds.values()]
    odd = [with_part(it, at, to) for it in alone for at in places(it) if at[2:] for to in ODD]
    odd = [[f"a{number}", *it[1:]] for number, it in enumerate(odd)]
    await give(page := teacher(), {f"{n}.txt": sealed(it) for n, it in enumerate(odd[:2_000])})
    assert download(page, "Export CSV")
    press(page, "Projector", "Reveal the answer")
    for _, pool in control(page, "Pool").options:
        control(page, "Pool").value = pool
    press(page, "Marks")
    assert download(page, "Marks as CSV")
    press(page, "Pupils")
    for button in [it for it in everything(page) if "Pupil 7" in getattr(it, "description", "")]:
        button.click()
    assert not caplog.records
