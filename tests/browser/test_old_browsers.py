"""Chromium, made to lack what Safari lacks on iPadOS 16.0."""

import re
import shutil
import socket
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import boardkit as bk
from boardkit.server.notebooks import bundled_notebooks
from boardkit.server.voila.notices import FOLDERS
from tests import launch
from tests.browser.playing import CALM, LAPTOP, button, log, set_options

PACKAGE = Path(bk.__file__).parent
OLD_SAFARI = """
for (const [owner, names] of [
  [AbortSignal, "any"],
  [Promise, "withResolvers try"],
  [Object, "groupBy"],
  [Map, "groupBy"],
  [Array, "fromAsync"],
  [URL, "canParse parse"],
  [Response, "json"],
  [String.prototype, "isWellFormed toWellFormed"],
  [Set.prototype, "union intersection difference isSubsetOf isSupersetOf"],
  [Element.prototype, "checkVisibility computedStyleMap"],
  [HTMLElement.prototype, "attachInternals showPopover"],
  [Document.prototype, "adoptedStyleSheets"],
  [CSSStyleSheet.prototype, "replace replaceSync"],
  [CanvasRenderingContext2D.prototype, "reset filter"],
  [window, "OffscreenCanvas requestIdleCallback CompressionStream Iterator"],
]) for (const name of names.split(" ")) delete owner[name];

const click = HTMLElement.prototype.click;
HTMLElement.prototype.click = function () { if (this.isConnected) click.call(this); };
"""
# What no script can supply, and that Safari cannot read. In a script, one spoils the whole file.
TOO_NEW = {
    ".css": r"color-mix\(|light-dark\(|@property|@scope|@starting-style|\dr?lh\b|&"
    r"|@(media|container)[^{]*[<>]|(?<!-webkit-user-select: none; )(?<!-)user-select",
    ".js": r"\(\?<[=!]|\bstatic\s*\{",
}
GRID = """
import boardkit as bk
from boardkit.lessons import OutcomeGrid
OutcomeGrid("Paint the doubles.", bk.Draws(bk.Die(), bk.Die()), lambda dice: dice[0] == dice[1])
"""


@pytest.fixture
def open_in_old_safari(open_page, browser, monkeypatch):
    def new_context(real=browser.new_context, **options):
        context = real(**options)
        context.add_init_script(OLD_SAFARI)
        return context

    monkeypatch.setattr(browser, "new_context", new_context)
    return lambda url: open_page(url, **LAPTOP, **CALM)


@pytest.fixture
def plain_voila_url(tmp_path):
    """Plain Voilà, with the template as it is now and not as it was installed."""
    for folder in FOLDERS:
        shutil.copytree(folder, tmp_path / "voila" / "templates" / "boardkit", dirs_exist_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    notebook = str(bundled_notebooks() / "app.ipynb")
    voila = [sys.executable, "-m", "voila", notebook, "--no-browser", f"--port={port}"]
    env = {"JUPYTER_PATH": str(tmp_path)}
    with launch.serve([*voila, "--Voila.ip=127.0.0.1"], env=env) as server:
        yield server.url


@pytest.mark.parametrize("served_by", ["app_url", "plain_voila_url", "site_url"])
def test_enter_download_and_opening_the_same_file_twice(served_by, open_in_old_safari, request):
    page = open_in_old_safari(request.getfixturevalue(served_by))
    set_options(page, real_dice=True)
    button(page, "Save or open").click()
    with page.expect_download() as download:
        button(page, "Download this game").click()
    for _ in range(2):
        page.get_by_label("Real dice", exact=True).fill("6")
        page.keyboard.press("Enter")
        expect(log(page).first).to_contain_text("6")
        if not button(page, "Open a saved game").is_visible():
            button(page, "Save or open").click()
        with page.expect_file_chooser() as chooser:
            button(page, "Open a saved game").click()
        chooser.value.set_files(download.value.path())
        expect(log(page).filter(has_text="6")).to_have_count(0)
    assert page.errors == []


@pytest.mark.cells(GRID)
def test_the_grid_of_outcomes(open_in_old_safari, cells_url):
    page = open_in_old_safari(cells_url)
    button(page, "row 2").click()
    expect(page.get_by_text("Painted: 6 of 36")).to_be_visible()


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_our_own_files_have_no_newer_syntax(suffix):
    texts = {path: path.read_text(encoding="utf-8") for path in PACKAGE.rglob(f"*{suffix}")}
    assert texts
    assert [path for path, text in texts.items() if re.search(TOO_NEW[suffix], text)] == []
