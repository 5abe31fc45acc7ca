"""The modules beside a user's notebooks, which each page imports afresh."""

import sys
from collections.abc import Iterable, Sequence
from importlib.machinery import FileFinder, ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType


def module_folders(folder: Path) -> list[Path]:
    """Where a notebook in `folder` finds modules. A lesson also finds those beside the app."""
    folder = folder.resolve()
    return [folder, folder.parent] if folder.name == "lessons" else [folder]


def import_from(folder: Path) -> None:
    """Get ready to run a notebook in `folder`, and forget what the last one imported."""
    for name in [it for it in sys.modules if it.partition(".")[0] in _finder.found]:
        del sys.modules[name]
    _finder.folders, _finder.found = module_folders(folder), set()
    if _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)


def find_module(name: str, folders: Iterable[Path | str]) -> ModuleSpec | None:
    """As in JupyterLab, none can take the place of the standard library."""
    if name.partition(".")[0] in sys.stdlib_module_names or name.partition(".")[0] == "boardkit":
        return None
    specs = (FileFinder(str(it), (_FromSource, [".py"])).find_spec(name) for it in folders)
    return next(filter(None, specs), None)


class _FromSource(SourceFileLoader):
    """Cached bytecode would litter the folder, and miss two edits within a second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class _OwnModules:
    def __init__(self) -> None:
        self.folders: list[Path] = []
        self.found: set[str] = set()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if path is not None:  # inside a package
            return find_module(name, path) if name.partition(".")[0] in self.found else None
        spec = find_module(name, self.folders)
        if spec is None or (spec.origin is None and _is_installed(name)):  # a mere folder
            return None
        self.found.add(name)
        return spec


def _is_installed(name: str) -> bool:
    spec = PathFinder.find_spec(name)
    return bool(spec and spec.origin)


_finder = _OwnModules()
