"""The public check on every game here, and what the engine must do with any game that passes."""

import copy
import pickle
import random
from collections import Counter
from dataclasses import fields, replace
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit as bk
from boardkit.engine.replaying import loads
from boardkit.engine.saving import dumps
from tests.games.tiny import Pig, PigState, SnakesAndLadders, SnakesState

LOADED = bk.Die(weights=[3, 0, 1, 1, 2, 5])
RULES = [
    bk.Wahoo(),
    bk.Wahoo(players=1, marbles=2),
    bk.Wahoo(players=2, marbles=1, corner_jump=False),
    bk.Wahoo(players=3, center=True, jump_overtakes=False, die=LOADED),
    bk.Wahoo(players=2, marbles=3, enter_on=(2, 3, 4), again_on=(6,), again_when_blocked=True),
    bk.ForwardAdvance(),
    bk.ForwardAdvance(scoring="once", size=(6, 6), die=bk.Die(weights=[3, 1, 1, 1, 2, 5])),
    bk.ForwardAdvance(safe="own", size=(7, 6), safe_squares={"red": ["a3", "d4"]}, die=LOADED),
    Pig(goal=30),
    Pig(players=1, goal=50, die=bk.Die(weights=[1, 2, 3, 4])),
    SnakesAndLadders(players=3),
    SnakesAndLadders(players=1, die=LOADED),
]
GAMES = {type(rules) for rules in RULES}
NAMES = {kind.__name__: kind for kind in (*GAMES, bk.Die, PigState, SnakesState)}
TURNS = {bk.ForwardAdvance: 70}
SEEDS = range(3)

pytestmark = pytest.mark.parametrize("rules", RULES, ids=repr)


@cache
def played(rules, seed):
    """Random bots wander everywhere, and a game's own bots get to its end. Do not change it."""
    bots = next(iter(rules.bots()), "random") if seed == 0 else "random"
    game = bk.Game(rules, bots=bots, seed=seed)
    game.finish(max_turns=TURNS.get(type(rules), 300))
    return game


def steps(rules):
    return [step for seed in SEEDS for step in played(rules, seed).history]


def states(rules, count=60):
    """A sample from all through the games, with each one's last state."""
    everywhere = [step.before for step in steps(rules)]
    sample = random.Random(0).sample(everywhere, min(count, len(everywhere)))
    return sample + [played(rules, seed).state for seed in SEEDS]


def stock(state):
    """How many pieces of each kind there are, wherever they stand."""
    match state.rules:
        case bk.ForwardAdvance():
            other = "green" if state.turn == "red" else "red"
            waiting = [(other, state.captured)] if state.captured else []
            placed = [(color, n) for color, at in state.pieces.items() for n in at.values()]
            return Counter(placed + waiting)
        case bk.Wahoo():  # the text board shows the holding rows too
            return Counter(filter(str.isupper, "".join(str(state).splitlines()[:15])))
        case _:
            return Counter(getattr(state, "pieces", {}).keys())


def test_pieces_are_conserved(rules):
    at_start = stock(rules.start())
    for state in states(rules):
        for after in (state, *map(state.play, state.moves())):
            assert stock(after) == at_start


def test_it_passes_the_public_check(rules):
    if isinstance(rules, bk.ForwardAdvance) and rules.die == LOADED:  # No 2 can ever move.
        with pytest.raises(bk.BoardkitError, match="1 fault:\n- No game ended"):
            bk.check_game(rules, games=1)
    else:
        assert "passed" in bk.check_game(rules, games=2)


def test_chances_sum_to_one_and_every_roll_plays_in_any_order(rules):
    for state in states(rules, 20):
        chances = state.chances()
        assert sum(chances.values()) == (1 if state.needs_roll else 0)
        for dice, chance in chances.items():
            assert chance > 0
            assert dice == tuple(sorted(dice))
            assert state.roll(*dice) == state.roll(*reversed(dice))


