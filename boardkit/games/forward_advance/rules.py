"""Forward Advance's house rules. `state` plays them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from boardkit.drawing.scene import Scene
from boardkit.engine.checks import a_list, by_seat, one_of, whole_number
from boardkit.engine.dice import require_six_faces
from boardkit.engine.errors import BoardkitError
from boardkit.engine.frozen import FrozenDict
from boardkit.engine.game import RulesOf
from boardkit.engine.judge import Judge
from boardkit.engine.rules import Bot, Rules
from boardkit.engine.state import Move
from boardkit.games.forward_advance import arranging
from boardkit.games.forward_advance.bots import expert, greedy
from boardkit.games.forward_advance.grid import COLORS, COPIES, NUMBERS, Grid, Markers, grid_of
from boardkit.games.forward_advance.position import checked_position
from boardkit.games.forward_advance.scene import forward_advance_scene
from boardkit.games.forward_advance.state import ForwardAdvanceState
from boardkit.games.forward_advance.threats import threats
from boardkit.odds.threats import Threats

SMALLEST, LARGEST = 6, 16


@dataclass(frozen=True, kw_only=True, repr=False)
class ForwardAdvance(Rules, RulesOf[ForwardAdvanceState]):
    """Get a 1, 2, 3, 4, 5 and 6 across the board into the opposing area.

    Its house rules are keywords: the `die`, the board's `size` and its `safe_squares`. With
    `scoring` "together" all six must be across at once, and with "once" each counts for good. With
    `safe` "any" a safe square shelters either color, and with "own" only its own.

    >>> import boardkit as bk
    >>> bk.Game(bk.ForwardAdvance(scoring="once"), seed=1).roll().dice
    (3, 5, 6)
    """

    _workings = ("grid", "safe_colors", "shelters")

    scoring: str = "together"
    safe: str = "any"
    size: tuple[int, int] = (10, 8)
    safe_squares: Mapping[str, tuple[str, ...]] | None = None

    dice_per_roll: ClassVar[int] = 3
    piece_numbers: ClassVar[tuple[int, ...]] = NUMBERS

    def __post_init__(self) -> None:
        super().__post_init__()
        require_six_faces(self.die, self.title)
        one_of(self.scoring, "scoring", ("together", "once"))
        one_of(self.safe, "safe", ("any", "own"))
        self._settle(size=_size(self.size))
        self._settle(safe_squares=_safe_squares(self.grid, self.safe_squares))

    @property
    def seats(self) -> tuple[str, ...]:
        return COLORS

    @property
    def _keeps_scored(self) -> bool:
        return self.scoring == "once"

    @cached_property
    def grid(self) -> Grid:
        return grid_of(*self.size)

    @cached_property
    def safe_colors(self) -> Mapping[str, str]:
        """The color of each safe square."""
        by_color = self.safe_squares or {}
        return {square: color for color, squares in by_color.items() for square in squares}

    def shelters(self, square: str, color: str) -> bool:
        """Whether a marker of this color is safe on the square, and super as it leaves."""
        owner = self.safe_colors.get(square)
        return owner is not None and (self.safe == "any" or owner == color)

    def start(self, arrangement: Mapping[str, Markers] | None = None) -> ForwardAdvanceState:
        """The first state. A color left out of `arrangement` gets the default one."""
        return self.position(arranging.checked_arrangement(self.grid, arrangement))

    def position(
        self,
        pieces: Mapping[str, Markers],
        *,
        turn: str = "red",
        dice: Iterable[int] = (),
        captured: int | None = None,
        scored: Mapping[str, Iterable[int]] | None = None,
    ) -> ForwardAdvanceState:
        """Any position, from each color's {square: number}. Part of a set is fine."""
        return checked_position(self, pieces, turn, dice, captured, scored)

    def bots(self) -> Mapping[str, Bot]:
        return {"greedy": greedy, "expert": expert}

    def judge(self) -> Judge:
        from boardkit.games.forward_advance.judge import ForwardAdvanceJudge  # It loads NumPy.

        return ForwardAdvanceJudge()

    def position_bound(self, start: ForwardAdvanceState) -> int:
        # Any of the markers, two of each number a side, may be on any square or off the board.
        markers = len(COLORS) * COPIES * len(NUMBERS)
        return int((self.size[0] * self.size[1] + 1) ** markers)

    def threats(self, state: ForwardAdvanceState, attacker: str, *, fresh_turn: bool) -> Threats:
        return threats(state, attacker, fresh_turn=fresh_turn)

    def simulator(self) -> str | None:
        # A subclass may play differently.
        return "boardkit.games.forward_advance.simulator" if type(self) is ForwardAdvance else None

    def scene(self, state: ForwardAdvanceState) -> Scene:
        return forward_advance_scene(state)

    def rearrangements(self, state: ForwardAdvanceState, seat: str) -> list[Move]:
        return arranging.swaps(state, seat)

    def rearranged(self, state: ForwardAdvanceState, move: Move) -> ForwardAdvanceState:
        markers = arranging.checked_arrangement(self.grid, arranging.swapped(state, move))
        return self.position(markers, turn=state.turn)


def _size(size: object) -> tuple[int, int]:
    given = a_list(size, "size", "(10, 8)")
    if len(given) != 2:
        raise BoardkitError("size must be two numbers, files and ranks, such as (10, 8).")
    return (
        whole_number(given[0], "The files in size", SMALLEST, LARGEST),
        whole_number(given[1], "The ranks in size", SMALLEST, LARGEST),
    )


def _safe_squares(grid: Grid, given: object) -> Mapping[str, tuple[str, ...]]:
    if given is None:
        return FrozenDict(grid.central_squares())
    by_color = by_seat(given, "safe_squares", COLORS, "{'red': ['d4'], 'green': ['d5']}")
    red, green = (
        {*map(grid.checked, a_list(by_color.get(color, ()), f"{color}'s safe_squares", "['d4']"))}
        for color in COLORS
    )
    if red & green:
        raise BoardkitError(f"The safe square {min(red & green)} cannot be both red and green.")
    return FrozenDict(red=tuple(sorted(red)), green=tuple(sorted(green)))
