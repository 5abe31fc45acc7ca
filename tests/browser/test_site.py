"""The static site, in Chromium. The coach's and the odds lab's tests run in it too."""

import html
import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

import boardkit as bk
from boardkit.front import how_tos
from tests import sites
from tests.browser.playing import (
    CALM,
    LAPTOP,
    PHONE,
    button,
    expect_saved,
    follow_the_how_tos,
    from_teach,
    log,
    open_game,
    set_options,
)
from tests.browser.pupil import complete
from tests.browser.test_lessons import work_through
from tests.launch import wait_until
from tests.lessons.keys import LESSONS, activities
from tests.packages import files_in, packaged

FIRST = LESSONS[0]
STORAGE_V1 = Path(__file__).parents[1] / "storage" / "site-v1.json"
PASSWORD = "blue whale chalk"
SET_FILE = Path(__file__).parents[1] / "sets" / "set-v1.json"


def route(lesson):
    return f"#/lessons/{lesson.path.stem}"


def done(page):
    return page.locator(".bk-step.bk-done")


def do_steps(page, steps, lesson=FIRST):
    for number in steps:
        complete(page.locator(".bk-step").nth(number), activities(lesson)[number])
        expect(done(page)).to_have_count(number + 1)


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path()


def package_from(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    expect(page.get_by_role("dialog")).to_contain_text(download.value.suggested_filename)
    button(page.get_by_role("dialog"), "Close").click()
    return files_in(download.value.path())


def choose(page, name, files):
    with page.expect_file_chooser() as chooser:
        button(page, name).click()
    chooser.value.set_files(files)


def hand_in(page, name):
    button(page.locator(".boardkit-statusbar"), "Hand in").click()
    page.get_by_label("Your name or number").first.fill(name)
    button(page, "Get my file or code").first.click()
    return downloaded(page, "Download the file")


def go_to(page, address):
    page.evaluate("(hash) => location.hash = hash", address)


def be_new(page, name=""):
    """Answer "Who is this?"."""
    button(page, "I am someone new").click()
    page.get_by_label("Your first and last name").fill(name)
    button(page, "Start" if name else "Skip, I only want to play").click()


def be(page, name):
    page.get_by_role("button", name=re.compile(rf"^{re.escape(name)} (?!\()")).click()


def not_me(page):
    page.get_by_role("link", name="Not you?").first.click()


def start_book(page, password=PASSWORD):
    page.get_by_label("Choose a password").fill(password)
    page.get_by_label("Type it again").fill(password)
    button(page, "Start the class book").click()


def unlock(page, password=PASSWORD):
    page.get_by_label("Password", exact=True).fill(password)
    button(page, "Open the class book").click()


def expect_the_teachers_tools(page):
    """They are a part of their own, which is not unpacked until it is wanted."""
    go_to(page, "#/make")
    start_book(page)
    expect(button(page, "Add my own question")).to_be_enabled()


def test_every_lesson_can_be_finished_with_one_start_of_python(open_page, site_url):
    page, workers = open_page(site_url, **LAPTOP, **CALM), []
    expect(button(page, "Roll")).to_be_enabled()
    page.on("worker", lambda worker: workers.append(worker))
    for lesson in LESSONS:
        page.evaluate("(hash) => location.hash = hash", route(lesson))
        expect(page.get_by_role("heading", name=lesson.title)).to_be_visible()
        work_through(page, activities(lesson))
    assert workers == page.errors == []


@pytest.mark.parametrize("rules", [bk.Wahoo(players=2), bk.ForwardAdvance()], ids=str)
def test_a_seed_gives_the_game_that_python_gives(open_page, site_url, tmp_path, rules):
    page = open_page(site_url, **LAPTOP, **CALM)
    set_options(page, pace="Fast")
    game = bk.Game(rules, bots="expert", seed=11)
    open_game(page, game, tmp_path / "start.json")
    expect(log(page).nth(5)).to_be_attached()
    if not button(page, "Download this game").is_visible():
        button(page, "Save or open").click()
    steps = [it.text for it in bk.load(downloaded(page, "Download this game")).history]
    assert len(steps) > 5
    assert steps == [game.step().text for _ in steps]


def test_the_one_file_site_plays_and_has_the_teachers_tools(open_page):
    page = open_page(sites.built("boardkit.html").as_uri(), **PHONE, **CALM, offline=True)
    button(page, "Roll").tap()
    expect(log(page).last).to_contain_text("Red rolled")
    page.get_by_role("link", name="Practice").first.tap()
    button(page, "Easier").first.tap()
    expect(page.get_by_role("heading", name="Single events")).to_be_visible()
    expect_the_teachers_tools(page)
    assert page.errors == []


def test_the_one_file_site_opens_every_page_to_print(open_page):
    page = open_page(sites.built("boardkit.html").as_uri(), **LAPTOP, **CALM, offline=True)
    page.get_by_role("link", name="Teach").click()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Printable pack").click()
    pack, folder = popup.value, sites.built("maths") / "pack"
    expect(pack).to_have_title("Teacher's pack")
    titles = [
        html.unescape(re.search("<title>(.*?)</title>", (folder / name).read_text("utf-8"))[1])
        for name in re.findall(r'<a href="([^/"]*)"', (folder / "index.html").read_text("utf-8"))
    ]
    pages = [it for it in folder.iterdir() if "This page has moved." not in it.read_text("utf-8")]
    assert len(titles) == len(pages) - 1 - len(how_tos.NAMES)
    for number, title in enumerate(titles):
        pack.locator("a:not(.boardkit-header a)").nth(number).click()
        expect(pack).to_have_title(title)
        pack.go_back()
    pack.get_by_role("row", name=FIRST.title).get_by_role("link", name="Present").click()
    pack.get_by_label("Go to a step").select_option("step-2")
    pack.reload()
    expect(pack.get_by_role("heading", name="2 Predict")).to_be_visible()
    pack.go_back()
    pack.go_back()
    pack.get_by_role("row", name=FIRST.title).get_by_role("link", name="Worksheet").click()
    pack.reload()
    expect(pack.locator("body")).to_contain_text(activities(FIRST)[1].prompt)
    assert pack.workers == []
    with page.expect_popup() as how_to:
        page.get_by_role("link", name="Teach a lesson").click()
    follow_the_how_tos(how_to.value)
    with page.expect_popup() as licenses:
        page.get_by_role("link", name="Licenses").click()
    expect(licenses.value.locator("pre")).to_contain_text("Mozilla Public License")

    page.get_by_role("link", name="Make a lesson").last.click()
    start_book(page)
    choose(page, "Open a file", SET_FILE)
    button(page, "Set it").click()
    assert package_from(page, "Download for Moodle or Canvas") == packaged(SET_FILE)
    with page.expect_popup() as sheets:
        button(page, "Print A and B sheets").click()
    expect(sheets.value.locator("body")).to_contain_text("Sheet B")
    with page.expect_popup() as slides:
        button(page, "Present").click()
    slides.value.get_by_label("Go to a step").select_option("step-2")
    slides.value.reload()
    expect(slides.value.locator(".number:visible")).to_have_text("2")


def test_two_tabs_never_overwrite_each_other(open_page, site_url):
    first = open_page(site_url + route(FIRST), **LAPTOP, **CALM)
    do_steps(first, range(1))
    expect_saved(first)
    second = first.context.new_page()
    second.goto(first.url)
    be(second, "Player 1")
    do_steps(second, [1])
    expect(first.get_by_role("alert")).to_have_text("This is now open in another tab.")
    first.keyboard.press("Escape")  # which would uncover a page that says "Saved"
    button(first, "Carry on here").click()
    expect(done(first)).to_have_count(2)


def test_stored_work_of_version_1_opens(open_page, site_url):
    page = open_page(f"{site_url}licenses.txt", **LAPTOP, **CALM)
    page.evaluate(
        "(all) => { Object.assign(localStorage, all); }", json.loads(STORAGE_V1.read_bytes())
    )
    page.goto(f"{site_url}#/app")
    be(page, "Seat 4")
    expect(log(page).last).to_contain_text("Red rolled")
    page.evaluate("(hash) => location.hash = hash", route(FIRST))
    expect(done(page)).to_have_count(3)
    expect(page.locator(".bk-nickname")).to_contain_text("Seat 4")


def test_work_is_handed_in_and_collected(open_page, site_url, tmp_path):
    page = open_page(site_url + route(FIRST), **LAPTOP, **CALM)
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as platform:
        for name in ("Seat 4", "Seat 5"):
            do_steps(page, range(3))
            platform.write(latest := hand_in(page, name), f"{name}/work.txt")
            not_me(page)
            be_new(page)
    code = re.search(r"boardkit\dn\S+", latest.read_text("utf-8"))[0]
    (tmp_path / "form.csv").write_text(f"Élève;Code\r\nA;{code}\r\nB;{code[:90]}\r\n", "cp1252")

    from_teach(page, "Class book")
    start_book(page)
    choose(page, "Choose files", [tmp_path / "class.zip", tmp_path / "form.csv"])
    expect(page.locator(".bk-receipts")).to_contain_text("2 new")
    expect(page.get_by_text("cut short")).to_be_visible()
    expect_saved(page)
    page.reload()
    unlock(page)
    button(page, "Marks").click()
    expect(page.get_by_role("row", name="Seat 5")).to_be_visible()
    assert zipfile.is_zipfile(downloaded(page, "Download marks"))
    page.get_by_label("as", exact=True).select_option("CSV, to import")
    marks = downloaded(page, "Download marks").read_text("utf-8-sig")
    assert [re.search(r"Seat \d", it)[0] for it in marks.splitlines()[1:]] == ["Seat 4", "Seat 5"]
    assert page.errors == []


@pytest.mark.parametrize("fault", ["no WebAssembly", "a part is blocked"])
def test_when_python_cannot_start_the_page_says_why(open_page, site_url, fault):
    page = open_page(f"{site_url}licenses.txt", **PHONE)
    if fault == "no WebAssembly":
        page.add_init_script("delete window.WebAssembly")
    else:
        page.route("**/parts/python*", lambda request: request.fulfill(body="Blocked"))
    page.goto(site_url + route(FIRST))
    expect(page.get_by_role("heading", name=FIRST.title)).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text(re.compile("WebAssembly turned off|A filter"))
    page.get_by_role("link", name="Open this lesson's worksheet").click()
    expect(page.locator("body")).to_contain_text(activities(FIRST)[1].prompt)


# It makes Chromium like Safari on iPadOS 18, whose worker dies on a module that has `ref.test`.
IPAD = """
Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
delete WebAssembly.Suspending;
const crashing = () => {
  delete WebAssembly.Suspending;
  const check = (bytes) => {
    const hasGc = (byte, at) => byte === 0xfb && bytes[at + 1] === 0x14;
    if (bytes.length < 10_000 && bytes.some(hasGc)) reportError(new Error("Safari has crashed."));
    return bytes;
  };
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = (bytes) => compile(check(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(check(bytes)) });
};
const start = (parts, { type } = {}) => (type === "text/javascript" ? [`(${crashing})();`] : []);
window.Blob = new Proxy(Blob, {
  construct: (Real, [parts, options]) => new Real([...start(parts, options), ...parts], options),
});
"""
SNAPSHOTS = """async () => (await (await caches.open((await caches.keys())[0])).keys())
    .filter((it) => it.url.includes("snapshot")).map((it) => it.url)"""


def test_an_ipad_runs_without_wasm_gc_and_again_once_it_is_upgraded(open_page, site_url):
    upgraded = open_page(f"{site_url}licenses.txt", **LAPTOP, **CALM)
    page = upgraded.context.new_page()
    page.add_init_script(IPAD)
    page.on("pageerror", lambda error: upgraded.errors.append(error.message))
    page.goto(site_url + route(FIRST))
    do_steps(page, range(2))
    work = hand_in(page, "Seat 4")
    [snapshot] = page.evaluate(SNAPSHOTS)
    page.goto(f"{site_url}licenses.txt")
    page.goto(f"{site_url}#/app")
    open_game(page, bk.Game(bk.Wahoo(players=2), bots="expert", seed=11), work.parent / "game.json")
    expect(log(page).nth(2)).to_be_attached()  # These bots load NumPy's modules.
    from_teach(page, "Class book")
    start_book(page)
    choose(page, "Choose files", work)
    expect(page.locator(".bk-receipts")).to_contain_text("1 new")
    assert page.evaluate(SNAPSHOTS) == [snapshot]
    page.close()

    upgraded.goto(site_url + route(FIRST))
    be(upgraded, "Seat 4")
    expect(done(upgraded)).to_have_count(2)
    assert wait_until(lambda: set(upgraded.evaluate(SNAPSHOTS)) - {snapshot}, "its own snapshot")
    assert upgraded.errors == []
