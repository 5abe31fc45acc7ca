"""A game in progress: a start, the steps taken from it, and who plays each seat."""

from collections.abc import Callable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, cast

from boardkit.engine import saving
from boardkit.engine.bots import BotChoice, BotChoices, ask_bot, seated_bots
from boardkit.engine.checks import whole_number
from boardkit.engine.dice import Dice, Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import write_atomically
from boardkit.engine.optional import optional
from boardkit.engine.players import checked_names
from boardkit.engine.rules import Rules
from boardkit.engine.state import Move, State, has_choices
from boardkit.engine.step import Step, draw_step, move_step, resign_step, roll_step
from boardkit.engine.streams import DICE_STREAM, Stream, bot_stream, checked_seed
from boardkit.engine.tidy import Tidy
from boardkit.engine.words import counted, listed, shown, titled

DEFAULT_MAX_TURNS = 2_000
HIGHEST_MAX_TURNS = 1_000_000
MAX_STEPS_IN_A_TURN = 10_000  # a loaded die or a stubborn bot can make one turn endless

if TYPE_CHECKING:
    # Python runs a default only from 3.13, but type checkers know it.
    S = TypeVar("S", bound=State, default=State, covariant=True)
    ItsRules = Rules
else:
    # Where a property's type is a variable, a notebook completes from its value.
    S, ItsRules = TypeVar("S", covariant=True), TypeVar("ItsRules")


class RulesOf(Protocol[S]):
    """Rules, seen as a source of states, so that an editor knows what `game.state` has."""

    def start(self) -> S: ...


