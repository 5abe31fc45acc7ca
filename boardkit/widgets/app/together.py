"""The app's drawer for opening, joining and leaving a table."""

from html import escape
from typing import Any

from boardkit.engine.game import Game
from boardkit.engine.rules import Rules
from boardkit.session.messages import JoinTable, LeaveTable, OpenTable
from boardkit.storage.games import table_record
from boardkit.widgets.app.new_game import NewGameForm
from boardkit.widgets.ui import UI, show


def together_drawer(ui: UI, usual: Rules) -> Any:
    if table := ui.host.news.table:
        about = (
            f'<h2>You are at table <span class="bk-code">{escape(table.code)}</span></h2>'
            '<p class="bk-note">Classmates can join with this code while a seat is free. '
            "If someone is away on their turn, a bot can play until they come back.</p>"
        )
        leave = ui.button("Leave the table", lambda: ui.ask(LeaveTable()))
        return ui.box("bk-column", ui.html(value=about), leave)

    def join(code: str) -> str:
        ui.ask(JoinTable(code[:100]))
        return code  # stays in the box, in case it is wrong

    def open_table(game: Game) -> None:
        ui.ask(OpenTable(table_record(game)))

    like = Game(usual)
    heading = f"Or open a table of {like.rules.title}"
    form = NewGameForm(ui, usual, like, open_table, (heading, "Open a table")).widget
    show(form, len(usual.seats) > 1 or "players" in usual.keywords())
    return ui.box(
        "bk-column",
        ui.html(value="<h2>Join a table</h2>"),
        ui.entry("Table code", "4 characters", "Join", join),
        form,
    )
