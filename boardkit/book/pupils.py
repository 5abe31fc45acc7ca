"""Who is in a class. Two rows that are one pupil are joined by a pointer, which can be undone."""

import hashlib
import secrets
from collections.abc import Callable, Sequence

from cattrs import structure

from boardkit.book import naming
from boardkit.book.book import Book, now
from boardkit.book.rows import Listed, Pupil
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.storage import names

# The ids of pupil ?2 in class ?1, and of the rows that have been joined to theirs
JOINED = """WITH RECURSIVE own(id) AS (SELECT ?2 UNION SELECT pupils.id
    FROM pupils JOIN own ON joined_to = own.id AND class_id = ?1) SELECT id FROM own"""


def pupils_of(book: Book, class_id: str) -> list[Pupil]:
    """Joins can form a chain, so that each can be undone alone. These point to its end."""
    rows = book.read("SELECT * FROM pupils WHERE class_id = ? ORDER BY rowid", class_id)
    joined_to = {it["id"]: it["joined_to"] for it in rows}
    for row in (it for it in rows if it["joined_to"]):
        chain = [row["id"]]
        while (after := joined_to[chain[-1]]) in joined_to and after not in chain:
            chain.append(after)
        # Two copies that were joined in opposite ways make a ring, once they are merged.
        end = min(chain[chain.index(after) :]) if after in chain else chain[-1]
        row["joined_to"] = end * (end != row["id"])
    return structure(rows, list[Pupil])


def one_pupil(book: Book, class_id: str, pupil_id: str) -> Pupil:
    for pupil in (it for it in pupils_of(book, class_id) if it.id == pupil_id):
        return pupil
    raise BoardkitError("That pupil is no longer in the class.")


def add_pupil(book: Book, class_id: str, name: str = "", given: str = "", **columns: object) -> str:
    """With no name, they get a nickname."""
    others, is_listed = pupils_of(book, class_id), bool(columns.get("is_listed"))
    if not is_listed and sum(not it.joined_to for it in others) >= names.MOST_PUPILS:
        raise BoardkitError(f"This class already has {names.MOST_PUPILS} pupils, the limit.")
    taken = [it.nickname for it in others if it.is_listed or not is_listed]
    nickname = naming.short_name(name, given) if name else names.new_nickname(taken)
    # A name that is added to two copies of the book is one pupil when they are merged.
    own = fingerprint_of([class_id, is_listed, name, sum(it.name == name for it in others)])
    own = own if name and own not in (it.id for it in others) else secrets.token_hex(6)
    about = {"id": own, "name": name, "nickname": names.distinct(nickname, taken)}
    book.put("pupils", {**about, "class_id": class_id, **columns, "changed": now()})
    return about["id"]


def author_digest(class_id: str, author: str) -> str:
    return hashlib.sha256(f"{class_id} {author}".encode()).hexdigest()[:16]


def row_for(book: Book, class_id: str, name: str, author: str) -> Pupil:
    """Where homework with this name goes. In any doubt it gets a row, which is put to her."""
    if found := known_row(book, class_id, name, author):
        return found
    added = add_pupil(book, class_id, name, author=author_digest(class_id, author))
    return one_pupil(book, class_id, added)


def known_row(book: Book, class_id: str, name: str, author: str) -> Pupil | None:
    """A name that is only on another class's list is refused."""
    everyone, author = pupils_of(book, class_id), author_digest(class_id, author)
    listed = [it for it in everyone if it.is_listed]
    if _are_one(fits := _fitting(name, listed)):
        return fits[0]
    # With no list, nothing says that an accent is not all that tells two pupils apart.
    spoken = naming.as_spoken(name)
    alike = [it for it in everyone if not it.is_listed and naming.as_spoken(it.called) == spoken]
    if own := [it for it in alike if it.author == author]:
        return own[0]
    is_shared = len(fits or naming.could_be(name, listed)) > 1
    if _are_one(alike) and not is_shared:
        return alike[0]
    if listed and not (fits or naming.could_be(name, listed)):
        _refuse_if_listed_elsewhere(book, class_id, name)
    return None


def _fitting(name: str, listed: Sequence[Pupil]) -> list[Pupil]:
    return naming.fitting(name, listed) or naming.fitting(naming.apart(name)[0], listed)


