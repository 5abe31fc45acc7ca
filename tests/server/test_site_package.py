"""What `boardkit site NAME.zip --lesson NAME` writes, and what it refuses."""

import gzip
import io
import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from boardkit.notebook_folder.lessons import lessons_in
from boardkit.server.notebooks import bundled_notebooks
from tests.packages import files_in, packaged, run_site, schema_faults

LESSONS = lessons_in(bundled_notebooks() / "lessons")
[TWO_DICE] = (it for it in LESSONS if it.path.stem.endswith("two-dice"))
SET = json.loads((Path(__file__).parents[1] / "sets" / "set-v3.json").read_bytes())


def data_of(files):
    return json.loads(re.search(rb'<script id="site"[^>]*>(.*?)</script>', files["index.html"])[1])


def set_file(folder, **changes):
    (path := folder / "set.json").write_text(json.dumps(SET | changes), "utf-8")
    return path


def found(files, tag):
    return ElementTree.fromstring(files["imsmanifest.xml"]).findall(f".//{{*}}{tag}")


def identifiers(files):
    return re.findall(rb'identifier="(.*?)"', files["imsmanifest.xml"])


def test_the_manifest_meets_the_standard_and_lists_every_file(tmp_path):
    title = """Zoë's <b>"dice"</b> & </script> {{ 7 }}"""
    files = packaged(set_file(tmp_path, title=title))
    manifest = files["imsmanifest.xml"]
    assert schema_faults(manifest) == ""
    assert "scormtype" in schema_faults(manifest.replace(b'"sco"', b'"lesson"'))
    assert "identifier" in schema_faults(manifest.replace(b'identifier="b', b'identifier="1'))
    assert {it.get("href") for it in found(files, "file")} == {*files} - {"imsmanifest.xml"}
    [item], [resource] = found(files, "item"), found(files, "resource")
    assert item.get("identifierref") == resource.get("identifier")
    assert resource.get("href") == "index.html"
    assert [it.text for it in found(files, "title")] == [title, title]
    assert b"&#" not in manifest  # which Moodle would escape again
    assert data_of(files)["package"]["set"] == SET | {"title": title}  # with its picture


def test_a_correction_keeps_the_identifiers_and_another_set_has_its_own(tmp_path):
    first = identifiers(packaged(set_file(tmp_path)))
    assert identifiers(packaged(set_file(tmp_path, title="New", items=SET["items"][:2]))) == first
    assert not {*identifiers(packaged(set_file(tmp_path, id="0123456789ab")))} & {*first}


def test_a_package_holds_no_other_lesson_and_no_plan():
    files = packaged("13-two-dice")
    assert [*data_of(files)["pages"]] == [f"lessons/{TWO_DICE.path.name}"]
    parts = {name: gzip.decompress(it) for name, it in files.items() if name.endswith(".bin")}
    assert {*files} - {*parts} == {"imsmanifest.xml", "index.html", "licenses.txt"}
    assert not any(re.search("teacher|cipher", name) for name in parts)
    [own] = (files_in(io.BytesIO(it)) for name, it in parts.items() if "boardkit" in name)
    assert not any(re.search(r"\.ipynb|/(teacher|book|front)/", name) for name in own)
    text = json.dumps(data_of(files), ensure_ascii=False).encode() + b"".join(own.values())
    # The project's title is also that of the studio, which any page's code can name.
    titles = [it.title for it in LESSONS if it.title.encode() in text]
    assert titles == [TWO_DICE.title, "Design your own game"]
    assert not any(it.plan["aim"].encode() in text for it in LESSONS)
    assert b".ipynb" not in json.dumps([*data_of(files)["pages"].values()]).encode()


def test_a_copy_brings_only_its_lesson_which_cannot_be_opened(tmp_path):
    step = {"type": "lesson step", "lesson": "design-your-own-game", "id": "blue-outcomes"}
    pages = data_of(packaged(set_file(tmp_path, items=[step])))["pages"]
    del pages["sets/*.ipynb"]
    [(name, lender)] = pages.items()
    assert name.endswith("design-your-own-game.ipynb")
    assert [*lender] == ["file"]
    assert {*lender["file"]["metadata"]["lesson"]} <= {"topic"}


def test_an_own_lesson_brings_its_own_modules_and_keeps_its_identifiers(tmp_path):
    (lessons := tmp_path / "lessons").mkdir()
    shutil.copy(bundled_notebooks() / "app.ipynb", tmp_path)
    for name in ("coins", "cards"):
        cell = {"cell_type": "code", "source": f"import {name}_rules"}
        (lessons / f"1-{name}.ipynb").write_text(json.dumps({"metadata": {}, "cells": [cell]}))
        (lessons / f"{name}_rules.py").write_text("SIDES = 2")
    files = packaged("coins", "--notebooks", tmp_path)
    assert data_of(files)["modules"] == {"lessons/coins_rules.py": "SIDES = 2"}
    (lessons / "1-coins.ipynb").rename(lessons / "7-coins.ipynb")
    assert identifiers(packaged("coins", "--notebooks", tmp_path)) == identifiers(files)


def test_the_error_for_an_unknown_lesson_says_how_to_find_your_own(tmp_path):
    assert "add --notebooks" in run_site(tmp_path / "a.zip", "--lesson", "my-coins").output


def test_she_is_told_only_when_work_may_not_fit(tmp_path):
    def said(lesson):
        result = run_site(tmp_path / "a.zip", "--lesson", lesson)
        assert result.exit_code == 0
        return result.output

    essays = [{"type": "written", "text": f"Why {n}?", "answer": "So."} for n in range(30)]
    assert "4,096" not in said("two-dice")
    assert "beside a project with six versions" in said("design-your-own-game")
    assert "split it into shorter sets" in said(set_file(tmp_path, items=essays))


def test_a_package_replaces_an_earlier_one(tmp_path):
    for title in ("First", "Second"):
        result = run_site(tmp_path / "a.ZIP", "--lesson", set_file(tmp_path, title=title))
        assert found(files_in(tmp_path / "a.ZIP"), "title")[0].text == title, result.output


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("a.zip", "Say which, as in --lesson"),
        ("a.html --lesson two-dice", "a name that ends in .zip"),
        ("a.zip --lesson three-dice", "spin-instead, two-dice,"),
        ("a.zip --lesson mine.zip", "It is not a set"),
        ("a.zip --lesson lost.json", "Cannot open lost.json"),
        ("mine.zip --lesson two-dice", "is not a boardkit package"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, monkeypatch, arguments, why):
    monkeypatch.chdir(tmp_path)
    Path("mine.zip").write_text("mine")
    result = run_site(*arguments.split())
    assert result.exit_code == 1
    assert why in result.output
    assert [it.read_text() for it in tmp_path.iterdir()] == ["mine"]
