"""The plain app's lock on the class book, since a pupil may be the next to use this browser."""

import hashlib
import hmac
import secrets
import time

from tornado.web import RequestHandler

from boardkit.book.book import Book
from boardkit.server.voila.notices import notice

COOKIE = "boardkit-book"
SHORTEST, ROUNDS = 8, 600_000
SECONDS_UNLOCKED = 30 * 60  # since she last opened one of her pages
CHOOSE = (
    f"Your classes, marks and sets are kept in a class book. Choose a password of {SHORTEST} or "
    "more characters, so that no pupil can open it."
)
FORGOTTEN = "The window where boardkit runs now shows a link. Open it to choose a new password."


class BookLock:
    def __init__(self, book: Book) -> None:
        self._book, self._reset = book, secrets.token_urlsafe(16)
        self._unlocked_at: dict[str, float] = {}  # by cookie

    def admits(self, visit: RequestHandler) -> bool:
        token, now = visit.get_cookie(COOKIE, ""), time.monotonic()
        if now - self._unlocked_at.get(token, -float("inf")) > SECONDS_UNLOCKED:
            return False
        self._unlocked_at[token] = now
        return True

    def lock(self, visit: RequestHandler) -> bool:
        """Return whether it was open."""
        return self._unlocked_at.pop(visit.get_cookie(COOKIE, ""), None) is not None

    def ask(self, visit: RequestHandler, refusal: str = "") -> None:
        is_new = self._may_choose(visit)
        text = refusal or (CHOOSE if is_new else "Type your password to open it.")
        boxes = ["New password", "The same again"] if is_new else ["Password"]
        notice(visit, 403 if refusal else 200, "Your class book", text, passwords=boxes)

    def hear(self, visit: RequestHandler) -> None:
        typed = visit.get_body_arguments("password", strip=False) or [""]
        if visit.get_body_argument("forgotten", ""):
            link = f"http://{visit.request.host}/teacher?reset={self._reset}"
            print(f"To choose a new password for the class book, open {link}", flush=True)
            notice(visit, 200, "Your class book", FORGOTTEN)
        elif refusal := self._choose(typed) if self._may_choose(visit) else self._check(typed[0]):
            self.ask(visit, refusal)
        else:
            self._unlocked_at[token := secrets.token_urlsafe(24)] = time.monotonic()
            visit.set_cookie(COOKIE, token, httponly=True, samesite="Strict")
            visit.redirect(visit.request.path, status=303)

    def _may_choose(self, visit: RequestHandler) -> bool:
        is_reset = hmac.compare_digest(
            visit.get_query_argument("reset", "").encode(), self._reset.encode()
        )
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
        return (
            ""
            if hmac.compare_digest(_digest(password, salt), digest)
            else "That is not the password."
        )


def _digest(password: str, salt: str) -> str:
    return hashlib.pbkdf2_hmac("sha256", password.encode(), salt.encode(), ROUNDS).hex()
