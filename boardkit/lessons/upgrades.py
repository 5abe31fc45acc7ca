"""Work from an earlier release, brought up to date as it is read. Nothing else knows its shapes."""

from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.limits import MOST_CHECKS_KEPT, STREAK_LENGTH
from boardkit.lessons.sets.reading import read_set
from boardkit.lessons.sets.writing import set_record
from boardkit.storage.codec import Json
from boardkit.storage.formats import upgraded

ASKED, CHECKED = ("Question", "Problem", "Quiz"), ("FillIn", "TreeGrower", "OutcomeGrid")
DONE_BY_ITS_INPUTS = (*ASKED, *CHECKED, "LookBack", "DieTest")
WORKED_OUT = ("old", "done", "said", "grown", "sums", "earlier")


def current_work(work: Json) -> Json:
    return work and upgraded(work, "This work is", [_from_version_1])


def _from_version_1(work: Json) -> Json:
    """Its records held verdicts and replies, and practice was a format of its own."""
    records = [_record(it) for it in work.get("lesson", ())]
    if work.get("set"):  # A set's steps were known by their fingerprints alone.
        records = [it | {"task": ""} for it in records]
    rest = {name: it for name, it in work.items() if name not in ("lesson", "practice")}
    if practice := work.get("practice"):
        rest["open"] = upgraded(practice, "This practice is", []).get("open")
        records = [_streak(it) for it in practice["streaks"]]
    if rest.get("set"):
        rest["set"] = set_record(read_set(rest["set"]))
    return rest | ({"lesson": records} if records else {})


def _record(old: Json) -> Json:
    kind, is_done = old["kind"], old.get("done", False)
    new = {name: value for name, value in old.items() if name not in WORKED_OUT}
    new["confirmed"] = is_done and kind not in DONE_BY_ITS_INPUTS
    if kind in ASKED:
        tries = old.get("tries", ())
        new["tries"] = [text for how, text in tries if how != "was shown"]
        new["helped"] = any(how == "was shown" for how, _ in tries)
    elif kind in CHECKED:
        new |= _checks(old, "painted" if kind == "OutcomeGrid" else "answers")
    new["kind"] = "FillIn" if kind == "TreeGrower" else kind
    return {name: value for name, value in new.items() if value or type(value) is int}


def _checks(old: Json, field: str) -> Json:
    """Only the number of failed checks was kept, so each becomes one with nothing filled in."""
    blank: object = [] if field == "painted" else {}
    is_helped = old.get("helped") or (old.get("done") and old.get("grown") and not old.get(field))
    passed = [old.get(field, blank)] if old.get("done") and not is_helped else []
    failed = [blank] * min(old.get("checks", 0), MOST_CHECKS_KEPT)
    return {"checks": failed + passed, "helped": bool(is_helped)}


def _streak(old: Json) -> Json:
    now = [verdict == "right" for verdict, _ in old["record"].get("tries", [])[:1]]
    return _record(old["record"] | {"kind": "Problem"}) | {
        "kind": "Streak",
        "id": fingerprint_of([old["topic"], old["level"]]),
        **{name: old[name] for name in ("topic", "level", "asked")},
        "like": old["kind"],
        "latest": [*old["earlier"], *now][-STREAK_LENGTH:],
    }


def from_old_code(value: object) -> object:
    """Versions 1 and 2 were a list of lists, with a set at the end of the second."""
    match value:
        case [author, name, notebook, time, seed, list(briefs), *made] if len(made) < 2:
            records = [
                fields | {"kind": kind, "id": id, "fingerprint": key, "task": " ".join(gist)}
                for kind, id, key, gist, fields in briefs
            ]
            work = {"seed": seed, "lesson": records} | ({"set": made[0]} if made else {})
            return [author, name, notebook, time, current_work(work)]
    return None
