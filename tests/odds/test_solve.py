"""Best play against known figures, and Wahoo's quick solver against the general one."""

import math
import pickle
from itertools import combinations

import pytest

import boardkit as bk
from boardkit.solving.effort import Effort
from boardkit.solving.explored import Explored, Searched
from boardkit.solving.goal import Goal
from tests.games.tiny import HOLD, Pig, SnakesAndLadders

SIX_PLACES = 5e-7
DUEL = bk.Wahoo(players=2, marbles=1)


def explored(start):
    goal = Goal(start.rules)
    return Explored(Searched(start, goal, Effort()), goal, Effort())


@pytest.fixture(scope="module")
def duel():
    return bk.solve(DUEL)


@pytest.mark.parametrize(
    ("marbles", "corner_jump", "turns"),
    [(1, True, 13.088184), (1, False, 13.331746), (4, True, 45.001881), (4, False, 50.866342)],
)
def test_one_player(marbles, corner_jump, turns):
    rules = bk.Wahoo(players=1, marbles=marbles, corner_jump=corner_jump)
    solution = bk.solve(rules)
    assert solution.expected_turns(rules.start()) == pytest.approx(turns, abs=SIX_PLACES)
    assert solution.win_chance(rules.start()) == pytest.approx({"red": 1})
    assert "not sampled" in repr(solution)


def test_two_players(duel):
    expected = {"red": 0.534546, "yellow": 0.465454}
    assert duel.win_chance(DUEL.start()) == pytest.approx(expected, abs=SIX_PLACES)


def test_greedy_does_worse_against_best_play(duel):
    chain = bk.markov(DUEL, bots={"red": duel.bot, "yellow": "greedy"})
    assert chain.win_chance["red"] > duel.win_chance(DUEL.start())["red"] + 1e-6


def test_a_state_is_worth_the_mean_of_its_rolls_and_the_best_of_its_moves(duel):
    state = DUEL.position({"red": [19], "yellow": [2]})
    after_rolls = [duel.win_chance(state.roll(face))["red"] for face in range(1, 7)]
    assert duel.win_chance(state)["red"] == pytest.approx(sum(after_rolls) / 6)
    six = state.roll(6)
    after_moves = {move: duel.win_chance(six.play(move))["red"] for move in six.moves()}
    assert duel.best_move(six) == max(after_moves, key=after_moves.get)
    assert after_rolls[-1] == pytest.approx(max(after_moves.values()))


def test_a_position_that_play_cannot_reach():
    rules = bk.Wahoo(players=2, marbles=1, die=bk.Die(weights=[0, 0, 0, 0, 0, 1]))
    solution = bk.solve(rules)
    assert solution.win_chance(rules.position({"red": [52]})) == {"red": 1, "yellow": 0}
    assert solution.win_chance(rules.position({"red": [53], "yellow": [53]})) == {
        "red": 0,
        "yellow": 0,
    }


@pytest.mark.parametrize(
    "house_rules",
    [
        {"center": True, "jump_overtakes": False},
        {"enter_on": (2,), "again_on": (3, 6), "again_when_blocked": True},
        {"again_on": (), "corner_jump": False, "die": bk.Die(weights=[5, 1, 2, 1, 1, 9])},
        {"again_on": (1, 2, 3, 4, 5, 6), "die": bk.Die(weights=[1, 0, 0, 2, 0, 1])},
        {"center": True, "die": bk.Die(weights=[0, 1, 1, 0, 0, 2])},  # strands marbles
    ],
    ids=str,
)
def test_the_quick_solver_equals_the_general_one(house_rules):
    rules = bk.Wahoo(players=1, marbles=2, **house_rules)
    quick, general = rules.solved(), explored(rules.start())
    places = [0, 3, 5, 12, 19, 33, 46, 47, 51, 54, 55, 58, *["c"] * rules.center]
    for marbles in [(), *combinations(places, 1), *combinations(places, 2)]:
        state = rules.position({"red": marbles})
        for asked in [state, state.roll(6)] if state.needs_roll else [state]:
            assert quick.worth(asked) == pytest.approx(general.worth(asked), abs=1e-8), asked


