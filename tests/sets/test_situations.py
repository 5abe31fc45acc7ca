"""Plain chances, dependent stages and two-way tables: their answers, words and replies."""

import html
import json
import re
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit as bk
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.sets import clauses
from boardkit.lessons.sets.building import own_activity, set_parts
from boardkit.lessons.sets.counting import count, results_of
from boardkit.lessons.sets.parts import (
    JOINS,
    USES,
    Clause,
    OwnQuestion,
    OwnTask,
    QuestionSet,
    Situation,
    essence,
)
from boardkit.lessons.sets.reading import read_item
from boardkit.lessons.sets.stages import table_in, table_of
from boardkit.lessons.sets.story import NOTATIONS, Story
from boardkit.lessons.sets.writing import item_record
from tests.sets import samples
from tests.sets.test_counting import is_so


def either(chance, one="rain", other="dry"):
    return bk.Spinner({one: chance, other: 1 - chance})


RAIN, LATE = ("rain",), ("late",)
TWO_DAYS = Situation(
    either(0.3).times(2).start(), (Clause("exactly", RAIN, 1),), story=Story(("Monday", "Tuesday"))
)
BUS = Situation(
    bk.Draws(
        either(0.3), {"rain": either(0.6, "late", "early"), "dry": either(0.1, "late", "early")}
    ).start(),
    (Clause("second", LATE),),
    story=Story(("the weather", "the bus")),
)
SHOTS = Situation(
    bk.Draws(*(either(it, "hit", "miss") for it in (0.2, 0.5, 0.9))).start(),
    (Clause("at least", ("hit",), 2),),
    story=Story(("shot",) * 3),
)
COUNTS = ((12, 8, 0), (0, 0, 0), (5, 9, 6))
IN_A, BY_BUS = Clause("first", ("A",)), Clause("second", ("Bus",))
TABLE = Situation(
    table_of("ABC", ["Walk", "Bus", "Car"], COUNTS).start(), (IN_A,), story=Story(noun="pupil")
)


def asked(it, **changes):
    return own_activity(OwnTask(replace(it, **changes)))


def read_back(it):
    record = json.loads(json.dumps(item_record(OwnQuestion((OwnTask(it),)))))
    return read_item(record).parts[0].situation


def test_plain_chances_are_multiplied_and_added_as_they_were_written():
    question = asked(TWO_DAYS)
    assert question.judge("0.42").reply.startswith("Right: 0.42 = 21/50")
    assert "one of the 2 orders" in question.judge("0.21").reply
    assert "0.3 \u00d7 0.7 = 0.21" in question.working[1]
    assert "0.21 + 0.21 = 0.42" in question.working[3]
    assert "equally likely" not in question.judge("0.37").reply
    fractions = asked(TWO_DAYS, story=replace(TWO_DAYS.story, notation="fraction"))
    assert "3/10 \u00d7 7/10 = 21/100" in fractions.working[1]


def test_a_stage_can_depend_on_the_last_result():
    assert asked(BUS).answer == Fraction(1, 4)
    assert "change with the result before" in asked(BUS).judge("0.6").reply
    assert "Probability for the bus, after rain" in asked(BUS).on_paper()
    in_words = asked(BUS, story=replace(BUS.story, pictured=False)).prompt
    assert "is “rain”, then for the bus, the probability of “late” is 0.6" in in_words
    reverse = asked(BUS, clauses=(Clause("first", RAIN),), given=Clause("second", LATE))
    assert "0.18 \u00f7 0.25 = 0.72" in " ".join(reverse.working)
    assert "swapped" in reverse.judge("0.6").reply


def test_a_table_is_worked_by_its_counts():
    assert table_in(TABLE.start.rules).counts == COUNTS
    cells = re.findall(r"<td>(\d+)</td>", asked(TABLE).on_paper())
    assert " ".join(cells) == "12 8 0 20 0 0 0 0 5 9 6 20 17 17 6 40"
    told = asked(TABLE, given=BY_BUS)
    assert told.key().startswith("8 of 17")
    assert "wrong total" in told.judge("8/40").reply
    assert "swapped" in told.judge("8/20").reply
    assert "counts twice" in asked(TABLE, clauses=(IN_A, BY_BUS), join="or").judge("37/40").reply
    assert asked(TABLE, clauses=(Clause("second not", ("Bus",)),)).answer == Fraction(23, 40)


@pytest.mark.parametrize("it", [TWO_DAYS, BUS, SHOTS, replace(TABLE, given=BY_BUS)])
def test_its_experiment_is_of_what_was_counted_and_nothing_is_a_spinner(it):
    steps = [own_activity(OwnTask(it, use)) for use in USES]
    trials = steps[-1]
    assert trials.futures.chance(trials.quantity, given=trials.given) == count(it).chance
    said = [step.prompt + step.on_paper() for step in steps]
    said += [step.text for step in trials.futures.trial(1).history]
    said += [*steps[0].working, *steps[0].slips.values()]
    assert not re.search(r"(?i)\bsp[iu]n|equal part", " ".join(said))


