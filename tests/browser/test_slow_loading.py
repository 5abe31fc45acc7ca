"""However slowly a page loads, it ends up whole. Each test brings on one kind of delay."""

import pytest
from playwright.sync_api import expect

from tests import launch
from tests.browser.playing import button

# The widget manager looks for a model every 100 ms. Here its next look comes after the models.
LATE_LOOKS = """{
const startTimer = setTimeout;
const whenRestored = (action) =>
    jupyterapp.widgetManager.restoredStatus ? action() : startTimer(whenRestored, 20, action);
window.setTimeout = (action, wait, ...rest) =>
    wait === 100 ? startTimer(whenRestored, 2100, action) : startTimer(action, wait, ...rest);
}"""
# Every library's time limit is over at once. The two waits that are spared are pulse.js's.
NO_TIME = """{
const [startTimer, timeout] = [setTimeout, AbortSignal.timeout.bind(AbortSignal)];
window.setTimeout = (action, wait, ...rest) => startTimer(action, wait > 2000 ? 0 : wait, ...rest);
AbortSignal.timeout = (wait) => timeout(wait === 8000 ? wait : 0);
}"""
CHANGES_AS_THE_PAGE_CONNECTS = """
import asyncio, comm, ipywidgets

def page_has_the_states():
    asking = ipywidgets.Widget._control_comm  # which the page closes once it is answered
    return asking and asking.comm_id not in comm.get_comm_manager().comms

async def change():
    while not page_has_the_states():
        await asyncio.sleep(0.01)
    box.children[0].description = "Changed"
    box.children += (ipywidgets.Button(description="Added", layout=box.layout),)

box, changing = ipywidgets.Box([ipywidgets.Button()]), asyncio.create_task(change())
box
"""


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def expect_whole(page):
    expect(page.locator(".bk-statusbar[data-lm-suppress-shortcuts]")).to_be_visible()
    button(page, "Start over").click()
    expect(button(page, "Clear my answers")).to_be_visible()


@pytest.mark.cells(launch.BUTTON)
def test_models_that_come_during_the_last_wait_for_them_are_shown(cells_url, page):
    page.add_init_script(LATE_LOOKS)
    page.goto(cells_url)
    expect_whole(page)


@pytest.mark.cells(launch.BUTTON, "many = [ipywidgets.Layout() for _ in range(1100)]")
def test_no_time_limit_spoils_a_page(cells_url, page):
    """Asking for so many widgets one by one would have the page stopped."""
    page.add_init_script(NO_TIME)
    page.goto(cells_url)
    expect_whole(page)


@pytest.mark.cells(CHANGES_AS_THE_PAGE_CONNECTS)
def test_a_change_that_comes_before_the_widgets_scripts_is_kept(cells_url, page):
    held, frames = [], []

    def connected(socket):
        socket.on("framereceived", lambda frame: frames.append(str(frame)))

    page.on("websocket", connected)
    page.route("**/labextensions/**", lambda it: held.append(it) if frames else it.continue_())
    page.goto(cells_url)
    launch.wait_until(lambda: page.title() and held and "Added" in "".join(frames), "the change")
    page.route("**/labextensions/**", lambda it: it.continue_())
    for request in held:
        request.continue_()
    expect(button(page, "Changed")).to_be_visible()
    expect(button(page, "Added")).to_be_visible()


@pytest.mark.cells(launch.BUTTON)
def test_a_lost_script_is_fetched_again_but_not_for_ever(cells_url, page):
    script = "**/labextensions/anywidget/**/remoteEntry*"
    page.route(script, lambda it: it.abort())
    loads = []
    page.on("domcontentloaded", loads.append)
    page.goto(cells_url)
    expect(page.get_by_text("Part of this page did not arrive.")).to_be_visible()
    assert len(loads) == 2
    page.unroute(script)
    button(page, "Carry on here").click()
    expect_whole(page)
