"""A Forward Advance position as plain text."""

from __future__ import annotations

from string import ascii_lowercase
from typing import TYPE_CHECKING

from boardkit.engine.words import listed, titled
from boardkit.games.forward_advance.grid import COLORS, square_at

if TYPE_CHECKING:
    from boardkit.games.forward_advance.state import ForwardAdvanceState


def draw(state: ForwardAdvanceState) -> str:
    """A marker is its color's letter and its number. Brackets mark the safe squares."""
    grid = state.rules.grid
    rows = [
        f"{rank + 1:>2} " + "".join(_cell(state, square_at(f, rank)) for f in range(grid.files))
        for rank in reversed(range(grid.ranks))
    ]
    letters = "    " + "   ".join(ascii_lowercase[: grid.files])
    return "\n".join([*map(str.rstrip, rows), letters, _needs(state), state.status()])


def _cell(state: ForwardAdvanceState, square: str) -> str:
    marker = state.marker(square)
    text = f"{marker[0][0].upper()}{marker[1]}" if marker else ". "
    return f"[{text}]" if square in state.rules.safe_colors else f" {text} "


def _needs(state: ForwardAdvanceState) -> str:
    return " ".join(f"{titled(c)} needs {listed(state.needed(c)) or 'nothing'}." for c in COLORS)


def summary(state: ForwardAdvanceState) -> str:
    """Where every marker is, for someone who cannot see the board."""
    sides = (
        f"{titled(color)}: {listed(f'{n} on {at}' for at, n in sorted(markers.items())) or 'none'}."
        for color, markers in state.pieces.items()
    )
    return " ".join([*sides, _needs(state)])
