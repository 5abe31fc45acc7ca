"""The static site, built once in each test process. Nothing here needs pytest."""

import atexit
import shutil
import tempfile
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from boardkit.server.notebooks import bundled_notebooks
from boardkit.site.build import write_site


@cache
def built(name):
    """The folder, or the .html file, that `boardkit site NAME` writes."""
    scratch = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    write_site(bundled_notebooks(), Path(scratch, name))
    return Path(scratch, name)


class QuietHandler(SimpleHTTPRequestHandler):
    def do_GET(self):
        match self.server.fault(self.path):
            case "drop":
                pass
            case "cut":
                self.send_head().close()
                self.wfile.write(b"only the start")
            case "filter":
                self.send_response(200)
                self.send_header("Cache-Control", "max-age=600")
                self.end_headers()
                self.wfile.write(b"Blocked")
            case int(status):
                self.send_error(status)
            case _:
                super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def served_site(folder=None, fault=lambda path: None):
    """The site's URL on a plain file host, under a sub-path as on GitHub Pages.

    `fault(path)` may spoil an answer, with "drop", "cut", "filter" or an HTTP status.
    """
    folder = folder or built("maths")
    handler = partial(QuietHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.fault = fault
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()
