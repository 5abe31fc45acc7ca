"""Keeping a kernel's widgets from talking while no page is listening.

A page asks for every widget's state when it connects. The hundreds of messages before that would
only be decoded and thrown away by the server, which a whole class shares.
"""

from typing import Any, ClassVar

import comm
from ipykernel.comm.comm import BaseComm
from ipykernel.kernelbase import Kernel
from ipywidgets import Widget

PAGES_FIRST_CALL = "jupyter.widget.control"


class QuietComm(BaseComm):
    has_page: ClassVar[bool] = False
    _is_output = False  # Voilà itself listens to an Output widget, to fill it while cells run.

    def __init__(self, **details: Any) -> None:
        state = (details.get("data") or {}).get("state", {})
        self._is_output = state.get("_model_name") == "OutputModel"
        self.kernel = Kernel.instance()  # ipywidgets sends nothing through a comm that lacks it
        super().__init__(**details)

    def publish_msg(self, *message: Any, **details: Any) -> None:
        if self.has_page or self._is_output:
            super().publish_msg(*message, **details)


def use_for_all_widgets() -> None:
    def page_has_called(channel: Any, call: Any) -> None:
        Widget.handle_control_comm_opened(channel, call)
        channel.on_msg(send_states)

    def send_states(request: Any) -> None:
        # No sooner, or a new widget could refer to others that the page does not have yet.
        QuietComm.has_page = True
        Widget._handle_control_comm_msg(request)

    comm.create_comm = QuietComm
    comm.get_comm_manager().register_target(PAGES_FIRST_CALL, page_has_called)


def close_all_widgets() -> None:
    QuietComm.has_page = False
    Widget.close_all()
    for channel in list(comm.get_comm_manager().comms.values()):  # those that the page opened
        channel.close()
