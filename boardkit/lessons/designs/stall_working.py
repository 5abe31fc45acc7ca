"""How a stall's exact answer is found, as HTML for the screen and for paper."""

import math
from collections.abc import Iterator
from fractions import Fraction
from html import escape

from boardkit.drawing.tree import Twig, tree_svg
from boardkit.engine.dice import Dice
from boardkit.engine.words import counted, titled
from boardkit.lessons.designs import stall as stalls
from boardkit.lessons.designs.stall import Stall, happening, name_of, result_of, signed
from boardkit.lessons.sample_space import axes_of, squares_of
from boardkit.lessons.sets import explaining
from boardkit.lessons.sets.asks import Scoring
from boardkit.lessons.sets.counting import results_of
from boardkit.lessons.sets.diagrams import LONGEST_SIDE
from boardkit.lessons.sets.events import is_even_handed, with_event, words_for
from boardkit.lessons.stacking import stacked
from boardkit.odds.chance import Chance, percent
from boardkit.odds.tree import Tree, unsimplified
from boardkit.widgets.browser import style_tags

MOST_PATHS, MOST_ROWS, MOST_NAMES_ACROSS = 20, 40, 4
MINUS, TIMES = "\u2212", "\u00d7"


def working_html(stall: Stall) -> str:
    """It refuses a stall that is too large to count."""
    stalls.chances(stall)
    outcomes = _grid if _fits_a_grid(stall) else _tree if _fits_a_tree(stall) else _ways
    steps = [("Find all the outcomes", outcomes(stall))]
    if stall.scoring:
        steps += [("Find the chance of each prize", _prizes(stall, stall.scoring))]
        steps += [("Find what one game is worth", _worth(stall, stall.scoring))]
    else:
        steps += [
            (f"Find each {'player' if stall.players else 'result'}'s chance", _results(stall))
        ]
    sections = (
        f"<section><h3>{number}. {heading}</h3>{''.join(parts)}</section>"
        for number, (heading, parts) in enumerate(steps, 1)
    )
    style = style_tags("stall_working", package="boardkit.lessons")
    return f'<div class="bk-stall-working">{style}{"".join(sections)}</div>'


def _said(text: str) -> str:
    return f"<p>{stacked(text)}</p>"


def _table(heads: list[str], rows: list[list[str]]) -> str:
    head = "".join(f'<th scope="col">{it}</th>' for it in heads)
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>'
        f"{''.join(f'<td>{stacked(it)}</td>' for it in rest)}</tr>"
        for name, *rest in rows
    )
    return f'<div class="bk-scrolls"><table><tr>{head}</tr>{body}</table></div>'


# The outcomes


def _mark(stall: Stall, dice: Dice) -> tuple[str, str]:
    """What is written by an outcome, and the CSS class of its color."""
    result = result_of(stall, dice)
    if stall.scoring:
        points = result.number + stall.scoring.cost
        tint = "bk-loss" if points < 0 else "bk-prize" * bool(happening(stall, dice))
        return _number(points), tint
    if stall.players:
        return titled(result.winner or "tie"), f"bk-for-{result.winner[-1:] or 'nobody'}"
    return name_of(stall, result), ""


def _meaning(stall: Stall) -> str:
    if stall.scoring:
        return "the points that it wins" + ", before the cost" * bool(stall.scoring.cost)
    if stall.players:
        return "who wins, Player A or Player B"
    return "the total" if stall.has_a_mean else "the results"


def _fits_a_grid(stall: Stall) -> bool:
    sides = [len(it.own_faces) or sum(it.weights) for it in stall.draws.devices]
    return len(sides) == 2 and max(sides) <= LONGEST_SIDE and is_even_handed(stall.situation)


def _grid(stall: Stall) -> Iterator[str]:
    (down, across), squares = axes_of(stall.draws), squares_of(stall.draws)

    def square(row: int, column: int) -> str:
        if (dice := squares.get(f"{row} {column}")) is None:
            return '<td class="bk-cannot"></td>'
        text, tint = _mark(stall, dice)
        text = text.removeprefix("Player ") if len(across) > MOST_NAMES_ACROSS else text
        return f'<td class="{tint}">{escape(text)}</td>'

    one = results_of(stall.situation).one
    yield _said(
        f"The first {one} is down the side, and the second is along the top. There are "
        f"{len(squares)} equally likely outcomes. Each square shows {_meaning(stall)}."
    )
    if len(squares) < len(down) * len(across):
        yield _said("A shaded square cannot happen, because one counter cannot be drawn twice.")
    head = "".join(f'<th scope="col">{escape(str(it))}</th>' for it in across)
    rows = "".join(
        f'<tr><th scope="row">{escape(str(face))}</th>'
        f"{''.join(square(row, column + 1) for column in range(len(across)))}</tr>"
        for row, face in enumerate(down, 1)
    )
    table = f'<table class="bk-squares"><tr><td></td>{head}</tr>{rows}</table>'
    yield f'<div class="bk-scrolls">{table}</div>'


def _fits_a_tree(stall: Stall) -> bool:
    stages = results_of(stall.situation).stages
    return len(stages) <= 4 and math.prod(map(len, stages)) <= MOST_PATHS


