"""The most room that suspended work can need, once all that can be shed has gone."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons import limits
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.answers import MAX_LENGTH
from boardkit.lessons.hand_in.envelope import MOST_CHARACTERS
from boardkit.lessons.hand_in.shedding import ROLLS_KEPT, SHED, barest
from boardkit.lessons.hand_in.suspending import ROOM, Steps, packed
from boardkit.lessons.records import FillInRecord, Record, Run, StudioRecord, TryItRecord
from boardkit.storage.codec import Json

MARGIN = 1.05  # Some text packs a little worse than the random text that stands for it.
RAREST = 1e-8  # Results with a smaller chance hardly come up, even in a million trials.
SHORT_NUMBER, USUAL_MISSES = 10, 3
LARGE_PROJECT = 2_000  # six unlike races of 100 squares and 19 jumps, each played 25 times
ENGLISH_WORD = 4.5  # once it is packed


def room_needed(steps: Steps) -> int:
    """The most that `suspended` needs, for a pupil who goes through these steps in order.

    It assumes only what the cards hold to: the limits in `limits.py` (with `is_too_long` for a
    number, and 900 bytes for a look back), and trials that come out near their chances. Every box
    is taken to be full of random text, which packs worst. It is over `ROOM` if a step has no known
    limit, as a studio has none.
    """
    full = {it: records for it in steps if (records := _fullest(it, steps))}
    return _most(full) + ROOM * (len(steps) - len(full))


def words_that_fit(steps: Steps) -> int | None:
    """In English, beside short answers and large projects. None if a step's size is unknown."""
    others = [it for it in steps if it.record_type is not StudioRecord]
    usual = {}
    for step in others:
        if not (records := _fullest(step, steps)):
            return None
        usual[step] = _shortened(step, records[0]), _shortened(step, records[1])
    spare = ROOM - _most(usual) - LARGE_PROJECT * (len(steps) - len(others))
    return int(spare // ENGLISH_WORD)


def _shortened(step: Any, record: Any) -> Record:
    """With numbers as pupils really type them, and no sentences."""

    def short(text: str) -> str:
        return text if getattr(step, "choices", ()) else text[:SHORT_NUMBER]

    changes: dict[str, Callable[[Any], object]] = {
        "tries": lambda tries: [*map(short, tries[-1 - USUAL_MISSES :])],
        "guess": short,
        "answers": lambda answers: {name: short(it) for name, it in answers.items()},
        "sentence": lambda _: "",
        "text": lambda _: "",
    }
    given = vars(record)
    shorter: Record = replace(
        record, **{it: changes[it](given[it]) for it in given if it in changes}
    )
    return shorter


def _most(full: dict[Activity[Any], tuple[Record, Record]]) -> int:
    """The pupil may be at any step. Those after it are shut, unless it holds nobody up."""
    behind, lengths = list[Record](), [0]
    for step, (during, after) in full.items():
        lengths.append(_length([*behind, during]))
        behind.append(after if step.holds_up else during)
    return round(MARGIN * max(*lengths, _length(behind)))


def _length(records: list[Record]) -> int:
    try:
        return len(packed("", 2**53 - 1, records))
    except BoardkitError:
        return MOST_CHARACTERS


def _fullest(step: Any, steps: Sequence[Any]) -> tuple[Record, Record] | None:
    """While it is open, and once it is done. None if no limit is known, as for any new kind."""
    rng = random.Random(step.id or step.prompt)
    try:
        inputs = _answers(step, steps, rng) or _results(step, rng)
    except BoardkitError:  # An experiment has too many results to count.
        return None
    if inputs is None:
        return None
    record = replace(step.blank_record, id=rng.randbytes(6).hex(), confirmed=True, **inputs)
    if isinstance(record, FillInRecord):
        return record, replace(record, answers=step.answers, checks=[*record.checks, step.answers])
    return record, barest(step, record) if isinstance(record, TryItRecord) else record


def _answers(step: Any, steps: Sequence[Any], rng: random.Random) -> Json | None:
    match step.record_type.kind:
        case "Question" | "Problem":
            misses = [SHED] * rng.randint(limits.MOST_TRIES_KEPT // 2, limits.MOST_TRIES_KEPT)
            return {"tries": [*misses, _answer(step, rng)], "helped": rng.random() < 0.5}
        case "Quiz":
            return {"tries": [_answer(step, rng)]}
        case "QuizEnd":
            return {"asked": [it.wording for it in steps]}
        case "Prediction":
            return {"guess": _answer(step, rng), "late": True}
        case "LookBack":
            return {"sentence": _words(limits.LONGEST_SENTENCE, 3, rng)}
        case "Written":
            return {"text": _words(limits.LONGEST_WRITTEN, 4, rng)}
        case "FillIn":
            answers = {name: _number(limits.LONGEST_BLANK, rng) for name in step.blanks}
            return {"answers": answers, "checks": [{}] * limits.MOST_CHECKS_KEPT, "helped": True}
        case "OutcomeGrid":
            painted = [it for it in step.squares if rng.random() < 0.6]
            return {"painted": painted, "checks": [[]] * limits.MOST_CHECKS_KEPT + [step.wanted]}
    return None


def _results(step: Any, rng: random.Random) -> Json | None:
    match step.record_type.kind:
        case "" | "MoveAndWatch":
            return {}
        case "TryIt":
            runs = {name: _run(step.exact_for(name), rng) for name in step.choices}
            return {"runs": runs, "choice": max(step.choices, key=len)}
        case "Play":
            faces, dice = step.position.next_device().faces, step.position.rules.dice_per_roll
            rolls = (rng.choices(faces, k=dice) for _ in range(max(step.rolls, ROLLS_KEPT)))
            return {"rolls": [",".join(map(str, it)) for it in rolls]}
        case "DiceTally":
            mine = rng.choices(range(1, len(step.die.weights) + 1), k=limits.MOST_OWN_ROLLS)
            tallies = {name: _tally(len(step.die.weights), rng) for name in ("others", "computer")}
            mine = sorted(mine) + mine[:ROLLS_KEPT]
            return {"mine": mine, "labels": step.stored_labels, **tallies}
        case "DieTest":
            return {"rolls": _tally(len(step.die.weights), rng), "verdict": step.verdicts[-1]}
        case "Match":
            wins = rng.choices(range(step.games + 1), k=limits.MOST_MATCHES)
            return {"scores": [(it, step.games) for it in wins]}
        case "Peek":
            return {"peeks": limits.MOST_TRIALS}
        case "TwoWayTable":
            return {"tried": [*step.rows, *step.columns], "kept": max(step.rows, key=len)}
    return None


def _answer(step: Any, rng: random.Random) -> str:
    if step.choices:
        return str(max(step.choices, key=lambda it: len(it.encode())))
    return _number(MAX_LENGTH, rng)


def _number(length: int, rng: random.Random) -> str:
    return "".join(rng.choices(limits.PLAIN, k=length))


def _words(length: int, size: int, rng: random.Random) -> str:
    """So many characters, of `size` bytes each. Chinese takes three, and an emoji four."""
    first, last = (0x800, 0xD800) if size == 3 else (0x10000, 0x110000)
    return "".join(chr(rng.randrange(first, last)) for _ in range(length))


def _tally(faces: int, rng: random.Random) -> Counter[int]:
    return Counter({it: rng.randrange(limits.MOST_COMPUTER_ROLLS) for it in range(1, faces + 1)})


def _run(chances: Any, rng: random.Random) -> Run:
    expected = ((it, limits.MOST_TRIALS * float(p)) for it, p in chances.items() if p > RAREST)
    counts = [(it, 1 + int(times * rng.uniform(0.9, 1))) for it, times in expected]
    rng.shuffle(counts)
    return Run(rng.getrandbits(64), limits.MOST_TRIALS - 1, counts[: limits.MOST_RESULTS], [])
