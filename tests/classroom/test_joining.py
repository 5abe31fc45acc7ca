"""Typing the class code and tapping a name: the real routes, over a class in memory."""

import asyncio
import re
import socket
from datetime import date
from types import SimpleNamespace

import pytest
from tornado.httpserver import HTTPServer
from tornado.web import Application

from boardkit.book.book import now
from boardkit.book.requests import OpenClass
from boardkit.server.classroom import auth, devices, service
from boardkit.session.messages import AllowJoining
from boardkit.storage.codec import as_json
from tests.classroom.quiz import QUIZ, SIX, WHO, answer, classroom, marks_of, pupil_who, shows, tap
from tests.in_memory import MemoryClass, reads, until
from tests.protocol import NEWCOMER, Visitor, names_on
from tests.widgets.looking import labels, press, words

pytestmark = pytest.mark.anyio

NAMES = ["Ana Silva", "Ana Sousa", "Okoro, Ben", "<b>Cy</b> Young"]
ANA, BEN = "Ana S.", "Ben O."
SURNAMES = re.compile("Silva|Sousa|Okoro|Young")
MINUTES = 60_000


class Door:
    """The routes that need no kernel. `room` can be replaced, as by a restart."""

    def __init__(self, room):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setblocking(False)
        self.origin = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.server = HTTPServer(None, no_keep_alive=True)
        self.server.add_socket(self._listener)
        self.open_on(room)

    def open_on(self, room):
        self.room, self.server.request_callback = room, auth.AuthRouter(Application(), room.service)

    async def get(self, device, path):
        return await asyncio.to_thread(device.get, self.origin + path)

    async def type_code(self, device):
        return await self.get(device, f"/join/{self.room.service.open_class.code}")

    async def send(self, device, who):
        return await asyncio.to_thread(device.post, f"{self.origin}/who", {"who": who})

    async def tap(self, device, name):
        return await self.send(device, names_on(await self.type_code(device))[name])

    async def tablet_of(self, name):
        reply = await self.tap(device := Visitor(), name)
        assert reply.status_code == 303
        return device

    async def is_let_in(self, device):
        return (await self.get(device, "/")).url.endswith(".ipynb")

    def lesson_on(self, device):
        held = self.room.service.devices.with_token(device.http.cookies["boardkit-device"])
        return self.room.lesson(held.pupil, QUIZ)


@pytest.fixture
async def door(folder):
    yield (door := Door(classroom(folder, SIX, WHO, names=NAMES)))
    door.server.stop()
    await door.server.close_all_connections()


async def sign_everyone_out(room):
    press(teacher := await room.teacher(), "Close joining")
    await until(lambda: "Sign everyone out" in labels(teacher), lambda: words(teacher))
    press(teacher, "Sign everyone out")
    await reads(teacher, "0 of 4 joined")
    return teacher


async def test_a_pupil_has_one_row_whichever_tablet_they_are_handed(door):
    first, second = await door.tablet_of(ANA), await door.tablet_of(BEN)
    answer(page := await door.lesson_on(first), ["1/2", "1/6"])
    await page.saved()
    press(teacher := await sign_everyone_out(door.room), "Open joining")
    await reads(teacher, "Scan it")
    assert not door.room.service.pages.on_kernel(page.session.host.kernel.id)
    for device in (first, second):
        assert "Who are you?" in (await door.get(device, "/")).text

    await door.tap(second, ANA)
    await door.tap(first, BEN)
    ana, ben = await door.lesson_on(second), await door.lesson_on(first)
    assert [it.tasks[0].is_done for it in (ana, ben)] == [True, False]
    answer(ana, [], ["Red"])
    rows = {"Ana Silva": "1 2 ↻ ✓", "Okoro, Ben": "no work · ·", "Tried it": "1 1"}
    await shows(await marks_of(door.room), rows)
    assert [*door.room.pupils()] == NAMES


async def test_devices_get_only_a_first_name_and_an_initial(door):
    offered = names_on(await door.type_code(device := Visitor()))
    assert sorted(offered) == ["<b>Cy</b> Y.", ANA, f"{ANA} (2)", BEN]
    await door.tablet_of(BEN)
    await door.tap(device, BEN)  # which is refused by name
    await door.tap(device, ANA)
    await door.get(device, "/who")
    host = (await door.lesson_on(device)).session.host
    assert not SURNAMES.search(as_json([device.heard, host.visit, host.news]))
    assert "<b>Cy" not in "".join(device.heard)


async def test_a_tap_on_the_last_class_s_list_says_why_it_needs_a_code(door):
    ben = names_on(await door.type_code(tablet := Visitor()))[BEN]
    door.room.start_class("Next")
    assert "opened another class" in (await door.send(tablet, ben)).text
    assert "another class" not in (await door.get(Visitor(), "/who")).text


async def test_names_are_seen_and_picked_only_with_the_code_and_while_joining_is_open(door):
    ben = names_on(await door.type_code(late := Visitor()))[BEN]
    await door.get(stranger := Visitor(), "/who")
    await door.send(stranger, ben)
    assert BEN not in "".join(stranger.heard)
    ana = await door.tablet_of(ANA)

    press(teacher := await door.room.teacher(), "Close joining")
    await reads(teacher, "Joining is closed")
    assert "and type" not in words(teacher)
    for refused in (await door.type_code(late), await door.send(late, ben)):
        assert ("Joining is closed" in refused.text, names_on(refused)) == (True, {})
    assert [*names_on(await door.get(ana, "/who"))] == [f"I am {ANA}"]
    assert (await door.send(ana, ben)).status_code == 409
    assert [await door.is_let_in(it) for it in (ana, late, stranger)] == [True, False, False]

    press(teacher, "Open joining")
    await reads(teacher, "and type")
    assert (await door.send(late, ben)).status_code == 303


