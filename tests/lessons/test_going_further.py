"""Whatever a lesson's "Go further in code" tells a student to try is tried here."""

import ast
import re
from fractions import Fraction

import pytest
from matplotlib import pyplot

from boardkit.session.host import NoHost
from boardkit.session.session import Session, entered
from tests.lessons.editing import edited, house_rule
from tests.lessons.keys import LESSONS, name

MANY = "many_rolls = bk.Future(Counting(die=rules.die).start(), rolls="
SIXES = "many_rolls.distribution(lambda state: state.count).mean"

# A lesson, what the student changes, what they then look at, and what they should find.
SUGGESTIONS = [
    (1, [(f"{MANY}12", f"{MANY}60")], SIXES, 10),
    (1, [(f"{MANY}12", f"{MANY}600")], SIXES, 100),
    (1, [house_rule(1, "die=bk.Die([2, 2, 2, 2, 2, 1])")], SIXES, Fraction(12, 11)),
    (2, [house_rule(2, "enter_on=[6]")], "waiting.expected_rolls, waits.quantile(0.5)", (6, 4)),
    (3, [], "0.5 < result['red'] < 0.6", True),
    (3, [house_rule(3, "enter_on=[6]")], "short_game.enter_on, red_wins", ((6,), Fraction(6, 11))),
    (4, [("sum(state.dice)", "max(state.dice)")], "result[6]", Fraction(91, 216)),
    (4, [("sum(state.dice)", "min(state.dice)")], "result[6]", Fraction(1, 216)),
    (5, [("rolls=3", "rolls=13")], "result", 1 - Fraction(5, 6) ** 13),
    (5, [("rolls=3", "rolls=100")], "result", 1 - Fraction(5, 6) ** 100),
    (6, [], "result", (Fraction(91, 216), Fraction(46, 108))),
    (7, [house_rule(7, "again_on=[6]")], "result", (3, 11)),
    (7, [house_rule(7, "again_on=[4, 5, 6]")], "mean_holes, distances.median", (7, 3)),
    (8, [("players=2, marbles=1", "players=2, marbles=4")], "risk[1] > 1 / 6", True),
    (8, [("range(1, 8)}", "range(1, 15)}")], "len(result), result[7]", (14, "6.1%")),
    (9, [("chains[3]", "chains[8]")], "chains[8].expected_rolls", Fraction(43, 6)),
    (9, [house_rule(9, "die=bk.Die([3, 1, 1, 1, 1, 1])")], "verdict", "From 1 away"),
    (10, [("games=40", "games=200"), ("moves()[0]", "moves()[-1]")], "result.games", 200),
    (11, [("[6, 9]", "[6, 10]")], "result", Fraction(1, 2)),
    (11, [("[6, 9]", "[6, 7]")], "result", 0),
    (11, [("[6, 9]", "[6, 13]")], "result", 1),
    (
        12,
        [('"win": 1, "lose": 1', '"win": 1, "lose": 4'), ("spins = 2", "spins = 4")],
        "my_trial.chance(wins_any)",
        1 - Fraction(4, 5) ** 4,
    ),
    (
        13,
        [("sum(state.results)", "max(state.results) - min(state.results)")],
        "result[1]",
        Fraction(10, 36),
    ),
    (14, [("{2, 4, 6}, {4", "{1, 2, 3}, {4")], "chance_of(a) + chance_of(b) - chance_of(a | b)", 0),
    (15, [("size = 1", "size = 10")], "two_draws.chance(both_red)", Fraction(9, 25)),
    (15, [("size = 1", "size = 100")], "two_draws.chance(both_red)", Fraction(9, 25)),
    (
        16,
        [('finish="exact"', 'finish="past"')],
        "result < bk.markov(bk.Race(squares=20, jumps=race.jumps, players=1)).expected_rolls",
        True,
    ),
]


def run_all(lesson):
    """The notebook's names. `result` is what its last line shows, or the thing that it plots."""
    *cells, last = ("".join(it["source"]) for it in lesson.cells if it["cell_type"] == "code")
    *statements, shown = ast.parse(last).body
    names = {}
    with entered(Session(NoHost())):
        for source in (*cells, *map(ast.unparse, statements)):
            exec(source, names)
        if isinstance(shown, ast.Expr):
            line = ast.unparse(shown)
            names["result"] = eval(line.removesuffix(".plot()"), names)
            if line.endswith(".plot()"):
                names["result"].plot()
                pyplot.close("all")
        else:
            exec(ast.unparse(shown), names)
    return names


@pytest.mark.parametrize(
    ("number", "changes", "looked_at", "expected"),
    SUGGESTIONS,
    ids=[f"{it[0]}: {it[1][0][1][-30:] if it[1] else 'as it is'}" for it in SUGGESTIONS],
)
def test_a_suggestion_works(number, changes, looked_at, expected):
    assert eval(looked_at, run_all(edited(number, *changes))) == expected


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_no_suggested_code_is_left_untried(lesson):
    [text] = (it for cell in lesson.cells if "## Go further" in (it := "".join(cell["source"])))
    tried = [changes for number, changes, *_ in SUGGESTIONS if LESSONS[number - 1] is lesson]
    known = repr(tried) + "".join(lesson.cells[-1]["source"])
    assert tried
    assert [code for code in re.findall("`(.*?)`", text) if code not in known] == []
