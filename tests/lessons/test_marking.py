"""A pupil who is right is never told otherwise, and a guess does not pass."""

import re
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from boardkit.engine.errors import BoardkitError
from boardkit.lessons import Prediction, Question
from boardkit.lessons.activities.quiz import QuizProblem
from boardkit.lessons.answers import Unclear, written
from boardkit.lessons.assessment import Mark
from boardkit.lessons.records import PredictionRecord, QuestionRecord, QuizRecord
from boardkit.odds.chance import Chance

SIXTH = (Fraction(1, 6), None)
RIGHT = {
    SIXTH: """one sixth; One-sixth; a sixth; 1 sixth; 1/6th; one in six; 1 in 6 chance; 1/6.; 1/6!
        a 1-in-6 chance; one chance in six; 1 in every 6; one out of six; 1 over 6; ⅙; ¹\u2044₆
        0.1666...; 0.1666…; 0.16...; 0.1667...; 0.16̇; 0.1(6); 0.16 recurring; 16.666...%; 16.6̇%
        16 2/3%; 16⅔ %; 100/6%; 17%; 0,17; 0,167; 0·17; 16,667%; seventeen percent; (1/6)
        the chance is 1/6.; P(six) = 1/6; P(X=6) = 1/6; p=1/6; Answer: 1/6; I think it's 1/6
        The probability of rolling a 6 is 1/6; 1/6 chance of getting a six; 1/6 of the time
        1/6 because there are six faces; 1/6 or 16.7%; 1/6 (about 17%); 1/6, so 0.17; ≈0.17
        0.17 (2 d.p.); 0.167 to 3 sf; approx. 17%; 1/6 x 100 = 16.7%; 6^-1; 6⁻¹; half of a third
        nought point one seven; 1 ÷ 6; 1 - 0.8333...; 1/6 = 0.1666... = 17%; ~17%; x = 1/6; 1/6?
        1/6 = 0.166; 1/6 = 16.6%; once in six; once every six rolls; 1 out of 6 faces; 1/6 :)
        0.167\u202c; \u202a1\u200b/6\u202c; \ufeff17\u2060%; 1\ufe0f\u20e3/6; +1/6; ¹/₆
        16·7%; 17e-2""",
    (Fraction(1, 3), None): "a third; 33 1/3%; 33⅓%; 0.3...; 0.3r; 0.3̅; 1/6+1/6; 1 in 6 + 1 in 6",
    (Fraction(5, 6), None): "P(not six) = 5/6; the chance of not getting a six is 5/6; five sixths",
    (Fraction(4, 9), None): "96/216 = 4/9; 96 of 216; 2*2/9; (90+6)/216; 90+6 out of 216; (2/3)²",
    (Fraction(2, 9), None): """2/3 x 1/3; 2/3x1/3; 2/3 \u00d7 1/3; 2/3·1/3; (2/3)(1/3); 2/3 of 1/3
        two thirds times a third; 2/3 * 1/3 = 0.67 * 0.33 = 0.22; 2/3 X 1/3 = 2/9""",
    (
        Fraction(91, 216),
        None,
    ): """1-(5/6)^3; 1 \u2212 (5/6)³; 1-(5/6)**3; 1 - ⅚³; 0.4212...; 1 - 5^3/6^3
        1 - P(no 6) = 1 - 125/216 = 91/216; 1-(5/6)^3 = 1-0.579 = 0.421; 1 - five sixths cubed
        ninety-one out of two hundred and sixteen""",
    (Fraction(3, 5), None): "12/36 ÷ 20/36; 1/3 / 5/9; (1/3)/(5/9); three fifths; 0.6; point six",
    (Fraction(2, 5), None): "2 out of 5 marbles; 2 red out of 5; 2/5 are red; red: 2/5",
    (Fraction(5, 8), None): "five eighths; 62.5%; 62 1/2 percent; 63%",
    (Fraction(25, 36), None): "twenty-five thirty-sixths; 0.69444...; (5/6)\u02c62; 5²/6²",
    (Fraction(125, 216), None): "5³/6³; 5³\u20446³; 5^³/6^³; 5³ / 216; (5/6)\u03023",
    (Fraction(1, 1296), None): "1/1.296; 1 in 1.296; 1/1,296; 1/6⁴; 8e-4",
    (Fraction(1, 72), None): "1%; 1.4%",
    (
        Fraction(7, 2),
        "holes",
    ): "3(1/2); 3 (1/2); 3·5; 3¹/₂; 3\u20641/2; 7(1/2); 7/2 = 3·5",
    (Fraction(5, 2), "points"): "+2.5; + 2.5 points; plus 2.5; +5/2",
    (36, "outcomes"): "6·6; 6·6 = 36",
    (Fraction(3, 11), None): "0.27 recurring; 0.2727...; 0.2̇7̇",
    (
        Fraction(1, 2),
        None,
    ): "a half; half; evens; an even chance; fifty-fifty; 50/50; 0.5...; it is half; ,5",
    (0, None): "impossible; no chance; zero; 0%; It's impossible.",
    (1, None): "certain; 100%; one; 16/16",
    (Fraction(1, 216), None): "0.5%; 0.0046; 4.63e-3",
    (Fraction(11, 64), None): "176/1,024; 176 out of 1 024; (120+45+10+1)/2^10",
    (Fraction(5, 6) ** 12, None): "11%; (5/6)^12; (5/6)¹²; 0.112",
    (80, "sixes"): """80 times; eighty; about 80 sixes.; 480/6; 1/6 of 480 = 80; 80 out of 480
        80 sixes in 480 rolls; I would expect 80; 80 times out of 480; 80.0; 80 of them""",
    (1, "sixes"): "1 six; one six",
    (6, "sixes"): "six; six sixes",
    (3, "rolls"): "3 more rolls; three rolls on average; 3rolls; E = 3; 3 goes; 3!; 3 tries",
    (1024, "lists"): "1,024; 1 024; 2^10; 1,024 different lists; one thousand and twenty-four",
    (200, "rolls"): "two hundred",
    (120, "outcomes"): """120 out of 216; 120 of the 216 outcomes; 6x5x4 = 120 out of 216; 5!; 120!
        there are 120 ways; 10C3; 10 choose 7; C(10, 3); 10!/(7!3!); 6!/3!; a hundred and twenty
        120 (out of 216); 120, out of 216; 120x""",
    (Fraction(43, 6), "rolls"): "7,167; 7.17; 7.2; seven and a sixth; 7.1666...; 7 + 1/6",
    (Fraction(1, 2), "sixes"): "1 in 2; 108/216; half",
    (Fraction(-1, 2), "points"): "-0.5; -1/2; minus a half",
}
UNCLEAR = {
    SIXTH: """0.2; 20%; 1; 0.16; 1/6 or 1/3; 1/3 or 1/6; not 1/6; it isn't 1/6; 1/6 or less
        the chance is not 1/6; more than 1/6; over 1/6; at least 1/6; <1/6; p != 1/6; p ≠ 1/6
        1/6 or more; never 1/6; 1/2 + 1/3 = 1/6; 1/6 = 1/3 = 1/6; 1/3, 1/6; 1/6 (1/3)
        1/6 is wrong; 1/6 but maybe 1/3; 1:6; 1/6 +; (1/6; 1/0; 0^-1; 4^0.5; 0.16 or 0.17; 17
        the chance is 1/3 or it is 1/6; 1/6 because it is 1/3; not: 1/6
        1/6 chance of a six or a third; the chance that it could not be 1/6 is 1/3 or 1/6; ...""",
    (Fraction(61, 125), None): "0.5; 50%; 0.50; 0.5 = 61/125",
    (Fraction(43, 216), None): "1/5 = 43/216",
    (1, None): "almost certain; not certain; uncertain",
    (3, "rolls"): "3 or more; 3 or 4; more than 3; 3 less; 3 dozens; 3%; 3 to 4; 2 + 2 = 3",
    (120, "outcomes"): "120/216; 240 out of 2; 120 out of 100; 6x5 = 30x4 = 120",
    (1024, "lists"): "1.024",
    (80, "sixes"): "480 x 0.167; 480 x 0.17 = 81.6",
    (Fraction(1, 36), None): "0.17 x 0.17; 1/6 x 1/6 = 1/12; 1/36 = 0.02",
    (Fraction(1, 1296), None): "0.001",
    (Fraction(21, 4), "holes"): "5",
}
WRONG = {
    SIXTH: """1/7; 1/5; 17/100; 17 out of 100; 0.3; five sixths; impossible; certain; 1/2 + 1/3
        0.1818...; 2/6 = 1/3""",
    (Fraction(61, 125), None): "0.48 recurring; 62/125; 1/2; a half; 49/100",
    (
        Fraction(15, 28),
        None,
    ): "1/2; evens; 1 in 2; 1/2 = 0.5; 1/2 x 100 = 50%; 27/50 = 54%",
    (Fraction(1, 1296), None): "1/1000; 1/1.000",
    (4, "holes"): "3·5; 3(1/2)",
    (Fraction(11, 64), None): "177/1024",
    (216, "outcomes"): "120 out of 216; 215",
    (120, "outcomes"): "119 out of 216; 96 out of 120; 120 thousand",
    (3, "rolls"): "3,000; 3 squared",
    (80, "sixes"): "480 x 0.33; 480 x 0.2; 81.6",
}


