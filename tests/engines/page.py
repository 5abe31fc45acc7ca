"""A page in Firefox or WebKit, worked with a real pointer and real keys."""

from base64 import b64decode

from tests.launch import wait_until

ENTER = "\ue007"
# What each script may call. `named` finds a control as a person would, by its words or its label.
HELPERS = """
const all = (selector) => [...document.querySelectorAll(selector)];
const shown = (selector) =>
    all(selector).filter((it) => it.getClientRects().length && !it.disabled);
const names = (it) => [it.ariaLabel, it.textContent, it.labels?.[0]?.textContent];
const named = (selector, name) =>
    shown(selector).find((it) => names(it).some((it) => it?.trim() === name));
"""
# An element's middle, if a press there would land on it.
AIM = """
const aim = (element) => {
    if (!element) return null;
    element.scrollIntoView({ block: "center", behavior: "instant" });
    const box = element.getBoundingClientRect();
    const middle = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    return element.contains(document.elementFromPoint(...middle)) ? middle : null;
};
"""
# The page may scroll between the aim and the press. Then nothing else is pressed by mistake.
GUARD = """(...control) => {
    const [element, { signal }] = [named(...control), (window.guard = new AbortController())];
    const check = (event) => {
        if (element?.contains(event.target)) guard.hasLanded = event.type === "click";
        else [event.preventDefault(), event.stopImmediatePropagation()];
    };
    for (const type of ["pointerdown", "mousedown", "click"]) {
        addEventListener(type, check, { capture: true, signal });
    }
    return aim(element);
}"""


class Page:
    def __init__(self, send):
        self._send = send
        send("SetWindowRect", width=1366, height=900)

    def open(self, url):
        self._send("Navigate", url=url)

    def reload(self):
        self._send("Refresh")

    def screenshot(self, path):
        path.write_bytes(b64decode(self._send("TakeScreenshot", full=False)))

    def evaluate(self, function, *arguments):
        script = f"{HELPERS}{AIM} return ({function})(...arguments);"
        return self._send("ExecuteScript", script=script, args=arguments)

    def wait_for(self, function, *arguments):
        try:
            return wait_until(lambda: self.evaluate(function, *arguments), (function, arguments))
        except TimeoutError as error:
            error.add_note(f"The page says:\n{self.evaluate('() => document.body.innerText')}")
            raise

    def expect(self, selector, text=""):
        has = "(selector, text) => shown(selector).some((it) => it.textContent.includes(text))"
        self.wait_for(has, selector, text)

    def click_at(self, x, y):
        steps = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
        steps += [{"type": it, "button": 0} for it in ("pointerDown", "pointerUp")]
        self._send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def press(self, name, within="body", kind="button"):
        """Click a control, and aim again if it moved away from under the pointer."""
        control = (f"{within} {kind}", name)

        def has_landed():
            self.wait_for("(...it) => aim(named(...it))", *control)
            if place := self.evaluate(GUARD, *control):
                self.click_at(*place)
            # A link may have led to another page.
            return self.evaluate("() => !window.guard || (guard.abort(), guard.hasLanded)")

        wait_until(has_landed, f"a press on {name}")

    def enter(self, box, text, within="body"):
        self.press(box, within, "input")
        keys = [{"type": way, "value": it} for it in text + ENTER for way in ("keyDown", "keyUp")]
        self._send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": keys}])

    def choose(self, label, option):
        """A drop-down list opens outside the page, where the pointer cannot follow."""
        script = """(label, text) => {
            const list = named("select", label);
            const option = [...(list?.options ?? [])].find((it) => it.value === text);
            if (!option) return false;
            option.selected = true;
            return list.dispatchEvent(new Event("change", { bubbles: true }));
        }"""
        self.wait_for(script, label, option)

    def replacing(self, selector, act):
        """Call `act`, and wait until another element has taken the place of this one."""
        self.wait_for("(it) => all(it)[0]?.toggleAttribute('data-old', true)", selector)
        act()
        self.expect(f"{selector}:not([data-old])")

    def expect_drawn(self, within="body"):
        has_paint = """(selector) => shown(selector).some((it) =>
            it.getContext("2d").getImageData(it.width / 2, it.height / 2, 1, 1).data[3] > 0)"""
        self.wait_for(has_paint, f"{within} canvas")
