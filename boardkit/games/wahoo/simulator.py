"""Wahoo for large simulations: the very games that `state` and `bots` play, compiled by Numba.

A player's marbles are the bits of one number, so a few shifts find all their moves at once. Place
p is bit p + 1, its *slot*, which leaves bit 0 to stand for the holding row. A set of moves is a
mask too, of the slots that they start from. One marble can have two moves, so there are two masks:
*walks*, which include entering, and *shortcuts*, which are corner jumps and use of the center.

A processor cannot guess which way dice will send an `if`, and a wrong guess costs as much as the
rest of the roll. So the usual path does arithmetic on truth values where it can.
"""

from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from boardkit.engine.game import MAX_STEPS_IN_A_TURN
from boardkit.games.wahoo.rules import Wahoo
from boardkit.games.wahoo.state import WahooState
from boardkit.games.wahoo.track import FOUR_ARMS, HOLDING, START, Route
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


def bit(place: int) -> int:
    return 1 << (place + 1)


SLOTS = 65  # 64 is where `_lowest_slot` finds no move: a pass, which lands nowhere
MAX_SEATS = len(FOUR_ARMS.colors)
MAX_WALKS = 4
WALK, SHORTCUT = 0, 1
HOLDING_BIT, START_BIT = bit(HOLDING), bit(START)
HOME_BITS = sum(bit(place) for place in range(FOUR_ARMS.first_home, FOUR_ARMS.last_home + 1))
ENTER_APPEAL, JUMP_APPEAL, CAPTURE_APPEAL = 1_000, 2_000, 4_000  # each outweighs all below it


class TrackMasks(NamedTuple):
    """The house rules as tables, copied from the routes that the readable engine follows."""

    players: int
    marbles: int
    again_on: int  # a mask of rolls
    again_when_blocked: bool
    sources: Ints  # [roll, kind]: the slots that have such a route
    targets: Ints  # [roll, kind, slot]: the slot where it ends, or 0
    appeal: Ints  # [roll, kind, slot]: how much greedy likes it, captures aside
    in_the_way: Ints  # [roll, kind, slot]: where an own marble blocks it
    crossings: Ints  # [seat, slot, other seat]: the same hole, as a bit of that seat's


class Start(NamedTuple):
    marbles: Ints
    seat: int
    roll: int  # 0 if it is still to come


def play(job: Job, numbers: range) -> GameRows:
    state = cast(WahooState, job.start)
    marbles = np.zeros(MAX_SEATS, np.int64)
    marbles[: len(state.marbles)] = [sum(map(bit, places)) for places in state.marbles]
    start = Start(marbles, state.rules.seats.index(state.turn), sum(state.dice))
    table = blank_table(len(numbers))
    _play_games(_track(state.rules), series_of(job), start, marbles.copy(), numbers.start, table)
    return table


@lru_cache(maxsize=8)
def _track(rules: Wahoo) -> TrackMasks:
    sources = np.zeros((7, 2), np.int64)
    targets, appeal, in_the_way = np.zeros((3, 7, 2, SLOTS), np.int64)
    for roll, by_place in rules.lanes[FOUR_ARMS.colors[0]].routes.items():
        for place, routes in by_place.items():
            for route in routes:
                is_shortcut = FOUR_ARMS.is_corner_jump(route.move) or FOUR_ARMS.center in (
                    place,
                    route.target,
                )
                at = roll, SHORTCUT if is_shortcut else WALK, place + 1
                sources[at[:2]] |= bit(place)
                targets[at], appeal[at] = route.target + 1, _appeal(route)
                in_the_way[at] = sum(map(bit, route.in_the_way))
    again = sum(1 << roll for roll in rules.again_on), rules.again_when_blocked
    tables = sources, targets, appeal, in_the_way, _crossings(rules)
    return TrackMasks(rules.players, rules.marbles, *again, *tables)


def _appeal(route: Route) -> int:
    progress = (
        2 * FOUR_ARMS.corners[-1] - 1 if route.target == FOUR_ARMS.center else 2 * route.target
    )
    enters = route.move.source is None
    return JUMP_APPEAL * FOUR_ARMS.is_corner_jump(route.move) + ENTER_APPEAL * enters + progress


def _crossings(rules: Wahoo) -> Ints:
    table = np.zeros((MAX_SEATS, SLOTS, MAX_SEATS), np.int64)
    for lane in rules.lanes.values():
        for place, crossings in enumerate(lane.crossings):
            for other, their_place in crossings:
                table[lane.seat, place + 1, other] = bit(their_place)
    return table


# Which moves there are


@compiled
def _lowest_slot(mask: int) -> int:
    return count_bits(~mask & (mask - 1))


@compiled
def _walks(track: TrackMasks, own: int, roll: int) -> int:
    # Smear each marble back over the `roll` slots behind it, which it blocks: 1, 2, 4, then 6.
    blocked = own >> 1
    blocked |= blocked >> min(1, roll - 1)
    blocked |= blocked >> min(2, max(0, roll - 2))
    blocked |= blocked >> max(0, roll - 4)
    may_enter = (count_bits(own) < track.marbles) & (own & START_BIT == 0)
    return int(track.sources[roll, WALK] & (own & ~blocked | may_enter * HOLDING_BIT))


