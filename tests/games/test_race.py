"""bk.Race: worked cases, and the same games as a second, plain telling of its rules."""

import json
import pickle
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit as bk
from boardkit.cli import main
from boardkit.engine.links import link_to, linked_position
from boardkit.games.race.record import race_record, read_race
from boardkit.games.race.troubles import troubles
from boardkit.games.race.words import rules_in_words
from boardkit.widgets.board.board import Board
from tests.widgets.looking import control
from tests.widgets.test_nothing_lost import Tab

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
CHUTES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
SAVED = Path(__file__).parents[1] / "engine/saved/race-1.json"
BUSY = bk.Race(
    squares=20,
    jumps={4: 14, 16: 6},
    die=bk.Spinner({-1: 1, 2: 2, 3: 2, 4: 1}),
    finish="bounce",
    again=[14],
    miss=[3, 7],
    send_back=True,
)


def only(*faces):
    return bk.Spinner(dict.fromkeys(faces, 1))


@pytest.mark.parametrize(
    ("rules", "square", "roll", "path", "end", "words"),
    [
        ({}, 0, 2, (1, 2), 2, "rolled a 2 and moved to 2."),
        ({"jumps": {2: 5, 5: 9}}, 0, 2, (1, 2), 5, "climbed the ladder to 5."),
        ({"jumps": {2: 10}}, 1, 1, (2,), 10, "ladder to 10. Red wins."),
        ({}, 8, 3, (), 8, "a 3, which is too big with 2 squares to go."),
        ({"finish": "past"}, 8, 5, (9, 10), 10, "moved to 10. Red wins."),
        ({"finish": "bounce"}, 8, 2, (9, 10), 10, "moved to 10. Red wins."),
        ({"finish": "bounce", "jumps": {9: 1}}, 8, 3, (9, 10, 9), 1, "back to 9. Red slid"),
        ({"finish": "bounce", "squares": 2}, 1, 6, (2, 1, 0), 0, "bounced back to the start."),
        ({"die": only(-3, 1)}, 2, -3, (1, 0), 0, "spun a -3 and moved back to the start."),
        ({"die": only(0, 1), "jumps": {5: 9}}, 5, 0, (), 5, "did not move."),
    ],
)
def test_one_roll(rules, square, roll, path, end, words):
    race = bk.Race(**{"squares": 10, **rules})
    step = bk.Game(race, start=race.position({"red": square})).roll(roll)
    assert (step.before.trip(step.dice).path, step.after.places) == (path, (end, 0))
    assert words in step.text


def test_another_roll_is_earned_only_by_moving_and_is_part_of_the_turn():
    game = bk.Game(bk.Race(squares=10, jumps={2: 8}, again=[8], players=1))
    assert [game.roll(it).ends_turn for it in (2, 6, 6)] == [False, True, True]


def test_everyone_can_miss_at_once():
    game = bk.Game(bk.Race(miss=[3]))
    game.roll(3), game.roll(3)
    assert game.state.status() == "Red must miss this turn."
    assert [game.roll().text, game.roll().text] == ["Red missed a turn.", "Blue missed a turn."]
    assert game.roll(1).after.places == (4, 3)


def test_a_missed_turn_counts_for_a_lone_player():
    race = bk.Race(squares=2, die=bk.Die(2), finish="past", miss=[1], players=1)
    assert bk.markov(race).turns.mean == Fraction(1 + 3, 2)


def test_a_player_is_sent_back_from_where_a_move_ends_and_is_let_off_a_miss():
    race = bk.Race(players=3, jumps={2: 9}, miss=[9], send_back=True)
    after = race.position({"blue": 2, "yellow": 9}, missing=["yellow"]).roll(2)
    assert (after.places, after.missing) == ((9, 2, 0), ("red",))


def test_the_classic_board_takes_the_published_time():
    chain = bk.markov(bk.Race(jumps=LADDERS | CHUTES, players=1))
    assert chain.turns.mean == pytest.approx(39.2251223, abs=1e-7)


def test_a_race_with_too_many_positions_is_refused():
    with pytest.raises(bk.BoardkitError, match="too many positions"):
        bk.markov(bk.Race(players=4))


@st.composite
def races(draw, most_squares=12, most_players=4):
    last = draw(st.integers(1, most_squares))
    jobs = {
        square: draw(st.sampled_from(["", "", "jump", "again", "miss"]))
        for square in range(1, last)
    }
    ends = {it: draw(st.integers(1, last)) for it, job in jobs.items() if job == "jump"}
    return bk.Race(
        squares=last,
        jumps={start: end for start, end in ends.items() if start != end},
        players=draw(st.integers(1, most_players)),
        die=only(*draw(st.sets(st.integers(-2, 6), min_size=1, max_size=3))),
        finish=draw(st.sampled_from(["exact", "bounce", "past"])),
        again=[it for it, job in jobs.items() if job == "again"],
        miss=[it for it, job in jobs.items() if job == "miss"],
        send_back=draw(st.booleans()),
    )


def plainly(race, rolls):
    """The squares and the number of turns after these rolls, or at a win."""
    at, resting, turns, last = [0] * race.players, set(), 0, race.squares
    for roll in rolls:
        while (me := turns % race.players) in resting:
            resting.remove(me)
            turns += 1
        to = at[me] + roll
        if roll == 0 or (roll < 0 and at[me] == 0) or (to > last and race.finish == "exact"):
            turns += 1
            continue
        if to > last:
            to = last if race.finish == "past" else 2 * last - to
        to = race.jumps.get(to, max(to, 0))
        for other in range(race.players):
            if race.send_back and at[other] == to:
                at[other] = 0
                resting.discard(other)
        at[me] = to
        resting |= {me} if to in race.miss else set()
        turns += to not in race.again
        if to == last:
            break
    return tuple(at), turns


