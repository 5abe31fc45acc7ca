"""Whose device this is."""

import hmac
import secrets

from tornado.httputil import HTTPServerRequest

from boardkit.server.classroom.devices import Device
from boardkit.server.classroom.service import ClassService

TEACHERS_COOKIE, TOKEN_COOKIE = "boardkit-teacher", "boardkit-device"
CODE_COOKIE = "boardkit-code"  # shows that the class code has been typed on it


def is_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _cookie(request: HTTPServerRequest, name: str) -> str:
    return str(request.cookies[name].value) if name in request.cookies else ""


def teachers_secret(service: ClassService) -> str:
    if not service.book.setting("teacher_secret"):
        service.book.set("teacher_secret", secrets.token_urlsafe(32))
    return service.book.setting("teacher_secret")


def is_teacher(request: HTTPServerRequest, service: ClassService) -> bool:
    return is_same(_cookie(request, TEACHERS_COOKIE), teachers_secret(service))


def has_the_code(request: HTTPServerRequest, service: ClassService) -> bool:
    return is_same(_cookie(request, CODE_COOKIE), code_pass(service))


def code_pass(service: ClassService) -> str:
    """It is not the code itself, which could then be guessed with no wait."""
    return hmac.new(
        teachers_secret(service).encode(), service.open_class.id.encode(), "sha256"
    ).hexdigest()


def device_of(request: HTTPServerRequest, service: ClassService) -> Device | None:
    return service.devices.with_token(_cookie(request, TOKEN_COOKIE))
