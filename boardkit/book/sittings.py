"""Keeping what pupils do, in class and at home. Nothing here replaces an earlier sitting."""

import secrets
from dataclasses import replace

from cattrs import structure

from boardkit.book import naming
from boardkit.book.assignments import assign, assignment_of, set_for
from boardkit.book.attempts import attempts_in
from boardkit.book.book import Book, now
from boardkit.book.namesakes import (
    classes_that_know,
    follows_a_plain_name,
    other_classes_with,
    signs_with_class,
)
from boardkit.book.pupils import JOINED, author_digest, known_row, one_pupil, row_for
from boardkit.book.rows import Outcome, Pupil, Receipt, Sitting
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import listed
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.hand_in.writing import HANDED_IN, HandIn
from boardkit.lessons.records import DiceTallyRecord, Record, grows, inputs_of
from boardkit.notebook_folder.lessons import current_name
from boardkit.storage.codec import Json, as_json

OF_A_PUPIL = f"pupil IN ({JOINED}) AND lesson = ?3"
TAKE_OUT = "tap the name in Marks, press Move to another pupil, and choose “Nobody in this class”."
OF_ANOTHER_CLASS = (
    "This looks like the work of a pupil in {}, so it was not kept. If that is right, choose that "
    "class and give it again. If their work went there by mistake, first take it out of that "
    f"class: {TAKE_OUT}"
)
OF_A_NAMESAKE = (
    "The {name} in this class has handed in work with the class after the name. This may be from "
    "the {name} in {others}, so it was not kept. If it is, choose that class and give it again."
)
ALSO_PLAIN = (
    "It has gone to {name}, who also has work from someone who did not add the class. That may be "
    f"from the {{name}} in {{others}}. If it is, {TAKE_OUT}"
)
IN_TWO_CLASSES = (
    "There is a pupil called {name} in {others} too, and nothing shows whose this is. It has been "
    f"kept in this class. If that is wrong, {TAKE_OUT}"
)


def sittings_of(book: Book, class_id: str, pupil: str, lesson: str) -> list[Sitting]:
    sql = f"""SELECT *, CAST(outcomes AS TEXT) AS outcomes_json FROM sittings
        WHERE {OF_A_PUPIL} ORDER BY time, rowid"""
    return structure(book.read(sql, class_id, pupil, lesson), list[Sitting])


def verdicts_on(book: Book, class_id: str, pupil: str, lesson: str) -> dict[str, bool]:
    sql = f"SELECT verdicts FROM sittings WHERE {OF_A_PUPIL} ORDER BY time, rowid"
    rows = book.read(sql, class_id, pupil, lesson)
    return {key: it for row in rows for key, it in row["verdicts"].items()}


def work_to_resume(book: Book, class_id: str, pupil: str, lesson: str) -> Json:
    sittings = sittings_of(book, class_id, pupil, lesson)
    attempts = attempts_in(assignment_of(book, class_id, lesson), sittings)
    if not attempts:
        return {}
    latest = max(attempts, key=lambda it: it.sittings[-1].time)
    return latest.work | {"lesson": [it.stored() for it in latest.records]}  # as a page writes them


def keep_sitting(
    book: Book, class_id: str, pupil: str, token: str, lesson: str, before: Json, work: Json
) -> None:
    """Add what a page's work has gained to its device's sitting, or begin another."""
    sql = f"""SELECT id, time, work, CAST(outcomes AS TEXT) AS outcomes FROM sittings
        WHERE {OF_A_PUPIL} ORDER BY time DESC, rowid DESC LIMIT 1"""
    latest = next(iter(book.read(sql, class_id, pupil, lesson)), {})
    row, kept = latest, latest.get("work", {})
    if not (is_own := latest.get("id", "").startswith(device := fingerprint_of(token))):
        row, kept = {"id": device + secrets.token_hex(4), "outcomes": []}, {}
    records, has_new_answers = _updated(*map(_by_id, (kept, before, work)))
    if not latest:
        assign(book, class_id, lesson, is_in_use=True)
    if records or is_own or not latest:  # The first keeps the seed.
        if has_new_answers or not is_own:
            row = row | {"time": max(now(), latest.get("time", 0) + 1)}
        row = row | _row(book, class_id, lesson, work | {"lesson": records}) | {"pupil": pupil}
        book.put(
            "sittings", row | {"outcomes": None} if has_new_answers else row, replaces=row["id"]
        )


def _by_id(work: Json) -> dict[str, Json]:
    return {it["id"]: it for it in work.get("lesson", ())}


def _updated(kept: Json, before: Json, after: Json) -> tuple[list[Json], bool]:
    """A sitting's records after a save, and whether they need marking."""
    has_new_answers = False
    for key, new in after.items():
        if new == (old := before.get(key, {})):
            continue
        own = _own_share(kept.get(key, {}), old, new)
        has_new_answers |= (is_answered := _given(new) != _given(old))
        if is_answered or key in kept or (new.get("drafts") and not Record.read(own).is_begun):
            kept[key] = own
    return [*kept.values()], has_new_answers


def _own_share(kept: Json, old: Json, new: Json) -> Json:
    """Without the tries of earlier sittings. A card that is full may have dropped some."""
    if new["kind"] == DiceTallyRecord.kind:  # Its rolls can be taken back, so it keeps them all.
        return new | {"begun_with": kept.get("begun_with", []) if kept else old.get("mine", [])}
    if (name := grows(new)) not in new:
        return new
    tries = new[name]
    for earlier in old.get(name, [])[: -len(kept.get(name, ())) or None]:
        tries = tries[1:] if tries[:1] == [earlier] else tries
    return new | {name: tries}


