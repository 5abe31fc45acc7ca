"""A pupil's way through the studio. Whatever they did stays with the game that they did it to."""

from boardkit.engine.errors import BoardkitError
from boardkit.games.race.rules import Race
from boardkit.lessons.designs.design import Design, game_record, is_a_sandbox, read_game
from boardkit.lessons.designs.stall import Stall
from boardkit.lessons.designs.work import CHANGE, EXACT, MAKE, PLAY, PREDICT, RUN, STAGES, game_of
from boardkit.lessons.limits import BATCHES, MOST_VERSIONS
from boardkit.lessons.records import StudioRecord, Version


def start_over(record: StudioRecord, design: Design | None = None) -> None:
    record.name, record.explanation = (design.name, design.explanation) if design else ("", "")
    record.draft = game_record(design.game) if design else {}
    record.versions, record.stage, record.opened, record.playing = [], MAKE, 0, {}
    record.confirmed = False
    record.drafts.clear()


def is_changing(record: StudioRecord) -> bool:
    """Once the first version has its exact answer, it stands, and an edit makes another."""
    return any(it.is_seen for it in record.versions[:1])


def stages_of(record: StudioRecord) -> list[str]:
    """A sandbox has nothing to predict. The first version decides, so the numbers stay put."""
    game = record.draft if record.stage == MAKE else record.versions[0].game
    has_prediction = not is_a_sandbox(read_game(game))
    return [it for it in STAGES if it != PREDICT or has_prediction]


def still_to_do(record: StudioRecord, stage: str) -> str:
    """What must be done before this stage opens, if anything."""
    if stage in (MAKE, PLAY) or is_changing(record):
        return ""
    first = record.versions[0] if record.versions else None
    if not first or not (first.plays or first.guesses or record.playing.get("steps")):
        return "Play your game first."
    needs = {
        RUN: (first.guesses or is_a_sandbox(game_of(first)), "Lock in your prediction first."),
        EXACT: (first.trials == BATCHES[-1], f"Run {BATCHES[-1]:,} games first."),
        CHANGE: (first.is_seen, "Find the exact answer first."),
    }
    due = (needs[it] for it in STAGES[: STAGES.index(stage) + 1] if it in needs)
    return next((words for is_done, words in due if not is_done), "")


def still_to_finish(record: StudioRecord, *, work_first: bool) -> str:
    """What must be done before the project is finished, if anything."""
    worked_out = (game_of(it) for it in record.versions if it.is_seen)
    if work_first and all(map(is_a_sandbox, worked_out)):
        return "Give your game some rules, keep that version, and work out its answer first."
    return "" if record.explanation.strip() else "Explain your game in your own words first."


def place_of_draft(record: StudioRecord) -> int | None:
    """Which version the game in the editor is, if it has been kept."""
    game = read_game(record.draft)
    return next((n for n, it in enumerate(record.versions) if game_of(it) == game), None)


def has_work_on_another_game(record: StudioRecord) -> bool:
    has_work = any(it.plays or it.guesses for it in record.versions)
    return has_work and place_of_draft(record) is None


def make_first_version(record: StudioRecord) -> None:
    if place_of_draft(record) is None:
        record.versions, record.playing = [Version(record.draft)], {}
        record.drafts.clear()


def open_version(record: StudioRecord, place: int) -> None:
    if place != record.opened:
        record.opened, record.playing = place, {}


def must_be_worked_out(record: StudioRecord, game: Race | Stall, *, work_first: bool) -> bool:
    if not work_first or isinstance(game, Race) or game.is_a_sandbox:
        return False
    return not any(it.is_seen and game_of(it) == game for it in record.versions)


def answers_carried_over(record: StudioRecord, stall: Stall) -> tuple[list[list[str]], list[int]]:
    """The tries and the help at each prize's probability, where an earlier version asked it."""
    known: dict[object, tuple[list[str], bool]] = {}
    for version in record.versions:
        game = game_of(version)
        if isinstance(game, Stall) and game.scoring and game.situation == stall.situation:
            for place, (event, tries) in enumerate(zip(game.events, version.tries, strict=False)):
                known[event] = tries, place in version.helped
    answers = [known.get(it, ([], False)) for it in stall.events if stall.scoring]
    return [[*it] for it, _ in answers], [n for n, (_, helped) in enumerate(answers) if helped]


def keep_version(record: StudioRecord, *, work_first: bool) -> None:
    """So only the last version can be waiting to be worked out."""
    count = len(record.versions)
    if (place := place_of_draft(record)) is not None:
        raise BoardkitError(f"This game is version {place + 1}. Change something first.")
    if not record.versions[-1].is_seen:
        raise BoardkitError(f"Work out version {count} first, or remove it.")
    if count >= MOST_VERSIONS:
        raise BoardkitError(f"You can keep {MOST_VERSIONS} versions. Remove one to make room.")
    is_hidden = must_be_worked_out(record, read_game(record.draft), work_first=work_first)
    record.versions.append(Version(record.draft, is_seen=not is_hidden))
    open_version(record, count)


def remove_version(record: StudioRecord, place: int) -> None:
    del record.versions[place]
    record.opened, record.playing = place - 1, {}
