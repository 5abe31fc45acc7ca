"""Games that pupils share. The server holds the one true game, and takes steps one at a time."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.saving import step_record
from boardkit.engine.words import shown, titled
from boardkit.storage import names
from boardkit.storage.games import game_record, restored_game
from boardkit.storage.roster import Roster


@dataclass
class GameTable:
    code: str
    game: Game
    seats: dict[str, str]  # the pupil in each seat that has one

    def seat_of(self, pupil: str) -> str | None:
        return next((seat for seat, sitter in self.seats.items() if sitter == pupil), None)


class Tables:
    """The tables of the class that is open."""

    def __init__(self, roster: Roster) -> None:
        self._database, self._class_id = roster.database, roster.class_id
        rows = self._database.read("SELECT * FROM game_tables WHERE class_id = ?", self._class_id)
        self._tables = {
            row["code"]: GameTable(
                row["code"], restored_game(json.loads(row["game"])), json.loads(row["seats"])
            )
            for row in rows
        }

    def of(self, pupil: str) -> GameTable | None:
        return next((table for table in self._tables.values() if table.seat_of(pupil)), None)

    def open(self, pupil: str, game: Mapping[str, Any]) -> None:
        table = GameTable(names.new_code(names.TABLE_CODE, self._tables), restored_game(game), {})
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
        free = [seat for seat in table.game.rules.seats if seat not in table.seats]
        if not free or table.game.state.is_over:
            raise BoardkitError(f"Table {table.code} {'has finished' if free else 'is full'}.")
        self.leave(pupil)
        table.seats[min(free, key=lambda seat: seat in table.game.bots)] = pupil
        self.come_back(pupil)

    def come_back(self, pupil: str) -> None:
        """Take one's seat back from any bot that was standing in."""
        if table := self.of(pupil):
            table.game.bots = {**table.game.bots, str(table.seat_of(pupil)): None}
            self._store(table)

    def leave(self, pupil: str) -> None:
        if table := self.of(pupil):
            del table.seats[str(table.seat_of(pupil))]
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

    def steps_from(self, pupil: str, number: int) -> list[dict[str, Any]]:
        return [step_record(step) for step in self._required(pupil).game.history[number:]]

    def game_of(self, pupil: str) -> dict[str, Any]:
        return game_record(self._required(pupil).game)

    def _required(self, pupil: str) -> GameTable:
        if table := self.of(pupil):
            return table
        raise BoardkitError("You are not at a table.")

    def _store(self, table: GameTable) -> None:
        key = (self._class_id, table.code)
        if table.seats:
            values = (*key, json.dumps(table.seats), json.dumps(game_record(table.game)))
            sql = "INSERT OR REPLACE INTO game_tables VALUES (?, ?, ?, ?)"
            self._database.write(sql, *values, replaces=key)
        else:
            del self._tables[table.code]
            self._database.write("DELETE FROM game_tables WHERE (class_id, code) = (?, ?)", *key)
