"""A stall: its rules, its exact answer, and making and playing one."""

import json
import re
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

import boardkit as bk
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.designs import stall as stalls
from boardkit.lessons.designs.stall import FIRST_STALL, Stall
from boardkit.lessons.designs.stall_questions import questions_of
from boardkit.lessons.designs.stall_working import working_html
from boardkit.lessons.designs.ui.stall_editor import StallEditor
from boardkit.lessons.designs.ui.stall_table import StallTable, told
from boardkit.lessons.sets.asks import Event, Scoring
from boardkit.lessons.sets.parts import Clause, Situation
from boardkit.widgets.ui import UI
from tests.widgets.looking import control, everything, labels, press, unstacked, words


def event(test, *faces, number=0):
    return Event((Clause(test, faces, number),))


def stall(*devices, prizes=(), cost=0, players=()):
    scoring = Scoring("events", prizes=tuple(prizes), cost=cost) if prizes else None
    return Stall(Situation(bk.Draws(*devices).start(), ()), scoring, tuple(players))


def text(markup):
    return re.sub(r"<style>.*?</style>|<[^>]*>", " ", unstacked(markup), flags=re.DOTALL)


DIE, BAG, SIX = bk.Die(), bk.Bag({1: 2, 2: 1, 6: 2}), range(1, 7)
SPINNER = bk.Spinner({1: 4, 2: 2, 6: 2})
SET_UPS = {  # each with all of its equally likely outcomes, and how its working is drawn
    "dice": ([DIE] * 2, [*product(SIX, SIX)], "square"),
    "a bag": ([BAG] * 2, [*permutations([1, 1, 2, 6, 6], 2)], "square"),
    "spinner, die": ([SPINNER, DIE], [*product([1, 1, 1, 1, 2, 2, 6, 6], SIX)], "square"),
    "two kinds": ([bk.Bag({1: 3, 6: 2})] * 3, [*permutations([1, 1, 1, 6, 6], 3)], "path"),
    "many dice": ([DIE] * 4, [*product(SIX, repeat=4)], "too many to draw"),
}
EVENTS = {
    event("same"): lambda dice: len(set(dice)) == 1,
    event("some", 6): lambda dice: 6 in dice,
    event("first", 1): lambda dice: dice[0] == 1,
    event("total at least", number=8): lambda dice: sum(dice) >= 8,
}


@pytest.mark.parametrize("name", SET_UPS)
def test_every_answer_agrees_with_a_list_of_all_the_outcomes(name):
    devices, outcomes, drawn = SET_UPS[name]

    def mean(quantity):
        return Fraction(sum(map(quantity, outcomes)), len(outcomes))

    for (one, a), (other, b) in permutations(EVENTS.items(), 2):
        prizes = stall(*devices, prizes=[(one, 7), (other, -2)], cost=1)
        worth = 7 * mean(a) - 2 * mean(b) - 1
        assert sum(it.number * p for it, p in stalls.chances(prizes).items()) == worth
        assert [it.answer for it in questions_of(prizes)] == [mean(a), mean(b), worth]
        working = text(working_html(prizes))
        assert drawn in working
        assert f"{sum(map(a, outcomes)):,} of {len(outcomes):,}" in working
        assert f"{'gain' if worth > 0 else 'lose'} exactly {abs(worth)} " in working or not worth

        duel, both = stall(*devices, players=[one, other]), mean(lambda it: a(it) and b(it))  # noqa: B023
        assert [it.answer for it in questions_of(duel)] == [mean(a) - both, mean(b) - both]
        otherwise = stall(*devices, players=[one])
        assert [it.answer for it in questions_of(otherwise)] == [mean(a), 1 - mean(a)]
        for it in (prizes, duel, otherwise, stall(*devices)):
            played = Counter(stalls.result_of(it, dice) for dice in outcomes)
            assert stalls.chances(it) == {r: Fraction(n, len(outcomes)) for r, n in played.items()}
            assert stalls.read_stall(json.loads(json.dumps(stalls.stall_record(it)))) == it


def test_a_sandbox_of_words_tallies_results_in_any_order_and_keeps_them_as_text():
    it = stall(*[bk.Spinner({"<b>": 1, "hat": 1})] * 2)
    named = {stalls.name_of(it, result): p for result, p in stalls.chances(it).items()}
    assert named == {"<b>, <b>": 0.25, "<b>, hat": 0.5, "hat, hat": 0.25}
    table = StallTable(UI(), it, lambda result: None, {})
    press(table.widget, *["Play once"] * 20)
    shown = "".join(str(getattr(part, "value", "")) for part in everything(table.widget))
    assert "&lt;b&gt;" in shown
    assert "<b>," not in shown + working_html(it)


