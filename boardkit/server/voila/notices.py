"""The small pages that need no kernel, and ask for no other file."""

from pathlib import Path

import jinja2
from tornado.web import RequestHandler

TEMPLATE = Path(__file__).parent / "template"

_templates = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATE), autoescape=True)


def notice(
    handler: RequestHandler,
    status: int,
    title: str,
    text: str,
    *,
    retry_after: int = 0,
    retry_at: str | None = None,
    asks_for_code: bool = False,
    who: tuple[str, dict[str, str]] | None = None,  # the class's code, and a label for each choice
) -> None:
    handler.set_status(status)
    handler.set_header("Cache-Control", "no-store")
    if retry_after:
        handler.set_header("Retry-After", retry_after)
    page = _templates.get_template("notice.html").render(
        title=title,
        text=text,
        is_error=status >= 400 and handler.request.method == "POST",
        retry_after=retry_after,
        retry_at=retry_at,
        asks_for_code=asks_for_code,
        who=who,
    )
    handler.finish(page)
