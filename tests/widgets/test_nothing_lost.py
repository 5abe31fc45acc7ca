"""What is on the app's screen is still there after a look elsewhere, and after a reload."""

import json
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.engine import saving
from boardkit.engine.links import link_to, linked_position
from boardkit.games.registry import GAMES
from boardkit.session.host import NoHost
from boardkit.session.messages import Visit
from boardkit.session.session import Session, entered
from boardkit.storage.games import game_record
from boardkit.storage.shelf import MOST_RECENT
from tests.in_memory import MemoryClass, reads, until
from tests.widgets.looking import control, download, everything, labels, press, words
from tests.widgets.test_app import downloaded_game, game_in, upload

SAMPLE = Path(__file__).parents[1] / "storage" / "app-record-v2.json"
HOME = "http://127.0.0.1:8866/"
TWO = bk.Wahoo(players=2, marbles=2)
CHASE = TWO.position({"red": [8], "yellow": [38]})
QUICK = bk.ForwardAdvance(scoring="once")


class Tab:
    """The app in a browser's tab, less the waiting: a reload takes up all that would be saved."""

    def __init__(self, work=None, games=None):
        self.games = games
        self._load(work or {}, HOME)

    def _load(self, work, address):
        host = NoHost()
        host.visit = Visit(notebook="app.ipynb", work=work)
        self.session = Session(host)
        with entered(self.session):
            self.app = bk.App(games=self.games)
        self.go(address)

    @property
    def address(self):
        return self.app._ui.browser.address

    def go(self, address):
        self.app._ui.browser.address = address

    def reload(self):
        self._load(json.loads(self.session.autosave.text()), self.address)

    def press(self, *names):
        press(self.app, *names)

    def open(self, game):
        upload(self.app, "game.json", saving.dumps(game).encode())

    def part(self, kind):
        return next(it for it in everything(self.app) if isinstance(it, kind))

    def __contains__(self, text):
        return text in words(self.app)


@pytest.fixture
def tab(caplog):
    yield Tab()
    assert not caplog.get_records("call")


def played(rules, steps, seed=1):
    game = bk.Game(rules, bots="random", seed=seed)
    for _ in range(steps):
        game.step()
    game.bots = None
    return game


def test_a_retry_is_the_game_that_is_saved_and_the_original_waits(tab):
    original = played(TWO, 12)
    tab.open(original)
    tab.press("Review")
    control(tab.app, "Step").value = 0
    next(it for it in everything(tab.app) if "again" in getattr(it, "description", "")).click()
    tab.press("Roll")
    again = game_in(tab.app)
    assert again.seed != original.seed
    assert downloaded_game(tab.app).history == again.history != ()
    tab.reload()
    assert game_in(tab.app).history == again.history
    tab.press("Back to the review")
    assert "Step 12" in tab
    tab.press("Review")
    assert game_in(tab.app).history == original.history
    tab.press("Save or open", "Go back to the last game")
    assert game_in(tab.app).history == again.history


@pytest.mark.anyio
async def test_a_retry_leaves_a_table_and_keeps_its_game(folder):
    room, rules = MemoryClass(folder), bk.Wahoo(players=2, marbles=1)
    pupil, start = room.new_pupil(), rules.position({"red": [53]}, dice=[2])
    tables = room.service._tables
    tables.open(pupil, game_record(bk.Game(rules, start=start)))
    tables.take_step(pupil, 0, "53-55")
    with entered(await room.session(pupil, "app.ipynb")):
        app = bk.App()
        await reads(app, "wins!")
        press(app, "Review")
        await reads(app, "Were the dice fair?")
        next(it for it in everything(app) if "again" in getattr(it, "description", "")).click()
        await until(lambda: "Back to the review" in labels(app), lambda: words(app))
        assert game_in(app).start == start
        assert tables.news_for(pupil, ()) is None
        press(app, "Save or open", "Go back to the last game")
        assert game_in(app).state.winner == "red"
        app.close()