@pytest.mark.parametrize(
    ("it", "trouble"),
    [
        (stall(DIE, DIE, prizes=[(event("same"), 2)], cost=2), "Nobody can win"),
        (
            stall(*[BAG] * 3, prizes=[(event("some", 6), 2), (event("same"), 9)]),
            "Prize 2 can never",
        ),
        (stall(DIE, DIE, players=[event("same"), event("same")]), "always a tie"),
        (stall(DIE, DIE, players=[event("all", 6), event("same")]), "Player A can never win"),
        (stall(DIE, DIE, players=[event("total at least", number=2)]), "Player B can never win"),
        (stall(*[DIE] * 24), "too many outcomes"),
    ],
)
def test_it_says_what_is_wrong(it, trouble):
    [found] = stalls.troubles(it)
    assert trouble in found


def test_its_rules_and_each_go_are_told_in_words():
    it = stall(DIE, DIE, prizes=[(event("same"), 5), (event("some", 6), 1)], cost=2)
    assert not stalls.troubles(it)
    assert stalls.rules_in_words(it) == [
        "A fair die is rolled twice.",
        "One game costs 2 points.",
        "If both rolls are the same, you win 5 points.",
        "If at least one roll is a 6, you win 1 point.",
        "If more than one of these happens, they all count.",
        "Anything else wins no points.",
    ]
    assert "You win 6 points! The game cost 2 points." in told(it, (6, 6))
    assert "Both events happened" in told(stall(DIE, DIE, players=it.events), (6, 6))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"start": {}}, "Each field"),
        ({"rules": None}, "set-up"),
        ({"scoring": {"by": "total"}}, "events"),
        ({"players": [{"event": [{"test": "same"}]}]}, "cannot have both"),
        ({"scoring": {"by": "events", "prizes": [{"event": [{"test": "can"}]}]}}, "The test"),
    ],
)
def test_a_bad_record_is_refused(change, why):
    with pytest.raises(BoardkitError, match=why):
        stalls.read_stall(stalls.stall_record(FIRST_STALL) | change)


def editing(it):
    heard = []
    return StallEditor(UI(), it, heard.append).widget, heard


def test_a_look_at_another_kind_or_a_slip_loses_nothing():
    page, heard = editing(FIRST_STALL)
    press(page, "Two players")
    assert heard[-1].players
    press(page, "No rules")
    assert heard[-1].is_a_sandbox
    press(page, "Win points")
    assert heard[-1] == FIRST_STALL
    control(page, "Points for prize 1").value = "lots"
    assert "prize 1 must be a whole number" in str(heard[-1])
    control(page, "Points for prize 1").value = "6"
    assert questions_of(heard[-1])[-1].answer == 0


def test_an_event_never_changes_behind_the_pupils_back():
    page, heard = editing(stall(DIE, players=[event("some", 2, 4, 6)]))
    control(page, "Stage 1").label = "A coin"
    assert "Choose the event again" in str(heard[-1])
    control(page, "Stage 1").label = "A die with 8 sides"
    assert "Player A wins if the roll is even." in stalls.rules_in_words(heard[-1])

    page, heard = editing(stall(bk.Bag({"red": 1, "blue": 2}), prizes=[(event("some", "red"), 3)]))
    control(page, "Stage 1: label 1").value = "gold"
    assert heard[-1].events == (event("some", "gold"),)
    assert "followed the label" in words(page)


def test_each_player_keeps_their_own_points():
    results = []
    page = StallTable(UI(), FIRST_STALL, results.append, {}).widget
    press(page, "Against the computer", *["Play once"] * 10)
    yours, its = (stalls.signed(sum(it.number for it in results[n::2])) for n in (0, 1))
    assert re.search(rf"You {re.escape(yours)} points? The computer {re.escape(its)} ", words(page))
    press(page, "With a friend", "Player 1, play once", "Player 2, play once")
    assert len(results) == 22
    assert "only for this match. It has had 2 games. Tally of 22 games" in words(page)


def test_the_computer_still_has_its_go_when_the_page_was_left_before_it():
    kept = {"company": "Against the computer", "goes": 1, "points": [4, 0]}
    page = StallTable(UI(), FIRST_STALL, (results := []).append, kept).widget
    press(page, "Let the computer play")
    assert kept["points"] == [4, *(it.number for it in results)]
    assert "Play once" in labels(page)


def test_a_tree_says_one_point_whether_it_is_won_or_lost():
    bag = bk.Bag({"red": 3, "blue": 3})
    prizes = [(event("all", "red"), 1), (event("all", "blue"), -1)]
    tree = working_html(stall(bag, bag, bag, prizes=prizes))
    assert ": \u22121 point" in tree
    assert "1 points" not in tree
