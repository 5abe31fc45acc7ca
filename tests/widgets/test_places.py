"""Every place that the words name can be found, and every tag can be read."""

import math
import random
import re
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardkit as bk
from boardkit.drawing.places import numbers_of
from boardkit.drawing.scene import scene_of
from boardkit.drawing.tags import Tag, arranged
from boardkit.odds.chance import Chance
from boardkit.widgets.board import commentary
from boardkit.widgets.board.figures import brief
from tests.widgets.looking import control, everything, press, words

SIDE_BY_SIDE = bk.Wahoo().position({"red": [40], "blue": [29], "green": [0, 2]})
WAHOOS = [bk.Wahoo(center=True), bk.Wahoo(partners=True, marbles=1), bk.Wahoo(players=6, marbles=2)]


def markup(widget):
    return " ".join(str(getattr(part, "value", "")) for part in everything(widget))


def ringed(widget, text):
    """The middle of the ring that the line with this text draws."""
    lines = re.findall(r'data-mark="M(\d+) (\d+)a(\d+)(.*?)</(?:p|li)>', markup(widget))
    x, top, radius = next(map(int, line[:3]) for line in lines if text in line[3])
    return pytest.approx((x, top + radius), abs=1)


def hole(state, number):
    return next(at for at, it in numbers_of(state).items() if it == str(number))


def test_marbles_side_by_side_have_numbers_side_by_side_and_each_line_rings_its_own():
    board = bk.Board(bk.Game(SIDE_BY_SIDE.rules, start=SIDE_BY_SIDE), odds=True)
    lines = {42: "Green, the start hole (42)", 43: "Blue, hole 43", 44: "Green, hole 44"}
    for number, line in lines.items():
        assert hole(SIDE_BY_SIDE, number) == ringed(board, line)


@pytest.mark.parametrize("rules", WAHOOS, ids=repr)
def test_the_numbers_in_any_line_are_those_written_where_the_move_starts_and_ends(rules):
    game = bk.Game(rules, bots="greedy", seed=2)
    game.finish(max_turns=200)
    numbers, checked = numbers_of(game.start), 0
    for step in game.history:
        if step.move and step.move.source not in (None, 0, "c") and step.move.target != "c":
            line, state = scene_of(step.before).line(step.move), step.before
            ends = [numbers[min(numbers, key=lambda at: math.dist(at, it))] for it in line]
            for text in (commentary.told(step), state.renumbered(state.spell_out(step.move))):
                said = re.search(r"from [a-z ]*(H?\d+) to [a-z ]*(H?\d+)", text)
                assert said.groups() == (ends[0], ends[-1]), text
            checked += 1
    assert checked > 30


@pytest.mark.parametrize("rules", WAHOOS, ids=repr)
def test_no_home_hole_shares_a_number_with_the_track(rules):
    homes = ["H1", "H2", "H3", "H4"] * rules.players
    track = [str(number) for number in range(rules.track.holes)]
    assert sorted(numbers_of(rules.start()).values()) == sorted(track + homes)


def test_the_coach_uses_the_boards_numbers_and_a_program_keeps_its_own():
    state = bk.Wahoo(players=2, marbles=2).position(
        {"red": [5], "yellow": [35, 50]}, turn="yellow", dice=[5]
    )
    board = bk.Board(bk.Game(state.rules, start=state))
    press(board, "Coach")
    assert hole(state, 22) == ringed(board, "Move from hole 22 to home hole H1")
    assert "Keeps a marble on hole 7," in words(board)
    assert "Keeps a marble on hole 35," in repr(bk.coach(state))
    press(board, "Pick hole 7", "Move to hole 12")
    assert hole(state, 7) == ringed(board, "Yellow moved 5 holes from 7 to 12.")
    assert board.game.history[-1].move == "35-40"
    assert board.game.history[-1].text == "Yellow moved 5 holes from 35 to 40."


def test_a_finished_partner_is_told_by_the_marble_that_moves():
    rules = bk.Wahoo(partners=True, marbles=1)
    state = rules.position({"red": [58], "yellow": [3], "blue": [18]}, dice=[4])
    board = bk.Board(bk.Game(rules, start=state), odds=True)
    control(board, "If").label = "you move from hole 31 to hole 35"
    assert hole(state, 35) == ringed(board, "Yellow, hole 35, by Blue")
    press(board, "Move to hole 35", "Show odds")
    assert hole(state, 31) == ringed(board, "Red moved 4 holes from 31 to 35 for Yellow.")


def test_holes_are_numbered_on_request_and_a_marble_wears_the_number_that_it_hides():
    board = bk.Board(bk.Game(SIDE_BY_SIDE.rules, start=SIDE_BY_SIDE))
    assert "</text>" not in markup(board)
    press(board, "Options")
    control(board, "Number the holes").value = True
    assert sorted(re.findall(r"(\d+)</text>", markup(board))) == ["40", "42", "43", "44"]
    control(board, "Number the holes").value = False
    assert "</text>" not in markup(board)


