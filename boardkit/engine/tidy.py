"""Keeping our workings out of the names that a notebook offers after a dot."""

from typing import ClassVar


class Tidy:
    """Its `dir` leaves out private names, and those in any of its classes' `_workings`."""

    __slots__ = ()
    _workings: ClassVar[tuple[str, ...]] = ()

    def __dir__(self) -> list[str]:
        hidden = {name for kind in type(self).__mro__ for name in vars(kind).get("_workings", ())}
        names = set(super().__dir__()) - hidden
        return [name for name in names if name.startswith("__") or not name.startswith("_")]
