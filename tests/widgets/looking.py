"""Finding the controls in a widget with no browser, for logic that a browser need not show."""

import csv
import html
import io
import re

import ipywidgets as widgets

STACK = r'<span class="bk-fraction"[^>]*><sup>(.*?)</sub></span>'


def everything(widget):
    if "bk-hidden" not in widget._dom_classes:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from everything(child)


def control(widget, name):
    [found] = [part for part in everything(widget) if getattr(part, "description", "") == name]
    return found


def press(widget, *names):
    for name in names:
        control(widget, name).click()


def labels(widget):
    buttons = (part for part in everything(widget) if isinstance(part, widgets.Button))
    return [button.description for button in buttons if not button.disabled]


def unstacked(markup):
    return re.sub(r"</sup><i>/</i><sub>", "/", re.sub(STACK, r"\1", markup))


def words(widget):
    markup = " ".join(part.value for part in everything(widget) if isinstance(part, widgets.HTML))
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", unstacked(markup))).split())


def shown(activity):
    """The widget that a notebook would display for it."""
    activity._repr_mimebundle_()
    return activity.slots.slot_of(activity)


def enter(card, text, box="Your answer", button="Check"):
    control(card, box).value = text
    press(card, button)
    return words(card)


def download(page, label):
    """Press a button, and give a list in which the file's rows will appear."""
    rows = []

    def catch(message, buffers=None):
        if "download" in message:
            rows.extend(csv.DictReader(io.StringIO(buffers[0].decode("utf-8-sig"))))

    page._ui.browser.send = catch
    press(page, label)
    return rows


def links(widget):
    """The buttons inside its HTML, each as its words and its key."""
    markup = "".join(part.value for part in everything(widget) if isinstance(part, widgets.HTML))
    found = re.findall(r'<button data-pick="([^"]*)"[^>]*>(.*?)</button>', markup)
    return [(html.unescape(label), html.unescape(key)) for key, label in found]


def pick(page, label, number=0):
    """Press one of those, of which there may be several with these words."""
    key = [key for words, key in links(page) if words == label][number]
    page._ui.browser._handle_custom_msg({"pick": key}, [])
