"""The plain app's class book is behind a password, since a pupil may use the browser next."""

import re
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from boardkit.book.book import Book
from boardkit.server import password
from tests import launch
from tests.protocol import Visitor

PASSWORD, HER_PAGES = "chalk & ch\u00e9ese ", ("teacher", "make.ipynb")


def send(browser, server, *typed, url=None):
    return browser.post(url or f"{server.url}teacher", {"password": typed})


def is_locked(browser, server):
    return all('type="password"' in browser.get(server.url + it).text for it in HER_PAGES)


@pytest.fixture(scope="module")
def server():
    """Her password has been chosen, at the third try, and she has a class."""
    with launch.serve_app() as server:
        her = Visitor()
        assert "Choose a password" in her.get(f"{server.url}teacher").text
        assert "too short" in send(her, server, "short", "short").text
        assert "not the same" in send(her, server, PASSWORD, PASSWORD.upper()).text
        assert is_locked(her, server)
        assert send(her, server, PASSWORD, PASSWORD).status_code == 303
        her.open(f"{server.url}teacher").press("Classes")
        her.enter("Paste names here", "Ana Silva", "Read the names")
        her.press("Use this list")
        her.reads("Class 1: 1 pupil")
        her.close()
        yield server
        assert "Traceback" not in server.output()


@pytest.fixture
def her(server):
    send(her := Visitor(), server, PASSWORD)
    her.open(f"{server.url}teacher").press("Classes")
    her.reads("Ana Silva")
    yield her
    her.close()


@pytest.mark.parametrize("typed", [(), ("",), (PASSWORD.strip(),), ("a new one!", "a new one!")])
def test_a_wrong_password_opens_nothing_and_replaces_nothing(server, typed):
    refusal = send(pupil := Visitor(), server, *typed, url=f"{server.url}teacher?reset=")
    assert (refusal.status_code, "That is not the password" in refusal.text) == (403, True)
    assert is_locked(pupil, server)


def test_another_browser_gets_nothing_while_she_has_it_open(server, her):
    pupil = Visitor()
    assert is_locked(pupil, server)
    pupil.open(server.url)
    assert "Ana" not in "".join(pupil.heard)
    assert her.config["kernelId"] not in pupil.get(f"{server.url}api/kernels").text
    assert her.ending() is None
    pupil.close()


def test_another_site_cannot_send_the_form(server):
    (page := Visitor()).http.headers["Origin"] = "http://127.0.0.1:1"
    assert send(page, server, PASSWORD).status_code == 403
    assert password.COOKIE not in page.http.cookies


@pytest.mark.parametrize("way_out", ["lock", "practice.ipynb"])
def test_it_locks_when_she_leaves(server, her, way_out):
    her.get(server.url + way_out)
    assert her.ending()
    assert is_locked(her, server)


def test_a_forgotten_password_is_replaced_once_by_a_link_in_the_terminal(server, her):
    told = (asker := Visitor()).post(f"{server.url}teacher", {"forgotten": "yes"})
    link = launch.wait_until(
        lambda: re.search(r"open (\S+reset=(\S+))\n", server.output()), "a link"
    )
    assert link[2] not in told.text
    assert is_locked(asker, server)
    assert "Choose a password" in asker.get(link[1]).text
    assert send(asker, server, PASSWORD, PASSWORD, url=link[1]).status_code == 303
    assert send(Visitor(), server, "a new one!", "a new one!", url=link[1]).status_code == 403
    asker.open(f"{server.url}teacher").press("Classes")
    asker.reads("Ana Silva")
    asker.close()


def test_it_locks_soon_after_her_last_page_is_closed_and_not_before(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(password, "time", clock)
    lock, browser = password.BookLock(Book()), Mock()
    browser.get_body_arguments.return_value = [PASSWORD] * 2
    browser.get_body_argument.return_value = browser.get_query_argument.return_value = ""
    lock.hear(browser)
    browser.get_cookie.return_value = browser.set_cookie.call_args.args[1]
    for seconds, is_in_use, is_open in (
        (3600, True, True),
        (3610, False, True),
        (3700, False, False),
    ):
        clock.monotonic = lambda now=seconds: now
        lock.tend(is_in_use)
        assert lock.admits(browser) == is_open
