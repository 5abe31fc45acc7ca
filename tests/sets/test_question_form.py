"""The one form in which a teacher makes a question."""

import json
from dataclasses import replace
from fractions import Fraction

import ipywidgets as widgets
import pytest

import boardkit as bk
from boardkit.engine.links import link_to
from boardkit.lessons.sets.building import set_parts
from boardkit.lessons.sets.parts import Clause
from boardkit.lessons.sets.pictures import MOST_PICTURE_BYTES
from boardkit.lessons.sets.reading import set_in_file
from boardkit.lessons.sets.writing import set_file, set_record
from tests.sets.samples import HERE, QUIZ
from tests.sets.test_making import making, press_in_row
from tests.widgets.looking import control, everything, labels, press, words

pytestmark = pytest.mark.usefixtures("folder")

ADD, SAVE, BACK, WORDS = "Add to the set", "Save the changes", "← Back to the set", "In your words"
GIF = b"GIF89a\1\0\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\0;"


def do(page, *steps):
    """Each step is a button's label, or a control's label and what to put in it."""
    for step in steps:
        if isinstance(step, str):
            press(page, step)
        else:
            it = control(page, step[0])
            setattr(it, "label" if isinstance(it, widgets.Dropdown) else "value", step[1])
    return page


def form(*steps):
    return do(making(), "Add my own question", *steps)


def reloaded(page, arrival="first", **options):
    return making(json.loads(json.dumps(page._drafts.record())), arrival, **options)


def questions(page):
    return set_in_file(set_file(page._drafts.open).encode(), "a.json").items


def upload(page, name, data):
    page._ui.browser._handle_custom_msg({"upload": name, "size": len(data)}, [data])


def typed(text, answer):
    return [(WORDS, text), ("Answer", answer)]


def written(text):
    return [("Ask for", "A written answer"), (WORDS, text)]


def choices(*texts):
    rows = [(f"Choice {n}", it) for n, it in enumerate(texts, 1)]
    return [("Ask for", "Multiple choice"), (WORDS, "Which?"), *rows]


def table(*rows):
    cells = [(y, x, it) for y, row in enumerate(rows, 1) for x, it in enumerate(row, 1)]
    return ["Add a table", *((f"Row {y}, column {x}", it) for y, x, it in cells)]


BAG, DICE, SPINNER = (("Set-up", it) for it in ("A bag", "Dice", "A spinner"))
ONCE, TWICE = ("How many times", "1"), ("How many times", "2")
RAIN, TWO_WAY = ("Set-up", "Plain chances"), ("Set-up", "A two-way table")
BOTH_BLUE = [BAG, ("Event", "Both are"), ("Event: what", "blue")]
SCORES = [("Stage 1: label 1", "1"), ("Stage 1: label 2", "4")]  # with 3 parts and 2

