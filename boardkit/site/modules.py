"""The user's own modules that a site needs. It is public, so it gets only what is imported."""

import ast
import tokenize
from collections.abc import Iterable, Iterator
from pathlib import Path

from boardkit.engine.errors import BoardkitError
from boardkit.notebook_folder.modules import find_module, module_folders


def imported_modules(cells: Iterable[str], folder: Path) -> dict[Path, str]:
    """The source of each module that these cells import from `folder`, directly or not."""
    sources: dict[Path, str] = {}
    waiting = [(cell, "") for cell in cells]  # some code, and the package that it is in
    while waiting:
        for name in _imports(*waiting.pop()):
            for path, package in _files_of(name, folder):
                if path not in sources:
                    sources[path] = _source(path)
                    waiting.append((sources[path], package))
    return sources


def _imports(source: str, package: str) -> Iterator[str]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # The page will say so, when it runs this.
        return
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (it.name for it in names)
            case ast.ImportFrom(module, names, level):
                within = package.rsplit(".", level - 1)[0] if level else ""
                yield from (".".join(filter(None, (within, module, it.name))) for it in names)
            case ast.Call(
                ast.Name("import_module") | ast.Attribute(attr="import_module"),
                [ast.Constant(str(name))],
            ):
                yield name


def _files_of(name: str, folder: Path) -> Iterator[tuple[Path, str]]:
    """Importing a.b runs a as well."""
    parts, places = name.split("."), [str(it) for it in module_folders(folder)]
    for length in range(1, len(parts) + 1):
        if (spec := find_module(".".join(parts[:length]), places)) is None:
            return
        if spec.origin:
            yield Path(spec.origin), spec.parent or ""
        places = spec.submodule_search_locations or []


def _source(path: Path) -> str:
    try:
        with tokenize.open(path) as file:  # in the encoding that Python would use
            return file.read()
    except (OSError, SyntaxError, ValueError) as error:
        raise BoardkitError(f"Cannot read the module {path}: {error}.") from None
