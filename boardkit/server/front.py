"""Serving Home, Learn, Teach and the printable pack. None of them needs a kernel."""

import asyncio
import subprocess
import sys
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError

from boardkit.front import how_tos
from boardkit.front.pages import TITLES, front_page, how_to_page, templates, with_header
from boardkit.notebook_folder.lessons import current_name, lesson_names
from boardkit.notebook_folder.own_pages import DESIGN, GAMES, MAKE, TEACHER
from boardkit.server.voila.notices import notice
from boardkit.storage.codec import Json

FRONT_ROUTE, PACK_ROUTE = r"/(home|learn|teach)", r"/pack/([^/]+)"
SECONDS_FOR_THE_PACK = 120


def link(page: str) -> str:
    return f"/{GAMES}#play" if page == "play" else f"/{quote(page, safe='/#=')}"


def header_for(page: str, may_teach: bool) -> dict[str, Any]:
    """What header.html asks for."""
    places = {GAMES: "play", DESIGN: "play", MAKE: "teach", TEACHER: "teach"}
    places |= {it: it for it in TITLES}
    return {"link": link, "place": places.get(page, "learn"), "may_teach": may_teach}


class FrontPage(JupyterHandler):
    """Jupyter's handler refuses a request that comes under another host's name."""

    def may_teach(self) -> bool:
        return True

    def work_in(self, notebook: str) -> Json:
        raise NotImplementedError

    def in_class(self) -> dict[str, str]:
        """The `pupil` who is here, and their class's `lesson`."""
        return {}

    def her_own(self) -> dict[str, Any]:
        """The teacher's `classes` and `sets`, where no password keeps them."""
        return {}

    def get(self, name: str) -> None:
        name, folder = name or "home", self.settings["service"].folder
        works = {it: self.work_in(it) for it in (GAMES, *lesson_names(folder))}
        begun = (it for it, work in works.items() if "app" in work or work.get("lesson"))
        own = self.her_own() if name == "teach" else {}
        page = templates.get_template("served.html").render(
            header_for(name, self.may_teach()),
            title=TITLES[name],
            body=front_page(name, folder, link, self.may_teach(), **own),
            done={it: works[it].get("done") for it in begun},
            in_class=self.in_class(),
        )
        self.set_header("Cache-Control", "no-store")
        self.finish(page)


class PackPage(JupyterHandler):
    async def get(self, name: str) -> None:
        if name in how_tos.SOURCES:
            self.finish(how_to_page(name, link))
            return
        folder: Path = self.settings["service"].folder
        files = [
            *folder.glob("*.py"),
            *folder.glob("lessons/*.py"),
            *folder.glob("lessons/*.ipynb"),
        ]
        edits = tuple((it.name, it.stat().st_mtime_ns) for it in files if it.exists())
        try:
            async with self.settings["cache"].packing:
                pages = await asyncio.to_thread(_pack, folder, edits)
        except subprocess.SubprocessError as error:
            why = getattr(error, "stderr", b"") or b"It took too long."
            notice(self, 500, "The pack cannot be made", why.decode(errors="replace").strip())
            return
        stem, _, kind = name.rpartition("-")
        lesson = Path(current_name(f"lessons/{stem}.ipynb", lesson_names(folder)))
        if not (page := pages.get(name) or pages.get(f"{lesson.stem}-{kind}")):
            raise HTTPError(404)
        self.set_header("Cache-Control", "no-store")
        self.finish(with_header(name, page.decode(), link))


@lru_cache(maxsize=1)
def _pack(folder: Path, _edits: object) -> dict[str, bytes]:
    """In another process, because the server runs none of a user's code."""
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "boardkit", "pack", out, "--notebooks", str(folder)]
        package = Path(__file__).parents[2]  # so that it is this boardkit that runs
        limit = SECONDS_FOR_THE_PACK
        subprocess.run(command, cwd=package, capture_output=True, check=True, timeout=limit)
        return {it.name: it.read_bytes() for it in Path(out).iterdir()}
