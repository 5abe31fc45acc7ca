"""What the odds switch adds in a game that is solved: the exact chances to win."""

from html import escape

from boardkit.coaching.judging import as_level, yardstick_for
from boardkit.engine.dice import Dice
from boardkit.engine.rules import teams_of
from boardkit.engine.state import State, has_choices
from boardkit.engine.words import listed, titled


def standing(state: State) -> str:
    """Each team's chance as HTML, or the turns left to a lone player who is sure to win."""
    yardstick, rules = yardstick_for(state), state.rules
    worth = yardstick.judge.worth(state)
    rows = [(listed(map(titled, it)), worth[rules.seats.index(it[0])]) for it in teams_of(rules)]
    if drawn := yardstick.drawn(worth, rules):
        rows.append(("No winner", drawn))
    items = "".join(
        f"<li><span>{escape(name)}</span><b>{as_level(it, yardstick.in_turns)}</b></li>"
        for name, it in rows
    )
    title = "Exact turns left, on average" if yardstick.in_turns else "Exact chance to win"
    play = ", with best play" * has_choices(state)
    return f'<h2>{title}{play}</h2><ul class="bk-standing">{items}</ul>'


def after_rolls(state: State) -> dict[Dice, str]:
    """Where each roll would leave whoever rolls it."""
    yardstick, seat = yardstick_for(state), state.rules.seats.index(state.turn)
    form = "{} in all from here" if yardstick.in_turns else "then {} to win"
    worths = yardstick.judge.after_rolls(state).items()
    return {dice: form.format(as_level(it[seat], yardstick.in_turns)) for dice, it in worths}
