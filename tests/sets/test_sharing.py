"""What Set it says of a link, and whether that link opens."""

import random
import re
from html import unescape

import pytest

from boardkit.engine.errors import BoardkitError
from boardkit.engine.links import packed
from boardkit.lessons.sets.parts import LONGEST_TEXT, MOST_ITEMS, Passage, QuestionSet
from boardkit.lessons.sets.reading import MOST_BYTES, linked_set
from boardkit.lessons.sets.writing import set_record
from boardkit.teacher.making.drafts import Drafts
from boardkit.teacher.making.sharing import Sharing
from boardkit.widgets.ui import UI
from tests.sets.samples import ID, OWN
from tests.widgets.looking import labels, words


def set_it(texts):
    made = QuestionSet(ID, "Long", items=(*OWN, *map(Passage, texts)))
    ui = UI()
    ui.ask = lambda *_: None  # No class has it.
    return made, Sharing(ui, Drafts({"sets": [set_record(made)], "site": "school.example"}))


def noise(count):
    rng = random.Random(1)
    return ["".join(rng.choices("abcdefghij ", k=LONGEST_TEXT)) for _ in range(count)]


def link_in(sharing):
    return unescape(re.search(">(.*)</textarea>", sharing._link.value)[1])


@pytest.mark.parametrize(("texts", "is_long"), [(1, False), (4, True)])
def test_she_is_told_when_google_classroom_would_refuse_the_link(texts, is_long):
    made, sharing = set_it(noise(texts))
    assert (len(link_in(sharing)) > 2024) is is_long
    assert ("too long for Google Classroom" in words(sharing.widget)) is is_long
    assert linked_set(link_in(sharing)) == made


def test_the_longest_texts_in_any_script_make_a_link_that_opens():
    made, sharing = set_it(["🎲" * LONGEST_TEXT] * (MOST_ITEMS - len(OWN)))
    assert linked_set(link_in(sharing)) == made


def test_a_set_that_is_too_large_for_a_link_is_offered_as_a_file():
    _, sharing = set_it(noise(MOST_ITEMS - len(OWN)))
    assert "too large for a link" in words(sharing.widget)
    assert "Copy the link" not in labels(sharing.widget)
    assert "Download the file" in labels(sharing.widget)


def test_a_link_past_the_limit_is_not_called_damaged():
    with pytest.raises(BoardkitError, match="KB, the limit"):
        linked_set(f"#set={packed(' ' * (MOST_BYTES + 1))}")
