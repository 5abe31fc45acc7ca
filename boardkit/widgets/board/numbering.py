"""Which number a hole has on screen, in a game where each player counts from their own start.

A page of its own gives each hole one number. In a notebook the board agrees with the next cell.
"""

from collections.abc import Mapping
from dataclasses import replace

from boardkit.drawing.places import numbers_of
from boardkit.drawing.scene import Scene, Spot, scene_of, spots_of
from boardkit.drawing.shapes import Point
from boardkit.engine.state import Place, State
from boardkit.engine.words import listed, titled
from boardkit.widgets.setting import is_in_a_notebook

Spots = Mapping[Place | None, Spot]


def shown_text(state: State, text: str) -> str:
    return text if is_in_a_notebook() else state.renumbered(text)


def shown_spots(state: State, seat: str | None = None) -> Spots:
    """The places of a seat, or else of whoever's pieces move next."""
    spots = spots_of(state, seat) if seat else scene_of(state).spots
    if not is_in_a_notebook():
        return spots
    return {place: _by_place(it, str(place)) if it.number else it for place, it in spots.items()}


def _by_place(spot: Spot, place: str) -> Spot:
    return replace(spot, name=spot.name.replace(spot.number, place), number=place)


def shown_scene(state: State, scene: Scene) -> Scene:
    """With the names that its buttons and a screen reader give to places."""
    if not is_in_a_notebook() or not numbers_of(state):
        return scene
    pieces = (f"{titled(seat)}: {listed(it) or 'none in play'}." for seat, it in _pieces(state))
    words = " ".join([f"{state.rules.title} board.", *pieces, state.status()])
    description = words if _pieces(state) else scene.description
    return replace(scene, spots=shown_spots(state), description=description)


def _pieces(state: State) -> list[tuple[str, tuple[Place, ...]]]:
    return list(getattr(state, "pieces", {}).items())


def shown_numbers(state: State) -> dict[Point, str]:
    """In a notebook, a piece has its own place, and an empty hole that of the player to move."""
    numbers = numbers_of(state)
    if not numbers or not is_in_a_notebook():
        return numbers
    spots = list(shown_spots(state).values())
    for seat, places in _pieces(state):
        spots += [spot for place, spot in shown_spots(state, seat).items() if place in places]
    return {spot.at: spot.number for spot in spots if spot.number}
