"""Markov chains against known figures, brute force and seeded games."""

import math
import random
import statistics
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pytest

import boardkit as bk
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.engine.step import move_step, roll_step
from tests.games.tiny import HOLD, Pig, SnakesAndLadders

ALONE = bk.Wahoo(players=1)


@dataclass(frozen=True, kw_only=True, repr=False)
class FirstOut(Rules):
    """The first to roll a 1 or a 6 wins. A roll in `draw_on` ends the game with no winner."""

    players: int = 2
    draw_on: tuple[int, ...] = ()

    @property
    def seats(self):
        return tuple("ABCD"[: self.players])

    def start(self):
        return FirstOutState(rules=self, turn="A")


@dataclass(frozen=True, kw_only=True, repr=False)
class FirstOutState(State):
    def after_roll(self, dice):
        if dice[0] in (1, 6):
            return replace(self, winner=self.turn)
        return replace(self, turn=self.next_seat, stopped=dice[0] in self.rules.draw_on)


def last_marble(away, rules=ALONE):
    return bk.markov(rules, start=rules.position({"red": [55 - away, 56, 57, 58]}))


def test_snakes_and_ladders():
    chain = bk.markov(SnakesAndLadders(players=1))
    assert chain.expected_turns == pytest.approx(39.2251223, abs=5e-8)
    assert not chain.exact
    assert "floats" in repr(chain)
    assert (min(chain.turns), chain.turns.quantile(0.5)) == (7, 32)
    mean = sum(length * chance for length, chance in chain.turns.items())
    assert mean == pytest.approx(chain.expected_turns, abs=1e-5)


def test_the_last_marble_takes_an_exact_number_of_rolls():
    rolls = [last_marble(away).expected_rolls for away in range(1, 9)]
    assert rolls == [6, 6, 6, 6, 6, 6, 7, Fraction(43, 6)]
    assert "43/6" in repr(last_marble(8))
    assert "exact" in repr(last_marble(8))


def test_a_loaded_die_changes_the_wait():
    rules = bk.Wahoo(players=1, die=bk.Die([3, 1, 1, 1, 1, 1]))
    assert last_marble(1, rules).expected_rolls == Fraction(8, 3)


def test_going_first_helps():
    assert bk.markov(FirstOut()).win_chance == {"A": Fraction(3, 5), "B": Fraction(2, 5)}
    chances = bk.markov(FirstOut(players=4)).win_chance
    assert list(chances.values()) == [Fraction(n, 65) for n in (27, 18, 12, 8)]


def test_a_draw_is_nobodys_win():
    chain = bk.markov(FirstOut(draw_on=(2,)))
    assert chain.win_chance == {"A": Fraction(4, 9), "B": Fraction(2, 9)}
    assert "nobody wins: 1/3" in repr(chain)


def test_lengths_state_their_tail():
    turns = bk.markov(FirstOut()).turns
    assert turns[3] == Fraction(4, 27)
    assert turns.quantile(0.5) == 2
    assert turns.tail == Fraction(2, 3) ** turns.longest == 1 - sum(turns.values())
    assert "Cut off" in repr(turns)
    for share in (1, 2, "half"):
        with pytest.raises(bk.BoardkitError, match="share"):
            turns.quantile(share)


def test_a_very_long_wait_is_listed_in_floats():
    chain = bk.markov(FirstOut(die=bk.Die(weights=[1, 99, 0, 0, 0, 0])))
    assert chain.expected_turns == 100
    assert chain.turns[2] == pytest.approx(0.0099)
    assert "floats" in repr(chain.turns)


def finishing_chances(state, unit, most):
    """Brute force: follow every roll and every move of the random bot for `most` of the unit."""
    ongoing, finished = Counter({(state, 0): Fraction(1)}), Counter()
    while ongoing:
        earlier, ongoing = ongoing, Counter()
        for (state, count), chance in earlier.items():
            steps = [(roll_step(state, dice), p) for dice, p in state.chances().items()]
            steps += [(move_step(state, m), Fraction(1, len(state.moves()))) for m in state.moves()]
            for step, p in steps:
                after = count + (step.ends_turn if unit == "turns" else bool(step.dice))
                if after <= most and step.after.is_over:
                    finished[after] += chance * p
                elif after <= most:
                    ongoing[step.after, after] += chance * p
    return finished


@pytest.mark.parametrize("unit", ["turns", "rolls"])
def test_lengths_match_brute_force(unit):
    rules = bk.Wahoo(players=1, marbles=2, die=bk.Die([2, 1, 1, 1, 1, 3]))
    start = rules.position({"red": [50, 53]}, dice=[1])
    lengths = getattr(bk.markov(rules, bots="random", start=start), unit)
    assert {n: p for n, p in lengths.items() if n <= 4} == finishing_chances(start, unit, 4)


