"""Each lesson agrees with itself: its keys, its replies, its paper, and when it tells what."""

import html
import re
from fractions import Fraction

import pytest

import boardkit as bk
from boardkit.lessons import Question, TryIt
from boardkit.lessons.cards.try_it import charts_with_exact
from boardkit.lessons.loading import load
from boardkit.lessons.printing.pack import pack_pages
from boardkit.lessons.records import Run, TryItRecord
from tests.in_memory import MemoryClass
from tests.lessons.doing import complete
from tests.lessons.editing import edited, save
from tests.lessons.keys import LESSONS, activities, address, name
from tests.widgets.looking import unstacked, words

OTHER_PEOPLE = re.compile(r"partner|classmate|the class|your table|neighbor|in pairs|a pair", re.I)
TRIALS_SO_FAR = re.compile(r"in [\d,]+ of [\d,]+\. Estimate")  # By luck it may be 600 of 1,000.

# The same number turns up earlier, but as something else.
COINCIDENCES = {14: ["you cannot move at all"]}  # A marble also comes in on 2 rolls out of 6.


def task(number, phrase):
    [found] = (it for it in activities(LESSONS[number - 1]) if phrase in it.prompt)
    return found


def text_of(markup):
    return html.unescape(
        re.sub(r"<(style|script|svg).*?</\1>|<[^>]*>", " ", unstacked(markup), flags=re.S)
    )


def replies(part):
    slips = getattr(part, "slips", {}).values()
    return " ".join([getattr(part, "hint", ""), *slips])


def gives_away(text, answer, *, or_rounded):
    """Whether a fraction, a count such as "96 of 216" or a percentage in the text is the answer."""
    pairs = re.findall(r"(?<![\d.,])([\d,]*\d)(?:/| of | out of )([1-9][\d,]*)", text)
    if any(Fraction(*(int(it.replace(",", "")) for it in pair)) == answer for pair in pairs):
        return True
    forms = [f"{float(answer):.{digits}%}" for digits in (0, 1, 2)] if or_rounded else []
    if answer > 10 and or_rounded:
        forms.append(f"{float(answer):,g}")
    return any(re.search(rf"(?<![\d.,/]){re.escape(it)}(?![\d%/]|,\d)", text) for it in forms)


async def told_too_soon(lesson, room):
    page = await room.lesson(room.new_pupil(), address(lesson))
    cards = iter(enumerate(page.cards, 1))
    # Trials may hit on the right percentage by luck, so a card is searched for fractions only.
    written, on_cards, asked, found = "", "", set(), []
    for part in load(lesson).parts:
        if isinstance(part, str):
            written += f" {part}"
            continue
        written += f" {part.prompt} {part.paper or ''} {text_of(part.on_paper())}"
        answer = getattr(part, "answer", "")
        is_new = not isinstance(answer, str) and answer not in asked
        if is_new and (
            gives_away(written, answer, or_rounded=True)
            or gives_away(on_cards, answer, or_rounded=False)
        ):
            found.append(part.prompt)
        questions = [part, *(it.question for it in getattr(part, "blanks", {}).values())]
        asked |= {it.answer for it in questions if isinstance(it, Question)}
        count, card = next(cards)
        on_cards += f" {words(card)}"
        await complete(page, count)
        on_cards += f" {TRIALS_SO_FAR.sub('', words(card))}"
        written += f" {replies(part)} {getattr(part, 'why', '') * isinstance(part, Question)}"
    return found


@pytest.mark.anyio
@pytest.mark.parametrize("lesson", LESSONS, ids=name)
async def test_no_answer_is_printed_before_it_is_asked(folder, lesson):
    found = await told_too_soon(lesson, MemoryClass(folder))
    excused = COINCIDENCES.get(LESSONS.index(lesson) + 1, [])
    assert [prompt for prompt in found if not any(it in prompt for it in excused)] == []
    assert len(found) == len(excused)


