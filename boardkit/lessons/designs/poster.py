"""A pupil's project as one piece of HTML, which they print and their teacher marks.

Every figure is worked out again from the game. A version whose exact answer the pupil has not yet
reached shows none, so a poster is no way round a prediction.
"""

from html import escape

from boardkit.drawing.ink import for_paper
from boardkit.drawing.scene import scene_of
from boardkit.games.race.rules import Race
from boardkit.lessons.designs.design import rules_of
from boardkit.lessons.designs.stall import Stall
from boardkit.lessons.designs.stall_working import working_html
from boardkit.lessons.designs.work import design_of
from boardkit.lessons.printing.paper import device_picture
from boardkit.lessons.records import StudioRecord
from boardkit.widgets.browser import style_tags


def poster(record: StudioRecord) -> str:
    seen = [place for place, it in enumerate(record.versions) if it.is_seen]
    design = design_of(record, place := seen[-1] if seen else -1)
    parts = [picture(design.game), _section("Rules", rules_list(design.game))]
    if isinstance(design.game, Stall) and record.versions[place].is_seen:
        parts.append(_section("Working", working_html(design.game)))
    parts.append(_section("What I found", f'<p class="bk-own">{escape(design.explanation)}</p>'))
    style = style_tags("poster", package="boardkit.lessons")
    return f'{style}<div class="bk-poster"><h1>{escape(design.title)}</h1>{"".join(parts)}</div>'


def picture(game: Race | Stall, *, in_gray: bool = False) -> str:
    if isinstance(game, Race):
        scene = scene_of(game.start())
        return f'<figure class="bk-track">{(for_paper(scene) if in_gray else scene).svg()}</figure>'
    devices = "".join(device_picture(it, printed=in_gray) for it in game.draws.devices)
    return f'<div class="bk-devices">{devices}</div>'


def rules_list(game: Race | Stall) -> str:
    return f"<ul>{''.join(f'<li>{escape(it)}</li>' for it in rules_of(game))}</ul>"


def _section(heading: str, body: str) -> str:
    return f"<section><h2>{heading}</h2>{body}</section>"
