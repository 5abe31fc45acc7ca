"""Choosing a move on the board: a piece and then where it goes, or just one spot."""

from collections.abc import Callable, Sequence
from functools import partial

from boardkit.drawing.scene import Scene
from boardkit.drawing.shapes import Point
from boardkit.engine.state import Move, Place
from boardkit.widgets.board.view import Offer


class Chooser:
    """Is handed the legal moves, and only reports which one was chosen."""

    def __init__(self, changed: Callable[[], None], chosen: Callable[[Move], None]) -> None:
        self._changed, self._chosen = changed, chosen
        self._by_source: dict[Place | None, list[Move]] = {}
        self._on_one_spot: list[Move] = []
        self.picked: list[Move] = []  # the moves of the piece in hand
        self.alike: list[Move] = []  # those that end on the spot just clicked, if several do

    @property
    def hint(self) -> str:
        """What to do next. Empty if there is nothing to choose on the board."""
        if self.alike:
            return "More than one move ends there. Pick which."
        if self.picked:
            return "Pick where it goes."
        if self._by_source:
            return "Pick a piece that has a ring."
        return "Pick one that is marked." if self._on_one_spot else ""

    def hand(self, moves: Sequence[Move], scene: Scene) -> None:
        """Start on a new choice. If only one piece can move, it is picked already."""
        self._by_source, self._on_one_spot, self.alike = {}, [], []
        sources = {move.source for move in moves if len(scene.line(move)) > 1}
        for move in moves:
            line = scene.line(move)
            if len(line) == 1 and move.target not in sources:
                self._on_one_spot.append(move)
            elif line:  # On a piece that could also travel, a move of one spot is a second click.
                source = move.source if len(line) > 1 else move.target
                self._by_source.setdefault(source, []).append(move)
        pieces = list(self._by_source.values())
        self.picked = pieces[0] if len(pieces) == 1 else []

    def offers(self, scene: Scene, label: Callable[[Move], str]) -> list[Offer]:
        ending_at: dict[Point, list[Move]] = {}
        for move in (*self.picked, *self._on_one_spot):
            ending_at.setdefault(scene.spots[move.target].at, []).append(move)
        targets = [
            Offer(
                at,
                "bk-target bk-capture" if any(it.captures for it in moves) else "bk-target",
                " or ".join(map(label, moves)),
                partial(self._aim, moves),
            )
            for at, moves in ending_at.items()
        ]
        sources = (self._source(scene, place, moves) for place, moves in self._by_source.items())
        return [*targets, *(offer for offer in sources if offer.at not in ending_at)]

    def _aim(self, moves: list[Move]) -> None:
        if len(moves) == 1:
            self._chosen(moves[0])
        else:
            self.alike = moves
            self._changed()

    def _source(self, scene: Scene, place: Place | None, moves: list[Move]) -> Offer:
        spot = scene.spots[place]
        if moves is not self.picked:
            return Offer(spot.at, "bk-source", f"Pick {spot.name}", partial(self._pick, moves))
        put_down = [] if len(self._by_source) > 1 else moves
        return Offer(spot.at, "bk-picked", f"Picked: {spot.name}", partial(self._pick, put_down))

    def _pick(self, moves: list[Move]) -> None:
        self.picked, self.alike = moves, []
        self._changed()
