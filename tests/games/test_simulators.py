"""Each simulator plays the very games that the readable engine does."""

import itertools
import random
from importlib import import_module

import pytest

import boardkit as bk
from boardkit.sampling.job import CAPTURES, ROLLS, UNFINISHED, WINNER, Job

compiled = pytest.importorskip("boardkit.sampling.compiled", exc_type=ModuleNotFoundError)

LOADED = bk.Die(weights=[3, 0, 1, 2, 1, 5])


def same_games(rules, games, *, start=None, bots=("greedy", "random"), max_turns=2_000, seed=1):
    """Hold the simulator to the readable engine, and return what both gave."""
    job = Job(
        rules=rules,
        start=start or rules.start(),
        entrants=tuple(itertools.islice(itertools.cycle(bots), len(rules.seats))),
        seed=seed,
        rotate=True,
        max_turns=max_turns,
    )
    numbers = range(7, 7 + games)
    table = import_module(rules.simulator()).play(job, numbers)
    assert table.tolist() == job.play(numbers).tolist(), job.start
    return table


def some_states(rules, count, turns):
    """Positions from the middle of a game, whatever step is due in them."""
    game = bk.Game(rules, bots="greedy", seed=5)
    game.finish(max_turns=turns)
    return random.Random(1).sample([step.before for step in game.history], count)


@pytest.mark.parametrize("switches", [*itertools.product([False, True], repeat=4)])
def test_wahoo_under_every_set_of_switches(switches):
    names = "again_when_blocked", "corner_jump", "jump_overtakes", "center"
    same_games(bk.Wahoo(players=2, **dict(zip(names, switches, strict=True))), 6)


@pytest.mark.parametrize("players", [1, 2, 3, 4, 5, 6])
@pytest.mark.parametrize("marbles", [1, 2, 3, 4])
def test_wahoo_of_every_size(players, marbles):
    rules = bk.Wahoo(players=players, marbles=marbles, center=True)
    same_games(rules, 3, bots=("random", "greedy"))


@pytest.mark.parametrize("players", [4, 6])
@pytest.mark.parametrize(
    "house_rules", [{}, {"marbles": 2, "center": True, "jump_overtakes": False}]
)
def test_wahoo_with_partners(players, house_rules):
    rules = bk.Wahoo(players=players, partners=True, **house_rules)
    table = same_games(rules, 4, bots=("greedy", "greedy", "random"))
    assert (table[:, WINNER] != UNFINISHED).all()


@pytest.mark.parametrize(
    "house_rules",
    [
        {},
        {"die": LOADED, "center": True, "jump_overtakes": False},
        {"enter_on": (2, 3, 4), "again_on": ()},
        {"enter_on": range(1, 7), "again_on": range(1, 7), "center": True},
        {"die": bk.Die(weights=[0, 0, 0, 0, 0, 1]), "again_on": (1,)},
    ],
)
def test_wahoo_with_other_rolls(house_rules):
    same_games(bk.Wahoo(**house_rules), 4, seed=2**64 - 1, max_turns=500)


def test_wahoo_from_any_position():
    rules = bk.Wahoo(players=3, center=True)
    crowded = {"red": [0, 5, 46, "c"], "blue": [5, 33]}
    starts = [rules.position(crowded, dice=[face]) for face in range(1, 7)]
    for start in starts + some_states(rules, 10, turns=2_000):
        same_games(rules, 3, start=start, max_turns=60)


@pytest.mark.parametrize("dice", [[], [6]])
def test_wahoo_gives_up_on_an_endless_turn_at_the_same_step(dice):
    rules = bk.Wahoo(die=bk.Die(weights=[0, 1, 0, 0, 0, 1_000_000]), again_when_blocked=True)
    table = same_games(rules, 1, start=rules.position({}, dice=dice))
    assert (table[0, WINNER], table[0, ROLLS]) == (UNFINISHED, 5_000)


@pytest.mark.parametrize(
    "house_rules",
    [
        {},
        {"scoring": "once"},
        {"safe": "own", "die": bk.Die(weights=[3, 2, 2, 2, 2, 5])},
        {"size": (6, 6), "scoring": "once", "safe": "own"},
        {"size": (7, 9), "safe_squares": {"red": ["b3", "c3", "d8"], "green": ["d7", "e7"]}},
    ],
)
def test_forward_advance_under_house_rules(house_rules):
    table = same_games(bk.ForwardAdvance(**house_rules), 4, max_turns=120)
    assert table[:, CAPTURES].any()
    assert (table[:, WINNER] != UNFINISHED).any()


@pytest.mark.parametrize("bot", ["random", "greedy"])
@pytest.mark.parametrize("size", [(6, 6), (16, 16)])
def test_forward_advance_on_the_smallest_and_largest_boards(size, bot):
    same_games(bk.ForwardAdvance(size=size), 2, bots=[bot], max_turns=80)


def test_forward_advance_from_any_position():
    rules = bk.ForwardAdvance(size=(6, 6), scoring="once")
    red = {f"{file}5": number for number, file in enumerate("abcdef", 1)}
    full_area = {f"{file}{rank}": n for n, file in enumerate("abcdef", 1) for rank in (5, 6)}
    del full_area["a5"]
    starts = [
        rules.position({"red": {"c3": 2}, "green": {"d4": 6}}, scored={"red": [1, 3, 4, 5, 6]}),
        rules.position({"red": red}, captured=3),  # a win that waits for the marker to go back
        rules.position({"red": {"a5": 6}, "green": full_area}, captured=1, dice=[6]),
    ]
    for start in starts + some_states(rules, 12, turns=40):
        same_games(rules, 2, start=start, max_turns=25)


def test_a_constant_from_another_file_changes_the_name_of_the_cache():
    def fingerprint(limit):
        return compiled._fingerprint(eval("lambda: LIMIT", {"LIMIT": limit}))

    assert fingerprint(1) == fingerprint(1) != fingerprint(2)


def test_renaming_a_class_leaves_the_old_cache_behind():
    def fingerprint(name):
        return compiled._fingerprint(eval("lambda: 0", {name: type(name, (), {})}))

    assert fingerprint("Old") == fingerprint("Old") != fingerprint("New")


def test_a_simulator_runs_where_no_cache_can_be_written(monkeypatch):
    monkeypatch.setattr("numba.core.caching.CacheImpl._locator_classes", [])
    assert compiled.entry_point(lambda number: number + 1)(1) == 2
