"""A game's illustrated rules, as HTML."""

from collections.abc import Callable
from html import escape

from boardkit.drawing import svg
from boardkit.drawing.scene import Scene
from boardkit.engine.rules import Rules
from boardkit.games.leaflet import Leaflet, Rule

Finish = Callable[[Scene], Scene]


def rules_sheet(leaflet: Leaflet, rules: Rules, finish: Finish = lambda scene: scene) -> str:
    head = f"<h2>How to play {escape(rules.title)}</h2><p>{escape(leaflet.aim)}</p>"
    return head + "".join(_section(rule, finish) for rule in leaflet.in_force(rules))


def house_rules_note(leaflet: Leaflet, rules: Rules) -> str:
    """Where these rules differ from the usual ones, in the words of the menus that set them."""
    usual, items = leaflet.game(), []
    for rule in leaflet.house_rules:
        value = getattr(rules, rule.keyword)
        is_secret = value is rules.die and rules.die.mystery  # even if it is a fair one
        if is_secret or value != getattr(usual, rule.keyword):
            names = (name for name, it in rule.choices.items() if it == value)
            choice = "see below" if is_secret else next(names, "see below")
            items.append(f"<li>{escape(rule.label)}: <b>{escape(choice)}</b></li>")
    note = f'<div class="bk-house"><b>House rules</b><ul>{"".join(items)}</ul></div>'
    return note if items else ""


def _section(rule: Rule, finish: Finish) -> str:
    heading, text = escape(rule.heading), escape(rule.text)
    return f"<section><h3>{heading}</h3>{_picture(rule, finish)}<p>{text}</p></section>"


def _picture(rule: Rule, finish: Finish) -> str:
    scene = rule.scene()
    if scene is None:
        return ""
    scene = finish(scene)
    left, top, width, height = rule.view
    view = (left * scene.width, top * scene.height, width * scene.width, height * scene.height)
    return svg.document((*scene.backdrop, *scene.foreground), view, f"Example: {rule.heading}")
