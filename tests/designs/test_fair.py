"""The fair in a live class, from the teacher's tap to the designer's pooled results."""

import asyncio
import re
from itertools import product

import pytest

import boardkit as bk
from boardkit.book.book import Book
from boardkit.book.copies import copy_of, open_copy
from boardkit.book.fair import fair_games
from boardkit.book.requests import LetIn, OpenClass, RemovePupil, TakeOut
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.cards.class_bar import ClassBar
from boardkit.lessons.designs.design import Design, design_record, game_record
from boardkit.lessons.designs.fair import MOST_PLAYS, could_give
from boardkit.lessons.designs.poster import poster
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.stall import FIRST_STALL, Stall
from boardkit.lessons.records import Version
from boardkit.session.messages import EndLesson, FetchBooths, KeepPlay, OpenFair, Pause
from tests.classroom.quiz import OTHER, QUIZ, SIX, classroom, pupil_who, write
from tests.in_memory import MemoryClass, reads, until
from tests.widgets.looking import everything, labels, press, words

pytestmark = pytest.mark.anyio

STUDIO = "Studio('Design a game.', work_first=True)"
DASH = bk.Race(squares=1, players=1, finish="past")  # which one roll wins
LOSS = ("", -1)  # at the first stall


@pytest.fixture
def room(folder):
    return classroom(folder, STUDIO, names=["Ana Silva", "Ben Okoro", "Cy Tran"])


async def arrives(room, name):
    page = await pupil_who(room, name)
    with page.in_use():
        page.bar = ClassBar()
    page.record = page.tasks[0].slots.record_of(page.tasks[0])
    return page


async def designs(page, name, game, **progress):
    page.session.autosave.touch()
    page.record.name, page.record.draft = name, game_record(game)
    page.record.explanation = "My secret is that it is unfair."
    page.record.versions.append(Version(game_record(game), **progress))
    await page.saved()


def ask(page, request):
    return asyncio.wrap_future(page.session.host.send(request))


def let_in(room, name, game):
    room.ask(LetIn(room.class_id, QUIZ, {room.pupils()[name].id: design_record(Design("", game))}))


async def booth_at(room, name="Ben Okoro"):
    """With Ana's stall in an open fair."""
    let_in(room, "Ana Silva", FIRST_STALL)
    room.ask(OpenFair(True))
    page = await arrives(room, name)
    [booth] = await ask(page, FetchBooths())
    return page, booth.id


def plays_in(book, class_id):
    return [(it.plays, it.players) for it in fair_games(book, class_id, QUIZ)]


async def test_a_half_played_race_outlasts_a_reload_until_it_is_left(room):
    async def at_the_fair():
        page = await arrives(room, "Ben Okoro")
        press(page.bar, "Go to the game room")
        return page

    def steps(page):
        return [it.game.history for it in everything(page.bar) if isinstance(it, bk.Board)]

    let_in(room, "Ana Silva", bk.Race(squares=30, players=1))
    room.ask(OpenFair(True))
    await reads((ben := await at_the_fair()).bar, "Be the first")
    press(ben.bar, "Play", "Roll")
    await ben.saved()
    [played] = steps(ben)
    await reads((ben := await at_the_fair()).bar, "Ana S. made this game")
    assert steps(ben) == [played] != [()]
    press(ben.bar, "Pick another game")
    await ben.saved()
    await reads((ben := await at_the_fair()).bar, "Be the first")
    assert not steps(ben)


async def test_a_stalls_tally_and_score_carry_on_from_the_pupils_own_plays(room):
    ben, booth = await booth_at(room)
    for page in (ben, ben, await arrives(room, "Cy Tran")):
        await ask(page, KeepPlay(booth, *LOSS))
    press(ben.bar, "Go to the game room")
    await reads(ben.bar, "You have played it 2 times")
    press(ben.bar, "Play")
    assert "Total \u22122 points Tally of 2 games" in words(ben.bar)
    press(ben.bar, "With a friend", "Player 1, play once")
    await reads(ben.bar, "You have sent 3 results")
    await ben.saved()
    before = words(ben.bar)
    press((ben := await arrives(room, "Ben Okoro")).bar, "Go to the game room")
    await reads(ben.bar, "It has had 1 game. Tally of 3 games")
    assert re.search("Player 1 .. points? Player 2 0 points", words(ben.bar))[0] in before
    assert "Player 2, play once" in labels(ben.bar)


