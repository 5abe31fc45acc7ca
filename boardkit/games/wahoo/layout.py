"""Where each hole lies, measured in holes from the middle of the board. y grows downward."""

import math
from dataclasses import dataclass

from boardkit.games.wahoo.track import ARM, COLORS, FOUR_ARMS, HOME_ROW, SIX_ARMS, Track

Cell = tuple[float, float]

MIDDLE = (0, 0)
SIDE, TIP = 2, 5  # an arm reaches this far to each side of its home row, and out from its corners

# From one start to the next: in along this arm (0), out along the next (1), and across its end.
LEG = (
    *((0, -SIDE, out) for out in range(TIP, -1, -1)),
    *((1, SIDE, out) for out in range(1, TIP + 1)),
    *((1, across, TIP) for across in range(SIDE - 1, -SIDE, -1)),
)


@dataclass(frozen=True)
class ArmLayout:
    """Arms of one shape, set round the middle like spokes."""

    track: Track
    holding: tuple[float, float]  # how far a holding row's outer hole is from its corner; its pitch
    tray: Cell  # where an arm's die lands, as `on_arm` takes it

    def on_arm(self, arm: int, across: float, out: float) -> Cell:
        """Seen from that arm's seat: `across` to the right, and `out` from its corners."""
        x, y = across, out + SIDE / math.tan(math.pi / self.track.arms)
        angle = math.tau * arm / self.track.arms
        cos, sin = math.cos(angle), math.sin(angle)
        return round(x * cos - y * sin, 4), round(x * sin + y * cos, 4)

    def place_cell(self, color: str, place: int) -> Cell:
        track, seat = self.track, COLORS.index(color)
        if place == track.center:
            return MIDDLE
        if track.is_home(place):
            return self.on_arm(seat, 0, HOME_ROW - (place - track.first_home))
        arm, across, out = LEG[place % ARM]
        return self.on_arm((seat + place // ARM + arm) % track.arms, across, out)

    def track_cells(self) -> list[Cell]:
        return [
            self.place_cell(color, place) for color in self.track.colors for place in range(ARM)
        ]

    def home_cells(self, color: str) -> list[Cell]:
        home = range(self.track.first_home, self.track.last_home + 1)
        return [self.place_cell(color, place) for place in home]

    def holding_cells(self, color: str) -> list[Cell]:
        """A color's holding row, from the edge inward, midway between its arm and the last."""
        (far, pitch), slant = self.holding, math.pi / self.track.arms
        reaches = (far - pitch * step for step in range(HOME_ROW))
        seat = COLORS.index(color)
        return [self.on_arm(seat, SIDE + r * math.sin(slant), r * math.cos(slant)) for r in reaches]

    def marble_cells(self, color: str, places: tuple[int, ...], marbles: int) -> list[Cell]:
        """The cells of all of a color's marbles. Those not in play fill the holding row."""
        waiting = self.holding_cells(color)[: marbles - len(places)]
        return [*waiting, *(self.place_cell(color, place) for place in places)]

    def extent(self) -> Cell:
        """How far the holes reach to the side, and up and down."""
        cells = [*self.track_cells(), *(self.holding_cells(it)[0] for it in self.track.colors)]
        return max(abs(x) for x, _ in cells), max(abs(y) for _, y in cells)


# Between six arms there is no room for a die, but in their middle there is.
LAYOUTS = {
    FOUR_ARMS: ArmLayout(FOUR_ARMS, holding=(TIP * math.sqrt(2), math.sqrt(2)), tray=(3.85, 4.7)),
    SIX_ARMS: ArmLayout(SIX_ARMS, holding=(5, 0.92), tray=(0, -1.3)),
}
