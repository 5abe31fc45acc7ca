"""What programs may already rely on: names, arguments and flags. test_routes.py has the routes.

released-interface.json only ever grows. `python -m tests.test_released_interface` adds to it
whatever has become public since.
"""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.cli import main

ROOT = Path(__file__).parents[1]
PINNED = Path(__file__).with_name("released-interface.json")
RELEASED = json.loads(PINNED.read_text(encoding="utf-8"))
MODULES = ["boardkit", "boardkit.drawing", "boardkit.lessons", "boardkit.envs"]
PATHS = [
    "boardkit.engine.errors:BoardkitError",
    "boardkit.engine.errors:IllegalMove",
    "boardkit.odds.best_play:Table",
]


def results():
    """One of each kind of thing that the public functions give back."""
    rules = bk.Wahoo(players=1, marbles=1)
    state, game = rules.position({"red": [52]}), bk.Game(rules, bots="random", seed=1)
    future, chain = bk.Future(state, rolls=1), bk.markov(rules, start=state)
    game.finish()
    duel, review = bk.Wahoo(players=2, marbles=1), bk.review(game)
    simulated = bk.simulate(rules, games=2, seed=1)
    return {
        "a state": state,
        "a step": game.history[0],
        "a chance": future.chance(lambda state: state.is_over),
        "a distribution": future.distribution(lambda roll_count: roll_count),
        "a tree": future.tree(),
        "a threat": bk.threats(duel.position({"red": [8], "yellow": [38]}))["yellow", 38],
        "a chain": chain,
        "its lengths": chain.turns,
        "a solution": bk.solve(rules),
        "a simulation": simulated,
        "an estimate": simulated.win_rates["red"],
        "advice": bk.coach(state.roll(3)),
        "a tip": bk.coach(state.roll(3))[0],
        "a review": review,
        "an account": review.accounts["red"],
        "a moment": review.moments[0],
        "a league": bk.tournament(duel, ["random", "greedy"], games=2, seed=1),
        "a question": import_module("boardkit.lessons").Question("Why?", 0.5),
    }


def public_things():
    paths = [f"{module}:{name}" for module in MODULES for name in import_module(module).__all__]
    pairs = (path.split(":") for path in (*paths, *PATHS))
    return {f"{module}:{name}": getattr(import_module(module), name) for module, name in pairs}


def arguments(thing):
    """Each as "name", "*name" if it is keyword-only, and with "=" and any plain default."""
    if not inspect.isclass(thing) and not inspect.isfunction(thing):
        return []
    function = thing.__init__ if inspect.isclass(thing) and thing is not bk.drawing.Point else thing
    found = []
    for it in inspect.signature(function).parameters.values():
        if it.name != "self" and it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD):
            is_plain = isinstance(it.default, bool | int | float | str)
            default = "" if it.default is it.empty else f"={it.default!r}" if is_plain else "="
            found.append(f"{'*' * (it.kind is it.KEYWORD_ONLY)}{it.name}{default}")
    return found


def interface(is_public):
    found = {}
    for name, thing in (public_things() | results()).items():
        found[name] = arguments(thing)
        for member in dir(thing):
            if not member.startswith("_") and is_public(thing, member):
                found[f"{name}.{member}"] = arguments(inspect.getattr_static(thing, member))
    for name, command in {"": main, **main.commands}.items():
        flags = [flag for it in command.params for flag in (*it.opts, *it.secondary_opts)]
        found[f"$ boardkit {name}".strip()] = [f"*{it}=" if it[0] == "-" else it for it in flags]
    return found


def is_in_the_manual(thing, member):
    pages = [ROOT / "README.md", *{*ROOT.glob("docs/*.md")} - {ROOT / "docs/architecture.md"}]
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    is_named = re.search(rf"[`.]{member}\b", manual) or member in ("prompt", "activities")
    kinds = (thing if inspect.isclass(thing) else type(thing)).__mro__
    ours = (kind for kind in kinds if kind.__module__.startswith("boardkit"))
    own = {*getattr(thing, "__dict__", ()), *(name for kind in ours for name in vars(kind))}
    return is_named and member in own


def still_fits(old, new):
    """Whether every call that suited the old arguments suits the new."""
    new = [name if (name := it.partition("=")[0]) in old else it for it in new]  # given a default
    by_place = [it for it in old if not it.startswith("*")]
    added = set(new) - set(old)
    return (
        new[: len(by_place)] == by_place and set(old) <= set(new) and all("=" in a for a in added)
    )


def test_all_that_was_released_is_still_there_and_takes_the_same_calls():
    now = interface(lambda thing, member: True)
    assert [name for name in RELEASED if name not in now] == []
    assert {
        name: now[name] for name, old in RELEASED.items() if not still_fits(old, now[name])
    } == {}


def test_all_that_is_public_is_pinned():
    assert [name for name in public_things() if name not in RELEASED] == []
    steps = {k: arguments(it) for k, it in public_things().items() if "lessons:" in k}
    assert steps == {name: RELEASED[name] for name in steps}


@pytest.mark.parametrize(
    "new", [["b", "a", "*c=1"], ["a", "b"], ["a", "b", "*c=2"], ["a", "b", "*c=1", "*d"]]
)
def test_a_break_would_be_noticed(new):
    assert still_fits(["a", "b", "*c=1"], ["a", "b", "*c=1", "*d="])
    assert not still_fits(["a", "b", "*c=1"], new)


if __name__ == "__main__":
    now = interface(is_in_the_manual)
    kept = {name: old for name, old in RELEASED.items() if not still_fits(old, now.get(name, []))}
    lines = (
        f"{json.dumps(k)}: {json.dumps(v)}" for k, v in sorted((RELEASED | now | kept).items())
    )
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
