"""A game's figures in words. Each says whether it is exact or an estimate."""

from fractions import Fraction

from boardkit.drawing.colors import HUES
from boardkit.engine.words import titled
from boardkit.games.race.rules import Race
from boardkit.lessons.designs.figures import Figures, Number, figures_of
from boardkit.lessons.designs.stall import PLAYERS, YOU, Stall
from boardkit.odds.chance import percent

LONGEST_DENOMINATOR = 10_000
STALL_COLORS = {YOU: "sage", PLAYERS[0]: "purple", PLAYERS[1]: "teal"}


def color_of(seat: str) -> str:
    return HUES[STALL_COLORS.get(seat, seat)]


def rounded(number: Number, digits: int = 2) -> str:
    """With no zeros at its end, and never rounded to 0 unless it is 0."""
    while digits < 12 and 0 < abs(float(number)) < 10**-digits:
        digits += 1
    text = f"{float(number):,.{digits}f}"
    return (text.rstrip("0").rstrip(".") if digits else text).replace("-", "\u2212")


def amount(number: Number, noun: str, digits: int = 2) -> str:
    text = rounded(number, digits)
    return f"{text} {noun}" + "s" * (text.lstrip("\u2212") != "1") if noun else text


def share(chance: Number) -> str:
    return percent(Fraction(chance))


def exactly(chance: Number, fraction: str = "") -> str:
    """Such as "5/12 ≈ 41.7%". A race's fractions would be far too long to read."""
    if isinstance(chance, float) or not 1 < chance.denominator <= LONGEST_DENOMINATOR:
        return share(chance)
    sign = "=" if (chance * 1000).denominator == 1 else "\u2248"
    return f"{fraction or Fraction(chance)} {sign}\u00a0{share(chance)}"


def kind(figures: Figures) -> str:
    return "Exact" if figures.is_exact else "Estimate"


def chance_of(figures: Figures, seat: str) -> str:
    if figures.is_exact:
        return exactly(figures.wins[seat] if seat else figures.nobody)
    low, high = figures.interval(seat)
    return f"about {figures.wins[seat]:.1%} ({low:.1%} to {high:.1%})"


def mean_of(game: Race | Stall) -> str:
    figures = figures_of(game)
    mean, noun = figures.mean or 0, noun_of(game)
    if figures.may_never_end:
        return "it may never end"
    if not figures.is_exact:
        ends = (rounded(mean + it * figures.margin, 1) for it in (-1, 1))
        return f"about {amount(mean, noun, 1)} ({' to '.join(ends)})"
    if isinstance(game, Race):
        return amount(mean, noun, 1 if mean < 1_000 else 0)
    if isinstance(mean, float) or 1_000 % mean.denominator == 0:
        return amount(mean, noun, 3)
    fraction = f"{mean} ".replace("-", "\u2212") * (mean.denominator <= LONGEST_DENOMINATOR)
    return f"{fraction}\u2248 {amount(mean, noun, 3)}"


def average(game: Race | Stall, mean: Number) -> str:
    """A tenth of a turn is near enough, but a tenth of a point is not."""
    return amount(mean, noun_of(game), 1 if isinstance(game, Race) else 2)


def more_exactly(game: Race | Stall) -> str:
    """A sentence to follow `mean_of`, where that has rounded a race's length."""
    figures = figures_of(game)
    if not isinstance(game, Race) or not figures.is_exact or (mean := figures.mean or 0) >= 1_000:
        return ""
    longer = amount(mean, "turn", 4)
    return f" More exactly, the mean length is {longer}." * (longer != mean_of(game))


def as_predicted(number: Number, noun: str) -> str:
    """It is not rounded, so a prediction of a sixth stays a sixth."""
    if isinstance(number, float) or 10**6 % number.denominator == 0:
        return amount(number, noun, 6)
    return f"{number} {noun}s".replace("-", "\u2212")


def noun_of(game: Race | Stall) -> str:
    """What a result's number counts. A sandbox's total has no unit."""
    return "turn" if isinstance(game, Race) else "point" if game.scoring else ""


def mean_title(game: Race | Stall) -> str:
    titles = {"turn": "Mean length", "point": "What one game is worth", "": "Mean result"}
    return titles[noun_of(game)]


def winner_title(game: Race | Stall, seat: str) -> str:
    if isinstance(game, Stall) and game.scoring:
        return "You gain points" if seat else "You do not gain"
    return f"{titled(seat)} wins" if seat else "Nobody wins"


def how_known(game: Race | Stall) -> str:
    figures = figures_of(game)
    if figures.games:
        return (
            f"This race is too large to count, so these are estimates from {figures.games:,} "
            "games. The real answer is very likely between the two numbers in ( ). "
            "That is called a 95% interval."
        )
    return (
        figures.trouble or f"These figures are exact. The decimals are rounded.{more_exactly(game)}"
    )


def figure_rows(game: Race | Stall) -> dict[str, str]:
    """Each figure under its title."""
    figures = figures_of(game)
    seats = [*figures.wins]
    if isinstance(game, Race) and game.players == 1 and not figures.may_never_end:
        seats = []
    elif figures.nobody and (isinstance(game, Race) or game.players):
        seats.append("")
    rows = {winner_title(game, seat): chance_of(figures, seat) for seat in seats}
    return rows if figures.mean is None else rows | {mean_title(game): mean_of(game)}
