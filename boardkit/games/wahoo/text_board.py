"""A Wahoo position as plain text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardkit.engine.words import listed, titled
from boardkit.games.wahoo import layout
from boardkit.games.wahoo.track import FOUR_ARMS

if TYPE_CHECKING:
    from boardkit.games.wahoo.state import WahooState


def draw(state: WahooState) -> str:
    """Marbles are capitals, empty home holes small letters, and corners stars."""
    rules = state.rules
    marks = dict.fromkeys(layout.track_cells(), ".")
    marks |= {layout.place_cell("red", corner): "*" for corner in FOUR_ARMS.corners}
    if rules.center:
        marks[layout.MIDDLE] = "c"
    for color, places in zip(rules.seats, state.marbles, strict=True):
        home = range(FOUR_ARMS.first_home, FOUR_ARMS.last_home + 1)
        marks |= {layout.place_cell(color, place): color[0] for place in home}
        marks |= dict.fromkeys(layout.marble_cells(color, places, rules.marbles), color[0].upper())
    span = range(layout.SIZE)
    rows = [" ".join(marks.get((column, row), " ") for column in span).rstrip() for row in span]
    return "\n".join([*rows, summary(state), state.status()])


def summary(state: WahooState) -> str:
    return " ".join(
        f"{titled(color)}: {listed(places) or 'none in play'}."
        for color, places in state.pieces.items()
    )
