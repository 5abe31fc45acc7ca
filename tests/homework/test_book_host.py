"""The host of the teacher's pages in the site, with storage that ends each write when told to."""

import asyncio
import json
from pathlib import Path

import pytest

from boardkit.book.book import Book
from boardkit.book.classes import all_classes
from boardkit.book.requests import AddClass, FetchClass, RenameClass
from boardkit.book.work import own_sets
from boardkit.engine.errors import BoardkitError
from boardkit.notebook_folder.own_pages import TEACHER
from boardkit.session.messages import News
from boardkit.site.runtime.book_host import BookHost
from tests.homework.site import Device, give
from tests.in_memory import reads
from tests.widgets.looking import press

pytestmark = pytest.mark.anyio

TESTS = Path(__file__).parents[1]
OLDER = {
    key.split()[-1]: json.loads(text)["work"]
    for key, text in json.loads((TESTS / "storage/site-teacher-v1.json").read_bytes()).items()
}


def opened(data=b"", older=None):
    writes = []
    host = BookHost(data, older or {}, lambda *write: writes.append(write))
    host.open(TEACHER)
    return host, writes


def classes_in(write):
    return sorted(it.name for it in all_classes(Book(write[0])))


async def test_replies_wait_for_their_write_keep_their_order_and_follow_the_news():
    (host, writes), heard = opened(), []

    async def send(**requests):
        for name, request in requests.items():
            host.send(request).add_done_callback(lambda _, name=name: heard.append(name))
        await asyncio.sleep(0)

    host.listen(lambda: heard.append(host.news.revision == host.book.revision and "news"))
    await send(a=AddClass("7A"), b=AddClass("7B"))
    await send(c=AddClass("7C"), refused=RenameClass("no such class", ""))
    await send(d=AddClass("7D"), read=FetchClass())
    assert (heard, [*map(classes_in, writes)]) == ([], [["7A", "7B"]])
    host.stored()
    assert heard == ["news", "a", "b"]
    assert [*map(classes_in, writes[1:])] == [["7A", "7B", "7C", "7D"]]
    host.stored()
    await send(again=FetchClass())
    assert heard[3:] == ["c", "refused", "d", "read", "again"]
    assert len(writes) == 2


async def test_trouble_is_news_that_keeps_the_revision():
    host, _ = opened()
    host.send(AddClass("7A"))
    host.hear(News(trouble="Full."))
    assert (host.news.trouble, host.news.revision) == ("Full.", host.book.revision)


async def test_locking_hands_over_the_last_change_and_nothing_after_it():
    host, writes = opened()
    host.send(AddClass("7A"))
    await asyncio.sleep(0)
    host.send(AddClass("7B"))
    host.lock()
    host.send(AddClass("7C"))
    host.stored()
    assert [*map(classes_in, writes)] == [["7A"], ["7A", "7B"]]


async def test_older_work_is_taken_in_once_however_often_it_is_offered():
    _, [first] = opened(older=OLDER)
    host, [second] = opened(first[0], OLDER)
    assert sorted(first[1]) == sorted(second[1]) == ["collect", "make.ipynb"]
    assert classes_in(first) == classes_in(second) == ["Collected work"]
    assert [it["title"] for it in own_sets(host.book).values()] == ["Zanzibar quiz"]


async def test_older_work_that_cannot_be_read_is_left_where_it_is_and_she_is_told():
    host, [(_, taken)] = opened(older=OLDER | {"collect": OLDER["collect"][:-9]})
    assert taken == ["make.ipynb"]
    assert "could not be read" in host.notice


async def test_a_damaged_book_is_refused():
    with pytest.raises(BoardkitError, match="damaged"):
        opened(Book().serialize()[:5_000])


async def test_homework_is_in_the_bytes_that_were_stored(folder):
    code = (TESTS / "homework/code-v1.txt").read_text()
    device = Device()
    assert "1 new" in await give(device.teacher(), {"a.txt": code})
    press(teacher := device.teacher(), "Marks")
    await reads(teacher, "Pupil 7")
