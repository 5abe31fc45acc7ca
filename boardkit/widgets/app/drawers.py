"""What the app's drawers say about the rules, and about saved and recent games."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

from boardkit.engine import saving
from boardkit.engine.links import limit_of
from boardkit.engine.rules import Rules
from boardkit.games.leaflet import Leaflet
from boardkit.games.rules_sheet import house_rules_note, rules_sheet
from boardkit.session.clock import Action
from boardkit.storage.codec import Json
from boardkit.widgets.ui import UI

NOT_STARTED = "These are the rules that you chose under New game. That game has not started yet."


def rules_drawer(ui: UI, leaflet: Leaflet, rules: Rules, chosen: Rules | None) -> Any:
    """`chosen` are the rules on the form for a new game, if the player has just been there."""
    page = ui.html("bk-rules")

    def turn_to(these: Rules) -> None:
        page.value = house_rules_note(leaflet, these) + rules_sheet(leaflet, these)

    def to_the_board() -> None:
        drawer.children = (page,)
        turn_to(rules)

    drawer = ui.box("bk-column", page)
    if chosen is not None and chosen != rules:
        other = ui.button("Show the rules of the game on the board", to_the_board, "bk-quiet")
        drawer.children = (ui.html(value=f"<p><b>{NOT_STARTED}</b></p>"), other, page)
    turn_to(chosen or rules)
    return drawer


def files_drawer(ui: UI, rules: Rules, download: Action, *more: Any) -> Any:
    note = (
        "A saved game holds every roll and move, so it opens just as you left it. "
        f"Files of up to {saving.MAX_MEGABYTES} MB can be opened."
    )
    if rules.die.mystery:
        note += " Until the mystery die is revealed, a download gets a fair one in its place."
    return ui.box(
        "bk-column",
        ui.html(value=f'<h2>Save or open a game</h2><p class="bk-note">{note}</p>'),
        ui.button("Download this game", download, "bk-primary"),
        ui.button("Open a saved game", lambda: None, "bk-upload"),
        *more,
    )


def link_maker(ui: UI, link: Callable[[], str]) -> list[Any]:
    """The link is made when it is asked for, since the game goes on beside the drawer."""

    def show_it() -> None:
        box = f"<textarea readonly rows='3'>{escape(link())}</textarea>"
        limit = f'<p class="bk-note">{limit_of(ui.browser.address)}</p>'
        shown.value = f"<label>Copy this link to the game so far{box}</label>{limit}"

    shown = ui.html("bk-sharing")
    return [ui.button("Link to this game", show_it, "bk-quiet"), shown]


def recent_games(ui: UI, recent: Sequence[Json], bring_back: Callable[[Json], None]) -> list[Any]:
    def row(number: int, game: Json) -> Any:
        words = f"<p><b>{escape(game['title'])}</b><br>{escape(game['about'])}</p>"
        label = "Go back to the last game" if number == 1 else f"Go back {number} games"
        button = ui.button(label, partial(bring_back, game), "bk-quiet")
        return ui.box("bk-recent", ui.html(value=words), button)

    rows = [row(number, game) for number, game in enumerate(recent, 1)]
    return [ui.html(value="<h2>Recent games</h2>"), *rows] if rows else []
