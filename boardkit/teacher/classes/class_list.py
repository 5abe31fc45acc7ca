"""Reading a class list: pasted names, or a roster as a school's platform exports it."""

import re
import unicodedata
from itertools import permutations
from typing import NamedTuple

from boardkit.book.rows import Listed
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import listed, shown
from boardkit.lessons.sheets.cells import Row, letter, read_tabs
from boardkit.lessons.sheets.interview import Interview
from boardkit.storage.names import MOST_PUPILS, checked_pupil_name

# These match a whole heading, as `_key` writes it.
GIVEN = "(student|pupil|legal)?(first|given|fore)names?|first"
FAMILY = "(student|pupil|legal)?(last|family|sur)names?|last"
WHOLE = f"(student|pupil|learner)s?|(student|pupil|learner|full)?s?names?|({FAMILY})({GIVEN})"
NAMES = f"{GIVEN}|{FAMILY}|{WHOLE}"
IDENTITY = (
    f"{NAMES}|(sis|student|pupil|user|login|integration|sourced|admission|roll|seat|id)+(number|no)?"
    "|no|username|identifier|idnummer|upn|e?mail(add?ress?e?)?|section|institution|department"
    "|(year|tutor)?groups?|year|form|class|set|period|table|room"
)
SEATS = "It has only numbers, so each pupil will be known by their number."
NO_PUPIL = rf"{NAMES}|date|points(possible)?|(class)?average|total\d*|manualposting|teststudent"
# These are looked for anywhere in a cell.
SECRET = r"pass.?(w|code|phrase)|kennwort|phone|sms|mobil|secret|\b(passe?|pwd?|pin|tel|cell)\b"
MARKS = r"\b(total|score|grade|mark|point|average|quiz|test|assignment|feedback)s?\b|\(\d+\)|%"
TITLE = (
    r"\b(class|list|roster|register|year|grade|period|form|room|maths?|mrs?|ms|miss|names?|students"
    r"|pupils|nom|nombre|nome|naam|vorname|élèves?|alumnos?|schüler)\b|\d+|:"
)
A_SEAT = r"(?i)((seat|desk) ?)?\d{1,9}"
A_MARK = r"[\d\W]*|[a-f][+-]?|ex|n/a|abs(ent)?|missing|excused|(in)?complete"
A_WORD = r"^[^@]*([a-z]{2}|[^\W\x00-\x7f])[^@]*$"
BULLET_OR_ADDRESS = r"^```.*|^((seat|desk|no)\W*(?=\d))?(\W*\d+\b)?[^\w'\u2019]*|\s+\S+@\S+$"
FIX = "Put the headings First name and Last name, or just Name, above the names."

Layout = tuple[int, ...]  # the columns of a name, with the first name first. () is a name in each.


class ClassList(NamedTuple):
    pupils: list[Listed]
    notes: list[str]  # how it was read


def read_class_list(data: bytes, interview: Interview) -> ClassList:
    notes: list[str] = []
    is_typed = b", " in data and not re.search(b'[\t;"]', data)  # Family, Given, and not CSV
    rows = _rows(data, interview)
    if all(len(row.cells) == 1 and re.fullmatch(A_SEAT, row.cells[0]) for row in rows):
        return ClassList([Listed(row.cells[0], "", {}) for row in rows], [SEATS])
    heads, rows = _headings(rows, interview, is_typed, notes)
    rows = _students(heads, rows, interview, notes)
    layout = _layout(heads, rows, interview, is_typed)
    if not layout:
        cells = [(row.number, re.split(" and | & ", cell)) for row in rows for cell in row.cells]
        rows = [Row(n, [name.rstrip(".")]) for n, names in cells for name in names if name]
        heads, layout = Row(0, []), (0,)
    elif is_typed and len(heads.cells) < 2 and list(layout) != sorted(layout):
        notes.append("The words before a comma were read as the family name.")
    elif len(heads.cells) > 1 or len(layout) > 1:
        columns = listed(heads.cell(n) or f"column {letter(n)}" for n in layout)
        notes.append(f"The names come from {columns}.")
    firsts = _with_commas([row.cell(layout[0]) for row in rows], heads, layout, interview)
    pupils, others = [], []
    has_first_names = len(layout) > 1 or _mostly(",", firsts)
    for row, first in zip(rows, firsts, strict=True):
        name, given = _name(first, *map(row.cell, layout[1:]))
        # In any language, a row of dates or points has a label, a gap and then its numbers.
        is_label = has_first_names and not given and row.cells[3:] and not any(row.cells[1:3])
        if is_label or re.fullmatch(rf"\d*|{NO_PUPIL}", _key(name)) or row.cells == heads.cells:
            others.append(row)
        else:
            pupils.append((row, name, given))
    if not pupils:
        raise BoardkitError("It has no pupils' names.")
    if len(pupils) > MOST_PUPILS:
        raise BoardkitError(f"A class can have up to {MOST_PUPILS} pupils, not {len(pupils):,}.")
    _note_rows(notes, others, "These rows name no pupil")
    kept = _kept_columns(heads, rows, layout, notes) if len(heads.cells) > 1 else {}
    names = _without_seats([name for _, name, _ in pupils], notes)
    found = [
        Listed(checked_pupil_name(name), given, {head: row.cell(n) for head, n in kept.items()})
        for name, (row, _, given) in zip(names, pupils, strict=True)
    ]
    return ClassList(found, notes)


