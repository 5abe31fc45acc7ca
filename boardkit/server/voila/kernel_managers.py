"""Which Python runs the notebooks, and how Jupyter looks after it."""

import os
import site
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

import boardkit

# Unencrypted, a kernel can be overheard by this machine's other users, and warns about it.
ENCRYPTION = "auto" if zmq.has("curve") else "disabled"


class ThisPython(KernelSpecManager):
    """Offers one kernel: the Python that is running now, with the same boardkit."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        # With nowhere to look for installed kernels, Jupyter falls back on sys.executable.
        self.kernel_dirs = []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        # Stopping begins with an interrupt. As a signal, that makes a kernel that is still
        # starting print a traceback. Windows kernels do not take it as a message.
        if os.name != "nt":
            spec.interrupt_mode = "message"
        spec.env = spec.env | _way_to_boardkit()
        return spec


def _way_to_boardkit() -> dict[str, str]:
    """Python may skip the .pth file that leads to a checkout, as it does in an iCloud folder."""
    home = Path(boardkit.__file__).resolve().parents[1]
    usual = [*site.getsitepackages(), site.getusersitepackages()]
    if home in (Path(folder).resolve() for folder in usual):
        return {}  # It needs no help, and must not come before the standard library.
    path = os.pathsep.join(filter(None, [str(home), os.environ.get("PYTHONPATH")]))
    return {"PYTHONPATH": path.replace("$", "$$")}  # Jupyter would take $ to begin a variable.


class Unwatched(AsyncMappingKernelManager):
    """Jupyter decodes every message once more to note a kernel's activity. We need no note."""

    def start_watching_activity(self, kernel_id: str) -> None:
        kernel: Any = self.get_kernel(kernel_id)
        kernel.reason, kernel.execution_state = "", "idle"
        kernel.last_activity = datetime.now(UTC)
