"""Home, Learn and Teach, in the app and on the site."""

from playwright.sync_api import expect

import boardkit as bk
from boardkit.engine.links import link_to
from tests.browser.axe import expect_no_barriers
from tests.browser.playing import CALM, LAPTOP, button, expect_saved, follow_the_how_tos, log


def link(page, name):
    return page.get_by_role("link", name=name).first


def test_a_newcomer_plays_learns_and_goes_on(open_page, either_url):
    page = open_page(either_url, stays_home=True, **LAPTOP, **CALM)
    expect(page.get_by_role("heading", level=1)).to_contain_text("probability")
    expect(page.get_by_role("link", name="Go on")).to_have_count(0)
    link(page, "Race your marbles").click()
    expect(page.locator(".bk-tip")).to_contain_text("You are Red")
    expect(page.get_by_text("easy bot")).to_be_visible()
    button(page, "Roll").click()
    expect(log(page).last).to_contain_text("Red rolled")
    expect_saved(page)

    link(page, "Learn").click()
    link(page, "Two dice and their grid").click()
    expect(page).to_have_title("Which total will I roll?")
    expect(link(page, "Teach")).to_be_hidden()
    button(page, "Roll").click()
    expect_saved(page)
    page.go_back()
    expect(page).to_have_title("Learn · boardkit")
    expect(page.get_by_role("listitem").nth(3)).to_contain_text("0 of ")
    link(page, "Practice: Sample spaces").click()
    expect(page.get_by_role("heading", level=1, name="Sample spaces")).to_be_visible()

    link(page, "boardkit").click()
    expect(link(page, "Go on with “Which total")).to_be_visible()
    link(page, "Go on with your game").click()
    expect(log(page).last).to_contain_text("Red rolled")
    assert page.errors == []


def test_a_position_at_the_bare_address_opens_in_the_lab(open_page, either_url):
    address = link_to(bk.Wahoo().position({"red": [20]}), either_url)
    page = open_page(address, stays_home=True, **LAPTOP, **CALM)
    expect(button(page, "Experiment")).to_be_visible()


def test_a_link_to_a_plan_outlasts_its_lessons_number(open_page, site_url):
    page = open_page(f"{site_url}pack/13-two-dice-plan.html")
    page.wait_for_url("**/04-two-dice-plan.html")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Which total will I roll?")


def test_the_front_pages_have_no_barriers(open_page, app_url):
    page = open_page(app_url, stays_home=True, **LAPTOP)
    for name in ("home", "learn", "teach"):
        page.goto(app_url + name)
        expect_no_barriers(page)
    link(page, "Teach a lesson").click()
    follow_the_how_tos(page)
    expect_no_barriers(page)
