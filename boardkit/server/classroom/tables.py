"""Games that pupils share. The server holds the one true game, and takes steps one at a time."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.words import shown, titled
from boardkit.session.messages import TableNews
from boardkit.storage import names
from boardkit.storage.codec import Json
from boardkit.storage.games import game_record, restored_game
from boardkit.storage.roster import Roster


@dataclass
class GameTable:
    code: str
    game: Game
    record: Json  # of the game, as last stored
    seats: dict[str, str]  # the pupil in each seat that has one
    last_seats: dict[str, str]  # of each pupil who has left

    def seat_of(self, pupil: str) -> str | None:
        return next((seat for seat, sitter in self.seats.items() if sitter == pupil), None)

    def seats_open_to(self, pupil: str) -> list[str]:
        """The best first. Only a newcomer may take over the pieces that someone else has left."""
        free = [seat for seat in self.game.rules.seats if seat not in self.seats]
        if pupil in self.last_seats:
            return [seat for seat in free if seat == self.last_seats[pupil]]
        return sorted(free, key=lambda it: (it in self.last_seats.values(), it in self.game.bots))


class Tables:
    """The tables of one class, by default the one that is open."""

    def __init__(self, roster: Roster, class_id: str = "") -> None:
        self._roster, self._database = roster, roster.database
        self._class_id = class_id or roster.class_id
        self._tables: dict[str, GameTable] = {}
        sql = "SELECT * FROM game_tables WHERE class_id = ?"
        for row in self._database.read(sql, self._class_id):
            code, game, seats = row["code"], json.loads(row["game"]), json.loads(row["seats"])
            self._tables[code] = GameTable(
                code, restored_game(game), game, seats, json.loads(row["last_seats"])
            )

    def of(self, pupil: str) -> GameTable | None:
        return next((table for table in self._tables.values() if table.seat_of(pupil)), None)

    def open(self, pupil: str, game: Json) -> None:
        code = names.new_code(names.TABLE_CODE, self._tables)
        table = GameTable(code, restored_game(game), game, {}, {})
        people = [seat for seat in table.game.rules.seats if seat not in table.game.bots]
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
        if not free or table.game.state.is_over:
            raise BoardkitError(f"Table {table.code} {'has finished' if free else 'is full'}.")
        self.leave(pupil)
        table.seats[free[0]] = pupil
        self.come_back(pupil)

    def come_back(self, pupil: str) -> None:
        """Take one's seat back from any bot that was standing in."""
        if table := self.of(pupil):
            table.game.bots = {**table.game.bots, str(table.seat_of(pupil)): None}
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
        table.game.bots = {**table.game.bots, seat: bot}
        self._store(table)

    def take_step(self, pupil: str, number: int, move: str | None) -> None:
        """Take step `number`: a move, or else a roll. If it was taken already, do nothing."""
        table = self._required(pupil)
        game = table.game
        if number != len(game.history):
            return
        if game.state.turn != table.seat_of(pupil) and game.state.turn not in game.bots:
            raise BoardkitError(f"It is {titled(game.state.turn)}'s turn.")
        if move is None:
            game.roll()
        else:
            game.play(move)
        self._store(table)

    def news_for(self, pupil: str, present: Collection[str]) -> TableNews | None:
        if (table := self.of(pupil)) is None:
            return None
        sitters = {seat: self._roster.pupil("id", it) for seat, it in table.seats.items()}
        nicknames = {seat: sitter.nickname for seat, sitter in sitters.items() if sitter}
        here = [seat for seat, sitter in table.seats.items() if sitter in present]
        return TableNews(table.code, str(table.seat_of(pupil)), table.record, nicknames, here)

    def _required(self, pupil: str) -> GameTable:
        if table := self.of(pupil):
            return table
        raise BoardkitError("You are not at a table.")

    def _store(self, table: GameTable) -> None:
        key, table.record = (self._class_id, table.code), game_record(table.game)
        if table.seats:
            values = (*key, *map(json.dumps, (table.seats, table.record, table.last_seats)))
            sql = "INSERT OR REPLACE INTO game_tables VALUES (?, ?, ?, ?, ?)"
            self._database.write(sql, *values, replaces=key)
        else:
            del self._tables[table.code]
            self._database.write("DELETE FROM game_tables WHERE (class_id, code) = (?, ?)", *key)
