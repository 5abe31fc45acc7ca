"""The two stages that have the editor: making a game, and changing it."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING, Any

from boardkit.engine.errors import BoardkitError
from boardkit.games.race.rules import Race
from boardkit.lessons.designs import progress
from boardkit.lessons.designs.challenges import challenges_html
from boardkit.lessons.designs.charts import figures_html, versions_html
from boardkit.lessons.designs.design import Design, game_record, read_game, troubles_of
from boardkit.lessons.designs.stall import Stall
from boardkit.lessons.designs.ui.play_panel import rules_html
from boardkit.lessons.designs.ui.race_editor import RaceEditor
from boardkit.lessons.designs.ui.stall_editor import StallEditor
from boardkit.lessons.designs.work import EXACT, MAKE, game_of
from boardkit.lessons.limits import LONGEST_GAME_NAME, LONGEST_WRITTEN
from boardkit.widgets.ui import holding, mark, show

if TYPE_CHECKING:
    from boardkit.lessons.designs.ui.studio import StudioView

WORK_IT_OUT = "<p>Keep this version, and then work out its answer.</p>"
EXPLAIN = "Is your game fair? How do you know? What did you change, and what happened?"


class _Editing:
    """The record keeps the last whole game, even one that cannot end."""

    def __init__(self, studio: StudioView) -> None:
        self._studio, self._record, ui = studio, studio.record, studio.ui
        self._game = game = read_game(self._record.draft)
        self._trouble = ui.html("bk-trouble")
        if isinstance(game, Race):
            self._editor = RaceEditor(ui, game, self._edited).widget
        else:
            self._editor = StallEditor(ui, game, self._edited).widget
        self._name = self._text_box("name", "Name of your game", LONGEST_GAME_NAME)
        self._note(troubles_of(game))

    def _text_box(self, name: str, label: str, longest: int, **traits: Any) -> Any:
        """Text that is too long stays in its box, and in the drafts, until it is shortened."""
        record, ui = self._record, self._studio.ui
        warning = ui.html("bk-trouble")

        def check(text: str) -> None:
            over = f"That is over {longest:,} characters. Only the first {longest:,} will show."
            warning.value = _alert([over] * (len(text) > longest))

        def typed(text: str) -> None:
            setattr(record, name, text[:longest])
            record.drafts.pop(name, None)
            if len(text) > longest:
                record.drafts[name] = text[: 3 * longest]
            check(text)
            self._studio.changed()

        check(text := record.drafts.get(name, getattr(record, name)))
        box = holding(ui.field(label, text, typed, **traits), longest)
        return ui.box(f"bk-column bk-own-{name}", box, warning)

    def _edited(self, game: Race | Stall | BoardkitError) -> None:
        self._studio.confirmation.dismiss()  # It asked about the game as it was.
        if isinstance(game, BoardkitError):
            self._note([game.for_players])
        else:
            self._game, self._record.draft = game, game_record(game)
            self._note(troubles_of(game))
        self._follow()
        self._studio.changed()

    def _note(self, troubles: list[str]) -> None:
        self._studio.amiss, self._trouble.value = " ".join(troubles), _alert(troubles)

    def _follow(self) -> None:
        raise NotImplementedError


def _alert(troubles: list[str]) -> str:
    return "".join(f'<p class="bk-trouble-note" role="alert">{escape(it)}</p>' for it in troubles)


class MakeStage(_Editing):
    """It shows no figures, since the prediction is still to come."""

    def __init__(self, studio: StudioView) -> None:
        super().__init__(studio)
        ui = studio.ui
        self._rules = ui.html()
        self._back = ui.button("Go back to the game that I played", self._go_back, "bk-quiet")
        watch = ui.box("bk-column bk-watch", self._trouble)
        self.widget = ui.box(
            "bk-column", self._name, self._editor, watch, self._rules, ui.box("bk-row", self._back)
        )
        self._follow()

    def _follow(self) -> None:
        self._rules.value = rules_html(Design("", self._game), is_open=True)
        show(self._rules, not self._studio.amiss)
        show(self._back, progress.has_work_on_another_game(self._record))

    def _go_back(self) -> None:
        self._record.draft = self._record.versions[0].game
        self._studio.show_stage(MAKE)


class ChangeStage(_Editing):
    def __init__(self, studio: StudioView) -> None:
        super().__init__(studio)
        ui = studio.ui
        self._figures, self._challenges, self._versions = ui.html("bk-live"), ui.html(), ui.html()
        self._keep = ui.button("Keep this version", self._keep_version, "bk-once")
        self._resume = ui.button("Work out the last version", self._work_it_out, "bk-primary")
        watch = ui.box("bk-watch", self._trouble, self._figures, self._keep)
        explanation = self._text_box(
            "explanation",
            "Explain it in your own words",
            LONGEST_WRITTEN,
            rows=4,
            placeholder=EXPLAIN,
        )
        self.widget = ui.box(
            "bk-column",
            ui.html(value="<p>Change your game, and see what happens to its figures.</p>"),
            ui.box("bk-column", self._editor, watch),
            *(self._challenges, self._versions, ui.box("bk-row", self._resume)),
            *(self._name, explanation),
        )
        self._follow()
        self._show_versions()

    def _follow(self) -> None:
        studio, game = self._studio, self._game
        if studio.amiss:
            figures = challenges = ""
        elif progress.must_be_worked_out(self._record, game, work_first=studio.work_first):
            figures, challenges = WORK_IT_OUT, ""
        else:
            figures, challenges = figures_html(game), challenges_html(game)
        self._figures.value = figures
        self._challenges.value = challenges and f"<h3>Challenges</h3>{challenges}"
        show(self._figures, figures)
        show(self._challenges, challenges)
        show(self._keep, not studio.amiss)
        mark(self._keep, "bk-primary", progress.place_of_draft(self._record) is None)

    def _show_versions(self) -> None:
        games = [game_of(it) for it in self._record.versions if it.is_seen]
        self._versions.value = f'<h3 class="bk-kept">Your versions</h3>{versions_html(games)}'
        show(self._resume, not self._record.versions[-1].is_seen)

    def _keep_version(self) -> None:
        studio = self._studio
        if studio.amiss:
            raise BoardkitError(f"Your game is not ready yet. {studio.amiss}")
        progress.keep_version(self._record, work_first=studio.work_first)
        if not studio.version.is_seen:
            self._work_it_out()
            return
        self._follow()
        self._show_versions()
        studio.changed()
        studio.ui.browser.announce(f"Version {len(self._record.versions)} is kept.")
        studio.ui.browser.scroll_to(".bk-versions")

    def _work_it_out(self) -> None:
        progress.open_version(self._record, len(self._record.versions) - 1)
        self._studio.show_stage(EXACT)
