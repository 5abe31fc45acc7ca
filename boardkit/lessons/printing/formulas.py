"""School mathematics between dollar signs, as MathML, which browsers print with no script."""

import re
from collections import deque
from html import escape
from typing import Any

import mistune

# As in Pandoc, a closing $ has no space before it and no digit after, so prices stay as they are.
FORMULA = r"\$\$(?P<shown>[^$]+)\$\$|\$(?P<inline>[^\s$`](?:[^$`]*[^\s$`])?)\$(?!\d)"
TOKEN = re.compile(r"\\(?:text|mathrm|operatorname)\{[^{}]*\}|\\[A-Za-z]+|\\.|\d+(?:\.\d+)?|\S")
MOST_TOKENS = 300
SYMBOLS = {
    **{"times": "\u00d7", "cdot": "·", "div": "÷", "pm": "±", "approx": "≈", "sum": "∑"},
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "mid": "|"},
    **{"cap": "∩", "cup": "\u222a", "in": "∈", "emptyset": "∅", "infty": "∞", "to": "→"},
    **{"dots": "…", "ldots": "…", "cdots": "⋯", "mu": "μ", "sigma": "\u03c3", "pi": "π"},
    **{"%": "%", "{": "{", "}": "}", ",": " ", ";": " ", " ": " ", "quad": "\u2003"},
}
# Each command's number of arguments, and where they go.
SHAPES = {
    **dict.fromkeys(("frac", "dfrac", "tfrac"), (2, "<mfrac>{}{}</mfrac>")),
    **dict.fromkeys(("bar", "overline"), (1, "<mover>{}<mo>‾</mo></mover>")),
    "binom": (2, '<mrow><mo>(</mo><mfrac linethickness="0">{}{}</mfrac><mo>)</mo></mrow>'),
    "sqrt": (1, "<msqrt>{}</msqrt>"),
}
SCRIPTS = {"^": "msup", "_": "msub"}


def formulas(md: mistune.Markdown) -> None:
    """A plugin for Mistune."""

    def parse(_: Any, found: re.Match[str], state: Any) -> int:
        state.append_token({"type": "formula", "raw": found["shown"] or found["inline"]})
        return found.end()

    md.inline.register("formula", FORMULA, parse, before="link")
    if md.renderer:
        md.renderer.register("formula", lambda _, latex: mathml(latex))


def mathml(latex: str) -> str:
    """A formula that is beyond this reader is printed as it was written."""
    tokens = deque([*TOKEN.findall(latex), "}"])
    try:
        row = _row(tokens) if len(tokens) <= MOST_TOKENS else ""
    except LookupError:  # an unknown command, or a brace that is never closed
        row = ""
    return f"<math>{row}</math>" if row and not tokens else f"<code>{escape(latex)}</code>"


def _row(tokens: deque[str]) -> str:
    """Everything up to the closing brace."""
    parts: list[str] = []
    while tokens[0] != "}":
        if tag := SCRIPTS.get(tokens[0]):
            tokens.popleft()
            parts[-1] = f"<{tag}>{parts[-1]}{_argument(tokens)}</{tag}>"
        else:
            parts.append(_part(tokens))
    tokens.popleft()
    return f"<mrow>{''.join(parts)}</mrow>"


def _argument(tokens: deque[str]) -> str:
    if tokens[0].isdigit() and (rest := tokens[0][1:]):  # \frac16 is a sixth
        tokens.extendleft([rest, tokens.popleft()[0]])
    return _part(tokens)


def _part(tokens: deque[str]) -> str:
    token = tokens.popleft()
    if token == "{":
        return _row(tokens)
    if token in "()[]":  # They would grow as tall as any fraction in the row.
        return f'<mo stretchy="false">{token}</mo>'
    if not token.startswith("\\"):
        tag = "mn" if token[0].isdigit() else "mi" if token.isalpha() else "mo"
        return f"<{tag}>{escape(token).replace('-', '&minus;')}</{tag}>"
    if text := re.fullmatch(r"\\\w+\{(.*)\}", token, re.DOTALL):
        return "<mtext>" + escape(text[1]).replace(" ", "&nbsp;") + "</mtext>"
    if token in ("\\left", "\\right"):
        return _part(tokens).replace(' stretchy="false"', "")
    if token[1:] in SHAPES:
        count, shape = SHAPES[token[1:]]
        return shape.format(*(_argument(tokens) for _ in range(count)))
    return f"<mo>{SYMBOLS[token[1:]]}</mo>"
