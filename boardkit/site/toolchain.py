"""Fetching the pinned parts of a site, once, and running Node on them."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs

from boardkit.engine.errors import BoardkitError

WEB = Path(__file__).parent / "web"
OLDEST_NODE = 18
FOR_PYODIDE = [
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
    # MarkupSafe has only compiled wheels, and none for the browser. Its plain Python is in each.
    "--platform=musllinux_1_2_x86_64",
]
NEEDS_NETWORK = (
    "Could not fetch {}. The first build needs the network, and each file must match its pin."
)


def fetched_parts() -> Path:
    """A folder in the user's cache that has `node_modules` and `wheels`."""
    pins = b"".join((WEB / it).read_bytes() for it in ("pins.json", "pins.txt"))
    name = f"site-{hashlib.sha256(pins).hexdigest()[:12]}"
    folder = platformdirs.user_cache_path("boardkit", appauthor=False) / name
    _require_node()
    if not folder.is_dir():
        print("Fetching Pyodide and its libraries. This happens once.", flush=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (parts := Path(scratch, "parts")).mkdir()
            _fetch_from_npm(parts)
            _fetch_wheels(parts / "wheels")
            try:
                parts.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another build has finished first.
                    raise
    return folder


def wheels(parts: Path) -> dict[str, Path]:
    """By their library's name, as in `typing_extensions`."""
    return {it.name.partition("-")[0].lower(): it for it in sorted(parts.glob("wheels/*.whl"))}


def run_node(script: str, *arguments: Path) -> None:
    _run([_program("node"), WEB / script, *arguments], f"Node could not run {script}.")


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise BoardkitError(
        f"Building a site needs {name}, which is not installed. "
        f"Install Node.js {OLDEST_NODE} or later from nodejs.org. It comes with npm."
    )


def _require_node() -> None:
    version = _run([_program("node"), "--version"], "Node does not start.").strip()
    if int(version.lstrip("v").partition(".")[0]) < OLDEST_NODE:
        raise BoardkitError(f"Building a site needs Node.js {OLDEST_NODE} or later, not {version}.")


def _fetch_from_npm(folder: Path) -> None:
    shutil.copy(WEB / "package.json", folder)
    shutil.copy(WEB / "pins.json", folder / "package-lock.json")
    command = [_program("npm"), "ci", "--ignore-scripts", "--no-audit", "--fetch-retries=1"]
    _run([*command], NEEDS_NETWORK.format("packages from npm"), folder)


def _fetch_wheels(folder: Path) -> None:
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    pinned = ["--require-hashes", f"--requirement={WEB / 'pins.txt'}", f"--dest={folder}"]
    _run([*download, *FOR_PYODIDE, *pinned], NEEDS_NETWORK.format("the wheels with pip"))


def _run(command: list[str | Path], if_it_fails: str, folder: Path | None = None) -> str:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise BoardkitError(f"{if_it_fails}\nIt said: {done.stderr.strip()[-600:]}")
    return done.stdout
