"""Who may come into a classroom. Without a code or its cookie, a request gets only this far."""

import asyncio
import hmac
import re
import time
from typing import Any

from tornado.httputil import HTTPServerRequest
from tornado.routing import Router
from tornado.web import Application, RequestHandler

from boardkit.engine.allowance import Allowance
from boardkit.engine.errors import BoardkitError
from boardkit.server.class_office import TEACHER, ClassOffice
from boardkit.server.notices import notice
from boardkit.server.pages import ELSEWHERE
from boardkit.storage import names
from boardkit.storage.register import Register

TEACHERS_COOKIE = "boardkit-teacher"
SECONDS_PER_WRONG_CODE = 1
LONGEST_WAIT = 10
MOST_JOINS, IN_SECONDS = 100, 60
PAGE_PARTS = r"/pulse/|/voila/(static|labextensions|api/themes|templates/\w+/static)/"
ASK = "Type the class code from the board, or your resume code."


def _pupils_cookie(register: Register) -> str:
    # One for each class, so that a shared tablet is the right pupil again in a reopened one.
    return f"boardkit-class-{register.class_id}"


def _is_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _cookie(request: HTTPServerRequest, name: str) -> str:
    return str(request.cookies[name].value) if name in request.cookies else ""


def is_teacher(request: HTTPServerRequest, register: Register) -> bool:
    return _is_same(_cookie(request, TEACHERS_COOKIE), register.teacher_secret)


def pupil_of(request: HTTPServerRequest, register: Register) -> dict[str, Any] | None:
    return register.pupil("token", _cookie(request, _pupils_cookie(register)))


class Door(Router):
    def __init__(self, inside: Application, office: ClassOffice) -> None:
        self._inside, self._office = inside, office
        self._porch = Application(
            [
                (r"(?i)/join(?:/([^/]*))?/?", Join),
                (r"/teacher/([^/]+)", TeacherLogin),
                (r"/", Home),
                (r".*", Refusal),
            ],
            office=office,
            guesses=Guesses(),
            joins=Allowance(MOST_JOINS, IN_SECONDS),
        )

    def find_handler(self, request: HTTPServerRequest, **options: Any) -> Any:
        return (self._inside if self._admits(request) else self._porch).find_handler(request)

    def _admits(self, request: HTTPServerRequest) -> bool:
        if request.method not in ("GET", "HEAD"):
            return False
        register, path = self._office.register, request.path
        pupil, teacher = pupil_of(request, register), is_teacher(request, register)
        if kernel := re.fullmatch(r"/api/kernels/([\w-]+)(/channels)?", path):
            page = self._office.pages.on_kernel(kernel[1])
            owners = {pupil and pupil["id"], teacher and TEACHER}
            return page is not None and page.owner in owners
        if path == f"/{TEACHER}":
            return teacher
        if re.match(PAGE_PARTS, path):
            return bool(pupil) or teacher
        return bool(pupil) and path.endswith(".ipynb")


class Guesses:
    """Each wrong code makes its device's next tries wait, right or wrong, so none is a hint."""

    def __init__(self) -> None:
        self._free_at: dict[str, float] = {}

    def wait_for(self, device: str) -> float:
        now = time.monotonic()
        self._free_at = {other: at for other, at in self._free_at.items() if at > now}
        return self._free_at.get(device, now) - now

    def count_wrong(self, device: str) -> None:
        self._free_at[device] = time.monotonic() + self.wait_for(device) + SECONDS_PER_WRONG_CODE


class Porch(RequestHandler):
    @property
    def register(self) -> Register:
        return self.settings["office"].register  # type: ignore[no-any-return]

    async def is_let_in(self, is_right: bool, if_wrong: str) -> bool:
        guesses, device = self.settings["guesses"], str(self.request.remote_ip)
        wait = guesses.wait_for(device)
        if wait > LONGEST_WAIT:
            text = f"Too many wrong codes. Wait {LONGEST_WAIT} seconds, and try again."
            notice(self, 429, "Join your class", text, asks_for_code=True)
            return False
        if not is_right:
            guesses.count_wrong(device)
        await asyncio.sleep(wait)
        if not is_right:
            notice(self, 403, "Join your class", if_wrong, asks_for_code=True)
        return is_right

    def remember(self, name: str, value: str) -> None:
        self.set_cookie(name, value, expires_days=400, httponly=True, samesite="Lax")


class Join(Porch):
    async def get(self, code: str | None) -> None:
        if code:
            await self._join(names.tidied(code))
        else:
            notice(self, 200, "Join your class", ASK, asks_for_code=True)

    async def post(self, _: str | None) -> None:
        await self._join(names.tidied(self.get_body_argument("code", "")))

    async def _join(self, code: str) -> None:
        register, class_id = self.register, self.register.class_id
        returning = register.pupil("resume_code", code)
        is_right = bool(returning) or _is_same(code, register.open_class()["code"])
        if not await self.is_let_in(is_right, "That is not the code. Check it and try again."):
            return
        try:
            if register.class_id == class_id:  # The teacher may have changed it during the wait.
                self._hand_out_token(returning)
        except BoardkitError as error:
            notice(self, 503, "Not just now", str(error))
            return
        await register.database.save()
        self.redirect("/", status=303)

    def _hand_out_token(self, returning: dict[str, Any] | None) -> None:
        register, pages = self.register, self.settings["office"].pages
        if returning:
            self.remember(_pupils_cookie(register), register.move_to_new_device(returning["id"]))
            for page in pages.of(returning["id"]):
                pages.end(page, ELSEWHERE)
        elif not pupil_of(self.request, register):
            if not self.settings["joins"].spend():
                raise BoardkitError("Too many have joined in the last minute. Try again shortly.")
            self.remember(_pupils_cookie(register), register.add_pupil())


class TeacherLogin(Porch):
    async def get(self, secret: str) -> None:
        is_right = _is_same(secret, self.register.teacher_secret)
        if await self.is_let_in(is_right, "That is not the teacher's link."):
            self.remember(TEACHERS_COOKIE, secret)
            self.redirect(f"/{TEACHER}")  # so that the projector does not show the secret


class Home(Porch):
    def get(self) -> None:
        if pupil := pupil_of(self.request, self.register):
            self.redirect(f"/{pupil['notebook']}")
        else:
            notice(self, 200, "Join your class", ASK, asks_for_code=True)


class Refusal(Porch):
    def prepare(self) -> None:
        if self.request.path == f"/{TEACHER}":
            notice(self, 403, "For the teacher", "Open the Teacher link that boardkit printed.")
        elif pupil_of(self.request, self.register):
            notice(self, 403, "Not here", "There is nothing for you at this address.")
        else:
            notice(self, 403, "Join your class", ASK, asks_for_code=True)
