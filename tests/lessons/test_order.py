"""The teaching order, and the path for each age."""

import json
import re

import pytest

from boardkit.book.book import Book
from boardkit.book.renaming import follow_lessons
from boardkit.book.work import save_work, saved_work
from boardkit.notebook_folder.lessons import lesson_names, lessons_in, read_lesson
from boardkit.server.notebooks import copy_notebooks
from boardkit.widgets.app.catalog import PATHS, lesson_list


def write(root, name, **plan):
    path = root / "lessons" / f"{name}.ipynb"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"metadata": {"lesson": plan}, "cells": []}), encoding="utf-8")
    return path


def stems(root):
    return [name.removeprefix("lessons/").removesuffix(".ipynb") for name in lesson_names(root)]


def test_lessons_follow_their_order_and_then_their_names(tmp_path):
    for name, order in {"a": None, "b": 10, "c": 2, "d": 2.5, "e": 2}.items():
        write(tmp_path, name, order=order)
    assert stems(tmp_path) == [it.title for it in lessons_in(tmp_path / "lessons")] == [*"cedba"]
    write(tmp_path, "a", order=1)
    assert stems(tmp_path) == [*"acedb"]


@pytest.mark.parametrize(("metadata", "title"), [({}, "My coins"), ({"title": "Toss"}, "Toss")])
def test_a_lesson_with_no_title_takes_its_first_heading(tmp_path, metadata, title):
    sources = [("code", "# A comment"), ("markdown", ["# My coins\n", "Hi."]), ("markdown", "# B")]
    cells = [{"cell_type": kind, "source": source} for kind, source in sources]
    (path := tmp_path / "a.ipynb").write_text(json.dumps({"metadata": metadata, "cells": cells}))
    assert read_lesson(path).title == title


@pytest.mark.parametrize("order", ["first", [1], float("nan"), 10**400], ids=type)
def test_an_odd_order_or_a_damaged_notebook_comes_last_and_hides_nothing(tmp_path, order):
    write(tmp_path, "a", order=order)
    write(tmp_path, "b").write_text("{", encoding="utf-8")
    write(tmp_path, "c", order=3)
    assert stems(tmp_path) == [*"cab"]
    shown = re.findall(r"<b>(\w)</b>|(\w).ipynb is damaged", lesson_list(tmp_path / "lessons"))
    assert list(map("".join, shown)) == [*"cab"]


def test_the_list_shows_a_lessons_own_number_and_not_its_place(tmp_path):
    for order, name in enumerate(["10-ten", "mine", "04-four", "2026-spring"]):
        write(tmp_path, name, order=order)
    numbers = re.findall(r'data-number="(\d*)"', lesson_list(tmp_path / "lessons"))
    assert numbers == ["10", "", "4", ""]


@pytest.mark.parametrize(
    ("ages", "paths"),
    [("11+", [11, 12, 14]), (13, [12, 14, 16]), ("17+", [16]), ("any", [11, 12, 14, 16])],
)
def test_a_lessons_age_puts_it_on_paths(tmp_path, ages, paths):
    lesson = read_lesson(write(tmp_path, "mine", ages=ages))
    assert [path.youngest for path in PATHS if path.takes_in(lesson)] == paths


@pytest.mark.parametrize(
    ("stored", "files", "found"),
    [
        (["13-dice"], ["04-dice"], ["04-dice"]),
        (["dice"], ["04-dice"], ["04-dice"]),
        (["1-quiz", "2-quiz"], ["1-quiz", "2-quiz"], ["1-quiz", "2-quiz"]),
        (["1-quiz", "2-quiz"], ["1-quiz"], ["1-quiz", "2-quiz"]),
        (["3-quiz"], ["1-quiz", "2-quiz"], ["3-quiz"]),
    ],
)
def test_work_follows_its_lesson_and_namesakes_stay_apart(stored, files, found):
    book, named = Book(), "lessons/{}.ipynb".format
    for it in stored:
        save_work(book, "me", named(it), json.dumps({"was": it}))
    follow_lessons(book, [*map(named, files)])
    assert [saved_work(book, "me", named(it))["was"] for it in found] == stored


def test_a_folder_gets_no_second_copy_of_a_lesson_under_another_number(tmp_path):
    for folder, name in {"ours": "04-dice", "theirs": "13-dice"}.items():
        (tmp_path / folder).mkdir()
        write(tmp_path / folder, name)
    copy_notebooks(tmp_path / "ours", tmp_path / "theirs")
    assert stems(tmp_path / "theirs") == ["13-dice"]
