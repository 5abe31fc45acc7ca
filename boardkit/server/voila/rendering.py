"""Running a notebook through Voilà, on a kernel that is ready and waiting."""

import asyncio
import copy
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
import nbformat
from tornado.iostream import StreamClosedError
from tornado.web import HTTPError
from voila.handler import VoilaHandler
from voila.notebook_renderer import NotebookRenderer
from voila.utils import get_page_config

from boardkit.engine.errors import BoardkitError
from boardkit.front.pages import templates
from boardkit.notebook_folder.lessons import current_name, lesson_names
from boardkit.notebook_folder.own_pages import ANY_SET, OWN_PAGES, OwnPage, is_set
from boardkit.server.front import header_for
from boardkit.server.kernel_pool import NoKernel
from boardkit.server.pages import ELSEWHERE, Event, Page, Stage
from boardkit.server.service import Service
from boardkit.server.voila.launcher import IN_KERNEL
from boardkit.server.voila.notices import notice

FIRST_CELL = f"await {IN_KERNEL}.open_page()"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
AT_ONCE = 4  # With more, everybody would wait until the last page was done.
SECONDS_TO_RUN = 120


class NotebookCache:
    """What all pages share. Without it, Voilà would read and compile everything for each."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder = folder
        self.templates = jinja2.FileSystemBytecodeCache(str(scratch))
        self.turns = asyncio.Semaphore(AT_ONCE)
        self.packing = asyncio.Lock()
        self.page_config: dict[str, Any] = {}
        self._notebooks: dict[str, Any] = {}
        self._as_read: dict[str, bytes] = {}  # by which an edit is noticed

    def add_page(self, name: str, page: OwnPage) -> None:
        notebooks: Any = nbformat.v4
        cells = [notebooks.new_code_cell(page.code)]
        self.add(name, notebooks.new_notebook(cells=cells, metadata={"title": page.title}))

    def serves(self, name: str) -> bool:
        lessons = (f"lessons/{it.name}" for it in self.folder.glob("lessons/[!.]*.ipynb"))
        return (
            name in ("app.ipynb", *lessons) or name in OWN_PAGES.keys() - {ANY_SET} or is_set(name)
        )

    def add(self, name: str, notebook: Any) -> None:
        for number, cell in enumerate(notebook.cells, 1):
            cell.metadata.boardkit = {"notebook": name, "cell": number}  # for `report_failure`
        # Cells for Lab would only cost time, and their output could give answers away.
        cells = (it for it in notebook.cells if "extension" not in it.metadata.get("tags", ()))
        notebook.cells = [nbformat.v4.new_code_cell(FIRST_CELL), *cells]
        notebook.metadata.kernelspec = KERNEL
        self._notebooks[name] = notebook

    def notebook(self, name: str) -> Any:
        name = ANY_SET if is_set(name) else name
        if name in OWN_PAGES.keys() - self._notebooks.keys():
            self.add_page(name, OWN_PAGES[name])
        if name in self._as_read or name not in self._notebooks:
            self._read(name)
        return copy.deepcopy(self._notebooks[name])

    def _read(self, name: str) -> None:
        try:
            data = (self.folder / name).read_bytes()
            if data != self._as_read.get(name):
                notebooks: Any = nbformat
                self.add(name, notebooks.reads(data.decode("utf-8-sig"), 4))
                self._as_read[name] = data
        except OSError as error:
            raise BoardkitError(f"Cannot read {name}: {error.strerror}.") from None
        except (ValueError, AttributeError, nbformat.ValidationError):
            raise BoardkitError(f"{name} is damaged, or is not a notebook.") from None


def report_failure(cell: Any, execute_reply: Any, **_: Any) -> None:
    """Tell the terminal why a cell failed. The page says only which, since its code has answers."""
    error, place = execute_reply["content"], cell.metadata.get("boardkit")
    where = "{notebook}, cell {cell}".format(**place) if place else "Setting up a page"
    cell.execution_count = place and place["cell"]  # the number that Voilà puts on the page
    _print_once(f"{where} failed with {error['ename']}: {error['evalue']}")


@lru_cache(maxsize=256)  # and not once for each pupil
def _print_once(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class _Renderer(NotebookRenderer):
    notebook: Any

    async def load_notebook(self, path: str) -> Any:
        return self.notebook


class NotebookPage(VoilaHandler):
    """One of the served notebooks, and nothing that only looks like one."""

    def owner(self) -> str:
        raise NotImplementedError

    def home(self) -> str | None:
        """Where a page that was cut off should go, if not to its own address."""
        return None

    def may_teach(self) -> bool:
        return True

    def is_sent_on(self, name: str) -> bool:
        """From a lesson's address, or a number that it once had, to its file."""
        now = current_name(name, lesson_names(self.settings["cache"].folder))
        if now != name:
            self.redirect(f"/{quote(now)}?{self.request.query}".removesuffix("?"))
        return now != name

    async def get(self, name: str) -> None:
        if self.settings["cache"].serves(name):
            await self.serve(name)
        elif not self.is_sent_on(name):
            raise HTTPError(404)

    async def serve(self, name: str) -> None:
        service: Service = self.settings["service"]
        self.set_header("Cache-Control", "no-store")
        self._page = page = Page(self.owner(), name, self.request.query)
        try:
            notebook = self.settings["cache"].notebook(name)
            service.make_room_for(page)
            await service.pages.open(page)
        except NoKernel as error:  # It does not try again by itself, which would start another.
            notice(self, 500, "This page cannot start", f"{error}. Reload to try again.")
            return
        except BoardkitError as error:
            self._put_off(str(error), seconds=10)
            return
        outcome = Event.STUCK
        try:
            async with self.settings["cache"].turns:
                if page.kernel and page.stage is Stage.RUNNING:
                    await asyncio.wait_for(self._run(notebook, page.kernel.id), SECONDS_TO_RUN)
                else:
                    self._put_off("This page was interrupted.", seconds=2)
            outcome = Event.CELLS_RAN
        finally:
            service.pages.advance(page, outcome)

    def _put_off(self, why: str, seconds: int) -> None:
        if self.settings["service"].pages.ending(self._page.id) == ELSEWHERE:
            # If it tried again, two tabs would keep taking the work from one another.
            notice(self, 409, "Open elsewhere", "This is now open in another tab.")
        else:
            notice(self, 503, "Not just now", why, retry_after=seconds, retry_at=self.home())

    def on_connection_close(self) -> None:
        """The visitor left before the page was done."""
        if page := getattr(self, "_page", None):
            self.settings["service"].pages.end(page)

    async def _run(self, notebook: Any, kernel_id: str) -> None:
        renderer = await self._renderer(notebook)
        manager = self.kernel_manager.get_kernel(kernel_id)
        async for html, _ in renderer.generate_content_generator(kernel_id, manager):
            self.write(html)
            if "</script>" in html:
                with suppress(StreamClosedError):
                    await self.flush()

    async def _renderer(self, notebook: Any) -> Any:
        cache: NotebookCache = self.settings["cache"]
        if not cache.page_config:
            cache.page_config = get_page_config(
                self.base_url, self.settings, self.log, self.voila_configuration
            )
        pulse = {"url": f"/pulse/{self._page.id}", "home": self.home()}
        header = header_for(self._page.notebook, self.may_teach())
        top = templates.get_template("header.html").render(header)
        renderer = _Renderer(
            voila_configuration=self.voila_configuration,
            traitlet_config=self.traitlet_config,
            notebook_path=self._page.notebook,
            template_paths=self.template_paths,
            contents_manager=self.contents_manager,
            base_url=self.base_url,
            page_config=cache.page_config | {"boardkitPulse": pulse, "boardkitHeader": top},
        )
        renderer.notebook = notebook
        await renderer.initialize()
        renderer.exporter.environment.bytecode_cache = cache.templates
        return renderer
