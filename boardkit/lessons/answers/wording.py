"""Taking the words and punctuation off an answer, to leave its steps in plain symbols.

Only words that are known to be harmless are dropped. Any other, such as "not" or "under", stays
in and makes the answer unreadable, so that it is never marked right by accident.
"""

import re

from boardkit.lessons.answers.number_words import in_digits
from boardkit.lessons.answers.symbols import plain
from boardkit.lessons.answers.units import Asked

_HARMLESS = """a about again ahead all altogether an another answer apart approx approximately are
around average away be ca chance chances computed count decimal different each estimate every exact
exactly expect expected extra fraction further get got guess has have i i'd is it it's its just
left likelihood likely maybe mean more my need needed number ok on only overall per please possible
prob probability probably result roughly rounded say should so take that that's the them there
there's they think total value was we well will would yes you"""
_CHANCES = {
    "impossible|never|no|none": "0",  # "no" is what is left of "no chance"
    "certain|certainty|always": "100%",
    "evens?|50 ?[-/: ] ?50|1/2 and 1/2": "1/2",
}

# What is inside P(...) names an event, and may hold any words or numbers.
_EVENT = r"\b(?:p|pr|prob|e) ?\((?:[^()]|\([^()]*\))*\)(?=.*(=|\bis\b|:))"
# Words with no fraction, decimal or percentage among them, so with no rival answer.
_PROSE = r"(?:(?!\d ?(?:[/%]|[.,:]\d|in \d|out of)|\b(?:is|but|maybe|wrong)\b)[^=])*?"
_SHARE = r"(?:an? |\w+ )?(?:half|third|quarter|\w+th)"
_SUBJECT = "chances?|probability|likelihood|number|mean|average|expected|share|p-value"
_ASIDES = [
    rf"^(?:(?:i think|so|the) )*(?:{_SUBJECT})\b{_PROSE}(?:\b(?:is|are|be)\b|=|:)",
    r"^(?:my |the |final )*(?:answer|ans|a|p) ?:",
    rf"(?<=.)\b(?:(?:chance|probability) (?:of|that|to|for) (?=[a-z]))(?!.*\bor {_SHARE}){_PROSE}$",
    rf"(?<=.)\b(?:because|since)\b(?!.*\bor\b){_PROSE}$",
    r"\b(?:to )?(?:\d|one|two|three|four) ?(?:d\.? ?p|s\.? ?f|decimal places?|sig\w* fig\w*)\b\.?",
    r"\bto the nearest (?:whole )?(?:per ?cent|number|tenth|hundredth)",
    r"\b(?:of the (?:time|rolls|games|outcomes)|in (?:all|total)|of them|or so|as an? \w+)\b",
]
_PHRASES = {
    r"(?<=[a-z])-(?=[a-z])|-(?=in-)|(?<=-in)-": " ",
    r"\bper ?cent\b": "%",
    r"\bonce (?:in |every )+": "1 in ",
    r"(?<=\d)x$|[:;]-?\)$|[\U0001f300-\U0001faff]": " ",  # "80x" for "80 times", and smiles
    r", (?=out of)|\((out of [^()]*)\)": r" \1",
    r"\*\*|\b(?:raised )?to the power(?: of)?\b": "^",
    r" ?\bsquared\b": "^2",
    r" ?\bcubed\b": "^3",
    r"\b(?:plus|add)\b": "+",
    r"\b(?:minus|take away|negative)\b": "-",
    r"\bmultiplied by\b": "*",
    r"\bdivided by\b": "÷",
    r"\bover\b|(?<=\d) ?\\ ?(?=\d)": "/",
}
_LINK = r"=>?|->|\u2192|, (?!%)|;|\b(?:or|so|equals?(?: to)?|which is|is|makes|gives|i\.?e)\b\.?"


def steps_in(text: str, asked: Asked) -> list[str]:
    """Each of the things that the pupil says are equal: "P = 2 in 6, or a third" has two."""
    text = re.sub(_EVENT, "p", plain(text))
    if "!=" in text and not re.search(r"\d!=", text):  # "is not"
        return []
    for aside in _ASIDES:
        text = re.sub(aside, " ", text).strip()
    for phrase, symbol in _PHRASES.items():
        text = re.sub(phrase, symbol, text)
    text = re.sub(r"(?<=[\w%]) \(([^()]*)\)[.!]?$", r" = \1", text)  # as in "1/6 (16.7%)"
    text = re.sub(r"\bc\((\d+), ?(\d+)\)", r"(\1c\2)", text)
    parts = [part.strip() for part in re.split(_LINK, text)]
    while len(parts) > 1 and _is_name(parts[0]):
        del parts[0]
    steps = [_in_symbols(part, asked) for part in parts]
    is_cut_short = not steps[-1] and re.search(r"\bor\b[^\d]*$", text)  # as in "3 or more"
    return [] if is_cut_short else [step for step in steps if step]


def _is_name(part: str) -> bool:
    """Such as the "x" of "x = 3", or the "1 - P(no six)" that working may start from."""
    return bool(re.fullmatch(r"[a-z]|(?:1|[-+*/ ()px])*p(?:[-+*/ ()px])*", part))


def _in_symbols(part: str, asked: Asked) -> str:
    part = in_digits(" ".join(asked.without_unit(part).split()))
    part = re.sub(r"(?<=[\d)%]) ?(?:x|times|lots of) ?(?=[\d(]|\.\d)", "*", part)
    part = re.sub(r"(?<=\d) ?(?:choose|ncr|c) ?(?=\d)", "c", part)
    part = re.sub(r"(?<=\d)e([-+]?\d+)", r"*10^\1", part)
    part = _without_punctuation(_without_words(part, asked))
    if asked.unit is None:
        return next((it for words, it in _CHANCES.items() if re.fullmatch(words, part)), part)
    return "0" if part == "none" else part


def _without_words(part: str, asked: Asked) -> str:
    part = asked.without_names(re.sub(r"\bapprox\.|^p\b", " ", part))
    return re.sub(r"[a-z']+", lambda it: " " if it[0] in _HARMLESS.split() else it[0], part)


def _without_punctuation(part: str) -> str:
    part = " ".join(re.sub(r"\( *\)|[~\"\u201c\u201d]", " ", part).split())
    part = re.sub(r"^\+ ?(?=[\d.,(])", "", part)
    if part.count("!") > 1 and re.search(r"\d![^!]", part):  # factorials, as in "6!/3!"
        return part
    part = re.sub(r"(\d[.,]\d+) ?(%?) ?\.{2,} ?", r"\1…\2", part)
    part = re.sub(r"(?<=\d)[.,] ?%", "%", part)
    return re.sub(r"^(?:[: ]|,(?!\d))+", "", part).rstrip(".,!? ")  # ",5" is a half.
