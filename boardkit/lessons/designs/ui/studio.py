"""The studio: a strip of stages, the one that the pupil is at, and the ways to share the game."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.games.race.rules import Race
from boardkit.lessons.designs import progress
from boardkit.lessons.designs.design import MOST_BYTES, Design, design_in_file, read_game
from boardkit.lessons.designs.figures import slices
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.stall import Stall
from boardkit.lessons.designs.ui.choosing import choices
from boardkit.lessons.designs.ui.making import ChangeStage, MakeStage
from boardkit.lessons.designs.ui.pooled import PooledResults
from boardkit.lessons.designs.ui.sharing import Sharing
from boardkit.lessons.designs.ui.testing import ExactStage, PlayStage, PredictStage, RunStage
from boardkit.lessons.designs.work import CHANGE, EXACT, MAKE, PLAY, PREDICT, RUN, game_of
from boardkit.lessons.records import StudioRecord, Version
from boardkit.session.session import entered
from boardkit.widgets.browser import style_tags
from boardkit.widgets.confirm import Confirmation
from boardkit.widgets.ui import UI, mark, show

STAGE_TYPES: dict[str, Any] = {
    MAKE: MakeStage,
    PLAY: PlayStage,
    PREDICT: PredictStage,
    RUN: RunStage,
    EXACT: ExactStage,
    CHANGE: ChangeStage,
}
WAYS_ON = {
    PLAY: "Next: play it",
    PREDICT: "Next: predict",
    RUN: "Next: run many games",
    EXACT: "Next: the exact answer",
    CHANGE: "Next: change it",
}
ANOTHER_GAME = (
    "You have changed the game, so your plays, your prediction and your trials no longer fit it. "
    "Start them again with the new game?"
)
JOB = "trials"


class StudioView:
    """Each stage has a `widget`, and calls `changed` after it has written to the `record`."""

    def __init__(
        self,
        ui: UI,
        record: StudioRecord,
        changed: Callable[[], None],
        work_first: bool,
        holds_one_game: bool,
    ) -> None:
        self.ui, self.work_first, self.record = ui, work_first, record
        self._changed, self.confirmation = changed, Confirmation(ui)
        self.amiss = ""  # with the game in the editor
        self._last_run: dict[object, Counter[Result]] = {}
        self._strip, self._stage = ui.box("bk-stages"), ui.box("bk-column bk-studio-stage")
        self._versions, self._sharing = ui.box("bk-row"), Sharing(self)
        self._onward = ui.button("", self._go_on, "bk-primary bk-once")
        self._restart = ui.button("Start again with a different game", self._start_over, "bk-quiet")
        opener = ui.button("Open a file", lambda: None, "bk-quiet bk-upload")
        ui.browser.upload_bytes = MOST_BYTES + 1
        ui.browser.on_upload(lambda name, data: ui.act(partial(self._open, name, data)))
        replacing = [opener, self._restart] * holds_one_game
        ways = ui.box("bk-row bk-other-ways", self._sharing.opener, *replacing)
        self._pooled = PooledResults(ui, record)
        self.parts = [
            ui.html("bk-hidden", style_tags("studio", package="boardkit.lessons")),
            *(self._strip, self._versions, self._stage, self._sharing.widget),
            ui.box("bk-row bk-studio-foot", self._onward, ways),
            *(self.confirmation.widget, ui.alert, self._pooled.widget),
        ]
        self._lay_out()

    @property
    def version(self) -> Version:
        return self.record.versions[self.record.opened]

    @property
    def game(self) -> Race | Stall:
        """The one that is being played, run or shared."""
        return read_game(self.record.draft) if self.record.stage == MAKE else game_of(self.version)

    # What is on show

    def _lay_out(self) -> None:
        ui, record = self.ui, self.record
        self.amiss = ""
        self.confirmation.dismiss()
        ui.clock.cancel(JOB)

        def stage() -> Iterable[Any]:
            if not record.draft:
                return [choices(self)]
            heading = ui.html("bk-unseen", f"<h2>{escape(record.stage)}</h2>")
            return [heading, STAGE_TYPES[record.stage](self).widget]

        with entered(ui.session):
            ui.refill(self._stage, stage)
        self._update()

    def _update(self) -> None:
        ui, record = self.ui, self.record
        stages = progress.stages_of(record) if record.draft else []
        closed = [it for it in stages if progress.still_to_do(record, it)]
        ui.follow(self._strip, stages, partial(self._stage_buttons, stages))
        for name, button in zip(stages, self._strip.children, strict=True):
            mark(button, "bk-on", name == record.stage)
            mark(button, "bk-to-come", name in closed)
        following = self._following() if stages else ""
        self._onward.description = WAYS_ON.get(following, "")
        mark(self._onward, "bk-primary", following not in closed and not self.amiss)
        show(self._onward, following)
        for part in (self._strip, self._restart):
            show(part, stages)
        has_choice = len(record.versions) > 1 and record.stage != CHANGE
        ui.follow(self._versions, (len(record.versions), record.opened), self.version_buttons)
        show(self._versions, has_choice)
        self._sharing.update()
        self._pooled.update()

    def _stage_buttons(self, stages: list[str]) -> list[Any]:
        return [self.ui.button(it, partial(self.go_to, it), "bk-toggle") for it in stages]

    def version_buttons(self) -> list[Any]:
        def button(place: int) -> Any:
            look = "bk-quiet bk-toggle" + " bk-on" * (place == self.record.opened)
            return self.ui.button(f"Version {place + 1}", partial(self._open_version, place), look)

        buttons = [*map(button, range(len(self.record.versions)))]
        if self.record.opened:
            buttons.append(self.ui.button("Remove this version", self._ask_to_remove, "bk-quiet"))
        return buttons

    def changed(self) -> None:
        self.ui.autosave.touch()  # A game or a run ends some time after the press that began it.
        self._update()
        self._changed()

    def run_trials(self, count: int, seed: int, shown: Callable[[Counter[Result]], None]) -> None:
        """`shown` hears the games as they come, until the pupil leaves the stage."""
        run = self.game, count, seed

        def job() -> Iterator[None]:
            trials = Counter[Result]()
            for results in slices(*run):
                trials += results
                if trials.total() == count:
                    self._last_run = {run: trials}
                shown(trials)
                yield None

        if run in self._last_run:
            shown(self._last_run[run])
        else:
            self.ui.clock.work(JOB, job())

    # Moving about

    def _following(self) -> str:
        stages = progress.stages_of(self.record)
        return next(iter(stages[stages.index(self.record.stage) + 1 :]), "")

    def _go_on(self) -> None:
        if following := self._following():
            self.go_to(following)

    def go_to(self, stage: str) -> None:
        record = self.record
        if stage == MAKE and progress.is_changing(record):
            stage = CHANGE
        if stage == record.stage:
            return
        if record.stage == MAKE:
            if self.amiss:
                raise BoardkitError(f"Your game is not ready yet. {self.amiss}")
            if progress.has_work_on_another_game(record):
                self.confirmation.ask(ANOTHER_GAME, "Use the new game", self._play_anew, "Not yet")
                return
            progress.make_first_version(record)
        if to_do := progress.still_to_do(record, stage):
            raise BoardkitError(to_do)
        self.show_stage(stage)

    def _play_anew(self) -> None:
        progress.make_first_version(self.record)
        self.show_stage(PLAY)

    def show_stage(self, stage: str) -> None:
        self.record.stage = stage
        self._lay_out()
        self._changed()
        self.ui.browser.scroll_to(".bk-stages")

    def _open_version(self, place: int) -> None:
        progress.open_version(self.record, place)
        if self.record.stage == CHANGE:  # The editor stays as it is.
            self.changed()
        else:
            self.show_stage(self.record.stage)

    def _ask_to_remove(self) -> None:
        question = f"Remove version {self.record.opened + 1}, with its plays and its trials?"
        self.confirmation.ask(question, "Remove it", partial(self._remove, self.record.opened))

    def _remove(self, place: int) -> None:
        progress.remove_version(self.record, place)
        self.show_stage(CHANGE)

    # Another game

    def begin(self, design: Design | None) -> None:
        progress.start_over(self.record, design)
        self.show_stage(MAKE)

    def _replace(self, design: Design | None, yes: str) -> None:
        if self.record.draft:
            question = "The game that you have here will be lost, with all of its results."
            self.confirmation.ask(question, yes, partial(self.begin, design), "Keep my game")
        else:
            self.begin(design)

    def _start_over(self) -> None:
        self._replace(None, "Delete it and start again")

    def _open(self, name: str, data: bytes) -> None:
        design = design_in_file(data, name)
        self._replace(design, f"Open “{design.title}”")
