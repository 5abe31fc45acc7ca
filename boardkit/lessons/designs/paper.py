"""A pupil's game on paper: a board to play on, and a poster. Pupils have no Jinja."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from boardkit.games.race.rules import Race
from boardkit.lessons.designs import stall as stalls
from boardkit.lessons.designs.design import Design
from boardkit.lessons.designs.poster import picture, poster, rules_list
from boardkit.lessons.designs.stall import Stall
from boardkit.lessons.designs.work import design_of
from boardkit.lessons.printing.paper import table
from boardkit.lessons.records import StudioRecord
from boardkit.session.messages import FairGame
from boardkit.widgets.browser import static_text, style_tags

MOST_ROWS, BLANK_ROWS = 14, 12  # of a tally
GOES, MOST_ROWS_WITH_GOES = 10, 4  # A short tally leaves room to write down each go.
FRACTIONS = files("boardkit.lessons.printing") / "templates" / "fraction.css"


def board_page(design: Design) -> str:
    """One page, in gray. It gives away no figure."""
    game = design.game
    tally = "" if isinstance(game, Race) else _score_sheet(game)
    body = (
        f'{style_tags("poster", package="boardkit.lessons")}<div class="bk-paper-game">'
        f"<h1>{escape(design.title)}</h1>{picture(game, in_gray=True)}"
        f"<h2>Rules</h2>{rules_list(game)}{tally}</div>"
    )
    return _page(f"{design.title}: board", body)


def poster_page(record: StudioRecord, fair: Sequence[FairGame] = ()) -> str:
    """The record must have a version."""
    signature = '<p class="bk-signature">Made by <span></span></p>'
    return _page(f"{design_of(record).title}: poster", signature + poster(record, fair))


def _score_sheet(stall: Stall) -> str:
    """With more results than fit on a page, the players write in those that they get."""
    results = [] if stalls.troubles(stall) else sorted(stalls.chances(stall), key=lambda it: it[1])
    names = [*dict.fromkeys(stalls.name_of(stall, it) for it in results)]
    names = names if 0 < len(names) <= MOST_ROWS else [""] * BLANK_ROWS
    tally = table(["Result", "Tally", "Total"], [[it] for it in names], "bk-tally-marks")
    if len(names) > MOST_ROWS_WITH_GOES:
        return f"<h2>Tally</h2>{tally}"
    heads = [
        "Game",
        "What you got",
        *["Points"] * bool(stall.scoring),
        *["Winner"] * bool(stall.players),
    ]
    goes = table(heads, [[n] for n in range(1, GOES + 1)], "bk-tally-marks bk-goes")
    return f"<h2>Your first {GOES} games</h2>{goes}<h2>Tally</h2>{tally}"


def _page(title: str, body: str) -> str:
    return (
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=720"><link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title>{style_tags('tokens', package='boardkit.drawing')}"
        f"{style_tags('one_page', package='boardkit.lessons')}"
        f"<style>{FRACTIONS.read_text(encoding='utf-8')}</style></head><body>"
        f'<p class="bk-on-screen"><button onclick="print()">Print</button></p><main>{body}</main>'
        f"<script>{static_text('one_page.js', 'boardkit.lessons')}</script></body></html>"
    )
