"""The licenses of everything that a site carries, as one page of text."""

import json
import re
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from boardkit.site.toolchain import wheels

IS_A_LICENSE = re.compile(r"(?i)(^|[/.])(licen[cs]e|copying|notice)[^/]*$")


def licenses(parts: Path, bundled: list[str]) -> str:
    """`bundled` has the folders, under `parts`, of the npm packages whose code is in the site."""
    found = [*_from_npm(parts, bundled), *_from_wheels(parts), _our_own()]
    return "\n\n".join(f"{'=' * 72}\n{name}\n{'=' * 72}\n\n{text.strip()}" for name, text in found)


def _from_npm(parts: Path, bundled: list[str]) -> Iterator[tuple[str, str]]:
    for folder in (parts / it for it in bundled):
        about = json.loads((folder / "package.json").read_bytes())
        source = about.get("homepage") or about.get("repository", "")
        texts = (
            it.read_text("utf-8") for it in sorted(folder.iterdir()) if IS_A_LICENSE.search(it.name)
        )
        summary = f"License: {about.get('license', 'see below')}\nSource: {source}"
        yield f"{about['name']} {about['version']}", "\n\n".join([summary, *texts])


def _from_wheels(parts: Path) -> Iterator[tuple[str, str]]:
    for library, path in wheels(parts).items():
        with zipfile.ZipFile(path) as wheel:
            names = filter(IS_A_LICENSE.search, wheel.namelist())
            text = "\n\n".join(f"{it}\n\n{wheel.read(it).decode(errors='replace')}" for it in names)
        title = f"{library} {path.name.split('-')[1]}"
        # Pyodide has no copy of Python's license, but this library is under the very same one.
        yield f"Python, and {title}" if library == "typing_extensions" else title, text


def _our_own() -> tuple[str, str]:
    ours = metadata.distribution("boardkit")
    return f"boardkit {ours.version}", ours.read_text("licenses/LICENSE") or "License: MIT"
