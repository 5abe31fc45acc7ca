"""Which Python runs the notebooks, and when a kernel has been abandoned."""

import os
import time
from typing import Any

import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

# Unencrypted, a kernel can be overheard by this machine's other users, and warns about it.
ENCRYPTION = "auto" if zmq.has("curve") else "disabled"


class ThisPython(KernelSpecManager):
    """Offers one kernel: the Python that is running now, which is sure to have boardkit."""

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
        return spec


class PageKernels(AsyncMappingKernelManager):
    """Culls a kernel once it has had no page for `cull_idle_timeout` seconds.

    Jupyter counts from a kernel's last message instead. That would cull a preheated kernel just
    as its page is loading, or a long-pondered game the moment that its connection blinks.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._alone_since: dict[str, float] = {}

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        now = time.monotonic()
        since = self._alone_since.pop(kernel_id, now)
        if self.kernel_model(kernel_id)["connections"]:
            return
        if now - since < self.cull_idle_timeout:
            self._alone_since[kernel_id] = since
        else:
            await self.shutdown_kernel(kernel_id)
