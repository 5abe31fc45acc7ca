"""Forward Advance for large simulations: the games that `state` and `bots` play, compiled by Numba.

Everything is a number here. Squares count in the order a1, a2 ... b1, in which moves are listed.
Markers count red's two 1s, its two 2s and so on, and then green's.
"""

from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from boardkit.games.forward_advance.bots import END_NOISE, MOVE_NOISE
from boardkit.games.forward_advance.grid import AREA_DEPTH, COLORS, COPIES, LONGEST_JUMP, NUMBERS
from boardkit.games.forward_advance.rules import ForwardAdvance
from boardkit.games.forward_advance.state import ForwardAdvanceState
from boardkit.sampling.compiled import (
    Ints,
    Key,
    Series,
    below,
    bot_key,
    compiled,
    dice_key,
    entry_point,
    roll_die,
    series_of,
)
from boardkit.sampling.job import UNFINISHED, GameRows, Job, blank_table

NONE = -1  # no marker, no square, or the move `end`
WAITING = -2  # where a captured marker is until it is put back
SET = len(NUMBERS) * COPIES
DIRECTIONS = 8
DICE = ForwardAdvance.dice_per_roll
ALL_NUMBERS = sum(1 << number for number in NUMBERS)


class GridTables(NamedTuple):
    """The house rules as tables, copied from the readable engine's."""

    scores_once: bool
    furthest: int  # the ranks to go from a color's back rank
    rays: Ints  # [number, square, direction, distance - 1]: a square, or NONE
    advance: Ints  # [color, square]
    shelters: Ints  # [color, square]


class Position(NamedTuple):
    """A position, changed in place."""

    markers: Ints  # by square
    squares: Ints  # by marker
    scored: Ints  # by color, a mask of numbers
    dice: Ints  # by number, how many are left


def play(job: Job, numbers: range) -> GameRows:
    state = cast(ForwardAdvanceState, job.start)
    start, turn, table = _board(state), COLORS.index(state.turn), blank_table(len(numbers))
    moves = np.zeros((len(start.markers) + SET * DIRECTIONS, 3), np.int64)  # ample
    grid, series = _grid(state.rules), series_of(job)
    _play_games(grid, series, start, turn, _board(state), moves, numbers.start, table)
    return table


@lru_cache(maxsize=8)
def _grid(rules: ForwardAdvance) -> GridTables:
    grid, index = rules.grid, rules.grid.index
    rays = np.full((len(NUMBERS) + 1, len(index), DIRECTIONS, LONGEST_JUMP), NONE, np.int64)
    for number in NUMBERS:
        for square in index:
            for direction, ray in enumerate(grid.rays(square, number)):
                rays[number, index[square], direction, : len(ray)] = [index[to] for to in ray]
    advance = np.array([[grid.advance(c, square) for square in index] for c in COLORS], np.int64)
    shelters = np.array([[rules.shelters(square, c) for square in index] for c in COLORS], np.int64)
    return GridTables(rules.scoring == "once", grid.ranks - AREA_DEPTH, rays, advance, shelters)


def _board(state: ForwardAdvanceState) -> Position:
    index = state.rules.grid.index
    markers = np.full(len(index), NONE, np.int64)
    squares = np.full(len(COLORS) * SET, NONE, np.int64)
    for side, color in enumerate(COLORS):
        placed = [(index[square], number) for square, number in state.pieces[color].items()]
        if state.captured and color != state.turn:
            placed.append((WAITING, state.captured))
        for square, number in placed:
            marker = side * SET + (number - 1) * COPIES
            marker += int(squares[marker] != NONE)  # the second of a pair
            squares[marker] = square
            if square != WAITING:
                markers[square] = marker
    scored = np.array([sum(1 << n for n in state.scored[color]) for color in COLORS], np.int64)
    dice = np.array([state.dice.count(n) for n in range(len(NUMBERS) + 1)], np.int64)
    return Position(markers, squares, scored, dice)


@compiled
def _number(marker: int) -> int:
    return marker % SET // COPIES + 1


@compiled
def _to_go(grid: GridTables, color: int, square: int) -> int:
    if square < 0:
        return grid.furthest if square == WAITING else 0
    return int(max(0, grid.furthest - grid.advance[color, square]))


@compiled
def _has_won(grid: GridTables, board: Position, color: int) -> bool:
    across = board.scored[color]
    for marker in range(color * SET, (color + 1) * SET):
        if board.squares[marker] >= 0 and _to_go(grid, color, board.squares[marker]) == 0:
            across |= 1 << _number(marker)
    return bool(across == ALL_NUMBERS)


# Which moves there are. Each fills rows of `moves` with (source, target, dice spent).


@compiled
def _list_moves(grid: GridTables, board: Position, turn: int, moves: Ints) -> int:
    count = 0
    for source in range(len(board.markers)):
        marker = board.markers[source]
        if marker // SET == turn and board.dice[_number(marker)]:
            count = _add_moves_from(grid, board, source, moves, count)
    moves[count, 0], moves[count, 1], moves[count, 2] = NONE, NONE, 0
    return count + 1


@compiled
def _add_moves_from(grid: GridTables, board: Position, source: int, moves: Ints, count: int) -> int:
    number = _number(board.markers[source])
    for direction in range(DIRECTIONS):
        for distance in range(1, board.dice[number] + 1):
            target = grid.rays[number, source, direction, distance - 1]
            if target == NONE:
                break
            is_empty = board.markers[target] == NONE
            if is_empty or _may_capture(grid, board, source, target):
                moves[count, 0], moves[count, 1], moves[count, 2] = source, target, distance
                count += 1
            if is_empty:
                break
    return count