@pytest.mark.parametrize(
    ("verdict", "answer", "unit", "texts"),
    [
        pytest.param(verdict, *asked, texts, id=f"{verdict}-{float(asked[0]):.3g}")
        for verdict, table in {"right": RIGHT, "unclear": UNCLEAR, "wrong": WRONG}.items()
        for asked, texts in table.items()
    ],
)
def test_each_way_of_writing_gets_its_verdict(verdict, answer, unit, texts):
    question = Question("?", answer, unit=unit)
    judged = {it: question.judge(it.strip()) for it in texts.replace("\n", ";").split(";")}
    assert {text: it for text, it in judged.items() if it.verdict != verdict} == {}


CHANCES = st.fractions(0, 1, max_denominator=300)


@given(CHANCES, CHANCES, st.sampled_from([1, 2, 3]), st.integers(-1, 1))
@example(Fraction(61, 125), Fraction(1, 3), 1, 0)
@example(Fraction(6, 11), Fraction(1, 2), 1, 0)
def test_equal_decimals_get_one_verdict_and_so_do_equal_fractions(answer, slip, places, off):
    value = min(max(round(answer, places) + Fraction(off, 10**places), 0), 1)
    top, bottom, decimal = value.numerator, value.denominator, float(value)
    decimals = [f"{decimal}", f"{decimal:.5f}", f"{decimal:.1%}", f"{100 * decimal:g}%"]
    fractions = [f"{top}/{bottom}", f"{3 * top} out of {3 * bottom}", f"1 - {1 - value}"]
    question = Question("?", answer, slips={slip: "A slip."})
    for forms in (decimals, fractions):
        assert len({question.judge(it) for it in forms}) == 1


