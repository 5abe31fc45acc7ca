"""Expected frequencies and values, and the diagrams that pupils fill in, from any situation."""

import json
import re
from dataclasses import replace
from fractions import Fraction

import pytest

import boardkit as bk
from boardkit.lessons.cards.fill_in import Blanks
from boardkit.lessons.cards.outcomes import Squares
from boardkit.lessons.records import FillInRecord
from boardkit.lessons.sets.asking import ask_activity
from boardkit.lessons.sets.asks import (
    DeviationAsk,
    Event,
    FrequencyAsk,
    FrequencyTreeAsk,
    GridAsk,
    MeanAsk,
    ScaleAsk,
    Scoring,
    TreeAsk,
    VennAsk,
)
from boardkit.lessons.sets.building import set_parts
from boardkit.lessons.sets.parts import (
    Clause,
    OwnQuestion,
    OwnTask,
    QuestionSet,
    Situation,
    with_ids,
)
from boardkit.lessons.sets.reading import read_task
from boardkit.lessons.sets.stages import table_of
from boardkit.lessons.sets.story import Story
from boardkit.lessons.sets.writing import task_record
from boardkit.teacher.making.ask_panels import PANELS, answer_html
from boardkit.widgets.ui import UI
from tests.homework.site import Device, hand_in
from tests.lessons.marks import grid as marks_grid
from tests.sets import samples
from tests.sets.test_pupils import marks_for, markup
from tests.widgets.looking import control, everything, labels, press, words


def told(*stages, **story):
    return Situation(bk.Draws(*stages).start(), (), story=Story(**story))


def event(test, *faces, number=0, name=""):
    return Event((Clause(test, faces, number),), name=name)


WEATHER = bk.Spinner({"rain": 3, "dry": 7})
BUSES = {"rain": bk.Spinner({"late": 2, "early": 3}), "dry": bk.Spinner({"late": 1, "early": 9})}
DIE, DICE, BAG = told(bk.Die()), Situation(samples.DICE, ()), Situation(samples.BAG, ())
RAIN = told(WEATHER, WEATHER, names=("Monday", "Tuesday"))
LATE = told(WEATHER, BUSES, names=("the weather", "the bus"), notation="percent")
COUNTS = table_of(["girl", "boy"], ["walk", "bus"], [[12, 16], [19, 14]])
TABLE = Situation(COUNTS.start(), (), story=Story(noun="pupil"))
BOARD = Situation(samples.CHASE, ())

DOUBLE, SIX = event("same"), event("some", 6)
STALL = Scoring("events", prizes=((DOUBLE, 6), (event("total", number=12), 36)), cost=3)
CANNOT_BE_DRAWN = [*(("grid", it) for it in (RAIN, LATE, TABLE, BOARD)), ("scale", TABLE)]


def reply(part, text):
    return ask_activity(part).judge(text).reply


def a_set(purpose, *parts):
    return QuestionSet(samples.ID, "Diagrams", purpose, items=with_ids([OwnQuestion(parts)]))


def test_an_expected_frequency_knows_its_slips():
    part = FrequencyAsk(RAIN, Event((Clause("exactly", ("rain",), 1),)), 200)
    assert reply(part, "84").startswith("Right")
    assert "That is the probability." in reply(part, "0.42")
    assert "only one of the 2 orders" in reply(part, "42")
    assert "not to happen" in reply(part, "116")
    assert ask_activity(part).working[-1] == "In 200 trials, expect 0.42 \u00d7 200 = 84."


@pytest.mark.parametrize(
    ("situation", "scoring", "key"),
    [
        (DICE, Scoring(), "7."),
        (BAG, Scoring("count", ("red",)), "6/5 = 1.2 (exact)."),
        (BAG, Scoring("results", results=(("red", 5), ("blue", -1)), cost=2), "16/5 = 3.2 points"),
        (LATE, Scoring("events", prizes=((event("second", "late"), 100),)), "19 points."),
        (DICE, STALL, "\u22121 points."),  # A double six wins both prizes.
    ],
)
def test_an_expected_value_and_its_experiment_agree(situation, scoring, key):
    step = ask_activity(MeanAsk(situation, scoring))
    assert step.key().startswith(key)
    assert step.trial.future.distribution(step.trial.quantity).mean == step.answer


