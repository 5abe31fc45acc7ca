"""The static site, in Chromium. The coach's and the odds lab's tests run in it too."""

import gzip
import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

import boardkit as bk
from boardkit.server.notebooks import bundled_notebooks
from boardkit.site import build
from tests import sites
from tests.browser.playing import CALM, LAPTOP, PHONE, button, log, open_game, set_options
from tests.browser.pupil import complete
from tests.browser.test_lessons import work_through
from tests.lessons.keys import LESSONS, activities

FIRST = LESSONS[0]
STORAGE_V1 = Path(__file__).parents[1] / "storage" / "site-v1.json"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"


def route(lesson):
    return f"#/lessons/{lesson.path.stem}"


def done(page):
    return page.locator(".bk-step.bk-done")


def do_steps(page, steps, lesson=FIRST):
    for number in steps:
        complete(page.locator(".bk-step").nth(number), activities(lesson)[number])
        expect(done(page)).to_have_count(number + 1)


def expect_saved(page):
    expect(page.locator(".boardkit-statusbar")).to_contain_text("Saved")


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path()


def choose(page, name, files):
    with page.expect_file_chooser() as chooser:
        button(page, name).click()
    chooser.value.set_files(files)


def hand_in(page, name):
    button(page.locator(".boardkit-statusbar"), "Hand in").click()
    page.get_by_label("Your name or number").first.fill(name)
    button(page, "Get my file or code").first.click()
    return downloaded(page, "Download the file")


def expect_the_teachers_tools(page):
    """They are a part of their own, which is not unpacked until it is wanted."""
    page.evaluate("location.hash = '#/make'")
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


def test_the_one_file_site_plays_and_has_the_pack(open_page):
    page = open_page(sites.built("boardkit.html").as_uri(), **PHONE, **CALM, offline=True)
    button(page, "Roll").tap()
    expect(log(page).last).to_contain_text("Red rolled")
    with page.expect_popup() as pack:
        page.get_by_role("link", name="Printable pack").tap()
    expect(pack.value.locator("body")).to_contain_text(FIRST.title)
    page.get_by_role("link", name="Practice").first.tap()
    button(page, "Easier").first.tap()
    expect(page.get_by_role("heading", name="Single events")).to_be_visible()
    expect_the_teachers_tools(page)
    assert page.errors == []


def test_a_shared_tablet_keeps_each_persons_work(open_page, site_url):
    page = open_page(site_url + route(FIRST), **PHONE, **CALM)
    do_steps(page, range(2))
    expect_saved(page)
    page.get_by_role("link", name="Not you?").click()
    button(page, "I am someone new").click()
    expect(button(page, "Continue")).to_be_enabled()
    expect(done(page)).to_have_count(0)
    do_steps(page, range(1))
    expect_saved(page)
    page.reload()
    expect(done(page)).to_have_count(1)
    page.get_by_role("link", name="Not you?").click()
    page.get_by_role("button", name="Player 1").click()
    expect(done(page)).to_have_count(2)


def test_two_tabs_never_overwrite_each_other(open_page, site_url):
    first = open_page(site_url + route(FIRST), **LAPTOP, **CALM)
    do_steps(first, range(1))
    expect_saved(first)
    second = first.context.new_page()
    second.goto(first.url)
    do_steps(second, [1])
    expect(first.get_by_role("alert")).to_have_text("This is now open in another tab.")
    button(first, "Carry on here").click()
    expect(done(first)).to_have_count(2)


def test_full_storage_is_named_and_the_work_can_be_carried_on_elsewhere(open_page, site_url):
    page = open_page(site_url + route(FIRST), **PHONE, **CALM)
    page.evaluate(f"() => {{ {FULL} }}")
    do_steps(page, range(2))
    expect(page.get_by_text("This browser is not keeping your work")).to_be_visible()
    rescued = downloaded(page, "Download my work")

    other = open_page(site_url, **LAPTOP, **CALM)
    button(other, "Open work").click()
    choose(other, "Choose a file", rescued)
    button(other, "Carry on with it").click()
    expect(done(other)).to_have_count(2)