@pytest.mark.parametrize(
    ("low", "gap", "tag", "button"),
    [
        ("0.19995", "0.00006", "20%", "20.0%"),
        ("0.12497", "0.00006", "12.5%", "12.5%"),
        ("0.06248", "0.00006", "6%", "6.25%"),
        ("0.19", "0.009", "19\u201320%", "19\u201320%"),
        ("0", "0.0004", "<0.1%", "<0.1%"),
        ("0.99995", "0.00005", ">99.9%", ">99.9%"),
    ],
)
def test_a_figure_is_rounded_as_far_as_its_bound_allows(low, gap, tag, button):
    chance = Chance(Fraction(low), 1, Fraction(gap))
    assert (brief(chance, 0), brief(chance)) == (tag, button)


@given(st.integers(0, 10**7), st.integers(1, 10**5))
@settings(max_examples=50)
def test_the_range_in_a_figures_detail_holds_the_truth(counted, left):
    low, gap = Fraction(counted, 10**7), Fraction(left, 10**7)
    least, most = map(Fraction, re.findall(r"([\d.]+)%", str(Chance(low, 1, gap))))
    assert least <= 100 * low <= 100 * min(low + gap, 1) <= most
    assert most - least <= 100 * gap + Fraction(2, 100)


def crowded(rules, rng):
    """As many pieces as possible, packed together."""
    if isinstance(rules, bk.Wahoo):
        track, first = rules.track, rng.randrange(rules.track.holes)
        holes = rng.sample(range(first, first + 5 * len(rules.seats)), 4 * len(rules.seats))
        places = {
            seat: [(it - track.hole(seat, 0)) % track.holes for it in holes[4 * n : 4 * n + 4]]
            for n, seat in enumerate(rules.seats)
        }
        return rules.position(
            {c: [p for p in ps if p < track.first_home] for c, ps in places.items()}
        )
    middle = [square for square in rules.grid.squares if 3 <= int(square[1:]) <= 6]
    squares = rng.sample(middle, 20)
    own = {"red": squares[:10], "green": squares[10:]}
    return rules.position({c: {it: n % 6 + 1 for n, it in enumerate(own[c])} for c in own})


def apart(one, other):
    across = one[2] <= other[0] or other[2] <= one[0]
    return across or one[3] <= other[1] or other[3] <= one[1]


@pytest.mark.parametrize("rules", [bk.Wahoo(), bk.Wahoo(players=6), bk.ForwardAdvance()], ids=repr)
@given(seed=st.integers(0, 10**6))
@settings(max_examples=10, deadline=None)
def test_every_tag_has_a_place_that_covers_no_other_and_no_number(rules, seed):
    rng = random.Random(seed)
    state = crowded(rules, rng)
    scene = scene_of(state).showing(state)
    tags = [Tag(it.at, rng.choice(["7%", "42%", "0.5%", "<0.1%"])) for it in scene.pieces]
    tags += [Tag(it.at, f"#{n}") for n, it in enumerate(rng.sample(scene.pieces, 4), 1)]
    places, half = arranged(tags, scene), 0.4 * scene.radius
    assert list(places) == tags
    assert all(apart(*pair) for pair in combinations(places.values(), 2))
    faces = [(it.x - half, it.y - half, it.x + half, it.y + half) for it in scene.pieces]
    for place in places.values():
        assert all(apart(place, face) for face in faces)
        assert 0 <= place.left < place.right <= scene.width
        assert 0 <= place.top < place.bottom <= scene.height


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("seed", range(3))
def test_a_reviews_table_adds_up_as_it_is_printed(players, seed):
    game = bk.Game(bk.Wahoo(players=players, marbles=2), bots="random", seed=seed)
    game.finish()
    cells = re.findall(r"<td>([^<]+)", bk.review(game)._repr_html_().replace("\u2212", "-"))
    for seat in range(players):
        *parts, end = map(Fraction, cells[seat::players])
        assert sum(parts) == end
    if players == 1:
        assert end == sum(step.ends_turn for step in game.history)
        assert f"It took {end} in all." in repr(bk.review(game))


def test_a_lone_players_review_says_and_draws_what_was_better():
    rules = bk.Wahoo(players=1, marbles=2)
    game = bk.Game(rules, start=rules.position({"red": [5]}, dice=[6]))
    game.play("5-11")
    review = bk.Review(game)
    assert re.search(
        r"Cost \d\.\d turns: Red moved 6 holes .*? It was better to \w+ ", words(review)
    )
    assert re.search(r"moves that were not the best added \d\.\d\.", words(review))
    press(review, "Show")
    assert re.findall(r'class="bk-tag .*?>(\w+)<', markup(review)) == ["played", "better"]
    assert len({shape.fill for shape in review._view.scene.marks} - {None}) == 2
