"""The front pages of a folder of notebooks. No lesson is run to make them."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from boardkit.drawing.colors import SHEETS
from boardkit.drawing.scene import scene_of
from boardkit.engine.errors import BoardkitError
from boardkit.front import how_tos
from boardkit.front.pictures import picture
from boardkit.games.registry import GAMES
from boardkit.lessons.designs.guide import GUIDE
from boardkit.lessons.practice.topics import TOPICS
from boardkit.notebook_folder.lessons import LessonFile, address_of, notebooks_in, read_lesson
from boardkit.widgets.app.catalog import PATHS

HERE = Path(__file__).parent
TITLES = {"home": "boardkit", "learn": "Learn · boardkit", "teach": "Teach · boardkit"}

# The header is in the notebooks' own template, since their pages have it too.
FOLDERS = [HERE / "templates", HERE.parent / "server" / "voila" / "template", Path(str(SHEETS))]
templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(FOLDERS), autoescape=True, trim_blocks=True, lstrip_blocks=True
)


@dataclass(frozen=True)
class Chapter:
    number: int
    file: LessonFile

    @property
    def notebook(self) -> str:
        return f"lessons/{self.file.path.name}"

    @property
    def name(self) -> str:
        return address_of(self.notebook).removeprefix("lessons/")

    @property
    def steps(self) -> int:
        """How many it has, or 0 if only running it could tell, as when a loop adds them."""
        cells = (it for it in self.file.cells if it.get("cell_type") == "code")
        code = "\n".join("".join(it.get("source", "")) for it in cells)
        count = len(re.findall(r"(?m)^(?:\w+ = )?lesson\.add\(", code))
        return count if count == code.count("lesson.add(") else 0

    @property
    def paths(self) -> list[int]:
        return [it.youngest for it in PATHS if it.takes_in(self.file)]

    def lists(self, key: str, standard: str) -> bool:
        """A standard's code may have a note after it, such as "(+)"."""
        codes, code = self.file.plan.get(key), standard.split()[0]
        return isinstance(codes, list) and any(str(it).partition(" ")[0] == code for it in codes)


def with_header(name: str, page: str, link: Callable[[str], str]) -> str:
    """A page of the pack under the header, unless it is Present, whose slides fill the window."""
    top = templates.get_template("paper.html").render(link=link, place="teach", may_teach=True)
    return page if name.endswith("-present.html") else page.replace("<body>", top, 1)


def how_to_page(name: str, link: Callable[[str], str]) -> str:
    return templates.get_template("how-to.html").render(
        name=name,
        titles=how_tos.titles(),
        body=how_tos.body_of(name),
        link=link,
        place="teach",
        may_teach=True,
    )


def front_page(
    name: str, folder: Path, link: Callable[[str], str], may_teach: bool = True, **her_own: Any
) -> str:
    """What goes under the header. `link` gives this host's address for a page."""
    chapters, faults = _chapters(folder)
    return templates.get_template(f"{name}.html").render(
        chapters=chapters,
        faults=faults,
        link=link,
        may_teach=may_teach,
        picture=picture,
        board=_board,
        topics=TOPICS,
        paths=PATHS,
        unit=_unit(),
        guide=GUIDE,
        how_tos=how_tos.titles(),
        **her_own,
    )


def _chapters(folder: Path) -> tuple[list[Chapter], list[str]]:
    """One damaged notebook does not hide the others."""
    chapters, faults = [], []
    for place, path in enumerate(notebooks_in(folder / "lessons"), 1):
        try:
            file = read_lesson(path)
        except BoardkitError as error:
            faults.append(str(error))
        else:
            chapters.append(Chapter(int(file.number or place), file))
    return chapters, faults


@cache
def _board() -> str:
    start = GAMES[0]().start()
    return scene_of(start).svg()


@cache
def _unit() -> dict[str, Any]:
    return tomllib.loads((HERE / "unit.toml").read_text(encoding="utf-8"))