def test_her_words_cannot_hide_what_the_answer_rests_on():
    step = ask_activity(MeanAsk(DICE, STALL, text="Is it worth playing?"))
    assert "A go costs 3 points." in step.prompt
    assert "The total is 12" in step.on_paper()
    assert "before the cost" in step.judge("2").reply
    assert "90 times" in ask_activity(FrequencyAsk(DIE, SIX, 90, text="How many in 900?")).prompt


def test_a_quiz_does_not_give_away_the_sign_of_a_gain():
    step, _ = set_parts(a_set("exit quiz", MeanAsk(DICE, replace(STALL, cost=1))), 0)
    assert step.answer == 1
    assert not step.query("-1")


def test_a_rounded_root_is_never_called_exact():
    part = DeviationAsk(DIE, Scoring())
    assert reply(part, "1.71").startswith("Right")
    assert "exact" not in reply(part, "1.71")
    assert "That is the variance" in reply(part, "35/12")
    assert ask_activity(DeviationAsk(BAG, Scoring("count", ("red",)))).answer == Fraction(3, 5)


@pytest.mark.parametrize(
    ("part", "answers"),
    [
        (TreeAsk(RAIN), "0.3 0.7 0.3 0.7 0.3 0.7 0.09 0.21 0.21 0.49"),
        (TreeAsk(LATE), "30% 70% 40% 60% 10% 90% 12% 18% 7% 63%"),
        (TreeAsk(BAG), "3/5 2/5 2/4 2/4 3/4 1/4 6/20 6/20 6/20 2/20"),
        (TreeAsk(DICE, (6,)), "5/6 1/6 5/6 1/6 5/6 1/6 25/36 5/36 5/36 1/36"),
        (TreeAsk(TABLE), "28/61 33/61 12/28 16/28 19/33 14/33 12/61 16/61 19/61 14/61"),
        (FrequencyTreeAsk(LATE, 200), "60 140 24 36 14 126"),
        (FrequencyTreeAsk(TABLE, 61), "28 33 12 16 19 14"),
        (VennAsk(DICE, (SIX, DOUBLE, event("total", number=7))), "0 1 2 0 8 5 4 16"),
        (VennAsk(RAIN, (event("first", "rain"), event("second", "dry"))), "0.21 0.09 0.49 0.21"),
        (VennAsk(TABLE, (event("first", "girl"), event("second", "walk"))), "12 16 19 14"),
        (ScaleAsk(RAIN, (event("first", "rain"), event("second", "dry"))), "3/10 7/10"),
    ],
)
def test_a_diagram_is_written_as_its_situation_is_told(part, answers):
    step = ask_activity(part)
    assert " ".join(step.answers.values()) == answers
    assert step.assess(FillInRecord(checks=[step.answers])).mood == "right"
    assert "spinner" not in (step.prompt + step.on_screen()).lower()


def test_a_grid_tells_blue_from_black():
    bag = bk.Bag({"blue": 1, "black": 1, "red": 1})
    texts = ask_activity(GridAsk(told(bag, bag), event("some", "red"))).texts()
    assert [*texts.values()] == ["BeBk", "BeR", "BkBe", "BkR", "RBe", "RBk"]


def test_no_part_shows_the_table_that_another_part_asks_for():
    chance = OwnTask(replace(TABLE, clauses=(Clause("second", ("bus",)),)))
    for step in set_parts(a_set("lesson", FrequencyTreeAsk(TABLE, 61), chance), 0):
        shown = [n for n in (12, 14, 16, 19, 28, 30, 31, 33, 61) if f">{n}<" in step.on_paper()]
        assert shown == [12, 28, 31, 61]
    assert ">14<" in set_parts(a_set("lesson", chance), 0)[0].on_paper()


