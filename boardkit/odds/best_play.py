"""What a game must supply to have its best play looked up, and not worked out."""

from typing import Any, Protocol

from boardkit.engine.state import Move, State


class Table(Protocol):
    """What a solution looks things up in. A game's `rules.solved()` may give a quicker one."""

    def __len__(self) -> int: ...

    def worth(self, state: State) -> Any:
        """A NumPy array: each seat's chance to win, and then the turns left."""

    def best_move(self, state: State) -> Move: ...