@compiled
def _may_capture(grid: GridTables, board: Position, source: int, target: int) -> bool:
    marker, victim = board.markers[source], board.markers[target]
    if marker // SET == victim // SET or grid.shelters[victim // SET, target]:
        return False
    return _number(marker) > _number(victim) or grid.shelters[marker // SET, source] != 0


# What a move does


@compiled
def _move(grid: GridTables, board: Position, source: int, target: int) -> int:
    """Move a marker, and return the one that it captures, or NONE."""
    marker, victim = board.markers[source], board.markers[target]
    board.markers[source], board.markers[target], board.squares[marker] = NONE, marker, target
    if victim != NONE:
        board.squares[victim] = WAITING
    if grid.scores_once and _to_go(grid, marker // SET, target) == 0:
        board.scored[marker // SET] |= 1 << _number(marker)
    return int(victim)


@compiled
def _take_back(board: Position, source: int, target: int, victim: int, scored: int) -> None:
    marker = board.markers[target]
    board.markers[source], board.markers[target], board.squares[marker] = marker, victim, source
    board.scored[marker // SET] = scored
    if victim != NONE:
        board.squares[victim] = target


@compiled
def _put_back(
    grid: GridTables, board: Position, marker: int, greedy: bool, key: Key, moves: Ints
) -> None:
    """Both bots pick a square at random, but greedy only from the rank furthest back."""
    owner, depth, count = marker // SET, len(board.markers), 0
    for square in range(len(board.markers)):
        if board.markers[square] == NONE:
            depth = min(depth, grid.advance[owner, square])
    depth = depth if greedy else max(depth, AREA_DEPTH - 1)
    for square in range(len(board.markers)):
        if board.markers[square] == NONE and grid.advance[owner, square] <= depth:
            moves[count, 1], count = square, count + 1
    target = moves[below(count, key, 0), 1]
    board.markers[target], board.squares[marker] = marker, target


# The greedy bot


@compiled
def _race_cost(grid: GridTables, board: Position, color: int) -> int:
    cost = 0
    for marker in range(color * SET, (color + 1) * SET, COPIES):
        if not board.scored[color] >> _number(marker) & 1:
            nearer = _to_go(grid, color, board.squares[marker])
            other = _to_go(grid, color, board.squares[marker + 1])
            if board.squares[marker + 1] != NONE and other < nearer:
                nearer, other = other, nearer
            cost += 100 * nearer + 6 * nearer * nearer + 15 * other + 100 * (nearer > 0)
    return cost


@compiled
def _greedy(grid: GridTables, board: Position, turn: int, key: Key, moves: Ints, count: int) -> int:
    best, highest, scored = NONE, 0, board.scored[turn]
    for n in range(count):
        source, target = moves[n, 0], moves[n, 1]
        victim = NONE if source == NONE else _move(grid, board, source, target)
        wins = _has_won(grid, board, turn)
        score = 3 * _race_cost(grid, board, 1 - turn) - 10 * _race_cost(grid, board, turn)
        score += below(END_NOISE if source == NONE else MOVE_NOISE, key, n)
        if source != NONE:
            _take_back(board, source, target, victim, scored)
        if wins:
            return n
        if best == NONE or score > highest:
            best, highest = n, score
    return best


# Playing


@compiled
def _spend(
    grid: GridTables, board: Position, turn: int, greedy: bool, key: Key, moves: Ints
) -> int:
    """Choose a move and make it. Return the marker that it captures, or NONE."""
    count = _list_moves(grid, board, turn, moves)
    n = _greedy(grid, board, turn, key, moves, count) if greedy else below(count, key, 0)
    source, target = moves[n, 0], moves[n, 1]
    if source == NONE:
        for number in NUMBERS:
            board.dice[number] = 0
        return NONE
    board.dice[_number(board.markers[source])] -= moves[n, 2]
    return _move(grid, board, source, target)


@compiled
def _play_game(
    grid: GridTables, series: Series, game: int, board: Position, turn: int, moves: Ints
) -> tuple[int, int, int, int]:
    rolls = turns = captures = steps = 0
    waiting = NONE
    for marker in range(len(board.squares)):
        waiting = marker if board.squares[marker] == WAITING else waiting
    while turns < series.max_turns:
        if waiting == NONE and not board.dice.sum():
            for n in range(DICE):
                board.dice[roll_die(series.die, dice_key(series, game), rolls * DICE + n)] += 1
            rolls, steps = rolls + 1, steps + 1
        greedy, key = series.greedy[game % 2, turn], bot_key(series, game, turn, steps)
        if waiting == NONE:
            waiting = _spend(grid, board, turn, greedy, key, moves)
        else:
            _put_back(grid, board, waiting, greedy, key, moves)
            waiting = NONE
        steps += 1
        if waiting != NONE:
            captures += 1
        elif _has_won(grid, board, turn):
            return turn, rolls, turns + 1, captures
        elif not board.dice.sum():
            turn, turns = 1 - turn, turns + 1
    return UNFINISHED, rolls, turns, captures


@entry_point
def _play_games(
    grid: GridTables,
    series: Series,
    start: Position,
    turn: int,
    board: Position,
    moves: Ints,
    first: int,
    table: GameRows,
) -> None:
    for row in range(len(table)):
        for part in range(len(board)):
            for n in range(len(board[part])):
                board[part][n] = start[part][n]
        outcome = _play_game(grid, series, first + row, board, turn, moves)
        for column, count in enumerate(outcome):
            table[row, column] = count
