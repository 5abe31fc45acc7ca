"""Writing a site: as a folder of files, or as one."""

import gzip
import hashlib
import json
import re
from base64 import b64encode
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import jinja2

from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import write_atomically
from boardkit.front import how_tos
from boardkit.front.pages import FOLDERS, TITLES, front_page, how_to_page, with_header
from boardkit.lessons.printing.pack import pack_pages
from boardkit.site.bundle import built_parts
from boardkit.site.licenses import licenses
from boardkit.site.notebooks import board_pictures, site_modules, site_pages
from boardkit.site.toolchain import WEB, fetched_parts
from boardkit.teacher.packaging.package import with_blanks

LISTING = "boardkit-site.json"  # what a build wrote, which is all that the next may replace
STAMP = '<meta name="generator" content="boardkit site">'
BETWEEN_PIECES = re.compile(r"(?=</?(?:svg|style|script|defs|g|p|polyline|use)\b)")
# The lessons in the order of their numbers in earlier releases, whose links are still about
FORMER_ORDER = """is-a-six-harder am-i-due is-going-first-fair how-often-may-i-jump will-my-six-move
    what-does-a-peek-tell-me how-far-is-one-turn where-is-it-safe the-last-bit luck-or-skill
    which-marble-can-move spin-instead two-dice this-or-that out-of-the-bag"""
