"""What the parts of one question share, and how parts are numbered."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from typing import Protocol

from boardkit.lessons.stacking import stacked

NO_PICTURE = "The picture is not on this device. To see it, open the set's file or link again."


@dataclass(frozen=True, eq=False)  # Two questions may begin alike, and are still two.
class Stem:
    """A question's introduction, table and picture."""

    intro: str = ""
    table: tuple[tuple[str, ...], ...] = ()  # Its first row has the headings.
    picture: str = ""
    description: str = ""

    @property
    def html(self) -> str:
        intro = f"<p>{stacked(self.intro)}</p>" * bool(self.intro.strip())
        return f'<div class="bk-stem">{intro}{self._table()}{self._picture()}</div>'

    def headed(self, label: str) -> str:
        """Under its question's number, so that it cannot seem to belong to the one before."""
        number = label.partition("(")[0]
        return f'<p class="bk-stem-number"><b>Question {number}</b></p>{self.html}'

    def _table(self) -> str:
        if not self.table:
            return ""
        heads = "".join(f"<th>{stacked(it)}</th>" if it else "<td></td>" for it in self.table[0])
        cells = ("".join(f"<td>{stacked(it)}</td>" for it in row) for row in self.table[1:])
        rows = "".join(f"<tr>{it}</tr>" for it in (heads, *cells))
        return f'<div class="bk-stem-table" tabindex="0"><table>{rows}</table></div>'

    def _picture(self) -> str:
        source, words = escape(self.picture), escape(self.description or "The question's picture")
        if source.startswith("data:"):
            return f'<img src="{source}" alt="{words}">'
        return source and f'<p data-picture="{source}"><i>{words}</i><br>{NO_PICTURE}</p>'


class Lettered(Protocol):
    @property
    def letter(self) -> str: ...


def labels_of(steps: Iterable[Lettered]) -> list[str]:
    """Such as 1, 2(a), 2(b) and 3."""
    labels, number = [], 0
    for it in steps:
        number += it.letter in ("", "a")
        labels.append(f"{number}({it.letter})" if it.letter else str(number))
    return labels
