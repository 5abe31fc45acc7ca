"""What may happen next from a position: exact chances, and trials to hold against them."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import Any

from boardkit.engine.bots import BotChoice, BotChoices, ask_bot, opponent_for, seated_bots
from boardkit.engine.checks import whole_number
from boardkit.engine.dice import require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.frozen import FrozenDict
from boardkit.engine.game import Game, checked_state
from boardkit.engine.state import State
from boardkit.engine.step import Step
from boardkit.engine.streams import DICE_STREAM, Stream, bot_stream, checked_seed
from boardkit.engine.tidy import Tidy
from boardkit.engine.words import counted, shown
from boardkit.odds.chance import NOTHING, Chance
from boardkit.odds.distribution import Distribution
from boardkit.odds.lines import Horizon, Line, Reader, Search
from boardkit.odds.slips import Results, happened, require_repeatable, spread
from boardkit.odds.tree import Tree, grow
from boardkit.odds.waits import LONGER_WAITS, OrMore, at_the_cut, settled, with_cut

LONGEST_HORIZON = 10_000
MOST_STEPS_IN_A_TRIAL = 200_000
A_LITTLE_LONGER = 4  # steps, for which a wait that was cut off is followed further

Quantity = Callable[[Any], Any]


class Future(Tidy):
    """The next so many rolls, turns or steps from a state, with bots making the moves.

    rolls, turns, steps: how far to look ahead of `state`. Give exactly one of the three.
    until: an event that stops it early, as in until=lambda state: state.is_over.
    bots: who chooses the moves: one bot for every seat, or a dict by seat.

    An event or a quantity is a function of one argument. A parameter named `steps` gets the steps
    taken, one named `roll_count` the number of rolls, and any other the final state.

    `rolls` takes in their moves, which spend the dice, so `state.dice` is refused: `steps=1` is
    just the roll. `turns` counts every player's, and the one in progress. `until` can stop a line
    even at the start. A seat with no bot gets "greedy", or "random" in a game without it.

    An event happens if it gives anything that `if` takes for true. A function of `steps` cannot
    look as far, because it keeps apart the lines that reach the same state. Where under one wait in
    a million is cut off, and those add next to nothing, `mean` gives a close float.

    A line that stops early counts once for each way that its missing rolls could fall, and a bot's
    random choices may split the cases further.

    >>> import boardkit as bk
    >>> roll = bk.Future(bk.ForwardAdvance().start(), steps=1)
    >>> roll.chance(lambda state: len(set(state.dice)) == 1)
    6 of 216 = 1/36 = 2.8% (exact)
    """

    _workings = ("reach",)

    def __init__(
        self,
        state: State,
        *,
        rolls: int | None = None,
        turns: int | None = None,
        steps: int | None = None,
        until: Quantity | None = None,
        bots: BotChoices = "greedy",
    ) -> None:
        self._state = checked_state(state, "Future")
        self._horizon = _horizon({"rolls": rolls, "turns": turns, "steps": steps}, until)
        self._bots = _bot_in_every_seat(state, bots)
        _require_enough_rolls(state, self._horizon)

    @property
    def state(self) -> State:
        return self._state

    @property
    def bots(self) -> Mapping[str, BotChoice]:
        return self._bots

    @property
    def reach(self) -> tuple[int, str]:
        """How far it looks, as in (12, "rolls")."""
        return self._horizon.length, self._horizon.unit

    # Exact answers

    def chance(self, event: Quantity, *, given: Quantity | None = None) -> Chance:
        """The chance that the event happens, among the lines where `given` does."""
        happens = Reader(event, "event")
        return self._tally(happens, given, happened)[True]

    def distribution(self, quantity: Quantity, *, given: Quantity | None = None) -> Distribution:
        """The chance of each value of the quantity, among the lines where `given` happens."""
        return self._tally(Reader(quantity, "quantity"), given, countable)

    def tree(self, label: Callable[[Step], object] | None = None) -> Tree:
        """A probability tree, in which steps with the same label share a branch.

        It forks at each roll and each random move. `label` is a function of a step.
        """
        require_known(self._state.rules.die)
        return grow(self._state, Search(self._horizon, self._bots), label)

    def _tally(self, read: Reader, given: Quantity | None, tidy: Quantity) -> Distribution:
        require_known(self._state.rules.die)
        conditions = [] if given is None else [Reader(given, "condition")]
        lines, unexplored = Search(self._horizon, self._bots, [read, *conditions]).run(self._state)
        shares: dict[Any, Fraction] = {}
        for asked in (*conditions, *filter(None, [self._horizon.until])):
            self._require_no_slip(asked, lines, happened)
        for holds in conditions:
            self._grows_past_the_cut(holds, lines, happened)
        kept = [it for it in lines if all(self._read(holds, it) for holds in conditions)]
        self._require_no_slip(read, kept, tidy)
        values = [self._value(read, line, tidy) for line in kept]
        for value, line in zip(values, kept, strict=True):
            shares[value] = shares.get(value, NOTHING) + line.chance
        if not shares:
            how_often = "is too rare to count" if unexplored else "never happens"
            raise BoardkitError(
                f"The condition {how_often} here, so nothing has a chance given it. "
                "Choose a condition that can happen, or look further ahead."
            )
        whole = _in_counts(shares, unexplored, math.lcm(*(line.cases for line in lines)))
        pairs = list(zip(values, kept, strict=True))
        is_the_wait = all(type(it) is int and it == at.roll_count for it, at in pairs)
        if self._horizon.until and (is_the_wait or self._grows_past_the_cut(read, kept, tidy)):
            values = [OrMore(it) for it, line in pairs if self._horizon.cuts_off(line)]
        return with_cut(whole, min((it for it in values if isinstance(it, OrMore)), default=None))

    def _require_no_slip(self, read: Reader, lines: list[Line], tidy: Quantity) -> None:
        cases = list(spread(lines))
        if self._state._rolls_left() is not None:
            states: list[Any] = [it.state for it in cases]
            wary = [replace(it, results=Results(it.results)) for it in states]
            cases = [line._replace(state=it) for line, it in zip(cases, wary, strict=True)]
        require_repeatable(lambda line: tidy(read(line)), cases)

    def _grows_past_the_cut(
        self, read: Reader, lines: list[Line], tidy: Quantity, far: int = LONGER_WAITS
    ) -> bool:
        """Whether it goes up as cut-off lines go on waiting. Any other change is refused."""
        until = self._horizon.until
        if not until or read.wants == "roll_count" or read.function is until.function:
            return False
        # An event in a game asks about the position reached, which is there however play goes on.
        is_position = read.wants == "state" and self._state._rolls_left() is None
        search, grows = Search(self._horizon, self._bots, [read]), False
        for number, line in enumerate(spread([it for it in lines if self._horizon.cuts_off(it)])):
            values = [tidy(read(line))]
            if is_position and isinstance(values[0], bool | str | None):
                continue
            with suppress(BoardkitError):  # It was written only for waits up to the cut.
                for longer in search.still_waiting(line, A_LITTLE_LONGER if number else far):
                    values.append(tidy(read(longer)))
            grows |= isinstance(settled(values, line.roll_count), OrMore)
        return grows

    def _value(self, read: Reader, line: Line, tidy: Quantity) -> Any:
        if read.wants == "roll_count" and self._horizon.cuts_off(line):
            return at_the_cut(lambda n: tidy(read(line._replace(roll_count=n))), line.roll_count)
        return tidy(self._read(read, line))

    def _read(self, read: Reader, line: Line) -> Any:
        if read.looks_at_dice and self._misses_the_dice(read, line):
            raise BoardkitError(
                f"The {read.role} looks at state.dice, but by then the dice have been spent.",
                in_code="Ask about the steps, which keep every roll, as in "
                "lambda steps: any(6 in step.dice for step in steps).",
            )
        return read(line)

    def _misses_the_dice(self, read: Reader, line: Line) -> bool:
        until = self._horizon.until
        if (
            not line.roll_count
            or line.state._for_questions().dice
            or (until and until.looks_at_dice)
        ):
            return False
        if not self._horizon.is_one_step:
            return True
        # A roll that allows no move is spent at once, which may make no difference to the answer.
        unspent = line._replace(state=replace(line.state, dice=line.steps[0].dice))
        return bool(read(line) != read(unspent))

    # Trials

    def trial(self, seed: int | None = None) -> Game:
        """One random run, as a game that stops where this future does."""
        game = Game(self._state.rules, bots=self._bots, seed=seed, start=self._state)
        self._followed(iter(game.step, None))
        return game

    def sample(self, quantity: Quantity, seed: int | None = None) -> Any:
        """The quantity's value on `trial(seed)`.

        It asks no bot about a forced move. Like `trial`, it works with any bot, and with a mystery
        die.
        """
        read = Reader(quantity, "quantity")
        line = self._followed(self._steps(checked_seed(seed)))
        value = self._value(read, line, countable)
        grows = self._grows_past_the_cut(read, [line], countable, A_LITTLE_LONGER)
        return OrMore(value) if grows else value

    def _meets(self, given: Quantity | None, seed: int) -> bool:
        """Whether `trial(seed)` is one in which the condition holds."""
        if given is None:
            return True
        return happened(self._read(Reader(given, "condition"), self._followed(self._steps(seed))))

    def _steps(self, seed: int) -> Iterator[Step]:
        """The steps of `trial(seed)`, at half the cost: dice rolled here need no checking."""
        state, rules, dice = self._state, self._state.rules, Stream(seed, DICE_STREAM)
        for number in count():
            if state.needs_roll:
                roll = state.next_device().roll
                faces = tuple(sorted([roll(dice) for _ in range(rules.dice_per_roll)]))
                step = Step(before=state, after=state.after_roll(faces), dice=faces)
            else:
                move, *others = state.moves()
                if others:  # As in counting, a bot is not asked about a forced move.
                    rng = bot_stream(seed, rules.seats.index(state.turn), number)
                    move = ask_bot(self._bots[state.turn], state, rng)
                step = Step(before=state, after=state.after_move(move), move=move)
            yield step
            state = step.after

    def _followed(self, steps: Iterator[Step]) -> Line:
        """Take steps up to the horizon."""
        horizon, line, taken = self._horizon, Line(self._state), list[Step]()
        shows_steps = horizon.until and horizon.until.wants == "steps"
        for _ in range(MOST_STEPS_IN_A_TRIAL):
            if horizon.ends(line):
                return line._replace(steps=tuple(taken))
            taken.append(step := next(steps))
            used, rolls = line.used + horizon.spent_on(step), line.roll_count + bool(step.dice)
            line = Line(step.after, line.chance, used, rolls, tuple(taken) if shows_steps else ())
        raise BoardkitError(
            f"This trial was still going after {MOST_STEPS_IN_A_TRIAL:,} steps. "
            "Look less far ahead, or use steps=, which always ends."
        )

    def __repr__(self) -> str:
        length = counted(self._horizon.length, self._horizon.unit.removesuffix("s"))
        return f"<Future of {'up to ' if self._horizon.until else ''}{length} from {self._state!r}>"


def _horizon(lengths: dict[str, int | None], until: Quantity | None) -> Horizon:
    units = [unit for unit, length in lengths.items() if length is not None]
    if len(units) != 1:
        raise BoardkitError(
            "Say how far to look with exactly one of rolls, turns and steps, "
            "as in Future(state, rolls=2)."
        )
    length = whole_number(lengths[units[0]], units[0], 0, LONGEST_HORIZON)
    return Horizon(units[0], length, None if until is None else Reader(until, "until function"))


def _require_enough_rolls(state: State, horizon: Horizon) -> None:
    left = state._rolls_left()
    if left is not None and horizon.length > max(left, 1):
        words = state.next_device().words
        raise BoardkitError(
            f"This Draws has only {'one' if left == 1 else f'{left:,}'} "
            f"{words.use if left == 1 else words.uses} to come, not {horizon.length:,}.",
            in_code=f"Write {horizon.unit}={left}, or give it more, "
            f"as in {words.device}.times({horizon.length}).",
        )


def _bot_in_every_seat(state: State, bots: BotChoices) -> Mapping[str, BotChoice]:
    rules = state.rules
    usual = opponent_for(rules)
    chosen = seated_bots(rules, usual if bots == "greedy" else bots)
    return FrozenDict({seat: chosen.get(seat, usual) for seat in rules.seats})


def countable(value: Any) -> Any:
    try:
        hash(value)
    except TypeError:
        raise BoardkitError(
            f"The quantity gave {shown(value)}, which cannot be tallied. "
            "Return a number, a string or a tuple."
        ) from None
    return value


def _in_counts(shares: dict[Any, Fraction], unexplored: Fraction, rolls: int) -> Distribution:
    """Count in ordered rolls, split further only where a bot's own draws make that necessary."""
    cases = math.lcm(rolls, *(share.denominator for share in (*shares.values(), unexplored)))
    # Every unexplored line might meet the condition, so the total counts them too.
    total = int((sum(shares.values()) + unexplored) * cases)
    return Distribution({value: int(share * cases) for value, share in shares.items()}, total)
