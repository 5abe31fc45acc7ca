"""Keeping what pupils do, in class and at home. Nothing here replaces an earlier sitting."""

from cattrs import structure

from boardkit.book import naming
from boardkit.book.assignments import assign, assignment_of, set_for
from boardkit.book.attempts import attempts_in, laid_over
from boardkit.book.book import Book, now
from boardkit.book.pupils import one_pupil, row_for
from boardkit.book.rows import Outcome, Pupil, Receipt, Sitting
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.hand_in.writing import HANDED_IN, HandIn
from boardkit.lessons.records import Record, inputs_of
from boardkit.storage.codec import Json, as_json
from boardkit.storage.own_pages import is_set

OF_A_PUPIL = (
    "lesson = ? AND pupil IN (SELECT id FROM pupils WHERE class_id = ? AND ? IN (id, joined_to))"
)


def sittings_of(book: Book, class_id: str, pupil: str, lesson: str) -> list[Sitting]:
    sql = f"SELECT * FROM sittings WHERE {OF_A_PUPIL} ORDER BY time, rowid"
    return structure(book.read(sql, lesson, class_id, pupil), list[Sitting])


def sitting_id(token: str, lesson: str) -> str:
    """A device gets a new token whenever a name is picked on it."""
    return fingerprint_of([token, lesson])


def work_to_resume(book: Book, class_id: str, pupil: str, lesson: str) -> Json:
    assignment, sittings = (
        assignment_of(book, class_id, lesson),
        sittings_of(book, class_id, pupil, lesson),
    )
    attempts = attempts_in(assignment, sittings)
    return max(attempts, key=lambda it: it.sittings[-1].time).work if attempts else {}


def keep_sitting(
    book: Book, class_id: str, pupil: str, token: str, lesson: str, work: Json
) -> None:
    """Of a page's whole work, it keeps the records that have changed since earlier sittings."""
    own, sittings = sitting_id(token, lesson), sittings_of(book, class_id, pupil, lesson)
    earlier = (it.work for it in sittings if it.id != own and it.seed == str(work["seed"]))
    before = {it["id"]: _inputs(it) for it in laid_over(earlier).get("lesson", ())}
    changed = [it for it in work.get("lesson", ()) if _has_changed(it, before.get(it["id"]))]
    if not sittings:
        assign(book, class_id, lesson, is_in_use=True)
    row: Json = _row(book, class_id, lesson, work | {"lesson": changed}) | {
        "id": own,
        "pupil": pupil,
    }
    kept = next((it for it in sittings if it.id == own), None)
    if kept and _gist(kept.work) == _gist(row["work"]):  # so its marks stand
        book.change("sittings", own, work=row["work"])
    elif changed or kept or not sittings:  # The first keeps the seed.
        row["time"] = max([now(), *(it.time + 1 for it in sittings)])
        book.put("sittings", row | {"outcomes": None if changed else []}, replaces=kept and kept.id)


def _inputs(record: Json) -> Json:
    """What the pupil has given, which is not what is still being typed."""
    return inputs_of(Record.read(record | {"drafts": {}}).stored())


def _has_changed(record: Json, before: Json | None) -> bool:
    if before is None:
        return bool(inputs_of(record))
    return _inputs(record) != before


def _gist(work: Json) -> object:
    return work["seed"], [(it["id"], _inputs(it)) for it in work["lesson"]]


def _row(book: Book, class_id: str, lesson: str, work: Json) -> Json:
    """A pupil's copy of a set is kept only while the teacher has none."""
    has_own = is_set(lesson) and set_for(book, class_id, lesson)
    work = {
        name: it for name, it in work.items() if name not in (HANDED_IN, *["set"] * bool(has_own))
    }
    about = {"class_id": class_id, "lesson": lesson, "seed": str(work["seed"])}
    return about | {"work": work, "changed": now()}


def add_hand_in(book: Book, class_id: str, new: HandIn) -> Receipt:
    own = fingerprint_of([class_id, new.author, new.notebook, str(new.time), as_json(new.work)])
    if book.read("SELECT 1 FROM sittings WHERE id = ?", own):
        return Receipt("already here")
    try:
        pupil = row_for(book, class_id, new.name, new.author)
    except BoardkitError as error:
        return Receipt("not kept", error.for_players)
    assign(book, class_id, new.notebook)
    about = {"id": own, "pupil": pupil.id, "signed": new.name, "time": new.time}
    book.put("sittings", _row(book, class_id, new.notebook, new.work) | about)
    return Receipt(
        "new", _note(book, class_id, one_pupil(book, class_id, pupil.joined_to or pupil.id), new)
    )


def _note(book: Book, class_id: str, pupil: Pupil, new: HandIn) -> str:
    if naming.as_spoken(pupil.called) != naming.as_spoken(new.name):
        return f"It has gone to {pupil.called}."
    sql = f"SELECT 1 FROM sittings WHERE {OF_A_PUPIL} AND seed != ?"
    if book.read(sql, new.notebook, class_id, pupil.id, str(new.work["seed"])):
        return (
            "This is another attempt. If it is someone else's, tap the name in Marks and move it."
        )
    return ""


def move_sitting(book: Book, class_id: str, sitting: str, pupil: str) -> None:
    """To move it back to where it began undoes this."""
    one_pupil(book, class_id, pupil)
    for row in book.read("SELECT * FROM sittings WHERE class_id = ? AND id = ?", class_id, sitting):
        first = row["moved_from"] or row["pupil"]
        book.change("sittings", sitting, pupil=pupil, moved_from=first * (first != pupil))
        for device in book.read("SELECT token FROM devices"):  # It must ask who is really there.
            if sitting_id(device["token"], row["lesson"]) == sitting:
                book.write("DELETE FROM devices WHERE token = ?", device["token"])


def keep_outcomes(
    book: Book, sitting: str, time: int, outcomes: list[Outcome], work: Json | None
) -> None:
    """Unless the pupil has done more since it was read."""
    sql = """UPDATE sittings SET outcomes = ?, work = coalesce(?, work), changed = changed + 1
        WHERE id = ? AND time = ?"""
    book.write(sql, as_json(outcomes), work and as_json(work), sitting, time)