@given(st.fractions(Fraction(1, 20), Fraction(99, 100), max_denominator=2000), st.integers(2, 8))
def test_a_whole_percent_or_finer_is_right_and_so_is_the_key(answer, places):
    for text in (f"{float(answer):.{places}f}", written(answer, None)):
        assert Question("?", answer).judge(text).verdict == "right", text


PIECES = [*"0169 .,/()^!%-+x=…½²\u0307", "...", " of ", " in ", "half", "six", "ths", " r", "c"]


@given(st.lists(st.sampled_from(PIECES), max_size=12), st.sampled_from([None, "rolls"]))
def test_nothing_that_is_typed_raises(pieces, unit):
    assert Question("?", Fraction(1, 6), unit=unit).judge("".join(pieces)).reply


TEN_PRIMES = [251, 241, 239, 233, 229, 227, 223, 211, 199, 197]
TOO_BIG = ["9^9^9", "9**9**9", "(9^999)^999", "1e999999", "999!/2!", "9^99", "(" * 50 + ")" * 50]
TOO_BIG += [joiner.join(f"1/{it}^1200" for it in TEN_PRIMES) for joiner in "+*="]
TOO_BIG += ["1/" + "/".join(["200!"] * 20)]


@pytest.mark.parametrize("text", TOO_BIG)
def test_what_is_too_big_is_refused(text):
    assert re.search("too big|up to 200|over 12", Question("?", 3, unit="rolls").judge(text).reply)


def test_there_is_room_for_any_power_that_a_class_needs():
    assert Question("?", 1 - Fraction(5, 6) ** 1000).judge("1-5^1000/6^1000").verdict == "right"


def test_single_asks_for_the_working_to_be_finished():
    question = Question("?", Fraction(2, 9), single=True)
    for text in ("2/3 x 1/3", "2/3 x 2/3", "1 - 7/9 = 2/3 x 1/3"):
        assert "type only the number that you get" in question.judge(text).reply
    for text in ("2/3 x 1/3 = 2/9", "8/36", "8 out of 36", "22%", "two ninths"):
        assert question.judge(text).verdict == "right"
    assert Question("?", 80, unit="sixes", single=True).judge("480/6").verdict == "unclear"