async def test_only_the_version_that_she_let_in_reaches_the_class(room):
    ana, ben = await arrives(room, "Ana Silva"), await arrives(room, "Ben Okoro")
    await designs(ana, "<b>Dash</b>", DASH)
    teacher, projector = await room.teacher(), await room.teacher()
    press(teacher, "Game room")
    await reads(teacher, "<b>Dash</b> Ana Silva It is waiting for you. This is a game for 1")
    assert "Go to the game room" not in labels(ben.bar)
    press(teacher, "Open the game room")
    await until(lambda: "Go to the game room" in labels(ben.bar), lambda: "the way in")
    press(ben.bar, "Go to the game room")
    await reads(ben.bar, "There are no games for you to play yet.")
    press(teacher, "Let it in")
    await reads(ben.bar, "<b>Dash</b> A race by Ana S. Be the first to play it!")
    assert "secret" not in str(await ask(ben, FetchBooths()))

    press(ben.bar, "Play", "Options")
    assert not any("real dice" in getattr(it, "description", "") for it in everything(ben.bar))
    press(ben.bar, "Roll")
    await reads(ben.bar, "You have sent 1 result")
    await reads(ana.cards[0], "Your game in the game room: 1 play by 1 classmate Lock in your")
    await designs(ana, "Rude", FIRST_STALL)
    await reads(
        teacher, "This change is waiting for you. “<b>Dash</b>” is in the game room as it was."
    )
    await reads(projector, "<b>Dash</b> 1 play by 1 classmate")
    assert not any(it in words(projector) for it in ("Rude", "Ana", "Ben"))
    assert "Rude" not in str(await ask(ben, FetchBooths()))

    press(teacher, "Let them all in")
    await reads(ben.bar, "Rude A stall by Ana S. Be the first to play it!")
    assert "That game has changed or left the game room." in words(ben.bar)
    await reads(teacher, "It is in the game room, with no plays yet")
    press(teacher, "Take it out")
    await reads(ben.bar, "There are no games for you to play yet.")
    press(teacher, "Close the game room")
    await until(lambda: "Back to my work" not in labels(ben.bar), lambda: "the game room to close")
    assert "The game room" not in words(ben.bar)


@pytest.mark.parametrize(
    ("progress", "has_results", "has_answer"),
    [
        ({}, False, False),
        ({"guesses": {"mean": "1"}}, True, False),
        ({"is_seen": True}, True, True),
    ],
)
async def test_pooled_results_wait_for_the_prediction_and_the_working(
    room, progress, has_results, has_answer
):
    await designs(ana := await arrives(room, "Ana Silva"), "Doubles", FIRST_STALL, **progress)
    ben, booth = await booth_at(room)
    for page in (ben, ben, await arrives(room, "Cy Tran")):
        await ask(page, KeepPlay(booth, *LOSS))
    room.ask(OpenFair(False))
    ana = await arrives(room, "Ana Silva")
    assert "in the game room: 3 plays by 2 classmates" in (shown := words(ana.cards[0]))
    assert ("Mean of 3 games" in shown, "Exact" in shown) == (has_results, has_answer)
    assert (
        "3 plays in the game room" in poster(ana.record, ana.session.host.news.pooled)
    ) == has_results


async def test_the_least_played_come_first_and_a_pause_stops_the_fair(room):
    ben, booth = await booth_at(room)
    await ask(ben, KeepPlay(booth, *LOSS))
    let_in(room, "Ben Okoro", DASH)
    press((cy := await arrives(room, "Cy Tran")).bar, "Go to the game room")
    await reads(cy.bar, "A race by Ben O. Be the first to play it!")
    assert words(cy.bar).endswith("A stall by Ana S. It has been played 1 time.")
    room.ask(Pause(True))
    next(it for it in everything(cy.bar) if getattr(it, "description", "") == "Play").click()
    assert "Pick another game" not in labels(cy.bar)


