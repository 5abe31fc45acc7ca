"""The small pages that need no kernel, and ask for no other file."""

from pathlib import Path
from typing import Any

import jinja2
from tornado.web import RequestHandler

from boardkit.drawing.colors import SHEETS

TEMPLATE = Path(__file__).parent / "template"
FOLDERS = [str(TEMPLATE), str(SHEETS)]

_templates = jinja2.Environment(loader=jinja2.FileSystemLoader(FOLDERS), autoescape=True)


def notice(handler: RequestHandler, status: int, title: str, text: str, **parts: Any) -> None:
    """notice.html says which `parts` a page can have."""
    handler.set_status(status)
    handler.set_header("Cache-Control", "no-store")
    if parts.get("retry_after"):
        handler.set_header("Retry-After", parts["retry_after"])
    is_error = status >= 400 and handler.request.method == "POST"
    page = _templates.get_template("notice.html")
    handler.finish(page.render(title=title, text=text, is_error=is_error, **parts))
