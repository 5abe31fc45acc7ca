"""What is on the app's screen is still there after a look elsewhere, and after a reload."""

import json
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.engine import saving
from boardkit.engine.links import link_to, link_to_game, linked_position
from boardkit.games.registry import GAMES
from boardkit.session.host import NoHost
from boardkit.session.messages import Visit
from boardkit.session.session import Session, entered
from boardkit.storage.games import game_record
from boardkit.storage.shelf import MOST_RECENT
from tests.in_memory import MemoryClass, reads, until
from tests.widgets.looking import control, download, everything, labels, press, words
from tests.widgets.test_app import downloaded_game, game_in, upload

SAMPLES = Path(__file__).parents[1] / "storage"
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
    retry(tab, 0)
    tab.press("Roll")
    again = game_in(tab.app)
    assert again.seed != original.seed
    assert downloaded_game(tab.app).history == again.history != ()
    tab.reload()
    assert game_in(tab.app).history == again.history
    tab.press("Back to the review")
    assert "Step 0" in tab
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


def recent_rows(tab):
    tab.press("Save or open")
    rows = [words(it) for it in everything(tab.app) if "bk-recent" in it._dom_classes]
    tab.press("Save or open")
    return rows


def retry(tab, step):
    control(tab.app, "Step").value = step
    next(it for it in everything(tab.app) if "again" in getattr(it, "description", "")).click()


def retry_and_return(tab, seed):
    if not seed:
        tab.press("Review")
    retry(tab, 0)
    tab.press("Roll", "Back to the review")


def follow_a_link(tab, seed):
    tab.go(link_to_game(played(TWO, 3, seed), HOME))


def let_a_bot_begin(tab, seed):
    tab.open(bk.Game(TWO, bots={"red": "random"}, seed=seed))
    game_in(tab.app).step()


def set_up_only(tab, seed):
    tab.open(bk.Game(TWO, start=TWO.position({"red": [seed]})))


@pytest.mark.parametrize(
    "throw_away", [retry_and_return, follow_a_link, let_a_bot_begin, set_up_only]
)
def test_only_a_game_that_is_played_pushes_out_one_that_was(throw_away):
    tab, one = Tab(games=[TWO]), bk.Wahoo(players=1, marbles=1)
    for number in range(MOST_RECENT + 3):
        tab.open(bk.Game(one, names={"red": f"Ann{number}"}))
        tab.press("Roll")
    real = recent_rows(tab)
    assert len(real) == MOST_RECENT
    assert "(Ann2)" in real[-1]
    for seed in range(MOST_RECENT + 3):
        throw_away(tab, seed)
    tab.reload()
    rows = recent_rows(tab)
    assert all(f"(Ann{number})" in " ".join(rows) for number in range(2, MOST_RECENT + 2))
    assert len(rows) <= 2 * (MOST_RECENT + 1)


@pytest.mark.parametrize("bots", [{"yellow": "greedy"}, {"red": "random", "yellow": "greedy"}])
def test_a_retry_changes_nobody_in_the_next_game(tab, bots):
    game = played(TWO, 12)
    game.bots = bots
    tab.open(game)
    tab.press("Review")
    retry(tab, next(n for n, it in enumerate(game.history) if it.before.turn == "yellow"))
    # Where only bots played, there would be nothing to try without a seat.
    assert game_in(tab.app).bots == ({"red": "random"} if "red" in bots else bots)
    tab.reload()
    tab.press("New game", "Start the game")
    assert game_in(tab.app).bots == bots


def test_a_resignation_among_several_can_be_undone_after_a_reload(tab):
    tab.open(game := played(bk.Wahoo(partners=True), 0))
    tab.press("Options", "Resign as Red")
    assert "The hard bot will play Red." in tab
    tab.press("Yes, resign")
    assert game_in(tab.app).bots == {"red": "expert"}
    assert game_in(tab.app).state.turn == "blue"
    tab.reload()
    tab.press("New game")
    assert control(tab.app, "Red").label == "Person"
    tab.press("Undo")
    assert (game_in(tab.app).bots, game_in(tab.app).state) == ({}, game.state)
    assert "Undo" not in labels(tab.app)
    tab.press("Redo")
    tab.reload()
    assert game_in(tab.app).bots == {"red": "expert"}
    assert game_in(tab.app).state.turn == "blue"


