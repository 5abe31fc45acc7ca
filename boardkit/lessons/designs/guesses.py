"""What a pupil predicts about their game."""

from collections.abc import Iterator, Mapping

from boardkit.engine.words import titled
from boardkit.games.race.rules import Race
from boardkit.lessons.activities.prediction import Prediction
from boardkit.lessons.designs.charts import Guess
from boardkit.lessons.designs.saying import amount, noun_of
from boardkit.lessons.designs.stall import Stall

WINNER, TURNS, POINTS = "winner", "turns", "points"
EVEN = "They have the same chance"


def predictions_for(game: Race | Stall) -> dict[str, Prediction]:
    """They only read what is typed, so none holds the real answer."""
    asked = {}
    if len(game.seats) > 1:
        choices = [*map(titled, game.seats), EVEN]
        asked[WINNER] = Prediction("Who is most likely to win?", EVEN, choices=choices)
    if isinstance(game, Race):
        whose = " Count the turns of all the players together." * (game.players > 1)
        asked[TURNS] = Prediction(
            f"How many turns does a game last, on average?{whose}", 1, unit=TURNS
        )
    elif game.scoring:
        cost = "Take off the cost. " * bool(game.scoring.cost)
        prompt = (
            f"How many points is one go worth, on average? {cost}"
            "If you think that a player loses points, use a minus sign."
        )
        asked[POINTS] = Prediction(prompt, -1, unit=POINTS)
    return asked


def guess_of(game: Race | Stall, guesses: Mapping[str, str]) -> Guess:
    """As the charts take it. A hand-in code could hold any text, which counts as no guess."""
    winners = {EVEN: "", **{titled(it): it for it in game.seats}}
    asked = predictions_for(game).items()
    typed = (it.read_stored(guesses.get(about, "")) for about, it in asked if not it.choices)
    number = next((float(it.value) for it in typed if it), None)
    return Guess(winners.get(guesses.get(WINNER, "")), number)


def in_words(game: Race | Stall, guesses: Mapping[str, str]) -> Iterator[str]:
    winner, number = guess_of(game, guesses)
    if winner:
        yield f"You predicted that {titled(winner)} is most likely to win."
    elif winner is not None:
        yield "You predicted that the players have the same chance."
    if number is not None:
        what = "a game lasts" if isinstance(game, Race) else "a go is worth"
        yield f"You predicted that {what} {amount(number, noun_of(game))}, on average."
