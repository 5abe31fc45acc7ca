"""Wahoo's rules for players, and its house rules as the app offers them."""

from collections.abc import Iterator
from dataclasses import replace

from boardkit.engine.words import a_face, listed, titled
from boardkit.games.leaflet import DICE, YES_NO, HouseRule, Leaflet, Rule
from boardkit.games.wahoo import encoding
from boardkit.games.wahoo.rules import Wahoo
from boardkit.games.wahoo.state import WahooState
from boardkit.games.wahoo.track import FOUR_ARMS, SIX_ARMS

_ROLLS = {"1 or 6": (1, 6), "6 only": (6,), "1 only": (1,)}
# The parts of each board that the pictures show.
_RED_ARM = {FOUR_ARMS: (0.22, 0.62, 0.78, 0.38), SIX_ARMS: (0.14, 0.555, 0.72, 0.445)}
_FIRST_JUMP = {FOUR_ARMS: (0, 0.3, 0.72, 0.4), SIX_ARMS: (0, 0.4, 0.72, 0.46)}
_MOVING = "A marble moves as many holes as you roll. After a 1 or a 6, you roll again."
_TIPS = {
    "capture": "A yellow marble is close. Land on it to send it back to the beginning.",
    "jump a corner": "Your marble is on a star. With a 6, it can jump to the next star.",
    "get a marble home": "Your home row is close. You are safe there, but cannot go past its end.",
}


def _in_words(rules: Wahoo) -> Iterator[Rule]:
    track, plain = rules.track, _plain(rules)
    way_in = listed(map(a_face, rules.enter_on), "or")
    yield Rule(
        f"Come in on {way_in}",
        f"Your marbles wait in the slanted holding row. Roll {way_in} to bring one to your start "
        "hole. That uses the whole roll.",
        replace(plain, enter_on=rules.enter_on).position({}, dice=rules.enter_on[-1:]),
        ("enter",),
        _RED_ARM[track],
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
        plain.position({"red": [1], track.colors[-1]: [16, 18]}, dice=[3]),
        ("1-4",),
        _RED_ARM[track],
    )
    yield _jumping(rules)
    home, whose = track.first_home, "your team's" if rules.partners else "your"
    yield Rule(
        "Get everyone home",
        "After one lap a marble turns into your home row, where nobody can reach it. "
        f"It may not go past the end. Get all {whose} marbles in to win.",
        plain.position({"red": [home - 2, home + 1, home + 2, home + 3]}, dice=[2]),
        (f"{home - 2}-{home}",),
        _RED_ARM[track],
    )
    yield _teaming(rules)
    yield Rule(
        "The center is a shortcut" if rules.center else "The center shortcut is switched off",
        f"{'A' if rules.center else 'With this house rule on, a'} marble that has not passed its "
        "first star may go one step beyond that star into the center, by exact roll. It leaves "
        "only on a 1, for its last star, and it can be captured while it waits.",
        is_off=not rules.center,
    )


def _plain(rules: Wahoo) -> Wahoo:
    """The usual rules on this game's board, under which every picture's move is legal."""
    return Wahoo(players=rules.track.arms)


def _teaming(rules: Wahoo) -> Rule:
    if not rules.partners:
        return Rule(
            "Everyone plays alone",
            "With four or six players, the Partners house rule makes teams of those who sit "
            "opposite. Five and six play on a board with six arms.",
            is_off=True,
        )
    teams = dict.fromkeys(" with ".join(map(titled, rules.team_of(seat))) for seat in rules.seats)
    return Rule(
        "Partners win together",
        f"Those who sit opposite are a team: {listed(teams)}. You may pass your partner's marble, "
        "and landing on it sends it back, even if that is your only move. Once your own marbles "
        "are all home, you keep your turn and your rolls move your partner's.",
        replace(_plain(rules), partners=True).start(),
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
        _plain(rules).position({"red": [5]}, dice=[6]),
        ("5-19", "5-11"),
        _FIRST_JUMP[rules.track],
    )


def _tip(state: WahooState) -> str:
    """For Red, against one bot. The rarer rules come first."""
    mine, track = state.marbles[0], state.rules.track
    on_the_track = [it for it in mine if it < track.first_home]
    if state.is_over:
        return "That is the whole game. Press New game to play with more marbles or players."
    if not on_the_track:
        return "You are Red. Roll a 1 or a 6 to bring a marble in. Get both marbles home to win."
    if state.turn != "red":
        return "Yellow is the computer. If it lands on your marble, that marble starts again."
    at_hand = [state] if state.dice else [state.after_roll((it,)) for it in state.rules.die.faces]
    feats = {feat for it in at_hand for move in it.moves() for feat in it.feats(move)}
    return next((text for feat, text in _TIPS.items() if feat in feats), _MOVING)


LEAFLET = Leaflet(
    game=Wahoo,
    encoding=encoding,
    feats=("capture", "bring a marble in", "get a marble home", "jump a corner", "move a marble"),
    aim="Race your marbles clockwise round the board, and be the first to get them all home.",
    versions={
        "Full game": {"players": 4, "partners": False, "marbles": 4},
        "Partners: two pairs": {"players": 4, "partners": True, "marbles": 4},
        "Six players": {"players": 6, "partners": False, "marbles": 4},
        "Two players": {"players": 2, "partners": False, "marbles": 4},
        "Short: two marbles": {"players": 2, "partners": False, "marbles": 2},
        "Sprint: one marble": {"players": 2, "partners": False, "marbles": 1},
    },
    house_rules=(
        HouseRule("players", "Players", {str(n): n for n in range(1, 7)}),
        HouseRule("partners", "Partners", YES_NO),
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
    first_rules=Wahoo(players=2, marbles=2),
    tip=_tip,
    other_boards={"for five or six": {"players": 6}},
)
