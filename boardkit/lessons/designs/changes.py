"""What changed from one version of a game to the next, in words."""

from collections.abc import Iterator

from boardkit.engine.words import counted
from boardkit.games.race.rules import Race
from boardkit.games.race.words import about_device
from boardkit.lessons.designs.stall import Stall, rules_in_words

FINISHES = {
    "exact": "You now need the exact number to finish.",
    "bounce": "A number that is too big now bounces you back from the finish.",
    "past": "You can now go past the finish to win.",
}


def changes(old: Race | Stall, new: Race | Stall) -> list[str]:
    if isinstance(old, Race) and isinstance(new, Race):
        return [*_in_the_rules(old, new), *_on_the_board(old, new)]
    if isinstance(old, Stall) and isinstance(new, Stall):
        before, after = rules_in_words(old), rules_in_words(new)
        gone = [f"Before: {it}" for it in before if it not in after]
        return gone + [f"Now: {it}" for it in after if it not in before]
    return [f"It is now a {type(new).__name__.lower()}."]


def _in_the_rules(old: Race, new: Race) -> Iterator[str]:
    if old.squares != new.squares:
        yield f"The track has {counted(new.squares, 'square')}, not {old.squares}."
    if old.players != new.players:
        yield f"It is for {counted(new.players, 'player')}, not {old.players}."
    if old.die != new.die:
        yield f"You move with a different {new.die.words.device}. {about_device(new.die)}"
    if old.finish != new.finish:
        yield FINISHES[new.finish]
    if old.send_back != new.send_back:
        yield f"Landing on a player {'now' if new.send_back else 'no longer'} sends them back."


def _on_the_board(old: Race, new: Race) -> Iterator[str]:
    for race, other, state in ((old, new, "gone"), (new, old, "new")):
        for start, end in sorted(race.jumps.items() - other.jumps.items()):
            yield f"The {'ladder' if end > start else 'chute'} from {start} to {end} is {state}."
    for race, other, when in ((old, new, "no longer"), (new, old, "now")):
        for square in sorted({*race.again} - {*other.again}):
            yield f"Square {square} {when} gives another {race.die.words.use}."
        for square in sorted({*race.miss} - {*other.miss}):
            yield f"Square {square} {when} makes you miss a turn."
