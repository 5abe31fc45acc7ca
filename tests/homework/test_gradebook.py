"""A platform's gradebook gets the marks that the class book gives for the same work."""

import json

import pytest

from boardkit.lessons.hand_in.gradebook import gradebook
from tests.homework.site import Device, hand_in
from tests.homework.steps import FIRST, collected, workbook
from tests.homework.test_rows_and_attempts import teacher_with
from tests.lessons.doing import complete
from tests.lessons.keys import LESSONS
from tests.sets.samples import opened
from tests.sets.test_typed import NUMBER, WRITTEN, set_of
from tests.widgets.looking import enter, labels, shown, words

pytestmark = pytest.mark.anyio

STATUS, SCORE = "cmi.core.lesson_status", "cmi.core.score.raw"


def values_of(session):
    return gradebook(json.loads(session.autosave.text()), session.steps())


async def percent_in_the_book(page, teacher=None):
    [row] = (await workbook(await collected(hand_in(page, "Ana"), page=teacher)))["Marks"]
    return next(str(it) for heading, it in row.items() if heading.endswith("(%)"))


@pytest.mark.parametrize(("steps", "status"), [(5, "incomplete"), (None, "completed")])
async def test_a_lesson_scores_as_in_the_class_book(folder, steps, status):
    await complete(page := Device().lesson(FIRST), steps)
    values = values_of(page.session)
    assert (values[STATUS], values[SCORE]) == (status, await percent_in_the_book(page))


async def test_only_a_first_try_scores_and_the_teacher_reads_each_one(folder):
    made = set_of(*(NUMBER | {"id": it, "text": f"Find {it}."} for it in "abc"))
    page = await opened(Device(), made)
    assert values_of(page.session) == {STATUS: "incomplete"}
    for place, text in [(0, "12"), (1, "11"), (1, "12")]:
        enter(page.steps[place], text, "Your answer", "Check")
    values = values_of(page.session)
    assert values[SCORE] == await percent_in_the_book(page, teacher_with(made)) == "33"
    results = [values[f"cmi.interactions.{it}.result"] for it in (1, 2, 3)]
    assert results == ["correct", "wrong", "neutral"]
    assert values["cmi.interactions.2.student_response"] == "try 1: 11; try 2: 12"


async def test_work_that_only_a_teacher_can_mark_has_no_score(folder):
    page = await opened(Device(), set_of(WRITTEN, purpose="exit quiz"))
    page.write("🙂" * 200)
    await page.hand_in_the_quiz()
    values = values_of(page.session)
    assert (values[STATUS], values.get(SCORE)) == ("completed", None)
    assert values["cmi.interactions.1.student_response"] == "🙂" * 127 + "…"


@pytest.mark.parametrize("is_package", [True, False])
async def test_in_a_package_the_project_goes_by_file_and_has_no_link(is_package):
    (device := Device()).is_package = is_package
    await complete(page := device.lesson(str(LESSONS[15].path)))
    [studio] = (it for it in page.tasks[0].slots.cards() if it.activity.guide)
    studio._ui.browser.address = "https://school.example/index.html"
    assert ("Copy a link" in labels(studio)) != is_package
    with page.in_use():
        ending = shown(studio.activity.lesson.end())
    assert ("needs a file to mark your project" in words(ending)) == is_package
