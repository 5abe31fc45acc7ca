"""The app's page for a question of your own: set up a position, see its odds, try it."""

import time
from collections.abc import Collection, Iterable
from functools import partial
from typing import Any

from boardkit.engine.game import Game
from boardkit.engine.links import link_to
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.games.registry import GAMES
from boardkit.notebook_folder.own_pages import MAKE
from boardkit.odds.questions import OddsQuestion, questions_about
from boardkit.session.clock import Action
from boardkit.storage.codec import Json
from boardkit.widgets.analysis.bench import EXPERIMENT, ODDS, SET_UP, Bench, LabRun
from boardkit.widgets.analysis.editor import Editor
from boardkit.widgets.analysis.experiment import Experiment
from boardkit.widgets.board.board import Board
from boardkit.widgets.ui import UI, mark_chosen, show


def has_lab(rules: Rules) -> bool:
    """The lab sets up pieces, so it needs a board, and positions that list them by seat."""
    start = rules.start()
    pieces = (start.position_keywords() or {}).get("pieces")
    if not isinstance(pieces, dict) or rules.scene(start) is None:
        return False
    return all(seat in rules.seats and isinstance(own, Collection) for seat, own in pieces.items())


class OddsLab:
    """Each game has a bench, which waits while the lab is closed or shows another game."""

    def __init__(
        self, ui: UI, kinds: Collection[type[Rules]], record: Iterable[Json], moved: Action
    ) -> None:
        """`moved` hears of each change of the position on show."""
        self._ui, self._moved = ui, moved
        self._benches: dict[type[Rules], Bench] = {}
        self._unopened: list[Json] = []  # of a game that is not on offer, or has changed
        for saved in record:
            try:
                bench = Bench.restored(saved, kinds)
                self._benches[type(bench.game.rules)] = bench
            except Exception:  # A game's own code may raise anything.
                self._unopened.append(saved)
        self._bench: Bench
        self._in_play: Game | None = None
        self._tabs = ui.toggles((SET_UP, ODDS, EXPERIMENT), self._go_to)
        self._question = ui.dropdown("Question", [], None, self._ask)
        self._copy = ui.button("Use my game's position", self._copy_the_game, "bk-quiet")
        self._back = ui.button("Earlier set-up", self._take_back, "bk-quiet")
        self._stage = ui.box("bk-stage")
        self._asking = ui.html()
        tabs = ui.box("bk-tabs", *self._tabs.values())
        steps = (tabs, self._question, self._copy, self._back, self._asking)
        self.widget = ui.box("bk-stage", ui.box("bk-row bk-steps", *steps), self._stage)

    @property
    def game(self) -> Game:
        """The one on show, which starts at the set-up."""
        return self._bench.game

    def record(self) -> list[Json]:
        return self._unopened + [bench.record() for bench in self._benches.values()]

    def open(self, in_play: Game) -> None:
        """Show any work that is waiting, or else the position in this game."""
        bench = self._take_bench(_position_in(in_play), in_play)
        if not bench.has_work:
            bench.replace(_position_in(in_play), is_own=False)
            bench.step = SET_UP
        self._go_to(bench.step)

    def open_link(self, state: State, in_play: Game | None) -> None:
        linked = Game(state.rules, start=state)
        is_new = type(state.rules) not in self._benches
        bench = self._take_bench(linked, in_play)
        if is_new or bench.game.start != state:  # and not a reload
            bench.replace(linked, is_own=True)
            bench.step, bench.preferences["shows_odds"] = ODDS, True
        self._go_to(bench.step)

    def _take_bench(self, if_none: Game, in_play: Game | None) -> Bench:
        self._bench = self._benches.setdefault(type(if_none.rules), Bench(if_none))
        self._in_play = in_play
        return self._bench

    def _copy_the_game(self) -> None:
        if self._in_play:
            self._bench.replace(_position_in(self._in_play), is_own=False)
            self._go_to(self._bench.step)

    def _take_back(self) -> None:
        self._bench.take_back()
        self._go_to(self._bench.step)

    def _edited(self, state: State) -> None:
        self._bench.edit(state)
        self._show_offers()

    def _show_offers(self) -> None:
        start, in_play = self.game.start, self._in_play
        # The time tells this link from the last, which a reload of that page would repeat.
        link = f"{link_to(start, MAKE)}&at={time.time_ns()}"
        self._asking.value = f'<a class="bk-link" href="{link}">Ask the class</a>'
        visit = self._ui.host.visit
        show(self._asking, visit.notebook and not visit.is_in_class and type(start.rules) in GAMES)
        show(self._copy, in_play and _position_in(in_play).start != start)
        show(
            self._back, self._bench.earlier.games and self._bench.step != SET_UP
        )  # the editor has it
        self._moved()

    def _go_to(self, step: str) -> None:
        ui, bench = self._ui, self._bench
        bench.step = step
        mark_chosen(self._tabs, step)
        show(self._question, step == EXPERIMENT)
        if step == EXPERIMENT:
            questions = {it.text: it for it in questions_about(self.game.start)}
            chosen = questions.get(bench.question, next(iter(questions.values()), None))
            ui.set(self._question, options=list(questions.items()), value=chosen)
            self._ask()
        elif step == ODDS:
            ui.refill(self._stage, lambda: [ui.keep(_KeptBoard(bench))])
        else:
            ui.refill(self._stage, lambda: [self._editor()])
        self._show_offers()

    def _editor(self) -> Any:
        editor = _KeptEditor(self._bench, partial(self._go_to, SET_UP))
        editor._on_change = self._edited
        return self._ui.keep(editor)

    def _ask(self) -> None:
        self._ui.refill(self._stage, lambda: [self._experiment()])

    def _experiment(self) -> Any:
        ui, bench, question = self._ui, self._bench, self._question.value
        if question is None:
            return ui.html("bk-steps", "<p>This game is over. Set up one that is not.</p>")
        return ui.keep(_KeptExperiment(question, bench.run_of(question.text)))

    def close(self) -> None:
        self._ui.refill(self._stage, list)


