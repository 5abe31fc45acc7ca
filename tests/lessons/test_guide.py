"""The teacher's guide, and Teach, say what the notebooks say."""

import re
from itertools import groupby, pairwise
from pathlib import Path

from boardkit.front.pages import front_page
from boardkit.widgets.app.catalog import PATHS
from tests.lessons.keys import IN_TEACHING_ORDER

GUIDE = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
SYLLABUS = [
    *(f"7.SP.{part}.{n}" for n, part in enumerate("AABBCCCC", 1)),
    *(f"HSS-CP.{part}.{n}" + " (+)" * (n > 7) for n, part in enumerate("AAAAABBBB", 1)),
    *(f"P{n}" for n in range(1, 9)),
    "P9 (Higher tier)",
]


def rows(first_heading):
    """The cells of every table that begins with this heading."""
    tables = (it for it in GUIDE.split("\n\n") if it.startswith(f"| {first_heading} |"))
    lines = (line for table in tables for line in table.splitlines()[2:])
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def rows_in_teach(first_heading):
    page = front_page("teach", IN_TEACHING_ORDER[0].path.parents[1], str)
    tables = re.findall(rf"(?s)<th>{first_heading}</th>.*?</thead>(.*?)</table>", page)
    lines = re.findall(r"<tr><td>(.*)</td></tr>", "".join(tables))
    return [re.sub(r"<b>(.*)</b><br>", r"\1</td><td>", it).split("</td><td>") for it in lines]


def numbers(belongs):
    return ", ".join(str(lesson.number) for lesson in IN_TEACHING_ORDER if belongs(lesson))


def claiming(standard, how):
    return numbers(lambda lesson: standard in lesson.plan.get(how, ()))


def test_the_lessons_are_listed_in_teaching_order():
    assert numbers(bool) == ", ".join(map(str, range(1, 17)))
    assert rows("lesson") == [
        [str(it.number), it.title, *(str(it.plan[key]) for key in ("idea", "ages", "minutes"))]
        for it in IN_TEACHING_ORDER
    ]


def test_each_lesson_links_to_the_next_in_that_order():
    for lesson, following in pairwise(IN_TEACHING_ORDER):
        text = "".join("".join(cell["source"]) for cell in lesson.cells)
        assert f"[Next lesson: {following.title} →]({following.path.name})" in text


def test_the_paths_are_those_of_the_app():
    assert rows("age") == [[path.name, numbers(path.takes_in)] for path in PATHS]


def test_the_unit_has_seventeen_periods_and_skips_no_lesson_on_the_way():
    periods, lessons, _ = zip(*rows_in_teach("Period"), strict=True)
    assert list(map(int, periods)) == list(range(1, 18))
    taught = [title.split(".")[0] for title, _ in groupby(lessons) if title]
    assert taught == numbers(bool).split(", ")[: len(taught)]


def test_each_standard_lists_the_lessons_that_claim_it():
    plans = [lesson.plan for lesson in IN_TEACHING_ORDER]
    claimed = {it for plan in plans for how in ("standards", "partly") for it in plan.get(how, ())}
    assert {code: (met, partly) for code, _, met, partly, _ in rows_in_teach("Standard")} == {
        code: (claiming(code, "standards"), claiming(code, "partly"))
        for code in claimed.union(SYLLABUS)
    }


def test_a_standard_that_no_lesson_meets_says_what_is_left_out():
    standards = rows_in_teach("Standard")
    assert [code for code, _, met, _, gap in standards if bool(met) == bool(gap)] == []
