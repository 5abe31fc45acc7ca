"""The pages' charts, read back from their SVG as a viewer would read them."""

import math
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from xml.etree import ElementTree

import pytest

import boardkit as bk
from boardkit.drawing.chart import BAND, BARS, EXACT, GRID, LINE
from boardkit.sampling.trials import Trials
from boardkit.teacher.projector.charts import dots_html, pooled_html, votes_html
from boardkit.widgets.pictures import faces_chart_html, trial_charts_html
from tests.games.tiny import Pig
from tests.widgets.looking import everything

MARKUP = "<b>$x$ & </svg><script>" + "long " * 20


class Seen:
    def __init__(self, html):
        self.svg = ElementTree.fromstring(html)
        assert (self.svg.get("class"), self.svg.get("role")) == ("bk-chart", "img")
        self.description = self.svg.get("aria-label")
        self.texts = [it.text for it in self.all("text") if it.text]

    def all(self, tag, **paint):
        found = self.svg.findall(f"{{*}}{tag}")
        return [it for it in found if paint.items() <= it.attrib.items()]

    def lines(self, tag="polyline", **paint):
        lists = (it.get("points").split() for it in self.all(tag, **paint))
        return [[tuple(map(float, point.split(","))) for point in it] for it in lists]

    def x_of(self, text):
        [x] = [it.get("x") for it in self.all("text") if it.text == text][:1]
        return float(x)

    def level(self, y):
        """The number at this height, going by the grid and its labels."""
        names = [it.text for it in self.all("text", **{"text-anchor": "end"})]
        low, *_, high = (float(it.replace("\u2212", "-").replace("%", "e-2")) for it in names)
        bottom, *_, top = (line[0][1] for line in self.lines(stroke=GRID))
        return pytest.approx(low + (high - low) * (bottom - float(y)) / (bottom - top), abs=2e-3)

    def bars(self):
        return [self.level(it.get("y")) for it in self.all("rect", fill=BARS)]


def trials_of(results):
    trials = Trials()
    for result in results:
        trials.add(result)
    return trials


def charts_of(results, exact=None):
    return [Seen(html) for html in trial_charts_html(trials_of(results), exact)]


def test_bars_stand_on_a_number_line_at_the_heights_of_their_shares():
    histogram, _ = charts_of([-2] * 5 + [0] * 3 + [1] * 2)
    assert histogram.bars() == [0.5, 0.3, 0.2]
    middles = [float(it.get("x")) + float(it.get("width")) / 2 for it in histogram.all("rect")]
    assert middles == pytest.approx([histogram.x_of(it) for it in ("\u22122", "0", "1")], abs=0.1)
    assert histogram.description == "Histogram. -2: 5, 0: 3 and 1: 2."


def test_the_exact_answer_is_marked_only_when_it_is_given():
    results = [True, False, False, False] * 5
    assert not any("Exact" in it.texts or it.lines(stroke=EXACT) for it in charts_of(results))
    histogram, running = charts_of(results, {True: Fraction(1, 3), False: Fraction(2, 3)})
    assert histogram.bars() == [0.25, 0.75]
    _key, *marks = (it.get("transform").split()[1].rstrip(")") for it in histogram.all("use"))
    assert [histogram.level(y) for y in marks] == [1 / 3, 2 / 3]
    assert running.level(running.lines(stroke=EXACT)[0][0][1]) == 1 / 3


def test_the_estimate_runs_along_a_log_axis_inside_its_band():
    trials = trials_of([True, False, False, False] * 500)
    running, last = Seen(trial_charts_html(trials, None)[1]), trials.reading()
    gaps = [running.x_of(b) - running.x_of(a) for a, b in pairwise(["1", "10", "100", "1,000"])]
    assert gaps == pytest.approx([gaps[0]] * 3, abs=0.1)
    line, [band] = running.lines(stroke=LINE)[-1], running.lines("polygon", fill=BAND[:7])
    assert [running.level(y) for _, y in (line[0], line[-1])] == [1, 0.25]
    assert [running.level(y) for x, y in band if x == line[-1][0]] == [last.low, last.high]


@pytest.mark.parametrize("results", [[3], [0] * 50, [1, 2, 3]], ids=["one", "alike", "few"])
def test_a_mean_with_no_interval_has_no_band(results):
    _, running = charts_of(results)
    assert not running.all("polygon")
    assert running.level(running.all("circle")[0].get("cy")) == sum(results) / len(results)


