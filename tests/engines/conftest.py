"""Firefox and WebKit, and the two ways in which the pages reach them."""

import os
import sys

import pytest

from tests import sites
from tests.classroom.conftest import app_url  # noqa: F401
from tests.engines import drivers
from tests.engines.page import Page

ENGINES = {
    "firefox": (drivers.find_firefox, drivers.firefox, "firefox-esr"),
    "webkit": (drivers.find_webkit, drivers.webkit, "webkit2gtk-driver xvfb"),
}


@pytest.fixture(params=ENGINES)
def page(request, tmp_path):
    """A page in a browser that has never been used."""
    find, start, packages = ENGINES[request.param]
    if not find():
        reason = f"This test needs {request.param}. On Debian: apt-get install {packages}"
        if os.environ.get("CI") and sys.platform == "linux":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)
    with start(tmp_path) as send:
        yield Page(send)


@pytest.fixture(params=["site", "served"])
def address_of(request, page):
    """`address_of()` is the app's URL, and `address_of(lesson)` a lesson's."""
    if request.param == "served":
        url = request.getfixturevalue("app_url")
        yield lambda lesson=None: url + (f"lessons/{lesson.path.name}" if lesson else "app.ipynb")
    else:
        with sites.served_site() as url:
            yield lambda lesson=None: url + (f"#/lessons/{lesson.path.stem}" if lesson else "#/app")
