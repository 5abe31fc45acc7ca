"""The templates of whatever is printed."""

from typing import Any

import jinja2

from boardkit.lessons.stacking import stacked

_templates = jinja2.Environment(loader=jinja2.PackageLoader(__package__), autoescape=True)
_templates.filters["stacked"] = lambda text: stacked(str(text))


def page(template: str, title: str, **values: Any) -> str:
    return _templates.get_template(f"{template}.html").render(title=title, **values)