def test_two_players_match_seeded_games():
    """Each figure must lie within four standard errors of 250 games."""
    rules, bots = Pig(goal=25), {"Ann": "hold at 20", "Ben": hold_on_a_whim}
    chain = bk.markov(rules, bots=bots)
    games = [bk.Game(rules, bots=bots, seed=seed) for seed in range(250)]
    samples = [
        (chain.win_chance["Ann"], [game.finish().winner == "Ann" for game in games]),
        (chain.expected_turns, [sum(step.ends_turn for step in game.history) for game in games]),
        (chain.expected_rolls, [sum(bool(step.dice) for step in game.history) for game in games]),
    ]
    for computed, sample in samples:
        error = statistics.stdev(sample) / math.sqrt(len(sample))
        assert statistics.mean(sample) == pytest.approx(computed, abs=4 * error)


def hold_on_a_whim(state, rng):
    return HOLD if state.total >= state.rules.goal or rng.randrange(4) == 0 else "roll"


def test_a_game_that_may_never_end_says_so():
    # A 3 wins. A 2 leaves the marble one hole short, and this die has no 1.
    rules = bk.Wahoo(players=1, die=bk.Die(weights=[0, 1, 1, 0, 0, 1]))
    chain = last_marble(3, rules)
    assert chain.win_chance == {"red": Fraction(1, 2)}
    assert chain.endless_chance == Fraction(1, 2)
    assert chain.expected_turns == chain.expected_rolls == math.inf
    assert chain.rolls.tail + sum(chain.rolls.values()) == 1
    assert "never ends: 1/2" in repr(chain)


def test_bots_that_never_roll():
    chain = bk.markov(Pig(), bots=lambda state, rng: HOLD)
    assert (chain.endless_chance, dict(chain.turns), chain.turns.tail) == (1, {}, 1)
    assert chain.turns.plot().get_xlabel().endswith("turns")


def test_a_finished_game_has_no_length():
    chain = last_marble(0)
    assert (chain.size, chain.expected_turns, chain.win_chance) == (1, 0, {"red": 1})
    assert (dict(chain.rolls), chain.rolls.tail) == ({0: 1}, 0)


def test_the_matrix_goes_with_the_states():
    chain = last_marble(2)
    assert [state.pieces["red"][0] for state in chain.states] == [53, 54, 55]
    assert (chain.matrix * 6).tolist() == [[4, 1, 1], [0, 5, 1], [0, 0, 6]]
    assert chain.table().splitlines()[1].split() == ["0", "2/3", "1/6", "1/6"]


def test_a_large_matrix_is_sparse():
    chain = bk.markov(bk.Wahoo(players=1, marbles=2), bots="random")
    assert chain.matrix.nnz <= 14 * chain.size
    assert np.allclose(chain.matrix.sum(axis=1), 1)
    with pytest.raises(bk.BoardkitError, match="matrix"):
        chain.table()


def test_the_plot_takes_and_returns_axes():
    ax = last_marble(1).rolls.plot()
    assert ax.lines[0].get_xydata()[0].tolist() == [1, 1 / 6]
    assert last_marble(8).rolls.plot(ax) is ax


@pytest.mark.parametrize(
    ("rules", "bots"),
    [(bk.Wahoo(), None), (bk.Wahoo(players=2), "random"), (bk.ForwardAdvance(), None)],
)
def test_what_is_too_large_is_refused(rules, bots):
    with pytest.raises(bk.BoardkitError, match="simulate"):
        bk.markov(rules, bots=bots)


def test_a_lone_bot_without_whims_keeps_a_large_game_small():
    rules = bk.Wahoo(players=1, marbles=2)
    assert bk.markov(rules, max_states=1_500).size < 1_500 < rules.position_bound(rules.start())


def test_an_endless_walk_is_refused():
    with pytest.raises(bk.BoardkitError, match="simulate"):
        bk.markov(Pig(goal=5), max_states=500)  # the random bot may roll on to any pot


def test_the_end_of_a_large_game_is_small():
    rules = bk.Wahoo(players=4)
    start = rules.position({color: [54, 56, 57, 58] for color in rules.seats})
    assert bk.markov(rules, start=start).win_chance["red"] == Fraction(216, 671)


