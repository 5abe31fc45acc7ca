"""Building a Wahoo position from what a user typed, and refusing an impossible one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardkit.engine.checks import a_list, by_seat, one_of, whole_number
from boardkit.engine.dice import checked_dice
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, listed, titled
from boardkit.games.wahoo.state import Marbles, WahooState, has_won
from boardkit.games.wahoo.track import START

if TYPE_CHECKING:
    from boardkit.games.wahoo.rules import Wahoo


def checked_position(rules: Wahoo, pieces: object, turn: object, dice: object) -> WahooState:
    given = by_seat(pieces, "pieces", rules.seats, "{'red': [5, 12]}")
    marbles = tuple(_marbles(rules, color, given.get(color, ())) for color in rules.seats)
    to_play = one_of(turn, "turn", rules.seats)
    rolled = checked_dice(rules.die, dice)
    if len(rolled) > 1:
        raise BoardkitError(f"Wahoo is played with one die, not {len(rolled)}.")
    winner = _winner(rules, marbles, to_play)
    if winner and rolled:
        raise BoardkitError(f"{titled(winner)} has already won, so leave out the dice.")
    state = WahooState(
        rules=rules, turn=winner or to_play, dice=rolled, winner=winner, marbles=marbles
    )
    _refuse_shared_holes(state)
    return state


def _winner(rules: Wahoo, marbles: tuple[Marbles, ...], turn: str) -> str | None:
    winners = tuple(color for color in rules.seats if has_won(color, marbles, rules))
    if not winners:
        return None
    if winners != rules.team_of(winners[0]):
        raise BoardkitError(f"{titled(listed(winners))} cannot all be home: the first one wins.")
    return turn if turn in winners else winners[0]


def _marbles(rules: Wahoo, color: str, places: object) -> Marbles:
    given = a_list(places, f"{titled(color)}'s places", "[5, 12]")
    if len(given) > rules.marbles:
        has = counted(rules.marbles, "marble")
        raise BoardkitError(f"{titled(color)} has only {has} under these rules, not {len(given)}.")
    marbles = sorted(_place(rules, color, place) for place in given)
    for place in marbles:
        if marbles.count(place) > 1:
            raise BoardkitError(
                f"Two {color} marbles cannot share place {rules.track.written(place)}."
            )
    return tuple(marbles)


def _place(rules: Wahoo, color: str, place: object) -> int:
    if not (isinstance(place, str) and place.lower() == "c"):
        return whole_number(place, f"Each of {color}'s places", START, rules.track.last_home)
    if not rules.center:
        raise BoardkitError(
            "The center hole 'c' is a house rule.", in_code="Use Wahoo(center=True)."
        )
    return rules.track.center


def _refuse_shared_holes(state: WahooState) -> None:
    seats, written = state.rules.seats, state.rules.track.written
    for color, marbles in zip(seats, state.marbles, strict=True):
        for place in marbles:
            if victim := state.victim(color, place):
                raise BoardkitError(
                    f"{titled(color)}'s place {written(place)} and {seats[victim[0]]}'s "
                    f"place {written(victim[1])} are the same hole, which holds one marble."
                )
