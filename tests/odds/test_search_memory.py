"""Answers are kept, and the searches that found them are not."""

import gc
import weakref

import pytest

import boardkit as bk
from boardkit.coaching.danger import dangers_to
from boardkit.games.wahoo.chase import Chase
from boardkit.odds.threats import Threat

MARBLES = {"red": [0, 9], "blue": [1, 8], "yellow": [2], "green": [3]}


@pytest.fixture
def searches(monkeypatch):
    """A weak reference to each search, while the garbage collector is off."""
    made, build = [], Chase.__init__

    def noting(self, *arguments):
        made.append(weakref.ref(self))
        build(self, *arguments)

    monkeypatch.setattr(Chase, "__init__", noting)
    gc.disable()
    yield made
    gc.enable()


def test_a_search_is_freed_as_soon_as_it_has_answered(searches):
    found = bk.threats(bk.Wahoo().position(MARBLES))
    assert any(found.values())
    assert [search() for search in searches] == [None]


def test_one_more_search_lists_the_rolls_of_every_threat(searches):
    for threat in bk.threats(bk.Wahoo().position(MARBLES)).values():
        assert sum(chance for _, chance in threat.ways) == threat
    assert [search() for search in searches] == [None, None]


def test_the_coach_keeps_answers_and_not_a_games_own_search(monkeypatch):
    class Search:
        def ways(self):
            return []

    searches = []

    def threats(rules, state, attacker, *, fresh_turn):
        searches.append(weakref.ref(search := Search()))
        return {("red", 17): Threat(6, 36, find_ways=search.ways)}

    monkeypatch.setattr(bk.Wahoo, "threats", threats)
    state = bk.Wahoo(players=2, die=bk.Die([7, 1, 1, 1, 1, 1])).position({"red": [17]})
    for _ in range(2):
        assert str(dangers_to(state, "red")[17].chance) == "6 of 36 = 1/6 = 16.7% (exact)"
    assert [search() for search in searches] == [None]