class Game(Tidy, Generic[S]):
    """A game that can be stepped, undone and saved. A seat without a bot is a person's.

    `rules` says which game. `bots` is one bot for all or a dict by seat, and a bot is "random",
    "greedy", "expert" or a function `bot(state, rng)` that returns one of `state.moves()`. The same
    `seed` gives the same dice. `start` is a state to begin from, and `names` gives what a board
    calls each seat.

    >>> import boardkit as bk
    >>> game = bk.Game(bk.Wahoo(players=2), bots={"yellow": "greedy"}, seed=1)
    >>> game.roll(6)
    <Step: Red rolled a 6.>
    >>> game.play("enter")
    <Step: Red brought a marble in and rolls again.>
    """

    _workings = ("rearrange", "undone", "unwatch", "watch")

    def __init__(
        self,
        rules: RulesOf[S],
        *,
        bots: BotChoices = None,
        seed: int | None = None,
        start: State | None = None,
        names: Mapping[str, str] | None = None,
    ) -> None:
        self._rules = checked_rules(rules)
        self._start = checked_start(self._rules, start)
        self._bots = seated_bots(self._rules, bots)
        self._names = checked_names(self._rules.seats, names)
        self._seed = checked_seed(seed)
        self._dice = Stream(self._seed, DICE_STREAM)
        self._steps: list[Step] = []
        self._undone: list[Step] = []
        self._rolls = 0
        self._watchers: list[Callable[[], None]] = []

    # Looking

    @property
    def rules(self) -> ItsRules:
        return self._rules

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def start(self) -> S:
        return cast("S", self._start)

    @property
    def state(self) -> S:
        return cast("S", self._steps[-1].after if self._steps else self._start)

    @property
    def history(self) -> tuple[Step, ...]:
        return tuple(self._steps)

    @property
    def undone(self) -> tuple[Step, ...]:
        """The steps that `redo` would bring back, next first."""
        return tuple(reversed(self._undone))

    @property
    def names(self) -> Mapping[str, str]:
        """What a board calls the player in each seat that has a name."""
        return self._names

    @property
    def bots(self) -> Mapping[str, BotChoice]:
        """The bot in each seat that has one. Assign to it to change who plays."""
        return self._bots

    @bots.setter
    def bots(self, bots: BotChoices) -> None:
        self._bots = seated_bots(self._rules, bots)
        self._tell_watchers()

    # Playing

    def roll(self, *faces: Face) -> Step:
        """Roll the game's dice, or take the faces of real ones."""
        return self._take(roll_step(self.state, faces or self._next_dice(), typed=bool(faces)))

    def play(self, move: Move | str) -> Step:
        """Make a move, given as one of `state.moves()` or as its notation."""
        return self._take(move_step(self.state, move))

    def step(self) -> Step:
        """Take the next step that needs no person's choice: a roll, a bot's or a forced move."""
        return self._take(self._next_step())

    def finish(self, *, max_turns: int = DEFAULT_MAX_TURNS) -> S:
        """Let the bots play to the end, or for `max_turns` more turns. Return the last state.

        Every seat needs a bot, and every player's turns count. It also stops if one turn reaches
        10,000 steps. A game that is stopped is not over, and can go on.
        """
        turns_left = whole_number(max_turns, "max_turns", 1, HIGHEST_MAX_TURNS)
        people = [seat for seat in self._rules.seats if seat not in self._bots]
        if people and has_choices(self.state) and not self.state.is_over:
            raise BoardkitError(
                f"finish() needs a bot in every seat, and there is none for {listed(people)}. "
                "Set game.bots = 'random', or go on with roll() and play()."
            )
        try:
            while turns_left and not self.state.is_over and self._play_turn():
                turns_left -= 1
        finally:
            self._tell_watchers()  # once, so that a board need not draw every step
        return self.state

    def resign(self, seat: str | None = None) -> Step:
        """Give up, by default for the player whose turn it is.

        Only with two players or teams does anyone win.
        """
        return self._take(resign_step(self.state, self.state.turn if seat is None else seat))

    def agree_draw(self) -> Step:
        """End the game with no winner."""
        return self._take(draw_step(self.state))

    def undo(self) -> Step:
        """Take back the last step. The same dice will come again."""
        if not self._steps:
            raise BoardkitError("There is nothing to undo: the game is at its start.")
        step = self._steps.pop()
        self._rolls -= bool(step.dice)
        self._undone.append(step)
        self._tell_watchers()
        return step

    def redo(self) -> Step:
        """Bring back the step that was undone last.

        A new step leaves nothing to redo.
        """
        if not self._undone:
            raise BoardkitError("There is nothing to redo: no step is waiting after an undo.")
        step = self._undone.pop()
        self._push(step)
        self._tell_watchers()
        return step

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game as JSON. A failure leaves any older file as it was.

        It refuses a game of over 2 MB (about 80,000 steps), or one that starts after a resignation
        or a draw. The folder must exist, and a read-only file is not replaced.
        """
        write_atomically(path, saving.dumps(self))

    def to_pandas(self) -> Any:
        """A DataFrame with one row a step.

        Its columns are turn, seat, dice, move, captures, ends_turn and text.
        """
        pandas, rows, turn = optional("pandas", "to_pandas()"), [], 1
        for step in self._steps:
            move, seat = step.move, step.resigned or step.before.turn
            captures = bool(move and move.captures)
            rows.append(
                (turn, seat, step.dice, move and str(move), captures, step.ends_turn, step.text)
            )
            turn += step.ends_turn
        columns = ["turn", "seat", "dice", "move", "captures", "ends_turn", "text"]
        return pandas.DataFrame(rows, columns=columns).rename_axis("step")

    # For boards

    def watch(self, watcher: Callable[[], None]) -> None:
        """Call `watcher` after every change."""
        self._watchers.append(watcher)

    def unwatch(self, watcher: Callable[[], None]) -> None:
        self._watchers.remove(watcher)

    def rearrange(self, start: State) -> None:
        """Change the starting position of a game that has not begun."""
        if self._steps:
            raise BoardkitError("The pieces can be rearranged only before the first roll.")
        self._start = checked_start(self._rules, start)
        self._undone.clear()
        self._tell_watchers()

    # The workings

    def _next_dice(self) -> Dice:
        count = self._rules.dice_per_roll
        self._dice.seek(self._rolls * count)
        return tuple(self.state.next_device().roll(self._dice) for _ in range(count))

    def _bot_stream(self) -> Stream:
        return bot_stream(self._seed, self._rules.seats.index(self.state.turn), len(self._steps))

    def _next_step(self) -> Step:
        state = self.state
        if state.is_over:
            raise BoardkitError(f"The game is over. {state.status()}")
        if state.needs_roll:
            return roll_step(state, self._next_dice())
        if state.turn in self._bots:
            return move_step(state, ask_bot(self._bots[state.turn], state, self._bot_stream()))
        if len(state.moves()) == 1:
            return move_step(state, state.moves()[0])
        raise BoardkitError(
            f"{titled(state.turn)} has no bot and must choose. "
            f"Pick one of game.state.moves(), as in game.play('{state.moves()[0]}')."
        )

    def _play_turn(self) -> bool:
        """Play the rest of this turn without telling the watchers. False if it will not end."""
        for _ in range(MAX_STEPS_IN_A_TURN):
            step = self._next_step()
            self._undone.clear()
            self._push(step)
            if step.ends_turn:
                return True
        return False

    def _take(self, step: Step) -> Step:
        self._undone.clear()
        self._push(step)
        self._tell_watchers()
        return step

    def _push(self, step: Step) -> None:
        self._steps.append(step)
        self._rolls += bool(step.dice)

    def _tell_watchers(self) -> None:
        for watcher in list(self._watchers):
            watcher()

    def __getstate__(self) -> dict[str, Any]:
        # A copy is a game of its own: it shares no history, and no board follows it.
        lists = {"_steps": list(self._steps), "_undone": list(self._undone), "_watchers": []}
        return self.__dict__ | lists

    def __repr__(self) -> str:
        steps = counted(len(self._steps), "step")
        return f"<Game of {self._rules!r} after {steps}: {self.state.status()}>"

    def __str__(self) -> str:
        return "\n".join([*(step.text for step in self._steps[-1:]), str(self.state)])

    def _repr_svg_(self) -> str | None:
        scene = self._rules.scene(self.state)
        return scene.showing(self.state, self._steps).svg() if scene else None


def checked_rules(rules: object) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, type) and issubclass(rules, Rules):
        raise BoardkitError(f"The rules need their parentheses: write {rules.__name__}().")
    raise BoardkitError(f"rules must be the rules of a game, not {shown(rules)}.")


def checked_state(state: object, asker: str) -> State:
    if isinstance(state, State):
        return state
    raise BoardkitError(
        f"{asker} needs a state, such as game.state or rules.start(), not {shown(state)}."
    )


def with_a_move_due(state: State) -> State:
    if not state.moves():
        advice = "" if state.is_over else " Roll first, with state.roll(...)."
        raise BoardkitError(f"There is no move to choose. {state.status()}{advice}")
    return state


def checked_start(rules: Rules, start: object) -> State:
    if start is None:
        return rules.start()
    if not isinstance(start, State):
        raise BoardkitError(f"start must be a state from rules.position(), not {shown(start)}.")
    if start.rules != rules:
        raise BoardkitError(f"The start is a position of {start.rules!r}, not of {rules!r}.")
    return start
