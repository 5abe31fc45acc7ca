"""The plain app's lock on the class book, since a pupil may be the next to use this browser."""

import hashlib
import hmac
import secrets
import time

from tornado.web import RequestHandler

from boardkit.book.book import Book
from boardkit.notebook_folder.own_pages import TEACHER
from boardkit.server.front import header_for
from boardkit.server.voila.notices import notice

COOKIE = "boardkit-book"
SHORTEST, ROUNDS = 8, 600_000
HEADER = header_for(TEACHER, may_teach=True)
SECONDS_AWAY = 30  # with none of her pages open, which is time to go from one to another
CHOOSE = (
    f"Your classes, marks and sets are kept in a class book. Choose a password of {SHORTEST} or "
    "more characters, so that no pupil can open it."
)
FORGOTTEN = "The window where boardkit runs now shows a link. Open it to choose a new password."


class BookLock:
    def __init__(self, book: Book) -> None:
        self._book, self._reset = book, secrets.token_urlsafe(16)
        self._cookies: set[str] = set()  # of the browsers that have it open
        self._used_at = 0.0

    def admits(self, visit: RequestHandler) -> bool:
        return visit.get_cookie(COOKIE) in self._cookies

    def lock(self) -> None:
        self._cookies.clear()

    def tend(self, is_in_use: bool) -> None:
        if is_in_use:
            self._used_at = time.monotonic()
        elif time.monotonic() - self._used_at > SECONDS_AWAY:
            self.lock()

    def ask(self, visit: RequestHandler, refusal: str = "") -> None:
        is_new = self._may_choose(visit)
        text = refusal or (CHOOSE if is_new else "Type your password to open it.")
        boxes = ["New password", "The same again"] if is_new else ["Password"]
        notice(visit, 403 if refusal else 200, "Your class book", text, passwords=boxes, **HEADER)

    def hear(self, visit: RequestHandler) -> None:
        typed = visit.get_body_arguments("password", strip=False) or [""]
        if visit.get_body_argument("forgotten", ""):
            link = f"http://{visit.request.host}/teacher?reset={self._reset}"
            print(f"To choose a new password for the class book, open {link}", flush=True)
            notice(visit, 200, "Your class book", FORGOTTEN, **HEADER)
        elif refusal := self._choose(typed) if self._may_choose(visit) else self._check(typed[0]):
            self.ask(visit, refusal)
        else:
            self._cookies.add(token := secrets.token_urlsafe(24))
            self.tend(is_in_use=True)
            visit.set_cookie(COOKIE, token, httponly=True, samesite="Strict")
            visit.redirect(visit.request.path, status=303)

    def _may_choose(self, visit: RequestHandler) -> bool:
        given = visit.get_query_argument("reset", "").encode()
        is_reset = hmac.compare_digest(given, self._reset.encode())
        return is_reset or not self._book.setting("password")

    def _choose(self, typed: list[str]) -> str:
        if len(typed[0]) < SHORTEST:
            return f"That is too short. Use {SHORTEST} or more characters."
        if typed != [typed[0]] * 2:
            return "Those two are not the same. Type them again."
        salt, self._reset = secrets.token_hex(16), secrets.token_urlsafe(16)
        self._book.set("password", f"{salt} {_digest(typed[0], salt)}")
        return ""

    def _check(self, password: str) -> str:
        salt, digest = self._book.setting("password").split()
        is_right = hmac.compare_digest(_digest(password, salt), digest)
        return "" if is_right else "That is not the password."


def _digest(password: str, salt: str) -> str:
    return hashlib.pbkdf2_hmac("sha256", password.encode(), salt.encode(), ROUNDS).hex()