# What she does, and what the last step's key then says.
TWENTY = {
    "a single event": ([BAG, ONCE], "3/5"),
    "two draws without replacement": (BOTH_BLUE, "1/10"),
    "a coin and a die": (
        [
            *(("Set-up", "Coins"), ONCE, "Add a stage", ("Stage 2", "A die")),
            *(("Event", "The first is"), ("And, or", "and"), ("Second part", "The second is")),
        ],
        "1/12",
    ),
    "rain on two days": ([RAIN, TWICE, ("Event", "Exactly")], "21/50"),
    "a binomial count": (
        [RAIN, ("How many times", "5"), ("Event", "Exactly"), ("Event: number", "2")],
        "3087/10000",
    ),
    "a missing probability": (
        [*table(("Red", "Blue"), ("0.35", "x")), *typed("Find x.", "0.65")],
        "0.65",
    ),
    "an expected frequency": (
        [DICE, ONCE, ("Ask for", "An expected frequency"), ("Trials", "300")],
        "50",
    ),
    "the best estimate from data": (
        [*choices("Ann's 10 spins", "Bo's 200 spins"), ("Choice 2 is right", True)],
        "Bo's 200 spins",
    ),
    "the product of two spinners": (
        [SPINNER, *SCORES, TWICE, ("Event", "The product is"), ("Event: number", "4")],
        "12/25",
    ),
    "a conditional from a two-way table": ([TWO_WAY, ("Given that…", True)], "4/7"),
    "a probability scale": ([DICE, ONCE, ("Ask for", "A scale to mark")], "1/6"),
    "a frequency tree": ([RAIN, TWICE, ("Ask for", "A frequency tree to fill in")], "49"),
    "a Venn diagram": ([TWO_WAY, ("Ask for", "A Venn diagram to fill in")], "11"),
    "find n": (typed("4 of n counters are red, and P(red) = 1/3. Find n.", "12"), "12"),
    "list arrangements": (
        [*written("List the orders of A and B."), ("Model answer", "AB, BA")],
        "AB, BA",
    ),
    "criticize a claim": (
        [*written("Is a 6 due?"), ("Model answer", "A die has no memory.")],
        "no memory",
    ),
    "simulate three different chances": (
        [
            *(RAIN, ("Stage 1: number 2", "0.5"), ("Stage 1: label 3", "snow")),
            *(("Ask for", "An experiment"), ("Event: what", "snow"), "Add part (b)"),
            ("Ask for", "A chance"),
        ],
        "1/5",
    ),
    "judge a sample": (
        [*choices("Her friends", "Names from a hat"), ("Choice 2 is right", True)],
        "Names from a hat",
    ),
    "justify independence": (
        [TWO_WAY, "Add part (b)", *written("Independent?"), ("Model answer", "No: 4/7 is not 1/2")],
        "4/7 is not 1/2",
    ),
    "a standard deviation": ([DICE, ONCE, ("Ask for", "A standard deviation")], "1.7"),
}


@pytest.mark.parametrize(("steps", "key"), TWENTY.values(), ids=TWENTY)
def test_she_can_set_each_of_the_twenty_kinds(steps, key):
    page = form(*steps, ADD)
    assert "Added." in words(page)
    made = set_in_file(set_file(page._drafts.open).encode(), "a.json")
    assert key in set_parts(made, 0)[-1].key()
    press(page, BACK)
    press_in_row(page, 1, "Edit")
    assert do(page, SAVE)._drafts.open == made


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ([("Answer", "3")], "Type the question"),
        (typed("How many?", "three or four"), "only the number"),
        (choices("a", "b"), "Tick the choice"),
        ([*choices("a", "a"), ("Choice 1 is right", True)], "Two choices are both"),
        ([*choices("a", "b"), ("Choice 3 is right", True)], "Tick the choice"),
        ([("Ask for", "A tree to fill in")], "Choose a set-up first"),
        ([BAG, "Add part (b)"], "Part (b) is the same"),
        ([*typed("Why?", "1"), *table(["x" * 81])], "up to 80 characters"),
        ([BAG, (WORDS, "x" * 1001)], "up to 1,000 characters"),
    ],
)
def test_a_question_that_is_not_whole_is_refused_and_kept(steps, said):
    page = form(*steps)
    for it in (page, reloaded(page)):
        assert said in words(do(it, ADD))
        assert not questions(it)


def test_only_one_choice_is_ticked_and_blank_rows_are_dropped():
    page = form(
        *choices("a", "", "c", "d"), ("Choice 1 is right", True), ("Choice 4 is right", True)
    )
    [part] = questions(do(page, ADD))[0].parts
    assert (part.choices, part.answer) == (("a", "c", "d"), "d")


def test_a_changed_situation_reaches_every_part_and_alters_none():
    page = form(*BOTH_BLUE, (WORDS, "Two alike?"), "Add part (b)", ("Event: what", "red"))
    do(page, ("Stage 1: number 2", "3"), *(("Stage 1: label 2", it) for it in ("", "g", "green")))
    assert "still fit" in words(page)
    gone = do(reloaded(page), ("Stage 1: label 3", "blue"), "Stage 1: remove row 2", ADD)
    assert "Part (a): This no longer fits" in words(gone)
    assert "“green”, which is not there now" in words(do(reloaded(gone), "Open"))
    [question] = questions(do(page, ADD))
    assert [it.situation.clauses for it in question.parts] == [
        (Clause("all", (color,)),) for color in ("green", "red")
    ]
    assert [it.answer for it in set_parts(page._drafts.open, 0)] == [Fraction(1, 5)] * 2
    assert control(page, "Stage 1: label 2").value == "green"  # for the next question


