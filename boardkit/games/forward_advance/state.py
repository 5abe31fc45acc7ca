"""A Forward Advance position, and how dice are spent in it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, final

from boardkit.engine.frozen import FrozenDict
from boardkit.engine.state import Move, State
from boardkit.games.forward_advance import text_board, words
from boardkit.games.forward_advance.grid import AREA_DEPTH, NUMBERS, OPPONENT, Markers

if TYPE_CHECKING:
    from boardkit.games.forward_advance.rules import ForwardAdvance

END = Move("end")


@final
@dataclass(frozen=True, kw_only=True, repr=False)
class ForwardAdvanceState(State):
    """A position in Forward Advance. `pieces` gives each color's {square: number}.

    >>> import boardkit as bk
    >>> bk.ForwardAdvance().position({"red": {"d3": 2}, "green": {"e4": 6}}).pieces["red"]
    {'d3': 2}
    """

    _workings = ("marker", "needed")

    rules: ForwardAdvance = field(hash=False)
    pieces: Mapping[str, Markers]  # {color: {square: number}}
    scored: Mapping[str, tuple[int, ...]]  # numbers scored for good, under scoring="once"
    captured: int | None = None  # the number of an opposing marker that waits to be put back

    def waits_for_dice(self) -> bool:
        return not self.dice and self.captured is None

    def marker(self, square: str) -> tuple[str, int] | None:
        """The color and number of the marker on a square."""
        for color, markers in self.pieces.items():
            if square in markers:
                return color, markers[square]
        return None

    def needed(self, color: str) -> tuple[int, ...]:
        """The numbers that a color must still get across."""
        grid = self.rules.grid
        markers = self.pieces[color].items()
        across = {number for square, number in markers if not grid.ranks_to_go(color, square)}
        return tuple(n for n in NUMBERS if n not in across and n not in self.scored[color])

    # Which moves there are

    def legal_moves(self) -> Iterator[Move]:
        if self.captured is not None:
            yield from (Move(f"@{to}", None, to, (to,)) for to in self._return_squares())
            return
        own = self.pieces[self.turn]
        for square in sorted(own, key=self.rules.grid.squares.__getitem__):
            if own[square] in self.dice:
                yield from self._moves_from(square, own[square])
        yield END

    def _moves_from(self, source: str, number: int) -> Iterator[Move]:
        for ray in self.rules.grid.rays(source, number):
            # Each square costs a die, and a marker goes beyond one only by jumping what is on it.
            for target in ray[: self.dice.count(number)]:
                occupied = self.marker(target) is not None
                if not occupied or self._may_capture(source, target):
                    yield Move(f"{source}-{target}", source, target, (target,), occupied)
                if not occupied:
                    break

    def _may_capture(self, source: str, target: str) -> bool:
        opponent = OPPONENT[self.turn]
        victim = self.pieces[opponent].get(target)
        if victim is None or self.rules.shelters(target, opponent):
            return False
        return self.pieces[self.turn][source] > victim or self.rules.shelters(source, self.turn)

    def _return_squares(self) -> list[str]:
        """The empty squares of the opponent's area, or else of the nearest rank that has one."""
        grid, owner = self.rules.grid, OPPONENT[self.turn]
        empty = [square for square in grid.squares if not self.marker(square)]
        depth = max(AREA_DEPTH - 1, min(grid.advance(owner, square) for square in empty))
        return [square for square in empty if grid.advance(owner, square) <= depth]

    # What a move does

    def after_move(self, move: Move) -> ForwardAdvanceState:
        if move.target is None:
            return replace(self, dice=(), turn=OPPONENT[self.turn])
        if self.captured is not None:
            return self._put_back(self.captured, str(move.target))._settled()
        return self._moved(str(move.source), str(move.target))._settled()

    def _moved(self, source: str, target: str) -> ForwardAdvanceState:
        grid, player = self.rules.grid, self.turn
        pieces = {color: dict(markers) for color, markers in self.pieces.items()}
        number = pieces[player][target] = pieces[player].pop(source)
        captured = pieces[OPPONENT[player]].pop(target, None)
        dice = list(self.dice)
        for _ in range(grid.distance(source, target)):
            dice.remove(number)
        scored = self.scored
        if self.rules.scoring == "once" and not grid.ranks_to_go(player, target):
            scored = FrozenDict({**scored, player: tuple(sorted({*scored[player], number}))})
        return replace(self, pieces=frozen(pieces), dice=(*dice,), captured=captured, scored=scored)

    def _put_back(self, number: int, square: str) -> ForwardAdvanceState:
        owner = OPPONENT[self.turn]
        pieces = {**self.pieces, owner: {**self.pieces[owner], square: number}}
        return replace(self, pieces=frozen(pieces), captured=None)

    def _settled(self) -> ForwardAdvanceState:
        """Once no marker waits, the player may have won, or have run out of dice."""
        if self.captured is not None:
            return self
        if not self.needed(self.turn):
            return replace(self, dice=(), winner=self.turn)
        return self if self.dice else replace(self, turn=OPPONENT[self.turn])

    # In words

    def why_not(self, notation: str) -> str:
        return words.why_not(self, notation)

    def describe_move(self, move: Move, after: ForwardAdvanceState) -> str:
        return words.describe(self, move, after)

    def label(self, move: Move) -> str:
        return words.label(self, move)

    def spell_out(self, move: Move) -> str:
        return words.spell_out(self, move)

    def feats(self, move: Move) -> tuple[str, ...]:
        return words.feats(self, move)

    def status(self) -> str:
        waiting = self.captured is not None and not self.is_over
        return words.waiting_status(self) if waiting else super().status()

    def position_keywords(self) -> dict[str, Any]:
        extras = {
            "dice": list(self.dice),
            "captured": self.captured,
            "scored": {color: list(numbers) for color, numbers in self.scored.items() if numbers},
        }
        pieces = {color: dict(sorted(markers.items())) for color, markers in self.pieces.items()}
        return {"pieces": pieces, "turn": self.turn} | {k: v for k, v in extras.items() if v}

    def __str__(self) -> str:
        return text_board.draw(self)


def frozen(pieces: Mapping[str, Markers]) -> Mapping[str, Markers]:
    return FrozenDict({color: FrozenDict(markers) for color, markers in pieces.items()})
