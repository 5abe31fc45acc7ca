"""The version of all that the app saves, and bringing an older record up to it."""

from boardkit.storage.codec import Json
from boardkit.storage.formats import upgraded

VERSION = 3


def current_record(record: Json) -> Json:
    return upgraded(record, "These games are", [_from_version_1, _from_version_2])


def _from_version_1(record: Json) -> Json:
    """It kept only the one game that had been replaced."""
    words = {"title": "An earlier game", "about": "A new game took its place."}
    return record | {"recent": [game | words]} if (game := record.get("replaced")) else record


def _from_version_2(record: Json) -> Json:
    """Its games had no kind, and each bench of its lab had at most one earlier set-up."""
    games = {name: [*map(_with_kind, record.get(name, ()))] for name in ("games", "recent")}
    lab = [it | {"earlier": [it["earlier"]] * bool(it["earlier"])} for it in record.get("lab", ())]
    return record | games | {"lab": lab}


def _with_kind(game: Json) -> Json:
    """Any game with a step in it may be a real one, and so is kept as one."""
    kind = "played" if game["saved"]["steps"] else "unplayed"
    return game | {"kind": "retry" if game.get("is_retry") else kind}
