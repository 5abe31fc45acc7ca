"""The words beside a board, as HTML: who plays, what is due, and what has happened."""

from collections.abc import Sequence
from html import escape

from boardkit.drawing.scene import Scene
from boardkit.drawing.svg import icon
from boardkit.engine.bots import LEVELS, BotChoice, bot_name
from boardkit.engine.state import State
from boardkit.engine.step import Step
from boardkit.engine.words import titled

LOG_LINES = 24  # the slider reaches the older ones


def level_of(bot: BotChoice) -> str:
    """What players call a bot."""
    return LEVELS.get(bot, bot) if isinstance(bot, str) else bot_name(bot)


def token(scene: Scene, seat: str | None) -> str:
    return icon(scene.sides[seat].token) if seat in scene.sides and seat else ""


def player(scene: Scene, seat: str, who: str) -> str:
    name = f"<b>{escape(titled(seat))}</b><small>{escape(who)}</small>"
    return f"{token(scene, seat)}<span>{name}</span>"


def status(headline: str, hint: str) -> str:
    return f"<p><b>{escape(headline.removesuffix('.'))}</b><span>{escape(hint)}</span></p>"


def result(state: State, history: Sequence[Step]) -> str:
    """How a finished game ended."""
    if state.winner:
        return f"{titled(state.winner)} wins!"
    if history and history[-1].resigned:
        return history[-1].text
    return "It is a draw."


def banner(state: State, history: Sequence[Step], scene: Scene) -> str:
    return token(scene, state.winner) + escape(result(state, history)) if state.is_over else ""


def log(history: Sequence[Step], scene: Scene) -> str:
    """The latest steps, newest first."""
    lines = "".join(_log_line(step, scene) for step in reversed(history[-LOG_LINES:]))
    lines = lines or "<li>Each roll and move will be listed here.</li>"
    return f'<ol tabindex="0" aria-label="Latest steps, newest first">{lines}</ol>'


def _log_line(step: Step, scene: Scene) -> str:
    side = scene.sides.get(step.before.turn)
    color = f' style="--c:{escape(side.color)}"' if side else ""
    text = escape(step.text, quote=False)
    return f"<li{color}>{f'<b>{text}</b>' if step.move and step.move.captures else text}</li>"
