"""Wahoo beyond its worked cases: its words, its refusals and its bot."""

import random
from collections import Counter

import pytest

import boardkit as bk


def rolled(red, roll, *, others=None, **house_rules):
    return bk.Wahoo(**house_rules).position({"red": red, **(others or {})}, dice=[roll])


@pytest.mark.parametrize(
    ("state", "move", "rule"),
    [
        (rolled([], 3), "enter", "a marble needs a 1 or a 6 to come onto the board"),
        (rolled([0], 6), "enter", "its own marble is on the start hole"),
        (rolled([9], 6, marbles=1), "enter", "no marble is left in the holding row"),
        (rolled([9], 2), "pass", "a player who has a legal move must make one"),
        (rolled([10, 12], 4), "10-14", "it would pass its own marble"),
        (rolled([10, 14], 4), "10-14", "it would land on its own marble"),
        (rolled([10], 4), "10-13", "a 4 moves a marble exactly 4 holes forward"),
        (rolled([10], 4), "11-15", "red has no marble on place 11"),
        (rolled([10], 4), "010-14", "a move is written like 12-15"),
        (rolled([54], 5), "54-59", "overshoot the end of the home row"),
        (rolled([5], 5), "5-19", "a corner jump needs a 6"),
        (rolled([47], 6), "47-5", "no corner jump from the last corner"),
        (rolled([5], 6, corner_jump=False), "5-19", "the house rules allow no corner jump"),
        (rolled([5, 15], 6, jump_overtakes=False), "5-19", "it would pass its own marble"),
        (rolled([3], 3), "3-c", "a house rule that is not in play"),
        (rolled([3], 2, center=True), "3-c", "the center needs an exact roll"),
        (rolled(["c"], 2, center=True), "c-47", "leaves the center only on a 1"),
        (bk.Wahoo().start(), "enter", "Red must roll first"),
        (bk.Wahoo(marbles=1).position({"red": [56]}), "pass", "The game is over. Red wins"),
    ],
)
def test_an_illegal_move_names_its_rule(state, move, rule):
    with pytest.raises(bk.IllegalMove, match=rule):
        state.play(move)


@pytest.mark.parametrize(
    ("state", "move", "sentence"),
    [
        (
            rolled([53, 55], 4),
            "pass",
            "Red rolled a 4 but cannot move: it would pass its own marble.",
        ),
        (rolled([], 6), "enter", "Red brought a marble in and rolls again."),
        (
            rolled([5], 6, others={"blue": [5]}),
            "5-19",
            "Red jumped from corner 5 to corner 19, captured a blue marble and rolls again.",
        ),
        (
            rolled([54], 1, marbles=1),
            "54-55",
            "Red moved 1 hole from 54 to 55 in the home row. Red wins.",
        ),
        (rolled([3], 3, center=True), "3-c", "Red moved from hole 3 to the center."),
    ],
)
def test_a_move_has_its_sentence(state, move, sentence):
    assert bk.Game(state.rules, start=state).play(move).text == sentence


@pytest.mark.parametrize(
    ("house_rules", "reason"),
    [
        ({"players": 7}, "players must be a whole number from 1 to 6, not 7"),
        ({"players": 5, "partners": True}, "takes 4 or 6 players, not 5"),
        ({"players": True}, "not True"),
        ({"players": 10**5000}, "not an enormous number"),
        ({"marbles": 0}, "marbles must be a whole number from 1 to 4"),
        ({"enter_on": ()}, "the game could not end"),
        ({"enter_on": 6}, "enter_on must be a list"),
        ({"enter_on": (7,)}, "from 1 to 6, not 7"),
        ({"die": bk.Die(weights=[0, 1, 1, 1, 1, 0])}, "the game could not end"),
        ({"again_on": range(1, 7), "again_when_blocked": True}, "a turn could not end"),
        (
            {"die": bk.Die(weights=[1, 0, 0, 0, 0, 1]), "again_when_blocked": True},
            "a turn could not end",
        ),
        ({"center": "no"}, "center must be True or False"),
        ({"centre": True}, "no house rule 'centre'.*center"),
        ({"die": [1] * 6}, "die must be a Die"),
        ({"die": bk.Die([1] * 8)}, "six weights, not 8"),
    ],
)
def test_impossible_house_rules_are_refused(house_rules, reason):
    with pytest.raises(bk.BoardkitError, match=reason):
        bk.Wahoo(**house_rules)


def test_house_rules_are_keywords():
    with pytest.raises(bk.BoardkitError, match=r"which house rule 2 is for.*players"):
        bk.Wahoo(2)