class _KeptEditor(Editor):
    def __init__(self, bench: Bench, rebuild: Action) -> None:
        self._bench, self._earlier, self._rebuild = bench, bench.earlier, rebuild
        super().__init__(bench.game.start)

    def _as_a_game(self) -> Game:
        return self._bench.game  # with any steps that were tried from it

    def _take_back(self) -> None:
        self._bench.take_back()
        start = self._bench.game.start
        if start.rules == self.state.rules:
            self._start_from(start)
        else:  # Other house rules need other controls.
            self._rebuild()


class _KeptBoard(Board):
    def __init__(self, bench: Bench) -> None:
        self._preferences = bench.preferences
        super().__init__(bench.game)


class _KeptExperiment(Experiment):
    _kept: LabRun | None = None  # until the empty experiment has been built

    def __init__(self, question: OddsQuestion, run: LabRun) -> None:
        super().__init__(question.future, question.quantity, title=question.title, seed=run.seed)
        self._played, self._trials = run.played, run.trials
        if run.shows_exact:
            self._toggle_exact()
        self._kept = run
        super()._show_results()

    def _keep(self) -> None:
        if run := self._kept:
            run.seed, run.played, run.trials = self._seed, self._played, self._trials
            run.shows_exact = self._exact is not None

    def _record_next(self) -> str:
        result = super()._record_next()
        self._keep()  # A save may come between any two trials.
        return result

    def _show_results(self) -> None:
        if self._kept:
            self._ui.autosave.touch()
            self._keep()
        super()._show_results()


def _position_in(game: Game) -> Game:
    """A game that starts where this one stands, less any draw or resignation."""
    rules: Any = game.rules
    return Game(rules, start=rules.position(**game.state.position_keywords() or {}))
