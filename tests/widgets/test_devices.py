"""Coins, spinners, bags and other dice: their pictures, their motion and their words."""

import math
import re
from dataclasses import dataclass
from xml.etree import ElementTree

import ipywidgets as widgets
import pytest

import boardkit as bk
from boardkit.drawing.devices import pose, sectors
from boardkit.drawing.dice import die_look
from boardkit.drawing.labels import color_of
from boardkit.drawing.motion import film_of
from boardkit.drawing.scene import scene_of
from boardkit.drawing.shapes import Path
from boardkit.lessons import Counting, Lesson, Play, TryIt
from boardkit.lessons.printing import paper
from boardkit.widgets.board.typed_dice import read_roll
from tests.odds.test_devices import BAG, D8, SIX_SECTORS, SPINNER, FindTheGold, future_of, results
from tests.widgets.looking import control, enter, everything, labels, press, shown, words

HOSTILE = '"><img src=x onerror=f()>&'


@dataclass(frozen=True, kw_only=True, repr=False)
class CountingPairs(Counting):
    dice_per_roll = 2


def markup(widget):
    return " ".join(part.value for part in everything(widget) if isinstance(part, widgets.HTML))


def both_red(state):
    return state.results == ("red", "red")


@pytest.mark.parametrize(("sides", "corners"), [(4, 3), (8, 3), (10, 4), (12, 5), (20, 3)])
def test_a_die_has_the_face_of_its_solid(sides, corners):
    *_, top = (shape for shape in die_look(3, False, sides) if isinstance(shape, Path))
    assert len(top.points) == corners


@pytest.mark.parametrize("face", SPINNER.faces)
def test_the_pointer_stops_in_each_of_its_results_sectors_and_no_other(face):
    def sector_at(use):
        x, y = pose(SPINNER, face, large=True, use=use).moving[0].points[0]
        turn = math.atan2(x, -y) / math.tau % 1
        return next(it for it in sectors(SPINNER) if it[1] < turn < it[2])

    assert set(map(sector_at, range(4))) == {it for it in sectors(SPINNER) if it[0] == face}


@pytest.mark.parametrize("device", [bk.Coin(), SPINNER, bk.Bag({"red": 2}, replace=True), D8])
@pytest.mark.parametrize("rules_for", [bk.Draws, lambda device: Counting(die=device)])
def test_a_device_moves_and_comes_to_rest_as_the_board_shows_it(device, rules_for):
    game = bk.Game(rules_for(device), seed=1)
    step = game.roll()
    after = scene_of(step.after).showing(step.after, game.history)
    film = film_of(step, after)
    assert len(set(film.frames)) >= 5
    assert {*film.still, *film.frames[-1]} == set(after.foreground)


def test_the_board_speaks_of_each_device_in_turn():
    board = bk.Board(bk.Game(bk.Draws(BAG, BAG, bk.Coin(), SPINNER), seed=1), odds=True)
    assert "The bag has 5 counters: 3 marked red and 2 marked blue." in words(board)
    board.game.roll("red")
    assert "What your draw could give" in words(board)
    assert labels(board).count("50.0%") == 2
    for use in ("Draw", "Toss", "Spin"):
        assert not re.search(r"(?i)\b(roll|die\b|dice)", words(board) + " ".join(labels(board)))
        press(board, use)
    assert "You got red, " in words(board)
    assert "It is a draw" not in words(board)


def test_the_odds_follow_the_state_and_not_the_rules_die():
    board = bk.Board(bk.Game(FindTheGold()), odds=True)
    board.game.roll("stone")
    assert "What Ben's draw could give" in words(board)
    assert {"Draw", "25.0%", "75.0%"} <= set(labels(board))


def test_a_d20_has_a_row_for_each_face():
    board = bk.Board(bk.Game(bk.Draws(bk.Die([1] * 20))), odds=True)
    assert labels(board).count("5.0%") == 20


def test_wahoo_with_a_spinner_never_speaks_of_rolling():
    rules = bk.Wahoo(players=2, die=SIX_SECTORS)
    board = bk.Board(bk.Game(rules, start=rules.position({"red": [3], "yellow": [35]})), odds=True)
    assert "If that player spun now" in words(board)
    assert "roll" not in words(board).lower()


def test_real_results_are_typed_by_name():
    board = bk.Board(bk.Game(bk.Draws(BAG, bk.Die([1] * 12))))
    press(board, "Options")
    control(board, "Type in real draws").value = True
    assert "red or blue, not 'green'" in enter(board, "green", "Real bag", "Use this draw")
    enter(board, " Red ", "Real bag", "Use this draw")
    enter(board, "11", "Real dice", "Use these dice")
    assert board.game.state.results == ("red", 11)


def test_faces_of_two_digits_are_neither_split_nor_run_together():
    rules = CountingPairs(die=bk.Die([1] * 12))
    assert read_roll("11 12", rules) == [11, 12]
    assert read_roll("12", rules) == [12]
    play = Play("Roll.", rules.start())
    card = shown(play)
    [board] = [it for it in everything(card) if isinstance(it, bk.Board)]
    board.game.roll(1, 12)
    assert play.slots.record_of(play).rolls == ["1,12"]


def test_a_play_card_asks_for_spins():
    press(card := shown(Play("Spin it.", bk.Draws(SPINNER).start(), rolls=2)), "Continue")
    assert "Make 2 spins first" in words(card)
    card = shown(Play("Spin it.", bk.Draws(SPINNER, SPINNER).start(), rolls=2))
    press(card, "Continue")
    assert "Finish this try first" in words(card)