@compiled
def _shortcuts(track: TrackMasks, own: int, roll: int) -> int:
    shortcuts, candidates = 0, own & track.sources[roll, SHORTCUT]
    while candidates:
        slot = _lowest_slot(candidates)
        shortcuts |= (own & track.in_the_way[roll, SHORTCUT, slot] == 0) << slot
        candidates &= candidates - 1
    return shortcuts


@compiled
def _first_move(walks: int, shortcuts: int) -> tuple[int, int, int, int]:
    """The kind and slot of the move that `moves()` lists first, and the masks without it."""
    if _lowest_slot(walks) <= _lowest_slot(shortcuts):
        return WALK, _lowest_slot(walks), walks & (walks - 1), shortcuts
    return SHORTCUT, _lowest_slot(shortcuts), walks, shortcuts & (shortcuts - 1)


@compiled
def _captures(track: TrackMasks, marbles: Ints, seat: int, target: int) -> bool:
    victims = 0
    for other in range(MAX_SEATS):
        victims |= marbles[other] & track.crossings[seat, target, other]
    return victims != 0


# The bots. Each gives the kind and slot of its move.


@compiled
def _random(walks: int, shortcuts: int, key: Key) -> tuple[int, int]:
    chosen = below(count_bits(walks) + count_bits(shortcuts), key, 0)
    if shortcuts:
        for _ in range(chosen + 1):
            kind, slot, walks, shortcuts = _first_move(walks, shortcuts)
        return kind, slot
    for skipped in range(MAX_WALKS - 1):
        walks &= walks - (skipped < chosen)  # drops the lowest bit, or nothing
    return WALK, _lowest_slot(walks)


@compiled
def _greedy(
    track: TrackMasks, marbles: Ints, seat: int, roll: int, walks: int, shortcuts: int
) -> tuple[int, int]:
    best, highest = (WALK, SLOTS - 1), -1
    while walks | shortcuts:
        kind, slot, walks, shortcuts = _first_move(walks, shortcuts)
        captures = _captures(track, marbles, seat, track.targets[roll, kind, slot])
        appeal = track.appeal[roll, kind, slot] + CAPTURE_APPEAL * captures
        if appeal > highest:
            best, highest = (kind, slot), appeal
    return best


# Playing


@compiled
def _spend(
    track: TrackMasks, marbles: Ints, seat: int, roll: int, greedy: bool, key: Key
) -> tuple[bool, bool]:
    """Choose a move and make it. Say whether a marble moved, and whether it captured."""
    own = marbles[seat]
    walks, shortcuts = _walks(track, own, roll), _shortcuts(track, own, roll)
    if greedy:
        kind, slot = _greedy(track, marbles, seat, roll, walks, shortcuts)
    else:
        kind, slot = _random(walks, shortcuts, key)
    target = track.targets[roll, kind, slot]
    captures = _captures(track, marbles, seat, target)
    if captures:
        for other in range(MAX_SEATS):
            marbles[other] &= ~track.crossings[seat, target, other]
    # Entering leaves slot 0 and a pass both leaves and reaches it, so that bit is never kept.
    marbles[seat] = (own ^ 1 << slot % 64 | 1 << target) & ~HOLDING_BIT
    return walks | shortcuts != 0, captures


@compiled
def _play_game(
    track: TrackMasks, series: Series, game: int, marbles: Ints, seat: int, roll: int
) -> tuple[int, int, int, int]:
    dice, seating = dice_key(series, game), game % track.players
    rolls = turns = captures = steps = 0
    give_up_at = MAX_STEPS_IN_A_TURN
    while turns < series.max_turns and steps < give_up_at:
        if steps or not roll:
            roll = roll_die(series.die, dice, rolls)
            rolls, steps = rolls + 1, steps + 1
            if steps == give_up_at:
                break
        key = bot_key(series, game, seat, steps)
        moved, captured = _spend(track, marbles, seat, roll, series.greedy[seating, seat], key)
        captures, steps = captures + captured, steps + 1
        if count_bits(marbles[seat] & HOME_BITS) == track.marbles:
            return seat, rolls, turns + 1, captures
        ends_turn = 1 - (track.again_on >> roll & (moved | track.again_when_blocked))
        turns, seat = turns + ends_turn, seat + ends_turn
        seat *= seat < track.players
        give_up_at = max(give_up_at, ends_turn * (steps + MAX_STEPS_IN_A_TURN))
    return UNFINISHED, rolls, turns, captures


@entry_point
def _play_games(
    track: TrackMasks, series: Series, start: Start, marbles: Ints, first: int, table: GameRows
) -> None:
    for row in range(len(table)):
        for seat in range(MAX_SEATS):
            marbles[seat] = start.marbles[seat]
        outcome = _play_game(track, series, first + row, marbles, start.seat, start.roll)
        for column, count in enumerate(outcome):
            table[row, column] = count
