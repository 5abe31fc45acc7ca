"""Coins, spinners and bags in the engine and the odds, against counting by hand."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations, product

import icepool
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit as bk
from boardkit.engine.links import link_to, linked_position
from boardkit.lessons import Counting

BAG = bk.Bag({"red": 3, "blue": 2})
SPINNER = bk.Spinner({"win": 1, "lose": 3})
D8 = bk.Die([1] * 8)
SIX_SECTORS = bk.Spinner({1: 3, 2: 1, 3: 1, 4: 1, 5: 1, 6: 2})


@dataclass(frozen=True, kw_only=True, repr=False)
class FindTheGold(bk.Rules):
    """Take turns to draw, and keep what is drawn. Gold wins. The rules' own die is never used."""

    stones: int = 4

    @property
    def seats(self):
        return ("Ann", "Ben")

    def start(self):
        return GoldState(rules=self, turn="Ann", stones=self.stones)


@dataclass(frozen=True, kw_only=True, repr=False)
class GoldState(bk.State):
    stones: int

    def next_device(self):
        return bk.Bag({"gold": 1, "stone": self.stones})

    def after_roll(self, dice):
        if dice == ("gold",):
            return replace(self, winner=self.turn)
        return replace(self, turn=self.next_seat, stones=self.stones - 1)


def results(state):
    return state.results


def future_of(*devices):
    return bk.Future(bk.Draws(*devices).start(), rolls=len(devices))


def counts(chance):
    return chance.count, chance.total


@pytest.mark.parametrize(
    ("devices", "wanted", "count", "total"),
    [
        ((BAG, BAG), ("red", "red"), 6, 20),
        ((BAG, BAG, D8), ("red", "red", 8), 6, 160),
        ((BAG, bk.Coin(), BAG), ("blue", "heads", "blue"), 2, 40),
        ((BAG, bk.Bag({"red": 3, "blue": 2})), ("red", "red"), 9, 25),
        ((bk.Bag({"red": 3, "blue": 2}, replace=True),) * 2, ("red", "red"), 9, 25),
        ((bk.Bag({"red": 2, "blue": 2}),) * 2, ("red", "blue"), 4, 12),
        ((BAG,) * 3, ("blue",) * 3, 0, 60),
        ((SPINNER, bk.Coin()), ("lose", "tails"), 3, 8),
    ],
)
def test_counts_are_those_that_a_pupil_would_make(devices, wanted, count, total):
    chance = future_of(*devices).chance(lambda state: state.results == wanted)
    assert counts(chance) == (count, total)
    assert f"{count} of {total}" in str(chance)


def test_a_condition_counts_only_its_own_cases():
    chance = future_of(BAG, BAG).chance(
        lambda state: state.results[0] == "red", given=lambda state: state.results[1] == "red"
    )
    assert counts(chance) == (6, 12)


CONTENTS = st.dictionaries(st.sampled_from(["red", "blue", "a b"]), st.integers(0, 2), min_size=1)


@settings(max_examples=40, deadline=None)
@given(CONTENTS.filter(lambda it: any(it.values())), st.integers(1, 3), st.booleans())
def test_draws_agree_with_listing_every_counter(contents, draws, puts_back):
    counters = list(Counter(contents).elements())
    draws = draws if puts_back else min(draws, len(counters))
    ways = Counter(product(counters, repeat=draws) if puts_back else permutations(counters, draws))
    future = future_of(*[bk.Bag(contents, replace=puts_back)] * draws)
    found = {value: counts(chance) for value, chance in future.distribution(results).items()}
    assert found == {value: (times, ways.total()) for value, times in ways.items()}
    for seed in range(3):
        assert future.sample(results, seed) == future.trial(seed).state.results in ways


@settings(max_examples=25, deadline=None)
@given(st.dictionaries(st.integers(-3, 9), st.integers(1, 4), min_size=1, max_size=4))
def test_totals_agree_with_icepool(parts):
    totals = future_of(bk.Spinner(parts), bk.Die([1] * 4), bk.Spinner(parts)).distribution(
        lambda state: sum(state.results)
    )
    theirs = 2 @ icepool.Die(parts) + icepool.d4
    assert {value: it.count for value, it in totals.items()} == dict(theirs.items())


def test_600_rolls_are_counted_exactly():
    sixes = bk.Future(Counting().start(), rolls=600).distribution(lambda state: state.count)
    assert sixes[100] == Fraction(math.comb(600, 100) * 5**500, 6**600)
    assert sum(sixes.values()) == 1
    assert len(str(sixes[100])) < 100  # and not hundreds of digits


def test_a_tree_follows_what_is_left_in_the_bag():
    tree = str(future_of(BAG, BAG).tree())
    assert tree.splitlines()[:2] == ["red (3/5)", "    red (2/4) -> 6/20 = 3/10 = 30.0%"]


