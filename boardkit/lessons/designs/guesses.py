"""What a pupil predicts about their game."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from boardkit.engine.words import titled
from boardkit.games.race.rules import Race
from boardkit.lessons.activities.prediction import Prediction
from boardkit.lessons.designs.charts import Guess
from boardkit.lessons.designs.figures import Figures, Number, figures_of
from boardkit.lessons.designs.saying import as_predicted, average, chance_of, mean_of, noun_of
from boardkit.lessons.designs.stall import Stall

WINNER, TURNS, POINTS = "winner", "turns", "points"
EVEN = "They have the same chance"
ROUNDING = 1e-9
VERY_CLOSE = {"turn": 0.5, "point": 0.01}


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
        cost = "Subtract what it costs to play. " * bool(game.scoring.cost)
        prompt = (
            f"How many points is one game worth, on average? {cost}"
            "If you think that a player loses points, use a minus sign."
        )
        asked[POINTS] = Prediction(prompt, -1, unit=POINTS)
    return asked


def guess_of(game: Race | Stall, guesses: Mapping[str, str]) -> Guess:
    """As the charts take it. A hand-in code could hold any text, which counts as no guess."""
    winners = {EVEN: "", **{titled(it): it for it in game.seats}}
    asked = predictions_for(game).items()
    typed = (it.read_stored(guesses.get(about, "")) for about, it in asked if not it.choices)
    number = next((Fraction(it.value) for it in typed if it), None)
    return Guess(winners.get(guesses.get(WINNER, "")), number)


def in_words(
    game: Race | Stall, guesses: Mapping[str, str], *, answered: bool = False
) -> Iterator[str]:
    """A line for each prediction. If it is `answered`, the line says how it compares."""
    winner, number = guess_of(game, guesses)
    figures = figures_of(game) if answered else None
    known = figures if figures and not figures.trouble and not figures.may_never_end else None
    if winner is not None:
        who = (
            f"{titled(winner)} is most likely to win"
            if winner
            else "the players have the same chance"
        )
        answer = f" {_about_the_winner(known, winner)}" if known else ""
        yield f"You predicted that {who}.{answer}"
    if number is not None:
        what = "a game lasts" if isinstance(game, Race) else "one game is worth"
        answer = f" {_about_the_mean(game, known, number)}" if known else ""
        size = as_predicted(number, noun_of(game))
        yield f"You predicted that {what} {size}, on average.{answer}"


def _about_the_winner(figures: Figures, predicted: str) -> str:
    *_, second, best = ranked = sorted(figures.wins, key=lambda seat: figures.wins[seat])
    if figures.games and figures.interval(best)[0] <= figures.interval(second)[1]:
        return f"The estimates for {titled(best)} and {titled(second)} are too close to tell."
    if figures.wins[best] - figures.wins[ranked[0]] < ROUNDING:
        return "In fact, the players have the same chance." if predicted else "You were right."
    opening = "You were right:" if predicted == best else "In fact,"
    return f"{opening} {titled(best)} has the best chance, {chance_of(figures, best)}."


def _about_the_mean(game: Race | Stall, figures: Figures, predicted: Number) -> str:
    gap, noun = float(predicted) - float(figures.mean or 0), noun_of(game)
    if figures.is_exact and abs(gap) < ROUNDING:
        return "You were exactly right."
    answer = f"The {'answer' if figures.is_exact else 'estimate'} is {mean_of(game)}"
    if abs(gap) <= max(figures.margin, VERY_CLOSE[noun]):
        return f"{answer}, so you were very close."
    size = average(game, abs(gap))
    return f"{answer}, so your prediction was about {size} too {'high' if gap > 0 else 'low'}."
