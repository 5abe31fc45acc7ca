"""The templates of whatever is printed."""

from typing import Any

import jinja2

_templates = jinja2.Environment(loader=jinja2.PackageLoader(__package__), autoescape=True)


def page(template: str, title: str, **values: Any) -> str:
    return _templates.get_template(f"{template}.html").render(title=title, **values)
