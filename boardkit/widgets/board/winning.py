"""What the odds switch adds in a game that is solved: the exact chances to win."""

from collections.abc import Mapping
from html import escape

from boardkit.coaching.judging import yardstick_for
from boardkit.coaching.measures import Measure
from boardkit.engine.dice import Dice
from boardkit.engine.players import named
from boardkit.engine.rules import teams_of
from boardkit.engine.state import State, has_choices
from boardkit.engine.words import listed, titled

AFTER_A_ROLL = {
    Measure.CHANCE: "then {} to win",
    Measure.TURNS: "{} from here, on average",
    Measure.SCORE: "then {} on average",
}


def standing(state: State, names: Mapping[str, str]) -> str:
    """Each team's prospects, as HTML."""
    yardstick, rules = yardstick_for(state), state.rules
    worth = yardstick.judge.worth(state)
    rows = [(listed(map(titled, it)), worth[rules.seats.index(it[0])]) for it in teams_of(rules)]
    if drawn := yardstick.drawn(worth, rules):
        rows.append(("No winner", drawn))
    items = "".join(
        f"<li><span>{escape(named(name, names))}</span><b>{yardstick.measure.level(it)}</b></li>"
        for name, it in rows
    )
    play = ", with best play" * has_choices(state)
    return f'<h2>Exact {yardstick.measure.value}{play}</h2><ul class="bk-standing">{items}</ul>'


def after_rolls(state: State) -> dict[Dice, str]:
    """Where each roll would leave whoever rolls it."""
    yardstick, seat = yardstick_for(state), state.rules.seats.index(state.turn)
    form = AFTER_A_ROLL[yardstick.measure]
    worths = yardstick.judge.after_rolls(state).items()
    return {dice: form.format(yardstick.measure.level(it[seat])) for dice, it in worths}
