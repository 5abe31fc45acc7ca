"""Real results of any chance device: typed, tapped, on paper and in a sheet."""

import pytest

import boardkit as bk
from boardkit.lessons import DiceTally, TryIt, read_rolls
from boardkit.lessons.sheets.real_rolls import rolls_in_text
from boardkit.lessons.sheets.targets import targets_in
from tests.lessons.test_sheets import count
from tests.widgets.looking import control, enter, everything, labels, press, shown, words

H, T, R, B, L = "heads", "tails", "red", "blue", "Light blue"
COIN, D8, D12 = bk.Coin(), bk.Die([1] * 8), bk.Die([1] * 12)
SPINNER, BAG = bk.Spinner({R: 1, B: 2, L: 1}), bk.Bag({R: 3, B: 2})
POINTS = bk.Spinner({-1: 1, 0: 1, 1: 1, 10: 1})


def spinner(*names):
    return bk.Spinner(dict.fromkeys(names, 1))


@pytest.mark.parametrize(
    ("die", "text", "faces", "bad"),
    [
        (D12, "11 12", [11, 12], []),
        (D12, "10, 01, twelve", [10, 1, 12], []),
        (D12, "1112 13 0 4", [4], ["1112", "13", "0"]),
        (bk.Die([1] * 20), "1. 20\n2. 19", [20, 19], []),
        (bk.Die([1] * 30), "twenty one", [], ["twenty", "one"]),
        (D8, "11 12", [], ["11", "12"]),
        (D8, "8172", [8, 1, 7, 2], []),
        (POINTS, "10 \u22121 0 -1 1-1", [10, -1, 0, -1], ["1-1"]),
        (COIN, "HTTH", [H, T, T, H], []),
        (COIN, "Head, TAILS and then h-t.", [H, T, H, T], []),
        (COIN, "Toss 1: H, toss 2: T", [H, T], []),
        (COIN, "My tosses: HT hat", [H, T], ["hat"]),
        (COIN, "7 heads 5 tails", [], ["7 heads 5 tails"]),
        (COIN, "Heads: 7", [], ["Heads: 7"]),
        (SPINNER, "light  BLUE blue red light-blue", [L, B, R, L], []),
        (SPINNER, "1. light blue\n2. red", [L, R], []),
        (SPINNER, "light\nblue lb", [B], ["light", "lb"]),
        (spinner("black", B), "b bl blu", [B], ["b", "bl"]),
        (spinner("green", R), "gr rg", [R, "green"], ["gr"]),
        (spinner(R, B, "red blue"), "red blue, red blue red", ["red blue", R], ["red blue"]),
        (spinner("£1", "£1.50", "1/2"), "£1.50 £1 1/2", ["£1.50", "£1", "1/2"], []),
        (spinner("A", "B"), "a B abba", list("ABABBA"), []),
        (bk.Bag({R: 1, B: 0}), "red blue", [R], [B]),
    ],
)
def test_results_are_read_rightly_or_not_at_all(die, text, faces, bad):
    assert rolls_in_text(text, die) == (faces, bad)


def test_a_spinners_card_takes_taps_and_typing_and_names_its_labels():
    tally = DiceTally("Spin.", rolls=3, die=SPINNER)
    press(card := shown(tally), L)
    said = enter(card, "blue pink b", "Your spins", "Add")
    assert "Added 2 spins. Not a spin of this spinner: 'pink'." in said
    assert control(card, "Your spins").value == "pink"
    record = tally.slots.record_of(tally)
    assert (record.mine, dict(record.notes())["You: blue"]) == ([3, 2, 2], 2)
    press(card, "No spinner? Spin for me", "Spin 100 more")
    assert "has spun 100 times" in words(card)
    assert (len(record.mine), set(record.computer)) == (4, {1, 2, 3})
    assert "roll" not in (words(card) + str(labels(card))).lower()


def test_the_cards_chart_counts_each_label():
    press(card := shown(DiceTally("Spin.", rolls=3, die=SPINNER)), L, B, B)
    markup = " ".join(str(getattr(it, "value", "")) for it in everything(card))
    assert "red: 0, blue: 2 and Light blue: 1." in markup


def test_a_bag_never_runs_out_and_says_why():
    tally = DiceTally("Draw.", rolls=1, die=BAG)
    press(card := shown(tally), R, "Draw 100 more")
    assert "has drawn 100 times" in words(card)
    assert all("Put the counter back" in it for it in (words(card), tally.on_paper()))


def test_a_d20s_table_is_split_to_fit_the_page():
    page = DiceTally("Roll.", die=bk.Die([1] * 20)).on_paper()
    assert [it.count('scope="col"') for it in page.split("<table")[1:]] == [11, 12]


def test_a_tally_needs_a_device():
    with pytest.raises(bk.BoardkitError, match="Die, Coin, Spinner or Bag, not 12"):
        DiceTally("Roll.", die=12)


