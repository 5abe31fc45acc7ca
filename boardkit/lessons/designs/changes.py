"""What changed from one version of a game to the next, in words."""

from collections.abc import Iterator

from boardkit.engine.words import counted
from boardkit.games.race.rules import Race
from boardkit.lessons.designs.stall import Stall, rules_in_words

FINISHES = {
    "exact": "You now need the exact number to finish.",
    "bounce": "A number that is too big now bounces you back from the finish.",
    "past": "You can now go past the finish to win.",
}


def changes(old: Race | Stall, new: Race | Stall) -> list[str]:
    if isinstance(old, Race) and isinstance(new, Race):
        return list(_in_a_race(old, new))
    if isinstance(old, Stall) and isinstance(new, Stall):
        before, after = rules_in_words(old), rules_in_words(new)
        gone = [f"Before: {it}" for it in before if it not in after]
        return gone + [f"Now: {it}" for it in after if it not in before]
    return [f"It is now a {type(new).__name__.lower()}."]


def _in_a_race(old: Race, new: Race) -> Iterator[str]:
    if old.squares != new.squares:
        yield f"The track has {counted(new.squares, 'square')}, not {old.squares}."
    if old.players != new.players:
        yield f"It is for {counted(new.players, 'player')}, not {old.players}."
    if old.die != new.die:
        numbers = f"has the numbers {min(new.die.faces)} to {max(new.die.faces)}"
        is_a_run = max(new.die.faces) - min(new.die.faces) == len(new.die.faces) - 1 > 0
        listing = f"has {', '.join(map(str, new.die.faces))}"
        about = f"The {new.die.words.device} {numbers if is_a_run else listing}."
        yield f"You move in a new way. {new.die.unevenness() or about}"
    if old.finish != new.finish:
        yield FINISHES[new.finish]
    if old.send_back != new.send_back:
        yield f"Landing on a player {'now' if new.send_back else 'no longer'} sends them back."
    for race, other, state in ((old, new, "gone"), (new, old, "new")):
        for start, end in race.jumps.items():
            if other.jumps.get(start) != end:
                yield f"The {'ladder' if end > start else 'chute'} from {start} to {end} is {state}."
    for race, other, when in ((old, new, "no longer"), (new, old, "now")):
        for square in sorted({*race.again} - {*other.again}):
            yield f"Square {square} {when} gives another {race.die.words.use}."
        for square in sorted({*race.miss} - {*other.miss}):
            yield f"Square {square} {when} makes you miss a turn."
