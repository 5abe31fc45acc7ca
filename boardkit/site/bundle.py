"""The files that the browser loads: Python, its libraries, and the widgets' scripts."""

import gzip
import hashlib
import re
import tempfile
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from boardkit.engine.files import write_atomically
from boardkit.site.toolchain import WEB, run_node

PACKAGE = Path(__file__).parents[1]
# These come from the Python that runs the build, so a site behaves as its notebooks do here.
LIBRARIES = [
    "anywidget",
    "attrs",
    "cattrs",
    "charset-normalizer",
    "comm",
    "ipycanvas",
    "ipywidgets",
    "psygnal",
    "tqdm",
    "traitlets",
    "typing-extensions",
]
TEACHERS_LIBRARIES = ["et-xmlfile", "jinja2", "markupsafe", "openpyxl", "segno"]
TEACHERS_FOLDERS = ("boardkit/book/", "boardkit/teacher/")
NOT_FOR_A_BROWSER = re.compile(
    r"^\.\.|(^|/)(tests|__pycache__|labextension|nbextension|_examples|f2py|include|_core/lib|random/lib)/"
    r"|\.(pyi|pxd|pyd|js\.map)$|\.dist-info/(?!METADATA)|^boardkit/(front|server|notebooks|site/web)/"
    r"|^boardkit/(widgets/(outputs\.py|static/notebook\.)|cli\.py|site/(?!runtime/|__init__))"
)
# A megabyte of the standard library and of NumPy, which has no use in a page.
NOT_WORTH_ITS_SIZE = re.compile(
    r"(_pyrepl|unittest|multiprocessing|xmlrpc|wsgiref|numpy/(testing|fft))/"
    r"|(pdb|bdb|pydoc|doctest|mailbox|imaplib|smtplib|poplib|ftplib|optparse|pickletools|_pyio"
    r"|pstats|cProfile|profile|trace|modulefinder|plistlib|compileall|pyclbr|tabnanny|zipapp|wave"
    r"|asyncio/(windows_\w+|__main__)|numpy/(lib/recfunctions|ma/(mrecords|testutils))"
    r"|_pydatetime|http/(server|cookiejar)|encodings/(cp(?!437|125)|mac_|iso8859_\d+|koi8)\w*)\.py"
)
SCRIPTS = {"anywidget": "nbextensions/anywidget/index.js", "ipycanvas": "ipycanvas/index.js"}


def built_parts(parts: Path) -> dict[str, bytes]:
    """Each by name, compressed. The slow ones are kept beside `parts` for the next build."""
    with tempfile.TemporaryDirectory() as scratch:
        run_node("bundle.mjs", parts, Path(scratch))
        built = {path.name: path.read_bytes() for path in Path(scratch).iterdir()}
    built["widgets.js"] += b"".join(_widget_script(*it) for it in SCRIPTS.items())
    pyodide = parts / "node_modules" / "pyodide"
    built["python.wasm"] = (pyodide / "pyodide.asm.wasm").read_bytes()
    own = dict(_own_files())
    teachers = {name: own.pop(name) for name in [*own] if name.startswith(TEACHERS_FOLDERS)}
    return {name: gzip.compress(data, mtime=0) for name, data in built.items()} | {
        "stdlib.zip": _cached(parts, _unzipped(pyodide / "python_stdlib.zip")),
        "numpy.zip": _cached(parts, _unzipped(parts / "numpy.whl")),
        "libraries.zip": _cached(parts, dict(_library_files(LIBRARIES))),
        "teacher.zip": _cached(parts, dict(_library_files(TEACHERS_LIBRARIES)) | teachers),
        "boardkit.zip": _cached(parts, own),
    }


def _cached(parts: Path, files: dict[str, bytes]) -> bytes:
    digest = hashlib.sha256(repr(files).encode() + (WEB / "compile.mjs").read_bytes()).hexdigest()
    kept = parts / "built" / f"{digest[:20]}.gz"
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        write_atomically(kept, gzip.compress(_compiled(parts, files), mtime=0))
    return kept.read_bytes()


def _compiled(parts: Path, files: dict[str, bytes]) -> bytes:
    """A zip in which the sources are bytecode, which spares the browser compiling them."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "files.zip")
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        run_node("compile.mjs", parts, path)
        return path.read_bytes()


def _unzipped(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        names = (it for it in archive.namelist() if not it.endswith("/"))
        return {name: archive.read(name) for name in names if _is_wanted(name)}


def _is_wanted(name: str) -> bool:
    return not (NOT_FOR_A_BROWSER.search(name) or NOT_WORTH_ITS_SIZE.match(name))


def _library_files(names: list[str]) -> Iterator[tuple[str, bytes]]:
    for file in (file for name in names for file in metadata.files(name) or ()):
        if _is_wanted(file.as_posix()) and file.suffix != ".so":  # Each also works as plain Python.
            data = file.read_binary()
            if file.name == "METADATA":  # Its headers give the version. The rest is a README.
                data = data.partition(b"\n\n")[0]
            yield file.as_posix(), data


def _own_files() -> Iterator[tuple[str, bytes]]:
    for path in sorted(PACKAGE.rglob("*.*")):
        if path.is_file() and _is_wanted(name := path.relative_to(PACKAGE.parent).as_posix()):
            yield name, path.read_bytes()


def _widget_script(library: str, ending: str) -> bytes:
    """What the library ships for the classic notebook, with a `define` that knows its name."""
    file = next(it for it in metadata.files(library) or () if it.as_posix().endswith(ending))
    call = f"\n}})(boardkitWidgets.definer({library!r}));"
    return b"\n((define) => {\n" + file.read_binary() + call.encode()
