"""Trials for a slide. They are seeded, so that a page is the same each time that it is made."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from boardkit.drawing.axis import named_axis, number_axis
from boardkit.drawing.chart import Chart
from boardkit.drawing.scene import scene_of
from boardkit.drawing.shapes import Point
from boardkit.drawing.svg import Label
from boardkit.drawing.tags import Labels, labeled
from boardkit.engine.game import Game
from boardkit.lessons.printing.slide import captioned
from boardkit.sampling.trials import Trials, result_name
from boardkit.widgets.board.commentary import told
from boardkit.widgets.pictures import DIAMOND

SEED, FEW, MANY = 1, 10, 1_000
STEPS_TOLD = 3
WIDE = Point(560, 250)


def one_trial(game: Game, labels: Labels, choice: str, result: str) -> str:
    """How it ended, over its steps in words if they are few."""
    history = game.history
    scene = scene_of(game.state).showing(game.state, history)
    if labels and history and not any(step.move for step in history):
        scene = replace(labeled(scene_of(history[0].before), labels), dice=scene.dice)
    story = " ".join(map(told, history)) if len(history) <= STEPS_TOLD else ""
    caption = f"{choice}{': ' * bool(choice)}{story} The result of this trial: {result}."
    return captioned([f"<figure>{scene.svg()}</figure>"], caption)


def comparison_chart(runs: Mapping[str, Trials], exact: Mapping[str, Mapping[Any, Any]]) -> str:
    """A bar for each choice's share or mean, under its exact value if that is given."""
    first = next(iter(runs.values()))
    values = {name: it.reading().value for name, it in runs.items()}
    readings = {name: runs[name].exact_reading(it) for name, it in exact.items()}
    aims = {name: it for name, it in readings.items() if it is not None}
    heights = [0, 1.1 * max(*values.values(), *aims.values(), 0.1)]
    if first.is_numeric:
        axis, form = number_axis([*heights, *values.values()], "Mean"), ".1f"
    else:
        title = f"Share of {result_name(first.followed)}"
        axis, form = number_axis([0, min(heights[1], 1)], title, form="%"), ".0%"
    chart = Chart(named_axis(list(runs), ""), axis, {"Exact": DIAMOND} if exact else {}, WIDE)
    for x, (name, value) in enumerate(values.items()):
        chart.bar(x, value)
        if name in aims:
            chart.mark(DIAMOND, x, aims[name], 7.5)
        chart.shapes.append(Label(chart.at(x, 0).x, chart.bottom - 11, f"≈ {value:{form}}"))
    return chart.html(" ".join(f"{name}: about {it:{form}}." for name, it in values.items()))
