"""All that the teacher's pages can ask of the class book. Every host answers with `apply`."""

from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from typing import TypeVar

from boardkit.book import assignments, classes, comments, copies, fair, imports, pupils, sittings
from boardkit.book.book import Book
from boardkit.book.reading import class_record
from boardkit.book.rows import (
    ClassRecord,
    Contents,
    Import,
    Listed,
    Outcome,
    Receipt,
    Step,
)
from boardkit.book.work import own_sets, own_site
from boardkit.lessons.hand_in.writing import HandIn
from boardkit.notebook_folder.own_pages import PRACTICE
from boardkit.session.messages import Request
from boardkit.storage.codec import Json

R = TypeVar("R")


class BookRequest(Request[R]):
    def apply(self, book: Book) -> R:
        raise NotImplementedError


class FetchClass(BookRequest[tuple[Contents, ClassRecord]]):
    class_id: str = ""  # If there is no such class, it is the open one, at its own lesson.
    lesson: str = ""
    whole_term: bool = False

    def apply(self, book: Book) -> tuple[Contents, ClassRecord]:
        open_id, known = classes.open_id(book), {it.id: it for it in classes.all_classes(book)}
        about = known.get(self.class_id, known[open_id])
        lesson = self.lesson if self.class_id in known else about.lesson
        contents = Contents(
            [*known.values()],
            open_id,
            assignments.set_titles(book),
            assignments.lessons_done_by(book, about.id),
            own_sets(book).get(lesson, {}),
            own_site(book),
            copies.needs_a_copy(book),
        )
        return contents, class_record(book, about.id, lesson, self.whole_term)


@dataclass
class Given:
    class_name: str
    made: Json
    works: list[Json]


class FetchGiven(BookRequest[list[Given]]):
    """Each class that has another version of this set, with its pupils' work on that."""

    lesson: str
    made: Json

    def apply(self, book: Book) -> list[Given]:
        sql, found = "SELECT work FROM sittings WHERE class_id = ? AND lesson = ?", []
        for about in classes.all_classes(book):
            theirs = assignments.assignment_of(book, about.id, self.lesson).made
            if theirs not in ({}, self.made):
                works = [it["work"] for it in book.read(sql, about.id, self.lesson)]
                found.append(Given(about.name, theirs, works))
        return found


class CorrectSet(BookRequest[list[str]]):
    """Mark again each class that has another version of this set, and give their names."""

    lesson: str
    made: Json

    def apply(self, book: Book) -> list[str]:
        outdated = []
        for about in classes.all_classes(book):
            if assignments.assignment_of(book, about.id, self.lesson).made not in ({}, self.made):
                assignments.restate(book, about.id, self.lesson, self.made)
                outdated.append(about.name)
        return outdated


class AddClass(BookRequest[str]):
    name: str
    replaces_unused: bool = False

    def apply(self, book: Book) -> str:
        class_id = classes.add_class(book, self.name)
        if self.replaces_unused and classes.all_classes(book)[0].name == classes.FIRST_CLASS:
            classes.drop_unused_class(book)  # One of that name further down is her own.
        return class_id


class FetchCopy(BookRequest[str]):
    def apply(self, book: Book) -> str:
        return b64encode(copies.copy_of(book)).decode()


class OpenCopy(BookRequest[list[str]]):
    base64: str

    def apply(self, book: Book) -> list[str]:
        return copies.open_copy(book, b64decode(self.base64))


# About one class


class ClassRequest(BookRequest[R]):
    class_id: str

    def apply(self, book: Book) -> R:
        classes.one_class(book, self.class_id)  # Another window may have deleted it.
        return self.do(book, self.class_id)

    def do(self, book: Book, class_id: str) -> R:
        raise NotImplementedError


class FetchEverything(ClassRequest[ClassRecord]):
    def do(self, book: Book, class_id: str) -> ClassRecord:
        return class_record(book, class_id, None, True)


class OpenClass(ClassRequest[None]):
    def do(self, book: Book, class_id: str) -> None:
        classes.open_class(book, class_id)


class RenameClass(ClassRequest[None]):
    name: str

    def do(self, book: Book, class_id: str) -> None:
        classes.rename_class(book, class_id, self.name)


class DeleteClass(ClassRequest[None]):
    def do(self, book: Book, class_id: str) -> None:
        classes.delete_class(book, class_id)


class KeepList(ClassRequest[None]):
    lines: list[Listed]

    def do(self, book: Book, class_id: str) -> None:
        pupils.keep_list(book, class_id, self.lines)


class AddHandIns(ClassRequest[list[Receipt]]):
    hand_ins: list[HandIn]
    is_sure: bool = False  # that their pupils are in this class

    def do(self, book: Book, class_id: str) -> list[Receipt]:
        return sittings.add_hand_ins(book, class_id, self.hand_ins, is_sure=self.is_sure)


class MoveSittings(ClassRequest[None]):
    ids: list[str]
    pupil: str  # or "", for a row of their own

    def do(self, book: Book, class_id: str) -> None:
        pupil = self.pupil or pupils.add_pupil(book, class_id)
        for it in self.ids:
            sittings.move_sitting(book, class_id, it, pupil)


class DeleteSittings(ClassRequest[None]):
    ids: list[str]

    def do(self, book: Book, class_id: str) -> None:
        for it in self.ids:
            sittings.delete_sitting(book, class_id, it)


