"""A set as a pupil meets it."""

from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.games.registry import LEAFLETS
from boardkit.games.rules_sheet import rules_sheet
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.lesson import Ending, Lesson
from boardkit.lessons.sets.asks import Ask
from boardkit.lessons.sets.building import board_of, set_parts
from boardkit.lessons.sets.parts import OwnTask, Passage, QuestionSet, tasks_in
from boardkit.lessons.sets.picture_store import stores_for, with_pictures_named
from boardkit.lessons.sets.prose import passage_html
from boardkit.lessons.sets.reading import MOST_BYTES, linked_set, read_set
from boardkit.lessons.sets.writing import set_record
from boardkit.session.session import entered
from boardkit.storage.codec import Json
from boardkit.widgets.browser import USUAL_ADDRESS, style_tags
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import UI, mark

NOT_HERE = "This link does not hold its questions. Open the whole link that you were given."
QUIZ_NOTE = "<p>Answer in any order. You will see what is right once you finish.</p>"


class SetEnding(Ending):
    heading = "The end"  # and not "Well done", whatever the score


def set_view(ui: UI, made: QuestionSet, seed: int) -> list[Any]:
    parts = [*set_parts(made, seed), SetEnding("That is everything.")]
    boards, tasks = [*map(board_of, parts)], [it for it in parts if not isinstance(it, Passage)]
    lesson = Lesson(intervals=any(it.lesson and it.lesson.intervals for it in tasks))
    for task in tasks:
        ui.keep(lesson.add(task))

    def widget(part: Passage | Activity[Any]) -> Any:
        if isinstance(part, Passage):
            return ui.html("bk-passage", passage_html(part))
        step, board = lesson.slots.show(part), board_of(part)
        mark(step, "bk-board-again", bool(board) and board in boards[: parts.index(part)])
        return step

    opening = f"<h1>{escape(made.heading)}</h1>{QUIZ_NOTE * made.is_quiz}{_how_to_play(made)}"
    styles = ui.html("bk-hidden", style_tags("stem", package="boardkit.lessons"))
    return [styles, ui.html("bk-opening", opening), *map(widget, parts)]


def _how_to_play(made: QuestionSet) -> str:
    """For a pupil who is alone with a position, and has forgotten the rules."""
    played = (
        it.situation.start.rules for it in tasks_in(made.items) if isinstance(it, OwnTask | Ask)
    )
    games = {type(rules): rules for rules in played if type(rules) in LEAFLETS}
    return "".join(
        f"<details><summary>The rules of {rules.title}</summary>"
        f'<div class="bk-leaflet">{rules_sheet(LEAFLETS[game], rules)}</div>'
        "<p>If a question gives a different rule, use that rule for that question.</p></details>"
        for game, rules in games.items()
    )


class SetPage(Panel):
    """The set comes from the teacher's class, or else from the link, or else from saved work."""

    def __init__(self) -> None:
        super().__init__("set", "boardkit.lessons")
        ui, self._record = self._ui, Json()
        self._stage = ui.box("bk-sequence")
        self._fill(ui.alert, self._stage)
        ui.autosave.keep("set", lambda: self._record or ui.host.visit.work.get("set"))
        if sent := ui.host.visit.sent:
            ui.clock.run(lambda: self._show(read_set(sent)))
        else:
            ui.browser.longest_address = 2 * MOST_BYTES  # It may hold pictures.
            ui.browser.observe(lambda _: ui.clock.run(self._follow_link), "address")

    def _follow_link(self) -> None:
        # The browser may report the start of a long address before it hears that all is wanted.
        if self._record or len(self._ui.browser.address) == USUAL_ADDRESS:
            return
        visit = self._ui.host.visit
        made, saved = linked_set(self._ui.browser.address), visit.work.get("set")
        if not made and not saved:
            raise BoardkitError(NOT_HERE)
        self._show(made or read_set(saved))

    def _show(self, made: QuestionSet) -> None:
        ui = self._ui
        if made.notebook != ui.host.visit.notebook:
            raise BoardkitError("This link is damaged: it has been changed. Copy it again.")
        with entered(ui.session):
            stores = map(ui.keep, stores_for(made))
            self._stage.children = [*stores, *set_view(ui, made, ui.autosave.seed)]
        self._record = set_record(with_pictures_named(made))
        ui.autosave.touch()  # so that the set is here even if the link is not
