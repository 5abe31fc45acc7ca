"""The errors that a user can cause."""


class BoardkitError(Exception):
    """Something was asked that cannot be done. The message says why, and what would work."""


class IllegalMove(BoardkitError):
    """A move or roll that the rules forbid in this position."""
