"""How a race looks, and the editor that makes one."""

import math
from itertools import combinations, pairwise

import ipywidgets as widgets
import pytest

import boardkit as bk
from boardkit.drawing.marbles import marble
from boardkit.drawing.motion import film_of
from boardkit.drawing.scene import scene_of
from boardkit.drawing.shapes import Box, Stamp, Text
from boardkit.games.race.scene import board_scene
from boardkit.games.race.winding import ROW, Winding
from boardkit.lessons.designs.ui.race_editor import RaceEditor
from boardkit.widgets.ui import UI

RACE = bk.Race(squares=30, jumps={3: 15, 28: 17}, again=[6], miss=[25])


def test_a_track_of_any_length_is_unbroken_and_on_its_board():
    for squares in range(1, 101):
        track = Winding(squares)
        middles = [track.middle(it + 1) for it in range(squares)]
        assert len(set(middles)) == squares
        assert all(math.dist(*pair) <= ROW for pair in pairwise(middles))
        assert all(0 < x < track.width and 0 < y < track.start.y for x, y in middles)


def test_the_board_is_numbered_and_described():
    scene = board_scene(RACE)
    assert {str(it + 1) for it in range(30)} <= {
        it.text for it in scene.backdrop if isinstance(it, Text)
    }
    assert scene.description == (
        "A race board with 30 squares. Ladders: 3 to 15. Chutes: 28 to 17. "
        "Another roll: 6. Miss a turn: 25."
    )


def test_squares_that_are_landed_on_more_often_are_darker():
    scene = board_scene(RACE, {2: 0.1, 3: 0.4, 30: 0.2})

    def lightness(square):
        x, y = Winding(30).middle(square)
        boxes = (it for it in scene.backdrop if isinstance(it, Box))
        *_, top = (it for it in boxes if (it.x + it.width / 2, it.y + it.height / 2) == (x, y))
        return sum(bytes.fromhex(top.fill[1:]))

    assert lightness(1) > lightness(2) > lightness(30) > lightness(3)


def test_four_marbles_on_one_square_can_all_be_seen():
    race = bk.Race(players=4)
    pieces = scene_of(race.position(dict.fromkeys(race.seats, 12))).pieces
    assert all(math.dist(a.at, b.at) > 17 for a, b in combinations(pieces, 2))
    assert all(math.dist(it.at, Winding(100).middle(12)) < 30 for it in pieces)


def film(game, *roll):
    step = game.roll(*roll)
    after = scene_of(game.state).showing(game.state, game.history)
    it = film_of(step, after)
    assert (*it.still, *it.frames[-1]) == after.foreground
    return it.frames


def stops(frames, color):
    stamps = (it for frame in frames for it in frame if isinstance(it, Stamp))
    places = [it.at for it in stamps if it.look == marble(color)]
    assert len(places) == len(frames)
    squares = {Winding(30).stand(it + 1): it + 1 for it in range(30)}
    return list(dict.fromkeys(squares[it] for it in places if it in squares))


def test_a_marble_hops_along_and_then_climbs():
    assert stops(film(bk.Game(bk.Race(squares=30, jumps={3: 14})), 3), "red") == [1, 2, 3, 14]


def test_a_marble_bounces_then_slides_and_the_other_waits_to_be_sent_back():
    race = bk.Race(squares=30, jumps={28: 17}, finish="bounce", send_back=True)
    frames = film(bk.Game(race, start=race.position({"red": 27, "blue": 17})), 5)
    assert stops(frames, "red") == [27, 28, 29, 30, 17]
    assert stops(frames, "blue") == [17]


def test_a_missed_turn_moves_nothing():
    game = bk.Game(RACE, start=RACE.position({"red": 25}, missing=["red"]))
    assert len(film(game)) == 1


class Maker:
    """A pupil at the editor."""

    def __init__(self, race=RACE):
        self.heard = []
        self.editor = RaceEditor(UI(), race, self.heard.append)

    def use(self, tool, *squares):
        self.editor.board._handle_custom_msg({"tool": tool, "squares": list(squares)}, [])
        return self.editor.board.reply["text"]

    def control(self, label):
        waiting = [self.editor.widget]
        for it in waiting:
            if getattr(it, "description", "").startswith(label):
                return it
            waiting += it.children if isinstance(it, widgets.Box) else ()
        raise LookupError(label)


def test_a_drag_makes_a_ladder_or_a_chute_or_moves_an_end():
    maker = Maker()
    assert "ladder now goes up from 4 to 20" in maker.use("jump", 4, 20)
    assert "chute now goes down from 22 to 9" in maker.use("jump", 22, 9)
    maker.use("jump", 15, 14)
    maker.use("jump", 28, 29)
    assert maker.heard[-1].jumps == {3: 14, 4: 20, 22: 9, 29: 17}


@pytest.mark.parametrize(
    ("use", "why"),
    [
        (("jump", 30, 2), "Square 30 is the finish, so a chute cannot start there."),
        (("jump", 6, 9), "Square 6 gives another roll, so a ladder cannot start there."),
        (("jump", 3, 28), "Square 28 has a chute to 17, so another chute cannot start there."),
        (("jump", 3, 15), "The two ends must be on different squares."),
        (("jump", 4, 31), "That square is no longer on the track."),
        (("miss", 3), "Square 3 has a ladder to 15. Choose another square."),
        (("remove", 4), "There is nothing to remove on square 4."),
    ],
)
def test_what_is_not_allowed_says_why_and_changes_nothing(use, why):
    maker = Maker()
    assert (maker.use(*use), maker.heard) == (why, [])


def test_marks_are_added_swapped_and_removed_and_each_is_undone():
    maker = Maker()
    for use in [("again", 7), ("miss", 6), ("miss", 25), ("remove", 17)]:
        maker.use(*use)
    assert maker.heard[-1] == bk.Race(squares=30, jumps={3: 15}, again=[7], miss=[6])
    for _ in range(4):
        maker.use("undo")
    assert maker.heard[-1] == RACE


def test_a_shorter_track_says_what_it_lost_and_undo_brings_it_back():
    maker = Maker()
    maker.control("How many squares").value = 15
    assert "no room for 1 chute and 1 marked square" in maker.editor.board.reply["text"]
    assert maker.heard[-1] == bk.Race(squares=15, jumps={3: 15}, again=[6])
    maker.use("undo")
    assert (maker.heard[-1], maker.control("How many squares").value) == (RACE, 30)


def test_trying_one_length_after_another_loses_nothing():
    maker = Maker()
    for squares in (5, 40):
        maker.control("How many squares").value = squares
    assert maker.heard[-1] == bk.Race(squares=40, jumps={3: 15, 28: 17}, again=[6], miss=[25])


def test_the_menus_set_the_rules_and_a_spinner_needs_numbers():
    maker = Maker()
    maker.control("How many players").value = 3
    maker.control("What if").value = "bounce"
    maker.control("Landing on").value = True
    maker.control("What do the players").value = "A spinner"
    race = maker.heard[-1]
    assert (race.players, race.finish, race.send_back) == (3, "bounce", True)
    assert race.die == bk.Spinner({1: 2, 2: 2, 3: 1, 5: 1})
    maker.control("Your numbers: label 1").value = "red"
    assert "needs numbers" in str(maker.heard[-1])
    maker.use("jump", 4, 20)
    assert maker.heard[-2].jumps[4] == 20
    assert "needs numbers" in str(maker.heard[-1])