def test_working_from_printed_figures_is_right_and_adding_gets_its_reply():
    five, printed = Fraction(3635, 100_000), Fraction(364, 10_000)
    answer, also = 1 - (1 - five) ** 30, [1 - (1 - printed) ** 30]
    question = Question("?", answer, also=also, slips={30 * five: "You added."})
    for text in ("0.6712", "1-(1-0.0364)^30", "1 - 0.9636^30 = 67.12%"):
        judged = question.judge(text)
        assert (judged.verdict, "67.1%" in judged.reply) == ("right", True)
    for text in ("109%", "1.09", "109.2%", "30 x 3.64%"):
        assert question.judge(text).reply == "You added."
    assert "never more than 1" in question.judge("150%").reply
    assert question.fingerprint == Question("?", answer).fingerprint
    assert (
        Question("?", Fraction(17107, 279936), also=[Fraction(11, 180)]).judge("11/180").verdict
        == "right"
    )


@pytest.mark.parametrize("also", [0.5, ["1/2"], [float("nan")]])
def test_also_takes_numbers(also):
    with pytest.raises(BoardkitError, match="list of numbers"):
        Question("?", 0.5, also=also)


def test_a_correct_rounding_counts_though_a_slip_rounds_to_it_too():
    question = Question("?", Fraction(2, 27), slips={Fraction(15, 216): "Triples count too."})
    assert [question.judge(it).verdict for it in ("7%", "2/27 = 7%")] == ["right", "right"]
    assert {question.judge(it).reply for it in ("6.9%", "15/216 = 7%")} == {"Triples count too."}


@pytest.mark.parametrize(
    "text", ["2", "two", "2 faces", "three eights", "3 8s", "33", "1", "1 way"]
)
def test_a_bare_count_is_asked_what_it_is_out_of(text):
    question = Question("?", Fraction(2, 6), slips={2: "That is 4 against 2."})
    judged = question.judge(text)
    assert (judged.verdict, judged.reply[:34]) == ("unclear", "Type the probability as a fraction")


@pytest.mark.parametrize(
    ("prompt", "answer", "unit", "right", "queried"),
    [
        ("?", Fraction(1, 2), "pounds", "£0.50; half a pound; 0.5 pounds", "50p; 50 pence; $0.50"),
        ("It costs £2.", 50, "pence", "50p; 50 p; fifty pence; 50", "£50; £0.50; 50 pounds; 50c"),
        ("?", 2, "£", "£2; 2 pounds; +£2", "2p; €2"),
        ("In 2 hours?", 2, "minutes", "2 min; 2 minutes; two mins", "2 hours; 2h; 2 secs; 2 days"),
        ("In 3 turns?", 7, "rolls", "7 throws; 7 rolls in 3 turns", "7 demis; 7 turns; 7p; £7"),
        ("In a turn?", 7, "holes", "7 spaces; 7 holes per turn; 7 steps a go", "7 rolls; 7 games"),
        ("A coin shows heads?", 36, "times", "36 heads; 36 tosses", "36 tails; 36 pairs"),
        ("Yellow?", 15, "counters", "15 yellow counters; 15 yellows", "15 red counters; 15 bags"),
        ("?", 25, "percent", "25%; 25 per cent; 25", "25p"),
        ("How many minutes in 2 hours?", 120, "", "120 minutes; 120 min", "120 hours; £120"),
        ("Of the sweets?", 0.4, None, "2 out of 5 sweets; 2 in 5 cards", "0.4 demis; £0.40; 2/5p"),
    ],
)
def test_a_name_is_dropped_only_if_it_is_harmless_here(prompt, answer, unit, right, queried):
    question = Question(prompt, answer, unit=unit)
    expected = dict.fromkeys(right.split(";"), "right") | dict.fromkeys(
        queried.split(";"), "unclear"
    )
    assert {it: question.judge(it).verdict for it in expected} == expected


def each_example():
    for table in (RIGHT, UNCLEAR, WRONG):
        for (answer, unit), texts in table.items():
            yield from ((answer, unit, it.strip()) for it in re.split("[;\n]", texts))


def test_a_quiz_speaks_of_each_unclear_answer_and_says_the_same_whatever_is_right():
    for answer, unit, text in each_example():
        quiz, other = (QuizProblem("?", it, unit=unit) for it in (abs(answer), Fraction(7, 97)))
        said = quiz.query(text) + quiz.reminder(text)
        assert said == other.query(text) + other.reminder(text), text
        assert said or quiz.judge(text).verdict != "unclear", text


