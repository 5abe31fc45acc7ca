"""Wahoo for large simulations: the very games that `state` and `bots` play, compiled by Numba.

A player's marbles are the bytes of one number, from the hindmost up. Place p is written p + 1, its
*slot*, which leaves 0 for the holding row. A marble can have two moves: a *walk*, which includes
entering, and a *shortcut*, which is a corner jump or a use of the center. So a move is numbered
2 * marble + kind, which is the order of `moves()`, and a set of moves is a mask of eight bits.

A processor cannot guess which way dice will send an `if`, and a wrong guess costs as much as the
rest of the roll. So the usual path does arithmetic on truth values where it can.
"""

from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from boardkit.engine.game import MAX_STEPS_IN_A_TURN
from boardkit.games.wahoo.rules import Wahoo
from boardkit.games.wahoo.state import Marbles, WahooState
from boardkit.games.wahoo.track import HOLDING, Route, Track
from boardkit.sampling.compiled import (
    Ints,
    Key,
    Series,
    below,
    bot_key,
    compiled,
    count_bits,
    dice_key,
    entry_point,
    roll_die,
    series_of,
)
from boardkit.sampling.job import UNFINISHED, GameRows, Job, blank_table

SLOTS = 128
NO_SLOT = SLOTS - 1  # beyond every place: it fills spare bytes, and ends routes that do not exist
MOST_MARBLES = 4
WALK, SHORTCUT = 0, 1
NO_MOVE = 2 * MOST_MARBLES  # a pass, as the walk of a fifth marble that stays on NO_SLOT
PRIVATE = SLOTS - 1  # the hole of every place where nobody can be captured
ENTER_APPEAL, JUMP_APPEAL, CAPTURE_APPEAL = 1_000, 2_000, 4_000  # each outweighs all below it

# [set of moves, n]: the nth move in it
NTH_MOVE = np.array(
    [
        ([move for move in range(NO_MOVE) if moves >> move & 1] + [NO_MOVE] * NO_MOVE)[:NO_MOVE]
        for moves in range(1 << NO_MOVE)
    ],
    np.int8,
)


class TrackTables(NamedTuple):
    """The house rules as tables, copied from the routes that the readable engine follows."""

    players: int
    marbles: int
    first_home: int  # as a slot
    center: int  # as a slot
    again_on: int  # a mask of rolls
    again_when_blocked: bool
    partners: Ints  # [seat]: its partner, or else itself
    # The rest are flat, and read by `_at`.
    holes: Ints  # [seat, slot]
    targets: Ints  # [2 * roll + kind, slot]: the slot where the route ends
    appeal: Ints  # [2 * roll + kind, slot]: how much greedy likes it, captures aside
    in_the_way: Ints  # [SLOTS * roll + slot, other slot]: 1 if that blocks the shortcut


class PackedBoard(NamedTuple):
    marbles: Ints  # [seat]
    occupants: Ints  # [hole]: SLOTS * seat + slot, or 0


class Start(NamedTuple):
    pieces: PackedBoard
    seat: int
    roll: int  # 0 if it is still to come


def play(job: Job, numbers: range) -> GameRows:
    state = cast(WahooState, job.start)
    track, table = _track(state.rules), blank_table(len(numbers))
    start = Start(_pieces(track, state), state.rules.seats.index(state.turn), sum(state.dice))
    _play_games(track, series_of(job), start, _pieces(track, state), numbers.start, table)
    return table


def _pieces(track: TrackTables, state: WahooState) -> PackedBoard:
    occupants = np.zeros(SLOTS, np.int64)
    for seat, places in enumerate(state.marbles):
        for place in places:
            occupants[track.holes[SLOTS * seat + place + 1]] = SLOTS * seat + place + 1
    occupants[PRIVATE] = 0
    return PackedBoard(
        np.array([_packed(it, track.marbles) for it in state.marbles], np.int64), occupants
    )


def _packed(places: Marbles, marbles: int) -> int:
    slots = [place + 1 for place in (HOLDING,) * (marbles - len(places)) + places]
    return int.from_bytes(bytes(slots).ljust(MOST_MARBLES + 1, bytes([NO_SLOT])), "little")


