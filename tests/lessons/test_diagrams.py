"""Trees, Venn diagrams, scales and grids, with any device."""

import re
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit as bk
from boardkit.lessons import (
    DieTest,
    FrequencyTree,
    OutcomeGrid,
    Peek,
    Question,
    Scale,
    TreeGrower,
    TwoWayTable,
    Venn,
)
from boardkit.lessons.hand_in.reading import read_code
from boardkit.lessons.hand_in.writing import HandIn, code_for
from boardkit.lessons.records import records_in
from boardkit.lessons.sample_space import squares_of
from tests.lessons.doing import fill
from tests.lessons.test_taking_up import opened
from tests.widgets.looking import control, download, everything, labels, press, shown, words

BAG = bk.Bag({"red": 3, "blue": 2})
TWO_DRAWS, TWO_DICE = bk.Draws(BAG, BAG), bk.Draws(bk.Die(), bk.Die())


def is_pair(dice):
    return dice[0] == dice[1]


def tree():
    return TreeGrower("Draw two.", TWO_DRAWS.start())


def test_a_tree_leaves_its_fractions_unsimplified():
    assert tree().answers == {
        "Red": "3/5",
        "Blue": "2/5",
        "Red, then Red": "2/4",
        "Red, then Blue": "2/4",
        "Blue, then Red": "3/4",
        "Blue, then Blue": "1/4",
        "The path Red, then Red": "6/20",
        "The path Red, then Blue": "6/20",
        "The path Blue, then Red": "6/20",
        "The path Blue, then Blue": "2/20",
    }


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from("abc"), min_size=3, max_size=6), st.integers(2, 3))
def test_trees_and_grids_count_as_listing_the_counters_does(counters, draws):
    rules = bk.Draws(*[bk.Bag(Counter(counters))] * draws)
    ways = Counter(permutations(counters, draws))
    leaves = TreeGrower("", rules.start()).root.leaves()
    assert {"".join(it.path).lower(): (it.overall.count, it.overall.total) for it in leaves} == {
        "".join(path): (count, ways.total()) for path, count in ways.items()
    }
    grid = OutcomeGrid("", rules, is_pair)
    assert Counter(map(squares_of(rules).get, grid.squares)) == ways
    assert +Counter(grid.outcomes) == ways


def test_the_page_is_sent_no_answer_until_the_tree_is_done():
    [card] = opened(task := tree())
    [blanks] = (part for part in everything(card) if hasattr(part, "verdicts"))
    assert not re.search(r"\d/\d", blanks.html + task.on_paper())
    assert "left in the bag" in fill(card, {"Red": "3/5", "Red, then Red": "3/5"})
    assert "multiply" in fill(card, task.answers | {"The path Blue, then Blue": "13/20"})
    assert not task.is_done
    assert "All right" in fill(card, task.answers | {"Red, then Red": "1/2"})
    assert blanks.answers["Red, then Red"] == "2/4"


def test_a_frequency_tree_shares_out_its_total():
    answers = FrequencyTree("", TWO_DRAWS.start(), total=200).answers
    assert list(answers.values()) == ["120", "80", "60", "60", "60", "20"]
    with pytest.raises(bk.BoardkitError, match="multiple of 10"):
        FrequencyTree("", TWO_DRAWS.start(), total=25)


def test_diagrams_follow_a_result_that_picks_the_next_device():
    wet, fine = bk.Spinner({"late": 1, "early": 1}), bk.Spinner({"late": 0.2, "missed": 0.8})
    day = bk.Draws(bk.Spinner({"rain": 0.3, "dry": 0.7}), {"rain": wet, "dry": fine})
    assert TreeGrower("", day).answers["The path Dry, then Missed"] == "28/50"
    assert FrequencyTree("", day, total=100).answers["Rain, then Late"] == "15"
    venn = Venn("", day, {"Rain": lambda it: "rain" in it, "Late": lambda it: "late" in it})
    assert list(venn.answers.values()) == ["15", "15", "14", "56"]
    for laid_out in (lambda: OutcomeGrid("", day, is_pair), lambda: Peek("", day, is_pair, "two")):
        with pytest.raises(bk.BoardkitError, match="picks the next device"):
            laid_out()


def test_a_grid_has_a_square_for_each_side_of_a_die_with_its_own_faces():
    dice = bk.Draws(bk.Die(faces=[4, 4, 4, 4, 0, 0]), bk.Die(faces=[3] * 6))
    assert OutcomeGrid("", dice, lambda it: it[0] > it[1]).key() == "24 of the 36 outcomes."


def test_a_venn_diagram_counts_the_overlap_once():
    [card] = opened(venn := Venn("Sort.", TWO_DICE, {"Pair": is_pair, "Six": lambda it: 6 in it}))
    expected = {"Pair and Six": "1", "Pair only": "5", "Six only": "10"}
    assert venn.answers == expected | {"Outside the circles": "20"}
    assert "belong in another region" in fill(card, expected | {"Six only": "11"})


