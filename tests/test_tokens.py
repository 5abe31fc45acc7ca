"""Colors and sizes of type come from one file."""

import re
from pathlib import Path

from boardkit.drawing.colors import HUES, TOKENS

PACKAGE = Path(__file__).parent.parent / "boardkit"
COLOR = r"#[0-9a-fA-F]{3,8}\b(?![\w-])|(rgb|hsl)a?\(\s*\d"


def found(pattern, *endings):
    """Each match outside the tokens, with its file's name."""
    files = (it for ending in endings for it in PACKAGE.rglob(f"*.{ending}"))
    return [
        (file.name, match[0])
        for file in files
        if file.name != "tokens.css" and "node_modules" not in file.parts
        for match in re.finditer(pattern, file.read_text(encoding="utf-8"))
    ]


def test_no_style_sheet_writes_its_own_color():
    assert found(rf"{COLOR}|[ (]({'|'.join(HUES)})[;)]", "css") == []


def test_no_drawing_writes_its_own_color():
    assert found(rf'(?<=["=:])({COLOR})|(fill|stroke|color)="({"|".join(HUES)})"', "py") == []


def test_no_style_sheet_writes_its_own_typeface_or_a_size_off_the_scale():
    assert found(r"system-ui|monospace|font(-size)?: (?!1r?em)[\d.]+(r?em|pt)", "css") == []


def test_every_token_that_is_used_exists():
    defined = set(re.findall(r"--bk-[\w-]+(?=:)", TOKENS))
    defined |= {name for _, name in found(r"--bk-[\w-]+(?=[:\"])", "css", "js")}
    assert {name for _, name in found(r"(?<=var\()--bk-[\w-]+(?=\))", "css")} - defined == set()
