"""The kernel that serves pages: IPython's own, without a debugger that no page can reach."""

import sys

from ipykernel.ipkernel import IPythonKernel


class LeanKernel(IPythonKernel):
    def __new__(cls, **settings: object) -> "LeanKernel":
        # ipykernel has no switch for its 8 MB debugger, but does without one that fails to import.
        sys.modules.setdefault("debugpy", None)  # type: ignore[arg-type]
        return super().__new__(cls, **settings)