def test_a_scale_has_a_step_for_every_chance_and_names_each():
    scale = Scale("", {"A": 0, "B": 1 / 6, "C": 0.5, "D": Fraction(2, 3), "E": 1})
    assert scale.key() == (
        "A: 0/6, impossible. B: 1/6, unlikely. C: 3/6, even chance. D: 4/6, likely. "
        "E: 6/6, certain."
    )
    with pytest.raises(bk.BoardkitError, match="12 equal steps"):
        Scale("", {"A": Fraction(1, 7)})


def test_labels_stay_text():
    spinner, name = bk.Spinner({'<i a="': 1, "b": 1}), "<script>"
    rules = bk.Draws(spinner, spinner)
    diagrams = [TreeGrower("", rules.start()), FrequencyTree("", rules.start(), total=4)]
    diagrams += [Venn("", rules, {name: is_pair, "B": is_pair}), Scale("", {name: 1})]
    html = "".join(it.on_screen() for it in diagrams) + OutcomeGrid("", rules, is_pair).on_paper()
    assert name not in html
    assert "<i a" not in html.lower()


def handed_in(task):
    """Its record, as the teacher gets it."""
    work = {"version": 2, "seed": 1, "lesson": [it.stored() for it in task.slots.records()]}
    code = code_for(HandIn("a", "A", "lesson", 1, work))
    [record] = records_in(read_code(code).work)
    return record


@pytest.mark.parametrize("make", [tree, lambda: OutcomeGrid("Paint.", TWO_DRAWS, is_pair)])
def test_a_card_that_was_finished_for_the_pupil_says_so(make):
    [card] = opened(task := make())
    assert "Finish it for me" not in labels(card)
    for _ in range(2 if make is tree else 3):  # The first check of an empty grid costs no try.
        fill(card, {"Red": "1/2"}) if make is tree else press(card, "Check my painting")
    press(card, "Finish it for me")
    rows = download(shown(task.lesson.end()).children[0], "Download my work")
    assert {row["what"]: row["value"] for row in rows}["finished for the pupil"] == "yes"
    assert ("finished for the pupil", "yes") in handed_in(task).notes()
    assert "✓" not in words(card)


def test_handed_in_blanks_are_marked_again():
    [card] = opened(task := tree())
    fill(card, task.answers)
    assert task.assess(handed_in(task)).is_done
    task.slots.record_of(task).checks[-1]["Blue"] = "1/2"
    assert not task.assess(handed_in(task)).is_done


def test_the_download_covers_every_card():
    groups = {"Pair": is_pair, "No pair": lambda it: not is_pair(it)}
    firsts = {"Red": lambda it: it[0] == "red", "Blue": lambda it: it[0] == "blue"}
    peek, table = (
        Peek("A", TWO_DRAWS, is_pair, "a pair"),
        TwoWayTable("B", TWO_DRAWS, groups, firsts),
    )
    cards = opened(peek, table, Question("C", 1))
    press(cards[0], *["Draw again", "Uncover draw 1", "Uncover draw 2"] * 2, "Continue")
    press(cards[1], "Pair", "Red", "Continue")
    assert "12 of the 20" in words(cards[1])
    (ending := peek.lesson.end()).slots._open(ending)
    rows = download(shown(ending).children[0], "Download my work")
    assert [(it["task"], it["value"]) for it in rows] == [
        ("A", "4"),
        ("B", "Pair, Red"),
        ("C", "no"),
    ]


def test_a_verdict_stays_with_the_rolls_that_it_was_made_on():
    with pytest.raises(bk.BoardkitError, match="needs a Die, not Coin"):
        DieTest("Is it fair?", bk.Coin())
    [card] = opened(test := DieTest("Is it fair?", bk.Die()))
    more = control(card, "Roll 200")
    press(card, "Roll 10", "It is fair")
    more.click()
    assert test.slots.record_of(test).rolls.total() == 10


def test_text_that_was_not_sent_comes_back():
    [card] = opened(first := Question("A six?", Fraction(1, 6)))
    control(card, "Your answer").value = "1/"
    [card] = opened(Question(first.prompt, first.answer), records=first.slots.records())
    assert control(card, "Your answer").value == "1/"


def test_writing_the_outcomes_in_a_venn_diagram_gets_a_question_and_not_a_cross():
    events = {"A": lambda dice: dice[0] <= 3, "B": lambda dice: dice[0] in (1, 6)}
    venn = Venn("Sort.", bk.Draws(bk.Die()), events)
    typed = {"A and B": "1", "A only": "2,3", "B only": "6", "Outside the circles": "4 and 5"}
    right, *others = venn.judged(typed).values()
    assert right.verdict == "right"
    assert all(it.verdict == "unclear" and "count them" in it.reply for it in others)
    assert venn.judged({"B only": "5"})["B only"].verdict == "wrong"
