"""`coach`: the legal moves from best to worst, each with its win chance and a reason."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any

from boardkit.coaching.judging import as_level, judge_for
from boardkit.engine.game import checked_state, with_a_move_due
from boardkit.engine.judge import as_seen
from boardkit.engine.state import Move, State


@dataclass(frozen=True, repr=False)
class Tip:
    move: Move
    _worth: float
    _state: State = field(compare=False)

    @property
    def win_chance(self) -> float:
        """The mover's. A lone player's is 1, and `turns_left` tells the moves apart."""
        return 1.0 if len(self._state.rules.seats) == 1 else self._worth

    @property
    def turns_left(self) -> float | None:
        return -self._worth if len(self._state.rules.seats) == 1 else None

    @cached_property
    def reason(self) -> str:
        return judge_for(self._state.rules).reason(self._state, self.move)

    @property
    def figure(self) -> str:
        return as_level(self._worth, self._state.rules)

    def __repr__(self) -> str:
        return f"{self.move}: {self.figure}. {self.reason}".strip()


class Advice(Sequence[Tip]):
    """The tips, best first. `trust` says how far their figures can be relied on."""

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
    """Rank the moves of a state in which a move is due."""
    with_a_move_due(checked_state(state, "coach()"))
    seen, seat = as_seen(state), state.rules.seats.index(state.turn)
    judge = judge_for(seen.rules)
    tips = [Tip(move, worth[seat], seen) for move, worth in judge.after_moves(seen).items()]
    return Advice(sorted(tips, key=lambda tip: -tip._worth), trust_in(state))


def trust_in(state: State) -> str:
    guess = " The mystery die is taken to be fair." * state.rules.die.mystery
    seen = as_seen(state)
    return judge_for(seen.rules).trust(seen) + guess
