"""Games that pupils share. The server holds the one true game, and takes steps one at a time.

It referees a built-in game itself. A user's game is known only to the kernels, which run on this
same computer. So the kernel whose turn it is takes the step, and the server relays the result.
"""

from collections.abc import Collection
from dataclasses import dataclass

from boardkit.book.book import Book
from boardkit.book.pupils import pupils_of
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown, titled
from boardkit.session.messages import TableNews
from boardkit.storage import names
from boardkit.storage.codec import Json
from boardkit.storage.games import restored_game, table_record


@dataclass
class GameTable:
    code: str
    record: Json
    seats: dict[str, str]  # the pupil in each seat that has one
    last_seats: dict[str, str]  # of each pupil who has left

    def __post_init__(self) -> None:
        self.game = None if self.record.get("is_relayed") else restored_game(self.record)
        if self.game:
            self.record = table_record(self.game)

    @property
    def bots(self) -> dict[str, str]:
        return dict(self.record["saved"]["bots"])

    @property
    def standing(self) -> Json:
        return dict(self.record["standing"])

    def set_bot(self, seat: str, bot: str | None) -> None:
        bots = {name: it for name, it in (self.bots | {seat: bot}).items() if it}
        if self.game:
            self.game.bots = bots
        self._keep(self.record, bots)

    def take_step(self, move: str | None, after: Json | None) -> None:
        if self.game:
            _ = self.game.roll() if move is None else self.game.play(move)
            after = table_record(self.game)
        if after is None:
            raise BoardkitError("This table's game is not the one on your page. Reload it.")
        self._keep(after, self.bots)  # The kernel may not have heard of a change of bots.

    def _keep(self, record: Json, bots: dict[str, str]) -> None:
        self.record = record | {"saved": record["saved"] | {"bots": bots}}

    def seat_of(self, pupil: str) -> str | None:
        return next((seat for seat, sitter in self.seats.items() if sitter == pupil), None)

    def seats_open_to(self, pupil: str) -> list[str]:
        """The best first. Only a newcomer may take over the pieces that someone else has left."""
        free = [seat for seat in self.standing["seats"] if seat not in self.seats]
        if pupil in self.last_seats:
            return [seat for seat in free if seat == self.last_seats[pupil]]
        return sorted(free, key=lambda it: (it in self.last_seats.values(), it in self.bots))


class Tables:
    """The tables of one class."""

    def __init__(self, book: Book, class_id: str) -> None:
        self._book, self._class_id = book, class_id
        self._tables = {
            row["code"]: GameTable(row["code"], row["game"], row["seats"], row["last_seats"])
            for row in book.read("SELECT * FROM game_tables WHERE class_id = ?", class_id)
        }
        self.count_heads()

    def count_heads(self) -> None:
        """The teacher may have renamed, joined or removed someone."""
        rows = (it for it in pupils_of(self._book, self._class_id) if not it.joined_to)
        self._nicknames = {it.id: it.nickname for it in rows}
        for table in list(self._tables.values()):
            for pupil in set(table.seats.values()) - self._nicknames.keys():
                self.leave(pupil)

    def of(self, pupil: str) -> GameTable | None:
        return next((table for table in self._tables.values() if table.seat_of(pupil)), None)

    def open(self, pupil: str, game: Json) -> None:
        code = names.new_code(names.TABLE_CODE, self._tables)
        table = GameTable(code, game, {}, {})
        people = [seat for seat in table.standing["seats"] if seat not in table.bots]
        if len(people) < 2:
            raise BoardkitError("A table needs at least two seats set to Person.")
        self.leave(pupil)
        table.seats[people[0]] = pupil
        self._tables[table.code] = table
        self._store(table)

    def join(self, pupil: str, code: str) -> None:
        table = self._tables.get(names.tidied(code))
        if table is None:
            raise BoardkitError(f"There is no table {shown(code)}. Check the code and try again.")
        if table.seat_of(pupil):
            return
        free = table.seats_open_to(pupil)
        if not free or table.standing["is_over"]:
            raise BoardkitError(f"Table {table.code} {'has finished' if free else 'is full'}.")
        self.leave(pupil)
        table.seats[free[0]] = pupil
        self.come_back(pupil)

    def come_back(self, pupil: str) -> None:
        """Take one's seat back from any bot that was standing in."""
        if table := self.of(pupil):
            table.set_bot(str(table.seat_of(pupil)), None)
            self._store(table)

    def leave(self, pupil: str) -> None:
        if table := self.of(pupil):
            table.last_seats[pupil] = seat = str(table.seat_of(pupil))
            del table.seats[seat]
            self._store(table)

    def seat_bot(self, pupil: str, seat: str, bot: str, present: Collection[str]) -> None:
        table = self._required(pupil)
        if table.seats.get(seat) in present:
            raise BoardkitError(f"{titled(seat)} is here, so a bot cannot take that seat.")
        table.set_bot(seat, bot)
        self._store(table)

    def take_step(
        self, pupil: str, number: int, move: str | None, after: Json | None = None
    ) -> None:
        """Take step `number`: a move, or else a roll. If it was taken already, do nothing."""
        table = self._required(pupil)
        if number != len(table.record["saved"]["steps"]):
            return
        turn = table.standing["turn"]
        if turn != table.seat_of(pupil) and turn not in table.bots:
            raise BoardkitError(f"It is {titled(turn)}'s turn.")
        table.take_step(move, after)
        self._store(table)

    def news_for(self, pupil: str, present: Collection[str]) -> TableNews | None:
        if (table := self.of(pupil)) is None:
            return None
        nicknames = {seat: self._nicknames[it] for seat, it in table.seats.items()}
        here = [seat for seat, sitter in table.seats.items() if sitter in present]
        return TableNews(table.code, str(table.seat_of(pupil)), table.record, nicknames, here)

    def _required(self, pupil: str) -> GameTable:
        if table := self.of(pupil):
            return table
        raise BoardkitError("You are not at a table.")

    def _store(self, table: GameTable) -> None:
        key = self._class_id, table.code
        if table.seats:
            row = {"class_id": self._class_id, "code": table.code, "game": table.record}
            seats = {"seats": table.seats, "last_seats": table.last_seats}
            self._book.put("game_tables", row | seats, replaces=key)
        else:
            del self._tables[table.code]
            self._book.write("DELETE FROM game_tables WHERE (class_id, code) = (?, ?)", *key)
