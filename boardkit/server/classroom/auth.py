"""Who may come into a classroom. Without a code or its cookie, a request gets only this far."""

import asyncio
import re
import time
from typing import Any
from urllib.parse import quote

from tornado.httputil import HTTPServerRequest
from tornado.routing import Router
from tornado.web import Application, RequestHandler

from boardkit.engine.allowance import Allowance
from boardkit.engine.errors import BoardkitError
from boardkit.server.classroom import cookies
from boardkit.server.classroom.cookies import is_same, is_teacher, last_user, pupil_of
from boardkit.server.classroom.service import ClassService
from boardkit.server.pages import ELSEWHERE
from boardkit.server.service import TEACHER
from boardkit.server.voila.notices import notice
from boardkit.storage import names
from boardkit.storage.own_pages import MAKE
from boardkit.storage.roster import Roster
from boardkit.storage.rows import Pupil

SECONDS_PER_WRONG_CODE = 1
LONGEST_WAIT = 10
MOST_JOINS, IN_SECONDS = 100, 60
PAGE_PARTS = r"/pulse/|/voila/(static|labextensions|api/themes|templates/\w+/static)/"
ASK = "Type the class code from the board, or your resume code."
SIGNED_OUT = "This device has been signed out."
WRONG_CODE = "That is not the code. Check it, or ask whether your class is the one that is open."
NEWCOMER = "new"


class AuthRouter(Router):
    def __init__(self, inside: Application, service: ClassService) -> None:
        self._inside, self._service = inside, service
        self._outside = Application(
            [
                (r"(?i)/join(?:/([^/]*))?/?", Join),
                (r"/teacher/([^/]+)", TeacherLogin),
                (r"/", Home),
                (r"/who", NotYou),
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
        if path == f"/{MAKE}":  # which gives the answers
            return teacher
        return (bool(pupil) or teacher) and path.endswith(".ipynb")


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

    def ask_for_code(self, text: str = ASK) -> None:
        notice(self, 200, "Join your class", text, asks_for_code=True)

    def ask_who(self, pupil: Pupil) -> None:
        resume_code = names.spaced(pupil.resume_code).replace(" ", "\N{NO-BREAK SPACE}")
        text = (
            f"This device was last used by {pupil.nickname}. Their work is kept, and they can "
            f"come back to it with the resume code {resume_code}."
        )
        choices = {pupil.id: f"I am {pupil.nickname}", NEWCOMER: "I am someone new"}
        code = self.roster.open_class().code
        notice(self, 200, "Who is this?", text, asks_for_code=True, who=(code, choices))


class Join(AuthHandler):
    async def get(self, code: str | None) -> None:
        if code:
            await self._join(names.tidied(code), "")
        else:
            self.ask_for_code()

    async def post(self, _: str | None) -> None:
        code, who = (self.get_body_argument(name, "") for name in ("code", "who"))
        await self._join(names.tidied(code), who)

    async def _join(self, code: str, who: str) -> None:
        roster, class_id = self.roster, self.roster.class_id
        returning = roster.pupil("resume_code", code)
        is_right = bool(returning) or is_same(code, roster.open_class().code)
        if not await self.is_let_in(is_right, WRONG_CODE):
            return
        last = last_user(self.request, roster)
        is_last = last and (who == last.id if who else pupil_of(self.request, roster))
        if roster.class_id != class_id:  # The teacher changed it during the wait.
            self.ask_for_code()
        elif last and not (is_last or returning or who == NEWCOMER):
            self.ask_who(last)
        else:
            await self._become(returning or (last if is_last else None), last)

    async def _become(self, pupil: Pupil | None, last: Pupil | None) -> None:
        roster, service = self.roster, self.settings["service"]
        if pupil is None or pupil != last:
            try:
                token = self._move_here(pupil) if pupil else self._add_pupil()
            except BoardkitError as error:
                notice(self, 503, "Not just now", str(error))
                return
            self.remember(cookies.TOKEN_COOKIE + roster.class_id, token)
            if last:
                service.sign_out(last.id)
        self.remember(cookies.JOINED_COOKIE, roster.class_id)
        await roster.database.save()
        self.redirect("/", status=303)

    def _move_here(self, pupil: Pupil) -> str:
        pages = self.settings["service"].pages
        for page in pages.of(pupil.id):
            pages.end(page, ELSEWHERE)
        return self.roster.move_to_new_device(pupil.id)

    def _add_pupil(self) -> str:
        if not self.settings["joins"].spend():
            raise BoardkitError("Too many have joined in the last minute. Try again shortly.")
        return self.roster.add_pupil()


class TeacherLogin(AuthHandler):
    async def get(self, secret: str) -> None:
        is_right = is_same(secret, self.roster.teacher_secret)
        if await self.is_let_in(is_right, "That is not the teacher's link."):
            self.remember(cookies.TEACHERS_COOKIE, secret)
            self.redirect(f"/{TEACHER}")  # so that the projector does not show the secret


class Home(AuthHandler):
    def get(self) -> None:
        """A page that loads again by itself says whose it was."""
        pupil, was = pupil_of(self.request, self.roster), self.get_query_argument("as", "")
        if pupil is None:
            self.ask_for_code(f"{SIGNED_OUT} {ASK}" if was else ASK)
        elif was in ("", pupil.id):
            self.redirect(f"/{quote(pupil.notebook)}")
        else:
            self.ask_who(pupil)


class NotYou(AuthHandler):
    def get(self) -> None:
        if pupil := pupil_of(self.request, self.roster):
            self.ask_who(pupil)
        else:
            self.ask_for_code()


class Refusal(AuthHandler):
    def prepare(self) -> None:
        if self.request.path in (f"/{TEACHER}", f"/{MAKE}"):
            notice(self, 403, "For the teacher", "Open the Teacher link that boardkit printed.")
        elif pupil_of(self.request, self.roster):
            notice(self, 403, "Not here", "There is nothing for you at this address.")
        else:
            notice(self, 403, "Join your class", ASK, asks_for_code=True)
