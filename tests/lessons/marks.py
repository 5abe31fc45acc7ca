"""Reading the teacher's marks."""

import re

from tests.classroom import steps
from tests.homework.site import Device, give
from tests.in_memory import reads, until
from tests.widgets.looking import everything, press


async def marks_on(teacher):
    press(teacher, "Marks")
    await reads(teacher, "right first time")
    return teacher


async def marks_of(room):
    return await marks_on(await room.teacher())


async def collected(*codes, device=None):
    """Her page once she has been given these, and its report on them."""
    page = (device or Device()).teacher()
    return page, await give(page, {f"{number}.txt": it for number, it in enumerate(codes)})


def grid(teacher):
    """Each pupil's totals and marks, by name."""
    [table] = (it.value for it in everything(teacher) if "<tfoot>" in str(getattr(it, "value", "")))
    rows = re.findall(r'<th scope="row"><button[^>]*>([^<]*)(.*?)<td class="bk-so-far">', table)
    return {name: " ".join(re.findall(r">([^<]+)</td>", cells)) for name, cells in rows}


async def answers_in(teacher):
    sent = []
    teacher._ui.browser.send = lambda message, buffers=None: sent.extend(buffers or ())
    press(teacher, "Download marks")
    await until(lambda: sent, lambda: "the download")
    return steps.answers_in(sent[0])
