"""Starting real servers and Chromium, for tests and benchmarks. Nothing here needs pytest."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil

BOARDKIT = [sys.executable, "-m", "boardkit"]
ANY_PORT = ["--port", "0", "--no-browser"]
UNWANTED_FEATURES = [
    # Chromium builds its own toolbar as a web page, at over a second of CPU for each new window.
    "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton",
    # Naming any replaces Playwright's own list, of which these keep tests steady and offline.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding",
    "AimEnabled,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter",
    "NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
]
CHROMIUM_FLAGS = [
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    # A page that strays is recorded asking, but reaches nobody.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]

# A button that shows its kernel's process id, and answers a click.
BUTTON = """
import os, ipywidgets
button = ipywidgets.Button(description=str(os.getpid()), layout={"width": "100%", "margin": "0"})
button.on_click(lambda _: setattr(button, "description", "Still here"))
button
"""


def find_chromium():
    """The path of the browser that BOARDKIT_CHROMIUM names, or else of one on PATH, or None."""
    setting = os.environ.get("BOARDKIT_CHROMIUM")
    names = [setting] if setting else ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


def wait_until(condition, what, seconds=45):
    """Return `condition()` once it is true. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.05)
    return result


def is_alive(process):
    """An orphan that has ended may linger as a zombie, where nothing collects it."""
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@dataclass
class Server:
    process: subprocess.Popen
    log: Path
    url: str = ""
    folder: Path | None = None  # Lab's notebooks

    def output(self):
        """All that the server and its kernels have printed."""
        return self.log.read_text(encoding="utf-8", errors="replace")

    def kernels(self):
        """The kernel processes that are running now."""
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
        return found

    def lesson_url(self, name):
        return f"{self.origin}/lessons/{name}.ipynb"

    @property
    def teacher_url(self):
        return re.search(r"^Teacher: (\S+)$", self.output(), re.MULTILINE)[1]

    @property
    def origin(self):
        return re.match(r"http://[^/]+", self.url)[0]

    @property
    def port(self):
        return int(self.origin.split(":")[-1])

    def notebook_url(self, name):
        """The address that opens one notebook in Lab, with no other tabs."""
        base, token = self.url.split("?")
        return f"{base}/tree/{name}?{token}&reset"


@contextmanager
def serve(command, *, env=None, cwd=None, url_pattern=r"^(?:Pupils: )?(http://\S+)\n"):
    """Run a command that prints its URL, with Jupyter settings of its own, and stop it after."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        log = Path(scratch, "output.txt")
        with log.open("wb") as output:
            process = subprocess.Popen(
                command,
                env=private_environment(Path(scratch)) | (env or {}),
                cwd=cwd or scratch,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            server = Server(process, log)
            server.url = wait_until(lambda: _printed_url(server, url_pattern), "the server's URL")
            yield server
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            process.kill()


def private_environment(home):
    """This process's environment, with Jupyter kept away from the user's own files."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names.append("BOARDKIT_DATA")
    environment = os.environ | {name: str(home / name.lower()) for name in names}
    environment.pop("PYTHONUNBUFFERED", None)  # It would hide a URL that is not flushed.
    return environment


def _printed_url(server, pattern):
    if server.process.poll() is not None:
        raise RuntimeError(f"The server stopped:\n{server.output()}")
    match = re.search(pattern, server.output(), re.MULTILINE)
    return match and match[1]


_shared = {}


@contextmanager
def shared(start):
    """The server that `start()` gives, started once for all the session fixtures that want it."""
    if start in _shared:
        yield _shared[start]
        return
    with start() as _shared[start]:
        try:
            yield _shared[start]
        finally:
            del _shared[start]


def serve_app(**options):
    """The real `boardkit app`."""
    return serve([*BOARDKIT, "app", *ANY_PORT], **options)


def serve_classroom(data, *, port=0, pupils=1, limits=None):
    """The real `boardkit classroom` on loopback, or the same with lower `limits`."""
    options = {"host": "127.0.0.1", "port": port, "data": data, "pupils": pupils}
    if limits is None:
        flags = [f"--{name}={value}" for name, value in options.items()]
        return serve([*BOARDKIT, "classroom", "--no-browser", *flags])
    script = (
        "from pathlib import *; from boardkit.server import notebooks, pages; "
        "from boardkit.server.classroom import serving; "
        "serving.serve_classroom(notebooks.bundled_notebooks(), open_browser=False, "
        f"limits=pages.Limits(**{limits}), **{options})"
    )
    return serve([sys.executable, "-c", script])


@contextmanager
def serve_small_class():
    """A classroom for four, with a data folder of its own."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data,
        serve_classroom(Path(data), pupils=4) as server,
    ):
        yield server


@contextmanager
def serve_lab(folder, **options):
    """The real `boardkit lab`."""
    with serve([*BOARDKIT, "lab", str(folder), *ANY_PORT], **options) as server:
        server.folder = folder
        yield server


@contextmanager
def serve_cells(cells, *, lessons=None, cull_after=600, **options):
    """A notebook of these code cells, served as the app is. `lessons` has others, by name."""
    script = (
        "import pathlib, sys; from boardkit.server.app import serve_app; "
        f"serve_app(pathlib.Path(sys.argv[1]), port=0, open_browser=False, {cull_after=})"
    )
    with tempfile.TemporaryDirectory() as folder:
        write_notebook(Path(folder, "app.ipynb"), cells)
        Path(folder, "lessons").mkdir()
        for name, its_cells in (lessons or {}).items():
            write_notebook(Path(folder, "lessons", f"{name}.ipynb"), its_cells)
        with serve([sys.executable, "-c", script, folder], **options) as server:
            yield server


def write_notebook(path, cells, **more):
    """Write a notebook of these code cells, with the metadata that boardkit's own have."""
    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "title": "Test notebook",
        "voila": {"template": "boardkit"},
        **more,
    }
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=metadata), path)
