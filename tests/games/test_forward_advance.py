"""Forward Advance beyond its worked cases: its words, its refusals, arranging and its bot."""

import statistics

import pytest

import boardkit as bk

RULES = bk.ForwardAdvance()
FIVE_ACROSS = {"a7": 1, "b7": 2, "c7": 3, "d7": 4, "e7": 5}
BACK_RANK = {f"{file}8" for file in "abcdefghij"}


def rolled(red, green, *dice, **keywords):
    return RULES.position({"red": red, "green": green}, dice=dice, **keywords)


@pytest.mark.parametrize(
    ("state", "move", "rule"),
    [
        (rolled({"b3": 2}, {}, 3), "b3-b4", "no 2 is left to spend"),
        (rolled({"b3": 2}, {"c3": 2}, 2), "c3-c4", "red has no marker on c3"),
        (rolled({"b3": 2}, {}, 2), "b3-c4", "only 1s and 6s go diagonally"),
        (rolled({"b3": 2}, {}, 2), "b3-c5", "steps one square, or jumps in a straight line"),
        (rolled({"b3": 2}, {}, 2, 2), "b3-b5", "a jump may pass only over markers"),
        (rolled({"b3": 2}, {"b4": 6}, 2), "b3-b5", "needs 2 equal dice"),
        (rolled({"b3": 2, "b4": 1}, {}, 2), "b3-b4", "its own marker is on b4"),
        (rolled({"b3": 2}, {"b4": 2}, 2), "b3-b4", "equal numbers cannot capture"),
        (rolled({"b3": 2}, {"b4": 3}, 2), "b3-b4", "a 2 cannot capture a higher number"),
        (rolled({"d4": 6}, {"d5": 1}, 6), "d4-d5", "on a safe square cannot be captured"),
        (rolled({"j3": 2}, {}, 2), "j3-k3", "k3 is off the board"),
        (rolled({"b3": 2}, {}, 2), "b3", "a move is written like d2-d3"),
        (rolled({"b3": 2}, {}, 2), "@a8", "no captured marker is waiting"),
        (rolled({"b3": 2}, {}, 2, captured=1), "end", "must be put back first"),
        (rolled({"a8": 2}, {}, captured=1), "@a8", "a8 is taken"),
        (rolled({"b3": 2}, {}, captured=1), "@a6", "goes in its owner's starting area"),
    ],
)
def test_an_illegal_move_names_its_rule(state, move, rule):
    with pytest.raises(bk.IllegalMove, match=rule):
        state.play(move)


def test_a_turn_in_sentences():
    game = bk.Game(RULES, start=rolled({"d2": 2, "d3": 1}, {"e4": 6}))
    game.roll(2, 2, 2)
    for move in ("d2-d4", "d4-e4", "@a7"):
        game.play(move)
    game.roll(6, 1, 3)
    game.play("end")
    game.roll(3, 4, 5)
    game.play("end")
    assert [step.text for step in game.history] == [
        "Red rolled 2, 2 and 2.",
        "Red jumped a 2 from d2 to the safe square d4.",
        "Red moved a super 2 from d4 to e4 and captured Green's 6.",
        "Red put Green's 6 back on a7.",
        "Green rolled 1, 3 and 6.",
        "Green ended the turn, leaving 1, 3 and 6 unused.",
        "Red rolled 3, 4 and 5.",
        "Red cannot play 3, 4 and 5, so the turn ends.",
    ]


@pytest.mark.parametrize(
    ("house_rules", "reason"),
    [
        ({"scoring": "twice"}, "'together' or 'once'"),
        ({"safe": None}, "'any' or 'own'"),
        ({"size": 10}, "size must be a list"),
        ({"size": (10,)}, "two numbers"),
        ({"size": (5, 8)}, "files in size must be a whole number from 6 to 16"),
        ({"size": (10, 17)}, "ranks in size"),
        ({"safe_squares": {"red": ["k1"]}}, "runs from a1 to j8"),
        ({"safe_squares": {"red": "d4"}}, "must be a list"),
        ({"safe_squares": {"red": ["d4"], "green": ["D4"]}}, "both red and green"),
        ({"die": bk.Die([1, 1])}, "six weights"),
    ],
)
def test_impossible_house_rules_are_refused(house_rules, reason):
    with pytest.raises(bk.BoardkitError, match=reason):
        bk.ForwardAdvance(**house_rules)


@pytest.mark.parametrize(
    ("pieces", "keywords", "reason"),
    [
        ({"red": ["a1"]}, {}, "markers must be a dict"),
        ({"red": {"a9": 1}}, {}, "'a9' is not a square"),
        ({"red": {"a1": 7}}, {}, "from 1 to 6, not 7"),
        ({"red": {"a1": 1, "A1": 2}}, {}, "cannot share a1"),
        ({"red": {"a1": 1}, "green": {"a1": 2}}, {}, "cannot share a1"),
        ({"red": {"a1": 1, "a2": 1, "a3": 1}}, {}, "only two 1s"),
        ({"green": {"a1": 1, "a2": 1}}, {"captured": 1}, "only two 1s"),
        ({}, {"dice": [1, 2, 3, 4]}, "at most three dice"),
        ({}, {"dice": [1, 2, 3], "captured": 1}, "A capture spends a die"),
        ({}, {"scored": {"red": [1]}}, "scoring='once'"),
        ({"red": FIVE_ACROSS | {"f7": 6}}, {"dice": [1]}, "already won"),
    ],
)
def test_an_impossible_position_is_refused(pieces, keywords, reason):
    with pytest.raises(bk.BoardkitError, match=reason):
        RULES.position(pieces, **keywords)


