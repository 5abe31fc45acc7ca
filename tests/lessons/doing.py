"""What a pupil does with each kind of card, with no browser. Each begins with a mistake."""

from fractions import Fraction

from boardkit.engine.allowance import Allowance
from boardkit.games.draws import Draws
from boardkit.lessons.answers import short
from boardkit.session.session import IN_SECONDS, MOST_PRESSES
from tests.in_memory import reads, until
from tests.widgets.looking import control, enter, everything, labels, press, words


def text_of(answer):
    if isinstance(answer, str):
        return answer
    if isinstance(answer, float):
        return short(answer)
    return f"{float(answer):.4f}" if answer.denominator > 10**6 else str(Fraction(answer))


def go_on_too_soon(card):
    press(card, "Continue")
    assert "Continue" in labels(card)


def again(task):
    return "Try it again" if isinstance(task.position.rules, Draws) else "Put the pieces back"


async def play(card, task):
    go_on_too_soon(card)
    for _ in range(task.rolls):
        press(card, task.position.next_device().words.use.title(), again(task))
    press(card, "Continue")


async def prediction(card, task):
    if task.choices:
        press(card, task.choices[-1], "Lock it in")
    else:
        enter(card, "50 %" if task.unit is None else "3", "Your guess", "Lock it in")


async def question(card, task):
    for answer, reply in [*list(task.slips.items())[:1], (task.answer, "Right")]:
        press(card, answer) if task.choices else enter(card, text_of(answer))
        assert reply in words(card), words(card)


async def try_it(card, task):
    go_on_too_soon(card)
    for name in list(task.choices)[:2]:
        press(card, *[name] * bool(name), "1,000")
        await until(lambda: "Stop" not in labels(card), lambda: "the trials")
    press(card, "Continue")


async def look_back(card, task):
    assert task.prediction.key() in words(card)
    assert "with the exact answer" in words(card)
    enter(card, "Chance has no memory.", "In your words", "Save")


async def dice_tally(card, task):
    enter(card, "3, 6, 1, 4, 4, 2, 9, 5, 1, 3, 3, 2 six", "Your rolls", "Add")
    press(card, "Roll 100 more", "Continue")


def fill(card, answers):
    [blanks] = (part for part in everything(card) if hasattr(part, "verdicts"))
    blanks.answers = answers
    press(card, "Check")
    return words(card)


async def fill_in(card, task):
    first = next(iter(task.answers))
    assert "All right" not in fill(card, task.answers | {first: ""})
    fill(card, task.answers)


async def outcome_grid(card, task):
    [squares] = (part for part in everything(card) if hasattr(part, "painted"))
    squares.painted = task.wanted[:1]
    press(card, "Check my painting", "Check my painting", "Finish it for me")


async def move_and_watch(card, task):
    go_on_too_soon(card)
    control(card, next(it for it in labels(card) if it.startswith("Lift"))).click()
    press(card, "Continue")


async def peek(card, task):
    go_on_too_soon(card)
    press(card, *["Roll again", "Uncover die 1", "Uncover die 2"] * 2, "Continue")


async def two_way_table(card, task):
    go_on_too_soon(card)
    press(card, next(iter(task.rows)), next(iter(task.columns)), "Continue")


async def die_test(card, task):
    press(card, "Roll 200")
    assert "weights" not in words(card)
    press(card, "It is fair")


async def match(card, task):
    press(card, "Play 10 matches")
    await reads(card, "of 100 games")
    press(card, "Continue")


async def studio(card, task):
    press(card, "Make a stall", "Next: play it", "Play once")
    await until(lambda: task.slots.record_of(task).versions[0].plays, lambda: "the go")
    press(card, "Next: predict")
    enter(card, "-1", "Your guess", "Lock it in")
    press(card, "Next: run many games")
    for count in ("10", "1,000", "10,000"):
        press(card, f"Run {count}")
        await until(lambda it=count: f"Run {it} again" in labels(card), lambda: "the trials")
    press(card, "Next: the exact answer")
    await reads(card, "Out of 10,000")
    press(card, "Next: change it")
    enter(card, "It is not fair.", "Explain it in your own words", "Finish my project")


WAYS = [play, prediction, question, try_it, look_back, dice_tally, fill_in, outcome_grid]
WAYS += [move_and_watch, peek, two_way_table, die_test, match, studio]


def kind_of(task):
    return "fillin" if hasattr(task, "blanks") else type(task).__name__.lower()


def pause(page):
    """A pupil stops to read each card, so the presses on earlier ones do not count as haste."""
    page.session._presses = Allowance(MOST_PRESSES, IN_SECONDS)


async def complete(page, count=None):
    """Work through so many of a lesson's tasks, from the first that is not done."""
    ways = {way.__name__.replace("_", ""): way for way in WAYS}
    with page.in_use():
        for task, card in list(zip(page.tasks, page.cards, strict=True))[:count]:
            if not task.is_done:
                pause(page)
                await ways[kind_of(task)](card, task)
                assert task.is_done, words(card)
    await page.saved()
