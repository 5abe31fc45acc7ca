"""No worksheet prints an answer where it asks for it, and no slip hides another or the key."""

import ast
import html
import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest

from boardkit.lessons import Question
from boardkit.lessons.activities.question import Posed
from boardkit.lessons.printing.pack import pack_pages
from tests.lessons.keys import LESSONS, activities, name
from tests.widgets.looking import unstacked

# Figures that are about something else, and happen to round to an answer.
COINCIDENCES = {
    "04-two-dice": [(12, "15")],  # the number of the last step
    "13-where-is-it-safe": [(6, "20%")],  # the risk at 6 ahead, and not at 3
}


@cache
def pack():
    return pack_pages(LESSONS[0].path.parent)


def words(markup):
    return html.unescape(
        re.sub(r"(?s)<style.*?</style>|<svg.*?</svg>|<[^>]*>", " ", unstacked(markup))
    )


def figures(markup):
    """Each share that is written out, and each count too large to be a face or a total."""
    written = re.findall(r"\d+(?:/\d+|\.\d+%?|%| (?:out of|of|in) \d+)?", words(markup))
    return [it for it in written if not it.isdecimal() or int(it) > 12]


def tabulated(markup):
    """What a table lets a pupil read off: one cell out of another, or a grid's size."""
    cells = re.findall(r"<td[^>]*>(\d+)</td>", markup)
    grids = re.findall(r'(?s)<div class="blocks">.*?</section>', markup)
    sizes = [str(len(re.findall(r"<td[^>]*></td>", it)) - it.count("<table")) for it in grids]
    return [*sizes, *(f"{top}/{bottom}" for top, bottom in permutations(cells, 2))]


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_no_page_of_a_worksheet_gives_away_what_it_asks(lesson):
    """Whatever the paper, only a turn that the worksheet forces keeps two things apart."""
    pages, found = pack()[f"{name(lesson)}-worksheet.html"].split('class="stop"'), []
    for number, task in enumerate(activities(lesson), 1):
        if isinstance(task, Posed) and not task.choices:
            [page] = (it for it in pages if f"<b>{number}. " in it)
            before, _, rest = page.partition(f"<b>{number}. ")
            after = rest.partition("</section>")[2]  # A table that comes before is its data.
            question = Question("", task.answer, unit=task.unit)
            printed = {*figures(before.split("<body>")[-1] + after), *tabulated(after)}
            found += [(number, it) for it in printed if question.judge(it).verdict == "right"]
    assert found == COINCIDENCES.get(name(lesson), [])


class KeepEverySlip(ast.NodeTransformer):
    """A dict forgets one of two equal keys, so make each slip's key a pair with its reply."""

    def visit_keyword(self, node):
        if node.arg == "slips":
            slips = node.value
            if isinstance(slips, ast.DictComp):
                slips.key = ast.Tuple([slips.key, slips.value])
            else:
                pairs = zip(slips.keys, slips.values, strict=True)
                slips.keys = [key and ast.Tuple([key, reply]) for key, reply in pairs]
        return node


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_no_two_slips_have_one_value_and_none_is_the_answer(lesson, monkeypatch):
    def rewritten(cell):
        tree = KeepEverySlip().visit(ast.parse("".join(cell["source"])))
        return cell | {"source": ast.unparse(tree)}

    def check(question):
        values = [it[0] if isinstance(it, tuple) else it for it in question.slips]
        values = [it if question.choices else Fraction(it) for it in (question.answer, *values)]
        values = [it if question.choices else round(it, 9) for it in values]
        assert len(set(values)) == len(values), question.prompt

    monkeypatch.setattr(Question, "__post_init__", check)  # which would drop the answer's slip
    cells = [rewritten(it) if it["cell_type"] == "code" else it for it in lesson.cells]
    assert any(getattr(it, "slips", None) for it in activities(replace(lesson, cells=cells)))