def test_the_quick_solver_with_three_marbles():
    rules = bk.Wahoo(players=1, marbles=3, jump_overtakes=False)
    state = rules.position({"red": [33, 44, 52]})
    assert rules.solved().worth(state) == pytest.approx(explored(state).worth(state), abs=1e-8)


def test_a_stranded_marble_takes_forever():
    rules = bk.Wahoo(players=1, marbles=1, die=bk.Die(weights=[0, 0, 0, 0, 1, 1]))
    solution, state = bk.solve(rules), rules.position({"red": [48]})  # a 6 strands it on 54
    assert solution.expected_turns(state) == math.inf
    assert solution.win_chance(state) == pytest.approx({"red": 1 / 2})


def test_the_bot_achieves_the_promised_turns():
    rules = bk.Wahoo(players=1, marbles=2, center=True)
    solution = bk.solve(rules)
    bot = pickle.loads(pickle.dumps(solution.bot))
    chain = bk.markov(rules, bots=bot)
    assert chain.expected_turns == pytest.approx(solution.expected_turns(rules.start()))
    assert bk.Game(rules, bots=bot, seed=1).finish().winner == "red"


def test_pig_matches_value_iteration():
    goal = 8
    wins = {(i, j, k): 0.0 for i in range(goal) for j in range(goal) for k in range(goal - i)}
    for _ in range(60):
        for i, j, k in wins:
            rolled = sum(wins.get((i, j, k + face), 1) for face in range(2, 7))
            wins[i, j, k] = max((1 - wins[j, i, 0] + rolled) / 6, 1 - wins[j, i + k, 0])
    rules = Pig(goal=goal)
    solution = bk.solve(rules)
    assert solution.win_chance(rules.start())["Ann"] == pytest.approx(wins[0, 0, 0], abs=1e-9)
    assert solution.best_move(rules.start().play("roll").roll(6).play("roll").roll(6)) == HOLD


def test_a_sure_win_is_not_put_off_forever():
    rules = Pig(players=1, goal=10, die=bk.Die(weights=[0, 1, 1, 1, 1, 1]))
    assert bk.markov(rules, bots=bk.solve(rules).bot).expected_turns == 1


def test_three_players():
    rules = Pig(players=3, goal=4)
    solution = bk.solve(rules)
    played = bk.markov(rules, bots=solution.bot).win_chance
    assert solution.win_chance(rules.start()) == pytest.approx(played)


def test_a_game_without_choices():
    rules = SnakesAndLadders(players=1)
    solution = bk.solve(rules)
    assert solution.expected_turns(rules.start()) == pytest.approx(39.2251223, abs=5e-8)
    assert solution.expected_turns(rules.position({"Ann": 100})) == 0


@pytest.mark.parametrize(
    "rules",
    [bk.Wahoo(), bk.Wahoo(players=2, marbles=2), bk.Wahoo(players=4, marbles=1)],
    ids=repr,
)
def test_what_is_too_large_is_refused(rules):
    with pytest.raises(bk.BoardkitError, match="simulate"):
        bk.solve(rules)


def test_mistakes_are_explained(duel):
    mistakes = {
        "simulate": lambda: bk.solve(bk.ForwardAdvance()),
        "parentheses": lambda: bk.solve(bk.Wahoo),
        "reveal": lambda: bk.solve(bk.Wahoo(players=1, die=bk.Die(mystery=True))),
        "Roll first": lambda: duel.best_move(DUEL.start()),
        "Red wins": lambda: duel.best_move(DUEL.position({"red": [55]})),
        "markov": lambda: duel.expected_turns(DUEL.start()),
        "Give a state": lambda: duel.win_chance(bk.Game(DUEL)),
        "solution of": lambda: duel.win_chance(bk.Wahoo().start()),
    }
    for advice, mistake in mistakes.items():
        with pytest.raises(bk.BoardkitError, match=advice):
            mistake()
