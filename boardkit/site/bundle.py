"""The files that the browser loads: Python, its libraries, and the widgets' scripts."""

import gzip
import hashlib
import re
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from boardkit.engine.files import write_atomically
from boardkit.site.toolchain import WEB, run_node, wheels

PACKAGE = Path(__file__).parents[1]
TEACHERS_LIBRARIES = ["et_xmlfile", "jinja2", "markupsafe", "openpyxl", "segno"]
TEACHERS_FOLDERS = ("boardkit/book/", "boardkit/teacher/")
NOT_FOR_A_BROWSER = re.compile(
    r"(^|/)(tests|__pycache__|labextension|nbextension|_examples|f2py|include|_core/lib|random/lib)/"
    r"|\.(c|pyi|pxd|js\.map)$|\.data/|\.dist-info/(?!METADATA)"
    r"|^boardkit/(front|server|notebooks|site/web)/"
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
# What libraries carry for their own tests, or to work with programs that a page does not have
FOR_OTHER_PROGRAMS = re.compile(
    r"cattr/|cattrs/(preconf|strategies)/|charset_normalizer/(cli/|__main__)"
    r"|ipycanvas/offscreen_canvas/|numpy/(conftest|_pyinstaller/|_core/\w+_tests\.|ma/README)"
    r"|psygnal/(containers/|_pyinstaller_util/|_evented_model|qt|testing)"
    r"|tqdm/(contrib/|completion|dask|keras|rich|tk|tqdm\.1)|concurrent/futures/process"
)
SCRIPTS = {
    "anywidget": "anywidget/nbextension/index.js",
    "ipycanvas": "ipycanvas/nbextension/static/index.js",
}


def built_parts(parts: Path) -> dict[str, bytes]:
    """Each by name, compressed. The slow ones are kept beside `parts` for the next build."""
    with tempfile.TemporaryDirectory() as scratch:
        run_node("bundle.mjs", parts, Path(scratch))
        built = {path.name: path.read_bytes() for path in Path(scratch).iterdir()}
    libraries = wheels(parts)
    built["widgets.js"] += b"".join(_widget_script(it, libraries[it]) for it in SCRIPTS)
    pyodide = parts / "node_modules" / "pyodide"
    built["python.wasm"] = (pyodide / "pyodide.asm.wasm").read_bytes()
    own = dict(_own_files())
    teachers = {name: own.pop(name) for name in [*own] if name.startswith(TEACHERS_FOLDERS)}
    teachers |= _library_files(libraries.pop(it) for it in TEACHERS_LIBRARIES)
    numpy = libraries.pop("numpy")
    return {name: gzip.compress(data, mtime=0) for name, data in built.items()} | {
        "stdlib.zip": _cached(parts, _unzipped(pyodide / "python_stdlib.zip")),
        "numpy.zip": _cached(parts, _unzipped(numpy)),
        "libraries.zip": _cached(parts, dict(_library_files(libraries.values()))),
        "teacher.zip": _cached(parts, teachers),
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
    is_spare = NOT_WORTH_ITS_SIZE.match(name) or FOR_OTHER_PROGRAMS.match(name)
    return not (is_spare or NOT_FOR_A_BROWSER.search(name))


def _library_files(libraries: Iterable[Path]) -> Iterator[tuple[str, bytes]]:
    for wheel in libraries:
        for name, data in _unzipped(wheel).items():
            if name.endswith("/METADATA"):  # Its headers give the version. The rest is a README.
                yield name, data.partition(b"\n\n")[0]
            elif not name.endswith(".so"):  # Each also works as plain Python.
                yield name, data


def _own_files() -> Iterator[tuple[str, bytes]]:
    for path in sorted(PACKAGE.rglob("*.*")):
        if path.is_file() and _is_wanted(name := path.relative_to(PACKAGE.parent).as_posix()):
            yield name, path.read_bytes()


def _widget_script(library: str, wheel: Path) -> bytes:
    """What the library ships for the classic notebook, with a `define` that knows its name."""
    script = zipfile.Path(wheel, SCRIPTS[library]).read_bytes()
    call = f"\n}})(boardkitWidgets.definer({library!r}));"
    return b"\n((define) => {\n" + script + call.encode()
