"""A race in plain sentences: its rules, and what a roll did."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardkit.engine.dice import Die
from boardkit.engine.words import a_face, counted, listed, titled
from boardkit.games.race.trip import START, Trip

if TYPE_CHECKING:
    from boardkit.games.race.rules import Race


def rules_in_words(race: Race) -> list[str]:
    """All that a player needs to know, in short sentences."""
    return [sentence for part in rules_by_heading(race).values() for sentence in part]


def rules_by_heading(race: Race) -> dict[str, list[str]]:
    parts = {
        "Starting": _starting(race),
        "Moving": _moving(race),
        "Ladders and chutes": _jumping(race),
        "Special squares": _special(race),
        "Landing on another player": _meeting(race),
        "Winning": _winning(race),
    }
    return {heading: sentences for heading, sentences in parts.items() if sentences}


def _starting(race: Race) -> list[str]:
    if race.players == 1:
        return ["This is a game for 1 player.", "You start off the board, before square 1."]
    return [
        f"This is a game for {race.players} players.",
        "Everyone starts off the board, before square 1.",
        f"Take turns in this order: {listed(map(titled, race.seats))}.",
    ]


def _moving(race: Race) -> list[str]:
    die = race.die
    use = "draw from" if die.words.device == "bag" else die.words.use
    sentences = [
        f"On your turn, {use} the {die.words.device} and move forward that many squares.",
        about_device(die),
    ]
    if die.words.device == "bag":
        sentences.append("Put the counter back each time.")
    if 0 in die.faces:
        sentences.append("If you get a 0, stay where you are.")
    if min(die.faces) < 0:
        sentences.append("A number below 0 moves you back, but never past the start.")
    return sentences


def about_device(die: Die) -> str:
    if die.mystery:
        return f"The die has the numbers 1 to {die.sides}, and it may be loaded."
    if die.words == Die.words and not die.own_faces and die.unevenness():
        shares = f"{listed(die.weights)} times in {sum(die.weights):,}"
        return f"The die is loaded: {listed(die.labels)} come up about {shares}."
    faces = sorted(die.faces)
    is_a_run = len(faces) > 2 and faces[-1] - faces[0] == len(faces) - 1
    numbers = f"{faces[0]} to {faces[-1]}" if is_a_run else listed(faces)
    plural = "s" if len(faces) > 1 else ""
    return die.unevenness() or f"The {die.words.device} has the number{plural} {numbers}."


def _jumping(race: Race) -> list[str]:
    ladders = [f"from {start} to {end}" for start, end in race.jumps.items() if end > start]
    chutes = [f"from {start} to {end}" for start, end in race.jumps.items() if end < start]
    sentences = []
    if ladders:
        go = "The ladder goes" if len(ladders) == 1 else "The ladders go"
        sentences += ["If you land at the bottom of a ladder, climb up it."]
        sentences += [f"{go} {listed(ladders)}."]
    if chutes:
        go = "The chute goes" if len(chutes) == 1 else "The chutes go"
        sentences += ["If you land at the top of a chute, slide down it."]
        sentences += [f"{go} {listed(chutes)}."]
    if any(end in race.jumps for end in race.jumps.values()):
        sentences.append("After one ladder or chute, stop. Do not take a second one.")
    return sentences


def _special(race: Race) -> list[str]:
    marked, use = {*race.again, *race.miss}, race.die.words.use
    sentences = []
    if race.again:
        sentences.append(f"If you land on square {listed(race.again, 'or')}, {use} again.")
    if race.miss:
        sentences.append(f"If you land on square {listed(race.miss, 'or')}, miss your next turn.")
    if not marked.isdisjoint(race.jumps.values()):
        sentences.append("A special square also counts when a ladder or a chute takes you there.")
    if marked and (race.finish == "exact" or 0 in race.die.faces):
        sentences.append(
            "A special square works only when you move onto it, not when you stay on it."
        )
    return sentences


def _meeting(race: Race) -> list[str]:
    if race.players == 1:
        return []
    if not race.send_back:
        return ["Players can share a square."]
    sentences = ["If your move ends on another player, they go back to the start."]
    if race.miss:
        sentences.append("A player who is sent back no longer has to miss a turn.")
    return sentences


def _winning(race: Race) -> list[str]:
    last = race.squares
    goal = f"reach or pass square {last}" if race.finish == "past" else f"land on square {last}"
    sentences = [f"You win when you {goal}." if race.players == 1 else f"The first to {goal} wins."]
    if race.finish == "exact":
        sentences.append("If your number is too big, stay where you are.")
    if race.finish == "bounce":
        sentences.append(f"If your number is too big, go to {last} and count the rest backward.")
        if max(race.die.faces) > last + 1:
            sentences.append("If you bounce all the way back to the start, stop there.")
    return sentences


def told(race: Race, seat: str, roll: int, going: Trip, victim: str | None) -> str:
    """What a roll did, for the log."""
    player, words = titled(seat), race.die.words
    sentences = [f"{player} {words.used} {a_face(roll)}{_moved(race, roll, going)}."]
    if going.end > going.landed:
        sentences.append(f"{player} climbed the ladder to {going.end}.")
    if going.end < going.landed:
        sentences.append(f"{player} slid down the chute to {going.end}.")
    if victim:
        sentences.append(f"{titled(victim)} went back to the start.")
    if going.again:
        sentences.append(f"{player} gets another {words.use}.")
    if going.miss:
        sentences.append(f"{player} must miss a turn.")
    return " ".join(sentences)


def _moved(race: Race, roll: int, going: Trip) -> str:
    if not going.path:
        needed = counted(race.squares - going.end, "square")
        return f", which is too big with {needed} to go" if roll > 0 else " and did not move"
    place = "the start" if going.landed == START else going.landed
    if race.squares in going.path[:-1]:
        return f" and bounced back to {place}"
    return f" and moved back to {place}" if roll < 0 else f" and moved to {place}"


def standing(seat: str, square: int) -> str:
    return f"{titled(seat)} is {'at the start' if square == START else f'on square {square}'}."
