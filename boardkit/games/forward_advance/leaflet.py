"""Forward Advance's rules for players, and its house rules as the app offers them."""

from collections.abc import Iterator

from boardkit.engine.words import listed
from boardkit.games.forward_advance import encoding
from boardkit.games.forward_advance.rules import ForwardAdvance
from boardkit.games.leaflet import DICE, HouseRule, Leaflet, Rule

_USUAL = ForwardAdvance()
_at = _USUAL.position
_MIDDLE = (0.06, 0.305, 0.88, 0.36)


def _in_words(rules: ForwardAdvance) -> Iterator[Rule]:
    if rules.size != _USUAL.size or rules.safe_colors != _USUAL.safe_colors:
        shields = listed(sorted(rules.safe_colors)) or "no square"
        yield Rule(
            f"The board is {rules.size[0]} by {rules.size[1]}, with shields on {shields}",
            "The pictures here show the usual board.",
        )
    yield Rule(
        "Each die moves its own number",
        "First arrange your twelve markers in your own two rows. On your turn, roll three "
        "dice. Each die lets one marker with that number go one square forward, back or "
        "sideways. The 1s and 6s may also go diagonally. You may leave dice unused.",
        _at({"red": {"b4": 3, "i4": 6}}, dice=[2, 3, 6]),
        (
            *(f"b4-{to}" for to in ("a4", "b3", "b5", "c4")),
            *(f"i4-{to}" for to in ("h3", "h4", "h5", "i3", "i5", "j3", "j4", "j5")),
        ),
        _MIDDLE,
    )
    yield Rule(
        "Higher captures lower",
        "Land on a lower number to capture it. Equal numbers cannot capture each other. "
        "You then put the captured marker on any empty square of its owner's two rows.",
        _at({"red": {"e4": 5}, "green": {"e5": 3, "f4": 5}}, dice=[1, 2, 5]),
        ("e4-e5",),
        _MIDDLE,
    )
    yield Rule(
        "Equal dice can jump",
        "Two equal dice can move one marker twice, or both markers once, or jump over any "
        "marker in a straight line. Three equal dice can jump two in a row. A jumped marker "
        "is not harmed, and the landing may capture.",
        _at({"red": {"b3": 4}, "green": {"b4": 6}}, dice=[4, 4, 5]),
        ("b3-b5",),
        _MIDDLE,
    )
    yield _shields(rules)
    yield _winning(rules)


def _shields(rules: ForwardAdvance) -> Rule:
    if not rules.safe_colors:
        return Rule("No square is safe", "This board has no shields.")
    is_own = rules.safe == "own"
    return Rule(
        "Shields are safe" + (" for their own color" if is_own else ""),
        f"A marker on {'a shield of its own color' if is_own else 'any shield'} cannot be "
        "captured. As it leaves, it is super: that one move may capture an equal or a higher "
        "number.",
        _at({"red": {"d4": 2}, "green": {"e4": 6}}, dice=[1, 2, 3]),
        ("d4-e4",),
        _MIDDLE,
    )


def _winning(rules: ForwardAdvance) -> Rule:
    if rules.scoring == "once":
        return Rule(
            "Each number counts for good",
            "A number is yours as soon as it arrives in the far rows, even if that marker is "
            "captured later. The first to have all six numbers wins.",
        )
    return Rule(
        "One of each number wins",
        "Markers in the far rows can still be captured, so you need all six numbers there at once.",
    )


LEAFLET = Leaflet(
    game=ForwardAdvance,
    encoding=encoding,
    feats=("capture", "jump", *(f"move a {number}" for number in ForwardAdvance.piece_numbers)),
    aim="Get a 1, 2, 3, 4, 5 and 6 into the far two rows.",
    versions={
        "Full game": {"scoring": "together", "size": (10, 8)},
        "Quick game": {"scoring": "once", "size": (10, 8)},
        "Sprint: short board": {"scoring": "once", "size": (8, 6)},
    },
    house_rules=(
        HouseRule(
            "scoring", "Numbers count", {"All there at once": "together", "For good": "once"}
        ),
        HouseRule("safe", "Safe squares shelter", {"Both colors": "any", "Their own": "own"}),
        HouseRule("size", "Board", {f"{f} by {r}": (f, r) for f, r in ((10, 8), (8, 8), (8, 6))}),
        DICE,
    ),
    rules=_in_words,
)
