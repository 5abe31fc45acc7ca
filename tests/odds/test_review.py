"""Luck and decisions: they add up, luck averages zero, and poor play is charged to the player."""

import copy
from dataclasses import astuple

import pytest

import boardkit as bk
from boardkit.sampling.fairness import Fairness
from tests.games.tiny import Pig

SOME_RULES = [
    bk.Wahoo(),
    bk.Wahoo(players=1, marbles=2),
    bk.ForwardAdvance(size=(8, 6), scoring="once"),
]


def played(rules, bots="greedy", seed=1, **limit):
    game = bk.Game(rules, bots=bots, seed=seed)
    game.finish(**limit)
    return game


@pytest.mark.parametrize("rules", SOME_RULES, ids=repr)
def test_the_parts_add_up_to_the_whole(rules):
    game = played(rules)
    review = bk.review(game)
    for seat, account in review.accounts.items():
        *parts, end = astuple(account)
        assert sum(parts) == pytest.approx(end)
        turns = sum(step.ends_turn for step in game.history)
        assert end == (seat == game.state.winner if len(rules.seats) > 1 else -turns)
        assert account.own_moves <= 0
        assert len(review.chances[seat]) == len(game.history) + 1


@pytest.mark.parametrize("rules", [Pig(goal=12), Pig(players=1, goal=12)], ids=repr)
def test_an_exact_judge_leaves_no_remainder(rules):
    for seed in range(5):
        for account in bk.review(played(rules, "random", seed)).accounts.values():
            assert account.remainder == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize(
    "rules", [bk.Wahoo(players=2), bk.ForwardAdvance(), Pig(goal=12)], ids=repr
)
def test_the_coach_the_costs_and_the_graph_agree(rules):
    review = bk.review(played(rules, "random", max_turns=30))
    costly = review.costliest(8)
    assert costly
    for moment in costly:
        state = moment.step.before
        before, after = review.chances[state.turn][moment.number : moment.number + 2]
        advice = {tip.move: tip.win_chance for tip in bk.coach(state)}
        assert before == advice[moment.best] == max(advice.values())
        assert moment.own_change == pytest.approx(advice[moment.step.move] - before)
        # In mid-turn, a new search may find a slightly better way to spend the dice that are left.
        slack = 0.0002 if moment.step.after.needs_roll else 0.005
        assert after == pytest.approx(advice[moment.step.move], abs=slack)


def test_wahoos_judge_leaves_little():
    reviews = [bk.review(played(bk.Wahoo(players=2), seed=seed)) for seed in range(8)]
    assert sum(abs(it.accounts["red"].remainder) for it in reviews) / 8 < 0.15


@pytest.mark.parametrize("rules", [*SOME_RULES, bk.Wahoo(die=bk.Die([1, 2, 1, 1, 1, 4]))], ids=repr)
def test_luck_averages_zero_over_the_possible_rolls(rules):
    state, average, largest = played(rules, max_turns=12).state, 0, 0
    for dice, chance in state.chances().items():
        game = bk.Game(rules, start=state)
        game.roll(*dice)
        luck = bk.review(game).accounts[state.turn].luck
        average, largest = average + chance * luck, max(largest, abs(luck))
    assert average == pytest.approx(0, abs=1e-9)
    assert largest > 0.001


def test_poor_play_is_charged_to_the_player():
    game = played(bk.Wahoo(players=2), {"red": "expert", "yellow": "random"})
    review = bk.review(game)
    assert review.accounts["red"].own_moves == pytest.approx(0, abs=1e-5)
    assert review.accounts["yellow"].own_moves < -0.05
    worst = review.costliest()[0]
    assert game.history[worst.number] == worst.step
    assert worst.best == bk.coach(worst.step.before)[0].move != worst.step.move
    assert review.luckiest()[0].own_change >= review.luckiest()[1].own_change > 0


def test_a_persons_costly_moves_come_before_a_bots_worse_ones():
    game = played(bk.Wahoo(players=2), {"red": "greedy", "yellow": "random"})
    assert bk.review(game).costliest()[0].step.before.turn == "yellow"
    game.bots = {"yellow": "random"}
    costly = bk.review(game).costliest(1_000)
    own = [it for it in costly if it.step.before.turn == "red"]
    assert costly[: len(own)] == sorted(own, key=lambda it: it.own_change)
    assert 3 <= len(own) < len(costly)


def test_a_resignation_is_neither_luck_nor_a_move_and_the_game_is_left_alone():
    game = played(bk.Wahoo(players=2), max_turns=10)
    game.resign("red")
    before = copy.copy(game)
    review = bk.review(game)
    assert review.accounts["red"].stopping == pytest.approx(-review.chances["red"][-2])
    assert game.history == before.history
    assert review.plot().get_ylabel() == "Chance to win"


def test_a_game_with_no_steps_has_a_review():
    assert "No dice" in str(bk.review(bk.Game(bk.Wahoo())).fairness)


def test_fairness_agrees_with_counting():
    # Three dice are this uneven only when all are equal: 6 ways in 216.
    estimate = Fairness((3, 0, 0, 0, 0, 0)).p_value
    assert estimate.low < 6 / 216 < estimate.high
    assert "nothing here suggests" in str(Fairness((20, 22, 18, 19, 21, 20)))


def test_a_mystery_die_is_found_out_by_its_rolls_alone():
    die = bk.Die([1, 1, 1, 1, 1, 4], mystery=True)
    review = bk.review(played(bk.Wahoo(players=2, die=die)))
    assert "very likely loaded" in str(review.fairness)
    assert die.mystery


def test_a_lone_player_saves_no_turns_by_resigning():
    game = played(bk.Wahoo(players=1), max_turns=3)
    game.resign()
    assert bk.review(game).accounts["red"].stopping == 0
