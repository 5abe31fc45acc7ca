"""Wahoo's best opponent, and the judge behind the coach. Importing this loads NumPy."""

from collections.abc import Mapping, Sequence

import numpy as np

from boardkit.engine.dice import Dice
from boardkit.engine.judge import Worth, final_worth, trust_in_estimates
from boardkit.engine.state import Move
from boardkit.engine.step import ends_turn
from boardkit.games.wahoo import advice, network
from boardkit.games.wahoo.features import features, is_large, queued, track_of
from boardkit.games.wahoo.state import WahooState
from boardkit.games.wahoo.track import HOLDING

# Players, marbles and partners, under rules that are otherwise the usual ones.
CHECKED = {(2, 4, False), (3, 4, False), (4, 4, False), (2, 2, False), (2, 1, False), (4, 4, True)}


class WahooJudge:
    def trust(self, state: WahooState) -> str:
        rules = state.rules
        if rules.players == 1:
            return (
                "These are estimates of the turns that a good player still needs. "
                "They have not been checked in test games."
            )
        usual = type(rules)(players=rules.players, marbles=rules.marbles, partners=rules.partners)
        is_checked = rules == usual and (rules.players, rules.marbles, rules.partners) in CHECKED
        return trust_in_estimates(is_checked=is_checked, points=3)

    def worth(self, state: WahooState) -> Worth:
        return _worths([state])[0]

    def after_rolls(self, state: WahooState) -> Mapping[Dice, Worth]:
        seat = state.rules.seats.index(state.turn)
        rolled = {dice: state.after_roll(dice) for dice in state.rules.roll_chances}
        options = [(it, move) for it in rolled.values() for move in it.moves()]
        best: dict[Dice, Worth] = {}
        for (it, _), worth in zip(options, _after(options), strict=True):
            if it.dice not in best or worth[seat] > best[it.dice][seat]:
                best[it.dice] = worth
        return best

    def after_moves(self, state: WahooState) -> Mapping[Move, Worth]:
        moves = state.moves()
        return dict(zip(moves, _after([(state, move) for move in moves]), strict=True))

    def reason(self, state: WahooState, move: Move) -> str:
        return advice.reason(state, move)


def _after(options: Sequence[tuple[WahooState, Move]]) -> list[Worth]:
    afters = [state.after_move(move) for state, move in options]
    worths = _worths(afters)
    if afters[0].rules.players > 1:
        return worths
    spent = (ends_turn(*option, after) for option, after in zip(options, afters, strict=True))
    return [[worth[0] - turn] for worth, turn in zip(worths, spent, strict=True)]


def _worths(states: Sequence[WahooState]) -> list[Worth]:
    rules, seats = states[0].rules, states[0].rules.seats
    waiting = (HOLDING,) * rules.marbles
    places = [[(*own, *waiting)[: rules.marbles] for own in it.marbles] for it in states]
    turns = np.array([seats.index(it.turn) for it in states])
    track, weights = track_of(rules), network.learned_weights(large=is_large(rules))
    seen = features(track, queued(np.array(places)), turns)
    worths = network.worths(weights, seen, track.teams).astype(float)
    if len(seats) == 1:
        worths = np.minimum(worths * network.TURNS_PER_POINT, -1)
    return [
        final_worth(it) if it.winner else worth
        for it, worth in zip(states, worths.tolist(), strict=True)
    ]


def best_move(state: WahooState) -> Move:
    return best_moves([state])[0]


def best_moves(states: Sequence[WahooState]) -> list[Move]:
    """For many states of one game at once, which is much quicker than one by one."""
    options = [(state, move) for state in states for move in state.moves()]
    worths = iter(_after(options))

    def best(state: WahooState) -> Move:
        seat = state.rules.seats.index(state.turn)
        return max(state.moves(), key=lambda _: next(worths)[seat])

    return list(map(best, states))
