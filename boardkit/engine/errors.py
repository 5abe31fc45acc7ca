"""The errors that a user can cause."""


class BoardkitError(Exception):
    """Something was asked that cannot be done. The message says why, and what would work.

    `in_code` goes on to advise a programmer. A page leaves that out, and shows `for_players`.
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
    """A move or roll that the rules forbid in this position."""
