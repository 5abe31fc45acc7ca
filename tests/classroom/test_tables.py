"""A shared game: its referee, and two devices at it."""

import pytest

import boardkit as bk
from boardkit.book.book import Book
from boardkit.book.classes import open_id
from boardkit.book.pupils import add_pupil
from boardkit.server.classroom.tables import Tables
from boardkit.storage.games import game_record
from tests import launch
from tests.classroom.steps import log_of, nickname, open_table


@pytest.fixture
def roster():
    """A book, and its class of the pupils a to f."""
    class_id = open_id(book := Book())
    for pupil in "abcdef":
        add_pupil(book, class_id, id=pupil)
    return book, class_id


@pytest.fixture
def tables(roster):
    tables = Tables(*roster)
    tables.open("a", game_record(bk.Game(bk.Wahoo(players=2), seed=1)))
    tables.join("b", tables.of("a").code)
    return tables


def steps_seen(tables, pupil):
    return tables.news_for(pupil, ()).game["saved"]["steps"]


def test_each_moves_only_their_own_color(tables):
    with pytest.raises(bk.BoardkitError, match="Red's turn"):
        tables.take_step("b", 0, None)
    with pytest.raises(bk.BoardkitError, match="not at a table"):
        tables.take_step("c", 0, None)
    with pytest.raises(bk.IllegalMove):
        tables.take_step("a", 0, "enter")
    assert steps_seen(tables, "b") == []


def test_a_step_sent_twice_is_taken_once(tables, roster):
    for _ in range(2):
        tables.take_step("a", 0, None)
    assert len(steps_seen(tables, "b")) == 1
    assert steps_seen(Tables(*roster), "b") == steps_seen(tables, "a")


def test_a_bot_takes_only_an_empty_seat_and_gives_it_back(tables):
    with pytest.raises(bk.BoardkitError, match="Red is here"):
        tables.seat_bot("b", "red", "greedy", present={"a", "b"})
    tables.seat_bot("b", "red", "greedy", present={"b"})
    tables.take_step("b", 0, None)
    tables.come_back("a")
    assert tables.of("a").game.bots == {}


def test_a_table_can_be_full_or_unknown_and_goes_with_its_last_pupil(tables):
    code = tables.of("a").code
    with pytest.raises(bk.BoardkitError, match="is full"):
        tables.join("c", code)
    for pupil in "ab":
        tables.leave(pupil)
    with pytest.raises(bk.BoardkitError, match="no table"):
        tables.join("c", code)


def test_hidden_and_disabled_buttons_do_nothing_at_a_table(teacher, visit):
    red, yellow = visit(teacher.link), visit(teacher.link)
    open_table(red, yellow)
    yellow.reads(f"{nickname(yellow)} yellow, you")
    yellow.click(yellow.controls("Roll")[0])
    yellow.settle()
    assert "rolled" not in red.words() + yellow.words()
    red.press("Options", "Roll")
    yellow.reads(f"{nickname(red)} rolled")
    for label in ("Agree a draw", "Yes, a draw", "Undo"):
        for name in [name for name, it in red.models.items() if it.get("description") == label]:
            red.click(name)
        red.settle()
        if label != "Agree a draw":  # which only asks
            red.reads("you can only roll and move")
    red.press("Save or open", "Download this game")
    red.reads("would show the coming dice")
    launch.wait_until(lambda: log_of(red) == log_of(yellow), "the logs to agree")
    assert "draw" not in log_of(red)
    assert red.downloads == []


def test_a_pupil_who_rejoins_gets_their_own_color_or_none(roster):
    tables = Tables(*roster)
    tables.open("a", game_record(bk.Game(bk.Wahoo(players=4))))
    code = tables.of("a").code
    for pupil in "bc":
        tables.join(pupil, code)
    for pupil in "ab":
        tables.leave(pupil)
    tables = Tables(*roster)  # as after a restart
    for pupil in "bde":
        tables.join(pupil, code)
    assert tables.of("b").seats == {"blue": "b", "yellow": "c", "green": "d", "red": "e"}
    tables.leave("c")
    with pytest.raises(bk.BoardkitError, match="is full"):
        tables.join("a", code)


def test_six_sit_at_a_table_and_a_finished_partner_still_rolls_for_the_team(roster):
    rules, tables = bk.Wahoo(players=6, partners=True, marbles=1), Tables(*roster)
    start = rules.position({"red": [86], "green": [81]}, dice=[2])
    tables.open("a", game_record(bk.Game(rules, start=start)))
    for pupil in "bcdef":
        tables.join(pupil, tables.of("a").code)
    assert tables.of("f").seats == dict(zip(rules.seats, "abcdef", strict=True))
    with pytest.raises(bk.BoardkitError, match="Red's turn"):
        tables.take_step("d", 0, "81-83")
    tables.take_step("a", 0, "81-83")
    assert Tables(*roster).of("d").game.state.winners == ("red", "green")
