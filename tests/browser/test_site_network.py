"""The site on a host that comes and goes, and what it says about use offline."""

import gzip
import shutil

from playwright.sync_api import expect

from boardkit.server.notebooks import bundled_notebooks
from boardkit.site import build
from tests import sites
from tests.browser.playing import CALM, LAPTOP, button, follow_the_how_tos, from_teach
from tests.browser.test_site import (
    FIRST,
    do_steps,
    done,
    expect_saved,
    expect_the_teachers_tools,
    go_to,
    package_from,
    route,
)
from tests.launch import wait_until
from tests.packages import packaged

READY, NOT_YET = "✓ Ready to use offline.", "Not ready to use offline yet."
KEPT_PAGE = "caches.match('index.html').then((it) => it.text())"
NO_ROOM = """Cache.prototype.put = async () => {
    throw new DOMException("", "QuotaExceededError");
}"""


def expect_footer(page, text):
    expect(page.locator("footer").get_by_role("status")).to_contain_text(text)


def test_each_kind_of_fetch_may_fail_and_the_site_still_ends_up_offline(open_page):
    faults = {
        "python.wasm": ["cut"],
        "numpy.zip": [503],
        "stdlib.zip": ["filter"],
        "teacher.zip": ["cut"],
        "cipher.js": [503],
        "service-worker.js": [503],
        "index.html": ["filter"],
        "wahoo-rules.html": ["cut"],
    }

    def fault(path):
        return next((left.pop() for name, left in faults.items() if name in path and left), None)

    with sites.served_site(fault=fault) as url:
        page = open_page(url + route(FIRST), **LAPTOP, **CALM)
        do_steps(page, range(2))
        expect_footer(page, READY)
        assert not [it for it in page.requested if it.endswith("-present.html")]
        slides = page.context.new_page()
        slides.goto(f"{url}pack/{FIRST.path.stem}-present.html#step-2")
    assert not any(faults.values())
    slides.reload()  # It was kept when she opened it.
    expect(slides.locator(".number:visible")).to_have_text("2")
    slides.goto(f"{url}pack/how-to-teaching.html")  # These were kept ahead.
    follow_the_how_tos(slides)
    slides.close()
    page.reload()  # The host has gone.
    expect(done(page)).to_have_count(2)
    expect_footer(page, READY)
    expect_the_teachers_tools(page)
    go_to(page, "#/teach")
    for_a_platform = f"For Moodle or Canvas: {FIRST.title}"
    assert package_from(page, for_a_platform) == packaged(FIRST.path.stem)
    with page.expect_download() as download:
        page.get_by_role("link", name="For Moodle or Canvas: Design your own game").click()
    expect(page.get_by_role("dialog")).to_contain_text("words of writing in all")
    button(page, "Close").click()
    assert download.value.suggested_filename == "design-your-own-game.zip"

    page.evaluate("caches.keys().then(([name]) => caches.delete(name))")  # as a browser may
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect_footer(page, NOT_YET)
    page.get_by_role("link", name=for_a_platform).click()
    expect(page.get_by_role("dialog")).to_contain_text("The connection has been lost.")
    assert page.errors == []


def test_a_page_that_waits_for_the_network_says_so_and_then_opens(open_page):
    lost = {"teacher.zip", "service-worker.js"}
    with sites.served_site(fault=lambda path: "drop" * any(it in path for it in lost)) as url:
        page = open_page(url, **LAPTOP, **CALM)
        button(page, "Roll").click()
        expect_footer(page, NOT_YET)
        from_teach(page, "Class book")
        expect(page.get_by_role("alert")).to_contain_text("lost. This page will keep trying.")
        lost.clear()
        expect(page.get_by_role("heading", name="Start a class book")).to_be_visible()
        expect_footer(page, READY)


def test_a_browser_that_cannot_keep_the_site_never_says_that_it_is_ready(open_page, site_url):
    page = open_page(f"{site_url}licenses.txt", **LAPTOP, **CALM)
    as_over_plain_http = "delete window.caches; delete Navigator.prototype.serviceWorker"
    for lack in (NO_ROOM, as_over_plain_http):
        page.add_init_script(lack)
        page.goto(f"{site_url}#/app")
        expect_footer(page, "You need to be online")


def build_a_new_version(folder, notebooks, monkeypatch):
    """It has a new lesson text and a new part, and each shows on the page."""

    def new_parts(fetched, real=build.built_parts):
        parts = real(fetched)
        script = gzip.decompress(parts["widgets.js"]) + b"\n;window.isNew = true;"
        return parts | {"widgets.js": gzip.compress(script, compresslevel=1)}

    lesson = shutil.copytree(bundled_notebooks(), notebooks) / "lessons" / FIRST.path.name
    lesson.write_text(lesson.read_text("utf-8").replace(FIRST.title, "A new title"), "utf-8")
    monkeypatch.setattr(build, "built_parts", new_parts)
    build.write_site(notebooks, folder)


def test_the_old_build_opens_offline_until_the_new_one_is_whole(open_page, tmp_path, monkeypatch):
    folder, lost = shutil.copytree(sites.built("maths"), tmp_path / "maths"), set()
    with sites.served_site(folder, lambda path: "drop" * any(it in path for it in lost)) as url:
        page = open_page(url + route(FIRST), **LAPTOP, **CALM)
        do_steps(page, range(2))
        expect_saved(page)
        expect_footer(page, READY)
        build_a_new_version(folder, tmp_path / "notebooks", monkeypatch)
        lost.add("licenses.txt")
        page.reload()
        expect(page.get_by_role("heading", name="A new title")).to_be_visible()
        expect_footer(page, NOT_YET)
        lost.add("/")
        page.reload()
        expect(page.get_by_role("heading", name=FIRST.title)).to_be_visible()
        expect_footer(page, READY)
        lost.clear()  # The old build's page fetches the new one.
        wait_until(lambda: "A new title" in page.evaluate(KEPT_PAGE), "the new build")
    page.reload()  # The host has gone.
    expect(page.get_by_role("heading", name="A new title")).to_be_visible()
    do_steps(page, [2])
    assert page.evaluate("window.isNew")
    expect_the_teachers_tools(page)
    page.get_by_role("link", name="Teach", exact=True).click()
    page.get_by_role("link", name="Printable pack").click()
    expect(page.locator("body")).to_contain_text("A new title")
