"""One large picture of the class's answers to a question, a diagram or a look back."""

from collections import Counter
from collections.abc import Collection
from html import escape
from typing import Any

from boardkit.engine.words import counted
from boardkit.lessons import LookBack, OutcomeGrid, Question, Scale
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.checked import Checked
from boardkit.lessons.activities.fill_in import FillIn
from boardkit.lessons.assessment import Mark
from boardkit.teacher.answers import class_picture, commonest
from boardkit.teacher.class_work import ClassWork
from boardkit.teacher.marks.wrong_answers import mistakes_in
from boardkit.teacher.projector.charts import WAITING, votes_html
from boardkit.teacher.shown import Shown
from boardkit.teacher.versions import Placed

MOST_BARS = 6
LETTERS = "ABC"  # one for each typical mistake that gets a bar
HOW_TO_READ = {
    OutcomeGrid: "Each square shows how many painted it at first.",
    Scale: "Each box shows how many chose that place at first.",
    FillIn: "Each box has the answer that was given most often.",
}


def has_key(step: Activity[Any] | None) -> bool:
    return isinstance(step, Question | Checked)


def _answered(work: ClassWork, step: Activity[Any]) -> list[Placed]:
    begun = (it for _, it in work.placed_at(step) if it.record.is_begun)
    return [it for it in begun if not it.record.is_only_shown]


def gives_the_key(shown: Shown, step: Activity[Any]) -> bool:
    """Whether `step_html` has the answer in it."""
    is_wanted = has_key(step) and shown.focus.shows_key
    return is_wanted and bool(_answered(shown.work, step)) and not shown.work.differs_by_pupil(step)


def step_html(shown: Shown, step: Activity[Any]) -> str:
    work, focus = shown.work, shown.focus
    if isinstance(step, LookBack):
        return _sentences(work.sentences(step), focus.sentences)
    placed = _answered(work, step)
    if not has_key(step):
        done = sum(it.version.assess(it.record).is_done for it in placed)
        return _how_many(done, "done this")
    if shown.hides_answers:
        return _how_many(len(placed), "answered")
    if not placed:
        return WAITING
    heading = f"<h2>First answers from {counted(len(placed), 'pupil')}</h2>"
    if work.differs_by_pupil(step) and isinstance(step, Question):
        return heading + _kinds_of_answer(work, step, placed, focus.shows_key)
    if work.differs_by_pupil(step):
        return heading + _how_it_went(placed)
    records = [it.record for it in placed]
    if isinstance(step, Question):
        return heading + _answers(step, records, focus.shows_key)
    if isinstance(step, OutcomeGrid | FillIn):
        how = next(it for kind, it in HOW_TO_READ.items() if isinstance(step, kind))
        how = (
            "Here is the key, with how many gave each answer at first." if focus.shows_key else how
        )
        picture = class_picture(step, records, focus.shows_key)
        return f'{heading}<p class="bk-note">{how}</p><div class="bk-answers">{picture}</div>'
    return heading + _how_it_went(placed)


def _how_many(count: int, what: str) -> str:
    return f'<p class="bk-given">{count}</p><p>{"has" if count == 1 else "have"} {what}.</p>'


def _answers(question: Question, records: list[Any], shows_key: bool) -> str:
    answers = commonest(question, (question.tries_in(it)[0] for it in records if it.tries))
    counts = dict(answers if question.choices else answers[:MOST_BARS])
    right = [it for it in counts if shows_key and question.judge(it).verdict == "right"]
    if others := len(records) - sum(counts.values()):
        counts["Other answers"] = others
    key = f"<p><mark>The answer: {escape(question.key())}</mark></p>" * shows_key
    return votes_html("Answers", counts, right) + key


def _kinds_of_answer(work: ClassWork, step: Question, placed: list[Placed], shows_key: bool) -> str:
    """With their own numbers, pupils share no answer, but they do share mistakes."""
    firsts = (
        it.version.judge(it.record.tries[0])
        for it in placed
        if isinstance(it.version, Question) and it.record.tries
    )
    typical = (it for it in mistakes_in(work, step, tries=1) if it.answers[0].slip)
    named = {f"Typical mistake {letter}": it for letter, it in zip(LETTERS, typical, strict=False)}
    counts = {"Right": sum(it.verdict == "right" for it in firsts)}
    counts |= {name: it.pupils for name, it in named.items()}
    counts["Other answers"] = len(placed) - sum(counts.values())
    # A reply could give the method away, so it waits for the reveal.
    replies = "".join(
        f'<p class="bk-note"><b>{name}</b>, in one version: {escape(it.answers[0].slip)}</p>'
        for name, it in named.items()
    )
    return votes_html("Answers", counts, ["Right"]) + replies * shows_key


def _how_it_went(placed: list[Placed]) -> str:
    marks = Counter(it.version.assess(it.record).mark for it in placed)
    counts = {it.capitalize(): marks[it] for it in (Mark.FIRST, Mark.LATER, Mark.SHOWN, Mark.WRONG)}
    return votes_html("Marks", counts, ())


def _sentences(written: dict[str, str], allowed: Collection[str]) -> str:
    shown = "".join(f"<li>{escape(written[it])}</li>" for it in allowed if it in written)
    heading = f"<h2>{counted(len(written), 'sentence')} written</h2>"
    if not shown:
        return f'{heading}<p class="bk-waiting">Read them in Marks, and choose which to show.</p>'
    return f'{heading}<ul class="bk-sentences">{shown}</ul>'
