"""Wahoo's rules for players, and its house rules as the app offers them."""

from collections.abc import Iterator

from boardkit.engine.words import a_face, listed
from boardkit.games.leaflet import DICE, YES_NO, HouseRule, Leaflet, Rule
from boardkit.games.wahoo import encoding
from boardkit.games.wahoo.rules import Wahoo

_ROLLS = {"1 or 6": (1, 6), "6 only": (6,), "1 only": (1,)}
_at = Wahoo().position


def _in_words(rules: Wahoo) -> Iterator[Rule]:
    way_in = listed(map(a_face, rules.enter_on), "or")
    yield Rule(
        f"Come in on {way_in}",
        f"Your marbles wait in the slanted holding row. Roll {way_in} to bring one to your start "
        "hole. That uses the whole roll.",
        Wahoo(enter_on=rules.enter_on).position({}, dice=rules.enter_on[-1:]),
        ("enter",),
        (0.22, 0.66, 0.78, 0.34),
    )
    yield Rule(
        "Move exactly what you roll",
        "Each roll moves one marble. You must move if you can. You may never pass your own "
        "marble, or land on it.",
    )
    yield _rolling_again(rules)
    yield Rule(
        "Land on a marble to capture it",
        "You may pass other colors. Land on one and it goes back to its holding row. "
        "No hole on the track is safe.",
        _at({"red": [1], "green": [16, 18]}, dice=[3]),
        ("1-4",),
        (0.22, 0.62, 0.78, 0.38),
    )
    yield _jumping(rules)
    yield Rule(
        "Get everyone home",
        "After one lap a marble turns into your home row, where nobody can reach it. "
        "It may not go past the end. Get all your marbles in to win.",
        _at({"red": [53, 56, 57, 58]}, dice=[2]),
        ("53-55",),
        (0.22, 0.62, 0.78, 0.38),
    )
    yield Rule(
        "The center is a shortcut" if rules.center else "The center shortcut is switched off",
        f"{'A' if rules.center else 'With this house rule on, a'} marble that has not passed its "
        "first star may go one step beyond that star into the center, by exact roll. It leaves "
        "only on a 1, for its last star, and it can be captured while it waits.",
    )


def _rolling_again(rules: Wahoo) -> Rule:
    if not rules.again_on:
        return Rule("No roll earns another", "Each turn is one roll, whether or not you can move.")
    heading = f"Roll again after {listed(map(a_face, rules.again_on), 'or')}"
    if rules.again_when_blocked:
        return Rule(f"{heading}, even if stuck", "You roll again whether or not you could move.")
    return Rule(heading, "You must have moved. If you cannot move, your turn ends on any roll.")


def _jumping(rules: Wahoo) -> Rule:
    if not rules.corner_jump:
        return Rule("No jumps from star to star", "A starred corner is like any other hole.")
    return Rule(
        "Jump from star to star on a 6"
        + ("" if rules.jump_overtakes else ", if your way is clear"),
        "A marble on a starred corner may use a 6 to jump to the next star, "
        f"{'even' if rules.jump_overtakes else 'but not'} past its own color. There is no jump "
        "from the last star before your home.",
        _at({"red": [5]}, dice=[6]),
        ("5-19", "5-11"),
        (0, 0.3, 0.72, 0.4),
    )


LEAFLET = Leaflet(
    game=Wahoo,
    encoding=encoding,
    feats=("capture", "bring a marble in", "get a marble home", "jump a corner", "move a marble"),
    aim="Race your marbles clockwise round the cross. The first to get them all home wins.",
    versions={
        "Full game": {"players": 4, "marbles": 4},
        "Two players": {"players": 2, "marbles": 4},
        "Short: two marbles": {"players": 2, "marbles": 2},
        "Sprint: one marble": {"players": 2, "marbles": 1},
    },
    house_rules=(
        HouseRule("players", "Players", {str(n): n for n in range(1, 5)}),
        HouseRule("marbles", "Marbles each", {str(n): n for n in range(1, 5)}),
        HouseRule("enter_on", "Come in on", _ROLLS | {"Any number": (1, 2, 3, 4, 5, 6)}),
        HouseRule("again_on", "Go again on", _ROLLS | {"Never": ()}),
        HouseRule("again_when_blocked", "Go again even if stuck", YES_NO),
        HouseRule("corner_jump", "Corner jumps", YES_NO),
        HouseRule("jump_overtakes", "Jumps pass own marbles", YES_NO),
        HouseRule("center", "Center shortcut", YES_NO),
        DICE,
    ),
    rules=_in_words,
)
