"""Whether a page can offer the coach and the review, found out without keeping anyone waiting."""

from collections.abc import Generator, Iterator
from functools import lru_cache

from boardkit.engine.errors import BoardkitError, located
from boardkit.engine.judge import as_seen
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.solving.growth import CHECK_AT, endless_fields

# The limit is on work and not on time, so that a slow tablet offers what a laptop does.
MOST_STEPS = 200_000
STEPS_AT_ONCE = 1_000


def has_coach(rules: Rules) -> bool:
    """Whether the game has a judge or a ready solution, or is small enough to solve on the spot."""
    survey = survey_of(rules)
    for _ in survey.work:
        pass
    return survey.has_coach


def has_own_judge(rules: Rules) -> bool:
    return type(rules).judge is not Rules.judge  # To call it would load NumPy.


@lru_cache(maxsize=8)
def survey_of(rules: Rules) -> "CoachSurvey":
    return CoachSurvey(rules)


class CoachSurvey:
    """`has_coach` is false until `work` has been gone through, which may be done bit by bit."""

    def __init__(self, rules: Rules) -> None:
        self.has_coach = has_own_judge(rules)
        self.fault = ""  # how the game's own code failed, if that is why it has no coach
        self.work = iter(()) if self.has_coach else self._work(rules)

    def _work(self, rules: Rules) -> Iterator[None]:
        try:
            start = as_seen(rules.start())
            self.has_coach = start.rules.solved() is not None or (yield from _is_solvable(start))
        except Exception as error:  # A fault in solved(), or in a far position, must not stop play.
            self.fault = error.for_players if isinstance(error, BoardkitError) else located(error)


def _is_solvable(start: State) -> Generator[None, None, bool]:
    """Whether few enough steps can follow, and some of them win."""
    if start._rolls_left() is not None:  # Nobody wins a Draws.
        return False
    found, waiting, steps = {start}, [start], 0
    while waiting:
        state = waiting.pop()
        if state.needs_roll and state.next_device().mystery:
            return False
        for after in _next_states(state):
            steps += 1
            if steps > MOST_STEPS:
                return False
            if steps % STEPS_AT_ONCE == 0:
                yield
            if after not in found:
                found.add(after)
                waiting.append(after)
                if len(found) == CHECK_AT and (yield from _is_endless(start)):
                    return False
    return any(state.winner for state in found)


def _is_endless(start: State) -> Generator[None, None, bool]:
    for name in endless_fields(start, _next_states):
        if name:
            return True
        yield
    return False


def _next_states(state: State) -> Iterator[State]:
    """Like the solver, it looks no further than a move that wins."""
    yield from map(state.after_roll, state.chances())
    moved = [state.after_move(move) for move in state.moves()]
    yield from [it for it in moved if state.turn in it.winners][:1] or moved