def _given(record: Json) -> Json:
    """What the pupil has given, which is not what is still being typed."""
    return inputs_of(record) | {"drafts": {}}


def _row(book: Book, class_id: str, lesson: str, work: Json) -> Json:
    """A pupil's copy of a set is kept only while the teacher has none."""
    needless = (HANDED_IN, "set" if "set" in work and set_for(book, class_id, lesson) else "")
    work = {name: it for name, it in work.items() if name not in needless}
    about = {"class_id": class_id, "lesson": lesson, "seed": str(work["seed"])}
    return about | {"work": work, "changed": now()}


def add_hand_ins(book: Book, class_id: str, batch: list[HandIn], *, is_sure: bool) -> list[Receipt]:
    """Names with a class after them go in first, since they show whose the plain ones are not."""
    order = sorted(range(len(batch)), key=lambda n: not naming.apart(batch[n].name)[1])
    receipts = {n: add_hand_in(book, class_id, batch[n], is_sure=is_sure) for n in order}
    return [receipts[n] for n in range(len(batch))]


def add_hand_in(book: Book, class_id: str, new: HandIn, *, is_sure: bool) -> Receipt:
    """Unless she `is_sure`, it is not kept if it looks like the work of another class's pupil."""
    own = fingerprint_of([class_id, new.author, new.notebook, str(new.time), as_json(new.work)])
    if book.read("SELECT 1 FROM sittings WHERE id BETWEEN ?1 AND ?1 || '~'", own):
        return Receipt("already here")
    new = replace(new, notebook=current_name(new.notebook, book.lessons))
    theirs = {it.id: it.name for it in classes_that_know(book, new)}
    is_ours = is_sure or class_id in theirs
    try:
        if not is_ours and (note := _why_not_ours(book, class_id, new.name, [*theirs.values()])):
            known_row(book, class_id, new.name, new.author)  # Its refusal is the clearer.
            return Receipt("not kept", note, may_insist=True)
        pupil = row_for(book, class_id, new.name, new.author)
    except BoardkitError as error:
        return Receipt("not kept", error.for_players)
    assign(book, class_id, new.notebook)
    own += author_digest(class_id, new.author)
    about = {"id": own, "pupil": pupil.id, "signed": new.name, "time": new.time}
    book.put("sittings", _row(book, class_id, new.notebook, new.work) | about)
    row = one_pupil(book, class_id, pupil.joined_to) if pupil.joined_to else pupil
    doubt = (
        ALSO_PLAIN * follows_a_plain_name(book, class_id, row, new) if is_ours else IN_TWO_CLASSES
    )
    if doubt and (others := other_classes_with(book, class_id, row.called)):
        return Receipt("new", doubt.format(name=row.called, others=listed(others)))
    return Receipt("new", _note(book, class_id, row, new))


def _why_not_ours(book: Book, class_id: str, name: str, known_in: list[str]) -> str:
    if known_in:
        return OF_ANOTHER_CLASS.format(listed(known_in))
    if signs_with_class(book, class_id, name) and (
        others := other_classes_with(book, class_id, name)
    ):
        return OF_A_NAMESAKE.format(name=name, others=listed(others))
    return ""


def _note(book: Book, class_id: str, pupil: Pupil, new: HandIn) -> str:
    if naming.as_spoken(pupil.called) != naming.as_spoken(new.name):
        return f"It has gone to {pupil.called}."
    sql = f"SELECT 1 FROM sittings WHERE {OF_A_PUPIL} AND seed != ?4"
    if book.read(sql, class_id, pupil.id, new.notebook, str(new.work["seed"])):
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
        _free_its_device(book, sitting)


def delete_sitting(book: Book, class_id: str, sitting: str) -> None:
    """A row that homework began goes too, if nothing else is left in it."""
    sql = """DELETE FROM pupils WHERE id = ? AND NOT is_listed AND author != ''
        AND id NOT IN (SELECT pupil FROM sittings UNION SELECT moved_from FROM sittings
            UNION SELECT joined_to FROM pupils UNION SELECT owner FROM work
            UNION SELECT pupil FROM devices UNION SELECT pupil FROM fair_games
            UNION SELECT pupil FROM fair_plays)"""
    for row in book.read("SELECT * FROM sittings WHERE class_id = ? AND id = ?", class_id, sitting):
        book.write("DELETE FROM sittings WHERE id = ?", sitting)
        _free_its_device(book, sitting)
        book.write(sql, row["pupil"])


def _free_its_device(book: Book, sitting: str) -> None:
    """It must ask who is really there."""
    for device in book.read("SELECT token FROM devices"):
        if sitting.startswith(fingerprint_of(device["token"])):
            book.write("DELETE FROM devices WHERE token = ?", device["token"])


def keep_outcomes(
    book: Book, sitting: str, time: int, outcomes: list[Outcome], work: Json | None
) -> None:
    """Unless the pupil has done more since it was read."""
    sql = """UPDATE sittings SET outcomes = ?, work = coalesce(?, work), changed = changed + 1
        WHERE id = ? AND time = ?"""
    book.write(sql, as_json(outcomes), work and as_json(work), sitting, time)
