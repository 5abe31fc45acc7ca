"""What the expert sees in a Wahoo position: numbers for each seat, worked out for many at once.

Distances and chances of a hit come from the house rules' own routes, so the same network can judge
a game under rules that it was not trained on.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from boardkit.games.wahoo.track import FOUR_ARMS, HOLDING, MOST_ROUTES
from boardkit.solving.linear import Array

if TYPE_CHECKING:
    from boardkit.games.wahoo.rules import Wahoo

# Tables are indexed by place. HOLDING, being -1, picks the last entry.
QUEUED = -2  # in the holding row behind another marble, and so no threat yet
PLACES = FOUR_ARMS.center + 3
BITS = np.array([*(1 << place for place in range(FOUR_ARMS.center + 1)), 0, 0], dtype=np.int64)
IS_HOME = np.array(
    [FOUR_ARMS.first_home <= place <= FOUR_ARMS.last_home for place in range(PLACES)]
)
NEXT_TURN_COUNTS = 0.75  # how much a hit one turn later matters, since its victim may be gone
SWEEPS = 80


def route_arrays(rules: Wahoo) -> tuple[Array, Array, Array]:
    """By place, face and route: if it exists, where it leads, and where an own marble blocks it."""
    has_route = np.zeros((PLACES, 6, MOST_ROUTES), bool)
    targets, in_the_way = np.zeros((2, *has_route.shape), np.int64)
    for face, by_place in rules.lanes["red"].routes.items():
        for place, routes in by_place.items():
            for number, route in enumerate(routes):
                at = place, face - 1, number
                has_route[at], targets[at] = True, route.target
                in_the_way[at] = BITS[list(route.in_the_way)].sum()
    return has_route, targets, in_the_way


class TrackArrays:
    """One set of house rules as arrays."""

    def __init__(self, rules: Wahoo) -> None:
        self.rules = rules
        self.chances = np.array(rules.die.weights) / sum(rules.die.weights)
        self.again = np.isin(range(1, 7), rules.again_on)
        self.has_route, self.targets, self.in_the_way = route_arrays(rules)
        self._read_crossings()
        # What it takes a lone marble to get home: in turns, and in rolls that it can use.
        self.distance = np.stack([self._to_go(~self.again, 1), self._to_go(np.ones(6), 0)], axis=-1)
        self.setback = self.distance[HOLDING, 1] - self.distance[:, 1]
        hits = np.stack([self._hits(0), self._hits(NEXT_TURN_COUNTS)], axis=-1)
        # By attacker, victim, their two places, and whether this turn or soon.
        self.hits = hits[:, self.names].transpose(1, 2, 0, 3, 4).astype(np.float32, order="C")
        enters = self.chances[np.isin(range(1, 7), rules.enter_on)].sum()
        self.about_rules = [
            *np.eye(4)[rules.players - 1],
            *np.eye(4)[rules.marbles - 1],
            *(enters, self.chances @ self.again, self.chances[5], rules.corner_jump, rules.center),
        ]

    def _read_crossings(self) -> None:
        """By seat, other seat and the other's place: what the first calls that hole, or QUEUED."""
        self.names = np.full((self.rules.players, self.rules.players, PLACES), QUEUED)
        for lane in self.rules.lanes.values():
            for place, crossings in enumerate(lane.crossings):
                for other, their_place in crossings:
                    self.names[lane.seat, other, their_place] = place

    def _to_go(self, cost_of_move: Array, cost_of_pass: float) -> Array:
        can_move, to_go = self.has_route.any(axis=2), np.zeros(PLACES)
        moving = np.maximum(can_move @ self.chances, 0.05)
        for _ in range(SWEEPS):
            best = np.where(self.has_route, to_go[self.targets], np.inf).min(axis=2)
            costs = np.where(can_move, cost_of_move + best, cost_of_pass)
            to_go = np.where(IS_HOME, 0, costs @ self.chances / moving)
        to_go[QUEUED] = to_go[HOLDING]
        return np.divide(to_go, max(float(to_go[HOLDING]), 1))

    def _hits(self, next_turn_counts: float) -> Array:
        """By place and hole: the chance that a lone marble lands there."""
        goes_on = np.where(self.again, 1, next_turn_counts)[:, None]
        hits = np.zeros((PLACES, PLACES))
        for _ in range(20):
            onward = hits[self.targets] * goes_on[..., None]
            landing = np.maximum(np.eye(PLACES)[self.targets], onward) * self.has_route[..., None]
            waiting = hits[:, None] * next_turn_counts * ~self.has_route.any(axis=2, keepdims=True)
            hits = self.chances @ (landing.max(axis=2) + waiting)
        return hits

    def open_routes(self, own: Array) -> Array:
        """By marble, face and route: whether it is free. The last axis of `own` is the marbles."""
        taken = BITS[own].sum(axis=-1)[..., None, None, None]
        return self.has_route[own] & (self.in_the_way[own] & taken == 0)  # type: ignore[no-any-return]


