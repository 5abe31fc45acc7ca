"""What a package keeps of the site's data: one page, and only what that page needs."""

from boardkit.lessons.sets.parts import QuestionSet
from boardkit.lessons.sets.writing import set_record
from boardkit.notebook_folder.lessons import current_name
from boardkit.notebook_folder.own_pages import ANY_SET
from boardkit.storage.codec import Json

TEACHERS_PARTS = ("teacher.zip", "cipher.js")
LICENSES = "licenses.txt"


def cut_down(site: Json, source: str | QuestionSet) -> Json:
    """`source` is a set, or the name of a lesson's notebook."""
    if isinstance(source, QuestionSet):
        package = {"notebook": source.notebook, "set": set_record(source)}
        page = site["pages"][ANY_SET] | {"title": source.heading}
        lenders = (current_name(f"lessons/{it}.ipynb", site["pages"]) for it in source.lessons)
        # With only its file, a lesson can lend its steps to the set, but cannot be opened.
        pages = {it: {"file": _for_pupils(site["pages"][it])["file"]} for it in lenders}
        pages[ANY_SET] = page
    else:
        package, page = {"notebook": source}, _for_pupils(site["pages"][source])
        pages = {source: page}
    modules = {it for name in pages for it in site["pages"][name].get("modules", ())}
    boards = [it for it in site["pictures"] if it[0] == page.get("game")]
    return {
        "package": package,
        "pages": pages,
        "modules": {name: site["modules"][name] for name in sorted(modules)},
        "pictures": boards or site["pictures"][:1],
        "parts": {name: it for name, it in site["parts"].items() if name not in TEACHERS_PARTS},
        "fronts": {},
        "documents": [LICENSES],
    }


def _for_pupils(page: Json) -> Json:
    """A lesson without its plan, and without its links to other lessons."""
    file = page["file"]
    # A page shows all of its file's cells but the raw ones.
    cells = [it for it in file["cells"] if it["cell_type"] in ("code", "markdown")]
    kept = [place for place, it in enumerate(cells) if "links" not in it["metadata"]["tags"]]
    topic = {name: it for name, it in file["metadata"]["lesson"].items() if name == "topic"}
    return page | {
        "cells": [page["cells"][place] for place in kept],
        "file": {
            "metadata": file["metadata"] | {"lesson": topic},
            "cells": [cells[place] for place in kept],
        },
    }