@pytest.mark.parametrize(
    ("pieces", "keywords", "reason"),
    [
        ({"blue": [1]}, {}, "must be 'red' or 'yellow', not 'blue'"),
        ([5], {}, "pieces must be a dict"),
        ({"red": 5}, {}, "places must be a list"),
        ({"red": [59]}, {}, "from 0 to 58, not 59"),
        ({"red": [-1]}, {}, "from 0 to 58, not -1"),
        ({"red": [1, 2, 3]}, {}, "only 2 marbles"),
        ({"red": [4, 4]}, {}, "cannot share place 4"),
        ({"red": [28], "yellow": [0]}, {}, "are the same hole"),
        ({"red": ["c"]}, {}, "center=True"),
        ({"red": [55, 56], "yellow": [57, 58]}, {}, "cannot all be home"),
        ({"red": [55, 56]}, {"dice": [1]}, "already won"),
        ({}, {"turn": "green"}, "turn must be 'red' or 'yellow'"),
        ({}, {"dice": [1, 2]}, "one die, not 2"),
        ({}, {"dice": [7]}, "from 1 to 6, not 7"),
    ],
)
def test_an_impossible_position_is_refused(pieces, keywords, reason):
    with pytest.raises(bk.BoardkitError, match=reason):
        bk.Wahoo(players=2, marbles=2).position(pieces, **keywords)


def test_moves_go_from_the_holding_row_forward_with_a_shortcut_after_the_plain_move():
    moves = rolled([19, 0, "c"], 6, center=True).moves()
    assert list(map(str, moves)) == ["0-6", "19-25", "19-33"]
    moves = rolled(["c", 30, 5], 1, center=True).moves()
    assert list(map(str, moves)) == ["enter", "5-6", "30-31", "c-47"]
    assert list(map(str, rolled([5], 1, center=True).moves())) == ["enter", "5-6", "5-c"]


def test_a_move_describes_itself():
    moves = rolled([5], 6, others={"blue": [5]}).moves()
    assert [(move.source, move.target, move.path, move.captures) for move in moves] == [
        (None, 0, (0,), False),
        (5, 11, (6, 7, 8, 9, 10, 11), False),
        (5, 19, (19,), True),
    ]


def test_typed_notation_may_be_untidy():
    state = rolled([3], 3, center=True)
    assert state.play(" 3 \N{EN DASH} C ") == state.play("3-c")


def test_one_player_still_takes_turns():
    game = bk.Game(bk.Wahoo(players=1))
    steps = [game.roll(6), game.play("enter"), game.roll(2), game.play("0-2")]
    assert [step.ends_turn for step in steps] == [False, False, False, True]


def test_the_text_board():
    rules = bk.Wahoo(players=2, marbles=2, center=True)
    state = rules.position({"red": [5, 56], "yellow": [0]}, turn="yellow", dice=[4])
    assert str(state).splitlines() == [
        "Y         . . . . Y",
        *["          .   y   ."] * 4,
        ". . . . . *       * . . . . .",
        ".                           .",
        ".             c             .",
        ".                           .",
        ". . . . . R       * . . . . .",
        *["          .   r   ."] * 2,
        "          .   R   .",
        "          .   r   .",
        "          . . . . .",
        "Red: 5 and 56. Yellow: 0.",
        "Yellow to play a 4.",
    ]


@pytest.mark.parametrize(
    ("state", "choice"),
    [
        (rolled([5, 20], 6, others={"blue": [12]}), "20-26"),
        (rolled([5, 40], 6), "5-19"),
        (rolled([5, 33], 6), "33-47"),
        (rolled([40], 6), "enter"),
        (rolled([10, 40], 3), "40-43"),
        (rolled([20], 6, others={"blue": [12, 42]}), "enter"),
        (rolled([3, 20], 3, center=True), "3-c"),
    ],
)
def test_greedy_prefers_a_capture_then_a_jump_then_entering_then_distance(state, choice):
    assert str(bk.Game(state.rules, bots="greedy", start=state).step().move) == choice


def winner_and_rolls(rules, bots, rng):
    """A game on bare states, which is quicker than one that keeps its history."""
    state, rolls = rules.start(), 0
    while not state.is_over:
        state = state.roll(rules.die.roll(rng))
        bot = bots.get(state.turn)
        state = state.play(bot(state, rng) if bot else rng.choice(state.moves()))
        rolls += 1
    return state.winner, rolls


# The figures come from a separate implementation. Each tolerance is three standard errors.


@pytest.mark.parametrize(("players", "games", "rate"), [(2, 300, 0.874), (4, 160, 0.675)])
def test_greedy_beats_random_as_often_as_it_should(players, games, rate):
    rules, rng, wins = bk.Wahoo(players=players), random.Random(1), Counter()
    for seat in rules.seats * (games // players):
        winner, _ = winner_and_rolls(rules, {seat: rules.bots()["greedy"]}, rng)
        wins[winner == seat] += 1
    assert wins[True] / games == pytest.approx(rate, abs=3 * (rate * (1 - rate) / games) ** 0.5)


def test_four_random_players_take_as_many_rolls_as_they_should():
    rules, rng = bk.Wahoo(), random.Random(1)
    rolls = [winner_and_rolls(rules, {}, rng)[1] for _ in range(100)]
    assert sum(rolls) / 100 == pytest.approx(478.8, abs=3 * 99 / 100**0.5)
