"""The teacher's classes, and who is in the one that is open."""

import secrets
from datetime import datetime

from cattrs import structure

from boardkit.engine.errors import BoardkitError
from boardkit.storage import names
from boardkit.storage.database import Database
from boardkit.storage.names import MOST_PUPILS
from boardkit.storage.rows import Pupil, SchoolClass

GAMES_NOTEBOOK = "app.ipynb"
CLASSES = """SELECT *,
    (SELECT count(*) FROM pupils WHERE class_id = classes.id AND arrived) AS size,
    (id, lesson) IN (SELECT * FROM reveals) AS is_revealed
    FROM classes"""


class Roster:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._read, self._write = database.read, database.write
        if not self._setting("teacher_secret"):
            self._set("teacher_secret", secrets.token_urlsafe(32))
        if not self._setting("open_class"):
            self.start_class("")

    def _setting(self, name: str) -> str:
        rows = self._read("SELECT value FROM settings WHERE name = ?", name)
        return str(rows[0]["value"]) if rows else ""

    def _set(self, name: str, value: str) -> None:
        self._write("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)

    @property
    def teacher_secret(self) -> str:
        return self._setting("teacher_secret")

    @property
    def address(self) -> str:
        """The one of this computer's that the teacher last chose for pupils, if any."""
        return self._setting("address")

    def choose_address(self, address: str) -> None:
        self._set("address", address)

    # Classes

    @property
    def class_id(self) -> str:
        return self._setting("open_class")

    def open_class(self) -> SchoolClass:
        return structure(self._read(f"{CLASSES} WHERE id = ?", self.class_id)[0], SchoolClass)

    def classes(self) -> list[SchoolClass]:
        """The newest first."""
        return structure(self._read(f"{CLASSES} ORDER BY rowid DESC"), list[SchoolClass])

    def start_class(self, name: str) -> None:
        others, class_id = self.classes(), secrets.token_hex(6)
        self._write(
            "INSERT INTO classes (id, code, name, started) VALUES (?, ?, ?, ?)",
            class_id,
            names.new_code(names.CLASS_CODE, [other.code for other in others]),
            names.checked_class_name(name) or f"Class {len(others) + 1}",
            datetime.now().isoformat(" ", "minutes"),
        )
        self._set("open_class", class_id)

    def require_class(self, class_id: str) -> None:
        if not self._read("SELECT 1 FROM classes WHERE id = ?", class_id):
            raise BoardkitError("That class has been deleted.")

    def reopen_class(self, class_id: str) -> None:
        self._set("open_class", class_id)

    def rename_class(self, class_id: str, name: str) -> None:
        if not (name := names.checked_class_name(name)):
            raise BoardkitError("Type the class's new name first.")
        self._write("UPDATE classes SET name = ? WHERE id = ?", name, class_id)

    def keep_class_list(self, class_id: str, text: str) -> None:
        sql = "UPDATE classes SET class_list = ? WHERE id = ?"
        self._write(sql, names.checked_class_list(text), class_id)

    def delete_class(self, class_id: str) -> None:
        if class_id == self.class_id:
            raise BoardkitError("That class is open. Start or reopen another one first.")
        pupils = "SELECT id FROM pupils WHERE class_id = ?"
        self._write(f"DELETE FROM work WHERE owner IN ({pupils})", class_id)
        self._write("DELETE FROM classes WHERE id = ?", class_id)

    def choose_lesson(self, lesson: str) -> None:
        """Send everyone to this notebook, or with "" to the games."""
        self._write("UPDATE classes SET lesson = ? WHERE id = ?", lesson, self.class_id)
        sql = "UPDATE pupils SET notebook = ? WHERE class_id = ?"
        self._write(sql, lesson or GAMES_NOTEBOOK, self.class_id)

    def reveal(self, lesson: str, is_on: bool) -> None:
        add = "INSERT OR IGNORE INTO reveals VALUES (?, ?)"
        remove = "DELETE FROM reveals WHERE class_id = ? AND lesson = ?"
        self._write(add if is_on else remove, self.class_id, lesson)

    def is_revealed(self, lesson: str) -> bool:
        sql = "SELECT 1 FROM reveals WHERE class_id = ? AND lesson = ?"
        return bool(self._read(sql, self.class_id, lesson))

    # Pupils, who are those of the open class unless another is named

    def pupils(self, class_id: str = "") -> list[Pupil]:
        sql = "SELECT * FROM pupils WHERE class_id = ? ORDER BY rowid"
        return structure(self._read(sql, class_id or self.class_id), list[Pupil])

    def pupil(self, column: str, value: str) -> Pupil | None:
        """Find a pupil by id, token or resume_code."""
        sql = f"SELECT * FROM pupils WHERE class_id = ? AND {column} = ?"
        return next((structure(row, Pupil) for row in self._read(sql, self.class_id, value)), None)

    def add_pupil(self) -> str:
        """Return the token for the new pupil's device."""
        if len(self.pupils()) >= MOST_PUPILS:
            self._write("DELETE FROM pupils WHERE class_id = ? AND NOT arrived", self.class_id)
        nickname = names.new_nickname([other.nickname for other in self.pupils()])
        return self._insert_pupil(self.class_id, secrets.token_hex(6), nickname)

    def enroll(self, class_id: str, pupil_id: str, name: str) -> None:
        """Add a pupil who has handed in homework, or give them the name that they now type."""
        taken = {it.id: it.nickname for it in self.pupils(class_id)}
        is_known = taken.pop(pupil_id, None)
        nickname = names.distinct(name, taken.values())
        if is_known:
            self._write("UPDATE pupils SET nickname = ? WHERE id = ?", nickname, pupil_id)
        else:
            self._insert_pupil(class_id, pupil_id, nickname)

    def _insert_pupil(self, class_id: str, pupil_id: str, nickname: str) -> str:
        if len(self.pupils(class_id)) >= MOST_PUPILS:
            raise BoardkitError(f"This class already has {MOST_PUPILS} nicknames, the limit.")
        codes = [row["resume_code"] for row in self._read("SELECT resume_code FROM pupils")]
        self._write(
            "INSERT INTO pupils VALUES (?, ?, ?, ?, ?, ?, 0, '')",
            pupil_id,
            class_id,
            nickname,
            token := secrets.token_urlsafe(24),
            names.new_code(names.RESUME_CODE, codes),
            self.open_class().lesson or GAMES_NOTEBOOK,
        )
        return token

    def name_pupil(self, class_id: str, pupil_id: str, name: str) -> None:
        sql = "UPDATE pupils SET name = ? WHERE class_id = ? AND id = ?"
        self._write(sql, names.checked_pupil_name(name), class_id, pupil_id)

    def move_to_new_device(self, pupil_id: str) -> str:
        """Return a new token, which ends the old device's."""
        token = secrets.token_urlsafe(24)
        self._write("UPDATE pupils SET token = ? WHERE id = ?", token, pupil_id)
        return token

    def arrive(self, pupil_id: str, notebook: str) -> None:
        self._write("UPDATE pupils SET arrived = 1, notebook = ? WHERE id = ?", notebook, pupil_id)

    def uncount(self, pupil_id: str) -> None:
        """Leave a nickname out of every list, unless its resume code brings it back."""
        self._write("UPDATE pupils SET arrived = 0 WHERE id = ?", pupil_id)

    def remove_pupil(self, pupil_id: str) -> None:
        for table, column in (("work", "owner"), ("set_aside", "owner"), ("pupils", "id")):
            self._write(f"DELETE FROM {table} WHERE {column} = ?", pupil_id)