@pytest.fixture
def read(tmp_path):
    def read(text, faces):
        (path := tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
        found = read_rolls(path, faces=faces)
        return {name: {face: n for face, n in counts.items() if n} for name, counts in found}

    return read


@pytest.mark.parametrize(
    ("faces", "text", "expected"),
    [
        (COIN, "Name,Heads,Tails,Total\nH,7,5,12", {"H": {H: 7, T: 5}}),
        (COIN, "Group,T,H\nA,1,2", {"A": {H: 2, T: 1}}),
        (COIN, "Heads,Tails\n7,5", {"Row 2": {H: 7, T: 5}}),
        (COIN, ",Number of heads,Number of tails\nAnn,7,5", {"Ann": {H: 7, T: 5}}),
        (COIN, "Name,Toss 1,Toss 2\nA,H,tails", {"A": {H: 1, T: 1}}),
        (COIN, "Name,1,2,3\nA,H,T,T", {"A": {H: 1, T: 2}}),
        (COIN, "Name,Tosses\nA,HTTH", {"A": {H: 2, T: 2}}),
        (COIN, "Toss,Result\n1,H\n2,T\n3,H", {"Paper": {H: 2, T: 1}}),
        (COIN, ",Heads,Tails\nA,7,0", {"A": {H: 7}}),
        (bk.Bag({R: 1, B: 1, L: 0}), "Name,Red,Blue,Light blue\nA,1,2,0", {"A": {R: 1, B: 2}}),
        (COIN, "Ann's tosses,Bob's tosses\nH,T\nH,H", {"Ann": {H: 2}, "Bob": {H: 1, T: 1}}),
        (SPINNER, "Name,Red,Blue,Light blue\nA,1,0,3", {"A": {R: 1, L: 3}}),
        (SPINNER, "Colour,Frequency\nRed,2\nblue,0\nlight blue,4", {"Paper": {R: 2, L: 4}}),
        (BAG, "Colour,Expected,Observed\nred,6,7\nblue,4,3", {"Paper": {R: 7, B: 3}}),
        (BAG, "Name,Colour\nA,red\nA,blue", {"A": {R: 1, B: 1}}),
        (POINTS, "Name,Spin 1,Spin 2,Spin 3\nA,0,-1,10", {"A": {0: 1, -1: 1, 10: 1}}),
        (POINTS, "Name,-1,0,1,10\nA,2,3,4,5", {"A": {-1: 2, 0: 3, 1: 4, 10: 5}}),
        (12, "Name,Rolls\nA,11 12 1", {"A": {1: 1, 11: 1, 12: 1}}),
        (12, f"Name,{','.join(f'{n}s' for n in range(1, 13))}\nA{',0' * 11},4", {"A": {12: 4}}),
    ],
)
def test_a_sheet_gives_counts_by_label(read, faces, text, expected):
    assert read(text, faces) == expected


@pytest.mark.parametrize(
    ("faces", "text", "why"),
    [
        (SPINNER, "Name,Red,Blue\nA,1,2", "columns B and C"),
        (COIN, "Name,Heads\nA,7", "'Toss 1'|not heads or tails"),
        (COIN, "heads,tails\ntails,tails", "row of headings"),
        (COIN, "Name,Toss 1,Toss 2\nA,H,edge", "'edge' is not heads or tails"),
        (COIN, "Name,Guess,Toss 1\nA,H,T", "column B"),
        (spinner(1, 2, 3), "Name,1,2,3\nA,1,2,3\nB,2,2,2", "columns B to D"),
        (spinner(10, 20, 50), "20,10,50\n10,10,20", "row of headings"),
        (12, "Name,Roll\nA,1112", "not a roll from 1 to 12"),
        ("coin", "", "or a Die, Coin, Spinner or Bag"),
    ],
)
def test_a_sheet_in_doubt_is_refused(read, faces, text, why):
    with pytest.raises(bk.BoardkitError, match=why):
        read(text, faces)


@pytest.mark.parametrize(
    ("quantity", "text", "totals"),
    [
        (lambda it: it.results[1], "Name,Red,Blue\nA,3,2", {R: 3, B: 2}),
        (lambda it: it.results[1], "Name,Results\nA,RRB\nB,Blue", {R: 2, B: 2}),
        (
            lambda it: it.results,
            'Name,Go 1,Go 2,Go 3\nA,RB,"red, blue",blue red',
            {str((R, B)): 2, str((B, R)): 1},
        ),
        (lambda it: it.results, "Name,RR,BB\nA,3,1", {str((R, R)): 3, str((B, B)): 1}),
    ],
)
def test_an_experiments_labels_are_read(quantity, text, totals):
    task = TryIt("Draw two.", bk.Future(bk.Draws(BAG, BAG).start(), rolls=2), quantity)
    replies = ["Counts", "It never"] if "RR,BB" in text else []
    assert count(text, targets_in([task])[1], *replies) == totals