def test_moves_go_by_file_then_rank_then_direction_and_end_comes_last():
    state = rolled({"c1": 2, "b3": 1, "b2": 2}, {}, 1, 2, 2)
    assert " ".join(map(str, state.moves())) == (
        "b2-b4 b2-b1 b2-a2 b2-c2 b3-b4 b3-a3 b3-c3 b3-a4 b3-c4 b3-a2 b3-c2 c1-c2 c1-b1 c1-d1 end"
    )
    assert list(map(str, rolled({}, {}, captured=1).moves()))[:3] == ["@a7", "@a8", "@b7"]


def test_a_win_by_capture_waits_until_the_marker_is_back():
    state = rolled(FIVE_ACROSS | {"f6": 6}, {"f7": 1}, 6).play("f6-f7")
    assert (state.winner, state.captured, state.needs_roll) == (None, 1, False)
    assert state.play("@a8").winner == "red"


def test_a_number_scored_once_survives_its_marker_leaving():
    state = bk.ForwardAdvance(scoring="once").position({"red": {"a6": 2}}, dice=[2, 2])
    assert state.play("a6-a7").play("a7-a6").scored == {"red": (2,), "green": ()}


def test_only_a_square_of_its_own_color_makes_a_marker_super_under_safe_own():
    pieces = {"red": {"d4": 1, "g5": 1}, "green": {"c4": 6, "h5": 6}}
    state = bk.ForwardAdvance(safe="own").position(pieces, dice=[1])
    assert [str(move) for move in state.moves() if move.captures] == ["d4-c4"]


def test_pieces_are_read_only():
    pieces = RULES.start().pieces
    for mapping in (pieces, pieces["red"]):
        with pytest.raises(TypeError, match="read-only"):
            mapping["a1"] = 1


def test_a_color_may_arrange_its_markers():
    red = {f"{file}{rank}": n for n, file in enumerate("abchij", 1) for rank in (1, 2)}
    state = RULES.start(arrangement={"red": red})
    assert state.pieces == {"red": red, "green": RULES.start().pieces["green"]}


@pytest.mark.parametrize(
    ("red", "reason"), [({"a3": 1}, "outside red's starting area"), ({"a1": 1}, "twelve markers")]
)
def test_an_impossible_arrangement_is_refused(red, reason):
    with pytest.raises(bk.BoardkitError, match=reason):
        RULES.start(arrangement={"red": red})


def test_markers_swap_only_in_a_starting_position():
    start = RULES.start()
    swap = next(move for move in RULES.rearrangements(start, "red") if str(move) == "c1-h2")
    assert RULES.rearranged(start, swap).pieces["red"] == start.pieces["red"] | {"c1": 6, "h2": 1}
    assert RULES.rearrangements(RULES.position(start.pieces, turn="green"), "red")  # It may start.
    for state in (rolled({"a1": 1}, {}), start.roll(1, 2, 3).play("c2-c3").play("end")):
        assert not RULES.rearrangements(state, "red")


def test_the_text_board():
    state = bk.ForwardAdvance(size=(6, 6)).position(
        {"red": {"b3": 2, "a5": 1}, "green": {"f4": 6}}, dice=[2, 5]
    )
    assert str(state).splitlines() == [
        " 6  .   .   .   .   .   .",
        " 5  R1  .   .   .   .   .",
        " 4  .  [. ] .   .  [. ] G6",
        " 3  .  [R2] .   .  [. ] .",
        " 2  .   .   .   .   .   .",
        " 1  .   .   .   .   .   .",
        "    a   b   c   d   e   f",
        "Red needs 2, 3, 4, 5 and 6. Green needs 1, 2, 3, 4, 5 and 6.",
        "Red to play 2 and 5.",
    ]


def greedy_choices(state):
    games = (bk.Game(RULES, bots="greedy", seed=seed, start=state) for seed in range(20))
    return {game.step().move.target for game in games}


def test_greedy_goes_forward():
    assert greedy_choices(rolled({"b3": 2}, {}, 2)) == {"b4"}


def test_greedy_captures_a_marker_that_has_come_far():
    assert greedy_choices(rolled({"b2": 4}, {"a2": 1}, 4)) == {"a2"}


def test_greedy_takes_a_win_over_a_rich_capture():
    state = rolled(FIVE_ACROSS | {"j6": 6, "a1": 5}, {"b1": 1}, 5, 6)
    assert greedy_choices(state) <= {"i7", "j7"}


def test_greedy_spreads_captured_markers_along_the_back_rank():
    choices = greedy_choices(rolled({}, {}, captured=3))
    assert choices <= BACK_RANK
    assert len(choices) > 3


def test_two_greedy_bots_finish():
    games = [bk.Game(RULES, bots="greedy", seed=seed) for seed in range(9)]
    assert all(game.finish(max_turns=1_000).winner for game in games)
    # A separate implementation's median is 85. That of nine games has a standard error near 12.
    turns = [sum(step.ends_turn for step in game.history) for game in games]
    assert statistics.median(turns) == pytest.approx(85, abs=36)
