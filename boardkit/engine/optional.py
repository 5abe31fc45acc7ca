"""Libraries that boardkit works with, but does not need."""

from importlib import import_module
from typing import Any

from boardkit.engine.errors import BoardkitError


def optional(library: str, wanted_for: str) -> Any:
    try:
        return import_module(library)
    except ImportError:
        raise BoardkitError(f"{wanted_for} needs {library}. Run `pip install {library}`.") from None