@lru_cache(maxsize=8)
def _track(rules: Wahoo) -> TrackTables:
    track, lanes = rules.track, rules.lanes
    sizes = rules.players, rules.marbles, track.first_home + 1, track.center + 1
    again = sum(1 << roll for roll in rules.again_on), rules.again_when_blocked
    partners = np.array([lanes[it.partner or it.color].seat for it in lanes.values()], np.int64)
    return TrackTables(*sizes, *again, partners, _holes(rules), *_routes(rules))


def _holes(rules: Wahoo) -> Ints:
    holes = [[rules.track.hole(color, slot - 1) for slot in range(SLOTS)] for color in rules.seats]
    return np.array(
        [[PRIVATE if it is None else it for it in row] for row in holes], np.int64
    ).ravel()


def _routes(rules: Wahoo) -> tuple[Ints, Ints, Ints]:
    track = rules.track
    targets, appeal = np.full((2, 7, 2, SLOTS), NO_SLOT, np.int64)
    in_the_way = np.zeros((7, SLOTS, SLOTS), np.int64)
    for roll, by_place in rules.lanes["red"].routes.items():
        for place, routes in by_place.items():
            for route in routes:
                is_shortcut = track.is_corner_jump(route.move) or track.center in (
                    place,
                    route.target,
                )
                at = roll, SHORTCUT if is_shortcut else WALK, place + 1
                targets[at], appeal[at] = route.target + 1, _appeal(track, route)
                if is_shortcut:
                    in_the_way[roll, place + 1, [it + 1 for it in route.in_the_way]] = 1
    return targets.ravel(), appeal.ravel(), in_the_way.ravel()


def _appeal(track: Track, route: Route) -> int:
    progress = 2 * track.corners[-1] - 1 if route.target == track.center else 2 * route.target
    enters = route.move.source is None
    return JUMP_APPEAL * track.is_corner_jump(route.move) + ENTER_APPEAL * enters + progress


@compiled
def _at(table: Ints, row: int, slot: int) -> int:
    # Numba tests a signed index for being negative, at every look.
    return int(table[np.uint64(SLOTS * row + slot)])


@compiled
def _hole(track: TrackTables, seat: int, slot: int) -> np.uint64:
    return np.uint64(_at(track.holes, seat, slot))


# One player's marbles


@compiled
def _slot(own: int, marble: int) -> int:
    return own >> 8 * marble & NO_SLOT


@compiled
def _in_order(own: int) -> int:
    a, b, c, d = _slot(own, 0), _slot(own, 1), _slot(own, 2), _slot(own, 3)
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, b, c, d = min(a, c), min(b, d), max(a, c), max(b, d)
    return a | min(b, c) << 8 | max(b, c) << 16 | d << 24 | NO_SLOT << 32


@compiled
def _sent_back(own: int, slot: int) -> int:
    for marble in range(MOST_MARBLES):
        own -= (_slot(own, marble) == slot) * slot << 8 * marble
    return _in_order(own)


@compiled
def _all_home(track: TrackTables, own: int) -> bool:
    return _slot(own, 0) >= track.first_home and _slot(own, track.marbles - 1) != track.center


# Which moves there are


@compiled
def _moves(track: TrackTables, own: int, roll: int) -> int:
    moves, nearest_shortcut = 0, NO_SLOT
    for marble in range(MOST_MARBLES):
        slot = _slot(own, marble)
        # A walk must stop short of the next marble. That lets only one leave the holding row.
        moves |= (_at(track.targets, 2 * roll + WALK, slot) < _slot(own, marble + 1)) << 2 * marble
        nearest_shortcut = min(nearest_shortcut, _at(track.targets, 2 * roll + SHORTCUT, slot))
    return moves if nearest_shortcut == NO_SLOT else moves | _shortcuts(track, own, roll)


@compiled
def _shortcuts(track: TrackTables, own: int, roll: int) -> int:
    moves = 0
    for marble in range(MOST_MARBLES):
        slot = _slot(own, marble)
        blocked = _at(track.targets, 2 * roll + SHORTCUT, slot) == NO_SLOT
        for other in range(MOST_MARBLES):
            blocked |= _at(track.in_the_way, SLOTS * roll + slot, _slot(own, other)) != 0
        moves |= (not blocked) << 2 * marble + SHORTCUT
    return moves


