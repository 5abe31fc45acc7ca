"""Pupils' answers to one step as a picture: one pupil's own, or a class's laid over one another."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from boardkit.lessons import OutcomeGrid, Question, Scale
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.fill_in import FillIn
from boardkit.lessons.answers import short
from boardkit.teacher.marks.wrong_answers import PLAIN_NUMBER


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
    """The diagram or grid as the pupil left it, if the step has one."""
    if isinstance(activity, OutcomeGrid):
        return _grids(activity, [record.painted], shows_key=False)
    if isinstance(activity, Scale):
        return _scale(activity, [record.answers], shows_key=False)
    if isinstance(activity, FillIn):
        return activity.diagram(lambda name: _box(escape(record.answers.get(name, ""))))
    return ""


def class_picture(activity: OutcomeGrid | FillIn, records: Sequence[Any], shows_key: bool) -> str:
    """What each had at their first check, since everyone's last is right."""
    if isinstance(activity, OutcomeGrid):
        return _grids(activity, [[*it.checks, it.painted][0] for it in records], shows_key)
    # A diagram may be checked bit by bit, so each blank has a first answer of its own.
    given = [
        {name: text for it in (own.answers, *own.checks[::-1]) for name, text in it.items()}
        for own in records
    ]
    if isinstance(activity, Scale):
        return _scale(activity, given, shows_key)

    def box(name: str) -> str:
        blank = activity.blanks[name]
        answers = commonest(blank.question, (it.get(name, "") for it in given))
        total = sum(times for _, times in answers)
        if shows_key:
            right = sum(n for it, n in answers if blank.question.judge(it).verdict == "right")
            return _box(f"<mark>{escape(blank.written)}</mark><sub>{right} of {total}</sub>")
        text, times = max(answers, key=lambda it: it[1], default=("", 0))
        return _box(f"{escape(text)}<sub>{times} of {total}</sub>" * bool(times))

    return activity.diagram(box)


def _box(html: str) -> str:
    return f'<span class="bk-blank bk-filled">{html}</span>'


def _grids(grid: OutcomeGrid, paintings: Sequence[Iterable[str]], shows_key: bool) -> str:
    counts, texts = Counter(it for own in paintings for it in set(own)), grid.texts()
    *blocks, rows, columns = grid.axes

    def cell(square: str) -> str:
        if square not in texts:
            return "<td></td>"
        is_key = shows_key and grid.squares[square]
        return _cell(counts[square], len(paintings), is_key, texts[square])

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


def _scale(scale: Scale, given: Sequence[dict[str, str]], shows_key: bool) -> str:
    marks = [f"{n}/{scale.steps}" for n in range(scale.steps + 1)]

    def cells(event: str) -> list[str]:
        counts, key = Counter(it.get(event) for it in given), scale.answers[event]
        return [_cell(counts[it], len(given), shows_key and it == key, "") for it in marks]

    return _table("", ["0", *marks[1:-1], "1"], ((it, cells(it)) for it in scale.events))


def _cell(count: int, pupils: int, is_key: bool, text: str) -> str:
    """The more who chose it, the darker it is."""
    share = count / max(1, pupils)
    figure = f"<b>{count if pupils > 1 else '●'}</b>" * bool(count) + " ✓" * is_key
    looks = "bk-dark " * (share > 0.6) + "bk-key" * is_key
    content = f"<small>{escape(text)}</small>{figure}"
    return f'<td class="{looks}" style="--share:{share:.2f}">{content}</td>'


def _table(title: str, heads: Iterable[str], lines: Iterable[tuple[str, list[str]]]) -> str:
    top = "".join(f"<th>{escape(it)}</th>" for it in heads)
    rows = "".join(f"<tr><th>{escape(name)}</th>{''.join(cells)}</tr>" for name, cells in lines)
    caption = f"<caption>{escape(title)}</caption>"
    return f'<table class="bk-heat">{caption}<tr><td></td>{top}</tr>{rows}</table>'
