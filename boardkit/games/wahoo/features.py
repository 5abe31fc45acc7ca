"""What the expert sees in a Wahoo position: numbers for each seat, worked out for many at once.

Distances and chances of a hit come from the house rules' own routes, so the same network can judge
a game under rules that it was not trained on.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from boardkit.engine.rules import teams_of
from boardkit.games.wahoo.track import ARM, FOUR_ARMS, HOLDING, HOME_ROW, MOST_ROUTES, Track
from boardkit.solving.linear import Array

if TYPE_CHECKING:
    from boardkit.games.wahoo.rules import Wahoo

# Tables are indexed by place. HOLDING, being -1, picks the last entry.
QUEUED = -2  # in the holding row behind another marble, and so no threat yet
MARKS = FOUR_ARMS.center + 3  # the places that the network tells apart
ROUTE_BITS = 1 << np.arange(6 * MOST_ROUTES).reshape(6, MOST_ROUTES)  # by face and route
ROUTE_SETS = np.arange(2**ROUTE_BITS.size)[:, None, None] & ROUTE_BITS > 0  # each mask, unpacked
NEXT_TURN_COUNTS = 0.75  # how much a hit one turn later matters, since its victim may be gone
SWEEPS_AN_ARM = 20


def is_large(rules: Wahoo) -> bool:
    """Games with partners or six arms have a few more features, and a network of their own."""
    return rules.partners or rules.track != FOUR_ARMS


def route_arrays(rules: Wahoo) -> tuple[Array, Array, Array]:
    """By place, face and route: if it exists, where it leads, and which places must be clear."""
    size = rules.track.center + 3
    has_route = np.zeros((size, 6, MOST_ROUTES), bool)
    targets = np.zeros(has_route.shape, np.int64)
    in_the_way = np.zeros((*has_route.shape, size), bool)
    for face, by_place in rules.lanes["red"].routes.items():
        for place, routes in by_place.items():
            for number, route in enumerate(routes):
                at = place, face - 1, number
                has_route[at], targets[at] = True, route.target
                in_the_way[at][list(route.in_the_way)] = True
    return has_route, targets, in_the_way


def _marks(track: Track) -> Array:
    """The place on four arms that is most like each: spare arms fold onto the second."""
    places, spare = np.arange(track.center + 3), track.holes - FOUR_ARMS.holes
    corner = track.corners[1]
    folded = np.where(places < corner + spare, corner + (places - corner) % ARM, places - spare)
    return np.where(places < corner, places, folded)


class TrackArrays:
    """One set of house rules as arrays."""

    def __init__(self, rules: Wahoo) -> None:
        self.rules, self.size = rules, rules.track.center + 3
        self.teams = len(teams_of(rules))
        self.marks = _marks(rules.track)
        self.is_home = np.array([*map(rules.track.is_home, range(self.size))])
        self.home_bits = np.zeros(self.size, int)
        self.home_bits[self.is_home] = 1 << np.arange(HOME_ROW)
        self.chances = np.array(rules.die.weights) / sum(rules.die.weights)
        self.again = np.isin(range(1, 7), rules.again_on)
        self.has_route, self.targets, in_the_way = route_arrays(rules)
        # By a marble's place and another's: a mask of the routes that the first still has.
        is_clear = self.has_route[..., None] & ~in_the_way
        self._clear_of = np.einsum("pfro,fr->po", is_clear, ROUTE_BITS)
        self._read_crossings()
        # What it takes a lone marble to get home: in turns, and in rolls that it can use.
        self.distance = np.stack([self._to_go(~self.again, 1), self._to_go(np.ones(6), 0)], axis=-1)
        self.setback = self.distance[HOLDING, 1] - self.distance[:, 1]
        hits = np.stack([self._hits(0), self._hits(NEXT_TURN_COUNTS)], axis=-1)
        # By attacker, victim, their two places, and whether this turn or soon.
        self.hits = hits[:, self.names].transpose(1, 2, 0, 3, 4).astype(np.float32, order="C")
        enters = self.chances[np.isin(range(1, 7), rules.enter_on)].sum()
        self.about_rules = [
            *np.eye(4)[min(rules.players, 4) - 1],
            *np.eye(4)[rules.marbles - 1],
            *(enters, self.chances @ self.again, self.chances[5], rules.corner_jump, rules.center),
        ]

    def _read_crossings(self) -> None:
        """By seat, other seat and the other's place: what the first calls that hole, or QUEUED."""
        players = self.rules.players
        self.names = np.full((players, players, self.size), QUEUED)
        for lane in self.rules.lanes.values():
            for place, crossings in enumerate(lane.crossings):
                for other, their_place in crossings:
                    self.names[lane.seat, other, their_place] = place
        team = np.arange(players) % self.teams
        self.are_rivals = team[:, None] != team
        self.rivals_marks = self.marks[np.where(self.are_rivals[..., None], self.names, QUEUED)]

    def _to_go(self, cost_of_move: Array, cost_of_pass: float) -> Array:
        can_move, to_go = self.has_route.any(axis=2), np.zeros(self.size)
        moving = np.maximum(can_move @ self.chances, 0.05)
        for _ in range(SWEEPS_AN_ARM * self.rules.track.arms):
            best = np.where(self.has_route, to_go[self.targets], np.inf).min(axis=2)
            costs = np.where(can_move, cost_of_move + best, cost_of_pass)
            to_go = np.where(self.is_home, 0, costs @ self.chances / moving)
        to_go[QUEUED] = to_go[HOLDING]
        return np.divide(to_go, max(float(to_go[HOLDING]), 1))

    def _hits(self, next_turn_counts: float) -> Array:
        """By place and hole: the chance that a lone marble lands there."""
        goes_on = np.where(self.again, 1, next_turn_counts)[:, None]
        hits = np.zeros((self.size, self.size))
        for _ in range(20):
            onward = hits[self.targets] * goes_on[..., None]
            landing = (
                np.maximum(np.eye(self.size)[self.targets], onward) * self.has_route[..., None]
            )
            waiting = hits[:, None] * next_turn_counts * ~self.has_route.any(axis=2, keepdims=True)
            hits = self.chances @ (landing.max(axis=2) + waiting)
        return hits

    def open_routes(self, own: Array) -> Array:
        """By marble, face and route: whether it is free. The last axis of `own` is the marbles."""
        clear = self._clear_of[own[..., None], own[..., None, :]]
        return ROUTE_SETS[np.bitwise_and.reduce(clear, axis=-1)]  # type: ignore[no-any-return]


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
    hits = _hits_on_marbles(track, places)
    by_rivals = np.repeat(track.are_rivals, 2 * marbles, axis=1)
    team_total = total[..., 1].reshape(count, -1, track.teams).mean(axis=1)
    parts = [
        _where_they_stand(track, places),
        np.eye(4)[np.minimum(waits, 3)],
        each,
        total,
        np.tile(_rivals(team_total), (players // track.teams, 1)),
        _dangers(track, places, hits * by_rivals),
        can_use @ np.stack([track.chances, track.chances * track.again], axis=1),
        np.broadcast_to(track.about_rules, (count, players, len(track.about_rules))),
    ]
    if is_large(track.rules):
        parts += [_dangers(track, places, hits * ~by_rivals), *_large_game(track, total, waits)]
    return np.concatenate(parts, axis=2, dtype=np.float32)


def _large_game(track: TrackArrays, total: Array, waits: Array) -> list[Array]:
    """Which game it is, a long wait for the die, and who in the team has how far to go."""
    rules, is_done = track.rules, total[..., 1:] == 0
    kind = [rules.partners, rules.players > 4, rules.players == 6]
    partner = np.roll(np.concatenate([total, is_done], axis=2), track.teams, axis=1)
    return [
        np.broadcast_to(kind, (*waits.shape, len(kind))),
        waits[..., None] == (4, 5),
        is_done,
        partner * rules.partners,
    ]


def _where_they_stand(track: TrackArrays, places: Array) -> Array:
    """Which places hold own marbles, which hold rivals', and the pattern of the home row."""
    count, players, _ = places.shape
    seats = np.arange(players)
    others = track.rivals_marks[seats[:, None, None], seats[:, None], places[:, None]]
    home = track.home_bits[places].sum(axis=2, keepdims=True)
    columns = [track.marks[places], MARKS + others.reshape(count, players, -1), 2 * MARKS + home]
    marks = np.zeros((count, players, 2 * MARKS + 2**HOME_ROW), np.float32)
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


def _hits_on_marbles(track: TrackArrays, places: Array) -> Array:
    """By position, attacking seat and victim: the chance of a hit this turn, and soon."""
    count, players, marbles = places.shape
    seats = np.repeat(np.arange(players), marbles)
    flat = places.reshape(count, -1) % track.size
    # Row-major offsets into `track.hits`, since one gather is much quicker than four.
    attackers = seats * players * track.size**2 + flat * track.size
    victims = seats * track.size**2 + flat
    hits = track.hits.reshape(-1, 2).take(attackers[:, :, None] + victims[:, None, :], axis=0)
    return np.einsum("csmv->csv", hits.reshape(count, players, marbles, -1))  # type: ignore[no-any-return]


def _dangers(track: TrackArrays, places: Array, by_attacker: Array) -> Array:
    """What a seat stands to lose to these hits, and to inflict by them: this turn, and soon."""
    count, players, marbles = places.shape
    setback = np.repeat(track.setback[places.reshape(count, -1)], 2, axis=1).astype(np.float32)
    risk = 1 - np.exp(-np.einsum("csv->cv", by_attacker))
    shape = (count, players, marbles, 2)
    loss = (risk * setback).reshape(shape)
    inflicted = (by_attacker * setback[:, None]).reshape(count, players, -1, 2)
    sums = (np.einsum("csmk->csk", it) for it in (loss, loss**2, risk.reshape(shape), inflicted))
    return np.concatenate([2 * it for it in sums], axis=2)
