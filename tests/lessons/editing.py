"""Changing a bundled lesson as a teacher or a student would."""

import json
from dataclasses import replace

from tests.lessons.keys import LESSONS


def edited(number, *changes):
    """Each change is some of the lesson's code, and what to write in its place."""
    lesson = LESSONS[number - 1]
    cells = [cell | {"source": "".join(cell["source"])} for cell in lesson.cells]
    for old, new in changes:
        *_, cell = (it for it in cells if it["cell_type"] == "code" and old in it["source"])
        cell["source"] = cell["source"].replace(old, new)
    return replace(lesson, cells=cells)


def house_rule(number, keywords):
    """The change that adds to the brackets of the lesson's line `rules = ...`."""
    lines = (it for cell in LESSONS[number - 1].cells for it in cell["source"])
    line = next(it.strip() for it in lines if it.startswith("rules = "))
    return line, f"{line[:-1]}, {keywords})".replace("(, ", "(")


def save(lesson, folder):
    notebook = {"metadata": {"title": lesson.title, "lesson": lesson.plan}, "cells": lesson.cells}
    (folder / lesson.path.name).write_text(json.dumps(notebook), encoding="utf-8")
