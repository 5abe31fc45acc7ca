"""The words beside a board, as HTML: who plays, what is due, and what has happened."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape

from boardkit.drawing.places import route
from boardkit.drawing.scene import Scene, scene_of
from boardkit.drawing.svg import icon
from boardkit.engine.bots import LEVELS, BotChoice, bot_name
from boardkit.engine.players import named
from boardkit.engine.state import State, has_choices
from boardkit.engine.step import Step
from boardkit.engine.words import listed, titled, who_wins
from boardkit.widgets.board.numbering import shown_text
from boardkit.widgets.board.overlay import pointing

LOG_LINES = 24  # the slider reaches the older ones


def level_of(bot: BotChoice) -> str:
    """What players call a bot."""
    return LEVELS.get(bot, bot) if isinstance(bot, str) else bot_name(bot)


def token(scene: Scene, seat: str | None) -> str:
    return icon(scene.sides[seat].token) if seat in scene.sides and seat else ""


def player(scene: Scene, seat: str, who: str, names: Mapping[str, str]) -> str:
    """A named player's color is spelled out too, since the pieces go by their colors."""
    name, note = (names[seat], f"{seat}, {who}") if seat in names else (titled(seat), who)
    small = f"<small>{escape(note.removesuffix(', person'))}</small>" * (note != seat)
    return f"{token(scene, seat)}<span><b>{escape(name)}</b>{small}</span>"


def partners(scene: Scene, others: Sequence[str], names: Mapping[str, str]) -> str:
    """To follow a player: a small piece for each of the others in their team."""
    if not others:
        return ""
    words = escape(named(f"with {listed(map(titled, others))}", names))
    tokens = "".join(token(scene, seat) for seat in others)
    return f'<i class="bk-with" role="img" aria-label="{words}" title="{words}">+{tokens}</i>'


def status(headline: str, hint: str, names: Mapping[str, str]) -> str:
    headline, hint = named(headline.removesuffix("."), names), named(hint, names)
    return f"<p><b>{escape(headline)}</b><span>{escape(hint)}</span></p>"


def told(step: Step) -> str:
    return shown_text(step.before, step.text)


def latest(history: Sequence[Step]) -> str:
    return told(history[-1]) if history else "The game is at its start."


@lru_cache(maxsize=2 * LOG_LINES)  # each is asked for again until it leaves the log
def route_of(step: Step) -> str:
    return route(scene_of(step.before), step.move) if step.move else ""


def result(state: State, history: Sequence[Step]) -> str:
    """How a finished game ended."""
    if state.winner:
        return f"{who_wins(state.winners)}!"
    if history and history[-1].resigned:
        return history[-1].text
    if len(state.rules.seats) > 1:
        return "It is a draw."
    return "The game is over." if type(state).status is State.status else state.status()


def banner(state: State, history: Sequence[Step], scene: Scene, names: Mapping[str, str]) -> str:
    """A lone player who has merely finished gets none, since it would only hide what they got."""
    if not state.is_over or (len(state.rules.seats) == 1 and not state.winner):
        return ""
    tokens = "".join(token(scene, seat) for seat in state.winners)
    return tokens + escape(named(result(state, history), names))


def log(state: State, history: Sequence[Step], scene: Scene, names: Mapping[str, str]) -> str:
    """The latest steps, newest first."""
    lines = "".join(_log_line(step, scene, names) for step in reversed(history[-LOG_LINES:]))
    steps = f"{state.next_device().words.use} and move" if has_choices(state) else "result"
    lines = lines or f"<li>Each {steps} will be listed here.</li>"
    return f'<ol tabindex="0" aria-label="Latest steps, newest first">{lines}</ol>'


def _log_line(step: Step, scene: Scene, names: Mapping[str, str]) -> str:
    side = scene.sides.get(step.before.turn)
    color = f' style="--c:{escape(side.color)}"' if side else ""
    text = escape(named(told(step), names), quote=False)
    text = f"<b>{text}</b>" if step.move and step.move.captures else text
    return f"<li{color}{pointing(route_of(step))}>{text}</li>"
