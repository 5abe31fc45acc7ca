"""The teacher's controls, files and classes."""

import re

from tests import launch
from tests.classroom.steps import (
    choose_lesson,
    exported,
    is_saved,
    nickname,
    predict_in_lesson_one,
    upload,
)

PAPER = b"Year 8\r\nName;Roll 1;Roll 2\r\n=Table 1;6;6\r\nTable 2;7;1\r\nTable 3;2;3\r\n"


def test_a_joke_is_set_aside_and_restored_and_a_late_prediction_does_not_count(teacher, visit):
    choose_lesson(teacher, "Is a six harder")
    joker, late = visit(teacher.link), visit(teacher.link)
    predict_in_lesson_one(joker, "99%")
    teacher.reads("1 prediction ")
    teacher.press("Marks")
    teacher.pick(nickname(joker))
    teacher.reads("prediction: 99%")
    teacher.pick("Set aside", number=-1)
    teacher.reads("Restore")
    assert [it["mark"] for it in exported(teacher) if it["what"] == "prediction"] == ["set aside"]
    teacher.press("Projector")
    teacher.reads("0 predictions")
    teacher.press("Marks")
    teacher.pick(nickname(joker), "Restore")
    teacher.press("Projector", "Reveal the answer")
    late.reads("The answer: 29.6%")
    predict_in_lesson_one(late, "29.6%")
    is_saved(late)
    assert {it["what"] for it in exported(teacher)} >= {"prediction after the reveal"}
    teacher.press("Projector")
    teacher.settle()
    teacher.reads("1 prediction ")


def test_paper_rolls_are_counted_once_and_reach_the_pupils(teacher, visit):
    teacher.press("Collect work")
    teacher.reads("Results from paper")
    upload(teacher, "rolls.csv", PAPER)
    teacher.reads("Choose the lesson that it belongs to")
    choose_lesson(teacher, "Is a six harder")
    teacher.press("Collect work")
    teacher.reads("Results from paper")
    upload(teacher, "rolls.csv", PAPER)
    teacher.choose("What are these?", "Rolls of a real die")
    doubt = "1 row cannot be counted. Row 4: '7' is not a roll from 1 to 6."
    teacher.choose(f"{doubt} What should happen?", "Count only the other rows")
    teacher.press("Import 4 rolls")
    teacher.reads("Real dice · 4 rolls in 2 rows")
    upload(teacher, "rolls (1).csv", PAPER.replace(b"7", b"1").replace(b"2;3", b"2;4"))
    doubt = "This lesson already has results from paper."
    teacher.choose(f"{doubt} Should this sheet be added, or replace an earlier one?", "rolls.csv")
    teacher.press("Import 6 rolls")
    teacher.reads(r"Added 6 rolls in 3 rows from rolls \(1\).csv, in place of rolls.csv")
    assert "=Table 1" in [row["pupil"] for row in exported(teacher)]
    teacher.press("Projector")
    teacher.reads("6 rolls pooled.*Share of sixes, estimated: 33.3%")  # the only pool with any
    pupil = visit(teacher.link)
    predict_in_lesson_one(pupil, "1/3")
    pupil.enter("Your rolls", "6" * 12, "Add")
    pupil.press("Get the class's rolls")
    pupil.reads("The others have 6 rolls")
    teacher.reads("18 rolls pooled")
    pupil.press("Roll 100 more", "Continue", "1,000")
    pupil.reads("Mean of 1,000 trials")
    is_saved(pupil)
    yes = int(twos_in(pupil))
    teacher.press("Reveal the answer")
    teacher.reads(f"Exactly two. How often it happened, estimated: {yes / 1000:.1%}.*Exact: 29.6%")
    teacher.choose("Pool", "Trials")
    teacher.reads("Mean result.*Exact: 2.00")


def twos_in(pupil):
    """How many of a pupil's 1,000 trials had two sixes, by the words of their histogram."""

    def counts():
        markup = " ".join(str(it.get("value")) for _, it in pupil.shown())
        return re.search(r"Histogram[^>]*\b2: (\d{3})", markup)

    return pupil.until(counts, "the histogram")[1]


def test_choosing_a_lesson_brings_everyone(teacher, visit):
    pupil = visit(teacher.link)
    choose_lesson(teacher, "Is a six harder")
    assert launch.wait_until(pupil.ending, "the page to end") == "lost"
    predict_in_lesson_one(pupil.open(pupil.origin), "1/4")
    teacher.reads("1 prediction ")
