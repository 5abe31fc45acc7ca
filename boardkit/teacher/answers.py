"""Pupils' answers to one step as a picture: one pupil's own, or a class's laid over one another."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any

from boardkit.lessons import OutcomeGrid, Question, Scale
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.fill_in import FillIn
from boardkit.lessons.answers import short
from boardkit.teacher.marks.wrong_answers import PLAIN_NUMBER

OWN_MARKS = {  # by whether the pupil chose a square, and whether the key has it
    (True, True): ("bk-is-first", "✓"),
    (True, False): ("bk-is-wrong", "✗"),
    (False, True): ("", "○"),
    (False, False): ("", ""),
}


def commonest(question: Question, texts: Iterable[str]) -> list[tuple[str, int]]:
    """Equal numbers count as one answer. No words that a pupil typed are given back."""
    if question.choices:
        given = Counter(it.strip() for it in texts)
        return [(it, given[it.strip()]) for it in question.choices]
    forms: dict[object, Counter[str]] = {}
    for typed in filter(None, map(question.read_stored, filter(None, texts))):
        form = typed.text if PLAIN_NUMBER.fullmatch(typed.text) else short(typed.value)
        forms.setdefault(typed.value, Counter())[form] += 1
    found = ((it.most_common(1)[0][0], it.total()) for it in forms.values())
    return sorted(found, key=lambda it: -it[1])


def own_picture(activity: Activity[Any], record: Any) -> str:
    """The diagram or grid as the pupil left it, if the step has one, with its faults marked."""
    if isinstance(activity, OutcomeGrid):
        painted = set(record.painted)
        wanted = {square for square, is_wanted in activity.squares.items() if is_wanted}
        picture = _grids(activity, lambda it, text: _own_cell(it in painted, it in wanted, text))
        missed = f"○ {len(wanted - painted)} missed"
        return picture + _tally(len(painted & wanted), len(painted - wanted), missed)
    if not isinstance(activity, FillIn):
        return ""
    judged = activity.judged(record.answers)

    def box(name: str) -> str:
        verdict = f' data-verdict="{judged[name].verdict}"' if name in judged else ""
        return _box(escape(record.answers.get(name, "")), verdict)

    def place(event: str, mark: str) -> str:
        return _own_cell(record.answers.get(event) == mark, activity.answers[event] == mark, "")

    right = sum(it.verdict == "right" for it in judged.values())
    wrong, empty = len(judged) - right, len(activity.blanks) - len(judged)
    if isinstance(activity, Scale):
        return _scale(activity, place) + _tally(right, wrong, "○ is the right place")
    return activity.diagram(box) + _tally(right, wrong, f"{empty} empty")


def _tally(right: int, wrong: int, rest: str) -> str:
    return f"<p>✓ {right} right · ✗ {wrong} wrong · {rest}</p>"


def _own_cell(is_chosen: bool, is_key: bool, text: str) -> str:
    verdict, sign = OWN_MARKS[is_chosen, is_key]
    return f'<td class="bk-square {verdict}"><small>{escape(text)}</small><b>{sign}</b></td>'


def class_picture(activity: OutcomeGrid | FillIn, records: Sequence[Any], shows_key: bool) -> str:
    """What each had at their first check, since everyone's last is right."""
    if isinstance(activity, OutcomeGrid):
        counts = Counter(it for own in records for it in set([*own.checks, own.painted][0]))
        key = {it for it, is_wanted in activity.squares.items() if is_wanted and shows_key}
        return _grids(activity, lambda it, text: _cell(counts[it], len(records), it in key, text))
    # A diagram may be checked bit by bit, so each blank has a first answer of its own.
    given = [
        {name: text for it in (own.answers, *own.checks[::-1]) for name, text in it.items()}
        for own in records
    ]

    def place(event: str, mark: str) -> str:
        count = sum(it.get(event) == mark for it in given)
        return _cell(count, len(given), shows_key and activity.answers[event] == mark, "")

    def box(name: str) -> str:
        blank = activity.blanks[name]
        answers = commonest(blank.question, (it.get(name, "") for it in given))
        total = sum(times for _, times in answers)
        if shows_key:
            right = sum(n for it, n in answers if blank.question.judge(it).verdict == "right")
            return _box(f"<mark>{escape(blank.written)}</mark><sub>{right} of {total}</sub>")
        text, times = max(answers, key=lambda it: it[1], default=("", 0))
        return _box(f"{escape(text)}<sub>{times} of {total}</sub>" * bool(times))

    return _scale(activity, place) if isinstance(activity, Scale) else activity.diagram(box)


def _box(html: str, attributes: str = "") -> str:
    return f'<span class="bk-blank bk-filled"{attributes}>{html}</span>'


def _grids(grid: OutcomeGrid, cell_for: Callable[[str, str], str]) -> str:
    texts = grid.texts()
    *blocks, rows, columns = grid.axes

    def cell(square: str) -> str:
        return cell_for(square, texts[square]) if square in texts else "<td></td>"

    def block(title: str, first: str) -> str:
        lines = (
            (name, [cell(f"{first}{row} {n}") for n in range(1, len(columns) + 1)])
            for row, name in enumerate(rows, 1)
        )
        return _table(title, columns, lines)

    if not blocks:
        title = "{} down the side, {} along the top".format(*map(str.lower, grid.titles))
        return block(title.capitalize(), "")
    tables = (block(f"{grid.titles[0]} {it}", f"{n} ") for n, it in enumerate(blocks[0], 1))
    return f'<div class="bk-heats">{"".join(tables)}</div>'


def _scale(scale: Scale, cell_for: Callable[[str, str], str]) -> str:
    marks = [f"{n}/{scale.steps}" for n in range(scale.steps + 1)]
    lines = ((event, [cell_for(event, it) for it in marks]) for event in scale.events)
    return _table("", ["0", *marks[1:-1], "1"], lines)


def _cell(count: int, pupils: int, is_key: bool, text: str) -> str:
    """The more who chose it, the darker it is."""
    share = count / max(1, pupils)
    figure = f"<b>{count if pupils > 1 else '●'}</b>" * bool(count) + " ✓" * is_key
    looks = "bk-dark " * (share > 0.6) + "bk-key" * is_key
    content = f"<small>{escape(text)}</small>{figure}"
    return f'<td class="bk-square {looks}" style="--share:{share:.2f}">{content}</td>'


def _table(title: str, heads: Iterable[str], lines: Iterable[tuple[str, list[str]]]) -> str:
    top = "".join(f"<th>{escape(it)}</th>" for it in heads)
    rows = "".join(f"<tr><th>{escape(name)}</th>{''.join(cells)}</tr>" for name, cells in lines)
    caption = f"<caption>{escape(title)}</caption>"
    return f'<table class="bk-heat">{caption}<tr><td></td>{top}</tr>{rows}</table>'
