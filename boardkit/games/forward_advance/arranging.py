"""Arranging the markers in the starting areas, before the first roll."""

from dataclasses import replace

from boardkit.engine.checks import by_seat
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import Move
from boardkit.engine.words import titled
from boardkit.games.forward_advance.grid import COLORS, COPIES, NUMBERS, Grid
from boardkit.games.forward_advance.position import checked_markers
from boardkit.games.forward_advance.state import ForwardAdvanceState

Arrangement = dict[str, dict[str, int]]


def checked_arrangement(grid: Grid, given: object) -> Arrangement:
    by_color = by_seat({} if given is None else given, "arrangement", COLORS, "{'red': {'a1': 6}}")
    return {
        color: _full_set(grid, color, by_color.get(color, grid.default_arrangement(color)))
        for color in COLORS
    }


def _full_set(grid: Grid, color: str, given: object) -> dict[str, int]:
    markers = checked_markers(grid, color, given)
    if outside := markers.keys() - grid.area(color):
        raise BoardkitError(f"{min(outside)} is outside {color}'s starting area.")
    if sorted(markers.values()) != sorted(NUMBERS * COPIES):
        raise BoardkitError(
            f"{titled(color)} must arrange twelve markers, two each of 1 to 6.",
            in_code="For part of a set, use position().",
        )
    return markers


def swaps(state: ForwardAdvanceState, color: str) -> list[Move]:
    """Any marker may go to any other square of its area, changing places with what is there."""
    if not _is_a_start(state):
        return []
    area = state.rules.grid.area(color)
    return [
        Move(f"{source}-{target}", source, target, (target,))
        for source in area
        for target in area
        if source in state.pieces[color] and target != source
    ]


def _is_a_start(state: ForwardAdvanceState) -> bool:
    """A game may also begin from a set position, which rearranging would destroy."""
    try:
        return state == replace(state.rules.start(state.pieces), turn=state.turn)
    except BoardkitError:
        return False


def swapped(state: ForwardAdvanceState, move: Move) -> Arrangement:
    exchange = {str(move.source): str(move.target), str(move.target): str(move.source)}
    return {
        color: {exchange.get(square, square): number for square, number in markers.items()}
        for color, markers in state.pieces.items()
    }
