"""Every notebook runs from top to bottom."""

import re
from fractions import Fraction

import nbformat
import pytest
from nbclient import NotebookClient

from tests.examples import EXAMPLES, MOST_BYTES, NOTEBOOKS, WIDGET

FIGURES = {
    "classic-problems.ipynb": [
        *("671/1296", f"{1 - (35 / 36) ** 24:.1%} (exact)"),  # de Méré
        *("31031/46656", "12 dice: 61.9%", "18 dice: 59.7%"),  # Newton's answers to Pepys
        *("10/109", "4 of 6 = 2/3"),  # the test, and Monty Hall
        *(f"{a} beats {b} in 24 of 36" for a, b in ["AB", "BC", "CD", "DA"]),
        *(str(Fraction(hands, 2_598_960)) for hands in (624, 3_744, 54_912, 123_552, 1_098_240)),
        "95.4% (exact)",
    ],
    "make-your-own-game.ipynb": ["'text/plain': '39.2251223'", "95% interval", "Ladders passed"],
    "pig.ipynb": ["Pig passed", "<li>roll: ", "These are exact"],
    "shut-the-box.ipynb": ["Shut the Box passed", "{'you': 0.07143", "<li>shut 8: "],
    "tournament.ipynb": ["95% interval", "because it raised IndexError"],
}


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.name)
def test_it_runs_and_shows_a_widget(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any(WIDGET in output.get("data", {}) for output in outputs)
    assert all(figure in str(outputs) for figure in FIGURES.get(path.name, ()))
    for widget in notebook.metadata.widgets[
        "application/vnd.jupyter.widget-state+json"
    ].state.values():
        assert 'role="alert"' not in str(widget.state.get("value"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_an_example_is_stored_with_its_pictures_and_is_small(path):
    """`python -m tests.examples` stores them."""
    text, notebook = path.read_text(encoding="utf-8"), nbformat.read(path, as_version=4)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert '"image/png"' in text or '"image/svg+xml"' in text
    assert path.stat().st_size < MOST_BYTES
    assert not re.search(r"jupyter\.widget|/(home|Users|tmp|work)/|site-packages|ipykernel_", text)


def test_the_app_and_the_lessons_are_stored_without_outputs():
    for path in {*NOTEBOOKS.rglob("*.ipynb")} - {*EXAMPLES}:
        assert not any(cell.get("outputs") for cell in nbformat.read(path, as_version=4).cells)


def test_a_bot_written_in_a_cell_runs_on_several_workers(tmp_path):
    cells = [
        "import boardkit as bk\nrules = bk.Wahoo(players=2, marbles=2)",
        "def last(state, rng): return state.moves()[-1]",
        "runs = [bk.simulate(rules, bots=last, games=30, seed=1, workers=n) for n in (1, 2)]",
        "print(list(runs[0].rolls) == list(runs[1].rolls), runs[1].games)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert notebook.cells[-1].outputs[0].text == "True 30\n"