@pytest.mark.parametrize("linked", [CHASE, QUICK.start()], ids=["same game", "other game"])
def test_a_link_is_left_behind_with_the_lab(tab, linked):
    tab.open(mine := played(TWO, 5))
    tab.go(link_to(linked, HOME))
    assert game_in(tab.app).start == downloaded_game(tab.app).start == linked
    tab.press("Odds lab")
    assert tab.address == HOME
    tab.reload()
    assert game_in(tab.app).history == mine.history


def test_the_address_follows_the_edits_and_back_leaves_the_lab(tab):
    tab.go(link_to(CHASE, HOME))
    tab.press("Set up", "Put on hole 20")
    edited = linked_position(tab.address, GAMES)
    assert edited == TWO.position({"red": [8, 20], "yellow": [38]})
    tab.reload()
    assert tab.part(bk.Editor).state == edited
    tab.go(link_to(CHASE, HOME))
    tab.press("Earlier set-up")
    assert game_in(tab.app).start == edited
    tab.go(HOME)
    assert game_in(tab.app).start == bk.Wahoo().start()


def test_only_going_in_or_out_of_the_lab_is_a_step_for_back(tab):
    sent = []
    tab.app._ui.browser.send = sent.append
    tab.go(link_to(CHASE, HOME))
    tab.press("Set up", "Put on hole 20", "Odds lab", "Odds lab")
    tab.go(HOME)
    assert [it["is_a_step"] for it in sent if "fragment" in it] == [False, True, True]


def test_a_mystery_die_stays_out_of_the_address_and_in_the_lab(tab):
    tab.press("New game")
    control(tab.app, "Dice").label = "A mystery"
    tab.press("Start the game", "Odds lab", "Put on hole 20")
    assert tab.address == f"{HOME}#lab"
    tab.reload()
    assert tab.part(bk.Editor).state.rules.die.mystery
    assert 20 in tab.part(bk.Editor).state.pieces["red"]


def test_trials_and_the_set_up_are_kept(tab):
    tab.press("Odds lab", "Put on hole 20", "Experiment")
    control(tab.app, "Question").label = "What does the die show?"
    tab.press("10", "10")
    results = [str(it) for it in tab.part(bk.Experiment).results]
    for away_and_back in (
        lambda: tab.press("See the odds", "Experiment"),
        lambda: tab.press("Forward Advance", "Wahoo"),
        lambda: tab.press("Odds lab", "Odds lab"),
        lambda: tab.press("Set up", "Put on hole 21", "Lift red: hole 21", "Experiment"),
        tab.reload,
    ):
        away_and_back()
        assert "Mean of 20 trials" in tab
    tab.press("10")
    rows = download(tab.part(bk.Experiment), "Download CSV")
    assert (len(rows), [row["result"] for row in rows[:20]]) == (30, results)
    tab.press("Use my game's position")
    assert "No trials yet" in tab
    tab.press("Earlier set-up")
    assert "Mean of 30 trials" in tab
    tab.press("Reset")
    tab.reload()
    assert "No trials yet" in tab


def test_a_lab_with_no_work_in_it_follows_the_game(tab):
    tab.press("Odds lab", "Experiment", "Odds lab")
    tab.open(game := played(TWO, 9))
    tab.press("Odds lab")
    assert tab.part(bk.Editor).state == game.state


def test_scored_numbers_are_kept_and_can_be_edited():
    pieces = {"red": {"b4": 6, "c8": 1}, "green": {"e5": 2}}
    editor = bk.Editor(QUICK.position(pieces, scored={"red": [3], "green": [4]}))
    control(editor, "To play").value = "green"
    assert editor.state.scored == {"red": (1, 3), "green": (4,)}
    press(editor, "Red scored 3", "Green scored 5", "Red scored 1")
    assert editor.state.scored == {"red": (1,), "green": (4, 5)}
    assert "Lift that first" in words(editor)
    press(editor, "5", "Put on a8")
    assert editor.state.scored["red"] == (1, 5)
    press(editor, "Lift red: the 5 on a8")
    assert editor.state.scored["red"] == (1,)
    press(editor, "Empty board")
    assert editor.state == QUICK.position({}, turn="green")


def test_a_captured_marker_waits_through_an_edit():
    editor = bk.Editor(QUICK.position({"red": {"b4": 6}}, captured=2))
    press(editor, "Put on a3")
    assert editor.state.captured == 2


