"""The licenses of everything that a site carries, as one page of text."""

import json
import re
import sys
import sysconfig
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from boardkit.site.bundle import LIBRARIES, TEACHERS_LIBRARIES

IS_A_LICENSE = re.compile(r"(?i)(^|[/.])(licen[cs]e|copying|notice)[^/]*$")


def licenses(parts: Path, bundled: list[str]) -> str:
    """`bundled` has the folders, under `parts`, of the npm packages whose code is in the site."""
    found = [*_from_npm(parts, bundled), *_from_numpy(parts), *_from_python()]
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


def _from_numpy(parts: Path) -> Iterator[tuple[str, str]]:
    with zipfile.ZipFile(parts / "numpy.whl") as wheel:
        for name in filter(IS_A_LICENSE.search, wheel.namelist()):
            yield name, wheel.read(name).decode(errors="replace")


def _from_python() -> Iterator[tuple[str, str]]:
    # Pyodide's package has no copy of Python's, so this is the one of the Python that is running.
    copies = [
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
    ]
    texts = (it.read_text("utf-8") for it in copies if it.is_file())
    yield "Python", next(texts, "License: PSF-2.0, at docs.python.org/3/license.html")
    for library in map(metadata.distribution, ["boardkit", *LIBRARIES, *TEACHERS_LIBRARIES]):
        files = (it for it in library.files or () if IS_A_LICENSE.search(it.as_posix()))
        about = library.metadata.json
        summary = (
            f"License: {about.get('license_expression') or about.get('license') or 'see below'}"
        )
        texts = (file.read_binary().decode(errors="replace") for file in files)
        yield f"{library.name} {library.version}", "\n\n".join([summary, *texts])
