"""boardkit teaches probability through dice board games.

Every name here has an example, as in `help(bk.Game)`. `boardkit.lessons` has the parts of a lesson.

>>> import boardkit as bk
>>> bk.Game(bk.Wahoo(), bots="greedy", seed=1).finish().is_over
True
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from boardkit.engine.devices import Bag, Coin, Spinner
from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError, IllegalMove
from boardkit.engine.game import Game
from boardkit.engine.rules import Rules
from boardkit.engine.state import Move, State
from boardkit.games.draws import Draws
from boardkit.games.forward_advance.rules import ForwardAdvance
from boardkit.games.race.rules import Race
from boardkit.games.registry import load
from boardkit.games.wahoo.rules import Wahoo

if _TYPE_CHECKING:
    from boardkit.coaching.coach import coach
    from boardkit.coaching.review import review
    from boardkit.conformance import check_game
    from boardkit.drawing.export import export
    from boardkit.odds.future import Future
    from boardkit.odds.threats import threats
    from boardkit.sampling.simulation import simulate
    from boardkit.sampling.tournament import tournament
    from boardkit.solving.markov import markov
    from boardkit.solving.solve import load_solution, solve
    from boardkit.widgets.analysis.editor import Editor
    from boardkit.widgets.analysis.experiment import Experiment
    from boardkit.widgets.analysis.review import Review
    from boardkit.widgets.app.app import App
    from boardkit.widgets.board.board import Board

__all__ = [
    "App",
    "Bag",
    "Board",
    "BoardkitError",
    "Coin",
    "Die",
    "Draws",
    "Editor",
    "Experiment",
    "ForwardAdvance",
    "Future",
    "Game",
    "IllegalMove",
    "Move",
    "Race",
    "Review",
    "Rules",
    "Spinner",
    "State",
    "Wahoo",
    "check_game",
    "coach",
    "export",
    "load",
    "load_solution",
    "markov",
    "review",
    "simulate",
    "solve",
    "threats",
    "tournament",
]

# Loaded on first use, so that the rules run without any widget library.
_LAZY = {
    "check_game": "boardkit.conformance",
    "export": "boardkit.drawing.export",
    "coach": "boardkit.coaching.coach",
    "review": "boardkit.coaching.review",
    "tournament": "boardkit.sampling.tournament",
    "Review": "boardkit.widgets.analysis.review",
    "simulate": "boardkit.sampling.simulation",
    "Future": "boardkit.odds.future",
    "threats": "boardkit.odds.threats",
    "App": "boardkit.widgets.app.app",
    "Board": "boardkit.widgets.board.board",
    "markov": "boardkit.solving.markov",
    "solve": "boardkit.solving.solve",
    "load_solution": "boardkit.solving.solve",
    "Editor": "boardkit.widgets.analysis.editor",
    "Experiment": "boardkit.widgets.analysis.experiment",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'boardkit' has no attribute {name!r}")
    return getattr(_import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return __all__