class AddImport(ClassRequest[None]):
    new: Import
    replaces: str = ""

    def do(self, book: Book, class_id: str) -> None:
        imports.add_import(book, class_id, self.new, self.replaces)
        assignments.assign(book, class_id, self.new.lesson, is_in_use=True)


class UndoImport(ClassRequest[None]):
    import_id: str

    def do(self, book: Book, class_id: str) -> None:
        imports.undo_import(book, self.import_id)


class SetRowAside(ClassRequest[None]):
    import_id: str
    place: int
    is_on: bool

    def do(self, book: Book, class_id: str) -> None:
        imports.set_row_aside(book, self.import_id, self.place, self.is_on)


# About one pupil


class ChangePupil(ClassRequest[None]):
    pupil: str


class RenamePupil(ChangePupil):
    name: str
    nickname: str

    def do(self, book: Book, class_id: str) -> None:
        pupils.rename(book, class_id, self.pupil, self.name, self.nickname)


class PutOnList(ChangePupil):
    def do(self, book: Book, class_id: str) -> None:
        book.change("pupils", self.pupil, is_listed=True)


class JoinRows(ChangePupil):
    other: str

    def do(self, book: Book, class_id: str) -> None:
        pupils.join(book, class_id, self.pupil, self.other)


class SeparateRow(ChangePupil):
    def do(self, book: Book, class_id: str) -> None:
        book.change("pupils", self.pupil, joined_to="")


class FreeName(ChangePupil):
    def do(self, book: Book, class_id: str) -> None:
        book.write("DELETE FROM devices WHERE pupil = ?", self.pupil)


class RemovePupil(ChangePupil):
    def do(self, book: Book, class_id: str) -> None:
        pupils.remove(book, class_id, self.pupil)


class SetAside(ChangePupil):
    lesson: str
    record: str
    is_on: bool

    def do(self, book: Book, class_id: str) -> None:
        for it in sittings.sittings_of(book, class_id, self.pupil, self.lesson):
            has_it = any(record["id"] == self.record for record in it.work["lesson"])
            aside = (
                {*it.aside, self.record} if self.is_on and has_it else {*it.aside} - {self.record}
            )
            book.change("sittings", it.id, aside=sorted(aside))


class GiveMarks(ChangePupil):
    """To a written answer or lines of a project, as she read it. A change alters the digest."""

    lesson: str
    verdicts: dict[str, bool]

    def do(self, book: Book, class_id: str) -> None:
        for it in sittings.sittings_of(book, class_id, self.pupil, self.lesson):
            book.change("sittings", it.id, verdicts=it.verdicts | self.verdicts)


class FetchComments(BookRequest[dict[str, str]]):
    pupil: str

    def apply(self, book: Book) -> dict[str, str]:
        return comments.comments_to(book, self.pupil)


class Comment(ChangePupil):
    record: str
    text: str

    def do(self, book: Book, class_id: str) -> None:
        pupils.one_pupil(book, class_id, self.pupil)  # Another window may have removed them.
        comments.keep_comment(book, self.pupil, self.record, self.text)


# About one assignment


class ChangeAssignment(ClassRequest[None]):
    lesson: str


class GiveLesson(ChangeAssignment):
    """Make it the class's lesson, or with "" the games. `made` is a set, as she now has it."""

    made: Json = field(default_factory=dict)

    def do(self, book: Book, class_id: str) -> None:
        if self.made and self.made != assignments.assignment_of(book, class_id, self.lesson).made:
            assignments.restate(book, class_id, self.lesson, self.made)
        elif self.lesson:
            assignments.assign(book, class_id, self.lesson)
        book.change("classes", class_id, lesson=self.lesson)


class MarkAgain(ChangeAssignment):
    made: Json

    def do(self, book: Book, class_id: str) -> None:
        assignments.restate(book, class_id, self.lesson, self.made)


class ChooseCounting(ChangeAssignment):
    counts: str
    left_out: list[str]

    def do(self, book: Book, class_id: str) -> None:
        counting = {"counts": self.counts, "left_out": self.left_out}
        assignments.change_assignment(book, class_id, self.lesson, **counting)


class LetIn(ChangeAssignment):
    """To the fair. Her page sends each pupil's design as she saw it."""

    designs: dict[str, Json]

    def do(self, book: Book, class_id: str) -> None:
        fair.let_in(book, class_id, self.lesson, self.designs)


class TakeOut(ChangeAssignment):
    pupil: str

    def do(self, book: Book, class_id: str) -> None:
        fair.take_out(book, class_id, self.lesson, self.pupil)


@dataclass
class Marked:
    sitting: str
    time: int  # of the sitting, when it was read
    outcomes: list[Outcome]
    work: Json | None  # if its records' labels were out of date


class KeepMarks(ChangeAssignment):
    """Only a page can run a lesson, so the teacher's does the marking."""

    made: Json  # as it was read
    title: str
    steps: list[Step]
    marked: list[Marked]

    def do(self, book: Book, class_id: str) -> None:
        given = assignments.assignment_of(book, class_id, self.lesson)
        if given.made != self.made or not (given.steps or self.steps or self.lesson == PRACTICE):
            return  # It has been restated since.
        if not given.steps:
            outline = {"title": self.title, "steps": self.steps}
            assignments.change_assignment(book, class_id, self.lesson, **outline)
        for it in self.marked:
            sittings.keep_outcomes(book, it.sitting, it.time, it.outcomes, it.work)
