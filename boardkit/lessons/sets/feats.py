"""Whether some rolls would let a player capture, get in, or do any other feat."""

import math
from dataclasses import replace
from functools import lru_cache

from boardkit.engine.checks import a_list, one_of
from boardkit.engine.dice import Dice
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import checked_state
from boardkit.engine.state import State
from boardkit.engine.words import shown
from boardkit.games.registry import LEAFLETS

TOO_LARGE = "That is too large to count exactly. Try fewer rolls, or a simpler set-up."

Ends = frozenset[State] | None  # where a roll can leave the player, or None if the feat is done


class FeatSearch:
    """Tries every way to play some rolls, while nobody else moves."""

    def __init__(self, position: State, most_positions: float = math.inf) -> None:
        self._position, self._work_left = position, most_positions
        self._ends: dict[tuple[State, str, bool], Ends] = {}

    def allows(self, feat: str, results: Dice) -> bool:
        size, states = self._position.rules.dice_per_roll, {self._position}
        for first in range(0, len(results), size):
            roll, is_last = results[first : first + size], first + size >= len(results)
            self._spend(len(states) / 10)
            ends = [self._played(it.roll(*roll), feat, is_last) for it in states]
            if None in ends:
                return True
            states = {state for each in ends for state in each or ()}
        return False

    def _played(self, state: State, feat: str, is_last: bool) -> Ends:
        if (key := (state, feat, is_last)) not in self._ends:
            self._spend(1)
            self._ends[key] = self._searched(*key)
        return self._ends[key]

    def _searched(self, state: State, feat: str, is_last: bool) -> Ends:
        if state.is_over:
            return frozenset()
        if state.needs_roll:
            return frozenset(() if is_last else [replace(state, turn=self._position.turn)])
        if any(feat in state.feats(move) for move in state.moves()):
            return None
        found: set[State] = set()
        # After the very last die there is nothing to look for.
        is_final = is_last and len(state.dice) == 1 and any(it.source for it in state.moves())
        for move in () if is_final else state.moves():
            if (ends := self._played(state.play(move), feat, is_last)) is None:
                return None
            found |= ends
        return frozenset(found)

    def _spend(self, work: float) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise BoardkitError(TOO_LARGE)


def rolls_allow(position: State, feat: str, results: Dice) -> bool:
    """Whether these dice, in order, give the player a way to do a feat such as "capture".

    The player is about to roll in `position`, and `results` are the dice. `feat` may also be "bring
    a marble in", "get a marble home", "jump a corner" or "move a marble" in Wahoo, and "jump" or
    "move a 1" to "move a 6" in Forward Advance.

    Nobody else moves. In Forward Advance, each three dice are a roll.

    >>> import boardkit as bk
    >>> from boardkit.lessons import rolls_allow
    >>> rolls_allow(bk.Wahoo().start(), "bring a marble in", [6])
    True
    """
    rules = checked_state(position, "rolls_allow").rules
    if type(rules) in LEAFLETS:
        one_of(feat, "The feat", LEAFLETS[type(rules)].feats)
    faces = a_list(results, "results", "(6, 2)")
    if strays := [it for it in faces if it not in rules.die.labels]:
        raise BoardkitError(f"results takes faces of the die, not {shown(strays[0])}.")
    return _allowed(position, feat, tuple(faces))


@lru_cache(maxsize=1024)
def _allowed(position: State, feat: str, results: Dice) -> bool:
    return FeatSearch(position).allows(feat, results)
