"""Following every line of play from a position, with the exact chance of each."""

from __future__ import annotations

import dis
import inspect
import math
import random
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import count
from types import CodeType
from typing import Any, NamedTuple

from boardkit.engine.bots import BotChoice
from boardkit.engine.dice import require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.step import Step
from boardkit.engine.words import shown
from boardkit.odds.chance import CERTAIN, NOTHING, TOLERANCE
from boardkit.odds.floats import in_python
from boardkit.odds.policy import move_chances
from boardkit.odds.recurring import Flow, Fork
from boardkit.odds.slips import happened

# Work is counted in steps, so that a question gets the same answer on every machine.
CHEAP_WORK = 10_000  # up to here a search goes on in the hope of being exact
MOST_WORK = 120_000
WORK_OF_WEIGHING_A_MOVE = 2
WORK_OF_A_WAITING_STEP = 2  # in a Draws, where `until` is asked about each
MOST_SECONDS = 20  # in case a bot or a game is far slower than the count assumes

MANY_MOVES, NEGLIGIBLE = 50, Fraction(1, 10**12)
SCOUTS, FEW_SCOUTS = 100, 5

ASK_THE_DRAWS = (
    "A Draws can count far more by itself, as in dice.total(), dice.count(6) or "
    "dice.chance(event, any_order=True), whose event gets the tuple of results. "
    "Or estimate the answer with Experiment(future, event).run(10_000)."
)
FEWER_LABELS = (
    "For a wait, use a spinner with only the labels that matter, as in "
    "Spinner({'six': 1, 'other': 5}).times(10) with until=lambda state: 'six' in state.results. "
)


class Line(NamedTuple):
    """One way for play to go, or several that have come to the same thing."""

    state: State
    chance: Fraction = CERTAIN
    used: int = 0  # of the horizon's rolls, turns or steps
    roll_count: int = 0
    steps: tuple[Step, ...] = ()
    cases: int = 1  # the equally likely ways in which its rolls could have fallen


class Reader:
    """A user's function of one argument, whose name says which part of a line it wants."""

    def __init__(self, function: Callable[[Any], Any], role: str) -> None:
        self.function, self.role = function, role
        name = _parameter(function, role)
        self.wants = name if name in ("steps", "roll_count") else "state"

    @property
    def looks_at_dice(self) -> bool:
        code = getattr(self.function, "__code__", None)
        return self.wants == "state" and code is not None and _names_dice(code)

    def __call__(self, line: Line) -> Any:
        given = line.state._for_questions() if self.wants == "state" else getattr(line, self.wants)
        try:
            value = self.function(given)
        except BoardkitError:
            raise
        except Exception as error:
            raise BoardkitError(
                f"The {self.role} raised {type(error).__name__}: {error}\nIt was given the "
                f"{self.wants}. A parameter named steps gets the steps, one named roll_count the "
                f"number of rolls, and any other the state.\nThe position: {line.state!r}"
            ) from error
        return in_python(value)


@lru_cache(maxsize=256)
def _names_dice(code: CodeType) -> bool:
    return any(it.opname == "LOAD_ATTR" and it.argval == "dice" for it in dis.Bytecode(code))


def _parameter(function: Callable[[Any], Any], role: str) -> str:
    if inspect.isfunction(function) and not hasattr(function, "__wrapped__"):
        code = function.__code__
        if code.co_argcount == 1:  # the usual case, made quick
            return code.co_varnames[0]
    try:
        return next(iter(inspect.signature(function).bind(None).arguments))
    except ValueError:  # a built-in that does not tell
        return "state"
    except TypeError:
        raise BoardkitError(
            f"The {role} must be a function of one argument, such as lambda state: state.is_over "
            f"or lambda steps: steps[0].dice == (6,), not {shown(function)}."
        ) from None


@dataclass(frozen=True)
class Horizon:
    """How far a line goes."""

    unit: str
    length: int
    until: Reader | None

    def spent_on(self, step: Step) -> int:
        if self.unit == "turns":
            return step.ends_turn
        return self.unit == "steps" or bool(step.dice)

    def ends(self, line: Line) -> bool:
        state = line.state
        # The last roll's moves are still played.
        if line.used >= self.length and (self.unit != "rolls" or state.needs_roll):
            return True
        return state.is_over or bool(self.until and happened(self.until(line)))

    @property
    def is_one_step(self) -> bool:
        return (self.unit, self.length) == ("steps", 1)

    def cuts_off(self, line: Line) -> bool:
        """Whether a line that has ended was still waiting: for `until`, or for the game's end."""
        state = line.state
        if self.until is None:
            return self.unit == "rolls" and not state.is_over
        if self.unit == "turns" and self.length == 1:  # a wait within a turn ends with the turn
            return False
        return not self.until(line) and (not state.is_over or state._rolls_left() == 0)


