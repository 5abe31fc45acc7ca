"""Whatever is pressed, in whatever order, nothing fails unexpectedly."""

import random

import ipywidgets as widgets
import pytest

import boardkit as bk
from boardkit.engine import replaying, saving
from boardkit.games.registry import GAMES
from tests.widgets.looking import everything

PRESSES = 120
TOO_SLOW = {"1,000", "100,000", "Exact answer", "How to play"}


def fiddle(widget, rng):
    """Use one control, most often one that moves the game on."""
    parts = [part for part in everything(widget) if not getattr(part, "disabled", True)]
    lively = [part for part in parts if {"bk-spot", "bk-primary"} & {*part._dom_classes}]
    part = rng.choice(lively if lively and rng.random() < 0.6 else parts)
    if isinstance(part, widgets.Button) and part.description not in TOO_SLOW:
        part.click()
    elif isinstance(part, widgets.Dropdown) and part.options:
        part.index = rng.randrange(len(part.options))
    elif isinstance(part, widgets.IntSlider):
        part.value = rng.randint(0, part.max)
    elif isinstance(part, widgets.Checkbox):
        part.value = not part.value


@pytest.mark.parametrize(
    "rules", [bk.Wahoo(players=3, marbles=2, center=True), bk.ForwardAdvance(size=(6, 6))], ids=repr
)
def test_a_board_with_its_odds(rules, caplog):
    game = bk.Game(rules, bots={rules.seats[-1]: "greedy"}, seed=1)
    board, rng = bk.Board(game, odds=True), random.Random(1)
    for _ in range(PRESSES):
        fiddle(board, rng)
    assert caplog.text == ""
    assert replaying.loads(saving.dumps(game).encode(), GAMES, "it").history == game.history


def test_the_editor(caplog):
    editor, rng = bk.Editor(bk.Wahoo(players=2, center=True).start()), random.Random(1)
    for _ in range(PRESSES):
        fiddle(editor, rng)
    assert caplog.text == ""