def test_stored_work_of_version_1_opens(open_page, site_url):
    page = open_page(f"{site_url}licenses.txt", **LAPTOP, **CALM)
    page.evaluate(
        "(all) => { Object.assign(localStorage, all); }", json.loads(STORAGE_V1.read_bytes())
    )
    page.goto(site_url)
    expect(log(page).last).to_contain_text("Red rolled")
    page.evaluate("(hash) => location.hash = hash", route(FIRST))
    expect(done(page)).to_have_count(3)
    expect(page.locator(".bk-nickname")).to_contain_text("Seat 4")


def test_work_is_handed_in_and_collected(open_page, site_url, tmp_path):
    page = open_page(site_url + route(FIRST), **LAPTOP, **CALM)
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as platform:
        for folder in ("one", "two"):
            do_steps(page, range(3))
            platform.write(latest := hand_in(page, "Seat 4"), f"{folder}/work.txt")
            page.get_by_role("link", name="Not you?").click()
            button(page, "I am someone new").click()
            expect(done(page)).to_have_count(0)
    code = re.search(r"boardkit1n\S+", latest.read_text("utf-8"))[0]
    (tmp_path / "form.csv").write_text(f"Élève;Code\r\nA;{code}\r\nB;{code[:90]}\r\n", "cp1252")

    page.get_by_role("link", name="Collect work").click()
    choose(page, "Choose files", [tmp_path / "class.zip", tmp_path / "form.csv"])
    expect(page.get_by_text("Work from 2 pupils")).to_be_visible()
    expect(page.get_by_text("cut short")).to_be_visible()
    expect_saved(page)
    page.reload()
    export = downloaded(page, "Export CSV").read_text("utf-8-sig")
    assert "Seat 4," in export
    assert "Seat 4 (2)," in export
    assert zipfile.is_zipfile(downloaded(page, "Export for Excel"))
    assert page.errors == []


def test_a_second_name_on_one_tablet_does_not_take_the_first_pupils_place(open_page, site_url):
    page = open_page(site_url + route(FIRST), **PHONE, **CALM)
    do_steps(page, range(2))
    first = hand_in(page, "Seat 4")
    page.get_by_label("Your name or number").fill("Seat 5")
    button(page, "Get my file or code").click()
    expect(button(page, "Download the file")).to_be_hidden()
    button(page, "No, I am someone else").click()
    expect(page.locator(".bk-nickname")).to_contain_text("Seat 5")
    second = hand_in(page, "Seat 5")
    page.get_by_role("link", name="Collect work").click()
    choose(page, "Choose files", [first, second])
    expect(page.get_by_text("Work from 2 pupils")).to_be_visible()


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


def wait_until_kept(page, text):
    is_kept = "async (text) => (await (await caches.match('index.html'))?.text())?.includes(text)"
    while not page.evaluate(is_kept, text):
        page.wait_for_timeout(100)


def test_a_new_build_replaces_the_old_and_then_works_offline(open_page, tmp_path, monkeypatch):
    folder = shutil.copytree(sites.built("maths"), tmp_path / "maths")
    with sites.served_site(folder) as url:
        page = open_page(url + route(FIRST), **LAPTOP, **CALM)
        do_steps(page, range(2))
        expect_saved(page)
        build_a_new_version(folder, tmp_path / "notebooks", monkeypatch)
        page.reload()
        expect(done(page)).to_have_count(2)
        wait_until_kept(page, "A new title")
    page.reload()  # The host has gone.
    expect(page.get_by_role("heading", name="A new title")).to_be_visible()
    do_steps(page, [2])
    assert page.evaluate("window.isNew")
    expect_the_teachers_tools(page)
    page.get_by_role("link", name="Printable pack").click()
    expect(page.locator("body")).to_contain_text("A new title")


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
