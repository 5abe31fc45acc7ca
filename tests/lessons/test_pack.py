"""`boardkit pack`, and the lesson notebooks that it reads."""

import json
import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from boardkit.cli import main
from boardkit.widgets.app.catalog import lesson_list

VERSION_1 = Path(__file__).parent / "lesson-v1.ipynb"


def pack(*arguments):
    return CliRunner().invoke(main, ["pack", *map(str, arguments)])


@pytest.fixture
def own(tmp_path):
    """A teacher's folder, with one lesson of their own."""
    (tmp_path / "mine" / "lessons").mkdir(parents=True)
    return Path(shutil.copy(VERSION_1, tmp_path / "mine" / "lessons"))


def test_the_pack_is_self_contained_and_keeps_answers_off_the_worksheets(tmp_path):
    assert "Wrote 70 pages" in pack(tmp_path).output
    pages = {path.name: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()}
    for page in pages.values():
        links = re.findall(r'(?:href|src)="([^"#]+)"', page)
        assert set(links) <= {*pages, "data:,"}
    assert "wahoo-board-for-five-or-six.html" in pages["index.html"]
    assert "Purple" in pages["wahoo-board-for-five-or-six.html"]
    spinning = pages["03-spin-instead-worksheet.html"]
    assert 'class="bk-device"' in spinning  # large, to spin a paper clip on
    assert "A spinner replaces the die" in spinning
    assert "W is win" not in spinning  # the spinner that the pupil is to design
    assert "91 of 216" in pages["10-will-my-six-move-plan.html"]
    assert "For example: Adding counts" in pages["10-will-my-six-move-plan.html"]
    assert "P4" in pages["10-will-my-six-move-plan.html"]
    assert not re.search(
        "91 of|91/216|42.1%|Adding counts", pages["10-will-my-six-move-worksheet.html"]
    )


def test_a_version_1_lesson_of_your_own_is_listed_and_printed(own, tmp_path):
    assert "Two &amp; two" in lesson_list(own.parent)
    assert pack(tmp_path / "out", "--notebooks", own.parents[1]).exit_code == 0
    plan = (tmp_path / "out" / "lesson-v1-plan.html").read_text(encoding="utf-8")
    assert "16 of 216" in plan
    assert "Count &lt;all&gt; the ways." in plan


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda text: text[:-40], "lesson-v1.ipynb is damaged"),
        (lambda text: json.dumps([text]), "not a notebook"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer boardkit"),
        (lambda text: text.replace("steps=1", "steps=-1"), "cell 3 failed"),
    ],
)
def test_a_bad_lesson_is_named_and_nothing_is_written(own, tmp_path, spoil, reason):
    own.write_text(spoil(own.read_text(encoding="utf-8")), encoding="utf-8")
    result = pack(tmp_path / "out", "--notebooks", own.parents[1])
    assert result.exit_code == 1
    assert reason in result.output
    assert not (tmp_path / "out").exists()
