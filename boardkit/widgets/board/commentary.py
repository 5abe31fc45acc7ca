"""The words beside a board, as HTML: who plays, what is due, and what has happened."""

from collections.abc import Sequence
from html import escape

from boardkit.drawing.scene import Scene
from boardkit.drawing.svg import icon
from boardkit.engine.bots import LEVELS, BotChoice, bot_name
from boardkit.engine.state import State, has_choices
from boardkit.engine.step import Step
from boardkit.engine.words import titled

LOG_LINES = 24  # the slider reaches the older ones


def level_of(bot: BotChoice) -> str:
    """What players call a bot."""
    return LEVELS.get(bot, bot) if isinstance(bot, str) else bot_name(bot)


def token(scene: Scene, seat: str | None) -> str:
    return icon(scene.sides[seat].token) if seat in scene.sides and seat else ""


def player(scene: Scene, seat: str, who: str) -> str:
    name = f"<b>{escape(titled(seat))}</b>" + f"<small>{escape(who)}</small>" * (who != seat)
    return f"{token(scene, seat)}<span>{name}</span>"


def status(headline: str, hint: str) -> str:
    return f"<p><b>{escape(headline.removesuffix('.'))}</b><span>{escape(hint)}</span></p>"


def result(state: State, history: Sequence[Step]) -> str:
    """How a finished game ended."""
    if state.winner:
        return f"{titled(state.winner)} wins!"
    if history and history[-1].resigned:
        return history[-1].text
    return "It is a draw." if len(state.rules.seats) > 1 else state.status()


def banner(state: State, history: Sequence[Step], scene: Scene) -> str:
    """A lone player who has merely finished gets none, since it would only hide what they got."""
    if not state.is_over or (len(state.rules.seats) == 1 and not state.winner):
        return ""
    return token(scene, state.winner) + escape(result(state, history))


def log(state: State, history: Sequence[Step], scene: Scene) -> str:
    """The latest steps, newest first."""
    lines = "".join(_log_line(step, scene) for step in reversed(history[-LOG_LINES:]))
    steps = f"{state.next_device().words.use} and move" if has_choices(state) else "result"
    lines = lines or f"<li>Each {steps} will be listed here.</li>"
    return f'<ol tabindex="0" aria-label="Latest steps, newest first">{lines}</ol>'


def _log_line(step: Step, scene: Scene) -> str:
    side = scene.sides.get(step.before.turn)
    color = f' style="--c:{escape(side.color)}"' if side else ""
    text = escape(step.text, quote=False)
    return f"<li{color}>{f'<b>{text}</b>' if step.move and step.move.captures else text}</li>"
