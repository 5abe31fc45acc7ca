"""The experts. Their strength is measured in benchmarks/; these games would catch a collapse."""

import random
import shutil
import subprocess
import sys

import numpy as np
import pytest
from scipy.special import logit

import boardkit as bk
from benchmarks.yardstick.expert import planner
from boardkit.games.forward_advance.expert import choices, planner_for
from boardkit.games.forward_advance.lattice import Positions, lattice_of, options
from boardkit.games.forward_advance.network import features, learned_weights
from boardkit.games.wahoo.features import queued
from boardkit.games.wahoo.track import HOLDING
from training.forward_advance_games import Style, Table, packed
from training.wahoo_games import Games

LOADED = bk.Die(weights=[3, 0, 1, 1, 2, 5])
FORWARD_ADVANCE = bk.ForwardAdvance()


def choice(state):
    return str(state.rules.bots()["expert"](state, random.Random(0)))


def turn_of(state):
    game = bk.Game(state.rules, bots="expert", start=state)
    game.finish(max_turns=1)
    return game


def wins(rules, opponent, games):
    bots = dict(zip(rules.seats, ["expert", opponent], strict=True))
    return bk.simulate(rules, bots=bots, games=games, seed=1, rotate=True).entrant_wins["expert"]


def test_wahoos_expert_beats_greedy():
    assert wins(bk.Wahoo(players=2), "greedy", 150) >= 84


@pytest.mark.parametrize("opponent", [planner, lambda state, rng: "end"], ids=["planner", "still"])
def test_forward_advances_expert_beats(opponent):
    assert wins(FORWARD_ADVANCE, opponent, 4) >= 3


@pytest.mark.parametrize(
    "rules",
    [bk.ForwardAdvance(size=(6, 6)), bk.ForwardAdvance(size=(7, 6), scoring="once", safe="own")],
    ids=repr,
)
def test_the_moves_that_it_searches_follow_the_rules(rules):
    def boards(now):
        squares = np.sort(now.at.reshape(len(now.at), -1, 2)).reshape(len(now.at), -1)
        return np.hstack([squares, now.scored.reshape(len(squares), -1), now.dice]).tolist()

    game = bk.Game(rules, bots="greedy", seed=3)
    game.finish(max_turns=60)
    for state in (step.after for step in game.history if step.dice):
        after = [state.play(move) for move in state.moves() if move.target]
        waiting = [it for it in after if it.captured]
        after = [it for it in after if not it.captured]
        after += [it.play(move) for it in waiting for move in it.moves()]
        if after and not any(it.winner for it in after):
            side = rules.seats.index(state.turn)
            found = options(lattice_of(rules), side, Positions.of(state)).after
            assert sorted(boards(found)) == sorted(boards(Positions.of(it))[0] for it in after)


def test_its_sums_come_out_the_same_in_any_order(monkeypatch):
    game = bk.Game(FORWARD_ADVANCE, bots="greedy", seed=1)
    game.finish(max_turns=40)
    state = game.state.roll(1, 4, 4)
    together = choices(state, planner_for(state))
    monkeypatch.setattr("boardkit.games.forward_advance.planning.AT_ONCE", 7)
    assert choices(state, planner_for(state)) == together


@pytest.mark.parametrize(
    "rules",
    [
        bk.Wahoo(players=1),
        bk.Wahoo(players=5, marbles=2, center=True),
        bk.Wahoo(players=3, marbles=2, center=True, jump_overtakes=False),
        bk.Wahoo(players=2, enter_on=[3], again_on=[], corner_jump=False, die=LOADED),
        bk.ForwardAdvance(scoring="once", size=(6, 6)),
        bk.ForwardAdvance(scoring="once", size=(16, 7), safe="own", safe_squares={"red": ["a3"]}),
    ],
    ids=repr,
)
def test_they_finish_games_under_house_rules(rules):
    assert bk.Game(rules, bots="expert", seed=2).finish().winner


@pytest.mark.parametrize("kind", [bk.Wahoo, bk.ForwardAdvance])
def test_they_know_neither_the_coming_dice_nor_a_mystery_die(kind):
    secret = bk.Game(kind(die=bk.Die([1, 1, 1, 1, 1, 30], mystery=True)), bots="expert", seed=1)
    secret.finish(max_turns=25)
    open_game = bk.Game(kind(), bots="expert", seed=2)
    for step in secret.history:
        same = open_game.roll(*step.dice) if step.dice else open_game.step()
        assert same.move == step.move


def test_they_load_no_numba():
    script = """
import sys, boardkit as bk
for rules in (bk.Wahoo(), bk.ForwardAdvance()):
    game = bk.Game(rules, bots="expert", seed=1)
    game.finish(max_turns=30)
    bk.review(game)
print({"numba", "scipy", "matplotlib"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_wahoos_expert_runs_from_danger():
    rules = bk.Wahoo(players=2, marbles=2)
    assert choice(rules.position({"red": [35, 50], "yellow": [20]}, dice=[5])) == "50-55"


def test_forward_advances_expert_finds_a_win_that_takes_the_whole_turn():
    across = {"a8": 1, "b8": 2, "i8": 3, "j8": 4}
    state = FORWARD_ADVANCE.position({"red": across | {"e5": 5, "h6": 6}}, dice=[5, 5, 6])
    assert turn_of(state).state.winner == "red"


def test_it_steps_up_to_capture_and_puts_the_marker_far_back():
    state = FORWARD_ADVANCE.position({"red": {"a1": 5}, "green": {"c1": 2}}, dice=[1, 5, 5])
    [square] = turn_of(state).state.pieces["green"]
    assert square.endswith("8")


def test_it_shelters_a_marker_in_danger():
    state = FORWARD_ADVANCE.position({"red": {"c5": 2}, "green": {"c7": 6, "b6": 5}}, dice=[2])
    assert choice(state) == "c5-d5"


@pytest.mark.parametrize(
    "rules",
    [
        bk.Wahoo(),
        bk.Wahoo(players=2, marbles=3, center=True),
        bk.Wahoo(players=6, marbles=2, partners=True),
    ],
)
def test_the_games_that_train_the_network_follow_the_rules(rules):
    def places(state):
        return queued(
            np.array([[(*own, *[HOLDING] * 4)[: rules.marbles] for own in state.marbles]])
        )

    game, games = bk.Game(rules, bots="random", seed=3), Games(rules, 1, None)
    game.finish()
    for state in (step.before for step in game.history if step.move):
        games.go_to([state])
        _, found, ends_turn = games.options(np.array([0]), np.array(state.dice) - 1)
        expected = [places(state.play(move))[0].tolist() for move in state.moves()]
        assert sorted(found.tolist()) == sorted(expected)
        assert set(ends_turn) == {not state.rolls_again(state.moves()[0])}


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("g++"), reason="It needs GCC.")
@pytest.mark.parametrize("rules", [FORWARD_ADVANCE, bk.ForwardAdvance(scoring="once")], ids=repr)
def test_forward_advances_training_sees_a_position_as_the_expert_does(rules):
    table, weights = Table(rules), learned_weights()
    game = bk.Game(rules, bots="greedy", seed=3)
    game.finish(max_turns=50)
    for step in (it for it in game.history if it.ends_turn and not any(it.after.scored.values())):
        now = Positions.of(step.after)
        seen, _ = features(lattice_of(rules), 0, now)
        standing = table.play(packed(weights), (Style(), Style()), None, 1, 1, now.at[0])
        assert standing.seen[0] == pytest.approx(seen[:, 0], abs=1e-3)
        assert logit(standing.taught[0]) == pytest.approx(weights.log_odds(seen)[0], abs=0.01)