def test_every_listed_move_plays_as_itself_or_as_its_notation(rules):
    for state in states(rules, 10):
        assert all(state.play(move) == state.play(str(move)) for move in state.moves())


def test_no_other_move_plays(rules):
    elsewhere = list(dict.fromkeys(move for state in states(rules) for move in state.moves()))
    rng = random.Random(0)
    for state in states(rules):
        legal = set(map(str, state.moves()))
        for move in [*rng.sample(elsewhere, min(30, len(elsewhere))), "", "fly", None, 3]:
            if str(move) not in legal:
                with pytest.raises(bk.IllegalMove):
                    state.play(move)


def test_no_roll_plays_unless_one_is_due_and_possible(rules):
    possible = (1,) * rules.dice_per_roll
    impossible = [(), (*possible, 1), *((face, *possible[1:]) for face in (0, 7, True, 1.0, "1"))]
    for state in states(rules, 20):
        for dice in impossible if state.needs_roll else [possible]:
            with pytest.raises(bk.BoardkitError):
                state.roll(*dice)


def test_states_are_values(rules):
    for state in states(rules, 15):
        for twin in (pickle.loads(pickle.dumps(state)), copy.deepcopy(state), replace(state)):
            assert twin == state
            assert hash(twin) == hash(state)
            assert (twin.moves(), twin.chances()) == (state.moves(), state.chances())


def test_states_and_rules_are_immutable(rules):
    for value in (rules, *states(rules, 15)):
        for name in [*(field.name for field in fields(value)), "is_over", "pieces", "new"]:
            with pytest.raises(AttributeError):
                setattr(value, name, None)


def test_repr_rebuilds_the_position(rules):
    for state in states(rules, 8):
        rebuilt = eval(repr(state), dict(NAMES))
        assert rebuilt == state
        assert rebuilt.moves() == state.moves()


def test_every_step_has_a_sentence(rules):
    for step in steps(rules):
        assert step.text.lower().startswith(step.before.turn.lower())
        assert step.text.endswith(" wins.") == bool(step.after.winner)
        assert step.text.endswith(".")
        assert "None" not in step.text


def test_history_is_a_chain_in_which_only_the_end_of_a_turn_passes_the_dice(rules):
    for step, following in pairwise(played(rules, 0).history):
        assert step.after == following.before
        assert bool(step.dice) != bool(step.move)
        if len(rules.seats) > 1:
            assert step.ends_turn == (step.after.turn != step.before.turn)


def test_undo_restores_and_redo_repeats(rules):
    game = copy.copy(played(rules, 1))
    history = game.history
    for step in reversed(history):
        assert game.undo() == step
        assert game.state == step.before
    assert game.state == rules.start()
    assert tuple(game.redo() for _ in history) == history


@settings(max_examples=8)
@given(seed=st.integers(0, 2**64 - 1), actions=st.lists(st.integers(0, 9), min_size=10))
def test_any_mix_of_steps_undo_and_real_dice_saves_and_loads(rules, seed, actions):
    start = states(rules)[seed % 10] if hasattr(rules, "position") else None
    game = bk.Game(rules, bots="random", seed=seed, start=start)
    for action in actions:
        if game.state.is_over:
            break
        if action == 0 and game.history:
            game.undo()
        elif action == 1 and game.state.needs_roll:
            game.roll(*max(game.state.chances()))
        else:
            game.step()
    loaded = loads(dumps(game).encode(), GAMES, "game.json")
    assert (loaded.rules, loaded.state, loaded.history) == (rules, game.state, game.history)
    assert loaded.finish(max_turns=2) == game.finish(max_turns=2)


def test_a_draw_stops_the_game_anywhere(rules):
    for state in states(rules, 20):
        if not state.is_over:
            after = bk.Game(rules, start=state).agree_draw().after
            assert (after.is_over, after.winner, after.needs_roll) == (True, None, False)
            assert (after.dice, after.moves(), after.chances()) == ((), (), {})