MOVED = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>This page has moved</title>
<meta http-equiv="refresh" content="0; url={0}"><a href="{0}">This page has moved.</a>"""

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader([WEB, *FOLDERS]),
    autoescape=True,
)


class Built(NamedTuple):
    """What is the same in every site, whatever its notebooks."""

    shell: str
    licenses: str
    parts: dict[str, bytes]
    listing: dict[str, Any]  # each part's address and size


def write_site(notebooks: Path, target: Path) -> Path:
    """Return the page to open. Nothing is written until all of it has been made."""
    is_one_file = target.suffix.lower() in (".html", ".htm")
    if is_one_file:
        _refuse_another_file(target)
    earlier = [] if is_one_file else _our_folder(target)
    site = site_of(notebooks)
    shell, notices, parts, site["parts"] = built_site()  # early, to say soon if Node is missing
    has_lessons = any(name.startswith("lessons/") for name in site["pages"])
    pack = pack_pages(notebooks / "lessons") if has_lessons else {}
    index = "" if is_one_file else "../index.html"
    documents = {
        f"pack/{name}": with_header(name, page, lambda it: index + _link(it))
        for name, page in pack.items()
    }
    for name in how_tos.SOURCES:
        documents[f"pack/{name}"] = how_to_page(name, lambda it: index + _link(it))
    site["fronts"] = {
        name: {"title": title, "html": front_page(name, notebooks, _link, is_site=True)}
        for name, title in TITLES.items()
    }
    documents["licenses.txt"] = notices
    site["documents"] = list(documents)
    if is_one_file:
        packed = {name: b64encode(data).decode() for name, data in parts.items()}
        write_files({target: _index(site | _in_pieces(documents), shell, packed)})
        return target
    files: dict[str, str | bytes] = {site["parts"][name]["url"]: it for name, it in parts.items()}
    files |= _forwarding_pages(pack) | documents
    files["service-worker.js"] = (WEB / "service-worker.js").read_bytes()
    _replace(target, earlier, files | {"index.html": _index(site, shell, {})})
    return target / "index.html"


def site_of(notebooks: Path) -> dict[str, Any]:
    """What the page is told of these notebooks."""
    pages = site_pages(notebooks)
    return {"pages": pages, "pictures": board_pictures(), "modules": site_modules(notebooks, pages)}


def built_site() -> Built:
    parts = built_parts(fetched := fetched_parts())
    shell, bundled = (
        gzip.decompress(parts.pop(it)).decode() for it in ("shell.js", "bundled.json")
    )
    notices = licenses(fetched, json.loads(bundled))
    blank = _index({"package": True, "documents": []}, shell, {})
    parts["teacher.zip"] = with_blanks(parts["teacher.zip"], blank, notices)
    return Built(shell, notices, parts, {name: _described(name, it) for name, it in parts.items()})


def _forwarding_pages(pack: dict[str, str]) -> dict[str, str]:
    """From the name that a worksheet or a plan once had, to the one that it has now."""
    names = {re.sub(r"^[0-9]{1,3}-", "", it): it for it in pack}
    return {
        f"pack/{number:02}-{page}": MOVED.format(quote(names[page]))
        for number, lesson in enumerate(FORMER_ORDER.split(), 1)
        for page in (f"{lesson}-worksheet.html", f"{lesson}-plan.html")
        if page in names
    }


def _in_pieces(documents: dict[str, str]) -> dict[str, Any]:
    """The pages share their boards, styles and text, so the one file holds each piece once."""
    places: dict[str, int] = {}
    embedded = {
        name: [places.setdefault(piece, len(places)) for piece in BETWEEN_PIECES.split(text)]
        for name, text in documents.items()
    }
    return {"embedded": embedded, "pieces": list(places)}


def _link(page: str) -> str:
    """As web/addresses.js reads them."""
    if page.startswith("pack/"):
        return quote(page)
    name, _, rest = page.partition("#")
    address = f"#/{quote(name.removesuffix('.ipynb'))}?{rest}".removesuffix("?")
    return {"home": "#", "play": "#play"}.get(page, address)


def _described(name: str, data: bytes) -> dict[str, Any]:
    """Named by content, so that no page mixes two builds. As .gz, some hosts would unpack it."""
    return {"url": f"parts/{name}-{hashlib.sha256(data).hexdigest()[:12]}.bin", "size": len(data)}


def _index(site: dict[str, Any], shell: str, packed: dict[str, str]) -> str:
    return _templates.get_template("site.html").render(
        stamp=STAMP,
        link=_link,
        may_teach="package" not in site,
        site=site,
        shell=shell,
        packed=packed,
    )


def _refuse_another_file(path: Path) -> None:
    if path.exists() and not (path.is_file() and STAMP.encode() in path.read_bytes()[:1_000]):
        raise BoardkitError(
            f"{path} is there already, and is not a boardkit site. Give another name."
        )


def _our_folder(folder: Path) -> list[str]:
    """The files of an earlier build. Hidden ones, such as .git, are nobody's concern."""
    if folder.is_file():
        raise BoardkitError(f"{folder} is a file. Give a folder, or a name that ends in .html.")
    try:
        return [str(name) for name in json.loads((folder / LISTING).read_bytes())["files"]]
    except (OSError, ValueError, LookupError, TypeError):
        if any(folder.glob("[!.]*")):
            raise BoardkitError(
                f"{folder} has files that boardkit did not write. Give a new or empty folder."
            ) from None
        return []


def _replace(folder: Path, earlier: list[str], files: dict[str, str | bytes]) -> None:
    """The page comes after its parts and before the old ones go, so it works at every moment."""
    if foreign := [name for name in files if name not in earlier and (folder / name).exists()]:
        raise BoardkitError(f"boardkit did not write {folder / foreign[0]}. Move it away first.")
    write_files({folder / LISTING: json.dumps({"version": 1, "files": [*earlier, *files]})})
    write_files({folder / name: data for name, data in files.items()})
    for old in (folder / name for name in set(earlier) - set(files)):
        if old.resolve().is_relative_to(folder.resolve()):
            old.unlink(missing_ok=True)
    write_files({folder / LISTING: json.dumps({"version": 1, "files": [*files]})})


def write_files(files: dict[Path, str | bytes]) -> None:
    for path, data in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BoardkitError(
                f"Cannot make the folder {path.parent}: {error.strerror}."
            ) from None
        write_atomically(path, data)
