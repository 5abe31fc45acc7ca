"""Ready-made questions about any position, for people who do not write code."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from boardkit.engine.state import State
from boardkit.engine.step import Step
from boardkit.engine.words import titled
from boardkit.odds.future import Future
from boardkit.odds.prospects import feats_allowed, rolls_by_feat


@dataclass(frozen=True)
class OddsQuestion:
    text: str
    future: Future
    quantity: Callable[[Any], Any]
    needs_bots: bool = False

    @property
    def title(self) -> str:
        return f"{self.text} (The medium bot picks the moves.)" if self.needs_bots else self.text


def questions_about(state: State) -> list[OddsQuestion]:
    if state.is_over:
        return []
    return [*(_about_the_roll(state) if state.needs_roll else ()), *_about_the_turn(state)]


def _about_the_roll(state: State) -> Iterator[OddsQuestion]:
    roll, device = Future(state, steps=1), state.next_device()
    words = device.words
    for feat in rolls_by_feat(state):
        text = f"Can {titled(state.turn)} {feat} straight after this {words.use}?"
        yield OddsQuestion(text, roll, _allows(feat))
    if state.rules.dice_per_roll == 1:
        text = f"What does the {words.device} {'give' if words.device == 'bag' else 'show'}?"
        yield OddsQuestion(text, roll, lambda steps: steps[0].dice[0])
        return
    if not isinstance(device.labels[0], str):
        text = f"What do the {words.several} add up to?"
        yield OddsQuestion(text, roll, lambda steps: sum(steps[0].dice))
    yield OddsQuestion(f"How many {words.several} are alike?", roll, _most_alike)


def _about_the_turn(state: State) -> Iterator[OddsQuestion]:
    player = titled(state.turn)
    turn = Future(state, turns=1)
    asked = [
        (f"Does {player} capture this turn?", turn, lambda steps: _captures(steps) > 0),
        (f"How many moves does {player} make this turn?", turn, _moves_made),
        (f"How many pieces does {player} capture this turn?", turn, _captures),
    ]
    return (OddsQuestion(*question, needs_bots=True) for question in asked)


def _allows(feat: str) -> Callable[[State], bool]:
    return lambda state: feat in feats_allowed(state)


def _most_alike(steps: Sequence[Step]) -> int:
    return max(map(steps[0].dice.count, steps[0].dice))


def _captures(steps: Sequence[Step]) -> int:
    return sum(step.move.captures for step in steps if step.move)


def _moves_made(steps: Sequence[Step]) -> int:
    return sum(bool(step.before.feats(step.move)) for step in steps if step.move)
