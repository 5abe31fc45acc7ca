"""Behind a URL prefix, with Voilà as an extension of a Jupyter server, as under JupyterHub."""

import shutil
import socket
import sys
from urllib.parse import urlsplit

from playwright.sync_api import expect

from boardkit.server.notebooks import bundled_notebooks
from tests import launch
from tests.browser.playing import CALM, LAPTOP, button, expect_drawn, log

PREFIX = "/user/pupil/"


def test_the_app_and_its_lessons_stay_behind_the_prefix(open_page, tmp_path):
    shutil.copytree(bundled_notebooks(), tmp_path / "boardkit")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    # Importing boardkit.server first only makes the start quicker.
    start = "import boardkit.server; from jupyter_server.serverapp import main; main()"
    options = [f"--port={port}", f"--ServerApp.base_url={PREFIX}", "--IdentityProvider.token=t"]
    command = [sys.executable, "-c", start, "--allow-root", "--ip=127.0.0.1", *options]
    with launch.serve(command, cwd=tmp_path, url_pattern=rf"(http://127\S+{PREFIX})"):
        address = f"http://127.0.0.1:{port}{PREFIX}voila/render/boardkit/app.ipynb?token=t"
        launch.wait_until(lambda: launch.is_listening(port), "the server")
        page = open_page(address, **LAPTOP, **CALM)
        button(page, "Roll").click()
        expect(log(page).last).to_contain_text("Red rolled")
        expect_drawn(page.locator("canvas"))
        button(page, "Lessons").click()
        page.get_by_role("link", name="Will my 6 move?").click()
        page.get_by_role("link", name="All lessons").first.click()
        expect(page.get_by_role("link", name="Is going first fair?")).to_be_visible()
    paths = [urlsplit(url).path for url in page.requested if url.startswith(("http", "ws"))]
    assert [path for path in paths if not path.startswith(PREFIX)] == []
