"""Seeing practice questions, and swapping one."""

from dataclasses import replace

import pytest

import boardkit as bk
from boardkit.lessons.loading import load
from boardkit.lessons.practice.topics import TOPICS
from boardkit.lessons.sets.drills import swapped
from boardkit.lessons.sets.parts import Drill, QuestionSet
from boardkit.lessons.sets.reading import read_set
from boardkit.lessons.sets.writing import set_record
from tests.sets.samples import ID
from tests.sets.test_copies import making
from tests.widgets.looking import control, everything, press, words

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("folder")]


def steps(drill, seed=0):
    made = QuestionSet(ID, own_numbers=bool(seed), items=(drill,))
    return load(read_set(set_record(made)), seed).steps


@pytest.mark.parametrize("keeps_kinds", [False, True])
@pytest.mark.parametrize("seed", [0, 12345])
def test_a_swap_changes_that_question_alone(keeps_kinds, seed):
    drill = Drill("expected frequency", 2, 4, 7, "a", keeps_kinds)
    for number in (3, 1, 3):
        before, after = steps(drill, seed), steps(drill := swapped(drill, number), seed)
        pairs = enumerate(zip(before, after, strict=True), 1)
        assert [n for n, (a, b) in pairs if a.label_fields != b.label_fields] == [number]
        assert before[number - 1].fingerprint != after[number - 1].fingerprint


@pytest.mark.parametrize("topic", TOPICS)
def test_pupils_with_their_own_numbers_get_the_kinds_that_she_saw(topic):
    drill = swapped(Drill(topic, 2, 4, 7, "a", keeps_kinds=True), 2)
    runs = [steps(drill, seed) for seed in (0, 101, 202, 303)]
    assert len({tuple(it.kind for it in run) for run in runs}) == 1
    assert len({tuple(it.wording for it in run) for run in runs}) == 4


@pytest.mark.parametrize("swaps", [[[5, 1]], [[1]], [3], [[1, "2"]]])
def test_a_bad_swap_is_refused(swaps):
    record = set_record(QuestionSet(ID, items=(Drill("complements", 1, 4, 7),)))
    record["items"][0]["swaps"] = swaps
    with pytest.raises(bk.BoardkitError, match=r"In item 1: .*swap"):
        read_set(record)


def rows(page):
    return [it for it in everything(page) if "bk-drilled" in it._dom_classes]


async def test_what_is_added_is_what_she_was_shown():
    press(page := making(lesson=None), "Add practice questions")
    control(page, "Complements").value = True
    press(rows(page)[1], "Swap")
    kept = [*map(words, rows(page))][:3]
    control(page, "Expected value").value = True
    shown = [*map(words, rows(page))]
    assert shown[:3] == kept
    press(page, "Add them")
    assert [*map(words, rows(page))] == shown
    press(rows(page)[4], "Swap")
    now = [*map(words, rows(page))]
    assert [a == b for a, b in zip(now, shown, strict=True)] == [True] * 4 + [False]
    for text, step in zip(now, load(page._drafts.open).steps, strict=True):
        assert " ".join(step.prompt.split()) in text
        assert text.endswith(f"Answer: {step.key()}")


async def test_an_older_drill_does_not_claim_to_keep_its_kinds():
    made = QuestionSet(ID, items=(Drill("complements", 1, 2, 7),))
    page = making({"sets": [set_record(replace(made, own_numbers=True))]}, lesson=None)
    assert "other practice questions on these topics" in words(page)
    press(page, "Swap all")
    assert "the kinds of practice question that you see" in words(page)
