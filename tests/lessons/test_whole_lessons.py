"""Every lesson from its first card to the projector, on a host that is in memory."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.homework.test_suspending import goes_there_and_back
from tests.in_memory import MemoryClass, reads, until
from tests.lessons.doing import complete
from tests.lessons.keys import LESSONS, address, name
from tests.widgets.looking import control, download, enter, press, shown, words

pytestmark = pytest.mark.anyio

HEAVY = ["matplotlib", "scipy", "numba"]


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
async def test_a_lesson_is_done_saved_taken_up_again_and_pooled(folder, lesson):
    room = MemoryClass(folder)
    pupil, teacher = room.new_pupil(), await room.teacher()
    control(teacher, "Lesson").value = address(lesson)
    await reads(teacher, "0 predictions")
    page = await room.lesson(pupil, address(lesson))
    for count, (task, card) in enumerate(zip(page.tasks, page.cards, strict=True), 1):
        assert " ".join(task.prompt.split()) in words(card)
        assert any(later.children for later in page.cards[count:]) != task.holds_up
        await complete(page, count)
    await reads(teacher, "1 prediction ")
    await reads(teacher, "1 pupil or group, one dot each")
    press(teacher, "Marks")
    await reads(teacher, f"{len(page.tasks)} of {len(page.tasks)} steps")

    again = await MemoryClass(folder).lesson(pupil, address(lesson))  # from the file
    assert all(task.is_done for task in again.tasks)
    work = json.loads(page.session.autosave.text())
    goes_there_and_back(work, page.tasks)  # as in a school's platform
    last = (page.cards[-1], again.cards[-1])  # A studio runs its trials again from their seed.
    await until(lambda: len({*map(words, last)}) == 1, lambda: words(last[1]))
    for task, before, after in zip(page.tasks, page.cards, again.cards, strict=True):
        assert words(after) == words(before), task.prompt
    rows = download(shown(again.tasks[0].lesson.end()).children[0], "Download my work")
    assert {"prediction", "try 1", "try 2", "in my words"} <= {row["what"] for row in rows}
    assert not any("old version" in row["part"] for row in rows)


async def test_two_pupils_rolls_and_trials_are_pooled_and_revealed(folder):
    room, lesson = MemoryClass(folder), address(LESSONS[0])
    teacher = await room.teacher()
    control(teacher, "Lesson").value = lesson
    await reads(teacher, "0 predictions")
    first, second = [await room.lesson(room.new_pupil(), lesson) for _ in range(2)]
    await complete(first, 4)
    await complete(second, 4)
    press(second.cards[2], "Get the class's rolls")
    await reads(second.cards[2], "The others have 12 rolls")
    enter(second.cards[2], "6", "Your rolls", "Add")
    await reads(teacher, "2,000 trials pooled")
    assert "29.6%" not in words(first.bar)
    press(teacher, "Reveal the answer")
    await reads(teacher, "Exact: 29.6%")
    await reads(first.bar, "The answer: 29.6%")
    control(teacher, "Pool").value = "Real dice"
    await reads(teacher, "Share of sixes, estimated: 20.0%")  # 5 of 25


def test_no_lesson_loads_a_heavy_library(folder):
    script = f"""
import asyncio, pathlib, sys
from boardkit.server.voila import in_kernel
from tests.in_memory import MemoryClass
from tests.lessons.doing import complete
from tests.lessons.keys import LESSONS, address

async def main():
    room = MemoryClass(pathlib.Path({str(folder)!r}))
    for lesson in LESSONS:
        await complete(await room.lesson(room.new_pupil(), address(lesson)))
        print([name for name in {HEAVY} if name in sys.modules])

asyncio.run(main())
"""
    root = Path(__file__).parents[2]
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=root)
    assert run.stdout.split() == ["[]"] * len(LESSONS), run.stderr