@pytest.mark.anyio
async def test_that_check_catches_a_card_that_comes_too_soon(folder):
    lesson = edited(6)
    [question] = (it for it in lesson.cells if "Your friend has told you nothing" in it["source"])
    [trials] = (it for it in lesson.cells if "trials = TryIt" in it["source"])
    lesson.cells.remove(question)
    lesson.cells.insert(lesson.cells.index(trials), question)
    save(lesson, folder / "lessons")
    [prompt] = await told_too_soon(lesson, MemoryClass(folder))
    assert prompt.startswith("Your friend has told you nothing")


@pytest.mark.parametrize(
    ("number", "later", "other"),
    [(3, "Only a 6 gets in", "1 to 5 get in"), (9, "8 away", "6 away")],
)
def test_the_look_back_keeps_a_later_answer_to_itself(number, later, other):
    [trials] = (it for it in activities(LESSONS[number - 1]) if isinstance(it, TryIt))
    run = Run(1, 1000, counts=[(1, 1000)], readings=[])
    charts = charts_with_exact(trials, TryItRecord(runs={later: run, other: run}))
    assert other in charts
    assert later not in charts


@pytest.mark.parametrize("names", [["Heads"], "Tails"])
def test_only_a_choice_can_be_asked_later(names):
    futures = {"Tails": bk.Future(bk.Draws(bk.Coin()).start(), rolls=1)}
    with pytest.raises(bk.BoardkitError, match="asked_later takes a list of names"):
        TryIt("Toss.", futures, lambda state: state.results, asked_later=names)


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_every_task_on_paper_has_a_key_and_can_be_done_alone(lesson):
    for it in activities(lesson):
        assert it.paper.key if it.paper else it.key(), it.prompt
        if OTHER_PEOPLE.search(str(it.paper or it.prompt)):
            assert it.paper.alone, it.prompt
            assert not OTHER_PEOPLE.search(it.paper.alone)


def test_no_printed_page_has_raw_latex_or_markdown():
    for file, page in pack_pages(LESSONS[0].path.parent).items():
        assert not re.findall(r"\$|\\[a-zA-Z(]|\*\w|\^\{", text_of(page)), file


@pytest.mark.parametrize(
    ("number", "phrase", "key"),
    [
        (3, "After each miss", "Red wins with probability 13/27, and Yellow with 26/81"),
        (5, "Put more red markers", "give 208 of 216"),
        (6, "Uncover one die", "1 if the two are equal, and 1/3 if they differ"),
        (7, "Fill in the tree", "rolling again is 1/3"),
        (9, "Fill in every branch", "1/6 from 3 away, 1/6 from 2 away, 1/6 from 1 away"),
        (10, "these bots", "Nobody is better"),
        (10, "the die that you played with", "about 46%"),
    ],
)
def test_a_key_answers_the_worksheets_own_task(number, phrase, key):
    assert key in task(number, phrase).paper.key


@pytest.mark.parametrize(
    ("number", "phrase", "typed", "verdict", "reply"),
    [
        (2, "probability of missing three", "8/27", "right", "64 of 216"),
        (8, "Now Red is 7", "11/180", "right", ""),
        (8, "Now Red is 7", "1/5", "wrong", "a 6 and then 1 more"),
        (10, "Thirty students", "0.6712", "right", ""),
        (10, "Thirty students", "109%", "wrong", "Adding counts"),
        (10, "Thirty students", "1.092", "wrong", "Adding counts"),
        (1, "no six in 12 rolls", "(5/6)^12", "unclear", ""),
    ],
)
def test_working_from_the_page_gets_the_right_reply(number, phrase, typed, verdict, reply):
    judged = task(number, phrase).judge(typed)
    assert judged.verdict == verdict
    assert reply in judged.reply


def test_intervals_wait_behind_a_switch_for_younger_pupils():
    shown = [activities(lesson)[0].lesson.intervals for lesson in LESSONS[:10]]
    assert shown == [False] * 5 + [True] * 5
