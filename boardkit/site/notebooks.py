"""The notebooks as a site holds them: text that shows at once, and code for Python to run."""

from pathlib import Path
from typing import Any

import mistune

from boardkit.drawing.scene import scene_of
from boardkit.engine.errors import BoardkitError
from boardkit.games.registry import GAMES
from boardkit.notebook_folder.lessons import LessonFile, lessons_in, read_lesson
from boardkit.notebook_folder.own_pages import OWN_PAGES, folder_of
from boardkit.site.modules import imported_modules

_markdown = mistune.create_markdown(escape=False, plugins=["table"])  # as Jupyter shows it


def site_pages(folder: Path) -> dict[str, Any]:
    """What each address shows, by its notebook's name."""
    if not (folder / "app.ipynb").is_file():
        raise BoardkitError(f"There is no app.ipynb in {folder}. `boardkit lab` makes a folder.")
    files = [read_lesson(folder / "app.ipynb"), *lessons_in(folder / "lessons")]
    own = {
        name: {"title": it.title, "cells": [{"code": it.code}]} for name, it in OWN_PAGES.items()
    }
    return {it.path.relative_to(folder).as_posix(): _page(it) for it in files} | own


def site_modules(folder: Path, pages: dict[str, Any]) -> dict[str, str]:
    """The source of each of the user's modules that these pages import, by its file's name.

    Each page is given a list of its own, so that a package can leave out the rest.
    """
    folder, sources = folder.resolve(), dict[str, str]()
    for name, page in pages.items():
        cells = (cell["code"] for cell in page["cells"] if "code" in cell)
        found = imported_modules(cells, folder / folder_of(name))
        inside = (path for path in found if path.is_relative_to(folder))
        if own := {path.relative_to(folder).as_posix(): found[path] for path in inside}:
            page["modules"] = sorted(own)
        sources |= own
    return dict(sorted(sources.items()))


def board_pictures() -> list[tuple[str, str]]:
    """To look at while Python starts: each game's title and its board."""
    starts = (game().start() for game in GAMES)
    return [(start.rules.title, scene_of(start).showing(start).svg()) for start in starts]


def _page(file: LessonFile) -> dict[str, Any]:
    # Cells for Lab would only cost time, and outputs could give answers away.
    kept = [
        {
            "cell_type": it.get("cell_type"),
            "source": "".join(it.get("source", "")),
            "metadata": {"tags": tags},
        }
        | ({"id": it.get("id")} if it.get("cell_type") == "markdown" else {})  # for a copy to name
        for it in file.cells
        if "extension" not in (tags := it.get("metadata", {}).get("tags", []))
    ]
    return {
        "title": file.title,
        "game": file.plan.get("game"),
        "cells": [_cell(it) for it in kept if it["cell_type"] in ("code", "markdown")],
        "file": {"metadata": {"title": file.title, "lesson": file.plan}, "cells": kept},
    }


def _cell(cell: dict[str, Any]) -> dict[str, Any]:
    source = cell["source"]
    return {"code": source} if cell["cell_type"] == "code" else {"html": _markdown(source)}