@pytest.mark.parametrize("kind", ["A Venn diagram to fill in", "A grid to paint"])
def test_a_diagram_can_be_of_a_bag_with_only_one_of_a_color(kind):
    assert "Added." in words(form(BAG, ("Stage 1: number 1", "1"), ("Ask for", kind), ADD))


def test_a_typed_answer_is_queried_when_its_situation_changes():
    page = form(BAG, "Add part (b)", ("Ask for", "A number"), *typed("How many are red?", "3"))
    assert "still fit" not in words(page)
    assert "still fit" in words(do(page, ("Stage 1: number 1", "4")))
    assert "still fit" not in words(do(page, ("Answer", "4")))


def test_parts_keep_their_ids_when_they_are_moved_and_mended():
    page = form(*typed("One?", "1"), "Add part (b)", *typed("Two?", "2"), "Add part (c)")
    do(page, *typed("Three?", "3"), ADD, BACK)
    one, two, three = questions(page)[0].parts
    press_in_row(page, 1, "Edit")
    rows = [it for it in everything(page) if "bk-part" in it._dom_classes]
    press(rows[2], "Up")
    do(page, ("Answer", "-1"))
    press([it for it in everything(page) if "bk-part" in it._dom_classes][2], "Remove")
    parts = questions(do(page, "Remove it", SAVE))[0].parts
    assert [(it.id, it.answer) for it in parts] == [(one.id, "-1"), (three.id, "3")]
    assert page._drafts.open.corrected == (one.id,) != (two.id,)


def test_a_picture_needs_a_description_and_to_be_a_picture():
    page = form(*typed("How many?", "2"))
    upload(page, "a.svg", b"<svg onload='alert(1)'/>")
    assert "Cannot use a.svg as a picture" in words(page)
    upload(page, "big.gif", GIF + bytes(MOST_PICTURE_BYTES))
    assert "KB, the limit" in words(page)
    upload(page, "a.gif", GIF)
    assert "what the picture shows" in words(do(page, ADD))
    [question] = questions(do(page, ("What it shows", "A dot"), ADD))
    assert (question.picture[:15], question.description) == ("data:image/gif;", "A dot")


def test_a_set_takes_no_more_pictures_than_it_could_open_with():
    page = form()
    for number in range(5):
        upload(page, "a.gif", GIF.ljust(MOST_PICTURE_BYTES))
        do(page, *typed("How many?", str(number)), ("What it shows", "A dot"), ADD)
    assert "the limit for one set" in words(page)
    assert len(questions(reloaded(page))) == 4


def test_no_way_out_of_the_form_loses_an_edit_without_a_question():
    press_in_row(page := making({"sets": [set_record(QUIZ)]}), 1, "Edit")
    do(page, (WORDS, "Mine"), BACK, "Keep editing")
    lab = link_to(bk.Wahoo().start(), "make").partition("#")[2]
    for link in ("", f"own={QUIZ.id}", lab, "copy=two-dice"):
        again = reloaded(page, "anew", fragment=link)
        assert control(again, WORDS).value == "Mine"
        assert ("Lose my changes" in labels(again)) == bool(link)
    assert do(page, BACK, "Lose my changes")._drafts.open == QUIZ
    assert "Set it" in labels(reloaded(page, "anew"))


def test_the_second_formats_drafts_open_with_all_that_was_half_typed():
    page = making(json.loads((HERE / "drafts-v2.json").read_text(encoding="utf-8")), "anew")
    for it in (page, reloaded(page)):
        boxes = ("Stage 1: number 1", "Trials", "Introduction", "Row 2, column 1", "What it shows")
        assert [control(it, name).value for name in boxes] == [
            "3/",
            "1o",
            "At a fair",
            "7",
            "A dot",
        ]
    do(page, ("Stage 1: number 1", "3"), ("Trials", "10"), ADD)
    assert [it.text for it in questions(page)[-1].parts] == ["Which?", "Two alike?", ""]


