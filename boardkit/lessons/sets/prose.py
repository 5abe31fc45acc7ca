"""A lesson's text in a copy. The teacher sees plain words, and the lesson's bold ones stay bold.

A pupil's page has no Markdown library, so this reads only headings, lists, bold and italics.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from boardkit.lessons.sets.parts import LessonText, Passage
from boardkit.lessons.stacking import stacked

BOLD, ITALIC = re.compile(r"\*\*(\S.*?)\*\*"), re.compile(r"\*(\S[^*]*?)\*")
LISTS = {"ul": re.compile(r"[-*•] +"), "ol": re.compile(r"[0-9]{1,2}\. +")}


@dataclass(frozen=True)
class Prose(Passage):
    html: str = ""


def passage_html(passage: Passage) -> str:
    if isinstance(passage, Prose):
        return passage.html
    return f'<p class="own">{stacked(passage.text)}</p>'


def plain_words(markdown: str) -> tuple[str, str]:
    """Its heading and its text, as she edits them."""
    heading, body = _split(markdown)
    return _unmarked(heading), _unmarked(re.sub(r"(?m)^[-*] +", "• ", body))


def prose(markdown: str, hers: LessonText) -> Prose:
    heading, text = plain_words(markdown)
    heading = (heading if hers.heading is None else hers.heading).strip()
    if hers.text is None:
        blocks = _blocks(_split(markdown)[1], _marked_up)
    else:
        text, key_words = hers.text, BOLD.findall(markdown)
        blocks = _blocks(text, lambda line: _with_bold(line, key_words))
    html = f"<h2>{stacked(heading)}</h2>" * bool(heading) + "".join(blocks)
    return Prose(f"{heading}\n{text}".strip(), html)


def _split(markdown: str) -> tuple[str, str]:
    """The lesson's title is no heading, since the copy has a title of its own."""
    found = re.match(r"\s*(?:# .*\s*)?(?:##+ +(.*))?", markdown)
    assert found
    body = re.sub(r"(?m)^#+ +(.*)", r"**\1**", markdown[found.end() :])
    return found[1] or "", body.strip()


def _unmarked(text: str) -> str:
    return ITALIC.sub(r"\1", BOLD.sub(r"\1", text))


def _marked_up(line: str) -> str:
    return ITALIC.sub(r"<em>\1</em>", BOLD.sub(r"<strong>\1</strong>", stacked(line)))


def _with_bold(line: str, key_words: list[str]) -> str:
    """Each is bold where it first comes, and is then taken off the list."""
    found = (re.search(rf"(?<!\w){re.escape(it)}(?!\w)", line) for it in key_words)
    if not (first := min(filter(None, found), key=lambda it: it.start(), default=None)):
        return stacked(line)
    key_words.remove(first[0])
    before, after = line[: first.start()], line[first.end() :]
    return f"{stacked(before)}<strong>{stacked(first[0])}</strong>{_with_bold(after, key_words)}"


def _blocks(text: str, inline: Callable[[str], str]) -> Iterator[str]:
    for tag, group in groupby(text.splitlines(), _tag_of):
        lines = list(group)
        if tag == "p":
            yield f"<p>{'<br>'.join(map(inline, lines))}</p>"
        elif tag:
            items = (inline(LISTS[tag].sub("", it, count=1)) for it in lines)
            start = f' start="{lines[0].partition(".")[0]}"' * (tag == "ol")
            yield f"<{tag}{start}>{''.join(f'<li>{it}</li>' for it in items)}</{tag}>"


def _tag_of(line: str) -> str:
    tags = (tag for tag, mark in LISTS.items() if mark.match(line))
    return next(tags, "p") if line.strip() else ""
