"""The teacher's pack: pages to print, made from the lesson notebooks and the games' leaflets."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import mistune

from boardkit.drawing import svg
from boardkit.drawing.colors import HUES
from boardkit.drawing.ink import for_paper
from boardkit.drawing.scene import scene_of
from boardkit.drawing.shapes import Circle, Shape, Stamp
from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import write_atomically
from boardkit.engine.rules import Rules
from boardkit.games.leaflet import Leaflet
from boardkit.games.registry import LEAFLETS
from boardkit.games.rules_sheet import rules_sheet
from boardkit.lessons.loading import Content, load
from boardkit.lessons.printing.formulas import formulas
from boardkit.lessons.printing.house_rules import commonest, differences, rules_of
from boardkit.lessons.printing.pages import page
from boardkit.lessons.printing.paper import legend
from boardkit.lessons.printing.showing import present_page, preview_page, shown_parts
from boardkit.lessons.printing.worksheet import page_turns
from boardkit.lessons.stacking import stacked
from boardkit.notebook_folder.lessons import LessonFile, lessons_in


class _Stacking(mistune.HTMLRenderer):
    def text(self, text: str) -> str:
        return stacked(text)


_markdown = mistune.create_markdown(renderer=_Stacking(), plugins=["table", formulas])


def pack_pages(lessons: Path) -> dict[str, str]:
    """Each page's HTML, by its file name."""
    files = lessons_in(lessons)
    if not files:
        raise BoardkitError(f"There are no lesson notebooks in {lessons}.")
    runs = [(file, load(file)) for file in files]
    played = [rules_of(content.parts) for _, content in runs]
    printed = {game: commonest(leaflet, played) for game, leaflet in LEAFLETS.items()}
    pages: dict[str, str] = {}
    exceptions: dict[type[Rules], list[tuple[str, list[str]]]] = {game: [] for game in LEAFLETS}
    for (file, content), rules in zip(runs, played, strict=True):
        pages |= _lesson_pages(file, content, rules)
        if rules and (changed := differences(rules, printed[type(rules)])):
            exceptions[type(rules)].append((file.title, changed))
    games = [(it.slug, it.game().title, _other_boards(it)) for it in LEAFLETS.values()]
    for game, leaflet in LEAFLETS.items():
        pages |= _game_pages(leaflet, printed[game], exceptions[game])
    pages["index.html"] = page("index", "Teacher's pack", lessons=files, games=games)
    return pages


def write_pack(lessons: Path, folder: Path) -> list[Path]:
    """Write every page, but only once all of them have been made."""
    pages = pack_pages(lessons)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BoardkitError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    for name, text in pages.items():
        write_atomically(folder / name, text)
    return [folder / name for name in pages]


def _lesson_pages(file: LessonFile, content: Content, rules: Rules | None) -> dict[str, str]:
    tasks, shown = content.steps, shown_parts(content, _markdown)
    parts = [_markdown(it) if isinstance(it, str) else it for it in content.parts]
    house_rules = differences(rules, type(rules)()) if rules else []
    return {
        f"{file.path.stem}-worksheet.html": page(
            "worksheet",
            file.title,
            parts=parts,
            tasks=tasks,
            house_rules=house_rules,
            turns=page_turns(tasks),
        ),
        f"{file.path.stem}-plan.html": page("plan", file.title, plan=file.plan, tasks=tasks),
        f"{file.path.stem}-preview.html": preview_page(content, shown, file.plan),
        f"{file.path.stem}-present.html": present_page(file.title, shown),
    }


def _game_pages(
    leaflet: Leaflet, rules: Rules, exceptions: Sequence[tuple[str, list[str]]]
) -> dict[str, str]:
    sheet = rules_sheet(leaflet, rules, for_paper)
    pages = {
        f"{leaflet.slug}-board.html": _board_page(rules, rules.title),
        f"{leaflet.slug}-rules.html": page(
            "rules", f"How to play {rules.title}", rules=sheet, exceptions=exceptions
        ),
    }
    for file, name in _other_boards(leaflet).items():
        other = replace(rules, **leaflet.other_boards[name])
        pages[file] = _board_page(other, f"{rules.title} {name}")
    return pages


def _other_boards(leaflet: Leaflet) -> dict[str, str]:
    """Each one's name, by its file name."""
    return {f"{leaflet.slug}-board-{it.replace(' ', '-')}.html": it for it in leaflet.other_boards}


def _board_page(rules: Rules, title: str) -> str:
    scene = for_paper(scene_of(rules.start()))
    board = svg.document(
        (*scene.backdrop, *scene.notes), (0, 0, scene.width, scene.height), f"{rules.title} board"
    )
    pieces = _to_cut_out(scene.pieces, scene.radius, scene.width)
    return page("board", title, board=board, pieces=pieces, legend=legend(rules.start()))


def _to_cut_out(pieces: Sequence[Stamp], radius: float, width: float) -> str:
    """The pieces in rows, at the board's own scale, each inside a line to cut along."""
    pitch = 2 * radius + 6
    per_row = int(width // pitch)
    shapes: list[Shape] = []
    for number, piece in enumerate(pieces):
        x, y = (number % per_row + 0.5) * pitch, (number // per_row + 0.5) * pitch
        shapes += [
            Stamp(piece.look, x, y, piece.scale * 0.9),
            Circle(x, y, radius, stroke=HUES["gray"]),
        ]
    rows = -(-len(pieces) // per_row)
    return svg.document(shapes, (0, 0, width, rows * pitch), "Pieces to cut out")
