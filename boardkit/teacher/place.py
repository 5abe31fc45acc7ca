"""Where she is in the class book, as the page's address keeps it. It holds ids, and no names."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

PROJECTOR, MARKS, TERM, COLLECT, CLASSES = "Projector", "Marks", "Term", "Collect work", "Classes"
FAIR = "Game room"
WORDS = {it: it.split()[0].lower() for it in (PROJECTOR, MARKS, TERM, COLLECT, CLASSES)}
WORDS[FAIR] = "fair"


class Place(NamedTuple):
    tab: str
    pupil: str = ""
    class_id: str = ""
    lesson: str = ""

    @property
    def title(self) -> str:
        return f"{'A pupil · ' * bool(self.pupil)}{self.tab} · Class book"

    def fragment(self, is_site: bool) -> str:
        details = {"pupil": self.pupil, "class": self.class_id, "lesson": self.lesson}
        query = urlencode({name: value for name, value in details.items() if value})
        return f"{'#/teacher?' if is_site else '#'}{WORDS[self.tab]}&{query}".removesuffix("&")


def place_at(address: str, first_tab: str) -> Place:
    """Teach links to a class with no tab, and that opens its term."""
    query = re.sub(r"^/teacher\??|^/", "", address.partition("#")[2])
    given = dict(parse_qsl(query, keep_blank_values=True))
    named = (tab for tab, word in WORDS.items() if word in given)
    tab = next(named, TERM if "class" in given else first_tab)
    pupil = "" if tab == PROJECTOR else given.get("pupil", "")
    return Place(tab, pupil, given.get("class", ""), given.get("lesson", ""))