def test_a_quiz_takes_a_correct_rounding_when_it_is_handed_in():
    quiz = QuizProblem("?", Fraction(5, 13), slips={Fraction(3, 8): "A slip."})
    assert quiz.assess(QuizRecord(tries=["38%"])).mark is Mark.FIRST


@pytest.mark.parametrize(
    ("unit", "text"),
    [("holes", "3·5"), ("holes", "3(1/2)"), (None, "1/1.296"), ("pounds", "50p"), (None, "2")],
)
def test_a_prediction_is_not_locked_in_while_it_is_in_doubt(unit, text):
    with pytest.raises(Unclear):
        Prediction("?", 0.5, unit=unit).read(text)


def test_a_guess_that_an_earlier_release_took_is_still_handed_in_and_pooled():
    prediction = Prediction("?", 3, unit="rolls")
    records = [PredictionRecord(guess=it, confirmed=True) for it in ("7 demis", "4 turns", "£2")]
    for record in records:
        prediction.check(record)
    assert list(prediction.pool(records)) == [7, 4, 2]


def mark_of(question, *tries):
    return question.assess(QuestionRecord(tries=[*tries])).mark


def test_a_stored_try_keeps_an_unknown_name_but_not_another_measure():
    question = Question("?", 2, unit="minutes")
    again = [mark_of(question, it) for it in ("2 minuts", "2 hours", "£2")]
    assert again == [Mark.FIRST, Mark.WRONG, Mark.WRONG]


@pytest.mark.parametrize(
    ("answer", "unit", "text"),
    [
        (Chance(6, 216), None, "6 of 216 = 1/36 (exact) ≈ 2.8%"),
        (Fraction(3, 5), None, "3/5 = 60.0% (exact)"),
        (Fraction(5, 6) ** 12, None, "11.2% (rounded)"),
        (Fraction(1, 10**12), None, "almost 0% (rounded)"),
        (Fraction(43, 6), "rolls", "43/6 (exact) ≈ 7.167 rolls"),
        (Fraction(7, 2), "holes", "7/2 = 3.5 holes (exact)"),
        (1, "sixes", "1 six"),
    ],
)
def test_a_rounded_figure_is_never_called_exact(answer, unit, text):
    assert written(answer, unit) == text


def test_a_stored_try_is_right_only_if_it_was_the_last_and_stands_for_the_answer():
    question = Question("?", Fraction(61, 125))
    again = [mark_of(question, it) for it in ("0.5", "1/2", "0.3", "0.488")]
    assert again == [Mark.FIRST, Mark.WRONG, Mark.WRONG, Mark.FIRST]
    assert mark_of(question, "0.5", "0.3") is Mark.WRONG


@pytest.mark.parametrize(
    ("question", "tries"),
    [
        (Question("?", Fraction(1, 6)), ["20%", "1/6 = 0.2"]),
        (Question("?", 120, unit="ways"), ["120/216", "120"]),
        (Question("?", Fraction(1, 1296)), ["0.1%", "0.001"]),
    ],
)
def test_stored_work_keeps_the_tries_that_would_now_be_queried(question, tries):
    assert question.judge(tries[0]).verdict == "unclear"
    assert mark_of(question, *tries) is Mark.LATER


def test_predictions_are_read_as_answers_are():
    guesses = ["a quarter", "1/2 x 1/2", "2/8 = 25%", "1 in 4 chance", "0.24999..."]
    records = [PredictionRecord(guess=it, confirmed=True) for it in guesses]
    assert list(Prediction("?", Fraction(1, 3)).pool(records)) == [0.25] * 5


@pytest.mark.parametrize(
    ("answer", "unit", "text", "verdict"),
    [
        (7, "holes", "7 holes ahead", "right"),
        (70, "sixes", "70 6s", "right"),
        (70, "sixes", "seventy 6's", "right"),
        (70, "sixes", "70 5s", "unclear"),
        (Fraction(2, 3), None, "4\\6", "right"),
    ],
)
def test_an_answer_may_echo_its_question_or_lean_its_slash(answer, unit, text, verdict):
    assert Question("?", answer, unit=unit).judge(text).verdict == verdict


def test_a_diagram_in_a_new_style_is_the_same_question_but_one_with_new_numbers_is_not():
    def wording(style, number):
        table = f'<style>td {{ {style} }}</style><table style="{style}"><td>{number}</td></table>'
        return QuizProblem("?", Fraction(1, 2), pictures=[table]).wording

    assert wording("margin: 0", 7) == wording("margin: 1em", 7) != wording("margin: 0", 8)