def test_every_tool_follows_the_device_of_each_state():
    rules = FindTheGold()  # The gold is as likely at any of five places, and Ann has three.
    exact = bk.Future(rules.start(), rolls=5).chance(lambda state: state.winner == "Ann")
    assert exact == Fraction(3, 5)
    chain = bk.markov(rules)
    assert chain.win_chance["Ann"] == pytest.approx(3 / 5)
    assert chain.expected_rolls == pytest.approx(3)
    assert bk.solve(rules).win_chance(rules.start())["Ann"] == pytest.approx(3 / 5)
    ann = bk.simulate(rules, games=5_000, seed=1).win_rates["Ann"]
    assert ann.value == pytest.approx(3 / 5, abs=0.03)  # Putting stones back would give 5/9.
    assert "passed" in bk.check_game(rules)


def test_draws_is_a_game_like_any_other():
    rules = bk.Draws(*[BAG] * 5)
    assert Counter(bk.Game(rules).finish().results) == {"red": 3, "blue": 2}
    assert "passed" in bk.check_game(bk.Draws(BAG, bk.Coin(), BAG, SPINNER, D8))
    assert bk.markov(rules).expected_rolls == pytest.approx(5)
    assert "rolled" not in str(bk.simulate(rules, games=20, seed=1))


def test_check_game_names_a_next_device_that_is_none():
    class Broken(FindTheGold):
        def start(self):
            return BrokenState(rules=self, turn="Ann", stones=1)

    class BrokenState(GoldState):
        def next_device(self):
            return {"gold": 1}

    with pytest.raises(bk.BoardkitError, match=r"next_device\(\) must give a Die, Coin"):
        bk.check_game(Broken())


@pytest.mark.parametrize(
    "rules",
    [
        bk.Draws(BAG, bk.Coin(heads=2), BAG, bk.Bag({"red": 3, "blue": 2}), SPINNER, D8),
        bk.Draws(bk.Bag({-1: 1, 20: 2}, replace=True), bk.Spinner({'"</b>': 1, "é": 2})),
        bk.Wahoo(players=2, marbles=1, die=SIX_SECTORS),
        FindTheGold(),
        bk.Draws(bk.Die(faces=[4, 4, 4, 4, 0, 0]), bk.Die(weights=[1, 2, 3, 4, 5, 6])),
        bk.Draws(bk.Coin(), {"heads": BAG, "tails": SPINNER}, BAG),
    ],
    ids=["mixed", "odd labels", "wahoo", "own game", "own faces", "stages"],
)
def test_saving_and_links_keep_the_devices(rules, tmp_path):
    game = bk.Game(rules, bots="random", seed=3)
    game.finish(max_turns=30)
    game.save(tmp_path / "game.json")
    loaded = bk.load(tmp_path / "game.json", type(rules))
    assert (loaded.rules, loaded.history) == (rules, game.history)
    assert linked_position(link_to(rules.start(), "/"), [type(rules)]) == rules.start()


def test_chances_are_read_as_the_fractions_that_were_meant():
    assert bk.Spinner({"rain": 0.3, "dry": 1 - 0.3}) == bk.Spinner({"rain": 3, "dry": 7})
    assert bk.Spinner({"a": 1 / 3, "b": Fraction(1, 6), "c": 0.5}).weights == (2, 1, 3)
    assert bk.Coin(tails=0.25) == bk.Coin(heads=0.75, tails=0.25) == bk.Coin(heads=3)
    assert bk.Die([0.1, 0.2, 0.3, 0.4]) == bk.Die(weights=[1, 2, 3, 4])


def test_fine_chances_are_taken_exactly(tmp_path):
    assert bk.Spinner({"a": 1e-7, "b": 1 - 1e-7}).weights == (1, 9_999_999)
    for jackpot in (Fraction(1, 13_983_816), 1 / 13_983_816, 1 / 292_201_338):
        lottery = bk.Spinner({"win": jackpot, "lose": 1 - jackpot})
        assert lottery.weights == bk.Coin(heads=jackpot).weights == (1, round(1 / jackpot) - 1)
    assert bk.Coin(heads=np.float32(0.3)).weights == (3, 7)
    totals = bk.Spinner(bk.Die().times(19).total())
    assert totals.times(2).total() == bk.Die().times(38).total()
    game = bk.Game(totals.times(2), seed=1)
    game.finish()
    game.save(tmp_path / "game.json")
    assert bk.load(tmp_path / "game.json").state == game.state
    assert "<svg" in game.state._repr_svg_()
    with pytest.raises(bk.BoardkitError, match="up to 1,000,000"):
        bk.Wahoo(die=bk.Spinner(dict.fromkeys(range(1, 7), 10**9)))