def test_a_resignation_out_of_turn_is_undone_alone():
    game = bk.Game(bk.Wahoo(players=3), bots={"blue": "random"})
    game.roll(2)
    game.play("pass")
    game.roll(2)
    game.undo()  # so that Blue's bot waits
    board, steps = bk.Board(game), game.history
    press(board, "Options", "Resign as Yellow", "Yes, resign", "Undo")
    assert (game.bots, game.history) == ({"blue": "random"}, steps)


def is_on(tab, name):
    return "bk-on" in control(tab.app, name)._dom_classes


def test_show_odds_and_a_review_outlast_a_reload(tab):
    tab.open(played(TWO, 12))
    tab.press("Show odds", "Review")
    control(tab.app, "Step").value = 5
    control(tab.app, "Number the holes").value = True
    tab.reload()
    assert "Step 5:" in tab
    assert control(tab.app, "Number the holes").value
    tab.press("Review")
    tab.reload()
    tab.press("Options")
    assert control(tab.app, "Number the holes").value
    assert "Chance of being captured" in tab
    tab.press("Show odds")
    tab.reload()
    assert not is_on(tab, "Show odds")
    tab.press("Review")
    assert "Step 12:" in tab


def test_bots_that_were_paused_stay_paused(tab):
    tab.open(bk.Game(TWO, bots="random"))
    tab.press("Pause")
    tab.reload()
    assert "Continue" in labels(tab.app)


@pytest.mark.parametrize("dice", ["Fair", "A mystery"])
def test_the_labs_choices_outlast_a_reload(tab, dice):
    tab.press("New game")
    if dice != "Fair":
        control(tab.app, "Dice").label = dice
    tab.press("Start the game", "Odds lab", "See the odds", "Options")
    control(tab.app, "Number the holes").value = True
    tab.press("Experiment", "10")
    tab.reload()
    tab.press("Exact answer" if dice == "Fair" else "Reveal the die")
    tab.reload()
    assert is_on(tab, "Exact answer")
    assert tab.part(bk.Experiment)._exact_table.value
    assert len(tab.part(bk.Experiment)._trials) == 10
    tab.press("See the odds", "Options")
    assert control(tab.app, "Number the holes").value


@pytest.mark.parametrize("wipe", ["Empty board", "Usual start"])
def test_an_editor_gives_back_what_a_button_replaced(wipe):
    start = QUICK.position({"red": {"b4": 6}}, scored={"red": [3]})
    editor = bk.Editor(start)
    assert "Earlier set-up" not in labels(editor)
    press(editor, wipe, "Empty board", "Usual start", "Earlier set-up")
    assert editor.state == start
    press(editor, "Put on a3")
    assert editor.state.scored["red"] == (3,)


def test_each_set_up_that_the_lab_replaced_comes_round_again(tab):
    tab.go(link_to(CHASE, HOME))
    tab.press("Set up", "Empty board", "Put on hole 20", "Usual start", "Put on hole 21")
    tab.press("Use my game's position")
    tab.reload()
    found = []
    for _ in range(4):
        tab.press("Earlier set-up")
        found.append(tab.part(bk.Editor).state.pieces["red"])
    assert [max(it) for it in found] == [21, 20, 8, 21]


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


def sample(version):
    return json.loads((SAMPLES / f"app-record-v{version}.json").read_text(encoding="utf-8"))


def test_a_real_record_of_version_3_opens():
    tab = Tab(sample(3))
    assert "Step 3:" in tab
    tab.press("Review", "Undo", "Undo")
    assert is_on(tab, "Show odds")
    assert not game_in(tab.app).bots
    assert "a retry" in recent_rows(tab)[0]
    tab.press("Odds lab")
    assert is_on(tab, "Exact answer")
    tab.press("Earlier set-up", "Set up")
    assert 20 in tab.part(bk.Editor).state.pieces["red"]


def test_version_2_gives_back_its_earlier_set_up():
    work = sample(2)
    work["app"]["lab"][0]["earlier"] = game_record(bk.Game(TWO, start=CHASE))
    tab = Tab(work)
    tab.press("Wahoo", "Odds lab", "Earlier set-up", "Set up")
    assert tab.part(bk.Editor).state == CHASE


def test_a_real_record_of_version_2_opens():
    tab = Tab(sample(2))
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
        Tab({"app": {"version": 4}})
