"""Taking homework into a class, where each author becomes a pupil."""

import hashlib
import json

from boardkit.engine.errors import BoardkitError
from boardkit.storage.names import undistinguished
from boardkit.storage.roster import Roster
from boardkit.storage.rows import HandIn, Receipt
from boardkit.storage.sets import notice_set
from boardkit.storage.work import all_work, save_work, saved_work


def pupil_id(class_id: str, author: str) -> str:
    """The same every time, so that later work finds its pupil with no table to look it up in."""
    return hashlib.sha256(f"{class_id} {author}".encode()).hexdigest()[:16]


def add_hand_in(roster: Roster, class_id: str, new: HandIn) -> Receipt:
    database, owner = roster.database, pupil_id(class_id, new.author)
    name = next((it.nickname for it in roster.pupils(class_id) if it.id == owner), "")
    name = name if name == new.name else undistinguished(name)
    receipt = new.receipt(saved_work(database, owner, new.notebook), name)
    if receipt.is_kept:
        is_latest = all(it.get(HandIn.TIME, 0) < new.time for it in all_work(database, owner))
        try:
            if not name or (is_latest and name != new.name):
                roster.enroll(class_id, owner, new.name)
        except BoardkitError as error:
            return Receipt("not kept", error.for_players)
        notice_set(database, class_id, new.notebook, new.work)
        roster.arrive(owner, new.notebook)
        save_work(database, owner, new.notebook, json.dumps(new.work), new.day)
    return receipt
