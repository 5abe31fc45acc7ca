"""Reading many real rolls, tosses, spins or draws, typed or pasted however people write them."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from boardkit.engine.dice import Die, Face
from boardkit.engine.errors import BoardkitError

MOST_CHARACTERS = 10_000
NUMBER_WORDS = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty",
)
SIX_SIDED = Die()

_PICTURES = {0x2680 + n: f" {n + 1} " for n in range(6)} | {ord("\N{MINUS SIGN}"): "-"}
_GO = "(?:roll|throw|try|toss|flip|spin|draw)"
# Captions that are not results: "Roll 3:", "My rolls:", and the "3." or "3)" of a numbered list.
_NUMBERED_CAPTION = rf"\b{_GO} ?#?\d+ ?[:=)]"
_ANY_CAPTION = r"[^\W\d][^\d\n:,;]{0,40}:"
_PLAIN_CAPTION = rf"\b(?:my |our )?(?:{_GO}|result)e?s ?:"
_NUMBERING = re.compile(r"(?<!\S)(\d{1,4})[.)] +(?=\w+(?: [^\W\d]+)*\s*(?:$|\d+[.)]))")
_GAP = r"\s,;/|&+()\[\]\"'\ufeff"
_FILLER = {"and", "then", "a", "roll", "rolls", "die", "dice", "spin", "spins", "draw", "draws"}


def rolls_in_text(text: str, die: Die = SIX_SIDED) -> tuple[list[Face], list[str]]:
    """The faces in a text, and the entries that are not plainly faces."""
    if isinstance(die.faces[0], str):
        return labels_in_text(text, die.faces)
    plain = re.sub(f"{_NUMBERED_CAPTION}|{_ANY_CAPTION}", " ", _tidied(text))
    if min(die.faces) >= 0:  # so a dash is no minus sign
        plain = re.sub(r"(?<=\w)-(?=\w)|(?<!\S)[-.]+(?!\S)", " ", plain)
    entries = [it.rstrip(".") for it in re.split(f"[{_GAP}]+", plain)]
    entries = [it for it in entries if it and it not in _FILLER]
    spellings, run_together = _spellings(die.faces), _fewest_run_together(entries, die)
    rolls: list[Face] = []
    bad: list[str] = []
    for entry in entries:
        is_run = run_together and entry.isdecimal() and len(entry) >= run_together
        for part in entry if is_run else [entry]:
            if part in spellings:
                rolls.append(spellings[part])
            else:
                bad.append(part)
    return rolls, bad


def _spellings(faces: Sequence[int]) -> dict[str, int]:
    found = {str(face): face for face in faces}
    if max(faces) > 9:
        found |= {f"{face:02}": face for face in faces}
    if max(faces) < len(NUMBER_WORDS):  # Beyond, "twenty one" could be one roll or two.
        found |= {word: n for n, word in enumerate(NUMBER_WORDS) if n in faces}
    return found


def _fewest_run_together(entries: list[str], die: Die) -> int | None:
    """How many digits with no gap are read as one roll each, if any are."""
    if not all(0 <= face <= 9 for face in die.labels):
        return None
    # Among single digits, or from another kind of die, "12" is more likely a slip than 1 and 2.
    return 2 if die.labels == SIX_SIDED.labels and all(len(it) > 1 for it in entries) else 3


def labels_in_text(text: str, labels: Collection[str]) -> tuple[list[str], list[str]]:
    """Labels may be written in full, or cut short in any way that has only one meaning."""
    by_key = {" ".join(_folded(label).split()): label for label in labels}
    plain = re.sub(f"{_NUMBERED_CAPTION}|{_PLAIN_CAPTION}", ",", _tidied(text))
    in_full = (re.escape(key).replace(r"\ ", "[ -]+") for key in sorted(by_key, key=len)[::-1])
    entries = re.finditer(rf"({'|'.join(in_full)})(?![^{_GAP}.:-])|[^{_GAP}.:-]+", plain)
    found: list[str] = []
    bad: list[str] = []
    for entry in entries:
        if keys := _in_full(entry, by_key) if entry[1] else _cut_short(entry[0], by_key):
            found += [by_key[key] for key in keys]
        elif entry[0] not in _FILLER:
            bad.append(entry[0])
    if any(re.fullmatch(r"[x*\u00d7=]?\d+x?", it) for it in bad):  # "7 heads" is not one head
        return [], [" ".join(text.split())]
    return found, bad


def _in_full(entry: re.Match[str], keys: Collection[str]) -> list[str]:
    """Beside "red" and "blue", the label "red blue" needs commas round it."""
    key = entry[0] if entry[0] in keys else " ".join(re.split("[ -]+", entry[0]))
    before, after = entry.string[: entry.start()].strip(" "), entry.string[entry.end() :].strip(" ")
    is_alone = before[-1:] in ",;\t\n" and after[:1] in ",;\t\n"
    could_be_several = " " in key and all(word in keys for word in key.split())
    return [key] if key in keys and (is_alone or not could_be_several) else []


def _cut_short(entry: str, keys: Collection[str]) -> list[str]:
    """The one reading of "head", "reds", "lb" for light blue, or "htth", if it has only one."""
    if entry in _FILLER and len(entry) > 1:
        return []
    meant = (key for key in keys if entry.isalpha() and _could_mean(entry, key))
    readings: set[tuple[str, ...]] = {(key,) for key in meant}
    starting = {
        letter: [key for key in keys if key == letter or (letter.isalpha() and key[0] == letter)]
        for letter in set(entry)
    }
    if all(len(it) == 1 for it in starting.values()):
        readings.add(tuple(starting[letter][0] for letter in entry))
    return list(readings.pop()) if len(readings) == 1 else []


def _could_mean(entry: str, key: str) -> bool:
    if " " in key:
        return entry in (key[0], "".join(word[0] for word in key.split()), key.replace(" ", ""))
    return key.startswith(entry) or (len(key) > 1 and entry == f"{key}s")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_PICTURES)).casefold()


def _tidied(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise BoardkitError(f"That is over {MOST_CHARACTERS:,} characters. Paste less at a time.")
    plain = _folded(text).replace("\r", "\n")
    numbers = _NUMBERING.findall(plain)
    is_a_list = len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]
    return _NUMBERING.sub(", ", plain) if is_a_list else plain
