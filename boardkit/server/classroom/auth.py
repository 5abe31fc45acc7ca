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
from boardkit.notebook_folder.own_pages import MAKE, TEACHER
from boardkit.server.classroom import cookies
from boardkit.server.classroom.cookies import device_of, is_same, is_teacher
from boardkit.server.classroom.service import ClassService
from boardkit.server.voila.notices import notice
from boardkit.storage import names

SECONDS_PER_WRONG_CODE = 1
LONGEST_WAIT = 10
MOST_JOINS, IN_SECONDS = 100, 60
PAGE_PARTS = r"/pulse/|/voila/(static|labextensions|api/themes|templates/\w+/static)/"
TEACHERS_PAGES = rf"/({TEACHER}|{re.escape(MAKE)}|teach|pack/.*)"  # which give the answers
PUPILS_PAGES = r"/(home|learn|standing|lessons/.*|.*\.ipynb)$"
ASK = "Type the class code from the board."
OTHER_CLASS = "Your teacher has opened another class. Type its code from the board."
WRONG_CODE = "That is not the code. Check it, or ask whether your class is the one that is open."
CLOSED = "Joining is closed. Ask your teacher to open it."
NEWCOMER = "new"


class AuthRouter(Router):
    def __init__(self, inside: Application, service: ClassService) -> None:
        self._inside, self._service = inside, service
        self._outside = Application(
            [
                (r"(?i)/join(?:/([^/]*))?/?", Join),
                (r"/teacher/([^/]+)", TeacherLogin),
                (r"/", Home),
                (r"/who", Who),
                (r"/lock", Lock),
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
        service, path = self._service, request.path
        device, teacher = device_of(request, service), is_teacher(request, service)
        if kernel := re.fullmatch(r"/api/kernels/([\w-]+)(/channels)?", path):
            page = service.pages.on_kernel(kernel[1])
            return page is not None and page.owner in (device and device.pupil, teacher and TEACHER)
        if re.fullmatch(TEACHERS_PAGES, path):
            return teacher
        return (bool(device) or teacher) and bool(re.match(f"{PAGE_PARTS}|{PUPILS_PAGES}", path))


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
    def service(self) -> ClassService:
        return self.settings["service"]  # type: ignore[no-any-return]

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

    def remember(self, name: str, value: str, days: int | None = 1) -> None:
        """With no `days`, it goes when the browser is closed."""
        self.set_cookie(name, value, expires_days=days, httponly=True, samesite="Lax")

    def ask_for_code(self, text: str = ASK) -> None:
        notice(self, 200, "Join your class", text, asks_for_code=True)


class Join(AuthHandler):
    async def get(self, code: str | None) -> None:
        if code:
            await self._join(code)
        else:
            self.ask_for_code()

    async def post(self, _: str | None) -> None:
        await self._join(self.get_body_argument("code", ""))

    async def _join(self, typed: str) -> None:
        is_right = is_same(names.tidied(typed), self.service.open_class.code)
        code_pass = cookies.code_pass(self.service)  # now, since the class may change in the wait
        if await self.is_let_in(is_right, WRONG_CODE):
            self.remember(cookies.CODE_COOKIE, code_pass)
            self.redirect("/who", status=303)


class Who(AuthHandler):
    """The names to tap. They are shown only with the class code, and while joining is open."""

    def prepare(self) -> None:
        self.device = device_of(self.request, self.service)
        if not (self.device or cookies.has_the_code(self.request, self.service)):
            self.ask_for_code(OTHER_CLASS if self.get_cookie(cookies.CODE_COOKIE) else ASK)

    def get(self) -> None:
        self._offer(200, "")

    async def post(self) -> None:
        who = self.get_body_argument("who", "")
        try:
            if not (self.device and self.device.pupil == who):
                self.remember(cookies.TOKEN_COOKIE, self._token_for(who))
        except BoardkitError as error:
            self._offer(409, str(error))
        else:
            await self.service.book.save()
            self.redirect("/", status=303)

    def _token_for(self, who: str) -> str:
        if who == NEWCOMER and not self.settings["joins"].spend():
            raise BoardkitError("Too many have joined in the last minute. Try again shortly.")
        return self.service.join(None if who == NEWCOMER else who, self.device)

    def _offer(self, status: int, refusal: str) -> None:
        service, own = self.service, self.device
        title, held = "Who are you?", {it.pupil for it in service.devices.all()}
        ways = {own.pupil: f"I am {own.nickname}"} if own else {}
        if not service.is_joining:
            notice(self, status, title, CLOSED, ways=ways, retry_after=5, retry_at="/who")
            return
        offered = service.devices.names_on_offer()
        names = [(it.id, it.nickname, it.id in held) for it in offered if it.id not in ways]
        text = f"This is {service.open_class.name}. Tap your own name."
        if not service.open_class.has_list:
            ways[NEWCOMER] = "I am new here"
            names = [it for it in names if not it[2]]
            text = (
                "If you have been here before, tap your nickname."
                if names
                else "You will get a nickname."
            )
        class_id = service.open_class.id
        notice(self, status, title, refusal or text, ways=ways, names=names, class_id=class_id)


class TeacherLogin(AuthHandler):
    async def get(self, secret: str) -> None:
        is_right = is_same(secret, cookies.teachers_secret(self.service))
        if await self.is_let_in(is_right, "That is not the teacher's link."):
            self.remember(cookies.TEACHERS_COOKIE, secret, days=None)
            self.redirect(f"/{TEACHER}")  # so that the projector does not show the secret


class Lock(AuthHandler):
    def get(self) -> None:
        if is_teacher(self.request, self.service):
            for page in self.service.pages.of(TEACHER):
                self.service.pages.end(page)
        self.clear_cookie(cookies.TEACHERS_COOKIE)
        self.redirect(f"/{TEACHER}")


class Home(AuthHandler):
    def get(self) -> None:
        """A page that loads again by itself says whose it was."""
        device, was = device_of(self.request, self.service), self.get_query_argument("as", "")
        if not (device or was) and is_teacher(self.request, self.service):
            self.redirect("/home")
            return
        is_same_pupil = device and was in ("", device.pupil)
        self.redirect(f"/{quote(device.notebook)}" if device and is_same_pupil else "/who")


class Refusal(AuthHandler):
    def prepare(self) -> None:
        if re.fullmatch(TEACHERS_PAGES, self.request.path):
            notice(self, 403, "For the teacher", "Open the Teacher link that boardkit printed.")
        elif device_of(self.request, self.service):
            notice(self, 403, "Not here", "There is nothing for you at this address.")
        elif self.request.path.endswith(".ipynb") and cookies.has_the_code(
            self.request, self.service
        ):
            self.redirect("/who")
        else:
            notice(self, 403, "Join your class", ASK, asks_for_code=True)
