"""What is shown of a situation: beside a question, and as the trials of an experiment."""

from __future__ import annotations

from dataclasses import dataclass, field
from html import escape
from itertools import groupby
from typing import Self

from boardkit.drawing.cells_scene import cells_scene
from boardkit.drawing.devices_scene import DevicesScene
from boardkit.engine.dice import Dice
from boardkit.engine.state import State
from boardkit.engine.words import a_face, titled
from boardkit.games.draws import Draws, DrawsState
from boardkit.lessons.activities.problem import Illustration
from boardkit.lessons.practice.diagrams import table
from boardkit.lessons.printing.paper import device_picture
from boardkit.lessons.sets.counting import draws_of
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.stages import Fork, forks_of, stages_of, table_in
from boardkit.lessons.sets.story import Story

MOST_CELLS = 6  # in a row of a scene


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

    return [_picture([*forks], story) for _, forks in groupby(forks_of(rules), kind)]


def _picture(forks: list[Fork], story: Story) -> Illustration:
    place, after, device = forks[0]
    if story.name_at(place):
        whose = [f" for {it.name(story)}" for it in forks]
        lines = [[chance for _, chance in it.rows(story)] for it in forks]
        is_one_thing = story.names == story.names[:1] * len(forks)
        if is_one_thing and all(it == lines[0] for it in lines):
            whose, lines = [" each time" * bool(forks[1:])], lines[:1]
        rows = ([f"Probability{name}", *line] for name, line in zip(whose, lines, strict=True))
        return table(["Result", *device.labels], *rows)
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
        if not self.story.pictured:  # Its labels, and none of its counts.
            lines = (counts.rows, counts.columns)
            picked = [(n, lines[n].index(it) + 1) for n, it in enumerate(results)]
            return [["In", *map(str, counts.rows)], ["And in", *map(str, counts.columns)]], picked
        lit = [
            (counts.rows.index(row) + 1, counts.columns.index(column) + 1)
            for row, column in counts.cells
            if results and (row, column)[: len(results)] == results
        ]
        return [[*map(str, row)] for row in counts.with_totals()], lit

    def _stages(self, results: Dice) -> tuple[list[list[str]], list[tuple[int, int]]]:
        rows, lit = list[list[str]](), []
        for fork in forks_of(self):
            place, after, device = fork
            has_come = place < len(results) and (after is None or results[place - 1] == after)
            if has_come:
                device = self.device_after(results[:place])
            cells = {
                label: f"{label}: {chance}"
                for label, chance in fork._replace(device=device).rows(self.story)
            }
            result = str(results[place]) if has_come else "?"
            cells = cells if len(cells) <= MOST_CELLS else {result: result}
            lit += [(len(rows), [*cells].index(result) + 1)] if has_come else []
            heading = "Result" if self.story.needs_no_name else titled(fork.name(self.story))
            rows.append([heading, *cells.values()])
        return rows, lit


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ToldState(DrawsState):
    rules: ToldDraws

    def describe_roll(self, dice: Dice, after: Self) -> str:
        story, results = self.rules.story, after.results
        if story.noun:
            return f"The {story.noun} is in {' and '.join(f'“{it}”' for it in results)}."
        if story.needs_no_name:
            return f"The result is “{dice[0]}”."
        if name := story.name_at(len(self.results)):
            return f"The result for {name} is “{dice[0]}”."
        return super().describe_roll(dice, after)
