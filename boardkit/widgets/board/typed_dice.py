"""Reading real dice as people type them."""

import re
import unicodedata

from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.words import shown

MAX_LENGTH = 100


def example_roll(rules: Rules) -> str:
    faces = rules.die.faces[::-1]
    return " ".join(str(faces[2 * n % len(faces)]) for n in range(rules.dice_per_roll))


def read_roll(text: str, rules: Rules) -> list[int]:
    """Read "3 3 5", "3,3,5", "3-3-5", "3, 3 and 5" or "335"."""
    plain = unicodedata.normalize("NFKC", text[: MAX_LENGTH + 1]).lower()
    words = re.sub(r"[,;/+&()\[\]]|\band\b|(?<=\d)-", " ", plain).split()
    if not words or len(text) > MAX_LENGTH or not all(word.isdecimal() for word in words):
        raise BoardkitError(
            f"Type what the dice show, such as {example_roll(rules)}"
            + (f", not {shown(text)}." if words else ".")
        )
    is_run_together = len(words) == 1 and len(words[0]) == rules.dice_per_roll
    return [int(word) for word in (words[0] if is_run_together else words)]
