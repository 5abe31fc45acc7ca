"""The challenges, and the charts and words that show a game's figures."""

import re
from collections import Counter
from dataclasses import replace

import pytest

import boardkit as bk
from boardkit.games.race.board_art import bow_of
from boardkit.lessons.designs.challenges import CANNOT_TELL, MET, NOT_MET, challenges_of
from boardkit.lessons.designs.charts import figures_html, trials_html, versions_html
from boardkit.lessons.designs.figures import run
from boardkit.lessons.designs.guesses import EVEN, in_words
from boardkit.lessons.designs.race_working import working_html
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.stall import FIRST_STALL
from boardkit.lessons.designs.ui.choosing import FIRST_RACE
from tests.designs.test_figures import CLASSIC, SLOW, SMALL, TRAPPED
from tests.designs.test_stall import event, stall

DICE, COINS = [bk.Die()] * 2, [bk.Coin()] * 2
SHORT = bk.Race(squares=30, jumps={3: 16, 29: 12})
SPRINT = bk.Race(squares=12, jumps={2: 9, 3: 10, 7: 5, 8: 6}, finish="past")
LOW_TOTALS = [event("total at most", number=5), event("total at least", number=9)]


def doubles(prize, cost):
    return stall(*DICE, prizes=[(event("same"), prize)], cost=cost)


def met(game):
    """Of the challenges to be fair, to look fair, and to last 20 turns."""
    return [it.verdict.is_met for it in challenges_of(game)]


def words(markup):
    return " ".join(re.sub(r"<style>.*?</style>|<[^>]*>", " ", markup, flags=re.DOTALL).split())


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (FIRST_RACE, [False, False, False]),
        (FIRST_STALL, [False, False]),
        (replace(SHORT, jumps={3: 16, 27: 2, 29: 4}), [True, False, False]),
        (replace(SHORT, jumps={3: 16, 27: 9, 11: 26}), [False, False, True]),
        (SPRINT, [False, True, False]),
        (replace(SPRINT, jumps={2: 9, 3: 10, 7: 5}), [False, False, False]),
        (bk.Race(squares=60, players=1), [False, False, False]),  # though it takes 20 turns
        (SLOW, [False, False, False]),  # though its chances are all but equal
        (TRAPPED, [False, False, False]),
        (replace(SPRINT, die=bk.Spinner({1: 1})), [False, False, False]),  # Blue cannot win
        (doubles(6, 1), [True, False]),
        (doubles(7, 2), [False, True]),  # 6 of the 21 pairs are doubles
        (doubles(0, 0), [False, False]),
        (stall(*DICE, prizes=[(event("total", number=12), 11)], cost=1), [False, True]),
        (stall(*DICE, players=LOW_TOTALS), [True, False]),
        (stall(*DICE, players=[event("total", number=it) for it in (7, 12)]), [False, True]),
        (stall(*DICE, players=[event("same")] * 2), [False, False]),  # always a tie
        (stall(*COINS, players=[event("first", "heads")]), [True, False]),
        (stall(*[bk.Coin(heads=3)] * 3, players=[event("first", "heads")]), [False, True]),
        (stall(*DICE), []),
    ],
)
def test_a_challenge_is_met_only_by_a_game_that_does_what_it_asks(game, expected):
    assert met(game) == expected


def test_a_verdict_says_how_far_off_the_game_is_and_which_way():
    assert "loses 0.17 points. Lower the cost" in challenges_of(doubles(5, 1))[0].verdict.why
    assert "gains 0.17 points. Raise the cost" in challenges_of(doubles(7, 1))[0].verdict.why
    assert "32.2 turns over 20" in challenges_of(CLASSIC)[2].verdict.why


def test_looking_fair_names_the_mistake_and_a_fair_game_is_called_fair():
    plain, fair, tricky = (
        challenges_of(doubles(*it))[1].verdict.why for it in [(5, 1), (6, 1), (7, 2)]
    )
    assert plain.startswith("It is unfair, but it does not look fair yet.")
    assert fair.startswith("It is really fair.")
    assert "more than one order. Then they count only 21 results" in tricky
    assert "gain 30 points in all on 6 of them, and lose 30 points in all on 15" in tricky


