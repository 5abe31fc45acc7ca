"""The servers and the page template. `open_page` fails any test that asks another host."""

import socket
import sys

import psutil
import pytest
from playwright.sync_api import expect

from boardkit.server.notebooks import bundled_notebooks
from tests import launch

# A button that shows its kernel's process id, and answers a click.
BUTTON = """
import os, ipywidgets
button = ipywidgets.Button(description=str(os.getpid()), layout={"width": "100%", "margin": "0"})
button.on_click(lambda _: setattr(button, "description", "Still here"))
button
"""


@pytest.fixture(scope="module")
def server():
    with launch.serve_cells([BUTTON]) as server:
        yield server


def kernel_of(page):
    return psutil.Process(int(page.get_by_role("button").inner_text()))


def wait_for_end(kernel):
    launch.wait_until(lambda: not kernel.is_running(), "the kernel to stop")


def test_the_app_asks_no_other_host(app_url, open_page):
    page = open_page(app_url)
    expect(page.get_by_role("button", name="Roll", exact=True)).to_be_visible()
    assert page.errors == []


def test_plain_voila_asks_no_other_host(open_page):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    notebook = bundled_notebooks() / "app.ipynb"
    voila = [sys.executable, "-m", "voila", str(notebook), "--no-browser", f"--port={port}"]
    with launch.serve(voila) as server:
        page = open_page(server.url)
        expect(page.get_by_role("button", name="Roll", exact=True)).to_be_visible()
        [kernel] = server.kernels()
        page.close()
        wait_for_end(kernel)


def test_lab_asks_no_other_host(lab, open_page):
    page = open_page(lab.url)
    expect(page.get_by_text("app.ipynb", exact=True)).to_be_visible()
    # These are the features for which Lab's server, not its page, would go out.
    options = page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text)")
    assert options["news"]["disabled"]
    assert not options["extensionManager"]["can_install"]


def test_the_page_gives_a_phone_s_whole_width_to_the_widget(server, open_page):
    page = open_page(server.url, viewport={"width": 390, "height": 700})
    box = page.get_by_role("button").bounding_box()
    assert (box["x"], box["y"], box["width"]) == (0, 0, 390)
    expect(page).to_have_title("Test notebook")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.get_by_text("Setting up the board…")).to_be_hidden()


def test_the_loader_shows_until_there_is_something_to_see(serve_cells, open_page):
    page = open_page(serve_cells(["pass"]).url)
    expect(page.get_by_text("Setting up the board…")).to_be_visible()


@pytest.mark.parametrize("leave", ["close", "reload"])
def test_the_kernel_goes_with_its_page(leave, server, open_page):
    page = open_page(server.url)
    kernel = kernel_of(page)
    getattr(page, leave)()
    wait_for_end(kernel)
    assert server.output().splitlines()[1:] == [server.url]


def test_an_abandoned_kernel_is_culled_but_an_idle_page_keeps_its_own(serve_cells, open_page):
    server = serve_cells([BUTTON], cull_after=10)
    page = open_page(server.url)
    kept = kernel_of(page)
    [spare] = launch.wait_until(lambda: set(server.kernels()) - {kept}, "the next kernel")
    page.request.get(server.url)  # Takes the spare, and never connects or says goodbye.
    wait_for_end(spare)
    page.get_by_role("button").click()
    expect(page.get_by_role("button")).to_have_text("Still here")
