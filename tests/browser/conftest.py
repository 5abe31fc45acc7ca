"""Chromium, pages that are watched for stray requests, and servers to point them at."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import launch, sites
from tests.classroom.conftest import app_url, classroom, running, teacher, visit  # noqa: F401

NO_CHROMIUM = (
    "Browser tests need Chromium. Install it (on Debian: apt-get install chromium), "
    "or set BOARDKIT_CHROMIUM to the path of Chromium, Chrome or Edge."
)

expect.set_options(timeout=30_000)  # Long enough for a kernel to start on a busy machine.


# Not "session": an open Playwright occupies this thread's event loop, which other tests need.
@pytest.fixture(scope="package")
def browser():
    if launch.find_chromium() is None:
        if os.environ.get("CI"):
            pytest.fail(NO_CHROMIUM, pytrace=False)
        pytest.skip(NO_CHROMIUM)
    with sync_playwright() as playwright, launch.launch_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture
def open_page(browser):
    """`open_page(url, **context_options)` gives a page in a new browser context.

    `page.requested` lists the URLs that it asked for and `page.errors` its uncaught errors.
    A request to another host fails the test. From Home it goes on to the games as they are offered.
    """
    contexts, strays = [], []

    def open_page(url, *, stays_home=False, **context_options):
        def watch(address):
            page.requested.append(address)
            if urlsplit(address).netloc not in ("", urlsplit(url).netloc):
                strays.append(address)

        context = browser.new_context(**context_options)
        contexts.append(context)
        page = context.new_page()
        page.requested, page.errors = [], []
        context.on("request", lambda request: watch(request.url))
        page.on("websocket", lambda websocket: watch(websocket.url))
        page.on("pageerror", lambda error: page.errors.append(error.stack or error.message))
        page.goto(url)
        if not stays_home and page.locator(".front-home").count():
            games = "#/app" if page.locator("#site").count() else "app.ipynb"
            page.evaluate("(it) => { setTimeout(() => location.replace(it)); }", games)
            page.wait_for_url(lambda it: it.endswith(games))
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            page.goto("about:blank")  # Leave as a person would, so that the kernel is stopped.
        context.close()
    assert not strays, "A page asked another host."


@pytest.fixture(scope="session")
def site_url():
    with sites.served_site() as url:
        yield url


@pytest.fixture(params=["app_url", "site_url"], ids=["served", "site"])
def either_url(request):
    return request.getfixturevalue(request.param)


def pytest_configure(config):
    config.addinivalue_line("markers", "cells(*code): the notebook that `cells_url` serves")


def notebook_of(test):
    return f"{test.path.stem}-{test.originalname}"


@pytest.fixture(scope="session")
def cells_server(request):
    """One server for every test's cells, with `launch.BUTTON` as its app."""
    marks = {test: test.get_closest_marker("cells") for test in request.session.items}
    lessons = {notebook_of(test): mark.args for test, mark in marks.items() if mark}
    with launch.serve_cells([launch.BUTTON], lessons=lessons) as server:
        yield server


@pytest.fixture
def cells_url(request, cells_server):
    """Where the code in this test's `@pytest.mark.cells(...)` is served, under a lesson's bar."""
    return cells_server.lesson_url(notebook_of(request.node))
