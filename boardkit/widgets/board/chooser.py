"""Choosing a move on the board in two clicks: a piece, and then where it goes."""

from collections.abc import Callable, Sequence
from functools import partial

from boardkit.drawing.scene import Scene
from boardkit.engine.state import Move, Place
from boardkit.widgets.board.view import Offer


class Chooser:
    """Is handed the legal moves, and only reports which one was chosen."""

    def __init__(self, changed: Callable[[], None], chosen: Callable[[Move], None]) -> None:
        self._changed, self._chosen = changed, chosen
        self._by_source: dict[Place | None, list[Move]] = {}
        self.picked: list[Move] = []  # the moves of the piece in hand

    @property
    def has_choices(self) -> bool:
        return bool(self._by_source)

    def hand(self, moves: Sequence[Move], scene: Scene) -> None:
        """Start on a new choice. If only one piece can move, it is picked already."""
        self._by_source = {}
        for move in moves:
            if scene.line(move):
                self._by_source.setdefault(move.source, []).append(move)
        pieces = list(self._by_source.values())
        self.picked = pieces[0] if len(pieces) == 1 else []

    def offers(self, scene: Scene, label: Callable[[Move], str]) -> list[Offer]:
        targets = [
            Offer(
                scene.spots[move.target].at,
                "bk-target bk-capture" if move.captures else "bk-target",
                label(move),
                partial(self._chosen, move),
            )
            for move in self.picked
        ]
        taken = {offer.at for offer in targets}
        sources = (self._source(scene, moves) for moves in self._by_source.values())
        return [*targets, *(offer for offer in sources if offer.at not in taken)]

    def _source(self, scene: Scene, moves: list[Move]) -> Offer:
        spot = scene.spots[moves[0].source]
        if moves is not self.picked:
            return Offer(spot.at, "bk-source", f"Pick {spot.name}", partial(self._pick, moves))
        put_down = [] if len(self._by_source) > 1 else moves
        return Offer(spot.at, "bk-picked", f"Picked: {spot.name}", partial(self._pick, put_down))

    def _pick(self, moves: list[Move]) -> None:
        self.picked = moves
        self._changed()
