"""Why a Wahoo move is good or bad, from what it does and the exact chances of a hit."""

from collections.abc import Iterator
from functools import partial

from boardkit.coaching.danger import best_new_shot, how_often, risks
from boardkit.engine.state import Move, Place
from boardkit.engine.words import counted, titled
from boardkit.games.wahoo.state import WahooState
from boardkit.games.wahoo.track import START, Track
from boardkit.games.wahoo.words import place_name

MOST_FACTS = 4


def reason(state: WahooState, move: Move) -> str:
    after = state.after_move(move)
    if move.target is None or after.winner:
        return "Wins the game." if after.winner else "No marble can move."
    ends, name = (move.source, move.target), partial(_marble_on, state.rules.track)
    facts = [*_gains(state, move), *risks(state, after, ends, "hole", name, owner=state.mover)]
    if shot := best_new_shot(state, after):
        facts.append(f"Sets up a hit on {titled(shot.victim)}, {how_often(shot.chance)}.")
    return " ".join(facts[:MOST_FACTS])


def _gains(state: WahooState, move: Move) -> Iterator[str]:
    rules, track = state.rules, state.rules.track
    source, target = track.numbers[move.source], track.numbers[move.target]
    if victim := state.victim(state.mover, target):
        seat, place = victim
        how_far = "from the center" if place == track.center else counted(place + 1, "hole")
        color = rules.seats[seat]
        article = "an" if color == "orange" else "a"
        whose = "your own team's" if state.hits_partner(move) else article
        yield f"Sends {whose} {color} marble back {how_far}."
    if target == START:
        waiting = rules.marbles - len(state.pieces[state.mover]) - 1
        yield f"Gives you one more marble to race with, and leaves {waiting or 'none'} waiting."
    elif track.is_corner_jump(move) or source == track.center:
        yield "Takes a short cut."
    elif track.is_home(target):
        yield (
            "Makes room in the home row." if track.is_home(source) else "Gets a marble safely home."
        )
    elif target == track.center:
        yield "Reaches the center, a 1 away from the last corner."
    elif rules.corner_jump and target in track.corners[:-1]:
        yield "Lands on a corner, ready to jump on a 6."
    elif not victim:
        yield f"Gets {counted(len(move.path), 'hole')} closer to home."


def _marble_on(track: Track, place: Place) -> str:
    return f"a marble on {place_name(track, track.numbers[place])}"
