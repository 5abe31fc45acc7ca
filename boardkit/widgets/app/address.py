"""The end of the page's address, which holds the lab's position."""

from collections.abc import Callable

from boardkit.engine.links import link_to
from boardkit.engine.state import State
from boardkit.widgets.setting import is_served_as_app
from boardkit.widgets.ui import UI

PLAY = "#play"  # where the front pages send a player
LAB = "#lab"  # for a position with a mystery die, which a link would give away


class Address:
    def __init__(self, ui: UI, follow: Callable[[], None]) -> None:
        """`follow` hears when a link, or the browser's Back, has changed the address."""
        self._ui, self._follow = ui, follow
        self.is_ours = is_served_as_app() or bool(ui.host.visit.notebook)  # and not JupyterLab's
        self.fragment = ""
        self._for_a_game = "#/app" if ui.host.visit.is_site else ""  # The site's "" is Home.
        ui.browser.observe(lambda _: ui.clock.run(self._heard), "address")

    @property
    def is_in_lab(self) -> bool:
        return self.fragment == LAB or self.fragment.startswith("#position=")

    def show(self, position: State | None) -> None:
        """Going into the lab or out of it is a step for Back. An edit is not."""
        wanted = self._for_a_game if position is None else _fragment_for(position)
        if self.is_ours and wanted != self.fragment and (position or self.is_in_lab):
            is_a_step = bool(position) != self.is_in_lab
            self.fragment = wanted
            self._ui.browser.set_fragment(wanted, is_a_step=is_a_step)

    def clear(self) -> None:
        """A link has been followed, and a reload must not follow it again."""
        self.fragment = self._for_a_game
        self._ui.browser.set_fragment(self.fragment, is_a_step=False)

    def _heard(self) -> None:
        fragment = "".join(self._ui.browser.address.partition("#")[1:])
        if fragment != self.fragment:
            self.fragment = fragment
            self._ui.act(self._follow)


def _fragment_for(position: State) -> str:
    return LAB if position.rules.die.mystery else link_to(position, "")
