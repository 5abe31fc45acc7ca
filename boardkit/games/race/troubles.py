"""Finding out whether a race is sure to end, quickly enough to ask after every edit."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby

from boardkit.engine.words import listed
from boardkit.games.race.rules import Race
from boardkit.games.race.state import RaceState
from boardkit.games.race.trip import START, ends_from, spread, trip

# Players can hold each other back for good only while they have next to no choice of squares.
MOST_ROLLS_IN_A_DEADLOCK = 1_000


def troubles(race: Race) -> list[str]:
    """Why this race cannot end, or where it traps its players. A sound race has none."""
    last = race.squares
    leads_to = {square: ends_from(race, square) for square in range(last + 1)}
    reached = spread(START, lambda square: leads_to[square])
    if last not in reached:
        return [f"Nobody can win, so this game can never end. {_how_far(race, max(reached))}"]
    if race.send_back and _is_deadlocked(race):
        return [
            "Nobody can win, so this game can never end. "
            f"The players always send each other back before anyone reaches square {last}."
        ]
    traps = sorted(reached - _leading_to(last, leads_to))
    if not traps:
        return []
    stuck = f"A player who gets to square {_spans(traps)} can never reach square {last}"
    # Only a trap whose every roll earns another keeps the other players from moving.
    turn_ends = _leading_to(last, leads_to | {it: {last} for it in traps if _ends_turn(race, it)})
    if not race.send_back or race.players == 1 or not turn_ends.issuperset(traps):
        return [f"This game might never end. {stuck}."]
    if len(traps) < race.players:
        return []  # There is no room to trap everyone, and whoever is free can win.
    return [f"{stuck}, unless someone sends them back. If everyone is stuck, the game cannot end."]


def _how_far(race: Race, farthest: int) -> str:
    if farthest == START:
        return f"No {race.die.words.use} gets a player onto the board."
    return f"The finish is square {race.squares}, but nobody can stop beyond square {farthest}."


def _ends_turn(race: Race, square: int) -> bool:
    return not all(trip(race, square, roll).again for roll in race.die.faces)


def _is_deadlocked(race: Race) -> bool:
    seen, waiting, rolls = {race.start()}, [race.start()], 0
    while waiting:
        state = waiting.pop()
        following: set[RaceState] = {state.after_roll((it,)) for it in state.next_device().faces}
        rolls += len(state.next_device().faces)
        if rolls > MOST_ROLLS_IN_A_DEADLOCK or any(it.winner for it in following):
            return False
        waiting += following - seen
        seen |= following
    return True


def _leading_to(goal: int, leads_to: Mapping[int, set[int]]) -> set[int]:
    comes_from = defaultdict(list)
    for square, ends in leads_to.items():
        for end in ends:
            comes_from[end].append(square)
    return spread(goal, lambda square: comes_from[square])


def _spans(squares: list[int]) -> str:
    """Such as: 3, 4 or 10 to 20."""
    parts: list[object] = []
    for _, pairs in groupby(enumerate(squares), lambda pair: pair[1] - pair[0]):
        run = [square for _, square in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 3 else run
    return listed(parts, "or")
