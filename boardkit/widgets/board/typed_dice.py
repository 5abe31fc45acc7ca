"""Reading real dice as people type them."""

import re
import unicodedata

from boardkit.engine.dice import Die, Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.words import shown

MAX_LENGTH = 100


def entry_words(device: Die) -> tuple[str, str]:
    """The names of the text box and of its button."""
    words = device.words
    if words.device == "die":
        return "Real dice", "Use these dice"
    return f"Real {words.device}", f"Use this {words.use}"


def example_roll(rules: Rules, device: Die | None = None) -> str:
    faces = (device or rules.die).faces[::-1]
    gap = ", " if isinstance(faces[0], str) else " "
    return gap.join(str(faces[2 * n % len(faces)]) for n in range(rules.dice_per_roll))


def read_roll(text: str, rules: Rules, device: Die | None = None) -> list[Face]:
    """What was typed for `device`, which is the rules' die unless it is given."""
    device = device or rules.die
    if device.words.device == "die":
        return _numbers(text, rules, device)
    if not text.strip() or len(text) > MAX_LENGTH:
        example = example_roll(rules, device)
        raise BoardkitError(f"Type what the {device.words.device} gave, such as {example}.")
    # A label may have spaces in it, so commas come first.
    parts = [text] if rules.dice_per_roll == 1 else text.split("," if "," in text else None)
    return [device.checked_face(part) for part in parts]


def _numbers(text: str, rules: Rules, die: Die) -> list[int]:
    """Read "3 3 5", "3,3,5", "3-3-5", "3, 3 and 5" or, if no face has two digits, "335"."""
    plain = unicodedata.normalize("NFKC", text[: MAX_LENGTH + 1]).lower()
    words = re.sub(r"[,;/+&()\[\]]|\band\b|(?<=\d)-", " ", plain).split()
    is_number = re.compile(r"-?\d+" if die.labels[0] < 0 else r"\d+").fullmatch
    if not words or len(text) > MAX_LENGTH or not all(map(is_number, words)):
        raise BoardkitError(
            f"Type what the dice show, such as {example_roll(rules, die)}"
            + (f", not {shown(text)}." if words else ".")
        )
    is_run_together = len(words) == 1 and len(words[0]) == rules.dice_per_roll
    is_run_together &= 0 <= die.labels[0] <= die.labels[-1] < 10
    return [int(word) for word in (words[0] if is_run_together else words)]
