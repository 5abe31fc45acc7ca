"""Forward Advance in words: what a move did, and why another is forbidden."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from boardkit.engine.state import Move
from boardkit.engine.words import a_roll, listed, titled
from boardkit.games.forward_advance.grid import DIAGONAL_NUMBERS, OPPONENT

if TYPE_CHECKING:
    from boardkit.games.forward_advance.state import ForwardAdvanceState


def _their(state: ForwardAdvanceState, number: int | None) -> str:
    return f"{titled(OPPONENT[state.turn])}'s {number}"


def _is_jump(state: ForwardAdvanceState, move: Move) -> bool:
    return state.rules.grid.distance(str(move.source), str(move.target)) > 1


def waiting_status(state: ForwardAdvanceState) -> str:
    return f"{titled(state.turn)} to put {_their(state, state.captured)} back."


def label(state: ForwardAdvanceState, move: Move) -> str:
    if move.target is None:
        return "End turn"
    if move.source is None:
        return f"Put it on {move.target}"
    verb = "Jump" if _is_jump(state, move) else "Move"
    return f"{verb} to {move.target}{' and capture' * move.captures}"


def spell_out(state: ForwardAdvanceState, move: Move) -> str:
    if move.target is None:
        return "end the turn"
    if move.source is None:
        return f"put {_their(state, state.captured)} back on {move.target}"
    verb = "jump" if _is_jump(state, move) else "move"
    number = state.pieces[state.turn][str(move.source)]
    return (
        f"{verb} the {number} from {move.source} to {move.target}{' and capture' * move.captures}"
    )


def feats(state: ForwardAdvanceState, move: Move) -> tuple[str, ...]:
    if move.source is None:
        return ()
    done = {
        "capture": move.captures,
        "jump": _is_jump(state, move),
        f"move a {state.pieces[state.turn][str(move.source)]}": True,
    }
    return tuple(feat for feat, is_done in done.items() if is_done)


def describe(state: ForwardAdvanceState, move: Move, after: ForwardAdvanceState) -> str:
    player = titled(state.turn)
    if move.target is None:
        if len(state.moves()) == 1:
            return f"{player} cannot play {a_roll(state.dice)}, so the turn ends."
        return f"{player} ended the turn, leaving {a_roll(state.dice)} unused."
    if move.source is None:
        return f"{player} put {_their(state, state.captured)} back on {move.target}."
    return f"{player} {listed(_deeds(state, move, after))}."


def _deeds(state: ForwardAdvanceState, move: Move, after: ForwardAdvanceState) -> list[str]:
    number = state.pieces[state.turn][str(move.source)]
    verb = "jumped" if _is_jump(state, move) else "moved"
    kind = "super " if after.captured and after.captured >= number else ""
    safe = "the safe square " * state.rules.shelters(str(move.target), state.turn)
    deeds = [f"{verb} a {kind}{number} from {move.source} to {safe}{move.target}"]
    if move.captures:
        deeds.append(f"captured {_their(state, after.captured)}")
    if after.scored != state.scored:
        deeds.append(f"scored the {number}")
    return deeds


def why_not(state: ForwardAdvanceState, notation: str) -> str:
    if state.captured is not None:
        return _why_not_placed(state, notation)
    if notation.startswith("@"):
        return "no captured marker is waiting to be put back"
    if not re.fullmatch(r"[a-z]\d{1,2}-[a-z]\d{1,2}", notation):
        return "a move is written like d2-d3, @e8 or end"
    source, target = notation.split("-")
    for square in (source, target):
        if square not in state.rules.grid.squares:
            return f"{square} is off the board"
    number = state.pieces[state.turn].get(source)
    if number is None:
        return f"{state.turn} has no marker on {source}"
    if number not in state.dice:
        return f"a marker moves only on a die of its own number, and no {number} is left to spend"
    return _why_no_way(state, source, target, number) or _why_no_landing(state, target, number)


def _why_not_placed(state: ForwardAdvanceState, notation: str) -> str:
    if not notation.startswith("@"):
        return "the captured marker must be put back first"
    if state.marker(notation[1:]):
        return f"a captured marker needs an empty square, and {notation[1:]} is taken"
    return (
        "a captured marker goes in its owner's starting area, "
        "or on the nearest rank with room if that is full"
    )


def _why_no_way(state: ForwardAdvanceState, source: str, target: str, number: int) -> str | None:
    grid = state.rules.grid
    ray = next((ray for ray in grid.rays(source, DIAGONAL_NUMBERS[0]) if target in ray), None)
    if ray is None:
        return "a marker steps one square, or jumps in a straight line over one or two markers"
    if ray not in grid.rays(source, number):
        return "only 1s and 6s go diagonally"
    jumped = ray[: ray.index(target)]
    if not all(map(state.marker, jumped)):
        return "a marker steps one square at a time, and a jump may pass only over markers"
    if state.dice.count(number) <= len(jumped):
        return f"this jump needs {len(jumped) + 1} equal dice, all showing {number}"
    return None


def _why_no_landing(state: ForwardAdvanceState, target: str, number: int) -> str:
    opponent = OPPONENT[state.turn]
    victim = state.pieces[opponent].get(target)
    if victim is None:
        return f"its own marker is on {target}"
    if state.rules.shelters(target, opponent):
        return "a marker on a safe square cannot be captured"
    if victim == number:
        return "equal numbers cannot capture each other"
    return f"a {number} cannot capture a higher number unless it is leaving a safe square"
