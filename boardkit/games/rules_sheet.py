"""A game's illustrated rules, as HTML."""

from collections.abc import Callable
from html import escape

from boardkit.drawing import svg
from boardkit.drawing.scene import Scene
from boardkit.engine.dice import Die
from boardkit.engine.rules import Rules
from boardkit.games.leaflet import HouseRule, Leaflet, Rule
from boardkit.games.typed_rule import as_typed

Finish = Callable[[Scene], Scene]


def rules_sheet(leaflet: Leaflet, rules: Rules, finish: Finish = lambda scene: scene) -> str:
    head = f"<h2>How to play {escape(rules.title)}</h2><p>{escape(leaflet.aim)}</p>"
    return head + "".join(_section(rule, finish) for rule in leaflet.in_force(rules))


def house_rules_note(leaflet: Leaflet, rules: Rules) -> str:
    """The rules that are typed, or are not the usual ones, in the words of the form for them."""
    items = []
    for rule in leaflet.house_rules:
        if choice := _choice(rule, rules):
            items.append(f"<li>{escape(rule.label)}: <b>{escape(choice)}</b></li>")
    note = f'<div class="bk-house"><b>House rules</b><ul>{"".join(items)}</ul></div>'
    return note if items else ""


def _choice(rule: HouseRule, rules: Rules) -> str:
    value = getattr(rules, rule.keyword)
    if not rule.choices:
        return as_typed(value)
    if value is rules.die and rules.die.mystery:  # even if it is a fair one
        return "see below"
    if value == (Die() if value is rules.die else getattr(type(rules), rule.keyword, None)):
        return ""
    return next((name for name, it in rule.choices.items() if it == value), "see below")


def _section(rule: Rule, finish: Finish) -> str:
    heading, text = rule.heading and f"<h3>{escape(rule.heading)}</h3>", escape(rule.text)
    return f"<section>{heading}{_picture(rule, finish)}<p>{text}</p></section>"


def _picture(rule: Rule, finish: Finish) -> str:
    scene = rule.scene()
    if scene is None:
        return ""
    scene = finish(scene)
    left, top, width, height = rule.view
    view = (left * scene.width, top * scene.height, width * scene.width, height * scene.height)
    return svg.document((*scene.backdrop, *scene.foreground), view, f"Example: {rule.heading}")
