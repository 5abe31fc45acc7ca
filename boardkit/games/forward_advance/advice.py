"""Why a Forward Advance move is good or bad, from what it does and the exact chances of capture."""

from collections.abc import Iterator, Sequence

from boardkit.coaching.danger import risks
from boardkit.engine.state import Move, Place
from boardkit.engine.words import counted, listed, titled
from boardkit.games.forward_advance.grid import OPPONENT
from boardkit.games.forward_advance.state import ForwardAdvanceState

MOST_FACTS = 3


def reason(state: ForwardAdvanceState, move: Move, then: Sequence[Move]) -> str:
    """`then` is the rest of the turn, after which the dangers are worked out."""
    end, square = state.after_move(move), move.target
    for later in then:
        end = end.after_move(later)
        square = later.target if later.source and later.source == square else square
    plan = [str(later) for later in then if later.source]
    onward = f" Then {listed(plan)}." * bool(plan)
    if end.winner:
        return f"Wins the game{' this turn' * bool(plan)}.{onward}"

    def marker_on(at: Place) -> str:
        return f"the {end.pieces[state.turn][str(at)]} on {at}"

    facts = [*_gains(state, move), *risks(state, end, (move.source, square), "square", marker_on)]
    return " ".join(facts[:MOST_FACTS]) + onward


def _gains(state: ForwardAdvanceState, move: Move) -> Iterator[str]:
    rules, player, opponent = state.rules, state.turn, OPPONENT[state.turn]
    source, target, to_go = str(move.source), str(move.target), state.rules.grid.ranks_to_go
    if move.target is None:
        yield "Moves nothing more."
        return
    if move.source is None:
        yield f"Leaves their {state.captured} {counted(to_go(opponent, target), 'rank')} to cross."
        return
    number, gained = state.pieces[player][source], to_go(player, source) - to_go(player, target)
    if move.captures:
        ranks = rules.grid.advance(opponent, target)
        come = f", which had come {counted(ranks, 'rank')}" if ranks else ""
        victim = f"{titled(opponent)}'s {state.pieces[opponent][target]}"
        yield f"Captures {victim}{come}."
    if number in state.needed(player) and not to_go(player, target):
        yield f"Gets a {number} across."
    elif rules.shelters(target, player):
        yield f"Puts the {number} on a safe square."
    elif not move.captures:
        way = "forward" if gained > 0 else "back"
        how = f"{way} {counted(abs(gained), 'rank')}" if gained else f"to {target}"
        yield f"Moves the {number} {how}."
