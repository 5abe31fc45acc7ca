"""A set leaves room in a hand-in code for the pupil's answers."""

import random
import string
from dataclasses import replace

import pytest

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in.envelope import sealed
from boardkit.lessons.sets.parts import MOST_ITEMS, Passage
from boardkit.lessons.sets.writing import set_record
from boardkit.notebook_folder.own_pages import MAKE, TEACHER
from boardkit.session.session import entered
from boardkit.teacher.making.drafts import Drafts
from boardkit.teacher.making.sharing import Sharing
from boardkit.widgets.ui import UI
from tests.in_memory import MemoryClass
from tests.widgets.looking import words

LETTERS = random.Random(1)
TEXTS = [
    Passage("".join(LETTERS.choices(string.ascii_letters, k=1_000))) for _ in range(MOST_ITEMS)
]


def test_a_set_is_refused_more_text_while_there_is_still_room_for_answers():
    drafts = Drafts({})
    drafts.put(None, TEXTS[:15])
    with pytest.raises(BoardkitError, match="no room to hand in"):
        drafts.put(None, TEXTS[15:20])
    assert drafts.open.items == tuple(TEXTS[:15])
    assert sealed([set_record(drafts.open), [it.text for it in TEXTS[-10:]]])


@pytest.mark.anyio
async def test_a_stored_set_that_is_too_long_has_a_warning_and_can_be_shortened(folder):
    drafts = Drafts({})
    drafts.begin(replace(drafts.open, items=tuple(TEXTS)))
    drafts = Drafts(drafts.record())
    room = MemoryClass(folder)
    with entered(await room.session(TEACHER, MAKE)):
        assert "no room to hand in" in words(Sharing(UI(), drafts).widget)
    drafts.put(0, [Passage("Short.")])
    assert drafts.open.items == (Passage("Short."), *TEXTS[1:])
