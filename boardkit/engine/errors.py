"""The errors that a user can cause."""

import os
import traceback
from pathlib import Path

# boardkit, code that a dataclass wrote, and Python's own library
NOT_THE_USERS = (
    f"{Path(__file__).parents[1]}{os.sep}",
    "<string>",
    str(Path(traceback.__file__).parent),
)


class BoardkitError(Exception):
    """Something was asked that cannot be done. The message says why, and what would work.

    `in_code` goes on to advise a programmer. A page leaves that out, and shows `for_players`.

    >>> import boardkit as bk
    >>> try:
    ...     bk.Wahoo(players=99)
    ... except bk.BoardkitError as error:
    ...     print("players" in str(error))
    True
    """

    def __init__(self, *args: object, in_code: str = "") -> None:
        super().__init__(*args)
        self.in_code = in_code

    @property
    def for_players(self) -> str:
        return super().__str__()

    def __str__(self) -> str:
        return f"{self.for_players} {self.in_code}" if self.in_code else self.for_players


class IllegalMove(BoardkitError):
    """A move or roll that the rules forbid in this position.

    >>> import boardkit as bk
    >>> try:
    ...     bk.Wahoo().start().play("enter")
    ... except bk.IllegalMove as error:
    ...     print(error)
    'enter' is not legal now. Red must roll first.
    """


def users_frame(error: Exception) -> traceback.FrameSummary | None:
    """The innermost of the user's own functions that the error came through."""
    frames = reversed(traceback.extract_tb(error.__traceback__))
    theirs = (it for it in frames if not it.filename.startswith(NOT_THE_USERS))
    return next((it for it in theirs if "site-packages" not in it.filename), None)


def located(error: Exception) -> str:
    """Such as: KeyError: 7 (line 31, in after_move). A page has no traceback to tell where."""
    frame = users_frame(error)
    where = f" (line {frame.lineno}, in {frame.name})" if frame else ""
    return f"{type(error).__name__}: {error}{where}"
