"""Forward Advance as numbers, for a learning agent."""

from boardkit.games.forward_advance.grid import COLORS, DIAGONAL_NUMBERS, NUMBERS, OPPONENT
from boardkit.games.forward_advance.rules import ForwardAdvance
from boardkit.games.forward_advance.state import END, ForwardAdvanceState


def notations(rules: ForwardAdvance) -> list[str]:
    """Every move that these rules could ever offer."""
    grid = rules.grid
    rays = ((at, ray) for at in grid.squares for ray in grid.rays(at, DIAGONAL_NUMBERS[0]))
    steps = (f"{source}-{target}" for source, ray in rays for target in ray)
    return [str(END), *(f"@{square}" for square in grid.squares), *steps]


def observed(state: ForwardAdvanceState, seat: str) -> list[bool]:
    sides, squares = (seat, OPPONENT[seat]), state.rules.grid.squares
    return [
        *(state.pieces[c].get(at) == n for c in sides for n in NUMBERS for at in squares),
        *(state.dice.count(n) >= times for n in NUMBERS for times in (1, 2, 3)),
        *(state.captured == n for n in NUMBERS),
        *(n in state.scored[c] for c in sides for n in NUMBERS),
        *(c == state.turn for c in COLORS),
        seat == COLORS[0],
    ]
