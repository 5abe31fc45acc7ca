"""Finding the controls in a widget with no browser, for logic that a browser need not show."""

import html
import re

import ipywidgets as widgets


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


def words(widget):
    markup = " ".join(part.value for part in everything(widget) if isinstance(part, widgets.HTML))
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())
