"""`coach`: the legal moves from best to worst, each with its win chance and a reason."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any

from boardkit.coaching.judging import SHARED, Solved, Yardstick, yardstick_for
from boardkit.coaching.measures import Measure
from boardkit.engine.game import checked_state, with_a_move_due
from boardkit.engine.judge import as_seen
from boardkit.engine.state import Move, State


@dataclass(frozen=True, repr=False)
class Tip:
    """A `move`, with its `reason` and its `win_chance`, `turns_left` or `expected_score`.

    >>> import boardkit as bk
    >>> tip = bk.coach(bk.Wahoo(players=1, marbles=1).position({"red": [5]}, dice=[6]))[0]
    >>> tip.move, tip.win_chance
    (<Move 5-19>, 1.0)
    """

    move: Move
    _worth: float
    _state: State = field(compare=False)
    _yardstick: Yardstick = field(compare=False)
    _drawn: float = 0.0

    @property
    def win_chance(self) -> float:
        """The mover's. `turns_left` or `expected_score` may be what ranks the moves."""
        judge, measure = self._yardstick
        if measure is Measure.SCORE and isinstance(judge, Solved):
            return judge.solution.win_chance(self._state.play(self.move))[self._state.turn]
        return 1.0 if measure is Measure.TURNS else self._worth

    @property
    def turns_left(self) -> float | None:
        return -self._worth if self._yardstick.measure is Measure.TURNS else None

    @property
    def expected_score(self) -> float | None:
        return self._worth if self._yardstick.measure is Measure.SCORE else None

    @cached_property
    def reason(self) -> str:
        drawn = f" The chance of no winner is {Measure.CHANCE.level(self._drawn)}." * bool(
            self._drawn
        )
        return (self._yardstick.judge.reason(self._state, self.move) + drawn).strip()

    @property
    def figure(self) -> str:
        return self._yardstick.measure.level(self._worth)

    def __repr__(self) -> str:
        return f"{self.move}: {self.figure}. {self.reason}".strip()


class Advice(Sequence[Tip]):
    """The tips, best first. `trust` says how far their figures can be relied on.

    >>> import boardkit as bk
    >>> advice = bk.coach(bk.Wahoo(players=1, marbles=1).position({"red": [5]}, dice=[6]))
    >>> [tip.move for tip in advice]
    [<Move 5-19>, <Move 5-11>]
    """

    def __init__(self, tips: Sequence[Tip], trust: str) -> None:
        self._tips, self.trust = tips, trust

    def __getitem__(self, index: Any) -> Any:
        return self._tips[index]

    def __len__(self) -> int:
        return len(self._tips)

    def __repr__(self) -> str:
        return "\n".join([*map(repr, self), self.trust])

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(repr(tip))}</li>" for tip in self)
        return f"<ol>{items}</ol><p>{escape(self.trust)}</p>"


def coach(state: State) -> Advice:
    """Rank the moves of a state in which a move is due.

    A reason's chances of a hit are exact threats, rounded. Partners get their team's chance to win.
    In Forward Advance each chance assumes the best rest of the turn, so the expert, which also
    counts the steps left, may choose otherwise.

    >>> import boardkit as bk
    >>> bk.coach(bk.Wahoo(players=1, marbles=1).position({"red": [5]}, dice=[6]))[0].move
    <Move 5-19>
    """
    with_a_move_due(checked_state(state, "coach()"))
    seen, seat = as_seen(state), state.rules.seats.index(state.turn)
    yardstick = yardstick_for(seen, map(seen.after_move, seen.moves()))
    worths = yardstick.judge.after_moves(seen)
    tips = [
        Tip(move, worths[move][seat], seen, yardstick, yardstick.drawn(worths[move], seen.rules))
        for move in sorted(worths, key=lambda move: -yardstick.merit(worths[move], seen))
    ]
    return Advice(tips, trust_in(yardstick, state, may_draw=any(tip._drawn for tip in tips)))


def trust_in(yardstick: Yardstick, state: State, *, may_draw: bool) -> str:
    guess = " The mystery die is taken to be fair." * state.rules.die.mystery
    return yardstick.judge.trust(as_seen(state)) + f" {SHARED}" * may_draw + guess
