"""A paper task, its key and its way to be done alone, as the pack prints them."""

import html
import json
import re

import pytest

import boardkit as bk
from boardkit.lessons import Paper, Question
from boardkit.lessons.printing.formulas import mathml
from boardkit.lessons.printing.pack import pack_pages


def printed(folder, *cells, text="", plan=None):
    """The words of the worksheet and the plan of a lesson with these lines of code."""
    start = "import boardkit as bk\nfrom boardkit.lessons import *\nlesson = Lesson()"
    code = [{"cell_type": "code", "source": source} for source in (start, *cells)]
    notebook = {
        "metadata": {"lesson": plan or {}},
        "cells": [{"cell_type": "markdown", "source": text}, *code],
    }
    (folder / "own.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    pages = pack_pages(folder)
    return [words(pages[f"own-{kind}.html"]) for kind in ("worksheet", "plan")]


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", page.split("<body>")[1])).split())


def test_a_paper_task_is_printed_with_its_own_key(tmp_path):
    paper = "Paper('Race <b>.', 'Nobody is better.', alone='Roll for both.')"
    cell = f"lesson.add(Question('On a die?', 0.5, paper={paper}))"
    sheet, plan = printed(tmp_path, cell, plan={"standards": ["P8"], "partly": ["P4"]})
    assert "Race <b>. On your own: Roll for both." in sheet
    assert "Nobody" not in sheet
    assert "1. Race <b>. Nobody is better. On screen: On a die? 50" in plan
    assert "StandardsP8 Standards met partlyP4" in plan


def test_plain_text_is_not_given_the_key_of_the_screens_task(tmp_path):
    sheet, plan = printed(tmp_path, "lesson.add(Question('On a die?', 0.5, paper='Race.'))")
    assert "Race." in sheet
    assert "1. Race. On screen: On a die? 50" in plan


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Paper("Race.", ""), "key must be some text"),
        (lambda: Paper("Race.", 0.5), "key must be some text"),
        (lambda: Question("Well?", 0.5, paper=("Race.", "Red")), "takes Paper"),
    ],
)
def test_a_bad_paper_is_refused(make, reason):
    with pytest.raises(bk.BoardkitError, match=reason):
        make()


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        ("R = 1 + pR", "<mi>R</mi><mo>=</mo><mn>1</mn><mo>+</mo><mi>p</mi><mi>R</mi>"),
        (r"\frac16", "<mfrac><mn>1</mn><mn>6</mn></mfrac>"),
        (r"\frac{5}{36}", "<mfrac><mrow><mn>5</mn></mrow><mrow><mn>36</mn></mrow></mfrac>"),
        (r"6^{12} \le x_1", "<msup><mn>6</mn><mrow><mn>12</mn></mrow></msup><mo>≤</mo><msub>"),
        (r"P(\text{a <6>} \mid B)", "<mtext>a&nbsp;&lt;6&gt;</mtext><mo>|</mo>"),
        (r"\unknown<b>", r"<code>\unknown&lt;b&gt;</code>"),
        (r"\frac{1", r"<code>\frac{1</code>"),
        ("^2}", "<code>^2}</code>"),
        ("{" * 5000, "<code>{{{"),
    ],
    ids=lambda it: it[:20],
)
def test_a_formula_becomes_mathematics_or_stays_as_written(latex, expected):
    assert expected in mathml(latex)


def test_a_worksheet_prints_formulas_and_leaves_prices_and_code_alone(tmp_path):
    text = r"So $a_1 * b_2 * c$, or $$2 \times 3$$ It costs $5 or $10. Type `$x$`."
    sheet, _ = printed(tmp_path, text=text)
    assert "So a1*b2*c, or 2\u00d73 It costs $5 or $10. Type $x$." in sheet
