"""Loading the widget libraries without IPython, Pillow or NumPy, which they import but need not."""

import json
import os
import sys
import zipfile
from collections.abc import Callable
from importlib import import_module, invalidate_caches
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any


def _stand_in(name: str, **members: object) -> None:
    sys.modules[name] = module = ModuleType(name)
    vars(module).update(members)


def load_widget_libraries(display: Callable[..., None]) -> None:
    os.environ["JUPYTER_WIDGETS_ECHO"] = "0"  # Only one page ever shows a widget.
    _stand_in("IPython", get_ipython=lambda: None)
    _stand_in("IPython.display", display=display, clear_output=lambda wait=False: None)
    _stand_in("IPython.core.interactiveshell", InteractiveShell=None)
    _stand_in("PIL", Image=None)
    _stand_in("numpy", ndarray=type("ndarray", (), {}))
    canvas: Any = import_module("ipycanvas.canvas")
    del sys.modules["PIL"], sys.modules["numpy"]
    canvas.commands_to_buffer = _as_buffer  # A board's only use of NumPy is to make these bytes.
    sys.meta_path.append(_NumpyOnDemand())


def _as_buffer(commands: object) -> tuple[dict[str, object], bytes]:
    data = json.dumps(commands).encode()
    return {"shape": [len(data)], "dtype": "uint8"}, data


class _NumpyOnDemand:
    """Its compiled parts must be real files. Unpacking them waits until a bot or a chain asks."""

    def find_spec(self, name: str, *_: object) -> Any:
        if name != "numpy":
            return None
        with zipfile.ZipFile("/parts/numpy.zip") as archive:
            archive.extractall("/numpy")
        sys.path.append("/numpy")
        invalidate_caches()
        return PathFinder.find_spec(name)
