"""A lesson's work as a code. Whatever the lesson can work out again is left behind."""

import re
import unicodedata

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in.envelope import sealed
from boardkit.storage.codec import Json
from boardkit.storage.rows import HandIn

LONGEST_NAME = 40
DIGITS_KEPT = 6  # of an id or a fingerprint
WORDS_IN_A_GIST = 24

# The fields that travel, for each kind of record.
CARRIED = {
    "Question": ("tries",),
    "Problem": ("tries",),
    "Quiz": ("tries",),
    "QuizEnd": ("done",),
    "Prediction": ("done", "guess"),
    "LookBack": ("sentence",),
    "TryIt": ("done", "choice", "runs"),
    "DiceTally": ("done", "mine", "others", "computer"),
    "DieTest": ("rolls", "verdict"),
    "Match": ("done", "scores"),
    "Play": ("done", "rolls"),
    "MoveAndWatch": ("done",),
    "FillIn": ("done", "answers", "checks", "helped"),
    "TreeGrower": ("done", "answers", "checks", "helped", "grown"),
    "OutcomeGrid": ("done", "painted", "checks", "helped"),
    "Peek": ("done", "peeks"),
    "TwoWayTable": ("done", "tried", "kept"),
}


def code_for(it: HandIn) -> str:
    records = [_brief(record) for record in it.work.get("lesson", ())]
    work = [it.author, it.name, it.notebook, it.time, it.work["seed"], records]
    # The set travels too, so that any computer can mark it. Only that needs version 2.
    return sealed([*work, it.work["set"]], 2) if it.work.get("set") else sealed(work, 1)


def file_for(it: HandIn) -> str:
    """Plain text, which every learning platform takes."""
    return f"Work from boardkit. Hand in this file, or open it there to go on.\n\n{code_for(it)}\n"


def gist(prompt: str) -> str:
    """Its words' first letters, which tell it from the other prompts and outlast a mended typo."""
    return "".join(word[0] for word in re.findall(r"\w+", prompt.lower()))[:WORDS_IN_A_GIST]


def tidy_name(typed: str) -> str:
    visible = (it for it in typed if it.isspace() or unicodedata.category(it) not in ("Cc", "Cs"))
    name = " ".join("".join(visible).split())
    if not any(map(str.isalnum, name)) or len(name) > LONGEST_NAME:
        raise BoardkitError(f"It needs a name or number, of up to {LONGEST_NAME} characters.")
    return name


def _brief(record: Json) -> list[object]:
    fields = {name: record[name] for name in CARRIED[record["kind"]] if record.get(name)}
    if tries := fields.get("tries"):  # No verdict travels, since none would be believed.
        fields["tries"] = [[how, ""] if how == "was shown" else ["", it] for how, it in tries]
    if runs := fields.get("runs"):
        fields["runs"] = {choice: run | {"readings": []} for choice, run in runs.items()}
    short_id, fingerprint = record["id"][:DIGITS_KEPT], record["fingerprint"][:DIGITS_KEPT]
    return [record["kind"], short_id, fingerprint, gist(record["task"]), fields]
