"""Marking against the real keys and slips of every lesson and kind of practice."""

from decimal import Decimal
from fractions import Fraction
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from boardkit.lessons import Question
from boardkit.lessons.answers.marking import MORE_DIGITS
from boardkit.lessons.practice.topics import TOPICS, problems
from tests.lessons.keys import LESSONS, activities


@cache
def shipped():
    tasks = [task for lesson in LESSONS for task in activities(lesson)]
    tasks += [it.question for task in tasks for it in getattr(task, "blanks", {}).values()]
    tasks += [it for topic in TOPICS for level in (1, 2, 3) for it in problems(topic, level, 1, 6)]
    return [it for it in tasks if isinstance(it, Question) and not it.choices]


def test_every_correct_rounding_of_every_key_is_right():
    """From a whole percent, or one place for an amount over 1. To round to 0 is to say "never"."""
    for question in shipped():
        key = Fraction(question.answer)
        for places in range(1 if key > 1 else 2, 7):
            rounded = Decimal(round(key * 10**places)).scaleb(-places)
            texts = [f"{rounded:f}", *[f"{rounded.scaleb(2):f}%"] * (question.unit is None)]
            for text in texts if rounded or not key else ():
                assert question.judge(text).verdict == "right", (question.prompt, text)


@settings(max_examples=15)
@given(st.sampled_from([2, 5, 10, 20, 100, 1000]) | st.integers(2, 300), st.integers(-1, 1))
def test_no_wrong_fraction_is_right_or_close(bottom, off):
    for question in shipped():
        top = round(question.answer * bottom) + off
        if all(abs(Fraction(top, bottom) - it) > 1e-9 for it in (question.answer, *question.also)):
            judged = question.judge(f"{top}/{bottom}")
            assert judged.verdict != "right", (question.prompt, top, bottom)
            assert judged.reply != MORE_DIGITS, (question.prompt, top, bottom)