def test_worksheets_show_the_bag():
    future = future_of(BAG, BAG)
    for task in (Play("Draw.", future.state), TryIt("Draw.", future, both_red)):
        assert "3 red, 2 blue" in task.on_paper()
        assert "legend" not in task.on_paper()


def test_younger_pupils_get_no_intervals():
    futures = {"kept": future_of(BAG, BAG), "put back": future_of(BAG, bk.Bag(BAG.weight_of))}
    card = shown(Lesson(intervals=False).add(TryIt("Both red?", futures, both_red)))
    press(card, "1,000", "put back", "1,000")
    plain = markup(card)
    assert not re.search("95% (interval|band)", plain)
    assert "Estimate: about" in plain
    assert ">400<" in plain  # a tick that a log axis would not have
    assert "interval" not in " ".join(labels(card))


def test_a_mean_is_still_called_an_estimate():
    task = TryIt("Total?", future_of(D8), lambda state: state.results[0])
    card = shown(Lesson(intervals=False).add(task))
    press(card, "10")
    assert re.search(r"Mean of 10 trials\. Estimate: about \d\.\d\d\.", words(card))


def test_older_pupils_get_intervals():
    card = shown(Lesson().add(TryIt("Both red?", future_of(BAG, BAG), both_red)))
    press(card, "10")
    assert "95% band" in words(card)


def test_several_results_are_named_as_a_pupil_would():
    future = future_of(BAG, BAG)
    experiment = bk.Experiment(future, results)
    press(experiment, "Exact answer")
    assert "red, blue 6 of 20" in words(experiment)
    for card in (experiment, shown(TryIt("Which two?", future, results))):
        press(card, "1,000")
        assert "BB BR RB RR" in words(card)
        assert "'" not in words(card)


def test_a_review_speaks_of_draws_and_asks_nothing_about_dice():
    game = bk.Game(FindTheGold(), seed=1)
    game.finish()
    told = words(bk.Review(game))
    assert "The luckiest draws" in told
    assert "roll" not in told


def test_the_exact_answer_reveals_every_mystery_die():
    dice = bk.Die([1, 3], mystery=True), bk.Die([1, 1], mystery=True)
    experiment = bk.Experiment(future_of(*dice), lambda state: sum(state.results))
    press(experiment, "Reveal the die")
    assert "weights are 1 and 3" in words(experiment)


@pytest.mark.parametrize("kind", [bk.Bag, bk.Spinner])
def test_a_label_stays_text(kind):
    device = kind({HOSTILE: 3, "<b>": 1})
    future, first = future_of(device, device), lambda state: state.results[0]
    board, experiment = (
        bk.Board(bk.Game(future.state.rules), odds=True),
        bk.Experiment(future, first),
    )
    press(board, "75.0%")
    pages = [markup(board)]
    board.game.roll(HOSTILE)
    press(board, "Show odds")
    press(experiment, "10", "1 trial", "Exact answer")
    pictures = [paper.device_picture(device), paper.dice_pictures([HOSTILE], device)]
    pictures += [paper.picture(board.game.state), board.game._repr_svg_()]
    pages += [markup(board), markup(experiment), future.distribution(first)._repr_html_()]
    for page in (*pages, *pictures):
        assert "<img" not in page
        assert "&lt;img" in page
    for picture in pictures:
        ElementTree.fromstring(picture)


def test_a_counter_is_put_back_into_the_one_bag():
    bag = bk.Bag({"red": 3, "blue": 2}, replace=True)
    state = bk.Draws(bag, bag).start().after_roll(("red",))
    assert scene_of(state).description.count("3 counters marked red") == 1


def test_a_shade_of_a_color_is_drawn_as_one():
    spinner = bk.Spinner({"dark green": 1, "green": 1, "Light green": 1})
    colors = [bytes.fromhex(color_of(spinner, it)[1:]) for it in spinner.labels]
    assert all(green > max(red, blue) for red, green, blue in colors)
    assert sum(colors[0]) < sum(colors[1]) < sum(colors[2])


@pytest.mark.parametrize(
    ("devices", "uses"), [((BAG, BAG), "draws"), ((bk.Coin(), SPINNER), "tosses and spins")]
)
def test_summaries_count_in_the_devices_own_words(devices, uses):
    rules = bk.Draws(*devices)
    assert f"Mean {uses}: about 2.0" in repr(bk.simulate(rules, games=5, seed=1))
    assert f"expected {uses}: 2" in repr(bk.markov(rules))


def test_a_device_can_be_used_with_no_game():
    assert {bk.Coin().roll() for _ in range(100)} == {"heads", "tails"}


def test_totals_can_be_summed_up_by_a_share_and_not_a_mean():
    future = bk.Future(bk.Draws(bk.Die(), bk.Die()).start(), rolls=2)
    shares = {"Under 13?": lambda total: total < 13}
    task = TryIt("Roll.", future, lambda it: sum(it.results), shares=shares, mean=False)
    card = shown(task)
    press(card, "10")
    assert "Under 13? Yes in 10 of 10." in words(card)
    assert "Mean" not in words(card)
    whole = task.pool([task.slots.record_of(task)])["Trials"]
    assert set(whole.kinds) == set(whole.trials.counts)  # so the projector draws bars


def test_many_dice_are_summed_up_where_they_cannot_all_be_shown():
    game = bk.Game(bk.Die(faces=[4, 4, 4, 4, 0, 0]).times(100), seed=1)
    total = sum(game.finish().results)
    assert f"Your total is {total}" in words(bk.Board(game))
    assert "It has 100 rolls." in words(bk.Experiment(game.rules, sum))
