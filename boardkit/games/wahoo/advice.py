"""Why a Wahoo move is good or bad, from what it does and the exact chances of a hit."""

from collections.abc import Iterator

from boardkit.coaching.danger import best_new_shot, how_often, risks
from boardkit.engine.state import Move, Place
from boardkit.engine.words import counted, titled
from boardkit.games.wahoo.state import WahooState
from boardkit.games.wahoo.track import CENTER, CORNERS, NUMBERS, START, is_corner_jump, is_home
from boardkit.games.wahoo.words import place_name

MOST_FACTS = 4


def reason(state: WahooState, move: Move) -> str:
    after = state.after_move(move)
    if move.target is None or after.winner:
        return "Wins the game." if after.winner else "No marble can move."
    facts = [
        *_gains(state, move),
        *risks(state, after, (move.source, move.target), "hole", _marble_on),
    ]
    if shot := best_new_shot(state, after):
        facts.append(f"Sets up a hit on {titled(shot.victim)}, {how_often(shot.chance)}.")
    return " ".join(facts[:MOST_FACTS])


def _gains(state: WahooState, move: Move) -> Iterator[str]:
    source, target, rules = NUMBERS[move.source], NUMBERS[move.target], state.rules
    if victim := state.victim(state.turn, target):
        seat, place = victim
        how_far = "from the center" if place == CENTER else counted(place + 1, "hole")
        yield f"Sends a {rules.seats[seat]} marble back {how_far}."
    if target == START:
        yield "Brings a marble in."
    elif is_corner_jump(move) or source == CENTER:
        yield "Takes a short cut."
    elif is_home(target):
        yield "Makes room in the home row." if is_home(source) else "Gets a marble safely home."
    elif target == CENTER:
        yield "Reaches the center, a 1 away from the last corner."
    elif rules.corner_jump and target in CORNERS[:-1]:
        yield "Lands on a corner, ready to jump on a 6."
    elif not victim:
        yield f"Moves {counted(len(move.path), 'hole')}."


def _marble_on(place: Place) -> str:
    return f"a marble on {place_name(NUMBERS[place])}"
