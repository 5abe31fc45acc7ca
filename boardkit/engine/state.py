"""The state contract: a position that waits either for dice or for a move."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property
from operator import attrgetter
from typing import Any, ClassVar, Self

from boardkit.engine.dice import Dice, Die, Face, checked_device, checked_dice, roll_chances
from boardkit.engine.errors import BoardkitError, IllegalMove
from boardkit.engine.rules import Rules
from boardkit.engine.tidy import Tidy
from boardkit.engine.words import a_roll, as_keywords, counted, listed, shown, titled, who_wins

Place = int | str

MOVES_TO_SUGGEST = 12
_ROUTE = attrgetter("source", "target", "path", "captures")


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Move:
    """One choice. `path` holds the places where the piece touches down, ending on `target`.

    `notation` is its name, `source` is the place that the piece leaves, and `captures` says whether
    it takes another.

    `source` is None if no piece leaves a place on the board, and `target` is None for "pass" and
    "end". A jump touches down once.

    >>> import boardkit as bk
    >>> move = bk.Wahoo().position({"red": [5]}, dice=[2]).moves()[0]
    >>> move, move.source, move.path
    (<Move 5-7>, 5, (6, 7))
    """

    notation: str
    source: Place | None = None
    target: Place | None = None
    path: tuple[Place, ...] = ()
    captures: bool = False

    def __eq__(self, other: object) -> bool:
        """A move also equals its notation, since `play` takes either."""
        if not isinstance(other, Move):
            return self.notation == other
        return self.notation == other.notation and _ROUTE(self) == _ROUTE(other)

    def __hash__(self) -> int:
        return hash(self.notation)

    def __str__(self) -> str:
        return self.notation

    def __repr__(self) -> str:
        return f"<Move {self.notation}>"


@dataclass(frozen=True, kw_only=True, repr=False)
class State(Tidy):
    """A position. It never changes: `roll` and `play` return the next one.

    A game subclasses it as a frozen dataclass, adds its own fields, and writes `legal_moves` and
    `after_move`, or just `after_roll` if it offers no choices. The methods that callers use check
    their input before they reach those. Every state has its `rules`, whose `turn` it is, the `dice`
    still to spend and any `winner`. It is `stopped` if it ended in another way.

    >>> import boardkit as bk
    >>> state = bk.Wahoo().start().roll(6)
    >>> state.moves(), state.play("enter").needs_roll
    ((<Move enter>,), True)
    """

    _workings: ClassVar[tuple[str, ...]] = ("feats",)

    __slots__ = ()  # so that a game may keep its fields in slots, for speed

    rules: Rules = field(hash=False)
    turn: str
    dice: Dice = ()
    winner: str | None = None
    stopped: bool = False  # over without being played out: a draw or a resignation

    # What callers use

    @property
    def is_over(self) -> bool:
        return self.winner is not None or self.stopped

    @property
    def winners(self) -> tuple[str, ...]:
        """The winner's whole team, in seat order. Empty while nobody has won."""
        return () if self.winner is None else self.rules.team_of(self.winner)

    @property
    def needs_roll(self) -> bool:
        return not self.is_over and self.waits_for_dice()

    @property
    def next_seat(self) -> str:
        """The seat after the one whose turn it is."""
        seats = self.rules.seats
        return seats[(seats.index(self.turn) + 1) % len(seats)]

    def chances(self) -> dict[Dice, Fraction]:
        """The exact chance of each sorted roll. Empty unless a roll is due."""
        return dict(self._roll_chances()) if self.needs_roll else {}

    def _roll_chances(self) -> Mapping[Dice, Fraction]:
        rules, device = self.rules, self.next_device()
        if device is rules.die:  # the usual case, which the rules remember
            return rules.roll_chances
        return roll_chances(checked_device(device, rules.dice_per_roll), rules.dice_per_roll)

    def roll(self, *faces: Face) -> Self:
        """The state after the dice show these faces, in any order."""
        if not self.needs_roll:
            raise IllegalMove(f"No {self.next_device().words.use} is due. {self._what_is_due()}")
        if len(faces) != 1 or type(faces[0]) is not int or faces not in self._roll_chances():
            faces = checked_roll(self, faces)
        return self.after_roll(faces)

    def moves(self) -> tuple[Move, ...]:
        """The legal moves, in a stable order. Empty unless a move is due."""
        return self._moves

    @cached_property
    def _moves(self) -> tuple[Move, ...]:
        # A bot lists the moves and `play` checks against them, so remember the answer.
        if self.needs_roll or self.is_over:
            return ()
        if moves := tuple(self.legal_moves()):
            return moves
        raise BoardkitError(
            f"{self.rules.title} offers no move in {self!r}. "
            "legal_moves() must give at least one, such as Move('pass')."
        )

    def play(self, move: Move | str) -> Self:
        """The state after a move, given as one of `moves()` or as its notation."""
        for legal in self._moves:
            if legal is move:  # the usual case, made quick
                return self.after_move(legal)
        return self.after_move(self.find_move(move))

    def find_move(self, move: Move | str) -> Move:
        """The legal move with this notation, or an error that names the rule against it."""
        moves = self.moves()
        if not isinstance(move, Move | str):
            raise IllegalMove(f"{shown(move)} is not a move. {self._what_is_due()}")
        exact = str(move)
        for legal in moves:
            if legal.notation == exact:
                return legal
        notation = _tidied(exact)
        for legal in moves:
            if _tidied(legal.notation) == notation:
                return legal
        reason = f": {self.why_not(notation)}" if moves else " now"
        raise IllegalMove(f"{shown(exact)} is not legal{reason}. {self._what_is_due()}")

    # What a game writes

    def next_device(self) -> Die:
        """What is rolled, tossed, spun or drawn from next. It may depend on the state."""
        return self.rules.die

    def waits_for_dice(self) -> bool:
        """Whether a roll comes next, and not a move. Asked only while the game goes on."""
        return not self.dice

    def legal_moves(self) -> Iterable[Move]:
        """At least one move. Asked only when a move is due."""
        return ()

    def after_move(self, move: Move) -> Self:
        """The state after one of the legal moves."""
        raise BoardkitError(f"{type(self).__name__} lists moves, so it needs an after_move().")

    def after_roll(self, dice: Dice) -> Self:
        """The state after a possible roll, whose dice are sorted."""
        return replace(self, dice=dice)

    def ends_turn(self, action: Move | Dice, after: Self) -> bool:
        """Whether this move or roll ends the turn. A lone player's ends when a roll is due."""
        return after.turn != self.turn if len(self.rules.seats) > 1 else after.needs_roll

    def why_not(self, notation: str) -> str:
        """The rule that forbids a move, as a clause."""
        return "the rules offer no such move here"

    def describe_roll(self, dice: Dice, after: Self) -> str:
        """A sentence for the log, such as "Red rolled a 4." `after` is the next state."""
        return f"{titled(self.turn)} {self.next_device().told(dice)}."

    def describe_move(self, move: Move, after: Self) -> str:
        """A sentence for the log. `after` is the next state."""
        return f"{titled(self.turn)} played {move}."

    def label(self, move: Move) -> str:
        """What a button for this move says."""
        return titled(move.notation)

    def spell_out(self, move: Move) -> str:
        """A move in words that finish the sentence "It was better to..."."""
        return f"play {move}"

    def renumbered(self, text: str) -> str:
        """Words about this turn as a board shows them, if each player counts places differently."""
        return text

    def feats(self, move: Move) -> tuple[str, ...]:
        """What a move achieves, in words that finish the question "Can you...?"."""
        return ("capture",) if move.captures else ()

    def position_keywords(self) -> dict[str, Any] | None:
        """What `rules.position` needs to rebuild this state, in a game that has positions."""
        return None

    def _rolls_left(self) -> int | None:
        """How many more rolls there will be, in a game that is only so many rolls."""
        return None

    def _for_questions(self) -> Self:
        """The state as an event or a quantity gets it."""
        return self

    # How it shows itself

    def status(self) -> str:
        """Whose turn it is and what is due, or how the game ended."""
        if self.is_over:
            return f"{who_wins(self.winners)}." if self.winners else "The game has no winner."
        if self.needs_roll:
            return f"{titled(self.turn)} to {self.next_device().words.use}."
        return f"{titled(self.turn)} to play{' ' + a_roll(self.dice) if self.dice else ''}."

    def __repr__(self) -> str:
        keywords = self.position_keywords()
        if keywords is None or self.stopped:
            values = {f.name: getattr(self, f.name) for f in fields(self) if f.repr}
            return f"{type(self).__name__}({as_keywords(values)})"
        return f"{self.rules!r}.position({as_keywords(keywords).removeprefix('pieces=')})"

    def _repr_svg_(self) -> str | None:
        scene = self.rules.scene(self)
        return scene.showing(self).svg() if scene else None

    def _what_is_due(self) -> str:
        if self.is_over:
            return f"The game is over. {self.status()}"
        if self.needs_roll:
            return f"{titled(self.turn)} must {self.next_device().words.use} first."
        moves = [str(move) for move in self.moves()]
        if len(moves) > MOVES_TO_SUGGEST:
            moves[MOVES_TO_SUGGEST:] = [f"{len(moves) - MOVES_TO_SUGGEST} more"]
        return f"{titled(self.turn)} can play {listed(moves, 'or')}."


def has_choices(state: State) -> bool:
    """Whether its game has moves, or is chance alone."""
    return type(state).legal_moves is not State.legal_moves


def checked_roll(state: State, faces: tuple[Any, ...]) -> Dice:
    """Sort a whole roll, and refuse one that this state's dice cannot give."""
    rules = state.rules
    given_as_list = len(faces) == 1 and isinstance(faces[0], list | tuple)
    dice = checked_dice(state.next_device(), faces[0] if given_as_list else faces)
    if len(dice) != rules.dice_per_roll:
        words = state.next_device().words
        one = "die" if words.device == "die" else "result"
        wanted = counted(rules.dice_per_roll, one, "dice" if one == "die" else "")
        raise IllegalMove(f"A {words.use} in {rules.title} is {wanted}, not {len(dice)}.")
    return dice


def _tidied(notation: str) -> str:
    """Forgive capitals, spaces and the dashes that word processors put in."""
    return re.sub(r"[\u2010-\u2015\u2212]", "-", "".join(notation.split())).lower()
