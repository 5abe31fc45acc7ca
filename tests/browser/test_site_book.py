"""The class book in the site: only its password opens it, and "Saved" is true."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import sites
from tests.browser.playing import CALM, LAPTOP, button
from tests.browser.test_site import (
    PASSWORD,
    choose,
    downloaded,
    expect_saved,
    go_to,
    start_book,
    unlock,
)
from tests.browser.test_site_people import stay_away
from tests.browser.test_site_saving import BLOCKED, expect_not_saved

STORAGE = Path(__file__).parents[1] / "storage"
SECRET = "Zanzibar quiz"
IN_THE_VAULT = """(mode, use) => new Promise((resolve) => {
    const opening = indexedDB.open("boardkit /maths/ books");
    opening.onupgradeneeded = () => opening.result.createObjectStore("books", { keyPath: "id" });
    opening.onsuccess = () => {
        const transaction = opening.result.transaction("books", mode);
        const request = use(transaction.objectStore("books"));
        transaction.oncomplete = () => resolve(request.result);
        opening.result.close();
    };
})"""
PUT = f"""(envelope) => ({IN_THE_VAULT})("readwrite", (books) => {{
    for (const name of ["salt", "nonce", "sealed"]) {{
        envelope[name] = Uint8Array.from(atob(envelope[name]), (it) => it.charCodeAt());
    }}
    return books.put(envelope);
}})"""
# All that the next pupil, or another page on the host, could look through.
EVERYTHING = f"""async () => {{
    const text = (bytes) => new TextDecoder("latin1").decode(bytes);
    const found = [document.documentElement.outerHTML, localStorage, sessionStorage];
    found.push([...document.querySelectorAll("input, textarea")].map((it) => it.value));
    for (const it of await ({IN_THE_VAULT})("readonly", (books) => books.getAll())) {{
        found.push(Object.values(it).map((part) => (part.buffer ? text(part) : part)));
    }}
    for (const name of await caches.keys()) {{
        for (const kept of await (await caches.open(name)).matchAll()) {{
            found.push(text(await kept.arrayBuffer()).match(/Zanzibar|blue whale/));
        }}
    }}
    return JSON.stringify(found);
}}"""
REFUSE_WRITES = """() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function () { this.transaction.abort(); };
}"""
ALLOW_WRITES = "() => { IDBObjectStore.prototype.put = put; }"
AS_OVER_PLAIN_HTTP = "delete Crypto.prototype.subtle; delete Navigator.prototype.storage"


def title(page):
    return page.get_by_label("Title")


def write(page, text):
    title(page).fill(text)
    title(page).press("Tab")
    expect(page.get_by_label("Your sets")).to_contain_text(text)


def expect_locked(page):
    expect(page.get_by_role("heading", name="The class book is locked")).to_be_visible()
    assert SECRET not in page.content()


def expect_alert(page, text):
    expect(page.get_by_role("alert")).to_contain_text(text)


def ask_to_delete(page):
    go_to(page, "#/teacher")
    button(page, "Classes").click()
    button(page, "Delete the whole book").click()


def delete_book(page, outcome):
    button(page, "Delete the book for good").click()
    expect(page.get_by_role("dialog")).to_contain_text(outcome)
    button(page.get_by_role("dialog"), "Close").click()


@pytest.fixture
def desk(open_page, site_url):
    """Make a lesson, in a book that has one set."""
    page = open_page(f"{site_url}#/make", **LAPTOP, **CALM)
    start_book(page)
    write(page, SECRET)
    expect_saved(page)
    yield page
    assert page.errors == []


@pytest.mark.parametrize("kind", ["plain HTTP", "one file"])
def test_a_book_is_started_and_only_its_password_opens_it(open_page, site_url, kind):
    page = open_page(f"{site_url}licenses.txt", **LAPTOP, **CALM)
    page.add_init_script(AS_OVER_PLAIN_HTTP)
    if kind == "one file":
        page = open_page(sites.built("boardkit.html").as_uri() + "#/make", **LAPTOP, **CALM)
    else:
        page.goto(f"{site_url}#/make")
    start_book(page, "seven 7")
    expect_alert(page, "at least 8 characters")
    page.get_by_label("Choose a password").fill(PASSWORD)
    button(page, "Start the class book").click()
    expect_alert(page, "not the same")
    start_book(page)
    write(page, SECRET)
    expect_saved(page)
    page.reload()
    unlock(page, PASSWORD.upper())
    expect_alert(page, "does not open a class book")
    unlock(page)
    expect(title(page)).to_have_value(SECRET)
    assert page.errors == []


def test_each_way_of_leaving_locks_the_book_and_leaves_nothing_to_read(desk):
    def visit_the_games():
        write(desk, f"{SECRET} 2")  # which has no time to be saved
        go_to(desk, "#/app")
        expect(button(desk, "Roll")).to_be_enabled()
        go_to(desk, "#/make")

    def press_lock():
        go_to(desk, "#/collect")
        desk.locator("a[href='#lock']").click()
        go_to(desk, "#/make")

    def walk_away():
        stay_away(desk, 29)
        expect(title(desk)).to_be_visible()
        stay_away(desk, 2)

    def visit_another_page():
        desk.get_by_role("link", name="Licenses").click()
        desk.go_back()

    for leave in (visit_the_games, press_lock, walk_away, visit_another_page, desk.reload):
        leave()
        expect_locked(desk)
        everything = desk.evaluate(EVERYTHING)
        assert not [it for it in ("Zanzibar", PASSWORD, "SQLite format") if it in everything]
        unlock(desk)
        expect(title(desk)).to_have_value(f"{SECRET} 2")


def test_another_book_never_replaces_one_and_a_password_opens_its_own(desk):
    desk.reload()
    button(desk, "Start another class book").click()
    start_book(desk)
    expect_alert(desk, "already opens a class book")
    start_book(desk, "another password")
    expect(title(desk)).not_to_have_value(SECRET)
    write(desk, "The second")
    expect_saved(desk)
    for password, expected in ((PASSWORD, SECRET), ("another password", "The second")):
        desk.reload()
        unlock(desk, password)
        expect(title(desk)).to_have_value(expected)

    ask_to_delete(desk)
    assert b"The second" in downloaded(desk, "Download it first").read_bytes()
    delete_book(desk, "has been deleted")
    unlock(desk, "another password")
    expect_alert(desk, "does not open a class book")
    unlock(desk)
    desk.get_by_role("link", name="Make a lesson").first.click()
    expect(title(desk)).to_have_value(SECRET)


def test_a_downloaded_copy_is_the_way_back_in_another_book(desk):
    go_to(desk, "#/teacher")
    choose(desk, "Choose files", STORAGE.parent / "homework" / "code-v1.txt")
    expect(desk.locator(".bk-receipts")).to_contain_text("1 new")
    copy = downloaded(desk, "Download a copy")
    desk.get_by_role("link", name="Lock").click()
    button(desk, "Start another class book").click()
    start_book(desk, "another password")
    button(desk, "Classes").click()
    choose(desk, "Open a class book", copy)
    button(desk, "Marks").click()
    expect(desk.get_by_role("row", name="Pupil 7")).to_be_visible()
    desk.reload()
    unlock(desk, "another password")
    desk.get_by_role("link", name="Make a lesson").first.click()
    expect(desk.get_by_label("Your sets")).to_contain_text(SECRET)


def test_a_position_from_the_odds_lab_outlasts_the_gate(open_page, site_url):
    page = open_page(site_url, **LAPTOP, **CALM)
    for name in ("Forward Advance", "Odds lab", "Empty board", "6", "Put on e4", "Green", "2"):
        button(page, name).click()
    button(page, "Put on e5").click()
    expect(page.get_by_role("button", name="Lift green")).to_be_visible()
    page.get_by_role("link", name="Ask the class").click()
    start_book(page)
    page.get_by_label("Event: what").select_option("capture")
    expect(page.get_by_text("91 of 216").first).to_be_visible()


def test_a_write_that_fails_is_tried_again_even_once_the_book_is_locked(desk):
    desk.evaluate(REFUSE_WRITES)
    write(desk, "Not stored yet")
    expect_not_saved(desk, "storage is full")
    with desk.expect_event("dialog") as asking:
        desk.evaluate("setTimeout(() => location.reload())")
    asking.value.dismiss()
    go_to(desk, "#/app")
    button(desk, "Go back to it").click()
    go_to(desk, "#/make")
    unlock(desk)
    expect(title(desk)).to_have_value("Not stored yet")
    expect_not_saved(desk, "storage is full")
    go_to(desk, "#/app")
    expect(desk.get_by_text("The class book is not saved.")).to_be_visible()
    desk.evaluate(ALLOW_WRITES)
    expect(desk.get_by_text("The class book is not saved.")).to_be_hidden()
    desk.reload()
    go_to(desk, "#/make")
    unlock(desk)
    expect(title(desk)).to_have_value("Not stored yet")


def test_with_storage_blocked_the_book_works_and_says_that_it_is_not_saved(open_page, site_url):
    page = open_page(f"{site_url}licenses.txt", **LAPTOP, **CALM)
    page.add_init_script(BLOCKED)
    page.goto(f"{site_url}#/make")
    start_book(page)
    write(page, SECRET)
    for address in ("#/teacher", "#/make"):
        go_to(page, address)
        expect_not_saved(page, "before you close this tab")
    expect(title(page)).to_have_value(SECRET)
    assert page.errors == []


def test_two_tabs_never_save_over_each_other(desk):
    second = desk.context.new_page()
    second.goto(desk.url)
    unlock(second)
    write(second, "From the second")
    expect_saved(second)
    expect(desk.get_by_role("alert")).to_have_text("This is now open in another tab.")
    button(desk, "Carry on here").click()
    expect(title(desk)).to_have_value("From the second")
    expect_saved(desk)

    desk.evaluate(REFUSE_WRITES)
    write(desk, "Too late")
    expect_not_saved(desk, "storage is full")
    second.reload()
    unlock(second)
    write(second, "In time")
    expect_saved(second)
    desk.evaluate(ALLOW_WRITES)
    expect_not_saved(desk, "another tab has saved different work")
    second.reload()
    unlock(second)
    expect(title(second)).to_have_value("In time")

    ask_to_delete(desk)
    delete_book(desk, "another tab has saved different work")
    second.evaluate(REFUSE_WRITES)
    write(second, "Never stored")
    expect_not_saved(second, "storage is full")
    desk.on("dialog", lambda it: it.accept())
    desk.reload()
    unlock(desk)
    button(desk, "Delete the whole book").click()
    delete_book(desk, "has been deleted")
    second.evaluate(ALLOW_WRITES)
    expect_not_saved(second, "deleted in another tab")
    expect(title(second)).to_have_value("Never stored")
    desk.reload()
    expect(desk.get_by_role("heading", name="Start a class book")).to_be_visible()


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_book_of_version_1_opens_and_a_newer_one_says_so(open_page, site_url, version):
    page = open_page(f"{site_url}licenses.txt", **LAPTOP, **CALM)
    page.evaluate(
        PUT, json.loads((STORAGE / "site-book-v1.json").read_bytes()) | {"version": version}
    )
    page.goto(f"{site_url}#/make")
    unlock(page)
    if version == 1:
        expect(title(page)).to_have_value(SECRET)
    else:
        expect_alert(page, "from a newer version")


def test_what_an_older_site_kept_moves_into_the_book_once_that_is_stored(open_page, site_url):
    older = json.loads((STORAGE / "site-teacher-v1.json").read_bytes())
    page = open_page(f"{site_url}licenses.txt", **LAPTOP, **CALM)
    page.evaluate("(all) => { Object.assign(localStorage, all); }", older)
    page.goto(f"{site_url}#/make")
    page.evaluate(REFUSE_WRITES)
    start_book(page)
    expect(title(page)).to_have_value(SECRET)
    expect_not_saved(page, "storage is full")
    assert page.evaluate("({ ...localStorage })") == older
    page.evaluate(ALLOW_WRITES)
    page.wait_for_function("!localStorage.length")
    page.reload()
    unlock(page)
    expect(title(page)).to_have_value(SECRET)
    go_to(page, "#/collect")
    button(page, "Marks").click()
    expect(page.get_by_role("row", name="Seat 4")).to_have_count(1)
