"""The servers and the page template. `open_page` fails any test that asks another host."""

import socket
import sys

import psutil
import pytest
from playwright.sync_api import expect

from boardkit.server.notebooks import bundled_notebooks
from tests import launch


def kernel_of(page):
    return psutil.Process(int(page.get_by_role("button").inner_text()))


def wait_for_end(kernel):
    launch.wait_until(lambda: not kernel.is_running(), "the kernel to stop")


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


def test_the_page_gives_a_phone_s_whole_width_to_the_widget(cells_server, open_page):
    page = open_page(cells_server.url, viewport={"width": 390, "height": 700})
    box = page.get_by_role("button").bounding_box()
    saved = page.locator(".boardkit-statusbar").bounding_box()  # one small line, to cover nothing
    assert (box["x"], box["y"], box["width"]) == (0, 44 + saved["height"], 390)  # the header
    assert saved["height"] < 20
    expect(page).to_have_title("Test notebook")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.get_by_text("Setting up the board…")).to_be_hidden()


def test_the_loader_shows_until_there_is_something_to_see(open_page):
    with launch.serve_cells(["pass"]) as server:  # As a lesson, it would have a bar to show.
        page = open_page(server.url)
        expect(page.get_by_text("Setting up the board…")).to_be_visible()


@pytest.mark.parametrize("leave", ["close", "reload"])
def test_the_kernel_goes_with_its_page(leave, cells_server, open_page):
    printed = cells_server.output()
    page = open_page(cells_server.url)
    kernel = kernel_of(page)
    getattr(page, leave)()
    wait_for_end(kernel)
    assert cells_server.output() == printed
