"""What a pupil predicts about their game, and how that compares with its figures."""

from collections.abc import Iterator, Mapping

from boardkit.engine.words import listed, titled
from boardkit.games.race.rules import Race
from boardkit.lessons.activities.prediction import Prediction
from boardkit.lessons.designs.figures import Figures
from boardkit.lessons.designs.stall import Stall

WINNER, TURNS, POINTS = "winner", "turns", "points"
EVEN = "They have the same chance"
SAME = 1e-9  # Exact chances that are floats may differ by their rounding.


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


def guesses_in_words(game: Race | Stall, guesses: Mapping[str, str]) -> dict[str, str]:
    words, asked = {}, predictions_for(game)
    for about in (it for it in asked if it in guesses):
        if about == WINNER:
            likely = f"{guesses[about]} is most likely to win"
            guess = "the players have the same chance" if guesses[about] == EVEN else likely
        elif typed := asked[about].read_stored(guesses[about]):
            amount = _amount(float(typed.value), about)
            guess = f"a game lasts {amount}" if about == TURNS else f"a go is worth {amount}"
        else:
            continue
        words[about] = f"You predicted that {guess}."
    return words


def compared(game: Race | Stall, guesses: Mapping[str, str], figures: Figures) -> Iterator[str]:
    for about, words in guesses_in_words(game, guesses).items():
        if figures.trouble:
            yield words
        elif about == WINNER:
            yield f"{words} {_who_leads(figures, guesses[about])}"
        else:
            mean = float(figures.mean or 0)
            what = "The exact average" if figures.is_exact else "The estimated average"
            yield f"{words} {what} is {'about ' * (round(mean, 2) != mean)}{_amount(mean, about)}."


def _who_leads(figures: Figures, guess: str) -> str:
    best = max(figures.wins.values())
    leaders = [titled(it) for it, chance in figures.wins.items() if best - chance < SAME]
    if not figures.is_exact:
        return f"{listed(leaders)} won most often in the games behind the estimate."
    if len(leaders) == len(figures.wins):
        return "You were right!" if guess == EVEN else "In fact, they have the same chance."
    return "You were right!" if guess in leaders else f"In fact, it is {listed(leaders, 'or')}."


def _amount(number: float, unit: str) -> str:
    figure = f"{round(number, 2) + 0:,.2f}".rstrip("0").rstrip(".").replace("-", "\u2212")
    return f"{figure} {unit.removesuffix('s') if abs(number) == 1 else unit}"
