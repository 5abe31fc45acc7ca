"""A game's illustrated rules, as HTML."""

from html import escape

from boardkit.drawing import svg
from boardkit.games.leaflet import Leaflet, Rule


def rules_sheet(leaflet: Leaflet) -> str:
    head = f"<h2>How to play {escape(leaflet.game().title)}</h2><p>{escape(leaflet.aim)}</p>"
    return head + "".join(map(_section, leaflet.rules))


def _section(rule: Rule) -> str:
    heading, text = escape(rule.heading), escape(rule.text)
    return f"<section><h3>{heading}</h3>{_picture(rule)}<p>{text}</p></section>"


def _picture(rule: Rule) -> str:
    scene = rule.scene()
    if scene is None:
        return ""
    left, top, width, height = rule.view
    view = (left * scene.width, top * scene.height, width * scene.width, height * scene.height)
    return svg.document((*scene.backdrop, *scene.foreground), view, f"Example: {rule.heading}")
