"""Wahoo in words: what a move did, and why another is forbidden."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from boardkit.engine.state import Move
from boardkit.engine.words import a_face, counted, listed, titled
from boardkit.games.wahoo.track import ARM, HOLDING, JUMP_ROLL, START, Track

if TYPE_CHECKING:
    from boardkit.games.wahoo.state import WahooState

PLACE = "(0|[1-9][0-9]{0,2}|c)"
NAMED_PLACE = re.compile(r"\b(hole|corner|from|to) (\d+)\b")  # every way that a sentence gives one
OVERSHOOT = "it would overshoot the end of the home row"


def place_name(track: Track, place: int) -> str:
    special = {HOLDING: "the holding row", START: "the start hole", track.center: "the center"}
    if place in special:
        return special[place]
    kind = "home hole" if track.is_home(place) else "corner" if place in track.corners else "hole"
    return f"{kind} {place}"


def board_number(track: Track, color: str, place: int) -> str:
    """What is written on a hole: its count from red's start, or H1 to H4 in a home row."""
    if place in (HOLDING, track.center):
        return ""
    if track.is_home(place):
        return f"H{place - track.first_home + 1}"
    return str(track.hole(color, place))


def renumbered(track: Track, color: str, text: str) -> str:
    """Words that count from this color's start, put into the board's numbers."""
    return NAMED_PLACE.sub(lambda it: f"{it[1]} {board_number(track, color, int(it[2]))}", text)


def spell_out(track: Track, move: Move) -> str:
    if move.target is None:
        return "pass"
    source, target = (place_name(track, track.numbers[it]) for it in (move.source, move.target))
    verb = "jump" if track.is_corner_jump(move) else "move"
    deed = "bring a marble in" if move.source is None else f"{verb} from {source} to {target}"
    return deed + " and capture" * move.captures


def label(track: Track, move: Move) -> str:
    if move.target is None:
        return "Pass"
    verb = "Jump" if track.is_corner_jump(move) else "Move"
    return (
        f"{verb} to {place_name(track, track.numbers[move.target])}{' and capture' * move.captures}"
    )


def feats(track: Track, move: Move) -> tuple[str, ...]:
    source, target = track.numbers[move.source], track.numbers[move.target]
    done = {
        "capture": move.captures,
        "bring a marble in": target == START,
        "jump a corner": track.is_corner_jump(move),
        "get a marble home": track.is_home(target) and not track.is_home(source),
        "move a marble": move.source is not None,
    }
    return tuple(feat for feat, is_done in done.items() if is_done)


def describe(state: WahooState, move: Move, after: WahooState) -> str:
    player, track = titled(state.turn), state.rules.track
    again = state.rolls_again(move) and not after.is_over
    device = state.next_device()
    if move.target is None:
        stuck = f"{player} {device.told(state.dice)} but cannot move: {_why_stuck(state)}."
        return f"{stuck} {player} {device.words.uses} again." if again else stuck
    deeds = [_deed(track, move) + f" for {titled(state.mover)}" * (state.mover != state.turn)]
    if victim := state.victim(state.mover, track.numbers[move.target]):
        color = state.rules.seats[victim[0]]
        deeds.append(f"captured {'an' if color == 'orange' else 'a'} {color} marble")
    if again:
        deeds.append(f"{device.words.uses} again")
    return f"{player} {listed(deeds)}."


def _deed(track: Track, move: Move) -> str:
    source, target = track.numbers[move.source], track.numbers[move.target]
    if source == HOLDING:
        return "brought a marble in"
    if track.is_corner_jump(move):
        return f"jumped from corner {source} to corner {target}"
    if track.center in (source, target):
        return f"moved from {place_name(track, source)} to {place_name(track, target)}"
    home = " in the home row" * track.is_home(target)
    return f"moved {counted(len(move.path), 'hole')} from {source} to {target}{home}"


def _own(state: WahooState) -> tuple[int, ...]:
    return state.marbles[state.rules.seats.index(state.mover)]


def _why_stuck(state: WahooState) -> str:
    """Of each marble's reason, give that of the one that the player most wants to move."""
    own = _own(state)
    racing = [place for place in own if not state.rules.track.is_home(place)]
    return _obstacle(state, racing[0] if racing else HOLDING)


def _obstacle(state: WahooState, place: int, target: int | None = None) -> str:
    """Why the marble on `place` cannot take its route to `target`, by default its plain route."""
    routes = state.rules.lanes[state.mover].routes[state.dice[0]][place]
    route = next((route for route in routes if target in (None, route.target)), None)
    if route is None:
        return _why_no_route(state, place, target)
    if place == HOLDING:
        return "its own marble is on the start hole"
    if route.in_the_way.intersection(_own(state)) == {route.target}:
        return "it would land on its own marble"
    return "it would pass its own marble"


def _why_no_route(state: WahooState, place: int, target: int | None) -> str:
    rules, track, roll = state.rules, state.rules.track, state.dice[0]
    if place == HOLDING:
        return f"a marble needs {listed(map(a_face, rules.enter_on), 'or')} to come onto the board"
    if place == track.center:
        return f"a marble leaves the center only on a 1, to corner {track.corners[-1]}"
    if target == track.center:
        return _why_not_center(state)
    if target is None or target == place + roll:
        return OVERSHOOT
    if place in track.corners and (target - place) % track.holes == ARM:
        return _why_no_jump(state, place)
    return f"{a_face(roll)} moves a marble exactly {counted(roll, 'hole')} forward"


def _why_not_center(state: WahooState) -> str:
    if not state.rules.center:
        return "the center hole is a house rule that is not in play"
    return f"the center needs an exact roll, one step beyond corner {state.rules.track.corners[0]}"


def _why_no_jump(state: WahooState, corner: int) -> str:
    if not state.rules.corner_jump:
        return "the house rules allow no corner jump"
    if corner == state.rules.track.corners[-1]:
        return "there is no corner jump from the last corner, which would overshoot home"
    return f"a corner jump needs a {JUMP_ROLL}"


def why_not(state: WahooState, notation: str) -> str:
    own, track = _own(state), state.rules.track
    if notation == "pass":
        return "a player who has a legal move must make one"
    if notation == "enter":
        waiting = len(own) < state.rules.marbles
        return _obstacle(state, HOLDING) if waiting else "no marble is left in the holding row"
    if not re.fullmatch(f"{PLACE}-{PLACE}", notation):
        return "a move is written like 12-15, enter or pass"
    source, target = (part if part == "c" else int(part) for part in notation.split("-"))
    if track.numbers.get(source) not in own:
        return f"{state.mover} has no marble on place {source}"
    return (
        _obstacle(state, track.numbers[source], track.numbers[target])
        if target in track.numbers
        else OVERSHOOT
    )
