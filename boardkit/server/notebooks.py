"""Finding the notebooks that come with boardkit, and handing out copies."""

import tempfile
from pathlib import Path

from boardkit.engine.errors import BoardkitError
from boardkit.notebook_folder.lessons import current_name, lesson_names


def bundled_notebooks() -> Path:
    """The folder of notebooks: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "notebooks"
    return installed if installed.is_dir() else package.parent / "notebooks"


def copy_notebooks(source: Path, folder: Path) -> list[Path]:
    """Copy the notebooks that `folder` lacks, and return those in it that differ from ours."""
    try:
        _prepare(folder)
        theirs = lesson_names(folder)  # which may have other numbers
        names = _notebooks_in(source)
        copies = {source / it: folder / current_name(it.as_posix(), theirs) for it in names}
        for original, copy in copies.items():
            _copy_if_missing(original, copy)
        return [copy for original, copy in copies.items() if _differs(original, copy)]
    except OSError as error:
        raise BoardkitError(
            f"Cannot copy the notebooks to {folder}: {error.strerror}. "
            "Choose a folder that you can write to."
        ) from error


def _prepare(folder: Path) -> None:
    if folder.is_file():
        raise BoardkitError(f"{folder} is a file. Choose a folder, or a name for a new one.")
    folder.mkdir(parents=True, exist_ok=True)
    # Even with nothing to copy, learn now rather than at the first save that it is read-only.
    tempfile.TemporaryFile(dir=folder).close()


def _notebooks_in(source: Path) -> list[Path]:
    """Relative paths, leaving out hidden folders such as Jupyter's checkpoints."""
    names = (path.relative_to(source) for path in source.rglob("*.ipynb"))
    return sorted(name for name in names if not any(part.startswith(".") for part in name.parts))


def _copy_if_missing(original: Path, copy: Path) -> None:
    if copy.exists() or copy.is_symlink():
        return
    copy.parent.mkdir(parents=True, exist_ok=True)
    try:
        copy.write_bytes(original.read_bytes())
    except OSError:
        copy.unlink(missing_ok=True)  # Next time, half a copy would pass for the user's work.
        raise


def _differs(original: Path, copy: Path) -> bool:
    return not copy.is_file() or copy.read_bytes() != original.read_bytes()
