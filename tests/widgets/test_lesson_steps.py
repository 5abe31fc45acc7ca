"""Each lesson's cards come one at a time, with their text."""

import pytest

from boardkit.lessons.records import PredictionRecord
from tests.lessons.keys import LESSONS, activities, name
from tests.widgets.looking import shown, words


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_a_card_opens_with_its_prompt_once_those_above_are_done(folder, lesson):
    tasks = activities(lesson)
    cards = [shown(task) for task in tasks]
    for number, task in enumerate(tasks):
        assert " ".join(task.prompt.split()) in words(shown(task))
        assert not any(card.children for card in cards[number + 1 :])
        record = task.slots.record_of(task)
        record.done = True  # Doing the work is left to tests/lessons/test_whole_lessons.py.
        if isinstance(record, PredictionRecord):
            record.guess = "1/2"  # for the card that looks back on it
