"""A class's fair: the games that the teacher has let in, and every play of them."""

import secrets

from boardkit.book.book import Book, now
from boardkit.book.pupils import JOINED, one_pupil, pupils_of
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.designs.design import read_design
from boardkit.lessons.designs.fair import ENOUGH, MOST_PLAYS, could_give, entry_for, why_not
from boardkit.lessons.designs.results import Result
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.session.messages import Booth, FairGame
from boardkit.storage.codec import Json, as_json

GAMES = f"""SELECT id, pupil, design, is_in,
    (SELECT count(DISTINCT coalesce(nullif(joined_to, ''), pupils.id))
        FROM fair_plays JOIN pupils ON fair_plays.pupil = pupils.id
        WHERE game = fair_games.id) AS players
    FROM fair_games WHERE class_id = ?1 AND lesson = coalesce(?3, lesson)
    AND (?2 = '' OR pupil IN ({JOINED})) ORDER BY changed, rowid"""
RESULTS = "SELECT winner, number, count(*) FROM fair_plays WHERE game = ? GROUP BY winner, number"
OWN_RESULTS = f"""SELECT winner, number, count(*) FROM fair_plays
    WHERE game = ?3 AND pupil IN ({JOINED}) GROUP BY winner, number"""
OTHERS_GAMES = f"""SELECT id, pupil, design,
    (SELECT count(*) FROM fair_plays WHERE game = fair_games.id) AS plays,
    (SELECT count(*) FROM fair_plays WHERE game = fair_games.id AND pupil IN ({JOINED})) AS own
    FROM fair_games WHERE class_id = ?1 AND lesson = ?3 AND is_in AND pupil NOT IN ({JOINED})"""


def fair_games(book: Book, class_id: str, lesson: str | None, designer: str = "") -> list[FairGame]:
    """All that have ever been let in, or only one pupil's, each with its pooled results."""
    found = []
    for row in book.read(GAMES, class_id, designer, lesson):
        results = [(*it.values(),) for it in book.read(RESULTS, row["id"])]
        row["is_in"] = bool(row["is_in"])
        found.append(FairGame(**row, results=results))
    return found


def let_in(book: Book, class_id: str, lesson: str, designs: dict[str, Json]) -> None:
    """Each takes the place of its pupil's last. Under a new name, a game keeps its plays."""
    entries = {}
    for pupil, record in designs.items():
        one_pupil(book, class_id, pupil)
        if fault := why_not(design := read_design(record)):
            raise BoardkitError(f"“{design.title}” cannot come in. {fault}")
        entries[pupil] = entry_for(design)
    for pupil, entry in entries.items():
        take_out(book, class_id, lesson, pupil)
        earlier = fair_games(book, class_id, lesson, pupil)
        same = (it.id for it in earlier if it.design["game"] == entry["game"])
        own = next(same, fingerprint_of([pupil, lesson, as_json(entry["game"])]))
        about = {"id": own, "class_id": class_id, "lesson": lesson, "pupil": pupil}
        book.put("fair_games", about | {"design": entry, "is_in": True, "changed": now()})


def take_out(book: Book, class_id: str, lesson: str, pupil: str) -> None:
    sql = f"""UPDATE fair_games SET is_in = 0, changed = ?4
        WHERE is_in AND lesson = ?3 AND pupil IN ({JOINED})"""
    book.write(sql, class_id, pupil, lesson, now())


def booths_for(book: Book, class_id: str, lesson: str, player: str) -> list[Booth]:
    rows = {it.id: it for it in pupils_of(book, class_id)}
    by = {it.id: rows[it.joined_to or it.id].nickname for it in rows.values()}
    booths = []
    for row in book.read(OTHERS_GAMES, class_id, player, lesson):
        own = [(*it.values(),) for it in book.read(OWN_RESULTS, class_id, player, row["id"])]
        booths.append(Booth(row["id"], by[row["pupil"]], row["design"], row["plays"], own))
    return booths


def keep_play(
    book: Book, class_id: str, lesson: str, player: str, booth: str, result: Result
) -> None:
    if not (found := book.read(f"{OTHERS_GAMES} AND id = ?4", class_id, player, lesson, booth)):
        raise BoardkitError("That game is not in the game room, so your result was not counted.")
    if found[0]["own"] >= MOST_PLAYS:
        raise BoardkitError(ENOUGH)
    if not could_give(read_design(found[0]["design"]).game, result):
        raise BoardkitError("That game cannot end like that, so your result was not counted.")
    about = {"id": secrets.token_hex(8), "game": booth, "pupil": player}
    book.put("fair_plays", about | result._asdict() | {"changed": now()})


def designer_of(book: Book, class_id: str, booth: str) -> str:
    [game] = book.read("SELECT pupil FROM fair_games WHERE id = ?", booth)
    pupil = one_pupil(book, class_id, game["pupil"])
    return pupil.joined_to or pupil.id
