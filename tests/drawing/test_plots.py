"""`.plot()`, held to what a user of pandas expects."""

from fractions import Fraction

import pytest
from matplotlib import pyplot
from matplotlib.colors import same_color

import boardkit as bk

RACE = bk.Wahoo(players=1, marbles=1)
TWO = bk.Future(bk.Draws(bk.Die(), bk.Die()).start(), rolls=2)
TOTAL = TWO.distribution(lambda state: sum(state.results))
SUBJECTS = {
    "distribution": lambda: TOTAL,
    "lengths": lambda: bk.markov(RACE).turns,
    "results": lambda: bk.simulate(RACE, games=5, seed=1),
    "review": lambda: bk.review(bk.simulate(RACE, games=1, seed=1).replay(0)),
}


@pytest.fixture(autouse=True)
def no_figures():
    pyplot.close("all")
    yield
    pyplot.close("all")


def middles(bars):
    return [bar.get_center()[0] for bar in bars]


def test_each_plot_in_a_loop_is_a_figure_that_pyplot_will_show():
    drawn = [TOTAL.plot().figure.number for _ in range(3)]
    assert drawn == pyplot.get_fignums() == [1, 2, 3]
    assert TOTAL.plot(ax=(ax := pyplot.subplots()[1])) is ax
    assert pyplot.subplots()[1] is TOTAL.plot()


@pytest.mark.parametrize("name", SUBJECTS)
def test_every_plot_takes_the_usual_options(name):
    options = {"color": "red", "label": "Mine", "title": "Dice", "xlim": (0, 9), "alpha": 1}
    ax = SUBJECTS[name]().plot(figsize=(4, 2), **options)
    assert (ax.get_title(), ax.get_xlim(), *ax.figure.get_size_inches()) == ("Dice", (0, 9), 4, 2)
    assert ax.get_legend().get_texts()[0].get_text().startswith("Mine")
    color = ax.patches[0].get_facecolor() if ax.patches else ax.lines[0].get_color()
    assert same_color(color, "red")


@pytest.mark.parametrize("half", [0.5, Fraction(1, 2)])
def test_numbers_stand_on_a_true_axis(half):
    bars = TWO.distribution(lambda state: sum(state.results) * half).plot().patches
    assert middles(bars) == pytest.approx([total / 2 for total in range(2, 13)])
    assert bars[0].get_width() < 0.5


def test_thousands_of_values_are_a_few_artists():
    from boardkit.drawing.plots import chance_bars

    ax = chance_bars(dict.fromkeys(range(5_001), 1 / 5_001), "", None)
    assert len(ax.lines[0].get_xdata()) == 5_001
    assert len(ax.get_children()) < 20


def test_labeled_plots_overlay_and_neither_hides_the_other():
    ax = TOTAL.plot(label="Total")
    assert TWO.distribution(lambda state: max(state.results)).plot(label="Highest") is ax
    behind, in_front = (bars[0] for bars in ax.containers)
    assert in_front.get_width() < behind.get_width()
    assert in_front.get_facecolor() != behind.get_facecolor()
    assert [it.get_text() for it in ax.get_legend().get_texts()] == ["Total", "Highest"]


def test_names_line_up_in_an_overlay():
    ax = TWO.distribution(lambda state: "ab"[state.results[0] % 2]).plot()
    TWO.distribution(lambda state: "bc"[state.results[0] % 2]).plot(ax=ax)
    assert middles(ax.patches) == pytest.approx([0, 1, 1, 2])


def test_exact_chances_fit_over_a_simulation():
    ax = bk.simulate(RACE, games=400, seed=1).plot("turns")
    bk.markov(RACE).turns.plot(ax=ax)
    tallest = max(bar.get_height() for bar in ax.patches)
    assert max(ax.lines[0].get_ydata()) == pytest.approx(tallest, rel=0.4)
    assert len(ax.get_legend().get_texts()) == 2


def test_labeled_plots_overlay_at_any_size():
    assert TOTAL.plot(label="a", figsize=(5, 2)) is (ax := TOTAL.plot(label="b", figsize=(7, 3)))
    assert list(ax.figure.get_size_inches()) == [7, 3]


@pytest.mark.parametrize("options", [{"kind": "line"}, {"marker": "o"}])
def test_chances_can_be_a_line(options):
    (line,) = TOTAL.plot(**options).lines
    assert list(line.get_ydata()) == [float(it) for it in TOTAL.values()]
    assert line.get_linestyle() == "-"


@pytest.mark.parametrize("name", SUBJECTS)
def test_every_plot_can_be_a_line_and_a_bad_option_leaves_no_figure(name):
    subject = SUBJECTS[name]()
    for options in ({"kind": "pie"}, {"colour": "red"}):
        with pytest.raises(bk.BoardkitError, match=next(iter(options))):
            subject.plot(**options)
    assert not pyplot.get_fignums()
    assert subject.plot(kind="line").has_data()


def test_the_names_of_tuples_stay_apart():
    days = bk.Spinner({"rain": 0.3, "dry": 0.7}).times(3).distribution(lambda days: days)
    ax = days.plot(figsize=(6, 2))
    ax.figure.draw_without_rendering()
    boxes = [it.get_window_extent() for it in ax.get_xticklabels()]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * 8
