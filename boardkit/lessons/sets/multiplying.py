"""The working and the slips where outcomes are not equally likely: multiply, and then add."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import listed
from boardkit.games.draws import Draws
from boardkit.lessons.sets import missing
from boardkit.lessons.sets.clauses import PLACES, in_words
from boardkit.lessons.sets.counting import count, draws_of, event_in_words, results_of
from boardkit.lessons.sets.parts import Clause, Situation
from boardkit.lessons.sets.repeats import MINUS, TIMES
from boardkit.lessons.sets.routes import Route, Which, ordered_routes, route_to, routes
from boardkit.lessons.sets.stages import stages_of
from boardkit.lessons.sets.story import DECIMAL, FRACTION, PERCENT, in_notation
from boardkit.odds.chance import Chance

HINT = "Think of a tree. Multiply along the branches of each way that it can happen, and then add."
HINT_FOR_ONE_STAGE = "Look at the probability of each result. Which results make it happen?"
FEW = 4  # More routes than these are worth a shortcut.


def hint(it: Situation) -> str:
    if it.given:
        return "Find the probability that both happen. Divide it by that of what you were told."
    usual = HINT if results_of(it).size > 1 else HINT_FOR_ONE_STAGE
    return f"{missing.HINT} {usual}" if _subtractions(it) else usual


def _subtractions(it: Situation) -> list[str]:
    """For the hidden chances that the working goes on to use."""
    if not it.story.hidden:
        return []
    is_opposite = not it.given and _opposite_is_quicker(it)
    used = _listed(it, lambda row: row.is_kept if it.given else row.happens != is_opposite)
    return missing.working(it, FRACTION if it.story.notation == FRACTION else DECIMAL, used)


def _figure(it: Situation, chance: Fraction) -> str:
    """Percentages are multiplied as decimals."""
    is_decimal = it.story.names and it.story.notation != FRACTION
    return in_notation(chance, DECIMAL if is_decimal else FRACTION)


def working(it: Situation) -> Iterator[str]:
    table, event = count(it), event_in_words(it)
    answer = _figure(it, table.chance)
    has_percentages = it.story.notation == PERCENT and bool(it.story.names)
    if has_percentages:
        yield "Write each percentage as a decimal."
    yield from (subtractions := _subtractions(it))
    if it.given:
        told = in_words(it.given, results_of(it))
        yield f"You are told that {told}. First find the probability of that."
        yield from _added(it, lambda row: row.is_kept)
        yield f"Now keep only the outcomes in which it is also true that {event}."
        yield from _added(it, lambda row: row.is_kept and row.happens)
        both, kept = _share(it, lambda r: r.is_kept and r.happens), _share(it, lambda r: r.is_kept)
        yield f"Divide: {_figure(it, both)} \u00f7 {_figure(it, kept)} = {answer}."
    elif _opposite_is_quicker(it):
        yield "It is quicker to find the probability that it does not happen."
        yield from _added(it, lambda row: not row.happens)
        yield f"Take that away from 1: 1{MINUS}{_figure(it, 1 - table.chance)} = {answer}."
    elif not subtractions or it.story.names[1:] or _listed(it, lambda row: row.happens)[1:]:
        yield f"Find each outcome in which {event}."
        yield from _added(it, lambda row: row.happens)
    percent = in_notation(table.chance, PERCENT)
    also = f", which is {percent}" * (has_percentages and percent != answer)
    yield f"So the probability is {answer}{also}."


def _share(it: Situation, which: Which) -> Fraction:
    return Fraction(count(it).ways(which), count(it).ways())


def _opposite_is_quicker(it: Situation) -> bool:
    if count(it).chance == 0:
        return False
    direct, opposite = _listed(it, lambda r: r.happens), _listed(it, lambda r: not r.happens)
    return bool(opposite) and (not direct or len(opposite) + 1 < len(direct))


def _listed(it: Situation, which: Which) -> list[Route]:
    """Each stops at the last stage that is asked about."""
    found = ordered_routes(it, which)
    tests, size = [each.test for each in (*it.clauses, it.given) if each], results_of(it).size
    if all(test in PLACES for test in tests):
        depth = 1 + max(PLACES[test] % size for test in tests)
        return [route_to(it, each) for each in dict.fromkeys(r.results[:depth] for r in found)]
    return found if 0 < len(found) <= FEW else routes(it, which)


def _added(it: Situation, which: Which) -> Iterator[str]:
    found, total = _listed(it, which), _figure(it, _share(it, which))
    if not count(it).ways(which):
        yield "There are none."
    elif not found:
        yield f"There are many outcomes. Multiply along the branches of each, and add: {total}."
    for route in found:
        factors = [f"{route.orders:,}"] * (route.orders > 1) + _factors(it, route)
        product = f"{TIMES.join(factors)} = {_figure(it, route.chance)}"
        if factors[1:]:
            yield f"For {route.spelled_out}, multiply along the branches: {product}."
        else:
            yield f"The probability of “{route.results[0]}” is {factors[0]}."
    if found[1:]:
        yield f"Add them: {' + '.join(_figure(it, each.chance) for each in found)} = {total}."


def _factors(it: Situation, route: Route) -> list[str]:
    """A device's is left as so many out of so many."""

    def written(place: int, chance: Chance) -> str:
        return _figure(it, chance) if it.story.name_at(place) else f"{chance.count}/{chance.total}"

    return [written(*pair) for pair in enumerate(route.branches)]


