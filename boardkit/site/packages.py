"""Writing a package from the command line."""

from contextlib import chdir
from pathlib import Path

from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import read_start
from boardkit.engine.words import shown
from boardkit.lessons.sets.parts import QuestionSet
from boardkit.lessons.sets.reading import MOST_BYTES, set_in_file
from boardkit.notebook_folder.lessons import address_of, current_name, lesson_names
from boardkit.site.build import built_site, site_of, write_files
from boardkit.teacher.packaging.package import STAMP, package_of
from boardkit.teacher.packaging.room import advice_for


def write_package(notebooks: Path, target: Path, name: str) -> str:
    """`name` is a lesson's, or the path of a set's file. Return any advice on its room."""
    if target.exists() and not (target.is_file() and target.read_bytes().endswith(STAMP)):
        raise BoardkitError(
            f"{target} is there already, and is not a boardkit package. Give another name."
        )
    site = site_of(notebooks)
    source = _named(notebooks, name)
    with chdir(notebooks):
        advice = advice_for(source)
    built = built_site()
    write_files({target: package_of(source, site | {"parts": built.listing}, built.parts)})
    return advice.text


def _named(notebooks: Path, name: str) -> str | QuestionSet:
    lessons = lesson_names(notebooks)
    notebook = current_name(f"lessons/{name.removesuffix('.ipynb')}.ipynb", lessons)
    if notebook in lessons:
        return notebook
    if Path(name).is_file() or name.lower().endswith(".json"):
        return set_in_file(read_start(name, MOST_BYTES + 1), name)
    addresses = [address_of(it) for it in lessons]
    # Among namesakes, only the whole name will do.
    names = (
        Path(address if addresses.count(address) == 1 else it).name.removesuffix(".ipynb")
        for it, address in zip(lessons, addresses, strict=True)
    )
    raise BoardkitError(
        f"There is no lesson or file called {shown(name)}. "
        f"Give a set's file, or one of these lessons: {', '.join(names) or 'there are none'}. "
        "For a lesson of your own, add --notebooks and its folder, as in "
        "--notebooks boardkit-notebooks."
    )
