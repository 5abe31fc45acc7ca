"""Work in the 4,096 characters that a school's platform keeps."""

import random
import re
from bisect import bisect
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardkit.engine.errors import BoardkitError
from boardkit.games.race.rules import Race
from boardkit.lessons import Prediction, Question, limits
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.designs.design import game_record
from boardkit.lessons.hand_in.envelope import sealed, unsealed
from boardkit.lessons.hand_in.suspending import ROOM, OtherWork, resumed, suspended
from boardkit.lessons.limits import is_too_long
from boardkit.lessons.matching import matches
from boardkit.lessons.records import Run, StreakRecord, Version, records_in
from boardkit.lessons.sets.parts import Drill, OwnQuestion, QuestionSet, with_ids
from boardkit.lessons.sets.typed import CHOICE, NUMBER, WRITTEN, Typed
from boardkit.session.messages import SaveWork
from boardkit.site.runtime.platform_host import PlatformHost
from boardkit.teacher.packaging.fullest import room_needed
from boardkit.teacher.packaging.room import advice_on
from tests.lessons.doing import fill, text_of
from tests.lessons.keys import IN_TEACHING_ORDER, activities, name
from tests.sets.samples import EVERYTHING, ID
from tests.widgets.looking import enter, shown

SAMPLE = Path(__file__).with_name("suspended-v3.txt")
SET = f"sets/{ID}.ipynb"
ARABIC, CHINESE, EMOJI = range(0x621, 0x64B), range(0x4E00, 0xA000), range(0x1F300, 0x1FB00)
ALPHABETS = [[*map(ord, limits.PLAIN)], range(32, 127), ARABIC, CHINESE, EMOJI, range(32, 0xD800)]


def a_set(purpose, *items):
    return QuestionSet(ID, "Friday", purpose, items=with_ids(items))


