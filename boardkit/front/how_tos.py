"""The manual's pages for teachers, as pages that Teach shows beside those of the pack."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path

import mistune

NAMES = (
    "teaching",
    "homework",
    "platform",
    "classroom",
    "class-book",
    "your-own-questions",
    "design-your-own-game",
    "marking",
)
_INSTALLED = Path(__file__).parent / "docs"
DOCS = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[2] / "docs"
SOURCES = {f"how-to-{name}.html": DOCS / f"{name}.md" for name in NAMES}


class _StandingAlone(mistune.HTMLRenderer):
    """A page holds its own pictures, so that it is whole offline and in the one-file site."""

    def image(self, text: str, url: str, title: str | None = None) -> str:
        data = b64encode((DOCS / url).read_bytes()).decode()
        return super().image(text, f"data:image/png;base64,{data}", title)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        file, mark, heading = url.partition("#")
        if (page := f"how-to-{file.removesuffix('.md')}.html") in SOURCES:
            return super().link(text, page + mark + heading, title)
        return f"{text} <small>(see {file} in boardkit's manual)</small>"

    def heading(self, text: str, level: int, **attrs: str) -> str:
        """With the id that GitHub gives it, so that one link works in both places."""
        words = re.sub(r"[^\w -]", "", text.lower())
        return super().heading(text, level, id=words.replace(" ", "-"))


_markdown = mistune.create_markdown(renderer=_StandingAlone(), plugins=["table"])


@cache
def titles() -> dict[str, str]:
    """By each page's file name."""
    return {name: _text(name).partition("\n")[0].removeprefix("# ") for name in SOURCES}


def body_of(name: str) -> str:
    # In the one-file site, a bare # would leave the page.
    return str(_markdown(_text(name).replace("](#", f"]({SOURCES[name].name}#")))


def _text(name: str) -> str:
    return SOURCES[name].read_text(encoding="utf-8")
