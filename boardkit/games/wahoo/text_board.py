"""A Wahoo position as plain text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardkit.engine.state import Place
from boardkit.engine.words import listed, titled
from boardkit.games.wahoo.layout import LAYOUTS, MIDDLE, Cell
from boardkit.games.wahoo.track import FOUR_ARMS, SIX_ARMS
from boardkit.games.wahoo.words import board_number

if TYPE_CHECKING:
    from boardkit.games.wahoo.state import WahooState

# Columns and lines from one hole to the next. Slanting arms need a finer grid.
PITCHES = {FOUR_ARMS: (2, 1), SIX_ARMS: (2 * 3**0.5, 2)}


def draw(state: WahooState) -> str:
    """Marbles are capitals, empty home holes small letters, and corners stars."""
    across, down = PITCHES[state.rules.track]
    marks = {(round(x * across), round(y * down)): it for (x, y), it in _marks(state).items()}
    columns, lines = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    rows = ["".join(marks.get((x, y), " ") for x in columns).rstrip() for y in lines]
    return "\n".join([*rows, summary(state), state.status()])


def _marks(state: WahooState) -> dict[Cell, str]:
    rules, layout = state.rules, LAYOUTS[state.rules.track]
    marks = dict.fromkeys(layout.track_cells(), ".")
    marks |= {layout.place_cell("red", corner): "*" for corner in rules.track.corners}
    if rules.center:
        marks[MIDDLE] = "c"
    for color, places in zip(rules.seats, state.marbles, strict=True):
        marks |= dict.fromkeys(layout.home_cells(color), color[0])
        marks |= dict.fromkeys(layout.marble_cells(color, places, rules.marbles), color[0].upper())
    return marks


def summary(state: WahooState, *, by_hole: bool = False) -> str:
    """Where the marbles are: by each color's places, or by the numbers that a board shows."""
    rules, track = state.rules, state.rules.track

    def name(color: str, place: int) -> Place:
        return (board_number(track, color, place) if by_hole else "") or track.written(place)

    places = (
        f"{titled(color)}: {listed(name(color, place) for place in own) or 'none in play'}."
        for color, own in zip(rules.seats, state.marbles, strict=True)
    )
    teams = dict.fromkeys(" with ".join(rules.team_of(seat)) for seat in rules.seats)
    partners = f"Partners: {', '.join(teams)}." * rules.partners
    return " ".join(filter(None, [*places, partners, helping(state)]))


def helping(state: WahooState) -> str:
    """Whose marbles a finished partner moves."""
    if state.is_over or state.mover == state.turn:
        return ""
    return f"{titled(state.turn)} is home, and moves {titled(state.mover)}'s marbles."
