"""Answer boxes, real dice and the order in which activities open."""

from collections import Counter
from fractions import Fraction

import ipywidgets as widgets
import pytest

import boardkit as bk
from boardkit.lessons import DiceTally, DieTest, Lesson, LookBack, Prediction, Question
from boardkit.lessons.sheets.real_rolls import rolls_in_text
from tests.widgets.looking import control, download, enter, labels, press, shown, unstacked, words

RIGHT = [
    "4/9",
    "96/216",
    "96 out of 216",
    "0.44",
    ".44",
    "0,44",
    "44%",
    "44.4 %",
    " 4 / 9 ",
    "0.4444",
]


@pytest.mark.parametrize("text", [*RIGHT, "4 in 9", "44 Percent", "= 4\u20449", "44,4%"])
def test_a_right_answer_is_taken_however_it_is_written(text):
    question = Question("Doubles?", Fraction(4, 9))
    assert "Right: 4/9" in enter(shown(question), text)
    assert question.is_done


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("44", "Type the probability as a fraction"),
        ("44.4", "needs its % sign"),
        ("9/4", "never more than 1"),
        ("-0.44", "below 0"),
        ("4:5", "two ways"),
        ("4/0", "0 at the bottom"),
        ("0.45", "check your rounding"),
        ("0.4", "more digits"),  # it fits the slip as well
        ("", "just one number"),
        ("2*/9", "just one number"),
        ("__import__('os')", "just one number"),
        ("4" * 5000, "characters"),
    ],
)
def test_an_unclear_answer_gets_a_question_back_and_costs_no_try(text, reply):
    question = shown(
        Question("Doubles?", Fraction(4, 9), slips={Fraction(5, 12): "Triples count too."})
    )
    for _ in range(3):
        assert reply in enter(question, text)
    assert "Show me" not in labels(question)
    assert control(question, "Your answer").value == text


@pytest.mark.parametrize("text", ["43/6", "7 1/6", "7⅙", "7.17", "7,2 rolls"])
def test_an_amount_may_be_a_mixed_number_or_have_its_unit(text):
    assert "Right" in enter(shown(Question("How long?", Fraction(43, 6), unit="rolls")), text)


@pytest.mark.parametrize(
    ("answer", "text"), [(Fraction(1, 216), "0%"), (Fraction(215, 216), "100%")]
)
def test_never_and_always_are_not_roundings(answer, text):
    assert "Right" not in enter(shown(Question("Triple?", answer)), text)


def test_a_typical_mistake_gets_its_own_reply_and_two_tries_earn_the_answer():
    question = shown(
        Question("A six?", Fraction(91, 216), slips={1 / 2: "You added."}, hint="Think.")
    )
    assert "You added." in enter(question, "50%")
    assert "Not yet. Think." in enter(question, "1/7")
    assert "91" not in words(question)
    press(question, "Show me")
    assert "91/216" in words(question)


def test_no_widget_holds_an_answer_or_a_later_question_before_it_is_due(monkeypatch):
    def sent():
        return unstacked(str([widget.get_state() for widget in made if widget.comm]))

    made = []
    monkeypatch.setenv("VOILA_PREHEAT", "False")
    monkeypatch.setattr(widgets.Widget, "_widget_construction_callback", made.append)
    lesson = Lesson()
    guess = lesson.add(Prediction("Guess.", Fraction(1234, 5677)))
    question = lesson.add(Question("Later one.", Fraction(4321, 8765), why="Because."))
    lesson.add(LookBack("Well?", guess))
    guess, question, _ = map(shown, lesson.activities)
    assert "Guess." in sent()
    assert "Later one." not in sent()
    enter(guess, "50%", "Your guess", "Lock it in")
    assert "Later one." in sent()
    assert not any(secret in sent() for secret in ("1234/", "4321/", "Because."))
    enter(question, "4321/8765")
    assert "1234/5677" in sent()


def test_in_a_notebook_one_may_skip_ahead_but_not_past_the_prediction():
    lesson = Lesson()
    guess = lesson.add(Prediction("Guess.", Fraction(1, 2)))
    lesson.add(Question("First.", Fraction(1, 3)))
    second = lesson.add(Question("Second.", Fraction(1, 4)))
    guess, _, second = map(shown, lesson.activities)
    press(second, "Open it now")
    assert "prediction first" in words(second)
    enter(guess, "1/3", "Your guess", "Lock it in")
    assert "Second." not in words(second)
    press(second, "Open it now")
    assert "Second." in words(second)


def test_a_locked_prediction_cannot_be_changed():
    guess = shown(Prediction("Which?", "A", choices=["A", "B"]))
    press(guess, "B", "Lock it in", "A")
    assert list(guess.children[0].record.notes()) == [("prediction", "B")]


def test_a_pupils_words_stay_text_on_the_page_and_in_the_download():
    lesson = Lesson()
    guess = lesson.add(Prediction("Guess.", Fraction(1, 2)))
    look_back = lesson.add(LookBack("Well?", guess))
    enter(shown(guess), "1/3", "Your guess", "Lock it in")
    assert "=1+<b>1</b>" in enter(shown(look_back), "=1+<b>1</b>", "In your words", "Save")
    rows = download(shown(lesson.end()).children[0], "Download my work")
    assert [",".join(row.values()) for row in rows] == [
        "Predict,Guess.,prediction,'1/3",
        "Look back,Well?,in my words,'=1+<b>1</b>",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "3 6 1",
        "3,6,1.",
        "361",
        "3-6-1",
        "\ufeff3\t6\r\n\r\n1\r\n",
        "Three, SIX and one",
        "My rolls: 3; 6; 1",
        "1. 3\n2. 6\n3. 1",
        "1) 3 2) 6 3) 1",
        "Roll 1: 3, roll 2: 6, roll 3: 1",
        "\u2682\u2685\u2680",
    ],
)
def test_real_rolls_are_read_however_they_are_written(text):
    assert rolls_in_text(text) == ([3, 6, 1], [])


def test_a_bad_roll_is_pointed_out_and_the_rest_are_kept():
    tally = shown(DiceTally("Roll."))
    said = enter(tally, "3 7 x 12 2.5 6", "Your rolls", "Add")
    assert "Added 2 rolls." in said
    assert control(tally, "Your rolls").value == "7 x 12 2.5"


def test_the_mystery_dies_weights_wait_for_the_verdict():
    test = shown(DieTest("Fair?", bk.Die([701, 701, 701, 701, 701, 9001], mystery=True)))
    press(test, "Roll 50")
    assert "9001" not in words(test)
    press(test, "It is loaded")
    assert "✓ It is loaded" in words(test)
    assert "9001" in words(test)


def test_the_p_value_is_the_binomial_tail():
    assert DieTest("", bk.Die([1, 1]), face=1).p_value(Counter({1: 7, 2: 3})) == Fraction(11, 64)
    assert DieTest("", bk.Die()).p_value(Counter([6, 1, 2])) == Fraction(91, 216)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Question("How many?", 125), "unit="),
        (lambda: Question("Which?", "C", choices=["A", "B"]), "must be A or B"),
        (lambda: Lesson().add("text"), "takes activities"),
    ],
)
def test_an_authors_mistake_is_named(make, reason):
    with pytest.raises(bk.BoardkitError, match=reason):
        make()


def test_a_slip_that_a_house_rule_makes_right_is_dropped():
    question = Question("In?", Fraction(1, 6), slips={1 / 6: "Two faces work.", 1 / 2: "Count."})
    assert [reply for _, reply in question.typical_mistakes()] == ["Count."]
    assert "Right" in enter(shown(question), "0.17")
