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
from boardkit.server.classroom.service import ClassService
from boardkit.server.pages import ELSEWHERE
from boardkit.server.service import TEACHER
from boardkit.server.voila.notices import notice
from boardkit.storage import names
from boardkit.storage.roster import Roster
from boardkit.storage.rows import Pupil

TEACHERS_COOKIE = "boardkit-teacher"
SECONDS_PER_WRONG_CODE = 1
LONGEST_WAIT = 10
MOST_JOINS, IN_SECONDS = 100, 60
PAGE_PARTS = r"/pulse/|/voila/(static|labextensions|api/themes|templates/\w+/static)/"
ASK = "Type the class code from the board, or your resume code."


def _pupils_cookie(roster: Roster) -> str:
    # One for each class, so that a shared tablet is the right pupil again in a reopened one.
    return f"boardkit-class-{roster.class_id}"


def _is_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _cookie(request: HTTPServerRequest, name: str) -> str:
    return str(request.cookies[name].value) if name in request.cookies else ""


def is_teacher(request: HTTPServerRequest, roster: Roster) -> bool:
    return _is_same(_cookie(request, TEACHERS_COOKIE), roster.teacher_secret)


def pupil_of(request: HTTPServerRequest, roster: Roster) -> Pupil | None:
    return roster.pupil("token", _cookie(request, _pupils_cookie(roster)))


class AuthRouter(Router):
    def __init__(self, inside: Application, service: ClassService) -> None:
        self._inside, self._service = inside, service
        self._outside = Application(
            [
                (r"(?i)/join(?:/([^/]*))?/?", Join),
                (r"/teacher/([^/]+)", TeacherLogin),
                (r"/", Home),
                (r".*", Refusal),
            ],
            service=service,
            guesses=Guesses(),
            joins=Allowance(MOST_JOINS, IN_SECONDS),
        )

    def find_handler(self, request: HTTPServerRequest, **options: Any) -> Any:
        return (self._inside if self._admits(request) else self._outside).find_handler(request)

    def _admits(self, request: HTTPServerRequest) -> bool:
        if request.method not in ("GET", "HEAD"):
            return False
        roster, path = self._service.roster, request.path
        pupil, teacher = pupil_of(request, roster), is_teacher(request, roster)
        if kernel := re.fullmatch(r"/api/kernels/([\w-]+)(/channels)?", path):
            page = self._service.pages.on_kernel(kernel[1])
            owners = {pupil and pupil.id, teacher and TEACHER}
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


class AuthHandler(RequestHandler):
    @property
    def roster(self) -> Roster:
        return self.settings["service"].roster  # type: ignore[no-any-return]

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


class Join(AuthHandler):
    async def get(self, code: str | None) -> None:
        if code:
            await self._join(names.tidied(code))
        else:
            notice(self, 200, "Join your class", ASK, asks_for_code=True)

    async def post(self, _: str | None) -> None:
        await self._join(names.tidied(self.get_body_argument("code", "")))

    async def _join(self, code: str) -> None:
        roster, class_id = self.roster, self.roster.class_id
        returning = roster.pupil("resume_code", code)
        is_right = bool(returning) or _is_same(code, roster.open_class().code)
        if not await self.is_let_in(is_right, "That is not the code. Check it and try again."):
            return
        try:
            if roster.class_id == class_id:  # The teacher may have changed it during the wait.
                self._hand_out_token(returning)
        except BoardkitError as error:
            notice(self, 503, "Not just now", str(error))
            return
        await roster.database.save()
        self.redirect("/", status=303)

    def _hand_out_token(self, returning: Pupil | None) -> None:
        roster, pages = self.roster, self.settings["service"].pages
        if returning:
            self.remember(_pupils_cookie(roster), roster.move_to_new_device(returning.id))
            for page in pages.of(returning.id):
                pages.end(page, ELSEWHERE)
        elif not pupil_of(self.request, roster):
            if not self.settings["joins"].spend():
                raise BoardkitError("Too many have joined in the last minute. Try again shortly.")
            self.remember(_pupils_cookie(roster), roster.add_pupil())


class TeacherLogin(AuthHandler):
    async def get(self, secret: str) -> None:
        is_right = _is_same(secret, self.roster.teacher_secret)
        if await self.is_let_in(is_right, "That is not the teacher's link."):
            self.remember(TEACHERS_COOKIE, secret)
            self.redirect(f"/{TEACHER}")  # so that the projector does not show the secret


class Home(AuthHandler):
    def get(self) -> None:
        if pupil := pupil_of(self.request, self.roster):
            self.redirect(f"/{pupil.notebook}")
        else:
            notice(self, 200, "Join your class", ASK, asks_for_code=True)


class Refusal(AuthHandler):
    def prepare(self) -> None:
        if self.request.path == f"/{TEACHER}":
            notice(self, 403, "For the teacher", "Open the Teacher link that boardkit printed.")
        elif pupil_of(self.request, self.roster):
            notice(self, 403, "Not here", "There is nothing for you at this address.")
        else:
            notice(self, 403, "Join your class", ASK, asks_for_code=True)