# The bots


@compiled
def _random(moves: int, key: Key) -> int:
    return int(NTH_MOVE[np.uint64(moves), np.uint64(below(count_bits(moves), key, 0))])


@compiled
def _greedy(track: TrackTables, pieces: PackedBoard, seat: int, roll: int, moves: int) -> int:
    best, highest = NO_MOVE, -2 * CAPTURE_APPEAL
    while moves:
        move = count_bits(~moves & (moves - 1))  # the lowest
        way, slot = 2 * roll + (move & 1), _slot(pieces.marbles[seat], move >> 1)
        victim = pieces.occupants[_hole(track, seat, _at(track.targets, way, slot))]
        appeal = _at(track.appeal, way, slot)
        if victim:
            appeal += -CAPTURE_APPEAL if victim // SLOTS == track.partners[seat] else CAPTURE_APPEAL
        if appeal > highest:
            best, highest = move, appeal
        moves &= moves - 1
    return best


# Playing


@compiled
def _move(track: TrackTables, pieces: PackedBoard, seat: int, roll: int, move: int) -> bool:
    """Make a move, and say whether it captured."""
    marbles, occupants = pieces
    marble, kind = move >> 1, move & 1
    source = _slot(marbles[seat], marble)
    target = _at(track.targets, 2 * roll + kind, source)
    marbles[seat] += target - source << 8 * marble
    if kind == SHORTCUT:
        marbles[seat] = _in_order(marbles[seat])
    left, reached = _hole(track, seat, source), _hole(track, seat, target)
    victim = occupants[reached]
    occupants[reached] = SLOTS * seat + target
    occupants[left] = occupants[PRIVATE] = 0
    if victim:
        marbles[victim // SLOTS] = _sent_back(marbles[victim // SLOTS], victim % SLOTS)
    return bool(victim)


@compiled
def _play_game(
    track: TrackTables, series: Series, game: int, pieces: PackedBoard, seat: int, roll: int
) -> tuple[int, int, int, int]:
    dice, seating, marbles = dice_key(series, game), game % track.players, pieces.marbles
    rolls = turns = captures = steps = 0
    give_up_at = MAX_STEPS_IN_A_TURN
    while turns < series.max_turns and steps < give_up_at:
        if steps or not roll:
            roll = roll_die(series.die, dice, rolls)
            rolls, steps = rolls + 1, steps + 1
            if steps == give_up_at:
                break
        mover = track.partners[seat] if _all_home(track, marbles[seat]) else seat
        moves = _moves(track, marbles[mover], roll)
        if series.greedy[seating, seat]:
            move = _greedy(track, pieces, mover, roll, moves)
        else:
            move = _random(moves, bot_key(series, game, seat, steps))
        captures, steps = captures + _move(track, pieces, mover, roll, move), steps + 1
        if _all_home(track, marbles[mover]) and _all_home(track, marbles[track.partners[mover]]):
            return seat, rolls, turns + 1, captures
        ends_turn = 1 - (track.again_on >> roll & ((moves != 0) | track.again_when_blocked))
        turns, seat = turns + ends_turn, seat + ends_turn
        seat *= seat < track.players
        give_up_at = max(give_up_at, ends_turn * (steps + MAX_STEPS_IN_A_TURN))
    return UNFINISHED, rolls, turns, captures


@entry_point
def _play_games(
    track: TrackTables,
    series: Series,
    start: Start,
    pieces: PackedBoard,
    first: int,
    table: GameRows,
) -> None:
    for row in range(len(table)):
        for seat in range(track.players):
            pieces.marbles[seat] = start.pieces.marbles[seat]
        for hole in range(SLOTS):
            pieces.occupants[hole] = start.pieces.occupants[hole]
        outcome = _play_game(track, series, first + row, pieces, start.seat, start.roll)
        for column, count in enumerate(outcome):
            table[row, column] = count
