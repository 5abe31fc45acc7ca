"""Everything that a page and its host can say to each other. Both ends import this."""

from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, get_args

from cattrs import structure

from boardkit.engine.errors import BoardkitError
from boardkit.storage.codec import Json, Tagged

R = TypeVar("R")


@dataclass(frozen=True)
class Visit:
    """Whose page this is. Where nothing is saved, it is blank."""

    notebook: str = ""
    folder: str = ""
    query: str = ""
    work: Json = field(default_factory=dict)
    is_in_class: bool = False  # as a pupil
    nickname: str = ""  # what the class calls them
    sent: Json = field(default_factory=dict)  # the teacher's copy of this page's set
    is_site: bool = False  # so work is handed in, and links lead to this site
    author: str = ""  # there, a random id for whoever is at this device
    name: str = ""  # and the name that they gave
    known_as: str = ""  # which is that name, or else one such as "Player 1"
    is_package: bool = False  # in a school's platform, which gives the name
    is_preview: bool = False  # there, so nothing is kept


@dataclass(frozen=True)
class TableNews:
    code: str
    seat: str
    game: Json  # as storage/games.py writes it
    names: dict[str, str]  # by seat
    present: list[str]  # seats


@dataclass(frozen=True)
class Spotlight:
    """A wrong answer for the projector. The pupil is only the way to find their version of it."""

    lesson: str
    step: str
    pupil: str
    answer: str


@dataclass(frozen=True)
class Focus:
    """The step that the projector follows."""

    step: int = 0  # its number, or 0 for the whole lesson
    shows_answers: bool = False  # the class's, which those still at work could copy
    shows_key: bool = False
    sentences: list[str] = field(default_factory=list)  # digests of those that she has let through


FINISHED, WAITING = 0, -1  # the places in a lesson that are not steps


@dataclass(frozen=True)
class Pace:
    """Where the teacher wants her class to be, by the steps' numbers."""

    start: int = 0  # No step before it holds anyone up.
    stop: int = 0  # No step after it opens, unless this is 0.
    calls: int = 0  # how often she has brought everyone to `start`
    skipped: dict[str, int] = field(default_factory=dict)  # by id

    def skips(self, step: str, number: int) -> bool:
        return step in self.skipped if step else number in self.skipped.values()


@dataclass(frozen=True)
class LiveNews:
    """For the teacher, about the class that is open in a classroom."""

    class_id: str
    class_name: str
    address: str  # the one that pupils type
    addresses: list[str]  # all that might do
    joined: list[str]  # the pupils whose names a device holds
    present: list[str]  # and those who have a page open
    is_joining: bool = False
    is_paused: bool = False
    is_revealed: bool = False
    spotlight: Spotlight | None = None
    in_lesson: list[str] = field(default_factory=list)  # those whose page is the class's lesson
    pace: Pace = field(default_factory=Pace)
    focus: Focus = field(default_factory=Focus)
    places: list[int] = field(default_factory=list)  # of those in the lesson

    @property
    def wandered(self) -> set[str]:
        return {*self.present} - {*self.in_lesson}


@dataclass(frozen=True)
class FairGame:
    """A pupil's game as the teacher let it into the fair, with its pooled results."""

    id: str
    pupil: str
    design: Json
    is_in: bool
    players: int
    results: list[tuple[str, int, int]]  # a winner, a number, and how often they came

    @property
    def plays(self) -> int:
        return sum(times for *_, times in self.results)


@dataclass(frozen=True)
class Booth:
    """What a classmate is told of one. Others' results would give the game away."""

    id: str
    by: str  # a nickname
    design: Json
    plays: int
    results: list[tuple[str, int, int]]  # this classmate's own

    @property
    def own_plays(self) -> int:
        return sum(times for *_, times in self.results)


# From the host


class Message(Tagged):
    pass


class News(Message):
    """Sent unasked when it changes, and always before the reply to a request that changed it."""

    trouble: str = ""  # with saving
    doubt: str = ""  # only in the static site: why what is saved may not last
    is_behind: bool = False  # only in a package: the platform has yet to take the last save
    lesson: str = ""  # the one that the teacher has chosen
    is_paused: bool = False
    is_revealed: bool = False  # the answer of this page's lesson
    keys_shown: list[str] = field(default_factory=list)  # while they were there, as in `ShowKey`
    pace: Pace = field(default_factory=Pace)  # only its skips, unless it is the class's lesson
    comments: dict[str, str] = field(default_factory=dict)  # the teacher's, by record
    verdicts: dict[str, bool] = field(default_factory=dict)  # hers too, by `verdict_keys`
    table: TableNews | None = None
    fair: int = 0  # 0 while it is closed. It goes up whenever its games may have changed.
    pooled: list[FairGame] = field(default_factory=list)  # the pupil's own, in this lesson
    revision: int = 0  # for the teacher: it goes up whenever the class book has changed
    live: LiveNews | None = None