def test_with_no_picture_the_words_give_just_enough_of_the_table():
    bare = replace(TABLE, story=Story(noun="pupil", pictured=False))
    chance = OwnTask(replace(bare, clauses=(Clause("second", ("bus",)),)))
    for step in set_parts(a_set("lesson", FrequencyTreeAsk(bare, 61), chance), 0):
        assert re.findall(r"\d+", step.prompt) == ["61", "28", "12", "31"]
        assert "<table" not in step.on_paper()


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        (TreeAsk(told(*[bk.Die()] * 3)), "more than 36 paths.*two branches"),
        (FrequencyTreeAsk(RAIN, 250), "not get a whole number. Use a multiple of 100"),
        (GridAsk(RAIN, DOUBLE), "equally likely.*A tree would work"),
        (GridAsk(told(bk.Die(), bk.Die(weights=[1, 1, 1, 1, 1, 5])), DOUBLE), "fair dice"),
        (GridAsk(DIE, SIX), "two or three results"),
        (GridAsk(DICE, event("total", number=1)), "nothing to paint"),
        (ScaleAsk(DICE, (SIX,)), "To mark 11/36, a scale needs 36 equal steps"),
        (VennAsk(DICE, (replace(SIX, name="B"), DOUBLE)), "Two events are both “B”"),
        (MeanAsk(BAG, Scoring()), "no total"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_its_cause(part, cause):
    with pytest.raises(bk.BoardkitError, match=cause):
        answer_html(part)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"given": {"test": "same"}}, "Each field"),
        ({"scoring": {"by": "total", "faces": [6]}}, "Each field of this scoring"),
        ({"scoring": {"by": "count"}}, "which results are counted"),
        ({"scoring": {"by": "results", "results": [[7, 1]]}}, "do not fit"),
        ({"scoring": {"by": "results", "results": [[6]]}}, "with its points"),
        ({"scoring": {"by": "events", "prizes": [{"event": [{"test": "same"}]}]}}, "The points"),
    ],
)
def test_a_bad_field_is_named(change, cause):
    with pytest.raises(bk.BoardkitError, match=cause):
        read_task(task_record(MeanAsk(DICE, STALL)) | change)


def panel(label, situation, part=None):
    heard = []
    return PANELS[label](UI(), situation, part, heard.append).widget, heard


@pytest.mark.parametrize("situation", [DICE, BAG, RAIN, LATE, TABLE, BOARD])
def test_every_panel_starts_with_a_part_that_can_be_set_and_stored(situation):
    for label in PANELS:
        _, [part] = panel(label, situation)
        assert read_task(json.loads(json.dumps(task_record(part)))) == part
        assert panel(label, situation, part)[1] == [part]
        if (label.split()[1], situation) not in CANNOT_BE_DRAWN:
            assert answer_html(part)


def test_points_are_typed_in_rows_and_outlast_a_new_label():
    widget, heard = panel("An expected value", BAG)
    control(widget, "Of").label = "points for each result"
    control(widget, "Points for blue").value = "2.5"
    assert "The points for “blue” must be a whole number" in str(heard[-1])
    control(widget, "Points for blue").value = "-4"
    retyped = told(*[bk.Bag({"red": 3, "blu": 2})] * 2)
    [part] = panel("An expected value", retyped, heard[-1])[1]
    assert part.scoring.results == (("red", 10), ("blu", -4))
    [error] = panel("An expected value", retyped, MeanAsk(BAG, Scoring("count", ("blue",))))[1]
    assert "There is no “blue” now" in str(error)


def test_a_venn_diagram_takes_a_third_event_and_no_fourth():
    widget, heard = panel("A Venn diagram to fill in", DICE)
    press(widget, "Add an event")
    control(widget, "Name 3").value = "Even start"
    assert "“Even start” means that the first roll is even." in ask_activity(heard[-1]).prompt
    assert "Add an event" not in labels(widget)


@pytest.mark.anyio
@pytest.mark.usefixtures("folder")
async def test_diagrams_in_a_quiz_say_nothing_until_it_is_handed_in():
    made = a_set("exit quiz", TreeAsk(RAIN), FrequencyTreeAsk(RAIN, 100), GridAsk(DICE, DOUBLE))
    page = await samples.opened(device := Device(), made)
    tree, counts, grid = (it for it in everything(page.view) if isinstance(it, Blanks | Squares))
    before, key = words(page.view), set_parts(made, 0)[1].answers
    tree.answers, counts.answers = {"The path Rain, then Rain": "0.6"}, key
    grid.painted = [f"{n} {n}" for n in range(1, 7)]
    assert words(page.view) == before
    assert "0.09" not in markup(page.view) + tree.html
    assert not tree.verdicts
    assert "Check" not in labels(page.view)
    await page.hand_in_the_quiz()
    tree.answers = set_parts(made, 0)[0].answers  # as a key that was still on its way would
    for it in (page, again := await samples.opened(device, made)):
        assert "You got 2 of 3." in words(it.view)
        assert "You gave 0.6 for “The path Rain, then Rain”. That adds" in words(it.steps[0])
    marks = await marks_for(made, hand_in(again, "A"))
    assert marks_grid(marks)["A"] == "2 2 ✗ ✓ ✓"