def _rows(data: bytes, interview: Interview) -> list[Row]:
    if data.startswith(b"PK\x03\x04") and b"users.csv" in data:
        raise BoardkitError("It is a OneRoster zip. Unpack it, and choose the file users.csv.")
    tabs = read_tabs(data)
    if len(tabs) == 1:
        return tabs.popitem()[1]
    fix = "Save this class's sheet as a file of its own."
    return interview.ask("It has several sheets.", "Which one is this class?", tabs, fix)


def _headings(
    rows: list[Row], interview: Interview, is_typed: bool, notes: list[str]
) -> tuple[Row, list[Row]]:
    """The row of headings, which may be empty, and the rows below it."""
    heads = max(rows[:10], key=lambda row: len(_columns(row, NAMES)))
    start = rows.index(heads)
    if not _columns(heads, NAMES):
        start, heads = 0, Row(0, [])
        while (role := _role_of_first(rows[start:], interview, is_typed)) == "title":
            start += 1
        heads = rows[start] if role == "headings" else heads
    _note_rows(notes, rows[:start], "These rows are titles")
    if heads.cells:
        notes.append(f"Row {heads.number} has the headings.")
    return heads, rows[start + bool(heads.cells) :]


def _role_of_first(rows: list[Row], interview: Interview, is_typed: bool) -> str:
    """Whether the first row is a title, headings or a pupil, by how it differs from the rest."""
    if len(rows) < 2:
        return "pupil"
    first, *rest = rows
    top, *lines = [_tidy(" ".join(row.cells)) for row in rows[:20]]
    clues = sum(
        not all(re.search(r"\d" if it.isdigit() else re.escape(it), line) for line in lines[:2])
        for it in (match[0] for match in re.finditer(TITLE, top, re.I))
    )
    clues += rest[0].number - first.number > rest[-1].number - rows[-2].number
    clues += " " not in top and all(" " in line for line in lines)
    # A row of words alone could be headings in another language.
    is_wordy = len(first.cells) > 1 and not re.search(r"[\d@•]", "".join(first.cells))
    if not clues and (is_typed or not is_wordy):
        return "pupil"
    return interview.ask(
        f"Row {first.number}, {shown(top)}, may not be a pupil.",
        f"What is row {first.number}?",
        {"A pupil": "pupil", "A title": "title", "Headings": "headings"},
        FIX,
        plain="A title" if clues > 1 and len(first.cells) == 1 else None,
    )


def _students(heads: Row, rows: list[Row], interview: Interview, notes: list[str]) -> list[Row]:
    """Without the staff, the parents and those who have left."""
    roles, status, grades = (_columns(heads, it) for it in ("roles?", "status", "grades"))
    is_one_roster, students = bool(_columns(heads, "sourcedid")), rows
    if roles:
        students = [row for row in rows if re.search("student|pupil|^$", _key(row.cell(roles[0])))]
        students = students if is_one_roster or any(it.cell(roles[0]) for it in students) else rows
    elif is_one_roster:  # Version 1.2 keeps the roles in another file.
        graded = [row for row in rows if any(map(row.cell, grades))]
        options = {"Only those with a school grade": graded} if graded else {}
        doubt, fix = "It does not say who is a student.", "Add a column, role, that says student."
        students = interview.ask(doubt, "Who are the pupils?", options | {"Everyone": rows}, fix)
    kept = {it.number for it in students if all(_key(it.cell(n)) != "tobedeleted" for n in status)}
    _note_rows(notes, [it for it in rows if it.number not in kept], "These rows are not students")
    return [row for row in rows if row.number in kept]


def _layout(heads: Row, rows: list[Row], interview: Interview, is_typed: bool) -> Layout:
    given, family, whole = (_columns(heads, it) for it in (GIVEN, FAMILY, WHOLE))
    width = max((len(row.cells) for row in rows), default=0)
    if is_typed and 1 < len(heads.cells) < width:
        fix = "Put quotation marks around any name that has a comma."
        raise BoardkitError(f"A row has more cells than there are headings. {fix}")
    if family and (given or whole):
        return (given or whole)[0], family[0]
    wordy = [n for n in range(width) if _mostly(A_WORD, [_tidy(it.cell(n)) for it in rows[:50]])]
    if whole and len(heads.cells) > 1 and _mostly(" ", [row.cell(whole[0]) for row in rows]):
        return (whole[0],)  # With one word to a name, the rest may be under an unknown heading.
    if len(wordy) < 2:
        return tuple(wordy or whole or given or [0])
    sample = max(rows[:50], key=lambda row: sum(bool(row.cell(n)) for n in wordy[:2]))
    options: dict[str, Layout] = {}
    for layout in [*permutations(wordy[:4], 2), *permutations(wordy[:8], 1)]:
        name = _name(*map(sample.cell, layout))[0][:60]
        options[f"{name} (column {' then '.join(map(letter, layout))})"] = layout
    options["Each one is a different pupil"] = ()
    is_a_line = (
        len(rows) == 1 and not heads.cells and (len(wordy) > 2 or " and " in rows[0].cell(1))
    )
    meant: Layout | None = () if is_a_line else None
    lines = [",".join(_tidy(row.cell(n)) for n in wordy) for row in rows]
    if is_typed and not is_a_line and _mostly("^[^ ,]+,[^,]+$", lines):
        meant = wordy[1], wordy[0]  # "Family, Given"
    plain = next((label for label, layout in options.items() if layout == meant), None)
    text = f"What is the name in row {sample.number}, with the first name first?"
    return interview.ask("It is not clear which words are the names.", text, options, FIX, plain)


