"""The built-in games as PettingZoo environments."""

import io
from types import ModuleType
from typing import Any, ClassVar

import numpy as np
from PIL import Image

from boardkit.drawing.scene import scene_of
from boardkit.engine.checks import one_of, whole_number
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import DEFAULT_MAX_TURNS, HIGHEST_MAX_TURNS, Game, checked_rules
from boardkit.engine.optional import optional
from boardkit.engine.rules import Rules
from boardkit.engine.streams import checked_seed, game_seed
from boardkit.games.registry import LEAFLETS

__all__ = ["env"]

_pettingzoo = optional("pettingzoo", "boardkit.envs")
_spaces = optional("gymnasium", "boardkit.envs").spaces


def env(rules: Rules, *, render_mode: str | None = None, max_turns: int = DEFAULT_MAX_TURNS) -> Any:
    """An environment in which agents take turns. It rolls the dice for them.

    The agents are the seats of `rules`, and their dice are those of a `Game` with the same seed. A
    `reset()` with no seed plays the series' next game. A deep copy or a pickle has the same dice to
    come.

    An action is an index into `unwrapped.actions`, the moves' notations. One that the mask forbids
    raises `IllegalMove`. The winner and any partner each get 1, and the others share an equal loss.
    Reaching `max_turns` truncates, with no reward. `render_mode` "ansi" returns the text board,
    "human" prints it, and "rgb_array" returns the picture.

    An observation has two flat arrays of 0 and 1, "action_mask" and "observation". In Wahoo the
    second holds, for each seat from the observer's on, its places 0 to 58 (86 on six arms) and the
    center; then the die's face; and whose turn it is.

    In Forward Advance it holds, for the observer and then the opponent, for each number, the
    squares a1, a2 and so on; for each number, whether at least 1, 2 and 3 dice show it; the number
    waiting to be put back; each side's scored numbers; whose turn it is; and whether the observer
    is red.
    """
    wrappers = optional("pettingzoo.utils.wrappers", "boardkit.envs")
    return wrappers.OrderEnforcingWrapper(_Environment(rules, render_mode, max_turns))


def _encoding(rules: Rules) -> ModuleType:
    """Looked up and not kept, because a module cannot be copied or pickled."""
    found = next((it.encoding for it in LEAFLETS.values() if isinstance(rules, it.game)), None)
    if found is None:
        raise BoardkitError(f"There is no environment for {checked_rules(rules).title}.")
    return found


class _Environment(_pettingzoo.AECEnv):  # type: ignore[name-defined, misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "boardkit_v0",
        "render_modes": ["ansi", "human", "rgb_array"],
        "is_parallelizable": False,
        "render_fps": 2,
    }

    def __init__(self, rules: Rules, render_mode: str | None, max_turns: int) -> None:
        super().__init__()
        modes = self.metadata["render_modes"]
        self.render_mode = render_mode and one_of(render_mode, "render_mode", modes)
        self._rules, encoding = rules, _encoding(rules)
        self._max_turns = whole_number(max_turns, "max_turns", 1, HIGHEST_MAX_TURNS)
        self._seed, self._episodes = checked_seed(None), 0
        self.possible_agents = list(rules.seats)
        self.actions: tuple[str, ...] = tuple(encoding.notations(rules))
        self._numbers = {notation: number for number, notation in enumerate(self.actions)}
        size, count = len(encoding.observed(rules.start(), rules.seats[0])), len(self.actions)
        self.action_spaces = {seat: _spaces.Discrete(count) for seat in rules.seats}
        self.observation_spaces = {
            seat: _spaces.Dict(observation=_bits(size), action_mask=_bits(count))
            for seat in rules.seats
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Without a seed, go on to the next game in the last seed's series."""
        if seed is not None:
            self._seed, self._episodes = checked_seed(seed), 0
        self.game = Game(self._rules, seed=game_seed(self._seed, self._episodes))
        self._episodes, self._turns = self._episodes + 1, 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, Any]] = {seat: {} for seat in self.agents}
        self._skip_agent_selection = None
        self._roll()

    def observe(self, agent: str) -> dict[str, Any]:
        state, mask = self.game.state, np.zeros(len(self.actions), np.int8)
        if agent == state.turn:
            mask[[self._numbers[str(move)] for move in state.moves()]] = 1
        seen = np.array(_encoding(self._rules).observed(state, agent), np.int8)
        return {"observation": seen, "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        number = whole_number(np.asarray(action).tolist(), "An action", 0, len(self.actions) - 1)
        self._turns += self.game.play(self.actions[number]).ends_turn
        self._cumulative_rewards[agent] = 0.0
        if winners := self.game.state.winners:
            loss = -len(winners) / max(1, len(self.agents) - len(winners))
            self.rewards = {seat: 1.0 if seat in winners else loss for seat in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
        elif self._turns >= self._max_turns:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self._roll()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _roll(self) -> None:
        if self.game.state.needs_roll:
            self.game.roll()
        self.agent_selection = self.game.state.turn

    def render(self) -> Any:
        state = self.game.state
        if self.render_mode == "rgb_array":
            picture = scene_of(state).showing(state, self.game.history).png()
            return np.array(Image.open(io.BytesIO(picture)))
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is no window to close."""


def _bits(count: int) -> Any:
    return _spaces.Box(0, 1, (count,), np.int8)