@settings(max_examples=100, deadline=None)
@given(races(), st.integers(0, 999))
def test_it_plays_as_the_plain_rules_do(race, seed):
    game, rolls = bk.Game(race, seed=seed), []
    while len(rolls) < 25 and not game.state.is_over:
        rolls += [it for it in game.roll().dice if it != "miss"]
    assert (game.state.places, sum(it.ends_turn for it in game.history)) == plainly(race, rolls)
    assert race.position(**game.state.position_keywords()) == game.state


@settings(max_examples=100, deadline=None)
@given(races(most_squares=6, most_players=2))
def test_troubles_agree_with_the_chain(race):
    chain, said = bk.markov(race), " ".join(troubles(race))
    ends = 1 - float(chain.endless_chance)
    assert ("Nobody can win" in said) == (ends == 0)
    if not race.send_back or not said:
        assert bool(said) == (ends < 1 - 1e-9)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"jumps": dict.fromkeys(range(11, 17), 1)}, "nobody can stop beyond square 10."),
        ({"die": only(0, -1)}, "No spin gets a player onto the board."),
        ({"die": only(1), "send_back": True}, "always send each other back"),
        ({"die": only(2, 3)}, "might never end. A player who gets to square 99 can never reach"),
        ({"die": only(5, 6)}, "or 96 to 99 can never"),
        ({"die": only(3, 4), "send_back": True}, "98 or 99 can never reach square 100, unless"),
    ],
)
def test_a_trouble_names_its_squares(rules, words):
    (trouble,) = troubles(bk.Race(**rules))
    assert words in trouble


def test_one_trap_cannot_hold_two_who_send_each_other_back():
    assert troubles(bk.Race(die=only(2, 3), send_back=True)) == []


def test_a_turn_that_cannot_end_hangs_nothing():
    race = bk.Race(die=only(1), jumps={2: 1}, again=[1])
    assert not bk.Game(race).finish().is_over
    assert "never ends: 1" in str(bk.markov(race))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"squares": 101}, "squares must be a whole number from 1 to 100"),
        ({"players": 5}, "players must be"),
        ({"finish": "over"}, "'exact', 'bounce' or 'past'"),
        ({"die": bk.Coin()}, "this coin has the word 'heads'"),
        ({"jumps": [(4, 14)]}, "jumps must be a dict"),
        ({"jumps": {0: 4}}, "where a jump starts"),
        ({"jumps": {4: 101}}, "end of the jump from 4"),
        ({"jumps": {4: 4}}, "must end on another square"),
        ({"jumps": {100: 4}}, "Square 100 cannot be the finish and also start"),
        ({"jumps": {4: 9}, "miss": [4]}, "Square 4 cannot start a ladder or a chute and also"),
        ({"again": [7], "miss": [7]}, "Square 7 cannot give another roll and also"),
        ({"again": 7}, "again must be a list"),
        ({"send_back": "yes"}, "send_back must be True or False"),
    ],
)
def test_bad_rules_are_refused(rules, cause):
    with pytest.raises(bk.BoardkitError, match=cause):
        bk.Race(**rules)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"pieces": {"red": 21}}, "Red's square must be"),
        ({"pieces": {"red": [1, 2]}}, "only one piece"),
        ({"pieces": {"red": 5, "blue": [5]}}, "cannot share square 5"),
        ({"pieces": {}, "missing": ["green"]}, "Each seat in missing"),
        ({"pieces": {}, "dice": [2]}, "leave out the dice"),
    ],
)
def test_bad_positions_are_refused(position, cause):
    with pytest.raises(bk.BoardkitError, match=cause):
        BUSY.position(**position)


def test_a_race_is_a_value():
    state = BUSY.start().roll(3)
    assert len({BUSY, eval(repr(BUSY), vars(bk)), read_race(race_record(BUSY))}) == 1
    assert eval(repr(state), vars(bk)) == pickle.loads(pickle.dumps(state)) == state
    assert linked_position(link_to(state, "app"), [bk.Race]) == state
    assert "passed" in bk.check_game(BUSY, games=2)


def test_a_saved_race_opens_with_no_class(tmp_path):
    game = bk.load(SAVED)
    assert (game.rules, game.start.places, game.names) == (BUSY, (0, 2), {"red": "Ada"})
    assert game.state.winner
    game.save(tmp_path / "again.json")
    assert bk.load(tmp_path / "again.json").history == game.history


def test_the_rules_in_words_tell_only_of_this_race():
    said = " ".join(rules_in_words(BUSY))
    for part in ("from 4 to 14", "from 16 to 6", "14, spin again", "3 or 7, miss", "backward"):
        assert part in said
    assert rules_in_words(bk.Race(squares=9, players=1, finish="past")) == [
        "This is a game for 1 player.",
        "You start off the board, before square 1.",
        "On your turn, roll the die and move forward that many squares.",
        "The die has the numbers 1 to 6.",
        "You win when you reach or pass square 9.",
    ]


def test_the_command_simulates_a_race():
    rules = ["--rule", "die=2", "--rule", "jumps={1: 100, 2: 100}"]
    result = CliRunner().invoke(main, ["simulate", "race", *rules, "--format", "json"])
    assert json.loads(result.stdout)["wins"] == {"red": 1000, "blue": 0}


def test_the_app_keeps_a_race_and_tells_how_to_play():
    tab = Tab(games=[BUSY])
    tab.press("New game")
    control(tab.app, "Players").value = 1
    tab.press("Start the game", "Spin")
    tab.reload()
    game = tab.part(Board).game
    assert (game.rules.jumps, game.rules.players, len(game.history)) == (BUSY.jumps, 1, 1)
    tab.press("How to play")
    assert "The ladder goes from 4 to 14." in tab