async def test_joining_is_closed_the_next_morning(door, monkeypatch):
    monkeypatch.setattr(service, "date", SimpleNamespace(today=lambda: date.max))
    assert "Joining is closed" in (await door.type_code(Visitor())).text


async def test_one_device_holds_a_name_until_the_teacher_frees_it(door):
    page = await door.lesson_on(wrong := await door.tablet_of(ANA))
    refusal = await door.tap(right := Visitor(), ANA)
    assert (refusal.status_code, "ask your teacher to free it" in refusal.text) == (409, True)
    assert [await door.is_let_in(it) for it in (wrong, right)] == [True, False]

    await tap(teacher := await marks_of(door.room), "Ana Silva", "Free the name")
    await until(lambda: "Free the name" not in words(teacher), lambda: "the name to be free")
    assert not door.room.service.pages.on_kernel(page.session.host.kernel.id)
    await door.tap(right, ANA)
    assert [await door.is_let_in(it) for it in (wrong, right)] == [False, True]


async def test_a_device_that_takes_another_name_lets_go_of_the_first(door):
    await door.tap(device := await door.tablet_of(ANA), BEN)
    await door.tablet_of(ANA)
    assert (await door.lesson_on(device)).session.host.visit.nickname == BEN


@pytest.mark.parametrize("who", ["", "new", "0123456789ab", "\0"])
async def test_a_class_with_a_list_takes_nobody_else(door, who):
    await door.type_code(device := Visitor())
    assert (await door.send(device, who)).status_code == 409
    assert [*door.room.pupils()] == NAMES


async def test_a_name_from_another_class_is_refused(door):
    ana = names_on(await door.type_code(device := Visitor()))[ANA]
    door.room.start_class("Next")
    assert [*names_on(await door.type_code(device))] == [NEWCOMER]
    assert (await door.send(device, ana)).status_code == 409


async def test_an_idle_device_asks_who_is_there_and_a_busy_one_does_not(door, monkeypatch):
    idle, busy = await door.tablet_of(ANA), await door.tablet_of(BEN)
    for minutes in (30, 60):
        monkeypatch.setattr(devices, "now", lambda later=minutes * MINUTES: now() + later)
        await door.lesson_on(busy)
        await door.room.service.tend()
    assert "Who are you?" in (await door.get(idle, "/")).text
    assert (await door.get(idle, f"/{QUIZ}")).url.endswith("/who")
    assert await door.is_let_in(busy)
    await door.tablet_of(ANA)
    assert not await door.is_let_in(idle)


async def test_a_reopened_class_asks_who_is_there(door):
    device, first = await door.tablet_of(ANA), door.room.class_id
    door.room.start_class("Next")
    assert "Join your class" in (await door.get(device, "/")).text
    door.room.ask(OpenClass(first))
    asking = await door.get(device, "/")
    assert (ANA in names_on(asking), f"I am {ANA}" in names_on(asking)) == (True, False)


@pytest.mark.parametrize("is_joining", [False, True])
async def test_a_restart_in_mid_lesson_keeps_the_devices_and_the_door(door, folder, is_joining):
    door.room.ask(AllowJoining(True))
    device = await door.tablet_of(ANA)
    door.room.ask(AllowJoining(is_joining))
    answer(page := await door.lesson_on(device), ["1/6"])
    await page.saved()

    door.open_on(MemoryClass(folder))
    assert await door.is_let_in(device)
    assert (ANA in names_on(await door.type_code(Visitor()))) == is_joining
    answer(await door.lesson_on(device), [], ["Red"])
    await shows(teacher := await marks_of(door.room), {"Ana Silva": "2 2 ✓ ✓"})
    await tap(teacher, "Ana Silva")
    await reads(teacher, "2 steps done. Move to another pupil")
    assert words(teacher).count("In class") == 1


async def test_the_projector_shows_no_name_until_she_asks(folder):
    room = classroom(folder, SIX, names=NAMES)
    await pupil_who(room, "Ana Silva", ["1/2"])
    await reads(teacher := await room.teacher(), "1 of 4 joined")
    assert not re.search("Ana|Ben|Cy", words(teacher))
    press(teacher, "Who is missing?")
    assert re.search(r"Ana S\. \(2\), .*Ben O\.", words(teacher))
    assert not SURNAMES.search(words(teacher))
    assert "Ben" not in words(await room.teacher())  # in another window

    press(teacher, "Marks")
    await reads(teacher, "Ana Silva")
    press(teacher, "Projector")
    assert "Ana" not in words(teacher)  # not even until the class book has replied
    await reads(teacher, "1 of 4 joined")
    assert not re.search("Ana|Ben|Cy", words(teacher))


async def test_wrong_codes_are_slowed_and_then_refused(door, monkeypatch):
    async def sleep(seconds):
        waits.append(seconds)

    waits = []
    monkeypatch.setattr(auth, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(auth, "time", SimpleNamespace(monotonic=lambda: 0))  # all in one instant
    answers = [await door.get(Visitor(), f"/join/AAAA{n:02}") for n in range(16)]
    assert [it.status_code for it in answers] == [403] * 11 + [429] * 5
    assert waits == list(range(11))