def added(page):
    return questions(do(page, ADD))[-1].parts[0]


VENN, DEVIATION = ("Ask for", "A Venn diagram to fill in"), ("Ask for", "A standard deviation")
MEAN, FREQUENCY = ("Ask for", "An expected value"), ("Ask for", "An expected frequency")
COUNT, MORE_RED = ("Row 2, column 2", "18"), ("Stage 1: number 1", "4")


@pytest.mark.parametrize(
    ("steps", "change", "entry"),
    [
        ([TWO_WAY], COUNT, ("Event: what", "Year 8")),
        ([TWO_WAY], ("Row 1: label", "Boys"), ("Given that…", True)),
        ([TWO_WAY], ("Rows", "3"), COUNT),
        ([TWO_WAY, VENN], COUNT, ("Name 1", "D")),
        ([BAG, VENN], "Add an event", ("Name 1", "D")),
        ([BAG, FREQUENCY], MORE_RED, ("Trials", "45")),
        ([BAG, MEAN], MORE_RED, ("Result", "blue")),
        ([BAG, MEAN, ("Of", "points for each result")], MORE_RED, ("Points for blue", "7")),
        ([BAG, MEAN, ("Of", "points for events")], MORE_RED, ("Points 1", "7")),
        ([BAG, ("Ask for", "A tree to fill in")], MORE_RED, ("Branches", "blue, or not")),
    ],
)
def test_a_control_that_she_uses_before_python_has_caught_up_is_still_the_one(steps, change, entry):
    on_her_screen = control(page := form(*steps), entry[0])
    do(page, change, entry)
    assert control(page, entry[0]) is on_her_screen
    assert getattr(on_her_screen, "label", on_her_screen.value) == entry[1]


def test_a_choice_outlasts_a_fault_in_another_box():
    page = form(BAG, FREQUENCY, ("Trials", "1o"), ("Event: what", "blue"), MORE_RED)
    assert added(do(page, ("Trials", "10"))).event.clauses == (Clause("some", ("blue",)),)


@pytest.mark.parametrize(
    ("set_up", "ask", "changes"),
    [
        (RAIN, DEVIATION, SCORES),
        (DICE, ("Ask for", "A scale to mark"), [ONCE]),
        (BAG, FREQUENCY, [MORE_RED]),
        (DICE, VENN, [BAG]),
    ],
)
def test_what_she_has_not_touched_is_as_if_she_had_asked_last(set_up, ask, changes):
    early, late = form(set_up, ask, *changes), form(set_up, *changes, ask)
    assert replace(added(early), id="") == replace(added(late), id="")
    assert "has followed" not in words(early)


def test_what_she_has_touched_stays():
    page = form(RAIN, DEVIATION, ("Result", "dry"), ("Result", "rain"), *SCORES)
    assert added(page).scoring.faces == (1,)
    page = form(TWO_WAY, ("Event: what", "Year 8"), ("Row 2: label", "Girls"))
    assert "has followed" in words(page)
    assert "has followed" not in words(do(page, ("Event: what", "Year 7")))


def test_an_event_stays_with_its_stage_or_she_is_told():
    stages = [DICE, ONCE, "Add a stage", "Add a stage"]
    page = form(*stages, ("Event", "The second is"), "Remove stage 1")
    assert control(page, "Event").label == "The first is"
    assert "a stage that has gone" not in words(page)
    assert "a stage that has gone" in words(do(page, "Add a stage", "Remove stage 1"))


def test_a_new_question_starts_from_the_last_that_she_added_and_not_from_one_she_lost():
    page = form(BAG, MORE_RED, ADD, DICE, ("Ask for", "A scale to mark"), BACK, "Lose my changes")
    page = do(reloaded(page), "Add my own question")
    assert control(page, "Stage 1: number 1").value == "4"
    assert control(page, "Ask for").label == "A chance"


def test_an_introduction_is_queried_when_its_situation_changes():
    page = form(BAG, "Add an introduction", ("Introduction", "3 are red."))
    assert "still fit" not in words(page)
    assert "still fit" in words(reloaded(do(page, MORE_RED)))
    assert "still fit" not in words(do(page, ("Introduction", "4 are red.")))