class Search:
    """Extends lines a step at a time, remembering only what the readers will ask about."""

    def __init__(
        self, horizon: Horizon, bots: Mapping[str, BotChoice], readers: Iterable[Reader] = ()
    ) -> None:
        self.horizon, self.bots = horizon, bots
        wanted = {reader.wants for reader in (*readers, horizon.until) if reader}
        self.keeps_steps = "steps" in wanted or horizon.is_one_step
        self.counts_rolls = "roll_count" in wanted
        self.work, self.dropped = 0, NOTHING
        tip = ", ask about the final state and not the steps" if "steps" in wanted else ""
        self.advice = (
            f"Look less far ahead (steps=1 is just the roll){tip}, or estimate the answer with "
            "Experiment(future, event).run(10_000). For who wins whole games, use simulate()."
        )
        self.deadline = time.monotonic() + MOST_SECONDS

    def run(self, start: State) -> tuple[list[Line], Fraction]:
        """The finished lines, and the chance that was left unexplored."""
        if (left := start._rolls_left()) is not None:
            waits = self.horizon.until is not None
            self.advice = FEWER_LABELS * waits + ASK_THE_DRAWS
            expected = self._work_expected(start) if left > 2 else 0
            self._check_size(expected * WORK_OF_A_WAITING_STEP if waits else expected)
        finished: list[Line] = []
        lines, seen = [Line(start)], set[State]()
        while True:
            ended, waiting = self._up_to_the_next_roll(lines)
            finished += ended
            if not waiting:
                return self.merged(finished), self.dropped
            coming = len(waiting) * len(waiting[0].state.chances())
            if self.work + coming > CHEAP_WORK:
                unexplored = self.dropped + total_chance(waiting)
                if unexplored < TOLERANCE:
                    return self.merged(finished), unexplored
                if self._is_recurring(waiting, seen):
                    finished += self._flowed(waiting)
                    return self.merged(finished), 1 - total_chance(finished)
            self._check_size(coming)
            lines = self._extended(waiting)

    def _work_expected(self, start: State) -> int:
        """In a Draws no lines merge, so a few that are followed at random tell how many there are.

        Each scout stands for all of the lines that it might have taken: this is Knuth's estimate.
        """
        rng, work = random.Random(0), 0
        sent = SCOUTS if self.horizon.until else FEW_SCOUTS
        scouts = [(Line(start), 1)] * sent
        while len(scouts := [it for it in scouts if not self.horizon.ends(it[0])]) >= FEW_SCOUTS:
            for number, (line, ways) in enumerate(scouts):
                faces = line.state.next_device().faces
                dice = (rng.choice(faces),)
                step = Step(before=line.state, after=line.state.after_roll(dice), dice=dice)
                scouts[number] = self._after(line, step, CERTAIN), ways * len(faces)
            work += sum(ways for _, ways in scouts) // sent
            if work > MOST_WORK:
                break
        return work

    def still_waiting(self, line: Line, steps: int) -> Iterator[Line]:
        """One way in which a line that was cut off might have gone on, with `until` still unmet."""
        rng, until = random.Random(0), self.horizon.until
        for _ in range(steps):
            longer = (self._after(line, it, CERTAIN) for it in _some_steps(line.state, rng))
            found = next((it for it in longer if until and not until(it)), None)
            if found is None:
                return
            line = found
            if line.state.needs_roll or line.state._rolls_left() is not None:
                yield line

    def _is_recurring(self, waiting: list[Line], seen: set[State]) -> bool:
        """Whether most lines wait where one has before, and only the state says what follows."""
        until = self.horizon.until
        if self.horizon.unit != "rolls" or self.keeps_steps or (until and until.wants != "state"):
            return False
        known = len(seen)
        seen.update(line.state for line in waiting)
        return 2 * (len(seen) - known) < len(waiting)

    def _flowed(self, waiting: list[Line]) -> list[Line]:
        """The lines in which these finish, short of any that are too unlikely to be worth it."""
        cases = math.lcm(*(line.cases for line in waiting))
        flow = Flow({line.state: line.chance for line in waiting}, cases, self._fork_at)
        finished: list[Line] = []
        for rolls in range(waiting[0].used + 1, self.horizon.length + 1):
            work = flow.roll()
            self.work += work
            self._check_size()
            ended = list(flow.take(lambda state: self.horizon.ends(Line(state))))
            if rolls == self.horizon.length:
                ended += flow.rest()
            finished += [Line(it, chance, rolls, rolls, (), flow.cases) for it, chance in ended]
            if ended and self.dropped + flow.chance < TOLERANCE:
                break
        return finished

    def _fork_at(self, state: State) -> Fork:
        dropped = self.dropped
        ended, waiting = self._up_to_the_next_roll(self._extended([Line(state)]))
        self.dropped = dropped  # what is lost here is a share of this state's chance, not of all
        lines = self.merged(ended + waiting)
        return Fork({it.state: it.chance for it in lines}, math.lcm(*(it.cases for it in lines)))

    def _up_to_the_next_roll(self, lines: list[Line]) -> tuple[list[Line], list[Line]]:
        """Play moves until each line has ended or waits for dice, so that equal ones can meet."""
        ended: list[Line] = []
        waiting: list[Line] = []
        for moves_made in count():
            # Players who may pass without rolling could go on for ever, though ever less likely.
            if not lines or (moves_made > MANY_MOVES and total_chance(lines) < NEGLIGIBLE):
                self.dropped += total_chance(lines)
                break
            moving: list[Line] = []
            for line in lines:
                if self.horizon.ends(line):
                    ended.append(line)
                else:
                    (waiting if line.state.needs_roll else moving).append(line)
            coming = sum(_work_of_choosing(line.state) for line in moving)
            self._check_size(coming)
            lines = self._extended(moving)
        return ended, self.merged(waiting)

    def _extended(self, lines: list[Line]) -> list[Line]:
        return self.merged([longer for line in lines for _, longer in self.branches(line)])

    def branches(self, line: Line) -> list[tuple[Step, Line]]:
        """Each step that may come next, with the line that it makes."""
        steps = self._next_steps(line.state)
        self.work += len(steps) + _work_of_choosing(line.state)
        self._check_size()
        return [(step, self._after(line, step, chance)) for step, chance in steps]

    def _next_steps(self, state: State) -> list[tuple[Step, Fraction]]:
        if state.needs_roll:
            require_known(state.next_device())
            rolls = state.chances().items()
            return [(Step(before=state, after=state.after_roll(d), dice=d), p) for d, p in rolls]
        moves = move_chances(self.bots[state.turn], state).items()
        return [(Step(before=state, after=state.after_move(m), move=m), p) for m, p in moves]

    def _after(self, line: Line, step: Step, chance: Fraction) -> Line:
        return Line(
            step.after,
            line.chance if chance is CERTAIN else line.chance * chance,
            line.used + self.horizon.spent_on(step),
            line.roll_count + bool(step.dice),
            (*line.steps, step) if self.keeps_steps else (),
            line.cases * _cases_of(step),
        )

    def merged(self, lines: list[Line]) -> list[Line]:
        """Add up the lines that nothing will ever tell apart."""
        if self.keeps_steps:
            return lines
        alike: dict[Hashable, list[Line]] = {}
        for line in lines:
            key = line.state, line.used, self.counts_rolls and line.roll_count
            alike.setdefault(key, []).append(line)
        return [group[0] if len(group) == 1 else _as_one(group) for group in alike.values()]

    def _check_size(self, coming: int = 0) -> None:
        if self.work + coming > MOST_WORK or time.monotonic() > self.deadline:
            raise BoardkitError(
                "There are too many ways for this to go to count them all.", in_code=self.advice
            )


def _some_steps(state: State, rng: random.Random) -> Iterator[Step]:
    """Steps that could come next, at random. A Draws that has ended uses its last device again."""
    if state._rolls_left() is not None or state.needs_roll:
        faces = state.next_device().faces
        for face in rng.sample(faces, len(faces)):
            dice = tuple(sorted([face, *rng.choices(faces, k=state.rules.dice_per_roll - 1)]))
            yield Step(before=state, after=state.after_roll(dice), dice=dice)
    else:
        for move in state.moves():
            yield Step(before=state, after=state.after_move(move), move=move)


def _cases_of(step: Step) -> int:
    return int(sum(step.before.next_device().weights) ** len(step.dice)) if step.dice else 1


def _work_of_choosing(state: State) -> int:
    choices = len(state.moves())
    return WORK_OF_WEIGHING_A_MOVE * choices if choices > 1 else 0


def _as_one(lines: list[Line]) -> Line:
    longest = max(line.roll_count for line in lines)
    cases = math.lcm(*(line.cases for line in lines))
    return lines[0]._replace(chance=total_chance(lines), roll_count=longest, cases=cases)


def total_chance(lines: Iterable[Line]) -> Fraction:
    return sum((line.chance for line in lines), NOTHING)