@pytest.mark.parametrize(
    "results",
    [
        [7],
        range(-100, 100),
        [f"kind {n}" for n in range(200)],
        [MARKUP, None, (1, 2), ""],
        [Fraction(1, 3), 0.5, 0.1 + 0.2, 0.3],
        [1e-9, 2e-9],
        [-2e6, 1, 5e15],
        [1, math.inf, math.nan],
    ],
    ids=["one", "numbers", "names", "mixed", "fractions", "tiny", "huge", "not finite"],
)
def test_every_kind_of_result_gets_a_bar_and_stays_in_the_picture(results):
    histogram, running = charts_of(results)
    assert histogram.bars() == [1 / len(results)] * len(results)
    for chart in (histogram, running):
        _, _, width, height = map(float, chart.svg.get("viewBox").split())
        points = [(float(it.get("x")), float(it.get("y"))) for it in chart.all("text")]
        points += [point for line in chart.lines() for point in line]
        assert all(0 <= x <= width and 0 <= y <= height for x, y in points)
        assert len(chart.texts) < 20


def test_what_a_user_wrote_stays_text():
    charts = [
        *charts_of([MARKUP, "b"]),
        Seen(faces_chart_html(Counter([1]), 6, MARKUP)),
        Seen(votes_html("Votes", {MARKUP: 0, "b": 1}, ())),
        Seen(dots_html(MARKUP, [1], MARKUP, None, is_share=False)),
    ]
    for chart in charts:
        assert MARKUP in chart.description
        assert any("<b>$x$ &" in text and len(text) < 45 for text in chart.texts)


@pytest.mark.parametrize("faces", [2, 6, 20])
def test_faces_stand_against_the_fair_level(faces):
    chart = Seen(faces_chart_html(Counter({1: 30, 2: 10}), faces, "Mine"))
    assert chart.bars() == [0.75, 0.25, *[0] * (faces - 2)]
    assert chart.level(chart.lines(stroke=EXACT)[0][0][1]) == 1 / faces
    assert "Mine: 40 rolls" in chart.texts


def test_equal_guesses_stack_where_they_are():
    chart = Seen(dots_html("Guesses", [0.2, 0.8, 0.2], "", 0.4, is_share=True, spans=(0, 1)))
    dots = [(float(it.get("cx")), it.get("cy")) for it in chart.all("circle")]
    assert [x for x, _ in dots] == [chart.x_of("20%"), chart.x_of("20%"), chart.x_of("80%")]
    assert len(set(dots)) == 3
    assert chart.lines(stroke=EXACT)[0][0][0] == chart.x_of("40%")
    assert chart.description == "Guesses: 20.0%, 20.0% and 80.0%."


def test_votes_are_bars_and_the_answer_is_ticked_once_revealed():
    hidden, revealed = (Seen(votes_html("Predictions", {"a": 1, "b": 3}, it)) for it in ([], ["a"]))
    one, three = (float(it.get("width")) for it in hidden.all("rect", fill=BARS))
    assert three == pytest.approx(3 * one, abs=0.1)
    assert (hidden.texts, revealed.texts) == (["a", "1", "b", "3"], ["a", "1 ✓", "b", "3"])


def test_the_pooled_estimate_moves_with_each_pupil():
    trials = Trials()
    for sixes in (10, 30):
        trials.add_all({True: sixes, False: 100 - sixes})
    chart = Seen(pooled_html(trials, "Share of sixes", None))
    line = chart.lines(stroke=LINE)[-1]
    assert [x for x, _ in line] == [chart.x_of("1"), chart.x_of("2")]
    assert [chart.level(y) for _, y in line] == [0.1, 0.2]


@pytest.mark.parametrize("rules", [Pig(goal=10), bk.Wahoo(players=1, marbles=1)], ids=repr)
def test_the_reviews_graph_follows_each_seat(rules):
    game = bk.Game(rules, bots="random", seed=1)
    game.finish()
    values = (str(getattr(it, "value", "")) for it in everything(bk.Review(game)))
    [chart] = [Seen(it) for it in values if "Graph of the game" in it]
    lines = chart.lines(**{"stroke-width": "1.5"})
    for line, chances in zip(lines, bk.review(game).chances.values(), strict=True):
        levels = [chart.level(y).expected for _, y in line]
        assert levels == pytest.approx([abs(it) for it in chances], abs=0.01)


def test_pages_with_charts_load_no_heavy_library():
    script = """
import sys, boardkit as bk
from tests.widgets.looking import press, words
for rules in bk.Wahoo(), bk.ForwardAdvance():
    game = bk.Game(rules, bots="greedy", seed=1)
    game.finish(max_turns=8)
    assert "Chance to win" in words(bk.Review(game))
    bk.Board(bk.Game(rules, start=game.state), odds=True)
    experiment = bk.Experiment(bk.Future(game.state, steps=1), lambda state: sum(state.dice))
    press(experiment, "10", "Exact answer")
    assert "Share of trials" in words(experiment)
print({"matplotlib", "scipy", "numba"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "names",
    [
        ["strawberry", "vanilla", "chocolate", "pistachio", "raspberry"],
        ["Red wins the race", "Yellow wins the race", "nobody has won yet"],
        ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
    ],
)
def test_long_names_take_more_lines_and_are_not_cut(names):
    histogram, _ = charts_of(names)
    assert all(name in " ".join(histogram.texts) for name in names)