@pytest.mark.parametrize(
    ("game", "guesses", "said"),
    [
        (FIRST_STALL, {"points": "-1/6"}, "\u22121/6 points, on average. You were exactly right."),
        (FIRST_STALL, {"points": "-0.17"}, "so you were very close."),
        (FIRST_STALL, {"points": "1"}, "about 1.17 points too high."),
        (replace(CLASSIC, players=1), {"turns": "30"}, "about 9.2 turns too low."),
        (CLASSIC, {"winner": "Red"}, "You were right: Red has the best chance, 50.8%."),
        (CLASSIC, {"winner": EVEN}, "In fact, Red has the best chance, 50.8%."),
        (stall(*DICE, players=LOW_TOTALS), {"winner": EVEN}, "You were right."),
        (stall(*DICE, players=LOW_TOTALS), {"winner": "Player B"}, "have the same chance."),
    ],
)
def test_a_prediction_is_answered(game, guesses, said):
    [line] = in_words(game, guesses, answered=True)
    assert line.endswith(said)


def test_a_mean_length_leads_with_one_decimal():
    alone = replace(CLASSIC, players=1)
    for page in (figures_html(alone), versions_html([alone])):
        assert re.search("Mean length 39.2 turns .* 39.2251 turns", words(page))


def test_a_chute_bends_only_where_a_ladder_would_hide_it():
    assert bow_of(bk.Race(squares=30, jumps={3: 27, 22: 10}), 22)
    assert not bow_of(bk.Race(squares=30, jumps={3: 9, 22: 10}), 22)


def test_an_estimate_gives_a_verdict_only_where_its_whole_interval_agrees():
    fair, _, twenty = challenges_of(bk.Race(squares=45, send_back=True))
    assert (fair.verdict.outcome, twenty.verdict.outcome) == (CANNOT_TELL, NOT_MET)
    quick = bk.Race(squares=42, finish="past", send_back=True, jumps={5: 18})
    assert "about" in (verdict := challenges_of(quick)[2].verdict).why
    assert verdict.outcome == MET


def test_trials_give_nothing_away_until_the_exact_answer_is_laid_over_them():
    trials = Counter({Result("red", 21): 7, Result("blue", 30): 3})
    alone, over = trials_html(CLASSIC, trials), trials_html(CLASSIC, trials, exact=True)
    assert "Red wins 7 70.0% Blue wins 3 30.0%" in words(alone)
    assert "Mean of 10 games 23.7 turns" in words(alone)
    assert "50.8" not in alone
    assert "Red wins 7 5.1 70.0% 50.8%" in words(over)


def test_an_estimate_is_never_called_exact():
    race = bk.Race(squares=45, jumps={40: 9}, send_back=True)
    pages = [figures_html(race), trials_html(race, run(race, 10, 1), exact=True)]
    for page in map(words, [*pages, versions_html([race])]):
        assert "95% interval" in page
        assert "exact" not in page.lower()


def test_the_working_has_the_length_the_lead_and_the_busiest_squares():
    assert "mean length is 39.2251 turns" in words(working_html(replace(CLASSIC, players=1)))
    working = words(working_html(CLASSIC))
    assert "Red wins 1.58 more games than Blue" in working
    assert "What is there 44 1.55 times top of a ladder 26" in working


def test_stopped_games_are_reported():
    assert "went on too long" in words(trials_html(TRAPPED, run(TRAPPED, 30, 1)))


def test_versions_say_what_changed():
    changed = replace(SHORT, jumps={3: 16, 28: 2}, miss=[5], die=bk.Die(4))
    shown = words(versions_html([SHORT, changed, doubles(5, 1), doubles(6, 1)]))
    assert "The die has the numbers 1 to 4. The chute from 29 to 12 is gone." in shown
    assert "The chute from 28 to 2 is new. Square 5 now makes you miss a turn." in shown
    assert re.search("Before: If .* 5 points. Now: If .* 6 points.$", shown)


def test_a_pupils_labels_stay_text():
    game = stall(bk.Spinner({"<q>a": 1, "b": 2}))
    assert "<q>" not in trials_html(game, run(game, 20, 1), exact=True)


@pytest.mark.parametrize("race", [SLOW, SMALL[0], *SMALL[-5:]], ids=repr)
def test_odd_races_can_be_shown(race):
    for trials in (Counter(), run(race, 3, 1)):
        shown = words(trials_html(race, trials, exact=True) + working_html(race))
        assert "Exact chance" in shown
        assert not re.search(r"\b(nan|inf)\b", shown)
