"""What is shown of a situation: beside a question, and as the trials of an experiment."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import groupby
from typing import NamedTuple, Self

from boardkit.drawing.cells_scene import cells_scene
from boardkit.drawing.devices_scene import DevicesScene
from boardkit.engine.dice import Dice, Die, Face
from boardkit.engine.state import State
from boardkit.engine.words import a_face, titled
from boardkit.games.draws import Draws, DrawsState
from boardkit.lessons.activities.problem import Illustration
from boardkit.lessons.practice.diagrams import table
from boardkit.lessons.printing.paper import device_picture
from boardkit.lessons.sets.counting import draws_of
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.stages import rows_of, stages_of, table_in
from boardkit.lessons.sets.story import FRACTION, Story

MOST_CELLS = 6  # in a row of a scene


class Fork(NamedTuple):
    """The device at a place. If the last result picks it, that result is `after`."""

    place: int
    after: Face | None
    device: Die

    def heading(self, story: Story) -> str:
        name = titled(story.name_at(self.place) or self.device.words.device)
        return name if self.after is None else f"{name}, after {a_face(self.after)}"


def _forks(draws: Draws) -> Iterator[Fork]:
    for place, stage in enumerate(stages_of(draws)):
        picks = [(None, stage)] if isinstance(stage, Die) else stage.items()
        yield from (Fork(place, after, device) for after, device in picks)


def pictures_of(it: Situation) -> list[Illustration]:
    """A board is always shown, since no words tell its position."""
    rules, story = it.start.rules, it.story
    if not isinstance(rules, Draws):
        return [it.start]
    if not story.pictured:
        return []
    if story.noun:
        return [table(*table_in(rules).with_totals())]

    def kind(fork: Fork) -> object:
        if story.name_at(fork.place):
            return fork.device.labels
        source = fork.device.runs_out and rules.sources[fork.place]
        return (fork.device, source) if fork.after is None else fork

    return [_picture([*forks], story) for _, forks in groupby(_forks(rules), kind)]


def _picture(forks: list[Fork], story: Story) -> Illustration:
    place, after, device = forks[0]
    if story.name_at(place):
        rows = (
            [it.heading(story), *dict(rows_of(it.device, story.notation)).values()] for it in forks
        )
        return table(["Probability", *device.labels], *rows)
    if after is None:
        return device
    caption = f"<p><b>After {escape(a_face(after))}</b></p>"
    return f'<div style="text-align:center">{caption}{device_picture(device, printed=False)}</div>'


def position_of(it: Situation) -> State | None:
    """The picture, for an activity that takes just one."""
    rules = it.start.rules
    if not isinstance(rules, Draws):
        return it.start
    if not it.story.pictured:
        return None
    return _told(rules, it.story) if rules.branches else trial_start(it)


def trial_start(it: Situation) -> DrawsState:
    draws = draws_of(it)
    return draws.start() if it.story.is_of_devices else _told(draws, it.story)


def _told(draws: Draws, story: Story) -> DrawsState:
    told = ToldDraws(*stages_of(draws))
    told._settle(story=story)
    return told.start()


@dataclass(frozen=True, init=False, repr=False)
class ToldDraws(Draws):
    """Draws that are drawn and spoken of as their story has it."""

    story: Story = field(default=Story(), init=False)

    def start(self) -> ToldState:
        return ToldState(rules=self, turn="you")

    def _uses(self) -> str:
        return "stages"

    def scene(self, state: DrawsState) -> DevicesScene:
        rows, lit = self._table(state.results) if self.story.noun else self._stages(state.results)
        words = " ".join(f"{row[0]}: {', '.join(row[1:])}.".lstrip(": ") for row in rows)
        return cells_scene(rows, lit, words)

    def _table(self, results: Dice) -> tuple[list[list[str]], list[tuple[int, int]]]:
        """The row lights up, and then one cell of it."""
        counts = table_in(self)
        lit = [
            (counts.rows.index(row) + 1, counts.columns.index(column) + 1)
            for row, column in counts.cells
            if results and (row, column)[: len(results)] == results
        ]
        return [[*map(str, row)] for row in counts.with_totals()], lit

    def _stages(self, results: Dice) -> tuple[list[list[str]], list[tuple[int, int]]]:
        rows, lit = list[list[str]](), []
        for fork in _forks(self):
            place, after, device = fork
            has_come = place < len(results) and (after is None or results[place - 1] == after)
            if has_come:
                device = self.device_after(results[:place])
            notation = self.story.notation if self.story.name_at(place) else FRACTION
            cells = {label: f"{label}: {chance}" for label, chance in rows_of(device, notation)}
            result = str(results[place]) if has_come else "?"
            cells = cells if len(cells) <= MOST_CELLS else {result: result}
            lit += [(len(rows), [*cells].index(result) + 1)] if has_come else []
            rows.append([fork.heading(self.story), *cells.values()])
        return rows, lit


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ToldState(DrawsState):
    rules: ToldDraws

    def describe_roll(self, dice: Dice, after: Self) -> str:
        story, results = self.rules.story, after.results
        if story.noun:
            return f"The {story.noun} is in {' and '.join(f'“{it}”' for it in results)}."
        if name := story.name_at(len(self.results)):
            return f"The result for {name} is “{dice[0]}”."
        return super().describe_roll(dice, after)
