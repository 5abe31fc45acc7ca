"""Answering site/web/packages.js, when a teacher asks for a package in her browser."""

import re
from collections.abc import Mapping

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.sets.reading import read_set
from boardkit.storage.codec import Json
from boardkit.teacher.packaging.package import package_of, title_of
from boardkit.teacher.packaging.room import advice_for


def offer(wanted: Json, site: Json, parts: Mapping[str, bytes]) -> tuple[bytes, Json]:
    """The zip, with its file's `name` and any `advice`. Or else `why` there is none."""
    try:
        source = wanted.get("lesson") or read_set(wanted["set"])
        words = re.findall(r"[^\W_]+", title_of(source, site).lower())
        name, advice = f"{'-'.join(words)[:80] or 'lesson'}.zip", advice_for(source)
        about = {"name": name, "advice": advice.text, "is_urgent": advice.is_urgent}
        return package_of(source, site, parts), about
    except BoardkitError as error:
        return b"", {"why": str(error)}
