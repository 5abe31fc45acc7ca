"""What every card shows, and what it leaves out."""

import re

import pytest

import boardkit as bk
from boardkit.lessons import Lesson, Play, Question
from boardkit.lessons.stacking import stacked
from tests.widgets.looking import enter, labels, press, shown, words


def test_a_step_is_numbered_among_all_the_steps_and_the_ending_is_not():
    lesson = Lesson()
    first = lesson.add(Play("Toss.", bk.Draws(bk.Coin()).start(), rolls=1))
    second, end = lesson.add(Question("Heads?", 1 / 2)), lesson.end()
    assert words(shown(first)).startswith("1 Play")
    press(shown(first), "Toss", "Try it again", "Continue")
    assert enter(shown(second), "1/2").startswith("2 Question")
    assert words(shown(end)).startswith("Well done")
    assert words(shown(Question("Alone?", 1 / 2))).startswith("Question")


def test_a_board_in_a_card_has_no_way_to_undo_or_resign_and_no_empty_log():
    card = shown(Play("Roll.", bk.Wahoo().start()))
    assert "will be listed" not in words(card)
    press(card, "Roll", "Options")
    assert "Put the pieces back" in labels(card)
    assert not {"Undo", "Resign", "Agree a draw"} & {*labels(card)}


def test_a_play_card_counts_the_rolls_and_says_what_to_do_next():
    start = bk.Wahoo(players=2).position({"red": [5, 20]})
    card = shown(Play("Roll.", start, rolls=2, from_start=True))
    assert "Rolls so far: 0. You need 2. Press “Roll”." in words(card)
    assert not re.search("at its start|medium bot", words(card))
    press(card, "Roll")
    assert "Rolls so far: 1. You need 2. For the next one, press “Put the pieces back”." in words(
        card
    )
    press(card, "Put the pieces back", "Roll")
    assert "Rolls so far: 2. You need 2. You can continue now." in words(card)


def test_a_fraction_is_stacked_and_named_for_a_screen_reader():
    html = stacked("<b> 1/6, or 1,000/6,000.")
    assert html.startswith("&lt;b&gt; ")
    assert 'aria-label="1 over 6"' in html
    assert "<sup>1,000</sup><i>/</i><sub>6,000</sub>" in html


@pytest.mark.parametrize("text", ["3/4/2026", "0.5/2", "1/2.5", "1/6^2", "1/6²", "2^3/4", "a/b"])
def test_what_only_looks_like_a_fraction_stays_as_it_is(text):
    assert stacked(text) == text


def test_two_dice_are_one_try_and_the_ending_names_its_winner():
    dice = bk.Draws(bk.Die(faces=[2, 2]), bk.Die(faces=[3, 3]))
    step = Play("Play twice.", dice.start(), rolls=4, ending=lambda it: f"{sum(it.results)} wins!")
    press(card := shown(step), "Roll")
    assert "Tries so far: 0. You need 2." in words(card)
    assert "wins" not in words(card)
    press(card, "Roll", "Continue")
    for said in ("5 wins!", "Tries so far: 1. You need 2.", "Try this 2 times first."):
        assert said in words(card)
    press(card, "Try it again", "Roll", "Roll", "Continue")
    assert step.is_done
