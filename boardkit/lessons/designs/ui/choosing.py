"""The studio's first question: a stall, or a race?"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from boardkit.drawing.scene import scene_of
from boardkit.engine.game import Game
from boardkit.games.race.rules import Race
from boardkit.lessons.designs.design import Design
from boardkit.lessons.designs.stall import FIRST_STALL, Stall

if TYPE_CHECKING:
    from boardkit.lessons.designs.ui.studio import StudioView

FIRST_RACE = Race(squares=30, jumps={3: 16, 29: 8})  # which meets no challenge yet
STALL = "Pick dice, coins, spinners or bags. Then say which results win."
RACE = "Make a track. Add ladders to climb up, chutes to slide down, and special squares."


def choices(studio: StudioView) -> Any:
    ui = studio.ui

    def choice(label: str, about: str, game: Race | Stall, picture: str) -> Any:
        begin = partial(studio.begin, Design("", game))
        return ui.box(
            "bk-column bk-kind",
            ui.button(label, begin, "bk-primary"),  # first, so that a small screen shows it
            ui.html(value=f'<div class="bk-kind-picture" aria-hidden="true">{picture}</div>'),
            ui.html(value=f"<p>{about}</p>"),
        )

    go, race = Game(FIRST_STALL.draws, seed=1), FIRST_RACE.position({"red": 7, "blue": 13})
    go.finish()
    return ui.box(
        "bk-kinds",
        choice("Make a stall", STALL, FIRST_STALL, _picture(go.state, go.history)),
        choice("Make a race", RACE, FIRST_RACE, _picture(race, ())),
    )


def _picture(state: Any, history: Any) -> str:
    return scene_of(state).showing(state, history).svg()