def _tree(stall: Stall) -> Iterator[str]:
    root = stall.draws.tree()

    def ending(leaf: Tree) -> str:
        text, _ = _mark(stall, getattr(leaf.states[0], "results", ()))
        if stall.is_a_sandbox and not (stall.has_a_mean and leaf.path[1:]):
            return unsimplified(leaf.overall)
        text += f" point{'s' * (text not in ('1', _number(-1)))}" * bool(stall.scoring)
        return f"{unsimplified(leaf.overall)}: {text}" if leaf.path[1:] else text

    def twig(tree: Tree) -> Twig:
        twigs = tuple(map(twig, tree.branches))
        return Twig(tree.label, unsimplified(tree.chance), "" if twigs else ending(tree), twigs)

    text = "Each branch shows its chance."
    if stall.draws.devices[1:]:
        text += " Multiply along a path to get the chance of that outcome."
    if not stall.is_a_sandbox:
        text += f" The end of each path shows {_meaning(stall)}."
    yield _said(text)
    paths = " ".join(f"{leaf.name}: {ending(leaf)}." for leaf in root.leaves())
    yield f'<div class="bk-scrolls">{tree_svg(twig(root), f"A probability tree. {paths}")}</div>'


def _ways(stall: Stall) -> Iterator[str]:
    total = next(iter(stalls.chances(stall).values())).total
    if is_even_handed(stall.situation):
        yield _said(f"There are {total:,} equally likely outcomes, which is too many to draw.")
    else:
        yield _said("The tree has too many paths to draw.")
    for event in stall.events:
        steps = explaining.working(with_event(stall.situation, event))
        yield f"<p><b>{escape(titled(words_for(event, stall.situation)))}</b></p>"
        yield f"<ol>{''.join(f'<li>{stacked(it)}</li>' for it in steps)}</ol>"


# The chances


def _chance_table(stall: Stall, heading: str, rows: list[tuple[str, Chance]]) -> str:
    """Counts come before fractions, wherever there are equally likely outcomes to count."""
    if not is_even_handed(stall.situation):
        return _table([heading, "Exact chance"], [[name, _chance(it)] for name, it in rows])
    lines = [[name, f"{it.count:,} of {it.total:,}", _chance(it)] for name, it in rows]
    return _table([heading, "Ways", "Exact chance"], lines)


def _chance(chance: Chance) -> str:
    forms = dict.fromkeys([unsimplified(chance), str(Fraction(chance))])
    sign = "=" if (chance * 1000).denominator == 1 else "\u2248"
    return f"{' = '.join(forms)} {sign} {percent(chance)}"


def _how(stall: Stall, which: str) -> str:
    if _fits_a_grid(stall):
        return _said(f"Count the squares {which}.")
    return _said(f"Add up the {'paths' if _fits_a_tree(stall) else 'outcomes'} {which}.")


def _prizes(stall: Stall, scoring: Scoring) -> Iterator[str]:
    yield _how(stall, "that win each prize")
    if scoring.prizes[1:]:
        yield _said("An outcome that wins more than one prize counts for each of them.")
    names = (titled(words_for(event, stall.situation)) for event in stall.events)
    yield _chance_table(stall, "Prize", [*zip(names, stalls.event_chances(stall), strict=True)])


def _results(stall: Stall) -> Iterator[str]:
    chances = stalls.chances(stall)
    yield _how(stall, "for each player" if stall.players else "for each result")
    if stall.players[1:]:
        yield _said("It is a tie when both events happen, or when neither does.")
    rows = [(name_of(stall, result), chance) for result, chance in chances.items()]
    if rows[MOST_ROWS:]:
        yield _said(f"These are the {MOST_ROWS} most likely of the {len(rows):,} results.")
        rows = sorted(rows, key=lambda row: -row[1])[:MOST_ROWS]
    yield _chance_table(stall, "Result", rows)


def _worth(stall: Stall, scoring: Scoring) -> Iterator[str]:
    terms = [*zip((n for _, n in scoring.prizes), stalls.event_chances(stall), strict=True)]

    total, ways = terms[0][1].total, sum(points * chance.count for points, chance in terms)
    products = (
        f"{f'({_number(n)})' if n < 0 else _number(n)} {TIMES} {unsimplified(it)}"
        for n, it in terms
    )
    yield _said(
        "Multiply the points for each prize by its chance" + ", and add" * bool(terms[1:]) + "."
    )
    yield _sum(f"{' + '.join(products)} = {_number(ways)}/{total:,}")
    left = ways - scoring.cost * total
    if scoring.cost:
        yield _said(f"Subtract the cost of one game, which is {counted(scoring.cost, 'point')}.")
        cost = f"{scoring.cost * total:,}/{total:,}"
        yield _sum(f"{_number(ways)}/{total:,} {MINUS} {cost} = {_number(left)}/{total:,}")
    yield f'<p class="bk-so">{stacked(_verdict(Fraction(left, total)))}</p>'
    if left:
        change = f"{'gain' if left > 0 else 'lose'} {counted(abs(left), 'point')}"
        yield _said(f"In {counted(total, 'game')}, you can expect to {change} in all.")


def _verdict(worth: Fraction) -> str:
    if not worth:
        return "On average, one game is worth exactly 0 points. You neither gain nor lose."
    size = abs(worth)
    amount = counted(size.numerator, "point") if size.denominator == 1 else f"{size} points"
    if size < 1:
        amount = f"{size} of a point"
    return f"On average, you {'gain' if worth > 0 else 'lose'} exactly {amount} in each game."


def _sum(text: str) -> str:
    return f'<p class="bk-sum">{stacked(text)}</p>'


def _number(points: int) -> str:
    return signed(points).removeprefix("+")
