"""Whose row a name means, on homework and on a newer list."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardkit.book import pupils
from boardkit.book.book import Book
from boardkit.book.classes import add_class
from boardkit.book.naming import in_order, likeliest_first, short_name
from boardkit.book.rows import Listed

ASKED = None  # The work gets a row of its own, which is put to her.


class Form:
    def __init__(self, *lines):
        self.book = Book()
        self.id = add_class(self.book, "7A")
        self.keep(*lines)

    def keep(self, *lines):
        lines = [it if isinstance(it, Listed) else Listed(it, "", {}) for it in lines]
        pupils.keep_list(self.book, self.id, lines)

    @property
    def rows(self):
        return [it for it in pupils.pupils_of(self.book, self.id) if not it.joined_to]

    def row_for(self, typed, browser="a browser"):
        row = pupils.row_for(self.book, self.id, typed, browser)
        return pupils.one_pupil(self.book, self.id, row.joined_to or row.id)

    def meant_by(self, typed, browser="a browser"):
        return row.name if (row := self.row_for(typed, browser)).is_listed else ASKED

    def join(self, one, other):
        pupils.join(self.book, self.id, one.id, other.id)


def numbered(name, number):
    return Listed(name, "", {"Student ID": number})


@pytest.mark.parametrize(
    ("names", "typed", "meant"),
    [
        (["Thomas James", "James Thomas"], "James Thomas", "James Thomas"),
        (["Thomas James", "James Thomas"], "thomas  james", "Thomas James"),
        (["Thomas James", "James Thomas"], "Thomas, James", "James Thomas"),
        (["Thomas James"], "James Thomas", ASKED),
        (["Lê Thị Hà", "Lê Thị Hạ"], "Lê Thị Hạ", "Lê Thị Hạ"),
        (["Lê Thị Hà", "Lê Thị Hạ"], unicodedata.normalize("NFD", "LÊ THỊ HẠ"), "Lê Thị Hạ"),
        (["Lê Thị Hà", "Lê Thị Hạ"], "Le Thi Ha", ASKED),
        (["Lê Thị Hà", "Le Thi Ha"], "Le Thi Ha", "Le Thi Ha"),
        (["Đỗ Minh", "Søren Łuk"], "do minh", "Đỗ Minh"),
        (["Đỗ Minh", "Søren Łuk"], "Soren Luk", "Søren Łuk"),
        (["Işık Yılmaz"], "IŞIK YILMAZ", "Işık Yılmaz"),  # noqa: RUF001
        (["Mia O'Hara"], "Mia O\u2019Hara", "Mia O'Hara"),
        (["Mia O'Hara"], "mia o hara", "Mia O'Hara"),
        (["Mia O'Hara", "Mia Ohara"], "Mia Ohara", "Mia Ohara"),
        (["Mia O'Hara", "Mia Ohara"], "mia ohara", ASKED),
        (["Anne-Marie Roy"], "annemarie roy", "Anne-Marie Roy"),
        (["Sam Lee", "Sam Lee"], "Sam Lee", ASKED),
        (["Sam Lee", "Ana Silva"], "Sam", ASKED),
        (["Sam Lee", "Ana Silva"], "Sam Lea", ASKED),
        (["王小明", "王小朋"], "王 小明", "王小明"),
        (["王小明", "王小朋"], "小明", ASKED),
        (["かとう", "かどう"], "かどう", "かどう"),
        (["かとう"], "かどう", ASKED),
        (["राम", "रमा"], "रमा", "रमा"),
        (["राम"], "रमा", ASKED),
        (["Ελένη Παππάς"], "ΕΛΕΝΗ ΠΑΠΠΑΣ", "Ελένη Παππάς"),
        (["علي حسن", "حسن علي"], "حسن علي", "حسن علي"),
        (["1", "10", "11"], "01", "1"),
        (["1", "10", "11"], "\uff11\uff10", "10"),
        (["1", "10", "11"], "1 1", ASKED),
        (["1", "10", "11"], "100", ASKED),
        (["Seat 7", "Seat 17"], "seat7", "Seat 7"),
        (["Seat 7", "Seat 17"], "seat07", "Seat 7"),
        (["7", "007"], "007", "007"),
    ],
)
def test_a_typed_name_goes_to_its_pupil_or_is_put_to_her(names, typed, meant):
    assert Form(*names).meant_by(typed) == meant
    assert Form(*reversed(names)).meant_by(typed) == meant


# Each tuple has ways to write one name, and no way is in two of them.
GIVEN = [("Hà", "Hạ", "Ha", "HA"), ("Anne-Marie", "Anne Marie", "annemarie"), ("James", "james")]
FAMILY = [
    ("O'Hara", "O\u2019Hara", "OHARA"),
    ("James",),
    ("Иванов", "иванов"),
    ("7", "07"),
    ("17",),
]
NAMES = [[f"{a} {b}" for a in one for b in other] for one in GIVEN for other in FAMILY]
names = st.sampled_from(NAMES).flatmap(st.sampled_from)


@settings(max_examples=200)
@given(st.lists(names, min_size=1, max_size=12), names)
def test_no_name_is_guessed_and_none_that_is_clear_is_missed(listed, typed):
    [ways] = (it for it in NAMES if typed in it)
    fits, meant = [it for it in listed if it in ways], Form(*listed).meant_by(typed)
    assert meant == Form(*reversed(listed)).meant_by(typed)
    if typed in listed:
        assert meant == (typed if listed.count(typed) == 1 else ASKED)
    elif len(fits) == 1:
        assert meant == fits[0]
    else:
        assert meant is ASKED or (meant in fits and fits.count(meant) == 1)


@given(st.lists(names, max_size=8), st.lists(names, max_size=4), st.randoms())
def test_a_longer_list_in_any_order_keeps_each_row(listed, more, random):
    before = (form := Form(*listed)).rows
    form.keep(*random.sample(listed + more, len(listed + more)))
    assert form.rows[: len(before)] == before
    assert sorted(it.name for it in form.rows) == sorted(listed + more)
    assert len({it.nickname for it in form.rows}) == len(form.rows)


@pytest.mark.parametrize(
    ("old", "new", "rows"),
    [
        (["Ana Silva", "Ben Roy"], ["Ben Roy", "Cy Wu"], ["Ana Silva", "Ben Roy", "Cy Wu"]),
        (["zoe ohara"], ["Zoë O'Hara"], ["Zoë O'Hara"]),
        (["Zoë OHara"], ["Zoë O Hara"], ["Zoë O Hara"]),
        (["Lê Thị Hà"], ["Lê Thị Hạ"], ["Lê Thị Hà", "Lê Thị Hạ"]),
        (["Le Ha"], ["Lê Hà", "Lê Hạ"], ["Le Ha", "Lê Hà", "Lê Hạ"]),
        (["Sam Lee"], ["Sam Lee", "Sam Lee"], ["Sam Lee", "Sam Lee"]),
        (["Sam Lee"], [numbered("Sam Lee", "1")], ["Sam Lee"]),
        ([numbered("Sam Lee", "1")], [numbered("Sam Park", "1")], ["Sam Park"]),
        ([numbered("Sam Lee", "1")], [numbered("Sam Lee", "2")], ["Sam Lee", "Sam Lee"]),
    ],
)
def test_an_updated_list(old, new, rows):
    first = (form := Form(*old)).rows[0].id
    form.keep(*new)
    assert [it.name for it in form.rows] == rows
    assert form.rows[0].id == first


def test_two_with_one_name_are_followed_by_their_numbers():
    form = Form(numbered("Sam Lee", "1"), numbered("Sam Lee", "2"))
    form.keep(numbered("Sam Lee", "2"), numbered("Sam Lee", "1"))
    assert [it.cells["Student ID"] for it in form.rows] == ["1", "2"]


def test_she_is_asked_once_about_each_of_two_with_one_name():
    form = Form("Sam Lee", "Sam Lee")
    one, other = form.rows
    form.join(form.row_for("Sam Lee", "at home"), other)
    assert form.row_for("sam lee", "at home") == other
    assert form.meant_by("Sam Lee", "at the library") is ASKED
    assert one.in_full != other.in_full


def test_a_name_that_was_listed_twice_is_clear_once_its_rows_are_joined():
    form = Form("Sam Lee", "Sam Lee")
    form.join(*form.rows)
    assert form.meant_by("Sam Lee") == "Sam Lee"


@pytest.mark.parametrize(("other", "meant"), [("Ana Silva", "Sam Lee"), ("Sam Roy", ASKED)])
def test_her_answer_holds_in_any_browser_unless_it_could_be_another(other, meant):
    form = Form("Sam Lee", other)
    form.join(form.row_for("Sam"), form.rows[0])
    assert form.meant_by("sam", "another browser") == meant


def test_with_no_list_an_accent_tells_two_apart():
    form = Form()
    assert form.row_for("Hà", "one") == form.row_for("hà", "two") != form.row_for("Hạ", "one")


def test_a_list_takes_in_the_work_that_came_before_it():
    form = Form()
    for typed in ("zoe roy", "Sam"):
        form.row_for(typed)
    form.keep("Zoë Roy", "Sam Lee")
    assert [it.name for it in form.rows] == ["Sam", "Zoë Roy", "Sam Lee"]


def test_rows_that_she_has_separated_stay_apart_when_the_list_is_given_again():
    form = Form()
    stranger = form.row_for("Lê Hạ")
    form.keep("Lê Hà")
    form.book.change("pupils", stranger.id, joined_to="")
    form.keep("Lê Hà", "Ben Roy")
    assert stranger in form.rows


def test_two_with_one_first_name_and_initial_each_have_a_name_to_tap():
    form = Form("Ana Silva", "Ana Santos")
    assert [it.nickname for it in form.rows] == ["Ana S.", "Ana S. (2)"]
    assert form.meant_by("Ana S.") is ASKED


@pytest.mark.parametrize(
    ("name", "first", "short"),
    [
        ("Ana Silva", "", "Ana S."),
        ("Silva, Ana", "", "Ana S."),
        ("Mary Ann Jones", "Mary Ann", "Mary Ann J."),
        ("Lê Thị Hà", "Hà", "Hà L."),
        ("Ana Silva (7B)", "", "Ana S."),
        ("Иван Петров", "", "Иван П."),
        ("王小明", "小明", "小明 王."),
        ("Seat 12", "", "Seat 12"),
        ("12", "", "12"),
    ],
)
def test_a_device_gets_only_a_first_name_and_an_initial(name, first, short):
    assert short_name(name, first) == short


def test_names_are_in_the_order_of_a_register():
    names = ["2", "10", "adam", "Émile", "Seat 9", "Seat 10", "Zoe"]
    assert sorted(names[3:] + names[:3], key=in_order) == names


def test_the_likeliest_pupil_is_offered_first():
    rows = Form("Ben Roy", "Sam Featherstonehaugh", "Pam Wu").rows
    assert likeliest_first("sam", rows)[0].name == "Sam Featherstonehaugh"
    assert likeliest_first("Roy Ben", rows)[0].name == "Ben Roy"
