"""What pupils are told of a situation, what is kept from them, and what the key says."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

import boardkit as bk
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.sets import asks
from boardkit.lessons.sets.asking import ask_activity
from boardkit.lessons.sets.building import own_activity, set_parts
from boardkit.lessons.sets.clauses import face_groups, faces_named
from boardkit.lessons.sets.parts import USES, Clause, OwnQuestion, OwnTask, QuestionSet, Situation
from boardkit.lessons.sets.story import Hidden, Story
from tests.sets.samples import ID
from tests.sets.test_question_form import ADD, RAIN, TWICE, TWO_WAY, WORDS, do, form, questions
from tests.sets.test_situations import BY_BUS, TABLE, TWO_DAYS, asked, read_back
from tests.widgets.looking import words

pytestmark = pytest.mark.usefixtures("folder")

LOSE = Clause("some", ("lose",))
RESULTS = bk.Spinner({"win": 0.45, "draw": 0.2, "lose": 0.35})
MATCH = Situation(
    bk.Draws(RESULTS).start(), (LOSE,), story=Story(("stage",), hidden=(Hidden(0, "", "lose"),))
)
SUBTRACTION = "1 \u2212 0.65 = 0.35"


def scene_of(future):
    state = future.trial(1).state
    return repr(state.rules.scene(state))


@pytest.mark.parametrize("blank", ["", "x", "?"])
def test_a_blank_chance_is_stored_as_hidden(blank):
    rows = enumerate([("win", "0.45"), ("draw", "0.2"), ("lose", blank)], 1)
    page = form(RAIN)
    for n, (label, number) in rows:
        do(page, (f"Stage 1: label {n}", label), (f"Stage 1: number {n}", number))
    assert "can read this answer" in words(page)
    assert "can read this answer" not in words(do(page, ("Event: what", "lose")))
    [task] = questions(do(page, ADD))[0].parts
    assert task.situation == MATCH
    assert task.text == (
        "The probability of “win” is 0.45 and of “draw” is 0.2. The only other result is “lose”. "
        "What is the probability that the result is “lose”?"
    )


def test_a_spinner_with_a_blank_chance_is_not_drawn():
    page = form(RAIN, ("Stage 1", "A spinner"))
    for n, (label, number) in enumerate([("win", "0.45"), ("draw", "0.2"), ("lose", "")], 1):
        do(page, (f"Stage 1: label {n}", label), (f"Stage 1: number {n}", number))
    [task] = questions(do(page, ("Event: what", "lose"), ADD))[0].parts
    step = own_activity(task)
    assert "The only other result is “lose”" in step.prompt
    assert "<svg" not in step.on_paper()
    assert "lose: ?" in scene_of(step.trial.future)
    assert SUBTRACTION in step.working[0]
    assert read_back(task.situation) == task.situation


def test_a_hidden_chance_is_shown_nowhere_and_found_by_subtracting():
    steps = [own_activity(OwnTask(MATCH, use)) for use in USES]
    shown = [
        it.prompt + re.sub("(?s)<style.*?</style>|<[^>]*>", " ", it.on_paper()) for it in steps
    ]
    assert "0.35" not in " ".join([*shown, scene_of(steps[0].trial.future)])
    assert "lose: ?" in scene_of(steps[0].trial.future)
    assert SUBTRACTION in steps[0].working[0]
    assert "take that total from 1" in steps[0].judge("0.65").reply
    assert "not just one" in steps[0].judge("0.55").reply
    assert SUBTRACTION not in " ".join(asked(MATCH, clauses=(Clause("some", ("win",)),)).working)
    with pytest.raises(BoardkitError, match="hidden can name"):
        read_back(replace(MATCH, story=replace(MATCH.story, hidden=(Hidden(1, "", "lose"),))))


def test_what_rests_on_a_hidden_chance_subtracts_first():
    often = ask_activity(asks.FrequencyAsk(MATCH, asks.Event((LOSE,)), 200))
    assert SUBTRACTION in often.working[0]
    assert "not just one" in often.judge("110").reply
    for part, slip in ((asks.TreeAsk(MATCH), "0.55"), (asks.FrequencyTreeAsk(MATCH, 200), "110")):
        blanks = (tree := ask_activity(part)).make_blanks()
        assert [*blanks] == ["Win", "Draw", "Lose"]
        assert "not just one" in blanks["Lose"].question.judge(slip).reply
        assert SUBTRACTION in tree.key()


def test_an_experiment_keeps_back_the_counts_that_the_question_does():
    assert "'17'" in scene_of(asked(TABLE).trial.future)
    unseen = asked(TABLE, story=replace(TABLE.story, pictured=False))
    parts = (asks.FrequencyTreeAsk(TABLE, 40), OwnTask(TABLE), OwnTask(TABLE, "experiment"))
    _, question, trials = set_parts(QuestionSet(ID, items=(OwnQuestion(parts),)), 0)
    for future in (unseen.trial.future, question.trial.future, trials.choices[""]):
        assert "'17'" not in scene_of(future)
    page = form(TWO_WAY, (WORDS, "Who walks?"))
    assert "only your words" not in words(page)
    assert "only your words" in words(do(page, ("Show pupils the table", False)))


def test_the_suggested_words_are_fit_for_pupils():
    [task] = questions(form(RAIN, TWICE, ("Event", "Exactly"), ADD))[0].parts
    assert "Each time, the probability of “rain” is 0.3" in task.text
    assert task.text.endswith("that the result is “rain” exactly once?")
    assert "Given that the pupil is in the “Bus” group" in asked(TABLE, given=BY_BUS).prompt
    twelve = bk.Draws(bk.Spinner(dict.fromkeys(range(1, 13), 1))).start()
    assert asked(Situation(twelve, (Clause("some", (3, 6, 9, 12)),))).prompt == (
        "A spinner has 12 equal parts, numbered 1 to 12. It is spun once. "
        "What is the probability that the spin is a multiple of 3?"
    )


def test_larger_devices_offer_primes_squares_multiples_and_factors():
    twelve = tuple(range(1, 13))
    assert faces_named((2, 3, 5, 7, 11), twelve) == ("a prime number", "prime numbers")
    assert faces_named((1, 4, 9), twelve)[0] == "a square number"
    assert faces_named((1, 2, 3, 4, 6, 12), twelve) == ("a factor of 12", "factors of 12")
    assert (2, 3, 5) not in face_groups(twelve[:6])


def test_a_key_writes_numbers_as_its_question_does():
    assert "0.21" in dict(asked(TWO_DAYS).typical_mistakes())
    spread = ask_activity(
        asks.DeviationAsk(Situation(bk.Draws(bk.Die()).start(), ()), asks.Scoring())
    )
    assert spread.key().startswith("1.71 (to 2 decimal places)")
    general = replace(spread, slips={Fraction(1): f"Not yet. {spread.hint}"})
    assert not general.typical_mistakes()
    bag = bk.Draws(bk.Bag({"yellow": 4, "green": 8})).start()
    assert "compares" in asked(Situation(bag, (Clause("some", ("yellow",)),))).judge("4/8").reply
