"""Design your own game, as a pupil on a tablet goes through it."""

from dataclasses import replace

from playwright.sync_api import expect

from boardkit.lessons.designs.saying import more_exactly
from boardkit.lessons.designs.ui.choosing import FIRST_RACE
from tests.browser.axe import expect_no_barriers
from tests.browser.playing import button, expect_saved, log

# It never pauses, so it ends only if steady typing is sent. It gives the first look of "Saved".
TYPE_UNTIL_IT_IS_SENT = """async (box) => {
    let look, isSent;
    box.addEventListener("change", () => (isSent = true));
    while (!isSent) {
        if (box.value.length > 500) return "never sent";
        box.value += "a";
        box.dispatchEvent(new Event("input", { bubbles: true }));
        look ??= getComputedStyle(document.querySelector(".bk-saved")).visibility;
        await new Promise((done) => setTimeout(done, 20));
    }
    return look;
}"""


def test_a_race_goes_from_making_to_versions_and_its_link_plays(open_page, app_url):
    races = (FIRST_RACE, replace(FIRST_RACE, squares=50))
    before, after = (more_exactly(it).strip() for it in races)
    tablet = {"viewport": {"width": 820, "height": 1180}, "reduced_motion": "reduce"}
    page = open_page(f"{app_url.rstrip('/')}/design.ipynb", stays_home=True, **tablet)
    button(page, "Make a race").click()
    page.get_by_label("Name of your game").fill("<Volcano>")
    button(page, "Next: play it").click()
    button(page, "Roll").click()
    expect(log(page).first).to_be_attached()
    button(page, "Next: predict").click()
    button(page, "Blue").click()
    page.get_by_label("Your guess").fill("15")
    button(page, "Lock it in").click()
    for name in ("Next: run many games", "Run 10", "Run 1,000", "Run 10,000"):
        button(page, name).click()
    expect(button(page, "Run 10,000 again")).to_be_visible()
    button(page, "Next: the exact answer").click()
    expect(page.get_by_text(before).first).to_be_visible()
    button(page, "Next: change it").click()
    page.get_by_label("How many squares").select_option("50")
    expect(page.locator(".bk-live")).to_contain_text(after)
    button(page, "Keep this version").click()
    expect(page.locator(".bk-versions section")).to_contain_text([before, after])
    explanation = page.get_by_label("Explain it in your own words")
    expect_saved(page)
    assert explanation.evaluate(TYPE_UNTIL_IT_IS_SENT) == "hidden"
    expect_saved(page)
    expect_no_barriers(page)
    page.goto(page.get_by_label("Link", exact=True).input_value())
    expect(button(page, "Make my own copy")).to_be_visible()
    expect(page.get_by_role("heading", name="<Volcano>")).to_be_visible()
    expect(page.get_by_text("The first to land on square 50 wins.")).to_be_attached()
    button(page, "<Volcano>").click()
    button(page, "Delete this game").click()  # Other tests share this server.
    button(page, "Delete it").click()
    expect(button(page, "Make a race")).to_be_visible()
    assert page.errors == []
