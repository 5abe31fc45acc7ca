"""Taking the words and punctuation off an answer, to leave its steps in plain symbols.

Only words that are known to be harmless are dropped. Any other, such as "not" or "under", stays
in and makes the answer unreadable, so that it is never marked right by accident.
"""

import re
import unicodedata

from boardkit.lessons.answers.number_words import in_digits

_HARMLESS = """a about again ahead all altogether an another answer apart approx approximately are
around average away be ca chance chances combination computed count decimal different each
estimate every exact exactly expect expected extra fraction further game get go got
guess has have i i'd is it it's its just left likelihood likely maybe mean more
my need needed number ok on only overall p per please possible prob probability probably
result roughly rounded say should so take that that's the them there there's they
think throw total trial try turn value was we well will would yes you"""
_THINGS = """red blue green yellow white black orange purple pink card coin counter die dice draw
face flip head hole marble marker outcome people roll side spin tail time toss way"""
_NOT_THINGS = "less|unless|plus|minus|times|tens|dozens|hundreds|thousands|millions|billions|pairs"
_CHANCES = {
    "impossible|never|no|none": "0",  # "no" is what is left of "no chance"
    "certain|certainty|always": "1",
    "evens?|50 ?[-/: ] ?50|1/2 and 1/2": "1/2",
}

_SYMBOLS = str.maketrans(
    "\u2044\u2215\u2212\u2013\u2014\u00d7\u00b7\u22c5\u2219[]{}\u2019\u2248\u2243\u0305",
    "//---****()()'==\u0307",
)
_SUPERSCRIPTS = "[\u207b\u2070\u00b9\u00b2\u00b3\u2074-\u2079]+"
_VULGAR = "[\u00bc-\u00be\u2150-\u215e]"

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


def steps_in(text: str, unit: str | None) -> list[str]:
    """Each of the things that the pupil says are equal: "P = 2 in 6, or a third" has two."""
    text = _plain(text)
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
    steps = [_in_symbols(part, unit) for part in parts]
    is_cut_short = not steps[-1] and re.search(r"\bor\b[^\d]*$", text)  # as in "3 or more"
    return [] if is_cut_short else [step for step in steps if step]


def _plain(text: str) -> str:
    # These go first, or "6²" would turn into 62 and "1½" into eleven halves.
    text = re.sub(f"({_VULGAR})(?={_SUPERSCRIPTS}|\\^)", r"(\1)", text)
    text = re.sub(f"({_SUPERSCRIPTS})(?![\u2044/]|{_SUPERSCRIPTS})", r"^\1", text)
    text = re.sub(_VULGAR, r" \g<0>", text).replace("\u02d9", "\u0307")
    text = re.sub(r"\b0\u00b7(?=\d)", "0.", text)  # a raised decimal point
    text = " ".join(unicodedata.normalize("NFKC", text).lower().translate(_SYMBOLS).split())
    # What is inside P(...) names an event, and may hold any words or numbers.
    return re.sub(r"\b(?:p|pr|prob|e) ?\((?:[^()]|\([^()]*\))*\)(?=.*(=|\bis\b|:))", "p", text)


def _is_name(part: str) -> bool:
    """Such as the "x" of "x = 3", or the "1 - P(no six)" that working may start from."""
    return bool(re.fullmatch(r"[a-z]|(?:1|[-+*/ ()px])*p(?:[-+*/ ()px])*", part))


def _in_symbols(part: str, unit: str | None) -> str:
    if unit:
        part = re.sub(rf"(?<![a-z]){re.escape(unit.lower())}(?![a-z])", " ", part)
        part = re.sub(rf"^(1|one) {re.escape(singular(unit.lower()))}\b", r"\1", part)
        if (face := in_digits(singular(unit.lower()))).isdigit():  # "70 6s", for sixes
            part = re.sub(rf"(?<=\w) {face}'?s\b", " ", part)
    part = in_digits(" ".join(part.split()))
    part = re.sub(r"(?<=[\d)%]) ?(?:x|times|lots of) ?(?=[\d(]|\.\d)", "*", part)
    part = re.sub(r"(?<=\d) ?(?:choose|ncr|c) ?(?=\d)", "c", part)
    part = re.sub(r"(?<=\d)e([-+]?\d+)", r"*10^\1", part)
    part = _without_words(part, unit)
    if unit is None:
        return next((it for words, it in _CHANCES.items() if re.fullmatch(words, part)), part)
    return "0" if part == "none" else part


def _without_words(part: str, unit: str | None) -> str:
    harmless = {*_HARMLESS.split(), *(it + end for it in _THINGS.split() for end in ("", "s"))}
    part = re.sub(r"\bapprox\.", " ", part)
    part = re.sub(r"[a-z']+", lambda it: " " if it[0] in harmless else it[0], part)
    # A count may be of things by any name: "42 spaces".
    part = re.sub(rf"(?<=\d) *(?!(?:{_NOT_THINGS}|halves)\b)[a-z]{{2,}}s\b", " ", part)
    part = " ".join(re.sub(r"\( *\)|[~\"\u201c\u201d$£€]", " ", part).split())
    if part.count("!") > 1 and re.search(r"\d![^!]", part):  # factorials, as in "6!/3!"
        return part
    part = re.sub(r"(\d[.,]\d+) ?(%?) ?\.{2,} ?", r"\1…\2", part)
    part = re.sub(r"(?<=\d)[.,] ?%", "%", part)
    return re.sub(r"^(?:[: ]|,(?!\d))+", "", part).rstrip(".,!? ")  # ",5" is a half.


def singular(unit: str) -> str:
    """ "rolls" gives "roll", and "sixes" gives "six"."""
    return re.sub(r"(?<=x)es$|(?<=ss|ch|sh)es$|(?<!s)s$", "", re.sub("(?<=tr)ies$", "y", unit))
