"""The version of all that the app saves, and bringing an older record up to it."""

from boardkit.engine.errors import BoardkitError
from boardkit.storage.codec import Json

VERSION = 3


def upgraded(record: Json) -> Json:
    """Version 1 had no number, and one "replaced" game, which the shelf takes among the recent."""
    version = record.get("version", 1)
    if version > VERSION:
        raise BoardkitError("These games were saved by a newer boardkit. Upgrade to open them.")
    return record if version == VERSION else _from_version_2(record)


def _from_version_2(record: Json) -> Json:
    """Its games had no kind, and each bench of its lab had at most one earlier set-up."""
    games = {name: [*map(_with_kind, record.get(name, ()))] for name in ("games", "recent")}
    replaced = record.get("replaced") and _with_kind(record["replaced"])
    lab = [it | {"earlier": [it["earlier"]] * bool(it["earlier"])} for it in record.get("lab", ())]
    return record | games | {"replaced": replaced, "lab": lab}


def _with_kind(game: Json) -> Json:
    """Any game with a step in it may be a real one, and so is kept as one."""
    kind = "played" if game["saved"]["steps"] else "unplayed"
    return game | {"kind": "retry" if game.get("is_retry") else kind}
