"""The squares of a Forward Advance board, and the lines along which markers go."""

from collections.abc import Mapping
from functools import cache
from string import ascii_lowercase

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown

COLORS = ("red", "green")
OPPONENT = {"red": "green", "green": "red"}
NUMBERS = (1, 2, 3, 4, 5, 6)
COPIES = 2
DIAGONAL_NUMBERS = (1, 6)
AREA_DEPTH = 2
LONGEST_JUMP = 3

STRAIGHT = ((0, 1), (0, -1), (-1, 0), (1, 0))
DIAGONAL = ((-1, 1), (1, 1), (-1, -1), (1, -1))

Ray = tuple[str, ...]
Markers = Mapping[str, int]  # the numbers of one color, by square


def square_at(file: int, rank: int) -> str:
    """Name a square. Both numbers count from 0, so (0, 0) is a1."""
    return f"{ascii_lowercase[file]}{rank + 1}"


class Grid:
    """A board of a given size. Red sits at rank 1."""

    def __init__(self, files: int, ranks: int) -> None:
        self.files, self.ranks = files, ranks
        # In the order a1, a2 ... b1, b2 ..., which is also the order in which moves are listed.
        self.squares = {square_at(f, r): (f, r) for f in range(files) for r in range(ranks)}
        self.index = {square: number for number, square in enumerate(self.squares)}
        self._straight = {square: self._rays(square, STRAIGHT) for square in self.squares}
        self._all = {square: self._rays(square, STRAIGHT + DIAGONAL) for square in self.squares}
        self._to_go = {
            color: {at: max(0, ranks - AREA_DEPTH - self.advance(color, at)) for at in self.squares}
            for color in COLORS
        }

    def _rays(self, square: str, directions: tuple[tuple[int, int], ...]) -> tuple[Ray, ...]:
        file, rank = self.squares[square]
        rays = (
            tuple(
                square_at(file + across * n, rank + up * n)
                for n in range(1, LONGEST_JUMP + 1)
                if 0 <= file + across * n < self.files and 0 <= rank + up * n < self.ranks
            )
            for across, up in directions
        )
        return tuple(ray for ray in rays if ray)

    def rays(self, square: str, number: int) -> tuple[Ray, ...]:
        """The next few squares in each direction that a marker of this number may take."""
        return (self._all if number in DIAGONAL_NUMBERS else self._straight)[square]

    def distance(self, source: str, target: str) -> int:
        """How many squares apart two squares are, counting a diagonal step as one."""
        (file, rank), (other_file, other_rank) = self.squares[source], self.squares[target]
        return max(abs(file - other_file), abs(rank - other_rank))

    def advance(self, color: str, square: str) -> int:
        """How many ranks a square is from this color's own edge."""
        rank = self.squares[square][1]
        return rank if color == "red" else self.ranks - 1 - rank

    def ranks_to_go(self, color: str, square: str) -> int:
        """How many ranks a marker is short of the opposing area. 0 once inside."""
        return self._to_go[color][square]

    def area(self, color: str) -> list[str]:
        """The squares of a color's starting area."""
        return [square for square in self.squares if self.advance(color, square) < AREA_DEPTH]

    def checked(self, square: object) -> str:
        if isinstance(square, str) and square.strip().lower() in self.squares:
            return square.strip().lower()
        last = square_at(self.files - 1, self.ranks - 1)
        raise BoardkitError(f"{shown(square)} is not a square: the board runs from a1 to {last}.")

    def central_squares(self) -> dict[str, tuple[str, ...]]:
        """Where the safe squares lie unless a house rule moves them."""
        file, rank = (self.files - 3) // 2, self.ranks // 2 - 1
        files = (file, self.files - 1 - file)
        return {
            "red": tuple(square_at(f, rank) for f in files),
            "green": tuple(square_at(f, self.ranks - 1 - rank) for f in files),
        }

    def default_arrangement(self, color: str) -> dict[str, int]:
        """Two rows of 1 to 6 in the middle files, reading from the owner's left."""
        left = (self.files - len(NUMBERS)) // 2
        numbers = NUMBERS if color == "red" else NUMBERS[::-1]
        files = dict(enumerate(numbers, left))
        area = ((square, self.squares[square][0]) for square in self.area(color))
        return {square: files[file] for square, file in area if file in files}


@cache
def grid_of(files: int, ranks: int) -> Grid:
    return Grid(files, ranks)
