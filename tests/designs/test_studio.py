"""A pupil's way through the studio, and the page on which it stands alone."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.lessons import Studio
from boardkit.lessons.assessment import Impossible
from boardkit.lessons.designs.design import (
    Design,
    design_file,
    design_in_file,
    design_link,
    game_record,
    linked_design,
)
from boardkit.lessons.designs.page import DesignPage
from boardkit.lessons.designs.stall import FIRST_STALL, PLAYERS, Stall
from boardkit.lessons.designs.ui.card import StudioCard
from boardkit.lessons.designs.work import game_of, plays_of
from boardkit.lessons.hand_in.reading import read_code
from boardkit.lessons.hand_in.writing import HandIn, code_for
from boardkit.lessons.limits import MOST_PLAYS, MOST_VERSIONS
from boardkit.lessons.records import Record, StudioRecord, Version
from boardkit.notebook_folder.own_pages import DESIGN
from boardkit.session.session import entered
from tests.in_memory import MemoryClass, until
from tests.widgets.looking import control, enter, everything, labels, press, shown, words

FILE = Path(__file__).with_name("design-v1.json")
LADDERS = Design(
    "Café climb",
    bk.Race(squares=30, jumps={3: 16, 27: 9}, finish="bounce", again=[7], miss=[12]),
    "Red goes first.\nSo it is not quite fair.",
)
SPRINT = bk.Race(squares=6, finish="past")


def card_for(record=None, **options):
    return StudioCard(Studio("Design a game.", **options), record or StudioRecord(), lambda: None)


def reloaded(card):
    stored = json.loads(json.dumps(card.record.stored()))
    return card_for(Record.read(stored), work_first=card.activity.work_first)


def upload(page, data, name="game.json"):
    page._ui.browser._handle_custom_msg({"upload": name}, [data])


def with_game(game, **options):
    card = card_for(**options)
    upload(card, design_file(Design("Mine", game)).encode())
    return card


def run_stall(card):
    press(card, "Next: play it", "Play once", "Next: predict")
    enter(card, "-1", "Your guess", "Lock it in")
    press(card, "Next: run many games", "Run 10", "Run 1,000", "Run 10,000")
    return card


def set_cost(card, points):
    control(card, "Cost in points").value = str(points)


def test_a_stall_goes_through_the_stages_in_order_and_shows_no_figure_early():
    step = Studio("Design a game.")
    [card] = shown(step).children
    for name, refusal in [
        ("Make a stall", ""),
        ("Predict", "Play your game first."),
        ("Play", ""),
        ("Play once", ""),
        ("Exact", "Lock in your prediction first."),
        ("Predict", ""),
        ("Lock it in", "Answer each question first."),
    ]:
        press(card, name)
        assert refusal in words(card)
    enter(card, "lots", "Your guess", "Lock it in")
    assert not card.record.versions[0].guesses
    enter(card, "-1", "Your guess", "Lock it in")
    press(card, "Run", "Run 10", "Run 1,000", "Exact")
    assert "Run 10,000 games first." in words(card)
    press(card, "Run 10,000")
    assert "1/6" not in words(card)
    assert not card.is_done
    press(card, "Exact")
    assert "Your predicted mean \u22121 point" in words(card)
    assert "Exact mean \u22121/6" in words(card)
    assert "To finish, try a change" in words(card)
    assert words(reloaded(card)) == words(card)
    press(card, "Change", "Finish my project")
    assert "in your own words first" in words(card)
    control(card, "Explain it in your own words").value = "It is not fair."
    assert not card.is_done
    assert "To finish" not in words(card)
    press(card, "Finish my project")
    assert reloaded(card).is_done


def test_a_game_that_cannot_be_won_goes_no_further_and_is_still_saved():
    card = with_game(FIRST_STALL)
    set_cost(card, 9)
    press(card := reloaded(card), "Next: play it")
    assert "not ready yet. Nobody can win" in words(card)
    assert (card.record.stage, card.record.versions) == ("Make", [])


def test_an_edit_takes_nothing_with_it_and_loses_nothing_unasked():
    card = run_stall(with_game(FIRST_STALL))
    press(card, "Make", "Run")
    assert card.record.versions[0].trials == 10_000
    press(card, "Make")
    set_cost(card, 2)
    press(card, "Run")
    set_cost(card, 9)
    assert "Use the new game" not in labels(card)
    set_cost(card, 2)
    press(card, "Run", "Not yet", "Go back to the game that I played")
    assert control(card, "Cost in points").value == "1"
    set_cost(card, 2)
    press(card, "Run", "Use the new game")
    assert card.record.versions == [Version(card.record.draft)]
    assert game_of(card.record.versions[0]).scoring.cost == 2
    press(card, "Start again with a different game", "Keep my game")
    upload(card, FILE.read_bytes())
    assert card.record.name == "Mine"
    press(card, "Open “Café climb”")
    assert (card.record.explanation, card.record.versions) == (LADDERS.explanation, [])


def test_versions_stand_side_by_side_up_to_a_limit():
    card = run_stall(with_game(FIRST_STALL))
    press(card, "Exact", "Change", "Keep this version")
    assert "This game is version 1." in words(card)
    control(card, "Points for prize 1").value = "6"
    assert "One game is worth exactly 0." in words(card)
    for points in range(6, 6 + MOST_VERSIONS):
        control(card, "Points for prize 1").value = str(points)
        press(card, "Keep this version")
    assert "Remove one to make room." in words(card)
    press(card, "Version 2", "Remove this version", "Remove it", "Keep this version")
    prizes = [game_of(it).scoring.prizes[0][1] for it in card.record.versions]
    assert prizes == [5, 7, 8, 9, 10, 11]
    press(card, "Predict")
    assert "nothing to predict" in words(card)
    press(card, "Version 1")
    assert "It is locked in." in words(card)
    press(card, "Version 6", "Play", "Play once", "Play once")
    assert [plays_of(it).total() for it in card.record.versions] == [1, 0, 0, 0, 0, 2]
    assert "Tally of 2 games" in words(reloaded(card))


def scores_on(card):
    values = (str(getattr(it, "value", "")) for it in everything(card))
    [scores] = (it for it in values if 'class="bk-stall-scores"' in it)
    return [int(it.replace("\u2212", "-")) for it in re.findall("<b>(.*?)</b>", scores)]


@pytest.mark.parametrize("company", ["By myself", "Against the computer"])
def test_a_stalls_scores_agree_with_its_tally_after_a_reload_or_another_stage(company):
    press(card := with_game(FIRST_STALL), "Next: play it", company, *["Play once"] * 7)
    for come_back in (reloaded, lambda it: press(it, "Predict", "Play") or it):
        before, card = scores_on(card), come_back(card)
        assert scores_on(card) == before
        press(card, *["Play once"] * 5)
        plays = plays_of(card.record.versions[0]).elements()
        assert sum(scores_on(card)) == sum(it.number for it in plays)


def test_each_version_has_its_own_score_and_a_full_tally_adds_nothing_to_it():
    duel = replace(FIRST_STALL, scoring=None, players=(FIRST_STALL.events[0],))
    versions = [
        Version(game_record(FIRST_STALL), [("", -1, MOST_PLAYS)]),
        Version(game_record(duel), [(PLAYERS[0], 0, 2), (PLAYERS[1], 0, 5)]),
    ]
    card = card_for(StudioRecord(draft=versions[0].game, versions=versions, stage="Play"))
    press(card, "Play once")
    assert scores_on(card) == [-MOST_PLAYS]
    press(card, "Version 2")
    assert scores_on(card) == [2, 5]
    press(card, "Version 1")
    assert scores_on(card) == [-MOST_PLAYS]


def test_each_version_is_worked_out_before_anything_shows_its_answer():
    card = run_stall(with_game(FIRST_STALL, work_first=True))
    press(card, "Exact", "Change")
    assert "Find the exact answer first." in words(card)
    assert "1/6" not in words(card)
    enter(card, "1/6")
    card = reloaded(card)
    enter(card, "-1/6")
    assert "\u22120.1667" in words(card)
    press(card, "Show the exact answer", "Change")
    assert "Challenges" in words(card)
    control(card, "Points for prize 1").value = "6"
    assert "Challenges" not in words(card)
    press(card, "Keep this version", "Change")
    assert "exactly 0" not in words(card)
    assert "What changed" not in words(card)
    press(card, "Work out the last version")
    enter(card, "0")  # The probability of a double is known already.
    press(card, "Show the exact answer", "Change")
    assert "One game is worth exactly 0." in words(card)


def test_a_sandbox_has_no_prediction_and_no_challenges():
    card = with_game(Stall(FIRST_STALL.situation), work_first=True)
    assert "Predict" not in labels(card)
    press(card, "Next: play it", "Play once", "Next: run many games")
    press(card, "Run 10", "Run 1,000", "Run 10,000", "Next: the exact answer", "Next: change it")
    enter(card, "I rolled a lot.", "Explain it in your own words", "Finish my project")
    assert "Give your game some rules" in words(card)
    assert not card.is_done
    assert "Challenges" not in words(card)


def test_a_race_is_taken_up_in_mid_play_and_counted_once():
    card = with_game(replace(SPRINT, squares=14))
    press(card, "Next: play it", "With a friend", "Roll", "Roll")
    card = reloaded(card)
    [game] = [it.game for it in everything(card) if isinstance(it, bk.Board)]
    assert len(game.history) == 2
    while not game.state.is_over:
        press(card, "Roll")
    expected = {(game.state.winner, len(game.history)): 1}
    assert plays_of(reloaded(card).record.versions[0]) == expected


def test_a_race_stays_as_it_is_when_the_company_is_chosen_again():
    card = with_game(replace(SPRINT, squares=40))
    press(card, "Next: play it", "With a friend", "Roll", "Roll", "Roll", "Roll")
    [before] = [it.game for it in everything(card) if isinstance(it, bk.Board)]
    press(card, "With a friend", "Against the computer")
    [after] = [it.game for it in everything(card) if isinstance(it, bk.Board)]
    assert after.bots
    assert after.history == before.history


def test_text_that_is_too_long_is_not_lost_and_stays_text():
    card, name = with_game(SPRINT), "<b>" + "a" * 50
    control(card, "Name of your game").value = name
    card = reloaded(card)
    assert "over 40 characters" in words(card)
    assert control(card, "Name of your game").value == name
    press(card, "Next: play it")
    assert name[:40] in words(card)


@pytest.mark.parametrize("kind", ["race", "stall"])
def test_the_fullest_record_fits_a_hand_in_code(kind):
    race = bk.Race(jumps={n: n + 40 for n in range(1, 50, 2)}, players=4)
    game, plays = race, [("red", 7 + number * 7, 1) for number in range(MOST_PLAYS)]
    if kind == "stall":
        game, plays = FIRST_STALL, [("you", 4, MOST_PLAYS - 1), ("", -1, 1)]
    version = Version(game_record(game), plays, {"turns": "20"}, 10_000, 2**32 - 1, is_seen=True)
    record = StudioRecord(name="x", draft=version.game, versions=[version] * MOST_VERSIONS)
    work = {"version": 2, "lesson": [record.stored()]}
    [back] = read_code(code_for(HandIn("a", "Ann", "lessons/a.ipynb", 0, work))).work["lesson"]
    assert Record.read(back).versions == record.versions
    Studio("Design.").check(Record.read(back))
    for wrong in (
        {"stage": "Win"},
        {"versions": [Version({"race": 3})]},
        {"versions": [], "stage": "Run"},
    ):
        with pytest.raises(Impossible):
            Studio("Design.").check(replace(record, **wrong))


# Files, links and the page


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_format_opens_however_it_was_saved(encoding):
    text = FILE.read_text(encoding="utf-8").replace("\n", "\r\n")
    assert design_in_file(text.encode(encoding), "game.json") == LADDERS


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"version": 1', '"version": 2', "newer boardkit"),
        ("boardkit design", "recipe", "not a game from Design your own game"),
        ("}\n", "", "cut short"),
        ("Café", "a" * 60_000, "over 50 KB"),
        ("Café", "a" * 60, "up to 40 characters"),
        ('"squares": 30', '"squares": 300', "from 1 to 100"),
        ('"race"', '"code"', 'one "race" or one "stall"'),
    ],
    ids=lambda it: it[:12],
)
def test_a_bad_file_says_why(old, new, reason):
    data = FILE.read_text(encoding="utf-8").replace(old, new).encode()
    with pytest.raises(bk.BoardkitError, match=f"Cannot open game.json.*{reason}"):
        design_in_file(data, "game.json")


@pytest.mark.parametrize("is_site", [True, False])
def test_a_link_holds_the_game(is_site):
    link = design_link(LADDERS, "http://localhost/#/old", is_site=is_site)
    assert link.startswith("http://localhost/" + ("#/design?" if is_site else "design.ipynb#"))
    assert linked_design(link) == LADDERS
    with pytest.raises(bk.BoardkitError, match="cut short"):
        linked_design(link[:-9])


def test_a_shared_game_is_played_beside_your_own_until_you_copy_it():
    page = DesignPage()
    press(page, "Make a stall")
    control(page, "Name of your game").value = "Doubles"
    assert "Start again with a different game" not in labels(page)
    page._ui.browser.address = design_link(LADDERS, "http://localhost/", is_site=False)
    assert "Café climb" in words(page)
    assert "The ladder goes from 3 to 16." in words(page)
    assert "not quite fair" not in words(page)
    press(page, "Make my own copy")
    assert {"Doubles", "Café climb"} <= {*labels(page)}
    press(page, "Delete this game", "Delete it")
    assert control(page, "Name of your game").value == "Doubles"
    upload(page, FILE.read_bytes())
    assert "Make my own copy" in labels(page)


@pytest.mark.anyio
async def test_a_pupils_own_games_are_kept_in_a_class_and_are_not_work_to_mark(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    room = MemoryClass(tmp_path)
    pupil = room.new_pupil()
    with entered(await room.session(pupil, DESIGN)) as session:
        page = DesignPage()
    press(page, "Make a race", "New game", "Make a stall", "Next: play it")
    await until(lambda: session.autosave.status == "Saved", lambda: "the save")
    with entered(await room.session(pupil, DESIGN)):
        assert {"My race", "My stall", "Play once"} <= {*labels(DesignPage())}
    assert not room.book.read("SELECT 1 FROM sittings")
