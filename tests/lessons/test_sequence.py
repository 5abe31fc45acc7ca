"""The bundled lessons: their answers, their shape, and what they load."""

import subprocess
import sys
from fractions import Fraction

import pytest

from boardkit.lessons import LookBack, Play, Prediction, Question, TryIt
from tests.lessons.doing import text_of
from tests.lessons.editing import edited
from tests.lessons.keys import LESSONS, WORKED_OUT, activities, answers, name

KNOWN = [
    [Fraction(5, 6) ** 12, 66 * Fraction(1, 6) ** 2 * Fraction(5, 6) ** 10],
    ["The same as before", Fraction(1, 3), Fraction(32, 243), 1, 2, 3],
    [Fraction(3, 5), Fraction(27, 65)],
    [216, 120, Fraction(4, 9)],
    [Fraction(91, 216), 125, 75, 15, Fraction(1, 2), Fraction(152, 216), Fraction(16, 216)],
    [Fraction(31, 91), Fraction(31, 96)],
    [Fraction(3, 2), Fraction(21, 4), Fraction(985, 1296)],
    ["1 ahead", Fraction(1, 6), Fraction(7, 36), Fraction(43, 216), Fraction(17107, 279936)],
    ["They take the same time", 6, 7, Fraction(43, 6)],
    [Fraction(11, 64)],
]


@pytest.mark.parametrize(
    ("lesson", "known"), [*zip(LESSONS[:10], KNOWN, strict=True)], ids=map(name, LESSONS[:10])
)
def test_the_key_has_the_known_answers(lesson, known):
    key = answers(lesson)
    assert [value for value in known if value not in key] == []


@pytest.mark.parametrize("number", WORKED_OUT)
def test_every_answer_is_the_one_worked_out_without_the_engine(number):
    found = [answer_of(task) for task in activities(LESSONS[number - 1])]
    assert [it for it in found if it is not None] == WORKED_OUT[number]


def answer_of(task):
    if hasattr(task, "blanks"):
        return " ".join(task.answers.values())
    return set(task.wanted) if hasattr(task, "wanted") else getattr(task, "answer", None)


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_each_slip_gets_its_own_reply(lesson):
    for task in activities(lesson):
        for slip, reply in getattr(task, "slips", {}).items():
            judged = task.judge(text_of(slip))
            assert judged.verdict == "wrong", task.prompt
            assert reply in judged.reply


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_each_lesson_has_the_whole_shape(lesson):
    kinds = [type(activity) for activity in activities(lesson)]
    assert kinds[:2] == [Play, Prediction]
    look_back = kinds.index(LookBack)
    assert TryIt in kinds[:look_back]
    assert Question in kinds[:look_back]
    assert kinds[look_back:].count(Question) >= 3
    assert lesson.plan["minutes"] == sum(minutes for minutes, _ in lesson.plan["timings"])
    assert 30 <= lesson.plan["minutes"] / lesson.plan.get("periods", 1) <= 45
    assert "extension" in lesson.cells[-1]["metadata"]["tags"]


@pytest.mark.parametrize(
    ("number", "old", "new", "expected"),
    [
        (2, "Wahoo(players=2)", "Wahoo(players=2, enter_on=[6])", Fraction(5, 6) ** 5),
        (3, "Wahoo(players=2)", "Wahoo(players=2, enter_on=[1, 2, 3])", Fraction(2, 3)),
        (5, "ForwardAdvance()", "ForwardAdvance(die=bk.Die([1, 1, 1, 1, 1, 5]))", Fraction(7, 8)),
        (8, "Wahoo(players=2, marbles=1)", "Wahoo(players=2, marbles=1, again_on=[])", 0),
    ],
)
def test_answers_follow_a_changed_house_rule(number, old, new, expected):
    lesson = LESSONS[number - 1]
    assert expected not in answers(lesson)
    assert expected in answers(edited(number, (old, new)))


def test_every_cell_runs_with_its_extension_and_none_loads_numba(tmp_path):
    script = """
import sys
from boardkit.server.notebooks import bundled_notebooks
from boardkit.notebook_folder.lessons import lessons_in
for lesson in lessons_in(bundled_notebooks() / "lessons"):
    names = {}
    for cell in lesson.cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    print(lesson.path.name, "numba" in sys.modules)
"""
    run = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, cwd=tmp_path
    )
    assert run.returncode == 0, run.stderr
    assert run.stdout.count(".ipynb False") == len(LESSONS)


def test_the_squares_for_two_dice_do_not_read_as_two_digit_numbers():
    grid = next(task for task in activities(LESSONS[12]) if hasattr(task, "wanted"))
    assert grid.texts()["1 4"] == "1,4"
