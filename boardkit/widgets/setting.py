"""Where the widgets are shown. Printing asks too, so this loads no widget library."""

import os
import sys


def is_served_as_app() -> bool:
    return "VOILA_PREHEAT" in os.environ  # Voilà sets it, to True or False, in every kernel


def is_in_a_notebook() -> bool:
    """True where cells stand beside the widgets, and so not on a served page or in the site."""
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    return hasattr(shell, "kernel") and not is_served_as_app()