def test_the_picture_and_the_names_are_only_words():
    hidden = replace(TWO_DAYS, story=Story(("<i>a", "b"), pictured=False))
    assert asked(TWO_DAYS).pictures
    assert not asked(hidden).pictures
    assert essence(OwnTask(hidden)) == essence(OwnTask(TWO_DAYS))
    for use in USES:
        shown = replace(hidden, story=Story(("<i>a", "b")))
        page = own_activity(OwnTask(shown, use)).on_paper()
        assert "<i>a" not in page
        assert "<i>a" in html.unescape(page)


@pytest.mark.parametrize(
    ("story", "cause"),
    [
        ({"names": ["one"]}, "a name for each stage"),
        ({"names": ["a" * 41, "b"]}, "up to 40 characters"),
        ({"noun": "pupil"}, "A table needs"),
        ({"picture": False}, "picture"),
        ({"notation": "odds"}, "odds"),
    ],
)
def test_a_story_that_does_not_fit_is_refused(story, cause):
    with pytest.raises(BoardkitError, match=cause):
        read_item(item_record(OwnQuestion((OwnTask(TWO_DAYS),))) | {"story": story})


def test_a_pupil_can_count_the_ways_that_the_working_names():
    working = " ".join(asked(samples.BOTH_RED, clauses=(Clause("different"),)).working)
    assert "(red, blue) in 3 \u00d7 2 = 6 ways" in working
    assert "(red, blue) and (blue, red), that makes 2 \u00d7 6 = 12" in working
    either_feat = (Clause("can", feat="bring a marble in"), samples.CAPTURE)
    board = asked(Situation(bk.Wahoo().start(), either_feat, "or"))
    assert "In 2 of them, Red can bring a marble in." in board.working


def test_a_quiz_that_was_handed_in_without_the_note_still_knows_its_question():
    task = OwnTask(samples.BOTH_RED, text="At the back of the room. Two reds?")
    step, _ = set_parts(QuestionSet(samples.ID, "", "exit quiz", items=(OwnQuestion((task,)),)), 0)
    assert step.prompt.endswith("The counters are not put back.")
    assert step.wording == replace(step, prompt=task.text).wording


WEIGHTS = st.lists(st.integers(0, 4), min_size=3, max_size=3).filter(any)


@st.composite
def stories(draw):
    """A situation, and the chance of each of its outcomes, found with none of boardkit's help."""
    labels = draw(st.sampled_from(["abc", (1, 2, 4)]))
    if draw(st.booleans()):
        counts = [draw(WEIGHTS), draw(WEIGHTS | st.just([0, 0, 0]))]
        draws, story = table_of("AB", [*map(str, labels)], counts), Story(noun="cat")
        whole = sum(map(sum, counts))
        chances = {
            (row, column): Fraction(counts[r][c], whole)
            for r, row in enumerate("AB")
            for c, column in enumerate(labels)
        }
    else:
        stages, chances, usual = [], {(): Fraction(1)}, draw(WEIGHTS)
        for place in range(draw(st.integers(1, 4))):
            depends = place and draw(st.booleans())
            lasts = {results[-1:] for results in chances}
            after = {it: draw(WEIGHTS) if depends else usual for it in sorted(lasts)}
            spinners = {it: bk.Spinner(dict(zip(labels, after[it], strict=True))) for it in after}
            picks = {it[0]: spinners[it] for it in after if it}
            stages.append(picks if depends else next(iter(spinners.values())))
            chances = {
                (*results, label): chance * Fraction(n, sum(after[results[-1:]]))
                for results, chance in chances.items()
                for label, n in zip(labels, after[results[-1:]], strict=True)
                if n
            }
        names = ("day",) * len(stages) * draw(st.booleans())
        draws, story = bk.Draws(*stages), Story(names, draw(st.sampled_from(NOTATIONS)))
    of = results_of(Situation(draws.start(), (), story=story))

    def clause():
        test = draw(st.sampled_from(clauses.tests_for(of)))
        faces = (draw(st.sampled_from(of.faces_for(test))),) * (test in clauses.TAKES_FACES)
        return Clause(test, faces, draw(st.sampled_from(clauses.numbers_for(test, of) or [0])))

    event = tuple(clause() for _ in range(draw(st.integers(1, 2))))
    join, told = draw(st.sampled_from(JOINS)), clause() if draw(st.booleans()) else None
    return Situation(draws.start(), event, join, told, story=story), chances


@settings(max_examples=80)
@given(stories())
def test_any_story_agrees_with_multiplying_out_every_outcome(case):
    it, chances = case
    assert read_back(it) == it
    kept = {r: p for r, p in chances.items() if p and (not it.given or is_so(it.given, r))}
    if not kept:
        with pytest.raises(BoardkitError, match="It is impossible that"):
            count(it)
        return
    join = any if it.join == "or" else all
    both = sum(p for r, p in kept.items() if join(is_so(each, r) for each in it.clauses))
    question = asked(it)
    assert question.answer == both / sum(kept.values())
    for sum_, result in re.findall(
        r": ([\d./ +\u00d7\u2212]+) = ([\d./]+)\.", " ".join(question.working)
    ):
        exact = re.sub(r"[\d./]+", r"Fraction('\g<0>')", sum_.translate({0xD7: "*", 0x2212: "-"}))
        assert eval(exact) == Fraction(result)