def slips(it: Situation) -> dict[Fraction, str]:
    """Where two give one number, the likelier mistake comes later, and is the one that is named."""
    if it.given:
        return {}
    found = ordered_routes(it, lambda row: row.happens)
    return dict(
        [*_as_if_equally_likely(it, found), *_one_branch_for_all(it), *_added_up(it, found)]
    )


def _as_if_equally_likely(it: Situation, found: list[Route]) -> Iterator[tuple[Fraction, str]]:
    if every := ordered_routes(it, lambda row: True):
        reply = "These outcomes are not all equally likely. Use the probability of each one."
        yield Fraction(len(found), len(every)), reply


def _one_branch_for_all(it: Situation) -> Iterator[tuple[Fraction, str]]:
    stages = stages_of(draws_of(it))
    reply = "The probabilities change with the result before. Use the right ones on each branch."
    for branch in draws_of(it).branches[: 2 * FEW]:
        alike = [*stages]
        alike[branch.place] = branch.device
        with suppress(BoardkitError):
            yield Fraction(count(replace(it, start=Draws(*alike).start())).chance), reply


def _added_up(it: Situation, found: list[Route]) -> Iterator[tuple[Fraction, str]]:
    """Adding where it takes multiplying, or stopping before all is added."""
    size, [clause, *others] = results_of(it).size, it.clauses
    if size == 1:
        return
    if clause.test == "some" and not others:
        reply = "Adding counts twice the outcomes where it happens more than once."
        yield _expected_count(it, clause), f"{reply} When does it never happen?"
    if len(found) == 1:
        for chance in found[0].branches:
            yield Fraction(chance), f"That is the probability for one stage, and there are {size}."
        yield sum(found[0].branches, Fraction(0)), "Along the branches, multiply. Do not add."
    elif len({frozenset(Counter(route.results).items()) for route in found}) == 1:
        orders = f"That is only one of the {len(found)} orders in which it can happen"
        which = f": {listed(found)}" * (len(found) <= FEW)
        yield from ((route.chance, f"{orders}{which}. Add them all.") for route in found)
    else:
        reply = "That is only one of the ways that it can happen. Find the others too, and add."
        yield from ((route.chance, reply) for route in found)


def _expected_count(it: Situation, clause: Clause) -> Fraction:
    """It is the sum of the chances at each stage."""
    rows = count(it).outcomes.items()
    hits = sum(row.ways for results, row in rows for face in results if face in clause.faces)
    return Fraction(hits, count(it).ways())