@lru_cache(maxsize=16)
def track_of(rules: Wahoo) -> TrackArrays:
    return TrackArrays(rules)


def queued(places: Array) -> Array:
    """Sort each seat's marbles, and mark all but one of those in its holding row as QUEUED."""
    places = np.sort(np.maximum(places, HOLDING), axis=-1)
    places[..., :-1] -= places[..., 1:] == HOLDING
    return places


def features(track: TrackArrays, places: Array, turn: Array) -> Array:
    """A row for each position and seat. `places` is by position, seat and marble, and `queued`."""
    count, players, marbles = places.shape
    waits = (np.arange(players) - turn[:, None]) % players
    distance = track.distance[places]
    each = np.zeros((count, players, 4), np.float32)
    each[..., :marbles] = distance[..., 1]
    total = distance.sum(axis=2) / 2
    can_use = track.open_routes(places).any(axis=(2, 4))
    parts = [
        _where_they_stand(track, places),
        np.eye(4)[waits],
        each,
        total,
        _rivals(total[..., 1]),
        _dangers(track, places),
        can_use @ np.stack([track.chances, track.chances * track.again], axis=1),
        np.broadcast_to(track.about_rules, (count, players, len(track.about_rules))),
    ]
    return np.concatenate(parts, axis=2, dtype=np.float32)


def _where_they_stand(track: TrackArrays, places: Array) -> Array:
    """Which places hold own marbles, which hold others', and the pattern of the home row."""
    count, players, _ = places.shape
    seats = np.arange(players)
    others = track.names[seats[:, None, None], seats[:, None], places[:, None]] % PLACES
    home = BITS[places].sum(axis=2, keepdims=True) >> FOUR_ARMS.first_home & 15
    columns = [places % PLACES, PLACES + others.reshape(count, players, -1), 2 * PLACES + home]
    marks = np.zeros((count, players, 2 * PLACES + 16), np.float32)
    np.put_along_axis(marks, np.concatenate(columns, axis=2), 1, axis=2)
    return marks


def _rivals(to_go: Array) -> Array:
    """How far the nearest rival has to go, and the average one."""
    players = to_go.shape[1]
    if players == 1:
        return np.zeros((*to_go.shape, 2))
    nearest = (to_go[:, None, :] + 100 * np.eye(players)).min(axis=2)
    mean = (to_go.sum(axis=1, keepdims=True) - to_go) / (players - 1)
    return np.stack([nearest, mean], axis=-1)


def _dangers(track: TrackArrays, places: Array) -> Array:
    """What a seat stands to lose to hits, and to inflict by them: this turn, and soon."""
    count, players, marbles = places.shape
    seats = np.repeat(np.arange(players), marbles)
    flat = places.reshape(count, -1) % PLACES
    # Row-major offsets into `track.hits`, since one gather is much quicker than four.
    attackers = seats * players * PLACES**2 + flat * PLACES
    victims = seats * PLACES**2 + flat
    hits = track.hits.reshape(-1, 2).take(attackers[:, :, None] + victims[:, None, :], axis=0)
    by_attacker = np.einsum("csmv->csv", hits.reshape(count, players, marbles, -1))
    setback = np.repeat(track.setback[flat], 2, axis=1).astype(np.float32)
    risk = 1 - np.exp(-np.einsum("csv->cv", by_attacker))
    shape = (count, players, marbles, 2)
    loss = (risk * setback).reshape(shape)
    inflicted = (by_attacker * setback[:, None]).reshape(count, players, -1, 2)
    sums = (np.einsum("csmk->csk", it) for it in (loss, loss**2, risk.reshape(shape), inflicted))
    return np.concatenate([2 * it for it in sums], axis=2)
