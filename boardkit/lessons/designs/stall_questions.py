"""The questions by which a pupil works out a stall's answer before seeing it."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from boardkit.engine.words import counted, titled
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.designs.stall import PLAYERS, Stall, chances, event_chances
from boardkit.lessons.sets import explaining
from boardkit.lessons.sets.asks import Event, MeanAsk
from boardkit.lessons.sets.counting import count
from boardkit.lessons.sets.events import chance_text, with_event, words_for
from boardkit.lessons.sets.expecting import mean_problem
from boardkit.odds.chance import Chance


@lru_cache(maxsize=16)
def questions_of(stall: Stall) -> tuple[Problem, ...]:
    """Each prize's chance and then a go's worth, or each player's chance. A sandbox has none."""
    chances(stall)  # which refuses one that is too large
    if not stall.scoring:
        return tuple(_player_problem(stall, place) for place, _ in enumerate(stall.seats))
    prompts = (
        f"What is the probability that {words_for(it, stall.situation)}?" for it in stall.events
    )
    cost = stall.scoring.cost
    worth = "On average, how many points is one game worth?"
    worth += f" Subtract the cost of {counted(cost, 'point')}." * bool(cost)
    mean = mean_problem(MeanAsk(stall.situation, stall.scoring), worth)
    problems = (_event_problem(stall, *it) for it in zip(stall.events, prompts, strict=True))
    return (*problems, replace(mean, pictures=(), trial=None))


def _event_problem(stall: Stall, event: Event, prompt: str) -> Problem:
    it = with_event(stall.situation, event)
    return Problem(
        prompt,
        count(it).chance,
        slips=explaining.slips(it),
        hint=explaining.hint(it),
        working=[*explaining.working(it)],
    )


def _player_problem(stall: Stall, place: int) -> Problem:
    name, other = titled(PLAYERS[place]), titled(PLAYERS[1 - place])
    prompt, own = f"What is the probability that {name} wins?", event_chances(stall)
    ways = sum(it.count for result, it in chances(stall).items() if result.winner == PLAYERS[place])
    answer = Chance(ways, own[0].total)
    if own[place:] and own[place] == answer:
        return _event_problem(stall, stall.players[place], prompt)

    def text(chance: Chance) -> str:
        return chance_text(chance, stall.situation)

    if own[place:]:
        both = Chance(own[place].count - ways, answer.total)
        slip, reply = own[place], f"{name} does not win when {other}'s event happens too."
        hint = f"Count the outcomes where {name}'s event happens and {other}'s does not."
        working = [
            f"The probability of {name}'s event is {text(slip)}.",
            f"The probability that both events happen is {text(both)}. That is a tie.",
            f"Take it away: {text(slip)} \u2212 {text(both)} = {text(answer)}.",
        ]
    else:
        slip, reply = own[0], f"That is the probability that {other} wins."
        hint = f"{name} wins whenever {other} does not."
        working = [hint, f"So the probability is 1 \u2212 {text(slip)} = {text(answer)}."]
    slips = {Fraction(slip): reply} if slip != answer else {}
    return Problem(prompt, answer, slips=slips, hint=hint, working=working)
