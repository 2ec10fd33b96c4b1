"""Lends the keyboard to the command box, and hands it back."""

import contextlib

from assistant.core.errors import DeskhandError
from assistant.desktop.x11.connection import Display, connect
from assistant.desktop.x11.windows import Windows, activate_own


class FocusLoan:
    """Most window managers hand the focus back by themselves, but not those where it follows the pointer."""

    def __init__(self) -> None:
        self._display: Display | None = None
        self._lender = 0

    def note_lender(self) -> None:
        """Call this before the box appears."""
        with contextlib.suppress(DeskhandError):
            self._display = self._display or connect()
            self._lender = Windows(self._display).active()

    def give_to(self, window_id: int) -> None:
        with contextlib.suppress(DeskhandError):
            if self._display:
                Windows(self._display).activate(window_id)
            else:
                activate_own(window_id)

    def settle(self, hand_back: bool) -> None:
        if self._display:
            if hand_back and self._lender:
                Windows(self._display).activate(self._lender)
            self._display.close()
        self._display, self._lender = None, 0