@pytest.mark.parametrize("seed", range(4))
def test_wahoos_bound_is_not_too_low(seed):
    rules = bk.Wahoo(players=1, marbles=2, center=True)
    start = rules.position({"red": random.Random(seed).sample([3, "c", 40, 47, 55], 2)})
    assert bk.markov(rules, bots="random", start=start).size <= rules.position_bound(start)


@pytest.mark.parametrize(
    ("rules", "options", "advice"),
    [
        (bk.Wahoo, {}, "parentheses"),
        (ALONE, {"bots": "clever"}, "greedy"),
        (ALONE, {"start": bk.Wahoo().start()}, "position of"),
        (bk.Wahoo(players=1, marbles=1, die=bk.Die(mystery=True)), {}, "reveal"),
    ],
)
def test_mistakes_are_explained(rules, options, advice):
    with pytest.raises(bk.BoardkitError, match=advice):
        bk.markov(rules, **options)


def test_small_work_loads_no_heavy_library():
    code = (
        "import sys, boardkit as bk; rules = bk.Wahoo(players=1, marbles=1);"
        "chain = bk.markov(rules); repr((chain, chain.matrix, chain.rolls, bk.solve(rules)));"
        "print({'numba', 'scipy', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_quantile_on_a_boundary_reads_its_share_as_written():
    rules = bk.Wahoo(players=1, marbles=1, again_on=(), die=bk.Die([2, 2, 2, 2, 1, 1]))
    turns = bk.markov(rules, start=rules.position({"red": [54]})).turns
    assert (turns[1], turns.quantile(0.8)) == (Fraction(4, 5), 1)


@pytest.mark.parametrize(
    ("draw", "fault"),
    [(np.random.randint, "NumPy's"), (random.Random(1).randrange, "changes its mind")],
)
def test_a_bot_with_other_random_numbers_is_not_called_exact(draw, fault):
    def bot(state, rng):
        return state.moves()[draw(len(state.moves()))]

    with pytest.raises(bk.BoardkitError, match=fault):
        bk.markov(bk.Wahoo(players=1, marbles=2), bots=bot)


@dataclass(frozen=True, kw_only=True, repr=False)
class Walk(Rules):
    """From `first`, heads is a step up and tails a step of `down`, until 0 or `top`."""

    first: int
    top: int
    down: int = 1
    seats = ("you",)

    def start(self):
        return WalkState(rules=self, turn="you", place=self.first)


@dataclass(frozen=True, kw_only=True, repr=False)
class WalkState(State):
    place: int

    def after_roll(self, dice):
        place = self.place + (1 if dice[0] > 3 else -self.rules.down)
        return replace(self, place=place, stopped=place in (0, self.rules.top))


@pytest.mark.parametrize("has_scipy", [True, False])
@pytest.mark.parametrize("half", [3, 70, 400])
def test_a_fair_walk_has_its_known_mean_and_variance(monkeypatch, half, has_scipy):
    monkeypatch.setattr("boardkit.solving.linear.find_spec", lambda name: has_scipy or None)
    chain = bk.markov(Walk(first=half, top=2 * half))
    known = (half**2, half**2, 2 * half**2 * (half**2 - 1) // 3)
    found = (chain.expected_rolls, chain.rolls.mean, chain.rolls.variance)
    assert found == (known if chain.exact else pytest.approx(known, rel=1e-9))


def test_a_variance_is_exact_though_the_list_is_cut_off():
    turns = bk.markov(FirstOut(die=bk.Die(weights=[1, 99, 0, 0, 0, 0]))).turns
    assert (turns.mean, turns.variance, type(turns.variance)) == (100, 9900, Fraction)
    endless = last_marble(3, bk.Wahoo(players=1, die=bk.Die(weights=[0, 1, 1, 0, 0, 1]))).rolls
    assert endless.mean == endless.variance == endless.sd == math.inf


@pytest.mark.parametrize("heads", [5, 64, 70, 71, 100, 333])
def test_rounding_does_not_move_a_median(heads):
    chain = bk.markov(Walk(first=1, top=heads + 1, down=0))
    assert chain.rolls.median == chain.turns.quantile(0.5) == 2 * heads - 1
    assert chain.rolls.quantile(0.5 + 1e-9) == 2 * heads


def test_the_chance_that_a_game_is_over_within_a_length():
    rules = bk.Wahoo(players=1, marbles=1)
    rolls = bk.markov(rules, start=rules.position({"red": [54]})).rolls
    assert (rolls.cdf(0), rolls.cdf(2)) == (0, Fraction(8, 9))
    assert isinstance(rolls.cdf(100), float)
    assert rolls.cdf(100) == pytest.approx(1)
