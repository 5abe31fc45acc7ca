"""The templates of whatever is printed."""

from typing import Any

import jinja2

from boardkit.lessons.stacking import stacked

_loader = jinja2.ChoiceLoader(
    [jinja2.PackageLoader(__package__)]
    + [jinja2.PackageLoader(it, "static") for it in ("boardkit.drawing", "boardkit.lessons")]
)
_templates = jinja2.Environment(loader=_loader, autoescape=True)
_templates.filters["stacked"] = lambda text: stacked(str(text))


def page(template: str, title: str, **values: Any) -> str:
    return _templates.get_template(f"{template}.html").render(title=title, **values)
