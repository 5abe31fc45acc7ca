"""Whose device this is."""

import hmac

from tornado.httputil import HTTPServerRequest

from boardkit.storage.roster import Roster
from boardkit.storage.rows import Pupil

TEACHERS_COOKIE = "boardkit-teacher"
TOKEN_COOKIE = "boardkit-class-"  # and then a class's id: a device has one for each that it joined
JOINED_COOKIE = "boardkit-joined"  # the class that it joined last


def is_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _cookie(request: HTTPServerRequest, name: str) -> str:
    return str(request.cookies[name].value) if name in request.cookies else ""


def is_teacher(request: HTTPServerRequest, roster: Roster) -> bool:
    return is_same(_cookie(request, TEACHERS_COOKIE), roster.teacher_secret)


def last_user(request: HTTPServerRequest, roster: Roster) -> Pupil | None:
    """Who of the open class had this device last, even if another class has had it since."""
    return roster.pupil("token", _cookie(request, TOKEN_COOKIE + roster.class_id))


def pupil_of(request: HTTPServerRequest, roster: Roster) -> Pupil | None:
    classes = [name for name in request.cookies if name.startswith(TOKEN_COOKIE)]
    is_current = len(classes) == 1 or _cookie(request, JOINED_COOKIE) == roster.class_id
    return last_user(request, roster) if is_current else None
