"""What the odds switch adds in a game that is solved: the exact chances to win."""

from html import escape

from boardkit.coaching.judging import as_level, scale_for
from boardkit.engine.dice import Dice
from boardkit.engine.rules import teams_of
from boardkit.engine.state import State, has_choices
from boardkit.engine.words import listed, titled


def standing(state: State) -> str:
    """Each team's chance as HTML, or the turns left to a lone player who is sure to win."""
    scale, rules = scale_for(state), state.rules
    worth = scale.judge.worth(state)
    rows = [(listed(map(titled, it)), worth[rules.seats.index(it[0])]) for it in teams_of(rules)]
    if drawn := scale.drawn(worth, rules):
        rows.append(("No winner", drawn))
    items = "".join(
        f"<li><span>{escape(name)}</span><b>{as_level(it, scale.in_turns)}</b></li>"
        for name, it in rows
    )
    title = "Exact turns left, on average" if scale.in_turns else "Exact chance to win"
    play = ", with best play" * has_choices(state)
    return f'<h2>{title}{play}</h2><ul class="bk-standing">{items}</ul>'


def after_rolls(state: State) -> dict[Dice, str]:
    """Where each roll would leave whoever rolls it."""
    scale, seat = scale_for(state), state.rules.seats.index(state.turn)
    form = "{} in all from here" if scale.in_turns else "then {} to win"
    worths = scale.judge.after_rolls(state).items()
    return {dice: form.format(as_level(it[seat], scale.in_turns)) for dice, it in worths}
