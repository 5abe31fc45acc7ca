"""Marking and pooling from records alone."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction

import pytest

import boardkit as bk
from boardkit.lessons import Counting, DiceTally, Prediction, Question, TryIt
from boardkit.lessons.records import PredictionRecord, Run, TryItRecord


@pytest.mark.parametrize(
    ("text", "verdict", "reply"),
    [
        ("96/216 = 4/9", "right", "Right: 4/9"),
        ("4/9 ≈ 0.44", "right", "Right"),
        ("90/216 = 5/12", "wrong", "Triples count too."),
        ("1/2", "wrong", "Not yet. Count."),
        ("1/2 = 4/9", "unclear", "not all equal"),
        ("44", "unclear", "Type the probability as a fraction"),
    ],
)
def test_a_question_judges_an_answer(text, verdict, reply):
    slips = {Fraction(5, 12): "Triples count too."}
    judged = Question("Doubles?", Fraction(4, 9), slips=slips, hint="Count.").judge(text)
    assert judged.verdict == verdict
    assert reply in judged.reply


def test_a_question_judges_a_choice():
    question = Question("Who?", "Red", choices=["Red", "Blue"])
    verdicts = [question.judge(text).verdict for text in (" red", "Blue", "Green")]
    assert verdicts == ["right", "wrong", "unclear"]


def test_only_predictions_locked_in_before_the_reveal_are_pooled():
    records = [
        PredictionRecord(guess="25%", confirmed=True),
        PredictionRecord(guess="1/2", confirmed=True),
        PredictionRecord(guess="1/6", confirmed=True, late=True),
        PredictionRecord(guess="1/3"),
    ]
    assert list(Prediction("Six?", 1 / 6).pool(records)) == [0.25, 0.5]


def test_trials_are_pooled_by_trial_and_dotted_by_pupil():
    two_rolls = bk.Future(Counting().start(), rolls=2)
    task = TryIt("Sixes? Run it.", two_rolls, lambda it: it.count, shares={"Any?": bool})
    counts = [[(0, 1), (2, 1)], [(0, 7), (1, 1)], []]
    pools = task.pool([TryItRecord(runs={"": Run(1, 9, it, [])}) for it in counts])
    mean, share = pools["Trials"], pools["Any?"]
    assert (mean.trials.reading().value, mean.each_result()) == (0.3, [1, 1 / 8])
    assert (share.trials.reading().value, share.each_result()) == (0.2, [1 / 2, 1 / 8])
    assert (share.about, share.exact()[True]) == ("Sixes? Any?", Fraction(11, 36))


def test_real_rolls_follow_the_sixes_of_the_lessons_die():
    tally = DiceTally("Roll.", die=bk.Die([1, 1, 1, 1, 1, 3]))
    pool = tally.pool([Counter([6, 1]), Counter(), Counter([2, 2])]).following(6)
    assert (pool.each_result(), pool.exact()[True]) == ([0.5, 0], Fraction(3, 8))


def test_judging_printing_and_pooling_load_no_widget_library(tmp_path):
    script = f"""
import os, pathlib, sys
from boardkit.lessons import Question
from boardkit.lessons.printing.pack import write_pack
from boardkit.server.notebooks import bundled_notebooks
from boardkit.book.book import Book
from boardkit.book.requests import FetchClass
from boardkit.teacher.class_work import ClassWork
os.chdir(bundled_notebooks())
pages = write_pack(pathlib.Path("lessons"), pathlib.Path({str(tmp_path)!r}))
pools = ClassWork(FetchClass().apply(Book())[1], "lessons/02-is-a-six-harder.ipynb").pools()
print(Question("?", 0.5).judge("1/2").verdict, len(pools), "ipywidgets" in sys.modules)
"""
    assert (
        subprocess.check_output([sys.executable, "-c", script]).split() == b"right 3 False".split()
    )