def drills(purpose, count):
    return a_set(purpose, *(Drill("complements", 2, 5, seed) for seed in range(count // 5)))


def typed(purpose, *tasks):
    return a_set(purpose, *(OwnQuestion((it,)) for it in tasks))


SOURCES = {name(it): it for it in IN_TEACHING_ORDER if "design" not in name(it)}
SOURCES |= {"set": drills("lesson", 20), "quiz": drills("exit quiz", 20), "mixed": EVERYTHING}


@cache
def steps_of(source):
    return activities(SOURCES[source])


@cache
def room_for(source):
    return room_needed(steps_of(source))


class Awkward:
    """A pupil who fills every box, and presses every button as often as it allows."""

    def __init__(self, seed, alphabets=ALPHABETS):
        self.rng, self.alphabets = random.Random(seed), alphabets

    def text(self, length):
        return "".join(map(chr, self.rng.choices(self.rng.choice(self.alphabets), k=length)))

    def number(self, most=120, start=""):
        text = start + self.text(most)
        return text[: bisect(range(most), False, key=lambda n: is_too_long(text[: n + 1], most))]

    def wrong(self, step):
        others = [it for it in step.choices if it != step.answer]
        return self.rng.choice(others) if others else self.number()

    def right(self, step, most=120):
        text = text_of(step.answer)
        long = self.number(most, f"{text} because ")
        return long if not step.choices and step.judge(long).verdict == "right" else text

    def tally(self, step, count):
        places = range(1, len(step.die.weights) + 1)
        return Counter({it: self.rng.randrange(1, count // len(places)) for it in places})

    def run(self, chances):
        counts = [(it, int(10**6 * float(p) + self.rng.random())) for it, p in chances.items()]
        counts = [it for it in counts if it[1]][: limits.MOST_RESULTS]
        self.rng.shuffle(counts)
        readings = [[n, self.rng.random(), 0, 1] for n in range(2, 100)]
        return Run(self.rng.getrandbits(64), 10**6, counts, readings)

    def answers(self, step, is_done):
        rng, is_helped = self.rng, is_done and self.rng.random() < 0.3
        is_right = is_done and not is_helped
        match step.record_type.kind:
            case "Question" | "Problem":
                tries = [self.wrong(step) for _ in range(3)] * 16 + [self.wrong(step)] * 2
                return {"tries": tries + [self.right(step)] * is_right, "helped": is_helped}
            case "Quiz":
                return {"tries": [self.right(step) if is_right else self.wrong(step)]}
            case "Prediction":
                return {"guess": self.wrong(step)}
            case "LookBack":
                return {"sentence": self.text(300).encode()[:900].decode(errors="ignore")}
            case "Written":
                return {"text": self.text(limits.LONGEST_WRITTEN)}
            case "FillIn":
                checks = [{it: self.number(60) for it in step.blanks} for _ in range(3)] * 2
                right = {key: self.right(it.question, 60) for key, it in step.blanks.items()}
                checks += [right] * is_right
                return {"checks": checks, "answers": checks[-1], "helped": is_helped}
            case "OutcomeGrid":
                checks = [[it for it in step.squares if rng.random() < 0.5] for _ in range(6)]
                checks += [step.wanted] * is_right
                return {"checks": checks, "painted": checks[-1], "helped": is_helped}
        return {}

    def results(self, step):
        rng = self.rng
        match step.record_type.kind:
            case "TryIt":
                return {"runs": {it: self.run(step.exact_for(it)) for it in step.choices}}
            case "Play":
                faces, dice = step.position.next_device().faces, step.position.rules.dice_per_roll
                return {
                    "rolls": ["".join(map(str, rng.choices(faces, k=dice))) for _ in range(900)]
                }
            case "DiceTally":
                mine = rng.choices(range(1, 7), k=limits.MOST_OWN_ROLLS)
                return {"mine": mine} | {
                    it: self.tally(step, 10**6) for it in ("others", "computer")
                }
            case "DieTest":
                return {"rolls": self.tally(step, 200), "verdict": "It is fair"}
            case "Match":
                return {"scores": [(rng.randrange(11), 10) for _ in range(limits.MOST_MATCHES)]}
            case "Peek":
                return {"peeks": 5_000}
            case "TwoWayTable":
                return {"tried": [*step.rows, *step.columns]}
        return {}

    def work(self, steps, stuck_at=None):
        """Every step, or those up to one that is left unfinished."""
        records = []
        for step in steps:
            is_done = step is not stuck_at
            inputs = self.answers(step, is_done) | self.results(step)
            inputs["drafts"] = {"Your answer": self.text(200)}
            if step.record_type.kind == "QuizEnd":
                inputs["asked"] = [it.wording for it in steps]
            records.append(record_for(step, confirmed=is_done, **inputs))
            if step.holds_up and not is_done:
                break
        return work_of(records)


def record_for(step, **inputs):
    return step.record_type(**step.label_fields, **inputs)


def work_of(records):
    return {"version": 2, "seed": 2**53 - 2, "lesson": [it.stored() for it in records]}


def outcomes(work, steps):
    found = matches(steps, records_in(work))
    assessed = {step.id: step.assess(record) for step, record in found.items()}
    return {step: (it.is_done, it.mark, len(it.misses)) for step, it in assessed.items()}


def goes_there_and_back(work, steps):
    text = suspended(SET, work, steps)
    assert len(text) <= ROOM
    assert re.fullmatch("[A-Za-z0-9+/]+", text)
    back = resumed(SET, text)
    assert back["seed"] == work["seed"]
    assert outcomes(back, steps) == outcomes(work, steps)
    return back


@pytest.mark.parametrize("source", SOURCES)
def test_the_most_awkward_work_fits_with_no_warning(source):
    steps = steps_of(source)
    assert room_for(source) <= ROOM
    back = goes_there_and_back(Awkward(source).work(steps), steps)
    assert len(back["lesson"]) == len(steps)


@settings(max_examples=10)
@given(
    st.sampled_from(["04-two-dice", "12-how-far-is-one-turn", "15-the-last-bit", "quiz"]),
    st.lists(st.sampled_from(ALPHABETS), min_size=1, max_size=3),
    st.integers(0, 20),
)
def test_work_within_the_limits_never_needs_more_room_than_was_said(source, alphabets, place):
    steps = steps_of(source)
    work = Awkward(place, alphabets).work(steps, steps[place] if place < len(steps) else None)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("boardkit.lessons.hand_in.suspending.ROOM", room_for(source))
        goes_there_and_back(work, steps)


def test_the_cards_refuse_what_would_pass_those_limits():
    long, steps = "1/6 because " + "骰" * 30, activities(SOURCES["01-which-marble-can-move"])
    assert "too long to keep" in enter(shown(Question("A six?", 1 / 6)), long)
    guess = shown(Prediction("A six?", 1 / 6))
    assert "too long to keep" in enter(guess, long, "Your guess", "Lock it in")
    diagram = replace(steps[6])
    first, second, *_ = diagram.blanks
    fill(shown(diagram), {first: long, second: "\u0663/\u0666"})
    assert diagram.slots.record_of(diagram).answers == {second: "\u0663/\u0666"}
    back = replace(steps[7], prediction=Prediction("A six?", 1 / 6), trials=None)
    enter(shown(back.prediction), "1/6", "Your guess", "Lock it in")
    assert "too long to keep" in enter(shown(back), "🎲" * 300, "In your words", "Save")
    assert "You wrote" in enter(shown(back), "骰" * 300, "In your words", "Save")


def test_current_answers_outlast_all_shedding():
    for source in ("quiz", "set", "15-the-last-bit"):
        steps = steps_of(source)
        work = Awkward(1).work(steps, steps[3] if source.startswith("15") else None)
        back = goes_there_and_back(work, steps)
        for before, after in zip(work["lesson"], back["lesson"], strict=True):
            assert after.get("tries", [0])[-1] == before.get("tries", [0])[-1]
            assert all(after.get(it) == before.get(it) for it in ("guess", "answers"))


def test_nothing_is_shed_while_there_is_room():
    play, _, trials, question, *_ = steps = steps_of("01-which-marble-can-move")
    records = [
        record_for(play, rolls=["3"], seed=7, steps=[{"dice": [3]}]),
        record_for(trials, runs={"": Run(1, 2, [(True, 2)], [[1, 1, 0, 1]])}),
        record_for(
            question, tries=["1/2", "\u0661/\u0667", "1/9"], drafts={"Your answer": "三分之"}
        ),
    ]
    back = resumed(SET, suspended(SET, work_of(records), steps))
    for before, after in zip(records, records_in(back), strict=True):
        label = {it: vars(before)[it] for it in ("id", "part", "task", "fingerprint")}
        assert replace(after, **label) == before


TASKS = [
    Typed(NUMBER, "How many faces has a die?", "6", id="faces"),
    Typed(NUMBER, "How many sides has a coin?", "3", id="sides"),
    Typed(
        CHOICE, "Which is likelier?", "An odd numbr", choices=("An odd numbr", "A six"), id="odd"
    ),
    Typed(NUMBER, "How many days has a week?", "7", id="days"),
]


def test_a_stored_sample_opens_after_the_teacher_corrects_her_set():
    """The pupil gave 5 and then 6, then 2, then the odd number, and then 7."""
    faces, sides, odd, _ = TASKS
    corrected = typed(
        "lesson",
        Typed(NUMBER, "How many suits has a pack?", "4", id="suits"),
        replace(odd, answer="An odd number", choices=("A six", "An odd number")),
        replace(sides, answer="2"),
        replace(faces, text="An ordinary die has how many faces?"),
    )
    assert outcomes(resumed(SET, SAMPLE.read_text().strip()), activities(corrected)) == {
        "odd": (True, "right first time", 0),
        "sides": (True, "right first time", 0),
        "faces": (True, "right later", 1),
    }


def test_work_on_removed_questions_makes_way_for_the_new_ones():
    old, new = activities(drills("exit quiz", 40))[20:40], steps_of("quiz")
    pupil = Awkward(1, ALPHABETS[:1])
    work = work_of(record_for(it, tries=[pupil.number()]) for it in (*new[:20], *old))
    work["lesson"][0] |= {"wording": "other", "fingerprint": "other"}  # She has replaced this one.
    back = records_in(goes_there_and_back(work, new))
    assert sorted(it.step for it in back if it.is_begun) == sorted(it.id for it in new[:20])


def essays(count):
    written = (Typed(WRITTEN, f"Explain {it}.", id=f"essay-{it}") for it in range(count))
    return activities(typed("exit quiz", *TASKS, *written))


def english(steps):
    """As many words as she is told that there is room for."""
    advice = advice_on(steps)
    assert not advice.is_urgent
    prose = (Path(__file__).parents[2] / "docs" / "wahoo.md").read_text("utf-8")
    count = int(re.search(r"about (\d+) words", advice.text)[1])
    return re.findall("[A-Za-z]+[,.]?", prose)[:count]


def test_the_words_that_she_is_told_of_fit_and_the_pupil_is_told_when_more_do_not():
    words = english(steps := essays(5))
    assert len(words) > 500
    records = [record_for(it, tries=["125/216"]) for it in steps[:4]]
    size = len(words) // 5
    for place, step in enumerate(steps[4:9]):
        records.append(record_for(step, text=" ".join(words[place * size :][:size])))
    goes_there_and_back(work_of(records), steps)
    with pytest.raises(BoardkitError, match="Make a long answer shorter, or hand in a file"):
        suspended(SET, Awkward(1, [CHINESE]).work(steps), steps)


def test_a_large_project_fits_with_those_words():
    *others, studio = steps = activities(IN_TEACHING_ORDER[13])
    rng, words = random.Random(1), english(steps)

    def version():
        squares = rng.sample(range(1, 100), 48)
        jumps = dict(zip(squares[:19], squares[19:38], strict=True))
        race = Race(players=4, jumps=jumps, again=squares[38:43], miss=squares[43:])
        plays = [(rng.choice(race.seats), rng.randrange(20, 200), 1) for _ in range(25)]
        guesses = {"winner": "Red", "length": "40"}
        return Version(game_record(race), plays, guesses, 10_000, rng.getrandbits(53), is_seen=True)

    assert len(words) >= 180  # which fill the explanation's box
    work = Awkward(1, [range(48, 58)]).work(others)
    for record in work["lesson"]:
        record |= {"sentence": " ".join(words[180:])} if "sentence" in record else {}
        record |= {"tries": ["1/3", "2/7", record["tries"][-1][:8]]} if "tries" in record else {}
    versions = [version() for _ in range(limits.MOST_VERSIONS)]
    explanation = " ".join(words[:180])
    project = record_for(studio, explanation=explanation, draft=versions[0].game, versions=versions)
    work["lesson"].append(project.stored())
    assert records_in(goes_there_and_back(work, steps))[-1].explanation == explanation


def test_she_is_stopped_only_if_ordinary_work_may_not_fit():
    class Novel(Activity):
        record_type = StreakRecord

    for steps, said, is_urgent in [
        (essays(1), "words of writing in all", False),
        (essays(25), "split it into shorter sets", True),
        (activities(drills("exit quiz", 40)), "Ordinary answers to this fit", False),
        ([Novel("Something new.")], "no telling", False),
    ]:
        advice = advice_on(steps)
        assert (said in advice.text, advice.is_urgent) == (True, is_urgent), advice


def test_only_the_same_lesson_resumes_its_work():
    steps = steps_of("04-two-dice")
    work = work_of([record_for(steps[0], confirmed=True)])
    text = suspended("lessons/04-two-dice.ipynb", work, steps)
    assert resumed("lessons/7-two-dice.ipynb", text)["seed"] == work["seed"]
    for other in (SET, "lessons/04-one-die.ipynb"):
        with pytest.raises(OtherWork, match="different lesson"):
            resumed(other, text)
    assert resumed(SET, suspended("lessons/04-two-dice.ipynb", work_of([]), steps)) == {}


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda it: it[:-40], "cut short"),
        (lambda it: it[:30] + it[30:].swapcase(), "cut or changed"),
        (lambda it: it.replace("boardkit3", "boardkit4"), "newer boardkit"),
        (lambda _: sealed([3, 0, []]), "newer"),
        (lambda _: "page=3", "damaged"),
        (lambda it: sealed([*unsealed(it)[1][:3], [{"kind": "Nothing"}]]), "damaged"),
        (lambda it: sealed([*unsealed(it)[1][:3], [7]]), "damaged"),
    ],
)
def test_text_that_cannot_be_resumed_says_why(spoil, said):
    with pytest.raises(BoardkitError, match=said):
        resumed(SET, text := spoil(SAMPLE.read_text().strip()))
    launch = {"notebook": SET, "suspended": text, "name": "Ana", "pupil": "1", "is_preview": False}
    PlatformHost((posted := []).append, launch).send(SaveWork("{}"))
    assert posted[0].values == {}
    assert ("newer boardkit" if "newer" in said else "cannot read") in posted[0].trouble