async def test_a_request_counts_only_as_a_classmates_real_play(room):
    ben, booth = await booth_at(room)
    ana = await arrives(room, "Ana Silva")
    for page, request, refusal in [
        (ana, KeepPlay(booth, *LOSS), "not in the game room"),
        (ben, KeepPlay("another", *LOSS), "not in the game room"),
        (ben, KeepPlay(booth, "you", 100), "cannot end like that"),
        (ben, KeepPlay(booth, "<b>", -1), "cannot end like that"),
        (ben, OpenFair(False), "may not"),
        (ben, TakeOut(room.class_id, QUIZ, ana.pupil.id), "may not"),
    ]:
        with pytest.raises(BoardkitError, match=refusal):
            await ask(page, request)
    await asyncio.gather(*(ask(ben, KeepPlay(booth, *LOSS)) for _ in range(MOST_PLAYS)))
    with pytest.raises(BoardkitError, match="Try another one"):
        await ask(ben, KeepPlay(booth, *LOSS))
    room.ask(OpenFair(False))
    assert await ask(ben, FetchBooths()) == []
    with pytest.raises(BoardkitError, match="The game room is closed"):
        await ask(await arrives(room, "Cy Tran"), KeepPlay(booth, *LOSS))
    assert plays_in(room.book, room.class_id) == [(MOST_PLAYS, 1)]


@pytest.mark.parametrize(
    "game", [bk.Race(squares=9, die=bk.Die(faces=[2, 4])), Stall(FIRST_STALL.situation)]
)
async def test_a_game_that_nobody_can_win_cannot_come_in(room, game):
    with pytest.raises(BoardkitError, match=r"(?i)cannot come in.*nobody can win"):
        let_in(room, "Ana Silva", game)


def test_a_race_is_held_to_its_quickest_real_wins():
    race = bk.Race(squares=12, jumps={2: 4}, again=[4], die=bk.Die(3))
    ends, states = set(), {(race.start(), 0)}
    for _ in range(10):
        steps = [(it, n, (roll,)) for (it, n), roll in product(states, (1, 2, 3)) if not it.is_over]
        states = {(it.after_roll(d), n + it.ends_turn(d, it)) for it, n, d in steps}
        ends |= {Result(it.winner, n) for it, n in states if it.is_over}
    assert all(could_give(race, it) for it in ends)
    for seat in race.seats:
        soonest = min(it.number for it in ends if it.winner == seat)
        assert not could_give(race, Result(seat, soonest - 1))
    assert not could_give(race, Result("green", 20))


async def test_plays_stay_with_their_class_their_version_and_their_pupils(room, folder):
    ben, booth = await booth_at(room)
    for page in (ben, await arrives(room, "Cy Tran")):
        await ask(page, KeepPlay(booth, *LOSS))
    room, class_id = MemoryClass(folder), room.class_id  # a restart
    [kept] = await ask(await arrives(room, "Ben Okoro"), FetchBooths())
    assert (kept.plays, kept.own_plays) == (2, 1)
    let_in(room, "Ana Silva", DASH)
    assert sorted(plays_in(room.book, class_id)) == [(0, 0), (2, 2)]
    let_in(room, "Ana Silva", FIRST_STALL)
    assert [it.plays for it in await ask(await arrives(room, "Cy Tran"), FetchBooths())] == [2]

    home = Book()
    for _ in range(2):
        open_copy(home, copy_of(room.book))
    assert sorted(plays_in(home, class_id)) == [(0, 0), (2, 2)]

    room.start_class("7B")
    room.give(QUIZ)
    assert not (other := await arrives(room, "Di")).session.host.news.fair
    room.ask(OpenFair(True))
    assert await ask(other, FetchBooths()) == []
    room.ask(OpenClass(class_id))
    room.ask(RemovePupil(class_id, room.pupils()["Ben Okoro"].id))
    assert sorted(plays_in(room.book, class_id)) == [(0, 0), (1, 1)]
    room.ask(RemovePupil(class_id, room.pupils()["Ana Silva"].id))
    assert not room.book.read("SELECT id FROM fair_games UNION SELECT id FROM fair_plays")


async def test_the_fair_ends_with_the_lesson_and_other_lessons_have_none(room, folder):
    write(folder, SIX, notebook=OTHER)
    teacher = await room.teacher()
    for ending in (lambda: room.ask(EndLesson()), lambda: room.give(OTHER)):
        room.ask(OpenFair(True))
        assert teacher._ui.host.news.fair
        ending()
        assert not teacher._ui.host.news.fair
    assert "Game room" not in labels(await room.teacher())
