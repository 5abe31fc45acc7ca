"""Rows of labeled cells, for a trial that has no device to show. Its results light up."""

from collections.abc import Collection, Sequence

from boardkit.drawing.colors import INK, PAPER, WHITE
from boardkit.drawing.devices_scene import WIDTH, DevicesScene
from boardkit.drawing.labels import fitted
from boardkit.drawing.materials import WALNUT, faded, marble_look
from boardkit.drawing.scene import Side
from boardkit.drawing.shapes import Box, Outline, Point, Text

MARGIN, GAP, HEADING, PITCH = 10, 4, 160, 46


def cells_scene(
    rows: Sequence[Sequence[str]], lit: Collection[tuple[int, int]], description: str
) -> DevicesScene:
    """Each row starts with its heading. `lit` holds the row and column of each lit cell."""
    height, notes = 2 * MARGIN + PITCH * len(rows), list[Outline]()
    for down, row in enumerate(rows):
        heading = min(HEADING, 2 * WIDTH / (len(row) + 2))
        pitch, y = (WIDTH - 2 * MARGIN - heading) / (len(row) - 1), MARGIN + PITCH * down
        for across, text in enumerate(row):
            x, width = (heading + pitch * (across - 1), pitch) if across else (0, heading)
            is_lit = (down, across) in lit
            if across:
                fill, edge = INK if is_lit else WHITE, faded(INK, 0.4)
                notes.append(
                    Box(MARGIN + x, y, width - GAP, PITCH - GAP, 6, fill=fill, stroke=edge)
                )
            if text:
                middle = MARGIN + x + (width - GAP) / 2, y + (PITCH - GAP) / 2
                size = fitted(text, width - 2 * GAP, 18)
                notes.append(Text(*middle, text, size, WHITE if is_lit else INK))
    return DevicesScene(
        width=WIDTH,
        height=height,
        backdrop=(Box(0, 0, WIDTH, height, 9, fill=PAPER),),
        notes=notes,
        marks_at=lambda time: (),
        description=description,
        sides={"you": Side(INK, marble_look(WALNUT, 16, "Y"), Point(WIDTH / 2, height / 2))},
    )