def test_arranging_is_taken_up_at_the_same_step(tab):
    tab.open(bk.Game(bk.ForwardAdvance()))
    for pressed, status in [
        (("Shuffle",), "Red to arrange"),
        (("Keep red",), "Green to arrange"),
        (("Wahoo", "Forward Advance"), "Green to arrange"),
        (("Keep green",), "Red to roll"),
    ]:
        tab.press(*pressed)
        start = game_in(tab.app).start
        tab.reload()
        assert status in tab
        assert game_in(tab.app).start == start


def test_undone_steps_and_options_outlast_a_reload(tab):
    tab.open(game := played(TWO, 9))
    tab.press("Undo", "Options")
    control(tab.app, "Pace").label = "Fast"
    tab.reload()
    tab.press("Redo", "Options")
    assert game_in(tab.app).history == game.history
    assert control(tab.app, "Pace").label == "Fast"


def test_a_short_list_of_recent_games(tab):
    tab.open(first := played(TWO, 9))
    tab.press("New game", "Start the game", "Roll")
    tab.press("New game", "Start the game", "New game", "Start the game")
    tab.reload()
    tab.press("Save or open")
    assert f"Wahoo, 2 players 9 steps. {first.state.status()}" in tab
    tab.press("Go back 2 games")
    assert game_in(tab.app).history == first.history
    for seed in range(MOST_RECENT + 2):
        tab.open(played(TWO, 1, seed))
    tab.press("Save or open")
    assert sum(it.startswith("Go back") for it in labels(tab.app)) == MOST_RECENT


def test_how_to_play_gives_the_rules_in_view(tab):
    tab.press("New game")
    control(tab.app, "Come in on").label = "6 only"
    control(tab.app, "Corner jumps").label = "No"
    tab.press("How to play")
    assert all(it in tab for it in ("not started", "Come in on a 6", "No jumps from star"))
    tab.press("Show the rules of the game on the board")
    assert "Come in on a 1 or a 6" in tab
    tab.press("New game", "Start the game", "How to play")
    assert "House rules Come in on: 6 only Corner jumps: No How to play" in tab
    assert all(it in tab for it in ("Come in on a 6", "No jumps from star"))
    tab.go(link_to(bk.Wahoo(enter_on=(1,)).start(), HOME))
    tab.press("How to play")
    assert "Come in on: 1 only" in tab


@pytest.mark.parametrize("ending", ["Resign as Red", "Agree a draw"])
def test_an_ending_is_checked_first(ending):
    board = bk.Board(bk.Game(TWO))
    press(board, "Options", ending, "Play on")
    assert not board.game.history
    assert not any(label.startswith("Yes") for label in labels(board))


@pytest.mark.parametrize("dice", [(), (3,)])
@pytest.mark.parametrize(("red", "yellow", "is_drawn"), [(2, 50, False), (50, 2, True)])
def test_a_bot_declines_a_draw_only_if_it_is_ahead(red, yellow, is_drawn, dice):
    start = TWO.position({"red": [red, 57], "yellow": [yellow, 57]}, dice=dice)
    board = bk.Board(bk.Game(TWO, start=start, bots={"yellow": "greedy"}))
    press(board, "Options", "Agree a draw", "Yes, offer a draw")
    assert board.game.state.is_over == is_drawn
    assert ("Yellow declines" in words(board)) != is_drawn


def test_a_real_record_of_version_2_opens():
    tab = Tab(json.loads(SAMPLE.read_text(encoding="utf-8")))
    assert "Green to arrange" in tab
    tab.press("Wahoo", "Odds lab")
    assert "of 1,000" in tab
    tab.press("Odds lab", "Save or open", "Go back to the last game")
    assert game_in(tab.app).history


def test_version_1_gives_back_its_replaced_game_and_a_newer_one_is_refused():
    record = {"saved": json.loads(saving.dumps(game := played(TWO, 9))), "mystery": False}
    tab = Tab({"app": {"games": [], "replaced": record}})
    tab.press("Save or open", "Go back to the last game")
    assert game_in(tab.app).history == game.history
    with pytest.raises(bk.BoardkitError, match="newer boardkit"):
        Tab({"app": {"version": 3}})
