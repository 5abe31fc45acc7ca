"""`export`: a position or a game as a picture, for slides."""

import io
from collections.abc import Iterator
from itertools import chain, pairwise
from os import PathLike

from PIL import Image

from boardkit.drawing import png
from boardkit.drawing.scene import Scene, scene_of
from boardkit.engine.checks import whole_number
from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import as_path, write_atomically
from boardkit.engine.game import Game
from boardkit.engine.state import State
from boardkit.engine.words import shown

WIDEST = 3_000
MOST_PIXELS_IN_A_GIF = 600_000_000  # All its frames are in memory at once.
FRAME_MS, LAST_FRAME_MS = 600, 3_000


def export(subject: State | Game, path: str | PathLike[str], *, width: int = 520) -> None:
    """Write an .svg, .png or .gif. A game's GIF plays it through, and the others show its end.

    `subject` is a game or a state, `path` is the file, and `width` is in pixels.

    A GIF has a frame for each move, up to 600 million pixels in all, or about 2,200 frames at the
    usual width.

    >>> import boardkit as bk
    >>> bk.export(bk.Wahoo().start(), "start.svg")
    """
    if not isinstance(subject, State | Game):
        raise BoardkitError(f"export needs a state or a game, not {shown(subject)}.")
    game = subject if isinstance(subject, Game) else Game(subject.rules, start=subject)
    width, suffix = whole_number(width, "width", 50, WIDEST), as_path(path).suffix.lower()
    latest = scene_of(game.state).showing(game.state, game.history)
    if suffix == ".svg":
        write_atomically(path, latest.svg(width))
    elif suffix == ".png":
        write_atomically(path, latest.png(width))
    elif suffix == ".gif":
        write_atomically(path, _gif(game, width))
    else:
        raise BoardkitError(f"The name must end in .svg, .png or .gif, and {shown(path)} does not.")


def _stops(game: Game) -> list[int]:
    """The numbers of steps after which to show a frame. A roll shares one with its move."""
    history = game.history
    is_followed_up = [bool(it.dice and then.move) for it, then in pairwise(history)]
    return [0, *(n + 1 for n in range(len(history)) if not any(is_followed_up[n : n + 1]))]


def _scenes(game: Game) -> Iterator[Scene]:
    history = game.history
    for steps in _stops(game):
        state = history[steps - 1].after if steps else game.start
        yield scene_of(state).showing(state, history[:steps])


def _gif(game: Game, width: int) -> bytes:
    first, count = scene_of(game.start), len(_stops(game))
    if count * width**2 * first.height / first.width > MOST_PIXELS_IN_A_GIF:
        raise BoardkitError(
            f"{count:,} frames of this width are too many for a GIF. "
            "Give a smaller width, or undo some steps."
        )
    pictures = png.film(
        ((it.backdrop, it.foreground) for it in _scenes(game)), first.width, first.height, width
    )
    # One palette for all, so that a frame need only hold what has changed.
    opening = next(pictures)
    palette = _palette(opening, scene_of(game.state).showing(game.state, game.history), width)
    frames = [
        it.quantize(palette=palette, dither=Image.Dither.NONE) for it in chain([opening], pictures)
    ]
    file, durations = io.BytesIO(), [*[FRAME_MS] * (count - 1), LAST_FRAME_MS]
    frames[0].save(
        file,
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=durations if count > 1 else LAST_FRAME_MS,
        loop=0,
        optimize=False,
    )
    return file.getvalue()


def _palette(opening: Image.Image, ending: Scene, width: int) -> Image.Image:
    """From the end as well as the start, which has no dice and no arrows."""
    both = Image.new("RGB", (opening.width, 2 * opening.height))
    both.paste(opening)
    both.paste(Image.open(io.BytesIO(ending.png(width))), (0, opening.height))
    return both.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2)
