"""From a position set up by hand to its odds and an experiment, through the app."""

import csv

from playwright.sync_api import expect

from tests.browser.axe import expect_no_barriers
from tests.browser.playing import CALM, LAPTOP, PHONE, button, expect_drawn, status


def test_a_teachers_position_reaches_a_pupil_by_link_with_its_odds(open_page, either_url):
    page = open_page(either_url, **LAPTOP)
    for name in ("Forward Advance", "Odds lab", "Empty board", "6", "Put on e4", "Green", "2"):
        button(page, name).click()
    button(page, "Put on e5").click()
    page.get_by_text("For a notebook").click()
    expect(page.get_by_label("Code")).to_contain_text("{'e4': 6}, 'green': {'e5': 2}")
    expect_no_barriers(page)

    pupil = open_page(page.get_by_label("Link").input_value(), **PHONE, **CALM)
    expect(status(pupil)).to_have_text("Red to roll")
    expect(pupil.locator(".bk-tag")).to_have_text(["0.5%", "42%"])
    expect_drawn(pupil.locator("canvas"))
    pupil.get_by_title("Show the rolls: Green, the 2 on e5, by Red").tap()
    expect(pupil.get_by_text("91 of 216")).to_be_visible()
    expect(pupil.get_by_role("img", name="6, 6 and 6")).to_be_visible()
    assert page.errors == pupil.errors == []


def test_a_long_experiment_can_be_stopped_and_downloaded(open_page, either_url):
    page = open_page(either_url, **LAPTOP)
    button(page, "Odds lab").click()
    button(page, "Experiment").click()
    page.get_by_label("Question").select_option("How many moves does Red make this turn?")
    expect(page.get_by_role("heading", name="How many moves")).to_be_visible()
    button(page, "1 trial").click()
    expect(page.locator(".bk-summary")).to_contain_text("Mean of 1 trial")
    expect(page.get_by_text("Result: ")).to_be_visible()

    button(page, "100,000").click()
    expect(page.locator(".bk-summary")).not_to_contain_text("Mean of 1 trial")
    button(page, "Stop").click()
    expect(button(page, "Stop")).to_be_disabled()
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    header, *rows = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert header == ["trial", "result"]
    assert 1 < len(rows) < 100_001
    expect(page.get_by_role("img", name=f"Mean of {len(rows):,}")).to_be_visible()
    expect(page.get_by_role("img", name="Histogram")).to_be_visible()
    button(page, "Exact answer").click()
    expect(page.get_by_role("cell", name="2/3", exact=True)).to_be_visible()
    expect_no_barriers(page)
    assert page.errors == []
