"""Marking a notebook that gives each pupil a version of their own."""

import json
from pathlib import Path

from boardkit.book import requests
from boardkit.book.book import Book
from boardkit.book.classes import add_class
from boardkit.lessons.assessment import Mark
from boardkit.lessons.hand_in.writing import HandIn
from boardkit.lessons.loading import load
from boardkit.notebook_folder.lessons import read_lesson
from boardkit.teacher.marks.marking import mark_new_work
from boardkit.teacher.versions import forget_lessons

LESSON = "lessons/secret.ipynb"
CELL = """import random
from boardkit.lessons import Lesson, Question
lesson = Lesson()
lesson.add(Question("How many are hidden?", random.randint(1, 4), unit="counters", id="hidden"))
"""


def test_each_has_their_own_key_though_the_words_are_the_same(folder):
    forget_lessons()
    cell = {"cell_type": "code", "metadata": {}, "source": CELL}
    Path(LESSON).write_text(json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4}))
    class_id, keys = add_class(book := Book(), "7A"), set()
    for seed in range(12):
        [step] = load(read_lesson(Path(LESSON)), seed).steps
        record = step.record_type(tries=[str(step.answer)], **step.label_fields)
        work = {"seed": seed, "lesson": [record.stored()]}
        requests.AddHandIns(class_id, [HandIn("a", str(seed), LESSON, 1, work)]).apply(book)
        keys.add(step.answer)
    list(mark_new_work(record := requests.FetchEverything(class_id).apply(book)))
    assert len(keys) > 1
    assert [it.outcomes[0].mark for it in record.sittings] == [Mark.FIRST] * 12
