"""Many games of Wahoo at once, in which the network plays every seat."""

from typing import NamedTuple

import numpy as np

from boardkit.games.wahoo.features import features, queued, track_of
from boardkit.games.wahoo.network import worths
from boardkit.games.wahoo.track import HOLDING


class Choices(NamedTuple):
    """A row for each roll: what came of the move that was chosen."""

    places: np.ndarray
    turn: np.ndarray
    features: np.ndarray
    worth: np.ndarray
    has_won: np.ndarray
    ends_turn: np.ndarray

    def rows(self, which):
        return Choices(*(part[which] for part in self))


class Games:
    """A finished game is replaced by a new one."""

    def __init__(self, rules, count, rng):
        self.rules, self.track, self.rng = rules, track_of(rules), rng
        self.places = queued(np.full((count, rules.players, rules.marbles), HOLDING))
        self.turn = np.zeros(count, int)

    def go_to(self, states):
        waiting = (HOLDING,) * self.rules.marbles
        places = [[(*own, *waiting)[: len(waiting)] for own in it.marbles] for it in states]
        self.places = queued(np.array(places))
        self.turn = np.array([self.rules.seats.index(it.turn) for it in states])

    def movers(self):
        """In each game, the seat whose marbles move: a player who is home moves the partner's."""
        is_home = self.track.is_home[self.places[np.arange(len(self.turn)), self.turn]].all(axis=1)
        return (self.turn + self.track.teams * is_home) % self.rules.players

    def options(self, games, faces):
        """For these rolls, each legal move or pass: its roll, its places, and if the turn ends."""
        track, rolls, before = self.track, np.arange(len(faces)), self.places[games]
        movers = self.movers()[games]
        own = before[rolls, movers]
        is_open = track.open_routes(own)[rolls, :, faces]
        roll, marble, route = np.nonzero(is_open)
        seat, target = movers[roll], track.targets[own[roll, marble], faces[roll], route]
        after, others = before[roll], np.arange(self.rules.players)[:, None]
        after[track.names[seat[:, None, None], others, after] == target[:, None, None]] = HOLDING
        after[np.arange(len(roll)), seat, marble] = target
        stuck = np.flatnonzero(~is_open.any(axis=(1, 2)))
        again = track.again[faces[roll]], track.again[faces[stuck]] & self.rules.again_when_blocked
        places = queued(np.concatenate([after, before[stuck]]))
        return np.concatenate([roll, stuck]), places, ~np.concatenate(again)

    def choices(self, weights, games, faces):
        """For each of these rolls, the best move, and a move at random."""
        players = self.rules.players
        roll, places, ends_turn = self.options(games, faces)
        mover, rows = self.turn[games[roll]], np.arange(len(roll))
        turn = (mover + ends_turn) % players
        seen = features(self.track, places, turn)
        worth = worths(weights, seen, self.track.teams)
        rivals = self.track.are_rivals[mover]
        has_won = (self.track.is_home[places].all(axis=2) | rivals).all(axis=1)
        worth[has_won] = ~rivals[has_won] * (players > 1)
        every = Choices(places, turn, seen, worth, has_won, ends_turn | has_won)
        for appeal in (worth[rows, mover] + 1000 * has_won, self.rng.random(len(roll))):
            order = np.lexsort((-appeal, roll))
            yield every.rows(order[np.searchsorted(roll[order], np.arange(len(faces)))])

    def roll(self):
        return self.rng.choice(6, len(self.turn), p=self.track.chances)

    def go_on(self, chosen):
        fresh = queued(np.full(chosen.places.shape, HOLDING))
        self.places = np.where(chosen.has_won[:, None, None], fresh, chosen.places)
        self.turn = np.where(chosen.has_won, 0, chosen.turn)

    def step(self, weights):
        """Roll, and play the best move, in every game."""
        best = next(self.choices(weights, np.arange(len(self.turn)), self.roll()))
        self.go_on(best)
        return best
