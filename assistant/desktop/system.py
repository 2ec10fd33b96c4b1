"""The desktop as one object."""

import contextlib
import os

from assistant.core.errors import DeskhandError
from assistant.core.waiting import Halt
from assistant.desktop.atspi.tree import Tree
from assistant.desktop.capture import Camera
from assistant.desktop.x11.connection import LOST, connect
from assistant.desktop.x11.keyboard import Keyboard
from assistant.desktop.x11.pointer import Pointer
from assistant.desktop.x11.watchdog import Watchdog
from assistant.desktop.x11.windows import Windows

DISPLAY_LOST = LOST


def has_display() -> bool:
    return bool(os.environ.get("DISPLAY"))


class Desktop:
    """For one thread at a time."""

    def __init__(self, halt: Halt) -> None:
        if os.environ.get("XDG_SESSION_TYPE") == "wayland":
            raise DeskhandError(
                "This is a Wayland session, which Deskhand cannot see. Log in with an X11 (Xorg) session."
            )
        self._display = connect()
        if not self._display.has_extension("XTEST"):
            raise DeskhandError(
                "This display has no XTEST extension, so Deskhand cannot click or type. Enable it in the X server."
            )
        self._watchdog = Watchdog(self._display)
        self.windows = Windows(self._display)
        self.pointer = Pointer(self._display, self._watchdog, halt)
        self.keyboard = Keyboard(self._display, self._watchdog)
        self.camera = Camera()
        self.tree = Tree(halt)

    def close(self) -> None:
        self.tree.close()
        self._watchdog.close()
        for connection in (self.camera, self._display):
            with contextlib.suppress(*LOST):
                connection.close()
