"""Fractions as a school book prints them, for the screen and for paper."""

import re
from html import escape

WHOLE = r"\d+(?:,\d{3})*"
# Not a date, nor part of a decimal or a power, where a bar would change the meaning.
FRACTION = re.compile(rf"(?<![\w./^])(?<!\d,)({WHOLE})/({WHOLE})(?![\w/^%]|[.,]\d)")
STACK = (
    r'<span class="bk-fraction" role="math" aria-label="\1 over \2" translate="no">'
    r"<sup>\1</sup><i>/</i><sub>\2</sub></span>"
)


def stacked(text: str) -> str:
    """Plain text as HTML. The slash stays, unseen, so that a copied fraction is still one."""
    return FRACTION.sub(STACK, escape(text))
