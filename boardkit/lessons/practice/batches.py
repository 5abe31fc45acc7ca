"""A whole run of goes as one trial, so that the mean count closes in on an expected frequency."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from boardkit.drawing.colors import INK, PAPER
from boardkit.drawing.scene import Scene, plain_table
from boardkit.drawing.shapes import Box, Circle, Text
from boardkit.engine.devices import Spinner
from boardkit.engine.dice import Dice
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.engine.step import Step
from boardkit.lessons.activities.problem import Trial
from boardkit.odds.chance import Chance
from boardkit.odds.future import Future

LONGEST_RUN = 240  # A browser must manage a thousand of them.
ACROSS, PITCH = 20, 22  # of the dots


class _Dots(Scene):
    def showing(self, state: State, history: Sequence[Step] = ()) -> Scene:
        return self  # The dots stand for the roll, which would not fit on a tray.


@dataclass(frozen=True, kw_only=True, repr=False)
class _Goes(Rules):
    """They are made in one roll, since a state for each would be ten times slower."""

    goes: int

    @property
    def dice_per_roll(self) -> int:  # type: ignore[override]
        return self.goes

    @property
    def seats(self) -> tuple[str, ...]:
        return ("you",)

    def start(self) -> "_GoesState":
        return _GoesState(rules=self, turn="you")

    def scene(self, state: "_GoesState") -> Scene:
        """A dot for each go, filled if it succeeded."""
        width, height = (ACROSS + 2) * PITCH, ((self.goes - 1) // ACROSS + 4) * PITCH
        notes = [_dot(go, INK if go < state.count else PAPER) for go in range(self.goes)]
        return _Dots(
            width=width,
            height=height,
            backdrop=[Box(0, 0, width, height, fill=PAPER)],
            notes=[Text(width / 2, PITCH, state.status(), 20, INK), *notes],
            sides=plain_table(state, []).sides,
            description=state.status(),
        )


def _dot(go: int, fill: str) -> Circle:
    row, column = divmod(go, ACROSS)
    return Circle((column + 1.5) * PITCH, (row + 2.5) * PITCH, 8, fill=fill, stroke=INK)


@dataclass(frozen=True, kw_only=True, repr=False)
class _GoesState(State):
    rules: _Goes
    count: int = 0

    def after_roll(self, dice: Dice) -> "_GoesState":
        return replace(self, count=dice.count("yes"), stopped=True)

    def describe_roll(self, dice: Dice, after: "_GoesState") -> str:
        return after.status()

    def status(self) -> str:
        goes = self.rules.goes
        return (
            f"It happened in {self.count} of {goes}."
            if self.stopped
            else f"Each dot is one of the {goes} trials."
        )


def run_of(goes: int, chance: Chance, title: str) -> Trial:
    """How many of so many goes succeed, when each has this chance."""
    each = Spinner({"yes": chance.count, "no": chance.total - chance.count})
    start = _Goes(die=each, goes=goes).start()
    return Trial(title, Future(start, rolls=1), lambda state: state.count)
