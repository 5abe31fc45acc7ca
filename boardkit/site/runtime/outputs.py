"""Running a notebook's cells, and gathering what each one shows."""

import io
from contextlib import redirect_stdout
from typing import Any

from pyodide.code import eval_code

FORMS = {"_repr_svg_": "text/html", "_repr_html_": "text/html"}

_shown: list[dict[str, Any]] = []


def display(*things: object, **_: object) -> None:
    _shown.extend(map(_bundle, things))


def _bundle(thing: Any) -> dict[str, Any]:
    if hasattr(thing, "_repr_mimebundle_"):
        bundle = thing._repr_mimebundle_()
        return dict(bundle[0] if isinstance(bundle, tuple) else bundle)
    rich = {form: getattr(thing, name)() for name, form in FORMS.items() if hasattr(thing, name)}
    return {"text/plain": repr(thing)} | rich


def run_cell(source: str, names: dict[str, Any]) -> list[dict[str, Any]]:
    _shown.clear()
    with redirect_stdout(io.StringIO()) as printed:
        if (result := eval_code(source, names)) is not None:
            display(result)
    return [{"text/plain": printed.getvalue()}] * bool(printed.getvalue()) + _shown