def _refuse_if_listed_elsewhere(book: Book, class_id: str, name: str) -> None:
    sql = """SELECT pupils.name, classes.name AS class FROM pupils
        JOIN classes ON class_id = classes.id WHERE is_listed AND class_id != ?"""
    ways = {naming.as_spoken(it) for it in (name, naming.apart(name)[0])}
    for it in book.read(sql, class_id):
        if naming.as_spoken(it["name"]) in ways:
            raise BoardkitError(
                f"That name is on the list of {it['class']}, and not on this one. Choose that "
                "class and give it again, or add the name to this class first."
            )


def _are_one(rows: Sequence[Pupil]) -> bool:
    return len({it.joined_to or it.id for it in rows}) == 1


def recognized(lines: Sequence[Listed], pupils: Sequence[Pupil]) -> dict[int, Pupil]:
    """The listed pupil that each line of a newer list is, if any. The surest are paired first."""
    found: dict[int, Pupil] = {}
    for way in (None, *naming.WAYS):
        free = [it for it in pupils if it.is_listed and it not in found.values()]
        unknown = {n: it for n, it in enumerate(lines) if n not in found}
        pairs = [(n, it) for n, line in unknown.items() for it in free if _is(line, it, way)]
        for n, pupil in pairs:
            is_clear = sum(n == m or pupil is it for m, it in pairs) == 1
            if (is_clear or way is naming.exactly) and pupil not in found.values():
                found.setdefault(n, pupil)  # Those with the very same name go in order.
    return found


def _is(line: Listed, pupil: Pupil, way: Callable[[str], str] | None) -> bool:
    """By name in that way, or with None by a column such as an id."""
    shared = (it for it in line.cells if line.cells[it] and pupil.cells.get(it))
    ids = [line.cells[it] == pupil.cells[it] for it in shared if naming.IDENTIFIER.search(it)]
    if way is None or (ids and not any(ids)):
        return any(ids)
    return way(line.name) == way(pupil.name) and not naming.accents_clash(line.name, pupil.name)


def keep_list(book: Book, class_id: str, lines: Sequence[Listed]) -> None:
    """Nobody is removed. Work that is already here goes to the name that it fits."""
    before = pupils_of(book, class_id)
    known = recognized(lines, before)
    if sum(it.is_listed for it in before) + len(lines) - len(known) > names.MOST_PUPILS:
        raise BoardkitError(f"A class can have up to {names.MOST_PUPILS} pupils.")
    for n, line in enumerate(lines):
        if pupil := known.get(n):
            book.change("pupils", pupil.id, name=line.name, cells=line.cells or pupil.cells)
        else:
            add_pupil(book, class_id, line.name, line.given, is_listed=True, cells=line.cells)
    listed = [it for it in pupils_of(book, class_id) if it.is_listed]
    for pupil in (it for it in before if not (it.is_listed or it.joined_to)):
        fits = naming.fitting(pupil.called, listed)
        if len(fits) == 1 and fits[0] not in before:  # or she has already been asked
            join(book, class_id, pupil.id, fits[0].id)


def rename(book: Book, class_id: str, pupil_id: str, name: str, nickname: str) -> None:
    name, nickname = map(names.checked_pupil_name, (name, nickname))
    others = (it for it in pupils_of(book, class_id) if it.id != pupil_id and not it.joined_to)
    if not nickname or nickname in (it.nickname for it in others):
        raise BoardkitError("Each pupil needs a name of their own to tap when they join.")
    book.change("pupils", pupil_id, name=name, nickname=nickname)


def join(book: Book, class_id: str, pupil_id: str, other_id: str) -> None:
    """The row that stays is the other, unless only this one is on the list."""
    one, other = (one_pupil(book, class_id, it) for it in (pupil_id, other_id))
    one, other = (one_pupil(book, class_id, it.joined_to or it.id) for it in (one, other))
    if one == other:
        return
    goes, stays = (other, one) if one.is_listed > other.is_listed else (one, other)
    book.change("pupils", goes.id, joined_to=stays.id)
    book.write("DELETE FROM devices WHERE pupil = ?", goes.id)


def remove(book: Book, class_id: str, pupil_id: str) -> None:
    book.write(f"DELETE FROM work WHERE owner IN ({JOINED})", class_id, pupil_id)
    book.write(f"DELETE FROM pupils WHERE id IN ({JOINED})", class_id, pupil_id)
