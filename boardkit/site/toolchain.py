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
NUMPY = "numpy==2.6.0rc1"  # the first with a wheel for the browser
NUMPY_SHA256 = "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
FOR_PYODIDE = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
NEEDS_NETWORK = (
    "The first build needs the network, to fetch {}. Check the connection and try again."
)


def fetched_parts() -> Path:
    """A folder in the user's cache that has `node_modules` and `numpy.whl`."""
    pins = (WEB / "pins.json").read_bytes()
    name = f"site-{hashlib.sha256(pins + NUMPY_SHA256.encode()).hexdigest()[:12]}"
    folder = platformdirs.user_cache_path("boardkit", appauthor=False) / name
    _require_node()
    if not folder.is_dir():
        print("Fetching Pyodide, NumPy and the widgets. This happens once.", flush=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (parts := Path(scratch, "parts")).mkdir()
            _fetch_from_npm(parts, pins)
            _fetch_numpy(parts)
            if not folder.is_dir():  # Another build may have finished first.
                parts.rename(folder)
    return folder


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


def _fetch_from_npm(folder: Path, pins: bytes) -> None:
    shutil.copy(WEB / "package.json", folder)
    (folder / "package-lock.json").write_bytes(pins)
    command = [_program("npm"), "ci", "--ignore-scripts", "--no-audit", "--fetch-retries=1"]
    _run([*command], NEEDS_NETWORK.format("packages from npm"), folder)


def _fetch_numpy(folder: Path) -> None:
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    _run([*download, *FOR_PYODIDE, NUMPY], NEEDS_NETWORK.format("NumPy with pip"), folder)
    [wheel] = folder.glob("numpy-*.whl")
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != NUMPY_SHA256:
        raise BoardkitError(f"The download of {NUMPY} is not the pinned file. Try again.")
    wheel.rename(folder / "numpy.whl")


def _run(command: list[str | Path], if_it_fails: str, folder: Path | None = None) -> str:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise BoardkitError(f"{if_it_fails}\nIt said: {done.stderr.strip()[-600:]}")
    return done.stdout