def _name(first: str, family: str = "") -> tuple[str, str]:
    """The full name and the first name, from one cell or two."""
    first, family = _tidy(first), _tidy(family)
    if not (first and family):
        family, _, first = (it.strip() for it in (first or family).rpartition(","))
    elif "," in first or first.endswith(f" {family}"):  # The first cell has it all.
        return _name(first)
    if re.fullmatch(r"[JS]r\.?|II+|IV", first):
        name, given = _name(family)
        return f"{name} {first}".strip(), given
    return f"{first} {family.replace(',', '')}".strip(), first if family else ""


def _with_commas(names: list[str], heads: Row, layout: Layout, interview: Interview) -> list[str]:
    """SILVA Ana, or Silva Ana under the heading Surname Forename, may mean Silva, Ana."""
    names, capitals = list(map(_tidy, names)), r"^(?-i:([A-ZÀ-Þ'\u2019-]{2,} )+(?=.[a-zß-ÿ]))"
    is_hinted = re.match(FAMILY, _key(heads.cell(layout[0]))) or _mostly(capitals, names)
    if len(layout) > 1 or not is_hinted or _mostly(",", names):
        return names
    turned = [re.sub(rf"{capitals}|^[^ ,]+ (?!.*,)", r"\g<0>,", name) for name in names]
    options = {"The family name": turned, "The first name": names}
    return interview.ask("The names may be turned around.", "Which comes first?", options, FIX)


def _without_seats(names: list[str], notes: list[str]) -> list[str]:
    """A number after most names is a seat, unless it is what tells them apart, as in Table 2."""
    bare = [re.sub(r"(?i)\W+((seat|desk)\W*)?\d+\w?\W*$", "", name) for name in names]
    if 2 * len(set(bare) - set(names)) <= len(names):
        return names
    notes.append("The numbers after the names were left out.")
    return bare


def _kept_columns(heads: Row, rows: list[Row], layout: Layout, notes: list[str]) -> dict[str, int]:
    """Old marks go, since importing them again would overwrite newer ones."""
    # A heading that we cannot read could be a password's, and OneRoster has no columns of hers.
    is_wary = layout[0] not in _columns(heads, NAMES) or _columns(heads, "sourcedid")
    kept: dict[str, int] = {}
    dropped: dict[str, list[str]] = {}
    for n, head in enumerate(heads.cells):
        cells = [row.cell(n) for row in rows]
        is_known = n in layout or n in _columns(heads, IDENTITY) or _mostly(r"^\S+@\S+\.", cells)
        has_marks = re.search(MARKS, head, re.I) or _mostly(f"^({A_MARK})$", cells)
        has_phones = any(re.search(r"(\d[ ().-]{0,2}){9}", cell) for cell in cells)
        if re.search(SECRET, head, re.I) or (has_phones and not is_known and not has_marks):
            why = "may hold passwords or phone numbers"
        elif not head or head in kept or (is_wary and not is_known):
            why = "are not needed to tell who a pupil is"
        elif not is_known and (has_marks or not any(cells)):
            why = "are empty, or hold old marks or other numbers"
        else:
            kept[head] = n
            continue
        dropped.setdefault(why, []).append(head or f"column {letter(n)}")
    notes += [
        f"These columns {why}, so they were left out: {_few(dropped[why])}." for why in dropped
    ]
    return kept


def _note_rows(notes: list[str], rows: list[Row], why: str) -> None:
    if rows:
        notes.append(f"{why}, so they were left out: {_few([str(it.number) for it in rows])}.")


def _few(items: list[str]) -> str:
    return listed(items if len(items) < 10 else [*items[:8], f"{len(items) - 8:,} more"])


def _columns(heads: Row, pattern: str) -> list[int]:
    return [n for n, head in enumerate(heads.cells) if re.fullmatch(pattern, _key(head))]


def _mostly(pattern: str, cells: list[str]) -> bool:
    """Whether at least half of the filled cells have it."""
    found = [bool(re.search(pattern, cell[:200], re.I)) for cell in cells if cell]
    return 2 * sum(found) >= len(found) > 0


def _key(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def _tidy(cell: str) -> str:
    return re.sub(BULLET_OR_ADDRESS, "", cell[:200], flags=re.I)
