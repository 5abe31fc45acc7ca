"""Which device holds each pupil's name. It lets go when it is idle, or when the class ends."""

import secrets
from dataclasses import dataclass

from cattrs import structure

from boardkit.book import pupils
from boardkit.book.book import Book, now
from boardkit.book.classes import one_class, open_id
from boardkit.book.naming import in_order
from boardkit.book.rows import Pupil
from boardkit.book.work import saved_work
from boardkit.engine.errors import BoardkitError
from boardkit.notebook_folder.own_pages import DESIGN, GAMES

HELD = "SELECT token, pupil, notebook, nickname FROM devices JOIN pupils ON pupil = id"
A_MINUTE = 60_000


@dataclass(frozen=True)
class Device:
    token: str
    pupil: str
    notebook: str  # where it was last
    nickname: str


class Devices:
    def __init__(self, book: Book, seconds_idle: float) -> None:
        self._book, self._longest_idle = book, seconds_idle * 1000

    def _where(self, test: str, *values: object) -> list[Device]:
        since = now() - self._longest_idle
        return structure(
            self._book.read(f"{HELD} WHERE seen > ? AND {test}", since, *values), list[Device]
        )

    def all(self) -> list[Device]:
        return self._where("true")

    def with_token(self, token: str) -> Device | None:
        return next(iter(self._where("token = ?", token)), None)

    def of(self, pupil: str) -> Device | None:
        return next(iter(self._where("pupil = ?", pupil)), None)

    def names_on_offer(self) -> list[Pupil]:
        """Those on the class's list, or if it has none, all who have come before."""
        about = one_class(self._book, open_id(self._book))
        rows = (it for it in pupils.pupils_of(self._book, about.id) if not it.joined_to)
        offered = (it for it in rows if it.is_listed or not about.has_list)
        return sorted(offered, key=lambda it: in_order(it.nickname))

    def take(self, pupil: str) -> str:
        """Return the token for the device that has picked this name."""
        if pupil not in (it.id for it in self.names_on_offer()):
            raise BoardkitError("That name is not in this class. Choose again.")
        if other := self.of(pupil):
            raise BoardkitError(
                f"Another device is using the name “{other.nickname}”. "
                "If that is you, ask your teacher to free it."
            )
        notebook = one_class(self._book, open_id(self._book)).lesson or GAMES
        row = {"token": secrets.token_urlsafe(24), "pupil": pupil, "notebook": notebook}
        self._book.put("devices", row | {"seen": now()})
        return row["token"]

    def give_up(self, device: Device) -> None:
        """A nickname that did nothing would be a ghost, so it goes too."""
        self._book.write("DELETE FROM devices WHERE token = ?", device.token)
        sql = """SELECT 1 FROM pupils WHERE id = ? AND name = '' AND NOT is_listed
            AND id NOT IN (SELECT pupil FROM sittings WHERE outcomes != '[]'
                UNION SELECT moved_from FROM sittings UNION SELECT joined_to FROM pupils)"""
        if self._book.read(sql, device.pupil) and not self._has_played(device.pupil):
            pupils.remove(self._book, open_id(self._book), device.pupil)

    def _has_played(self, pupil: str) -> bool:
        """Merely looking at the games can save them too."""
        if saved_work(self._book, pupil, DESIGN).get("designs"):
            return True
        app = saved_work(self._book, pupil, GAMES).get("app", {})
        return any(it["saved"]["steps"] for it in (*app.get("games", ()), *app.get("recent", ())))

    def note_use(self, pupil: str) -> None:
        lately = now() - min(A_MINUTE, self._longest_idle / 4)
        if self._where("pupil = ? AND seen < ?", pupil, lately):
            self._book.write("UPDATE devices SET seen = ? WHERE pupil = ?", now(), pupil)

    def arrive(self, pupil: str, notebook: str) -> None:
        self._book.write("UPDATE devices SET notebook = ? WHERE pupil = ?", notebook, pupil)

    def send_all_to(self, notebook: str) -> None:
        self._book.write("UPDATE devices SET notebook = ?", notebook)

    def sign_all_out(self) -> None:
        self._book.write("DELETE FROM devices")
