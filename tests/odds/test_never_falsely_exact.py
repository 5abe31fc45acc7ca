"""Natural questions whose answers a Future cannot know: each is right, or is refused."""

from dataclasses import dataclass, replace
from fractions import Fraction

import pytest

import boardkit as bk
from boardkit.lessons import TryIt
from tests.games.tiny import SnakesAndLadders

TEN_TOSSES = bk.Coin().times(10).start()


class UntilSix(bk.Rules):
    seats = ("you",)

    def start(self):
        return Waiting(rules=self, turn="you")


@dataclass(frozen=True, kw_only=True)
class Waiting(bk.State):
    has_six: bool = False

    def after_roll(self, dice):
        return replace(self, has_six=dice == (6,))


def for_a_six(rolls):
    return bk.Future(UntilSix().start(), rolls=rolls, until=lambda state: state.has_six)


def wait(roll_count):
    return roll_count


def test_the_dice_of_a_draws_are_all_still_there():
    two = bk.Future(bk.Die().times(2).start(), rolls=2)
    assert two.chance(lambda state: sum(state.dice) == 7) == Fraction(1, 6)
    assert two.sample(lambda state: state.dice, 1) == two.trial(1).state.results


@pytest.mark.parametrize(
    "future",
    [
        bk.Future(bk.ForwardAdvance().start(), rolls=1),
        bk.Future(SnakesAndLadders().start(), steps=1),
    ],
    ids=["spent on moves", "never kept"],
)
def test_spent_dice_are_not_counted_as_none(future):
    with pytest.raises(bk.BoardkitError, match=r"have been spent.*lambda steps"):
        future.chance(lambda state: sum(state.dice) == 3)


def test_a_future_cannot_look_past_the_end_of_a_draws():
    with pytest.raises(bk.BoardkitError, match=r"only one roll.*die.times\(24\)"):
        bk.Future(bk.Die().times(1).start(), rolls=24)


def test_a_wait_that_is_cut_off_says_only_what_it_knows():
    waits = for_a_six(10).distribution(wait)
    assert waits["10 or more"] == waits.chance(lambda it: it > 9) == Fraction(5, 6) ** 9
    assert (waits[9], waits.median) == (Fraction(5**8, 6**9), 4)
    assert str(waits.quantile(0.9)) == waits.to_pandas()["value"].iloc[-1] == "10 or more"
    assert "10 or more" in repr(waits)
    assert "Mean" not in repr(waits)
    assert "9 or more" in repr(for_a_six(10).distribution(lambda roll_count: roll_count - 1))
    capped = waits.map(lambda it: min(it, 10))
    assert capped.mean == 6 * (1 - Fraction(5, 6) ** 10)
    assert for_a_six(100).distribution(wait).mean == pytest.approx(6)


@pytest.mark.parametrize(
    "ask",
    [
        lambda future: future.distribution(wait).mean,
        lambda future: future.distribution(wait)[10],
        lambda future: future.distribution(wait).cdf(10),
        lambda future: future.distribution(lambda roll_count: roll_count % 2),
        lambda future: future.chance(lambda roll_count: roll_count > 12),
    ],
)
def test_what_depends_on_the_rest_of_a_wait_is_refused(ask):
    with pytest.raises(bk.BoardkitError, match="cut off, which count as 10 or more"):
        ask(for_a_six(10))


def test_a_wait_is_cut_off_only_if_it_might_go_on():
    def length(state):
        return len(state.results)

    heads = bk.Future(TEN_TOSSES, rolls=10, until=lambda state: "heads" in state.results)
    assert heads.distribution(length)["10 or more"] == Fraction(1, 2**9)
    three = bk.Bag({"red": 1, "blue": 2}).times(3).start()
    red = bk.Future(three, rolls=3, until=lambda state: "red" in state.results)
    assert red.distribution(length).mean == red.distribution(wait).mean == 2


def test_an_experiment_gives_no_mean_for_a_wait_that_is_cut_off():
    experiment = bk.Experiment(for_a_six(10), wait, seed=1).run(200)
    experiment._toggle_exact()
    assert f"10 or more in {experiment.results.count(10)} of 200" in experiment._summary.value
    assert "10 or more" in experiment._exact_table.value
    assert "Mean" not in experiment._charts.value + experiment._exact_table.value


@pytest.mark.parametrize("until", [None, lambda state: 6 in state.results])
def test_a_large_draws_is_refused_with_advice_that_works(until):
    dice = bk.Die().times(10)
    future = bk.Future(dice.start(), rolls=10, until=until)
    with pytest.raises(bk.BoardkitError, match=r"dice.count\(6\).*Experiment"):
        future.chance(lambda state: 6 in state.results)
    assert len(bk.Experiment(future, lambda state: 6 in state.results).run(20).results) == 20


def test_a_draws_gives_the_same_trials_however_they_are_run():
    bag = bk.Bag({"red": 3, "blue": 2})
    draws = bk.Draws(bag, {"red": bag, "blue": bk.Coin()}, bk.Die())
    trials = draws.sample(30, seed=5)
    assert trials[0] == bk.Game(draws, seed=5).finish().results
    assert bk.Experiment(draws, tuple, seed=5).run(10).run(20).results == tuple(trials)
    kept = bk.Experiment(draws, tuple, given=lambda it: "blue" in it, seed=5).run(30).results
    assert list(kept) == [it for it in trials if "blue" in it]


def test_experiments_and_lessons_count_many_dice_exactly():
    dice = bk.Die().times(20)
    assert TryIt("Roll.", dice, sum).exact_for("")[20] == Fraction(1, 6**20)
    for experiment, mean in [
        (bk.Experiment(dice, sum), "Mean: 70."),
        (bk.Experiment(dice, lambda it: it.count(6), any_order=True), "Mean: 10/3"),
    ]:
        experiment.run(5)._toggle_exact()
        assert mean in experiment._exact_table.value


def test_a_state_that_is_taken_for_its_results_is_refused():
    future = bk.Future(bk.Coin().times(2).start(), rolls=2)
    with pytest.raises(bk.BoardkitError, match=r"state\.results"):
        future.chance(lambda tosses: tosses == ("heads", "heads"))
