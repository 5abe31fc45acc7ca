"""axe-core, which finds what would shut out someone with a disability."""

from tests.browser.npm import npm_file

VERSION = "4.14.1"
# A hole on a board is drawn smaller than a finger, so what counts is the unseen ring that takes its
# taps. Where two rings overlap the nearer hole wins, as test_fingers.py shows.
SMALL_TARGETS = """() => [...document.querySelectorAll("button, input, select, summary, a.bk-link")]
  .filter((it) => it.offsetParent)
  .map((it) => [it, it.matches(".bk-spot")
    ? getComputedStyle(it, "::before") : (it.closest("label") ?? it).getBoundingClientRect()])
  .filter(([, box]) => !(Math.min(parseFloat(box.width), parseFloat(box.height)) >= 43.5))
  .map(([it, box]) => `${box.width} by ${box.height}: ${it.outerHTML.slice(0, 160)}`)"""


def script():
    return npm_file("axe-core", VERSION, "axe.min.js")


def barriers(page):
    found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    faults = [f"{it['id']}: {node['html'][:160]}" for it in found for node in it["nodes"]]
    return faults + page.evaluate(SMALL_TARGETS)


def expect_no_barriers(page):
    """axe-core finds nothing, and no target is under 44 pixels."""
    page.evaluate(script())
    for _ in range(5):  # Some widgets may still be arriving.
        if not (faults := barriers(page)):
            break
    assert not faults, "\n".join(faults)