class Clear(Message):
    """The page has ended, and its kernel is wanted for another."""


class Reply(Message):
    value: Any = None
    refusal: str = ""


# From any page


class Request(Message, Generic[R]):
    """`R` is the type of the reply."""

    def reply(self, value: R) -> Reply:
        return Reply(value)

    def value_in(self, reply: Reply) -> R:
        if reply.refusal:
            raise BoardkitError(reply.refusal)
        [kind] = get_args(self.__orig_bases__[0])  # type: ignore[attr-defined]  # its own R
        return reply.value if reply.value is None else structure(reply.value, kind)  # type: ignore[return-value]


class Awaited:
    """The requests that have no reply yet. Replies come in the same order."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[Request[Any], Future[Any]]] = deque()

    def add(self, request: Request[R]) -> Future[R]:
        self._waiting.append((request, future := Future[R]()))
        return future

    def settle(self, reply: Reply) -> None:
        request, future = self._waiting.popleft()
        try:
            future.set_result(request.value_in(reply))
        except Exception as error:
            future.set_exception(error)


class Ready(Request[None]):
    """From a kernel that has no page."""


class OpenPage(Request[Visit]):
    pass


class SaveWork(Request[None]):
    text: str  # JSON


class StartOver(Request[None]):
    pass


# From a page of the static site


class DeleteBook(Request[None]):
    """The class book that is open."""


class KeepName(Request[None]):
    name: str


class FetchChanges(Request[dict[str, tuple[Json, Json]]]):
    """The work on each page that has changed in this sitting: as it was, and as it is."""


class HandOver(Request[None]):
    """This sitting was someone else's, who gets `works`. The page's owner gets back what was."""

    name: str
    works: dict[str, str]  # JSON, by notebook


class TakeUp(Request[None]):
    """Carry on with work that was handed in, as its author. The page then loads again."""

    author: str
    name: str
    notebook: str
    work: Json


class SaveOnPlatform(Request[None]):
    values: dict[str, str]  # by SCORM's names
    trouble: str  # why there are none


# From a pupil. Each acts as the page's owner, so none can name another pupil.


class OpenTable(Request[None]):
    game: Json


class JoinTable(Request[None]):
    code: str


class LeaveTable(Request[None]):
    pass


class SeatBot(Request[None]):
    seat: str
    bot: str


class TakeStep(Request[None]):
    number: int
    move: str | None  # None is a roll
    after: Json | None = None  # the game with that step taken, if the server lacks its rules


class FetchRolls(Request[dict[int, int]]):
    """How often each face came, by its place, in everyone else's results for one tally."""

    tallies: list[Json]  # a blank record of each that the lesson has
    wanted: int


class FetchBooths(Request[list[Booth]]):
    """The classmates' games that are in the fair."""


class KeepPlay(Request[None]):
    booth: str
    winner: str
    number: int


# From the teacher, in a classroom. Those for the class book are in book/requests.py.


class Pause(Request[None]):
    is_on: bool


class Reveal(Request[None]):
    is_on: bool


class ShowKey(Request[None]):
    """A question's answer is on the projector, where these pupils can see it."""

    lesson: str
    question: str  # its `identity`
    pupils: list[str]


class AllowJoining(Request[None]):
    is_on: bool


class OpenFair(Request[None]):
    is_on: bool


class EndLesson(Request[None]):
    """Sign out every device, so that each asks who is there."""


class Project(Request[None]):
    """The projector may be another of the teacher's windows."""

    spotlight: Spotlight | None


class Follow(Request[None]):
    focus: Focus


class BringAll(Request[None]):
    step: int


class TellPlace(Request[None]):
    """The number of the step that a pupil is at, or FINISHED or WAITING."""

    place: int


class StopAt(Request[None]):
    step: int  # or 0, to let them go on


class ChooseAddress(Request[None]):
    address: str
