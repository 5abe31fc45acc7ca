"""The rest of a class's results for one tally. The server runs no lesson, so the page names it."""

from collections import Counter
from difflib import SequenceMatcher

from boardkit.lessons.progress import LEAST_LIKENESS
from boardkit.lessons.records import DiceTallyRecord, Record, records_of_kind
from boardkit.storage.rows import LessonWork, WhichTally


def others_rolls(handed_in: LessonWork, pupil: str, wanted: WhichTally) -> Counter[int]:
    places = Counter[int]()
    for other in (it for it in handed_in.pupils if it.pupil.id != pupil):
        for it in records_of_kind(DiceTallyRecord, other.work):
            if not it.old and it.id not in other.aside and _is_for(wanted, it):
                places.update(it.mine)
    for done in handed_in.imports:
        if _is_for(wanted, Record.read(done.task)) if done.task else wanted.takes_dice:
            for row in (it for it in done.rows if not it.aside):
                places.update(dict(row.counts))
    return places


def _is_for(wanted: WhichTally, record: Record) -> bool:
    """As on the projector, work goes to the tally of its device that has the closest words."""

    def likeness(prompt: str) -> float:
        return SequenceMatcher(None, prompt, record.task, autojunk=False).ratio()

    if record.kind != DiceTallyRecord.kind or record.fingerprint not in ("", wanted.fingerprint):
        return False
    if record.task in wanted.prompts:  # Comparing letters is slow, and seldom needed.
        return record.task == wanted.prompt
    return likeness(wanted.prompt) >= max([LEAST_LIKENESS, *map(likeness, wanted.prompts)])
