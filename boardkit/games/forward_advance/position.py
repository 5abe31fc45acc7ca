"""Building a Forward Advance position from what a user typed, and refusing an impossible one."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from boardkit.engine.checks import a_dict, a_list, by_seat, one_of, whole_number
from boardkit.engine.dice import checked_dice
from boardkit.engine.errors import BoardkitError
from boardkit.engine.frozen import FrozenDict
from boardkit.engine.words import titled
from boardkit.games.forward_advance.grid import COLORS, COPIES, OPPONENT, Grid
from boardkit.games.forward_advance.state import ForwardAdvanceState, frozen

if TYPE_CHECKING:
    from boardkit.games.forward_advance.rules import ForwardAdvance


def checked_position(
    rules: ForwardAdvance,
    pieces: object,
    turn: object,
    dice: object,
    captured: object,
    scored: object,
) -> ForwardAdvanceState:
    given = by_seat(pieces, "pieces", COLORS, "{'red': {'d3': 2}}")
    markers = {color: checked_markers(rules.grid, color, given.get(color, {})) for color in COLORS}
    scores = by_seat({} if scored is None else scored, "scored", COLORS, "{'red': [1, 2]}")
    state = ForwardAdvanceState(
        rules=rules,
        turn=one_of(turn, "turn", COLORS),
        dice=checked_dice(rules.die, dice),
        pieces=frozen(markers),
        captured=None if captured is None else _number(captured, "captured"),
        scored=FrozenDict({c: _scored(rules, c, markers[c], scores.get(c, ())) for c in COLORS}),
    )
    _check_markers(state)
    _check_dice(state)
    return _with_winner(state)


def checked_markers(grid: Grid, color: str, markers: object) -> dict[str, int]:
    checked: dict[str, int] = {}
    for name, number in a_dict(markers, f"{titled(color)}'s markers", "{'d3': 2}").items():
        square = grid.checked(name)
        if square in checked:
            raise BoardkitError(f"Two {color} markers cannot share {square}.")
        checked[square] = _number(number, f"The marker on {square}")
    return checked


def _number(number: object, name: str) -> int:
    return whole_number(number, name, 1, 6)


def _scored(
    rules: ForwardAdvance, color: str, markers: dict[str, int], given: object
) -> tuple[int, ...]:
    numbers = {_number(n, "Each scored number") for n in a_list(given, "scored", "[1, 2]")}
    if rules.scoring == "once":
        # A marker that stands in the opposing area has ended a move there, so it has scored.
        numbers |= {n for square, n in markers.items() if not rules.grid.ranks_to_go(color, square)}
    elif numbers:
        raise BoardkitError(
            "Numbers stay scored only under the house rule that each counts for good.",
            in_code="Use ForwardAdvance(scoring='once').",
        )
    return tuple(sorted(numbers))


def _check_markers(state: ForwardAdvanceState) -> None:
    if shared := state.pieces["red"].keys() & state.pieces["green"].keys():
        raise BoardkitError(f"A red and a green marker cannot share {min(shared)}.")
    for color in COLORS:
        counts = Counter(state.pieces[color].values())
        if state.captured and color == OPPONENT[state.turn]:
            counts[state.captured] += 1
        for number, count in counts.items():
            if count > COPIES:
                raise BoardkitError(f"{titled(color)} has only two {number}s, not {count}.")


def _check_dice(state: ForwardAdvanceState) -> None:
    if len(state.dice) > state.rules.dice_per_roll:
        raise BoardkitError(f"A turn has at most three dice, not {len(state.dice)}.")
    if state.captured and len(state.dice) == state.rules.dice_per_roll:
        raise BoardkitError("A capture spends a die, so at most two dice can be left after one.")


def _with_winner(state: ForwardAdvanceState) -> ForwardAdvanceState:
    winners = [color for color in COLORS if not state.needed(color)]
    if len(winners) > 1:
        raise BoardkitError("Both colors cannot have all six numbers across: the first one wins.")
    if not winners or (state.captured and winners == [state.turn]):
        return state  # a win waits until the captured marker is back
    if state.dice or state.captured:
        raise BoardkitError(
            f"{titled(winners[0])} has already won, so leave out the dice and any captured marker."
        )
    return replace(state, turn=winners[0], winner=winners[0])
