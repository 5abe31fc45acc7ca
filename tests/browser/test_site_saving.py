"""The site says "Saved" only when a reload would keep the work."""

from playwright.sync_api import expect

from tests import sites
from tests.browser.axe import expect_no_barriers
from tests.browser.playing import CALM, LAPTOP, PHONE, button, log
from tests.browser.test_site import (
    FIRST,
    be,
    be_new,
    choose,
    do_steps,
    done,
    downloaded,
    expect_saved,
    go_to,
    hand_in,
    not_me,
    route,
)

FILL = """() => {
    for (let size = 2 ** 23, filler = ""; size >= 1; size /= 2) {
        try {
            localStorage.filler = filler + "x".repeat(size);
            filler = localStorage.filler;
        } catch {}
    }
}"""
MAKE_ROOM = "localStorage.removeItem('filler')"
BLOCKED = """for (const name of ["localStorage", "sessionStorage", "caches", "indexedDB"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def expect_not_saved(page, advice):
    bar = page.locator(".boardkit-statusbar")
    expect(bar.get_by_text(advice)).to_be_visible()
    expect(bar).not_to_contain_text("Saved")


def test_work_in_memory_is_never_called_saved_and_is_written_when_there_is_room(
    open_page, site_url
):
    page = open_page(site_url + route(FIRST), **PHONE, **CALM)
    do_steps(page, range(1))
    expect_saved(page)
    earlier = hand_in(page, "Seat 4")
    page.evaluate(FILL)
    button(page, "Open work").click()
    choose(page, "Choose a file", earlier)
    button(page, "Carry on with it").click()
    expect(page.get_by_text("no room to keep the earlier work")).to_be_visible()
    button(page, "Close").click()

    do_steps(page, [1])
    expect_not_saved(page, "Hand it in or download it")
    not_me(page)
    be_new(page)
    expect(page.get_by_text(f"Seat 4's work on “{FIRST.title}” is not saved.")).to_be_visible()
    button(page, "Go back to it").click()
    expect(done(page)).to_have_count(2)
    expect_not_saved(page, "Hand it in or download it")

    with page.expect_event("dialog") as asking:
        page.evaluate("setTimeout(() => location.reload())")
    asking.value.dismiss()
    page.evaluate(MAKE_ROOM)
    expect_saved(page)
    page.evaluate("document.body.append(document.createElement('iframe'))")
    page.evaluate("frames[0].localStorage.clear()")  # as another project on the same host may
    page.wait_for_function("localStorage.length")
    page.reload()
    expect(done(page)).to_have_count(2)


def test_with_storage_blocked_every_page_says_how_to_keep_its_work(open_page, site_url):
    page = open_page(f"{site_url}licenses.txt", **LAPTOP, **CALM)
    page.add_init_script(BLOCKED)
    page.goto(site_url + route(FIRST))
    do_steps(page, range(2))
    rescued = downloaded(page, "Download my work")
    pages = {
        "#/practice": ("Hand it in or download it", lambda: button(page, "Easier").first.click()),
        "#/app": ("To keep a game", lambda: button(page, "Roll").click()),
    }
    for address, (advice, work) in pages.items():
        go_to(page, address)
        work()
        expect_not_saved(page, advice)
        expect(page.locator(".bk-saved")).to_have_text("Not saved")
    expect(log(page).last).to_contain_text("rolled")
    for address, (advice, _) in pages.items():
        go_to(page, address)
        expect_not_saved(page, advice)

    button(page, "Open work").click()
    choose(page, "Choose a file", rescued)
    button(page, "Carry on with it").click()
    expect(done(page)).to_have_count(2)
    assert page.errors == []


def test_work_in_memory_does_not_overwrite_what_another_tab_saved(open_page, site_url):
    first = open_page(site_url + route(FIRST), **LAPTOP, **CALM)
    do_steps(first, range(1))
    expect_saved(first)
    first.evaluate("""() => {
        window.setItem = Storage.prototype.setItem;
        Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    do_steps(first, [1])
    second = first.context.new_page()
    second.goto(first.url)
    be(second, "Player 1")
    do_steps(second, [1, 2])
    expect_saved(second)
    first.evaluate("() => { Storage.prototype.setItem = setItem; }")
    do_steps(first, [2, 3])
    expect_not_saved(first, "another tab has saved different work")
    second.reload()
    expect(done(second)).to_have_count(3)


def test_in_another_sites_frame_nothing_is_called_saved(browser, site_url):
    with sites.served_site() as other, browser.new_context(**LAPTOP, **CALM) as context:
        page = context.new_page()
        page.goto(f"{other}pack/index.html")
        expect(learn := page.get_by_role("link", name="Learn")).to_be_visible()
        expect_no_barriers(page)
        page.emulate_media(media="print")
        expect(learn).to_be_hidden()
        page.emulate_media(media="screen")
        learn.click()
        expect(page).to_have_title("Learn · boardkit")
        page.goto(f"{other}pack/index.html")
        page.set_content(f'<iframe src="{site_url}#/app" width="1200" height="700">')
        frame = page.frames[1]
        button(frame, "Roll").click()
        expect_not_saved(frame, "inside another website")
        expect_not_saved(frame, "To keep a game")
        expect(frame.locator("footer")).to_contain_text("You need to be online")