def test_true_and_false_as_labels_get_advice_that_works():
    sixes = bk.Die().times(2).distribution(lambda dice: dice == (6, 6))
    with pytest.raises(bk.BoardkitError, match=r"map\(int\)"):
        bk.Spinner(sixes)
    assert bk.Spinner(sixes.map(int)) == bk.Spinner({0: 35, 1: 1})


def test_a_result_picks_the_next_device_and_counters_still_stay_out():
    other = bk.Bag({"red": 1, "blue": 1})
    draws = bk.Draws(BAG, {"red": BAG, "blue": other}, BAG)
    assert draws.device_after(("red", "red")) == bk.Bag({"red": 1, "blue": 2})
    assert draws.device_after(("blue", "red")) == bk.Bag({"red": 3, "blue": 1})
    second = bk.Future(draws.start(), rolls=3).chance(lambda state: state.results[1] == "red")
    assert second == Fraction(3, 5) * Fraction(2, 4) + Fraction(2, 5) * Fraction(1, 2)
    for it in (draws, BAG.times(4), D8.times(100)):
        assert eval(repr(it), dict(vars(bk))) == it


def test_the_words_fit_the_device():
    game = bk.Game(bk.Draws(BAG, bk.Coin(), SPINNER, D8))
    told = [game.roll(face).text for face in ("Red", "heads", "win", 8)]
    assert told == ["You drew red.", "You tossed heads.", "You spun win.", "You rolled an 8."]
    wahoo = bk.Game(bk.Wahoo(players=2, die=SIX_SECTORS), bots="random", seed=1)
    wahoo.finish(max_turns=40)
    story = " ".join(step.text for step in wahoo.history)
    assert "spins again" in story
    assert "but cannot move" in story
    assert "roll" not in story


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: bk.Bag({}), "bag is empty"),
        (lambda: bk.Bag({"red": 0}), "at least one label with a number above 0"),
        (lambda: bk.Bag(["red", "blue"]), "contents"),
        (lambda: bk.Draws(*[BAG] * 6), "5 counters is empty before draw 6"),
        (lambda: bk.Spinner({"win": -1, "lose": 3}), "'win'.* not -1"),
        (lambda: bk.Spinner({"win": math.nan}), "'win'.* not nan"),
        (lambda: bk.Spinner({"win": math.inf}), "'win'.* not inf"),
        (lambda: bk.Spinner({"win": 0.25, "lose": 0.7}), "add up to 0.95, and must"),
        (lambda: bk.Spinner(dict.fromkeys("abc", 0.333)), "a third as 1/3"),
        (lambda: bk.Spinner({"win": 0.5, "lose": 3}), "'lose' must be a chance"),
        (lambda: bk.Spinner({"win": 1e-20, "lose": 1.0}), "too fine"),
        (lambda: bk.Bag({"red": 0.5, "blue": 0.5}), "use a Spinner"),
        (lambda: BAG.times(6), "5 counters is empty before draw 6"),
        (lambda: BAG.times(0), "number of times"),
        (lambda: bk.Draws({"red": BAG}), "cannot come first"),
        (lambda: bk.Draws(BAG, {"red": D8}), "no device for 'blue'"),
        (lambda: bk.Draws(BAG, {"red": D8, "bleu": D8}), "key 'bleu'.*'red' and 'blue'"),
        (lambda: bk.Draws(BAG, {"red": D8, "blue": 0.5}), "or dicts of them"),
        (lambda: bk.Draws(*[BAG] * 5, {"red": BAG, "blue": BAG}), "empty before draw 6"),
        (lambda: bk.Coin(heads=-1), "'heads'"),
        (lambda: bk.Bag({"red": 1, "Red ": 1}), "differ only in capitals"),
        (lambda: bk.Bag({"red": 1, 2: 1}), "Labels must"),
        (lambda: bk.Bag({" ": 1}), "Labels must"),
        (lambda: bk.Bag({"x" * 31: 1}), "Labels must"),
        (lambda: bk.Bag({"a\0b": 1}), "cannot be printed"),
        (lambda: bk.Bag({"a\nb": 1}), "cannot be printed"),
        (lambda: bk.Bag({"\ud800": 1}), "cannot be printed"),
        (lambda: bk.Draws(), "Draws takes 1 to"),
        (lambda: bk.Draws([BAG, BAG]), "Draws takes 1 to"),
        (lambda: bk.Wahoo(die=BAG), "Draws"),
        (lambda: bk.Wahoo(die=D8), "six weights"),
        (lambda: bk.Draws(BAG).start().roll("green"), "red or blue, not 'green'"),
        (lambda: bk.Draws(*[BAG] * 3).start().roll("blue").roll("blue").roll("blue"), "give red"),
    ],
)
def test_a_bad_device_is_refused_with_its_cause(make, message):
    with pytest.raises(bk.BoardkitError, match=message):
        make()
