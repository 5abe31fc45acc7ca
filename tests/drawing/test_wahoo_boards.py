"""The geometry of Wahoo's two boards, and where the dice land on every board."""

import math
from itertools import combinations, pairwise, product

import pytest

import boardkit as bk
from boardkit.drawing.marbles import RADIUS, TINTS, emblem
from boardkit.drawing.motion import film_of
from boardkit.drawing.scene import scene_of, spots_of
from boardkit.drawing.shapes import Stamp, bounds
from boardkit.games.wahoo.scene import CELL


def every_hole(rules):
    start = rules.start()
    spots = (spot.at for seat in rules.seats for spot in spots_of(start, seat).values())
    return {*spots, *(piece.at for piece in scene_of(start).pieces)}


@pytest.mark.parametrize("players", [4, 6])
def test_colors_share_a_spot_just_when_they_share_a_hole_and_no_marbles_touch(players):
    rules = bk.Wahoo(players=players, center=True)
    track, start, points = rules.track, rules.start(), {}
    for color in rules.seats:
        lap = [spots_of(start, color)[place].at for place in range(track.last_home + 1)]
        assert [math.dist(*step) for step in pairwise(lap)] == pytest.approx(
            [CELL] * track.last_home, abs=0.05
        )
        for place, at in enumerate(lap[: track.first_home]):
            assert points.setdefault(track.hole(color, place), at) == at
    holes = every_hole(rules)
    assert len(holes) == 22 * players + 1  # an arm has 14 on the track, 4 at home and 4 waiting
    assert all(math.dist(*pair) > 2 * RADIUS for pair in combinations(holes, 2))


def test_every_color_has_an_emblem_of_its_own():
    assert len({emblem(color, "#000000") for color in TINTS}) == 6


@pytest.mark.parametrize("players", [4, 5, 6])
def test_the_text_board_loses_no_hole(players):
    rules = bk.Wahoo(players=players, center=True)
    picture = "".join(str(rules.position({"red": [0, 5, "c"]})).splitlines()[:-2])
    assert len(picture.replace(" ", "")) == rules.track.holes + 8 * players + 1 - 3
    assert [picture.count(color[0].upper()) for color in rules.seats] == [4] * players


def gap(die, point):
    """From a point to the box round a die, its shadow included."""
    left, top, right, bottom = (edge * die.scale for edge in bounds(die.look))
    x, y = point.x - die.x, point.y - die.y
    return math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))


SPINNER = bk.Spinner(dict.fromkeys(range(1, 7), 1))
BOARDS = [
    *(bk.Wahoo(players=n, center=True, die=it) for n in (4, 6) for it in (bk.Die(), SPINNER)),
    *(bk.ForwardAdvance(size=size) for size in [(10, 8), *product((6, 7, 11, 16), repeat=2)]),
]


@pytest.mark.parametrize("rules", BOARDS, ids=repr)
def test_no_die_covers_a_piece_anywhere_even_as_it_bounces(rules):
    holes, start = every_hole(rules), rules.start()
    for seat in rules.seats:
        game = bk.Game(rules, start=rules.position(start.pieces, turn=seat))
        step = game.roll(*[6] * rules.dice_per_roll)
        scene = scene_of(game.state).showing(game.state, game.history)
        dice = [
            it for frame in film_of(step, scene).frames for it in frame if isinstance(it, Stamp)
        ]
        assert set(scene.dice) <= set(dice)
        radius = 0.85 * scene.radius  # a piece's, in both games
        assert min(gap(die, hole) for die in dice for hole in holes) > radius
