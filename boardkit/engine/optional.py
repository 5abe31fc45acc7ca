"""Libraries that boardkit works with, but does not need."""

import sys
from importlib import import_module
from typing import Any

from boardkit.engine.errors import BoardkitError


def optional(library: str, wanted_for: str) -> Any:
    try:
        return import_module(library)
    except ImportError:
        # A bare `pip` may belong to another Python.
        raise BoardkitError(
            f"{wanted_for} needs {library}. In a notebook, run `%pip install {library}`. "
            f'In a terminal, run `"{sys.executable}" -m pip install {library}`.'
        ) from None
