"""Where each hole lies on Wahoo's 15 x 15 grid, as (column, row) from the top left."""

from boardkit.games.wahoo.track import ARM, FOUR_ARMS

Cell = tuple[float, float]

SIZE = 15
MIDDLE = (7, 7)

# Red's quarter of the track: up its own arm, out along blue's, and across the end of that.
QUARTER = (
    *((5, row) for row in range(14, 8, -1)),
    *((column, 9) for column in range(4, -1, -1)),
    *((0, row) for row in range(8, 5, -1)),
)


def turned(cell: Cell, quarters: int) -> Cell:
    """A cell after so many quarter turns of the board, clockwise."""
    column, row = cell
    for _ in range(quarters % 4):
        column, row = SIZE - 1 - row, column
    return column, row


def place_cell(color: str, place: int) -> Cell:
    seat = FOUR_ARMS.colors.index(color)
    if place == FOUR_ARMS.center:
        return MIDDLE
    if FOUR_ARMS.is_home(place):
        return turned((7, 13 - (place - FOUR_ARMS.first_home)), seat)
    return turned(QUARTER[place % ARM], seat + place // ARM)


def holding_cells(color: str) -> list[Cell]:
    """A color's holding row, from the corner of the board inward."""
    return [turned((14 - step, 14 - step), FOUR_ARMS.colors.index(color)) for step in range(4)]


def track_cells() -> list[Cell]:
    return [turned(cell, quarter) for quarter in range(4) for cell in QUARTER]


def marble_cells(color: str, places: tuple[int, ...], marbles: int) -> list[Cell]:
    """The cells of all of a color's marbles. Those not in play fill the holding row."""
    waiting = holding_cells(color)[: marbles - len(places)]
    return [*waiting, *(place_cell(color, place) for place in places)]
