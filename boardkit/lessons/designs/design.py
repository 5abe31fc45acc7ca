"""A pupil's game with its name and their explanation, as a file or a link. It runs no code."""

import json
from dataclasses import dataclass
from urllib.parse import urljoin

from boardkit.engine.checks import a_dict, some_text
from boardkit.engine.errors import BoardkitError
from boardkit.engine.links import packed, unpacked
from boardkit.games.race import troubles as race_troubles
from boardkit.games.race import words as race_words
from boardkit.games.race.record import race_record, read_race
from boardkit.games.race.rules import Race
from boardkit.lessons.designs import stall as stalls
from boardkit.lessons.designs.stall import Stall
from boardkit.lessons.limits import LONGEST_GAME_NAME, LONGEST_WRITTEN
from boardkit.notebook_folder.own_pages import DESIGN
from boardkit.storage.codec import Json
from boardkit.storage.formats import upgraded

FORMAT, VERSION = "boardkit design", 1
MOST_BYTES = 50_000
NOT_A_DESIGN = "It is not a game from Design your own game."


@dataclass(frozen=True)
class Design:
    name: str
    game: Race | Stall
    explanation: str = ""

    def __post_init__(self) -> None:
        some_text(self.name, "A game's name", LONGEST_GAME_NAME)
        some_text(self.explanation, "An explanation", LONGEST_WRITTEN)

    @property
    def title(self) -> str:
        return self.name.strip() or f"My {kind_of(self.game)}"


def kind_of(game: Race | Stall) -> str:
    return "race" if isinstance(game, Race) else "stall"


def is_a_sandbox(game: Race | Stall) -> bool:
    return isinstance(game, Stall) and game.is_a_sandbox


def rules_of(game: Race | Stall) -> list[str]:
    if isinstance(game, Race):
        return race_words.rules_in_words(game)
    return stalls.rules_in_words(game)


def troubles_of(game: Race | Stall) -> list[str]:
    """Why it cannot end or be won. A game that has any goes no further."""
    return race_troubles.troubles(game) if isinstance(game, Race) else stalls.troubles(game)


# As JSON


def game_record(game: Race | Stall) -> Json:
    record = race_record(game) if isinstance(game, Race) else stalls.stall_record(game)
    return {kind_of(game): record}


def read_game(record: object) -> Race | Stall:
    given = a_dict(record, "The game", '{"race": {...}}')
    if [*given] == ["race"]:
        game: Race | Stall = read_race(given["race"])
    elif [*given] == ["stall"]:
        game = stalls.read_stall(given["stall"])
    else:
        raise BoardkitError('The game must be one "race" or one "stall".')
    if isinstance(game, Race) and game.die.mystery:
        raise BoardkitError("A race that you design cannot have a mystery die.")
    return game


def design_record(design: Design) -> Json:
    words = {"name": design.name, "explanation": design.explanation}
    return {"format": FORMAT, "version": VERSION, **words, "game": game_record(design.game)}


def read_design(record: object) -> Design:
    """Anyone can write one, so nothing is assumed."""
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise BoardkitError(NOT_A_DESIGN)
    given = upgraded(record, "It is", ())
    return Design(given.get("name", ""), read_game(given.get("game")), given.get("explanation", ""))


# As a file or a link


def design_file(design: Design) -> str:
    """With one field on each line, so that a person can read it."""
    fields = design_record(design).items()
    lines = (f' "{name}": {json.dumps(it, ensure_ascii=False)}' for name, it in fields)
    return "{\n" + ",\n".join(lines) + "\n}\n"


def design_in_file(data: bytes, name: str) -> Design:
    try:
        return read_design(_parsed(data))
    except BoardkitError as error:
        raise BoardkitError(f"Cannot open {name}. {error.for_players}") from None


def _parsed(data: bytes) -> object:
    if len(data) > MOST_BYTES:
        raise BoardkitError(f"It is over {MOST_BYTES // 1000} KB, the limit for a game.")
    try:
        return json.loads(data)  # Given bytes, this also reads Notepad's BOM and UTF-16.
    except (ValueError, RecursionError):
        is_ours = FORMAT.encode() in data
        raise BoardkitError("It is cut short or damaged." if is_ours else NOT_A_DESIGN) from None


def design_link(design: Design, address: str, *, is_site: bool) -> str:
    """`address` is the site's, or a server's. The game is after the #, which no server sees."""
    code = packed(json.dumps(design_record(design), separators=(",", ":"), ensure_ascii=False))
    if is_site:
        return f"{address.partition('#')[0]}#/{DESIGN.removesuffix('.ipynb')}?design={code}"
    return f"{urljoin(address, DESIGN)}#design={code}"


def linked_design(address: str) -> Design | None:
    data = unpacked(address, "design", MOST_BYTES)
    return None if data is None else design_in_file(data, "this link")
